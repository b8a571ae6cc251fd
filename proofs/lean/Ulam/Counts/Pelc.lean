import Ulam.Counts.Cover

/-! # Pelc's theorem

With one lie, halving the truthful candidates is best. So all depends on the heavier answer to the first question. -/

namespace Ulam

variable {n q : Nat}

theorem volume_one_lie (a b q) : volume (cons a (block b 1)) q = a + b * q := by
  induction q with
  | zero => rfl
  | succ q ih =>
    show volume (cons a (block b 1)) q + volume (block b 1) q = _
    rw [ih, volume_block_one]; grind

/-- The heavier answer to a halving question fits in `q` questions. -/
def HalfFits (n q : Nat) : Prop := n + (n + 1) / 2 * q ≤ 2 ^ q

theorem halfFits_iff : HalfFits n q ↔ n * (q + 2) + n % 2 * q ≤ 2 ^ (q + 1) := by
  have : 2 * ((n + 1) / 2) * q = (n + n % 2) * q := by congr 1; omega
  grind [HalfFits]

theorem square_le_pow (h : 4 ≤ q) : q * (q + 3) ≤ 2 ^ (q + 1) := by
  induction h with
  | refl => decide
  | @step q le ih => have := Nat.mul_le_mul_right q le; grind

theorem HalfFits.half (h : HalfFits n (q + 1)) (many : 2 ≤ (n + 1) / 2) : HalfFits ((n + 1) / 2) q := by
  rw [halfFits_iff]
  unfold HalfFits at h
  have : 2 * ((n + 1) / 2) ≤ n + 1 := by omega
  generalize (n + 1) / 2 = c at *
  rcases Nat.mod_two_eq_zero_or_one c with parity | parity <;> rw [parity]
  · grind
  · by_cases q < c
    · grind
    · by_cases large : 4 ≤ q
      · have := square_le_pow large; have := @Nat.mul_le_mul_right c q (q + 2) (by omega); grind
      · obtain ⟨rfl, rfl⟩ : q = 3 ∧ c = 3 := by omega
        omega

theorem HalfFits.covers (h : HalfFits n q) : Covers (block n 1) (q + 1) := by
  have step {n q} (h : HalfFits n q) (half : Covers (block ((n + 1) / 2) 1) q) : Covers (block n 1) (q + 1) := by
    have room : block n 1 0 + volume (cons 0 (block ((n + 1) / 2) 1)) q ≤ 2 ^ q := by
      simpa [volume_one_lie, block, HalfFits] using h
    exact half.ask half room room (by grind [block])
  induction q generalizing n with
  | zero => exact step h fun _ _ _ fits => fits
  | succ q ih =>
    by_cases many : 2 ≤ (n + 1) / 2
    · exact step h (ih (h.half many))
    · exact step h (.last (by grind [block]))

theorem Win.halfFits (h : Win (block n 2) (q + 1)) : HalfFits n q := by
  obtain ⟨Y, N, yes, no, shares⟩ := h
  have heavier {A} (won : Win A q) (all : n ≤ A 0) (half : (n + 1) / 2 ≤ A 1) : HalfFits n q := by
    rw [HalfFits, ← volume_one_lie]
    exact Win.fits <| won.mono fun | 0 => all | 1 => half | _ + 2 => Nat.zero_le _
  have first := shares 0; have second := shares 1
  simp [block] at first second
  by_cases half : (n + 1) / 2 ≤ Y 1
  · exact heavier yes (by omega) half
  · exact heavier no (by omega) (by omega)

theorem win_one_lie : Win (block n 2) q ↔ n * (q + 1) + n % 2 * (q - 1) ≤ 2 ^ q := by
  cases q with
  | zero => simp [Win, block]
  | succ q =>
    refine ⟨fun h => halfFits_iff.1 h.halfFits, fun h => ?_⟩
    refine (halfFits_iff.2 h).covers _ (falling_block _ _) (by grind [block]) ?_
    have : block n 2 = cons n (block n 1) := by funext k; cases k <;> grind [block, cons]
    rw [this, volume_one_lie]; grind

end Ulam
