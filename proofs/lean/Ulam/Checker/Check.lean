import Ulam.Checker.Strategy
import Ulam.Checker.Refutation
import Ulam.Counts.Faithful

/-! # From the two halves to a claim about the real game -/

namespace Ulam

/-- A position that a claim must win or lose, and its questions. -/
structure Goal where
  /-- Candidates by lies charged. -/
  classes : List Nat
  questions : Nat

def Goal.fresh (n lies questions : Nat) : Goal := ⟨n :: .replicate lies 0, questions⟩

def Goal.Won (goal : Goal) : Prop := Winnable (position goal.classes) goal.questions

def Claim.toWin : Claim → Goal
  | numbers _ last lies _ upper => .fresh last lies upper
  | position classes _ upper => ⟨classes, upper⟩
  | largest lower _ lies questions => .fresh lower lies questions

def Claim.toLose : Claim → Option Goal
  | numbers _ _ _ 0 _ | position _ 0 _ => none
  | numbers first _ lies (fewer + 1) _ => some (.fresh first lies fewer)
  | position classes (fewer + 1) _ => some ⟨classes, fewer⟩
  | largest _ upper lies questions => some (.fresh (upper + 1) lies questions)

/-- The cumulative counts of candidates given by lies charged. -/
def cumulative : List Nat → List Nat
  | [] => []
  | x :: rest => (cumulative rest).map (x + ·) ++ [x]

def Certificate.check (certificate : Certificate) : Verdict :=
  let ⟨line, claim, strategy, refutation⟩ := certificate
  checkStrategy strategy (cumulative claim.toWin.classes) claim.toWin.questions ;;
  match claim.toLose, refutation with
  | none, none => .ok
  | none, some half => .fault half.line "the claim has nothing to lose"
  | some _, none => .fault line "the claim needs a refutation"
  | some goal, some half => checkRefutation half (cumulative goal.classes) goal.questions

/-- Whether the goal is a new game with so many lies, whose numbers and questions pass `test`. -/
def Goal.isFresh (goal : Goal) (lies : Nat) (test : (n questions : Nat) → Bool) : Bool :=
  match goal.classes with
  | [] => false
  | n :: rest => rest = .replicate lies 0 && test n goal.questions

/-- `--expect n,lies,q`. -/
def pinDown (claims : List Claim) (n lies q : Nat) : Bool :=
  claims.any (·.toWin.isFresh lies fun m r => n ≤ m && r ≤ q) &&
    (q = 0 || claims.any (·.toLose.any (·.isFresh lies fun m r => m ≤ n && q - 1 ≤ r)))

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

/-- What a certificate shows directly. -/
def Claim.Shown (claim : Claim) : Prop := claim.toWin.Won ∧ ∀ goal, claim.toLose = some goal → ¬ goal.Won

theorem Certificate.check_sound {certificate : Certificate} (h : certificate.check = .ok) :
    certificate.claim.Shown := by
  obtain ⟨line, claim, strategy, refutation⟩ := certificate
  obtain ⟨won, lost⟩ := andThen_ok.1 h
  have falling classes : Falling (entry (cumulative classes)) := entry_cumulative _ ▸ falling_counts _
  simp only [Claim.Shown, Goal.Won, winnable_iff, ← entry_cumulative]
  refine ⟨checkStrategy_sound won (falling _), fun goal toLose => ?_⟩
  rw [toLose] at lost
  cases refutation with
  | none => cases lost
  | some half => exact checkRefutation_sound lost (falling _)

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
    (lost : ¬ Winnable (newGame (upper + 1) lies) q) : (Claim.largest lower upper lies q).Holds := by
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

theorem Claim.Shown.holds {claim : Claim} (h : claim.Shown) : claim.Holds := by
  obtain ⟨won, lost⟩ := h
  cases claim with
  | numbers first last lies lower upper =>
    intro n low high
    refine ((Goal.won_fresh.1 won).easier high (Nat.le_refl _) (Nat.le_refl _)).exists_optimal ?_
    rintro fewer rfl won
    exact lost _ rfl (Goal.won_fresh.2 (won.easier low (Nat.le_refl _) (Nat.le_refl _)))
  | position classes lower upper => exact Winnable.exists_optimal won (by rintro fewer rfl; exact lost _ rfl)
  | largest lower upper lies q => exact (Goal.won_fresh.1 won).exists_largest (mt Goal.won_fresh.2 (lost _ rfl))

theorem Goal.isFresh_sound {goal : Goal} {lies test} (h : goal.isFresh lies test) :
    ∃ n q, goal = .fresh n lies q ∧ test n q := by
  obtain ⟨_ | ⟨n, rest⟩, q⟩ := goal <;> simp [isFresh] at h
  exact ⟨n, q, h.1 ▸ rfl, h.2⟩

theorem pinDown_sound {claims n lies q} (h : pinDown claims n lies q) (shown : ∀ claim ∈ claims, claim.Shown) :
    Optimal (newGame n lies) q := by
  simp only [pinDown, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, List.any_eq_true, Option.any_eq_true] at h
  obtain ⟨⟨claim, mem, wins⟩, loses⟩ := h
  obtain ⟨m, r, fresh, test⟩ := Goal.isFresh_sound wins
  simp only [Bool.and_eq_true, decide_eq_true_eq] at test
  have won := Goal.won_fresh.1 (fresh ▸ (shown claim mem).1)
  refine (won.easier test.1 (Nat.le_refl _) test.2).optimal fun _ won => ?_
  obtain ⟨claim, mem, goal, toLose, loses⟩ := loses.resolve_left (by omega)
  obtain ⟨m, r, rfl, test⟩ := Goal.isFresh_sound loses
  simp only [Bool.and_eq_true, decide_eq_true_eq] at test
  exact (shown claim mem).2 _ toLose (Goal.won_fresh.2 (won.easier test.1 (Nat.le_refl _) test.2))

end Ulam
