import Ulam.Game
import Ulam.Counts.Win

/-! # The game on counts is the real game

In between stands the game on lives: candidate `x` is ruled out by `lives x` more contradictions. -/

namespace Ulam

/-- The cumulative counts of the candidates below `n`. -/
def tally (lives : Nat → Nat) : (n : Nat) → Counts
  | 0, _ => 0
  | n + 1, k => tally lives n k + if k < lives n then 1 else 0

/-- The lives after an answer. -/
def after (lives : Nat → Nat) (set : Nat → Bool) (answer : Bool) (x : Nat) : Nat :=
  if set x = answer then lives x else lives x - 1

def Solves (strategy : Strategy) (lives : Nat → Nat) (n q : Nat) : Prop :=
  ∀ x < n, 0 < lives x → strategy.Finds x (lives x - 1) q

section
variable {lives : Nat → Nat} {n q : Nat}

theorem solves_ask {set next} :
    Solves (.ask set next) lives n (q + 1) ↔ ∀ answer, Solves (next answer) (after lives set answer) n q := by
  simp only [Solves, Strategy.Finds, after, Bool.forall_bool]
  constructor
  · intro h
    constructor <;> intro x lt <;> have := h x lt <;> cases e : set x <;> simp_all <;> grind
  · intro ⟨no, yes⟩ x lt
    have := no x lt; have := yes x lt
    cases e : set x <;> simp_all

theorem split_tally (lives set n) :
    Split (tally lives n) (tally (after lives set true) n) (tally (after lives set false) n) := by
  intro k
  induction n with
  | zero => simp [tally]
  | succ n ih => cases e : set n <;> simp only [tally] <;> grind [after]

theorem falling_tally (lives n) : Falling (tally lives n) := fun k => by
  have := split_tally lives (fun _ => true) n k; omega

theorem tally_eq_zero : tally lives n 0 = 0 ↔ ∀ x < n, lives x = 0 := by
  induction n with
  | zero => simp [tally]
  | succ n ih => rw [Nat.forall_lt_succ_right, ← ih]; grind [tally]

theorem tally_le_one : tally lives n 0 ≤ 1 ↔ ∃ guess, ∀ x < n, 0 < lives x → guess = x := by
  induction n with
  | zero => simp [tally]
  | succ n ih =>
    simp only [Nat.forall_lt_succ_right, tally]
    by_cases alive : 0 < lives n
    · have := @tally_eq_zero lives n
      exact ⟨fun _ => ⟨n, by grind⟩, by grind⟩
    · simp [alive, ih]

/-- Any numbers `a k` can be taken from the classes, as far as they reach: take the first ones. -/
theorem exists_set (lives : Nat → Nat) (a : Counts) : ∃ set, ∀ n k,
    tally (after lives set true) n k = min (tally lives n (k + 1) + a k) (tally lives n k) := by
  refine ⟨fun x => tally lives x (lives x - 1) < tally lives x (lives x) + a (lives x - 1), fun n k => ?_⟩
  induction n with
  | zero => simp [tally]
  | succ n ih =>
    simp only [tally, ih, after]
    by_cases e : lives n = k + 1 <;> grind

theorem Solves.win {strategy} (h : Solves strategy lives n q) : Win (tally lives n) q := by
  have settled {lives q} (h : ∃ guess, ∀ x < n, 0 < lives x → guess = x) : Win (tally lives n) q :=
    Win.later (q := 0) (tally_le_one.2 h) (falling_tally _ _) (Nat.zero_le q)
  induction strategy generalizing lives q with
  | name guess => exact settled ⟨guess, by simpa [Solves, Strategy.Finds] using h⟩
  | ask set next ih =>
    cases q with
    | zero => exact settled ⟨0, fun x lt alive => (h x lt alive).elim⟩
    | succ q => exact (split_tally lives set n).win (ih _ (solves_ask.1 h _)) (ih _ (solves_ask.1 h _))

theorem Win.solves (h : Win (tally lives n) q) : ∃ strategy, Solves strategy lives n q := by
  induction q generalizing lives with
  | zero =>
    obtain ⟨guess, h⟩ := tally_le_one.1 h
    exact ⟨.name guess, h⟩
  | succ q ih =>
    obtain ⟨Y, N, split, yes, no⟩ := h.split (falling_tally _ _)
    obtain ⟨set, taken⟩ := exists_set lives fun k => Y k - tally lives n (k + 1)
    have real := split_tally lives set n
    obtain ⟨onYes, _⟩ := @ih (after lives set true) <| yes.mono fun k => by
      have := taken n k; have := split k; omega
    obtain ⟨onNo, _⟩ := @ih (after lives set false) <| no.mono fun k => by
      have := taken n k; have := split k; have := real k; omega
    exact ⟨.ask set (cond · onYes onNo), solves_ask.2 (by simp [*])⟩

end

/-- The cumulative counts of a real position. -/
def counts (budgets : List Nat) : Counts := fun k => budgets.countP (k ≤ ·)

theorem counts_eq_tally (budgets : List Nat) : counts budgets = tally (budgets.getD · 0 + 1) budgets.length := by
  funext k
  suffices ∀ n ≤ budgets.length, counts (budgets.take n) k = tally (budgets.getD · 0 + 1) n k by
    simpa using this _ (Nat.le_refl _)
  intro n le
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [tally, ← ih (by omega), List.take_succ_eq_append_getElem le]
    simp only [counts, List.countP_append]
    grind

theorem falling_counts (budgets : List Nat) : Falling (counts budgets) :=
  counts_eq_tally budgets ▸ falling_tally _ _

theorem winnable_iff {budgets : List Nat} {q : Nat} : Winnable budgets q ↔ Win (counts budgets) q := by
  have same strategy : Solves strategy (budgets.getD · 0 + 1) budgets.length q ↔
      ∀ x (_ : x < budgets.length), strategy.Finds x budgets[x] q :=
    forall_congr' fun x => forall_congr' fun lt => by simp [lt]
  simp only [counts_eq_tally, Winnable, ← same]
  exact ⟨fun ⟨_, h⟩ => h.win, Win.solves⟩

theorem counts_newGame (n lies : Nat) : counts (newGame n lies) = block n (lies + 1) := by
  funext k
  simp [counts, newGame, block, List.countP_replicate, Nat.lt_succ_iff]

theorem Winnable.later {budgets q r} (h : Winnable budgets q) (le : q ≤ r) : Winnable budgets r :=
  winnable_iff.2 ((winnable_iff.1 h).later (falling_counts _) le)

/-- Fewer numbers, fewer lies and more questions make a game no harder. -/
theorem Winnable.easier {n lies q n' lies' q'} (h : Winnable (newGame n lies) q)
    (numbers : n' ≤ n) (fewer : lies' ≤ lies) (more : q ≤ q') : Winnable (newGame n' lies') q' := by
  have h := h.later more
  rw [winnable_iff, counts_newGame] at h ⊢
  exact h.mono (by grind [block])

theorem Winnable.optimal {budgets q} (h : Winnable budgets q) (lost : 0 < q → ¬ Winnable budgets (q - 1)) :
    Optimal budgets q :=
  ⟨h, fun _ lt won => lost (by omega) (won.later (by omega))⟩

end Ulam
