/-! # The game on cumulative counts

All the mathematics is done here, where a position is a sequence: `P k` candidates may be lied about at least `k` more
times. `Ulam.Counts.Faithful` shows that this is the real game. -/

namespace Ulam

abbrev Counts := Nat → Nat

/-- The counts never rise, as in every real position. -/
def Falling (P : Counts) : Prop := ∀ k, P (k + 1) ≤ P k

/-- Takes one lie from everyone. -/
abbrev shift (P : Counts) : Counts := fun k => P (k + 1)

/-- Puts `c` before the counts. -/
def cons (c : Nat) (P : Counts) : Counts
  | 0 => c
  | k + 1 => P k

/-- `n` candidates, each of which is ruled out by its `lives`-th contradiction. -/
def block (n lives : Nat) : Counts := fun k => if k < lives then n else 0

/-- `Y` and `N` are what the two answers to some question leave of `P`. -/
def Split (P Y N : Counts) : Prop := ∀ k, P (k + 1) ≤ Y k ∧ P (k + 1) ≤ N k ∧ Y k + N k = P k + P (k + 1)

/-- `q` questions suffice. The answers may be overestimated, which makes `Win.mono` plain. -/
def Win (P : Counts) : (q : Nat) → Prop
  | 0 => P 0 ≤ 1
  | q + 1 => ∃ Y N, Win Y q ∧ Win N q ∧ ∀ k, P (k + 1) ≤ Y k ∧ P (k + 1) ≤ N k ∧ P k + P (k + 1) ≤ Y k + N k

variable {P R Y N : Counts} {q r : Nat}

theorem Falling.le (h : Falling P) {j k : Nat} (le : j ≤ k) : P k ≤ P j := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans (h _) ih

theorem falling_block (n lives : Nat) : Falling (block n lives) := by grind [Falling, block]

theorem Split.symm (h : Split P Y N) : Split P N Y := fun k => by have := h k; omega

theorem Split.falling (h : Split P Y N) : Falling Y := fun k => by have := h k; have := h (k + 1); omega

theorem Split.win (h : Split P Y N) (yes : Win Y q) (no : Win N q) : Win P (q + 1) :=
  ⟨Y, N, yes, no, fun k => by have := h k; omega⟩

theorem Win.mono (h : Win P q) (le : ∀ k, R k ≤ P k) : Win R q := by
  cases q with
  | zero => exact Nat.le_trans (le 0) h
  | succ q =>
    obtain ⟨Y, N, yes, no, h⟩ := h
    exact ⟨Y, N, yes, no, fun k => by have := h k; have := le k; have := le (k + 1); omega⟩

/-- A won position has a question whose exact answers are won. -/
theorem Win.split (h : Win P (q + 1)) (falling : Falling P) : ∃ Y N, Split P Y N ∧ Win Y q ∧ Win N q := by
  obtain ⟨Y, N, yes, no, h⟩ := h
  refine ⟨fun k => min (Y k) (P k), fun k => P k + P (k + 1) - min (Y k) (P k), ?_, yes.mono ?_, no.mono ?_⟩
  all_goals intro k; have := h k; have := falling k; (try dsimp only); omega

theorem Win.later (h : Win P q) (falling : Falling P) (le : q ≤ r) : Win P r := by
  induction le with
  | refl => exact h
  | step _ ih => exact ⟨P, P, ih, ih, fun k => by have := falling k; omega⟩

end Ulam
