import Ulam.Counts.Win

/-! # Berlekamp's perfect positions

Both answers to the right question are perfect again, so one induction wins them all. -/

namespace Ulam

/-- Berlekamp's table: `berlekamp i c` is `B(c,i)` in `docs/certificates.md`. -/
def berlekamp : (i c : Nat) → Nat
  | 0, 0 => 3
  | 0, 1 => 1
  | 0, _ + 2 => 0
  | i + 1, 0 => 3 * berlekamp i 0 + 2 * berlekamp i 1
  | i + 1, 1 => 2 * berlekamp i 0 + berlekamp i 1
  | i + 1, c + 2 => berlekamp i (c + 1) + berlekamp i c

/-- The position from column `c` whose highest class is `h`. It takes `3 * h + 2 - c` questions. -/
def perfect (c h : Nat) : Counts := fun k => if k ≤ h then 1 + berlekamp (h - k) c else 0

theorem berlekamp_next_column (i c) : berlekamp i (c + 1) ≤ berlekamp i c := by
  induction i generalizing c with
  | zero => obtain _ | _ | c := c <;> simp [berlekamp]
  | succ i ih =>
    obtain _ | _ | c := c <;> simp only [berlekamp, Nat.zero_add]
    · omega
    · omega
    · have := ih c; have := ih (c + 1); omega

theorem berlekamp_next_row (i c) : berlekamp i c ≤ berlekamp (i + 1) c := by
  obtain _ | _ | c := c <;> simp only [berlekamp, Nat.zero_add]
  · omega
  · omega
  · have := berlekamp_next_column i (c + 1); omega

theorem berlekamp_mono {i j} (c) (le : i ≤ j) : berlekamp i c ≤ berlekamp j c := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (berlekamp_next_row ..)

theorem berlekamp_eq_zero {i c} (far : 2 * i + 2 ≤ c) : berlekamp i c = 0 := by
  induction i generalizing c with obtain ⟨c, rfl⟩ : ∃ d, c = d + 2 := ⟨c - 2, by omega⟩
  | zero => rfl
  | succ i ih => rw [berlekamp, ih (by omega), ih (by omega)]

/-- Entries `k` and `k + 1` of a perfect position: both above its top, at its top, or both below. -/
theorem perfect_cases (h k : Nat) : h < k ∨ h = k ∨ ∃ i, h = k + (i + 1) := by
  by_cases k < h
  · exact .inr (.inr ⟨h - k - 1, by omega⟩)
  · omega

theorem win_perfect {q c h} (sum : q + c = 3 * h + 2) : Win (perfect c h) q := by
  induction q generalizing c h with
  | zero => simp [Win, perfect, berlekamp_eq_zero (show 2 * h + 2 ≤ c by omega)]
  | succ q ih =>
    have same := @ih (c + 1) h (by omega)
    by_cases first : c < 2
    · refine ⟨_, _, same, same, fun k => ?_⟩
      obtain rfl | rfl : c = 0 ∨ c = 1 := by omega
      all_goals
        obtain _ | rfl | ⟨i, rfl⟩ := perfect_cases h k
        · grind [perfect]
        · simp [perfect, berlekamp, Nat.not_succ_le_self]
        · simp [perfect, berlekamp, Nat.add_sub_add_left]; omega
    · obtain ⟨c, rfl⟩ : ∃ d, c = d + 2 := ⟨c - 2, by omega⟩
      refine ⟨_, _, same, @ih c (h - 1) (by omega), fun k => ?_⟩
      obtain _ | rfl | ⟨i, rfl⟩ := perfect_cases h k
      · grind [perfect]
      · simp [perfect, berlekamp, Nat.not_succ_le_self]
      · have := berlekamp_next_column i c; have := berlekamp_next_column i (c + 1)
        simp [perfect, berlekamp, Nat.add_sub_add_left]; grind

end Ulam
