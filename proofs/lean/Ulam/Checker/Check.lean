import Ulam.Bounds
import Ulam.Checker.EveryLie
import Ulam.Checker.Refutation

/-! # From the two halves to a claim about the real game -/

namespace Ulam

/-- A position that a claim must win or lose, and its questions. -/
structure Goal where
  /-- Candidates by lies charged. -/
  classes : List Nat
  questions : Nat

def Goal.fresh (n lies questions : Nat) : Goal := ⟨n :: .replicate lies 0, questions⟩

def Goal.Won (goal : Goal) : Prop := Winnable (position goal.classes) goal.questions

/-- What the strategy of a claim must win. -/
inductive Target where
  | goal (goal : Goal)
  /-- `n` numbers with any `e` lies, in `3 * e + extra` questions. -/
  | everyLie (n extra : Nat)
  | nothing

def Target.Won : Target → Prop
  | goal game => game.Won
  | everyLie n extra => ∀ e, Winnable (newGame n e) (3 * e + extra)
  | nothing => True

def Claim.toWin : Claim → Target
  | numbers _ last lies _ upper => .goal (.fresh last lies upper)
  | position classes _ upper => .goal ⟨classes, upper⟩
  | largest lower _ lies questions => .goal (.fresh lower lies questions)
  | numbersFrom _ last _ _ upper => .everyLie last upper
  | largestFrom lower _ _ extra => .everyLie lower extra
  | oneOrTwo => .nothing

def Claim.toLose : Claim → Option Goal
  | numbers _ _ _ 0 _ | position _ 0 _ | oneOrTwo => none
  | numbers first _ lies (fewer + 1) _ => some (.fresh first lies fewer)
  | position classes (fewer + 1) _ => some ⟨classes, fewer⟩
  | largest _ upper lies questions => some (.fresh (upper + 1) lies questions)
  | numbersFrom first _ lies lower _ => some (.fresh first lies (3 * lies + lower - 1))
  | largestFrom _ upper lies extra => some (.fresh (upper + 1) lies (3 * lies + extra))

/-- A loss carries over to more lies only with three numbers or more. -/
def Claim.lossCarriesOver : Claim → Bool
  | numbersFrom first .. => 3 ≤ first
  | largestFrom _ upper .. => 3 ≤ upper + 1
  | _ => true

/-- The cumulative counts of candidates given by lies charged. -/
def cumulative : List Nat → List Nat
  | [] => []
  | x :: rest => (cumulative rest).map (x + ·) ++ [x]

def Target.check (strategy : Half Node Nat) : Target → Verdict
  | goal game => checkStrategy strategy (cumulative game.classes) game.questions
  | everyLie n extra => checkEveryLie strategy n extra
  | nothing => .ok

def Claim.checkLoss (claim : Claim) (line : Nat) (refutation : Option (Half Lemma Reason)) : Verdict :=
  require claim.lossCarriesOver line "the claim needs at least three numbers" ;;
  match claim.toLose, refutation with
  | none, none => .ok
  | none, some half => .fault half.line "the claim has nothing to lose"
  | some _, none => .fault line "the claim needs a refutation"
  | some goal, some half => checkRefutation half (cumulative goal.classes) goal.questions

def Certificate.check (certificate : Certificate) : Verdict :=
  let ⟨line, claim, strategy, refutation⟩ := certificate
  claim.toWin.check strategy ;; claim.checkLoss line refutation

theorem length_cumulative (classes) : (cumulative classes).length = classes.length := by
  induction classes <;> simp [cumulative, *]

theorem entry_cumulative (classes) : entry (cumulative classes) = counts (position classes) := by
  funext k
  induction classes with
  | nil => rfl
  | cons x rest ih =>
    have : counts (position (x :: rest)) k = block x (rest.length + 1) k + counts (position rest) k := by
      rw [← counts_newGame]; exact List.countP_append
    have length := length_cumulative rest
    rw [this, ← ih, cumulative]
    grind [entry, block]

theorem Goal.won_fresh {n lies q} : (Goal.fresh n lies q).Won ↔ Winnable (newGame n lies) q := by
  have : position (.replicate lies 0) = [] := by induction lies <;> simp [position, newGame, List.replicate_succ, *]
  simp [Goal.Won, Goal.fresh, position, this]

theorem falling_cumulative (classes) : Falling (entry (cumulative classes)) := entry_cumulative _ ▸ falling_counts _

theorem Goal.won_iff {goal : Goal} : goal.Won ↔ Win (entry (cumulative goal.classes)) goal.questions := by
  rw [Goal.Won, winnable_iff, entry_cumulative]

