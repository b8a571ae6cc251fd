import Ulam.Counts.Volume

/-! # Berlekamp's translation bound

A strategy for `P` also serves `shift P` until only two candidates are left there. Two candidates with `i` and `j`
lives need `i + j - 1` questions; with one life more each and a third beside them, they need three more. -/

namespace Ulam

variable {P : Counts} {q : Nat}

theorem win_pair {i j} (h : i + j ≤ q + 1 ∨ i = 0 ∨ j = 0) : Win (fun k => block 1 i k + block 1 j k) q := by
  induction q generalizing i j with
  | zero => grind [Win, block]
  | succ q ih => exact ⟨_, _, @ih i (j - 1) (by omega), @ih (i - 1) j (by omega), by grind [block]⟩

theorem pair_fills {i j} (h : q < i + j) : 2 ^ q ≤ volume (block 1 i) q + volume (block 1 j) q := by
  induction q generalizing i j with
  | zero => grind [volume, block]
  | succ q ih =>
    have := @ih i (j - 1) (by omega); have := @ih (i - 1) j (by omega)
    simp only [volume_block_succ]; omega

theorem pair_overflows {i j} (first : 0 < i) (second : 0 < j) (h : q + 1 < i + j) :
    2 ^ q < volume (block 1 i) q + volume (block 1 j) q := by
  induction q generalizing i j with
  | zero => grind [volume, block]
  | succ q ih =>
    have := @ih i (j - 1); have := @pair_fills q i (j - 1)
    have := @ih (i - 1) j; have := @pair_fills q (i - 1) j
    simp only [volume_block_succ]; omega

/-- The first entry below `c`, if there is one before `limit`. -/
theorem exists_drop (P : Counts) (c limit : Nat) : ∃ i, (∀ k < i, c ≤ P k) ∧ (i = limit ∨ P i < c) := by
  induction limit with
  | zero => exact ⟨0, by simp⟩
  | succ limit ih =>
    obtain ⟨i, before, _⟩ := ih
    by_cases P i < c
    · exact ⟨i, before, by omega⟩
    · exact ⟨i + 1, Nat.forall_lt_succ_right.2 ⟨before, by omega⟩, by omega⟩

theorem Win.translate_pair (h : Win P (q + 3)) (falling : Falling P) (three : 3 ≤ P 0) (two : P 1 ≤ 2) :
    Win (shift P) q := by
  obtain ⟨i, first, _⟩ := exists_drop (shift P) 1 (q + 2)
  obtain ⟨j, second, _⟩ := exists_drop (shift P) 2 (q + 2)
  have short : i + j ≤ q + 1 := by
    have fits := Win.fits <| h.mono (R := fun k => block 1 (i + 1) k + block 1 (j + 1) k + block 1 1 k) fun k => by
      cases k with
      | zero => simpa [block]
      | succ k => have := first k; have := second k; grind [block]
    rw [volume_add, volume_add, volume_block_one] at fits
    have := @pair_fills (q + 3) (i + 1) (j + 1)
    omega
  refine (win_pair (.inl short)).mono fun k => ?_
  have := @falling.le _ 1 (k + 1); have := @falling.le _ (i + 1) (k + 1); have := @falling.le _ (j + 1) (k + 1)
  simp only [block, shift] at *
  split <;> split <;> omega

theorem Win.translate (h : Win P (q + 3)) (falling : Falling P) (three : 3 ≤ P 0) : Win (shift P) q := by
  induction q generalizing P with
  | zero => have := h.fits; simp only [volume, shift, Win, Nat.zero_add] at *; omega
  | succ q ih =>
    by_cases two : P 1 ≤ 2
    · exact h.translate_pair falling three two
    · obtain ⟨Y, N, split, yes, no⟩ := Win.split (q := q + 3) h falling
      have : P 1 ≤ Y 0 ∧ P 1 ≤ N 0 ∧ _ := split 0
      exact Split.win (fun k => split (k + 1)) (ih yes split.falling (by omega)) (ih no split.symm.falling (by omega))

/-- Taking `j` lies from everyone saves `3 * j` questions. -/
theorem Win.translate_by (h : Win P q) (falling : Falling P) (j : Nat) (two : 2 ≤ P j)
    (three : j = 0 ∨ 3 ≤ P (j - 1)) : 3 * j ≤ q ∧ Win (fun k => P (j + k)) (q - 3 * j) := by
  induction j with
  | zero => simpa using h
  | succ j ih =>
    have three : 3 ≤ P j := by simpa using three
    have := @falling.le _ (j - 1) j
    obtain ⟨_, won⟩ := ih (by omega) (by omega)
    have falls : Falling fun k => P (j + k) := fun k => falling (j + k)
    have enough : 3 * (j + 1) ≤ q := Decidable.byContradiction fun _ => by
      have : P (j + 1) ≤ 1 := (won.later (r := 0 + 3) falls (by omega)).translate falls three
      omega
    have := (won.later (r := q - 3 * (j + 1) + 3) falls (by omega)).translate falls three
    exact ⟨enough, this.mono fun k => by simp [shift, Nat.add_assoc, Nat.add_comm 1]⟩

end Ulam
