import Ulam.Counts.Volume

/-! # What a node of a strategy says

Candidates with no lie left matter only by volume, so a node `T` lists its counts from entry 1 on. -/

namespace Ulam

/-- Every position that fits and is at most `T` from entry 1 on is won in `q` questions. -/
def Covers (T : Counts) (q : Nat) : Prop :=
  ∀ P, Falling P → (∀ k, P (k + 1) ≤ T k) → volume P q ≤ 2 ^ q → Win P q

variable {T S Y N : Counts} {q : Nat}

theorem Covers.mono (h : Covers T q) (le : ∀ k, S k ≤ T k) : Covers S q :=
  fun P falling below => h P falling fun k => Nat.le_trans (below k) (le k)

/-- The rule `ask`. -/
theorem Covers.ask (yes : Covers Y q) (no : Covers N q)
    (roomYes : T 0 + volume (cons 0 Y) q ≤ 2 ^ q) (roomNo : T 0 + volume (cons 0 N) q ≤ 2 ^ q)
    (shares : ∀ k, T (k + 1) ≤ Y k ∧ T (k + 1) ≤ N k ∧ T k + T (k + 1) ≤ Y k + N k) : Covers T (q + 1) := by
  intro P falling below fits
  -- Share out the classes from 1 up.
  obtain ⟨Y', N', upper, leYes, leNo⟩ :
      ∃ Y' N', Split (shift P) Y' N' ∧ (∀ k, Y' k ≤ Y k) ∧ ∀ k, N' k ≤ N k := by
    refine ⟨fun k => min (Y k) (P (k + 1)), fun k => P (k + 1) + P (k + 1 + 1) - min (Y k) (P (k + 1)), ?_, ?_, ?_⟩
    all_goals
      intro k; have := shares k; have := below k; have := below (k + 1); have := falling (k + 1)
      dsimp only [shift]; omega
  have : volume (cons 0 Y') q ≤ volume (cons 0 Y) q := volume_mono q fun | 0 => Nat.le_refl _ | k + 1 => leYes k
  have : volume (cons 0 N') q ≤ volume (cons 0 N) q := volume_mono q fun | 0 => Nat.le_refl _ | k + 1 => leNo k
  have : P 1 ≤ T 0 := below 0
  have : P 1 ≤ P 0 := falling 0
  -- Class 0 fills up the first answer, and the rest goes to the second.
  obtain ⟨y, _⟩ : ∃ y, y = min (P 0) (2 ^ q - volume (cons 0 Y') q) := ⟨_, rfl⟩
  have split : Split P (cons y Y') (cons (P 0 + P 1 - y) N') := fun
    | 0 => by simp only [cons, Nat.zero_add]; omega
    | k + 1 => upper k
  have total := split.volume q
  rw [volume_cons y, volume_cons (_ - y)] at total
  exact split.win (yes _ split.falling leYes (by rw [volume_cons]; omega))
    (no _ split.symm.falling leNo (by rw [volume_cons]; omega))

/-- The rule `last`. -/
theorem Covers.last (one : T 0 ≤ 1) : Covers T q := by
  have all : Covers (fun _ => 1) q := by
    induction q with
    | zero => exact fun _ _ _ fits => fits
    | succ q ih =>
      have room : 1 + volume (cons 0 fun _ => 1) q ≤ 2 ^ q := by
        have := volume_head (fun _ => 1) q
        rw [volume_const, Nat.one_mul] at this
        exact Nat.le_of_eq this.symm
      exact ih.ask ih room room (by simp)
  exact fun P falling below => all P falling fun k =>
    Nat.le_trans (falling.le (Nat.le_add_left 1 k)) (Nat.le_trans (below 0) one)

end Ulam