theorem Target.check_sound {target : Target} {strategy} (h : target.check strategy = .ok) : target.Won := by
  cases target with
  | goal => exact Goal.won_iff.2 (checkStrategy_sound h (falling_cumulative _))
  | everyLie => exact fun e => winnable_iff.2 (counts_newGame .. ▸ checkEveryLie_sound h e)
  | nothing => trivial

theorem Claim.checkLoss_sound {claim : Claim} {line refutation goal} (h : claim.checkLoss line refutation = .ok)
    (toLose : claim.toLose = some goal) : ¬ goal.Won := by
  have lost := (andThen_ok.1 h).2
  rw [toLose] at lost
  cases refutation with
  | none => cases lost
  | some half => exact mt Goal.won_iff.1 (checkRefutation_sound lost (falling_cumulative _))

theorem Winnable.exists_optimal {budgets lower upper} (won : Winnable budgets upper)
    (lost : ∀ fewer, lower = fewer + 1 → ¬ Winnable budgets fewer) :
    ∃ q, lower ≤ q ∧ q ≤ upper ∧ Optimal budgets q := by
  induction upper using Nat.strongRecOn with | _ upper ih
  by_cases h : 0 < upper ∧ Winnable budgets (upper - 1)
  · obtain ⟨q, low, high, optimal⟩ := ih _ (by omega) h.2
    exact ⟨q, low, by omega, optimal⟩
  · refine ⟨upper, Decidable.byContradiction fun _ => ?_, Nat.le_refl _, won.optimal (not_and.1 h)⟩
    exact lost (lower - 1) (by omega) (won.later (by omega))

theorem Winnable.exists_largest {lower upper lies q} (won : Winnable (newGame lower lies) q)
    (lost : ¬ Winnable (newGame (upper + 1) lies) q) : Largest lower upper lies q := by
  have fewer {n m} (won : Winnable (newGame n lies) q) (le : m ≤ n) := won.easier le (Nat.le_refl _) (Nat.le_refl _)
  induction upper using Nat.strongRecOn with | _ upper ih
  have most {n} (won : Winnable (newGame n lies) q) : n ≤ upper :=
    Decidable.byContradiction fun _ => lost (fewer won (by omega))
  by_cases top : Winnable (newGame upper lies) q
  · exact ⟨upper, most won, Nat.le_refl _, fun n => ⟨most, fewer top⟩⟩
  · obtain _ | upper := upper
    · exact (top (fewer won (Nat.zero_le _))).elim
    · obtain ⟨n, low, high, h⟩ := ih upper (by omega) top
      exact ⟨n, low, by omega, h⟩

theorem Winnable.needs {first last lies lower upper} (won : Winnable (newGame last lies) upper)
    (lost : ∀ fewer, lower = fewer + 1 → ¬ Winnable (newGame first lies) fewer) : Needs first last lies lower upper :=
  fun _ low high => (won.easier high (Nat.le_refl _) (Nat.le_refl _)).exists_optimal fun fewer eq won =>
    lost fewer eq (won.easier low (Nat.le_refl _) (Nat.le_refl _))

theorem Claim.holds_of_halves (claim : Claim) (line refutation) (won : claim.toWin.Won)
    (h : claim.checkLoss line refutation = .ok) : claim.Holds := by
  have lost {goal} := checkLoss_sound (goal := goal) h
  have three := require_ok.1 (andThen_ok.1 h).1
  cases claim with
  | numbers => exact (Goal.won_fresh.1 won).needs (by rintro fewer rfl; exact mt Goal.won_fresh.2 (lost rfl))
  | position => exact Winnable.exists_optimal won (by rintro fewer rfl; exact lost rfl)
  | largest => exact (Goal.won_fresh.1 won).exists_largest (mt Goal.won_fresh.2 (lost rfl))
  | numbersFrom =>
    exact fun e le => (won e).needs fun _ _ won =>
      lost rfl (Goal.won_fresh.2 ((won.fewer_lies (of_decide_eq_true three) le).later (by omega)))
  | largestFrom =>
    exact fun e le => (won e).exists_largest fun won =>
      lost rfl (Goal.won_fresh.2 ((won.fewer_lies (of_decide_eq_true three) le).later (by omega)))
  | oneOrTwo => exact fun e => ⟨one_number e, two_numbers e⟩

theorem Certificate.check_sound {certificate : Certificate} (h : certificate.check = .ok) :
    certificate.claim.Holds :=
  have ⟨won, lost⟩ := andThen_ok.1 h
  Claim.holds_of_halves _ _ _ (Target.check_sound won) lost

end Ulam
