import Ulam.Counts.Volume

/-! # A list of counts in one number

The kernel walks a list slowly, but does arithmetic on large numbers at once. So a node is packed into lanes of `w`
bits: with `w = 8`, the counts 3, 2, 1 are `0x010203`. Lanes add up one by one as long as none overflows. -/

namespace Ulam

/-- The counts that `X` holds. -/
def lanes (w X : Nat) : Counts
  | 0 => X % 2 ^ w
  | k + 1 => lanes w (X / 2 ^ w) k

/-- `count` lanes that hold `most` each. -/
def mask (w most : Nat) : (count : Nat) → Nat
  | 0 => 0
  | count + 1 => most + 2 ^ w * mask w most count

variable {w X Y : Nat}

@[simp] theorem lanes_zero (k) : lanes w 0 k = 0 := by induction k <;> simp [lanes, *]

theorem lanes_cons {x} (lt : x < 2 ^ w) : lanes w (x + 2 ^ w * X) = cons x (lanes w X) := by
  funext k
  cases k <;> simp [lanes, cons, Nat.mod_eq_of_lt lt, Nat.add_mul_div_left _ _ (Nat.two_pow_pos w), Nat.div_eq_of_lt lt]

theorem lanes_shift (k) : lanes w (X >>> w) k = lanes w X (k + 1) := by rw [Nat.shiftRight_eq_div_pow, lanes]

theorem lanes_shift_by (j k) : lanes w (X >>> (w * j)) k = lanes w X (j + k) := by
  induction j generalizing k with
  | zero => simp
  | succ j ih => rw [Nat.mul_succ, Nat.shiftRight_add, lanes_shift, ih]; congr 1; omega

theorem lanes_add (fit : ∀ k, lanes w X k + lanes w Y k < 2 ^ w) (k) :
    lanes w (X + Y) k = lanes w X k + lanes w Y k := by
  have split X Y : X + Y = X % 2 ^ w + Y % 2 ^ w + 2 ^ w * (X / 2 ^ w + Y / 2 ^ w) := by
    have := Nat.div_add_mod X (2 ^ w); have := Nat.div_add_mod Y (2 ^ w); rw [Nat.mul_add]; omega
  induction k generalizing X Y with rw [split X Y, lanes_cons (x := X % 2 ^ w + Y % 2 ^ w) (fit 0)]
  | zero => rfl
  | succ k ih => exact ih fun k => fit (k + 1)

theorem lanes_and (k) : lanes w (X &&& Y) k ≤ lanes w Y k := by
  induction k generalizing X Y with
  | zero => simp only [lanes, Nat.and_mod_two_pow]; exact Nat.and_le_right
  | succ k ih => simp only [lanes, Nat.and_div_two_pow]; exact ih

theorem lanes_mask {most} (lt : most < 2 ^ w) (count k) : lanes w (mask w most count) k ≤ most := by
  induction count generalizing k with
  | zero => simp [mask]
  | succ count ih => rw [mask, lanes_cons lt]; cases k <;> simp [cons, ih]

/-- Multiplying by `2 ^ w + 1` is one step of Pascal's recurrence, so one product holds the volume. -/
theorem lanes_volume {most q} (small : ∀ k, lanes w X k ≤ most) (wide : most * 2 ^ q < 2 ^ w) (k) :
    lanes w (X * (2 ^ w + 1) ^ q) k ≤ most * 2 ^ q ∧
      lanes w (X * (2 ^ w + 1) ^ q) (q + k) = volume (fun i => lanes w X (k + i)) q := by
  induction q generalizing k with
  | zero => simpa [volume] using small k
  | succ q ih =>
    rw [Nat.pow_succ 2, ← Nat.mul_assoc] at wide ⊢
    replace ih := ih (by omega)
    rw [show X * (2 ^ w + 1) ^ (q + 1) = X * (2 ^ w + 1) ^ q + (0 + 2 ^ w * (X * (2 ^ w + 1) ^ q)) by grind]
    generalize X * (2 ^ w + 1) ^ q = Z at ih
    have moved := lanes_cons (X := Z) (Nat.two_pow_pos w)
    have le k : lanes w Z k + lanes w (0 + 2 ^ w * Z) k ≤ most * 2 ^ q * 2 := by
      have := (ih k).1; have := (ih (k - 1)).1
      rw [moved]; cases k <;> simp only [cons, Nat.add_sub_cancel] at * <;> omega
    simp only [lanes_add fun k => Nat.lt_of_le_of_lt (le k) wide]
    refine ⟨le k, ?_⟩
    rw [moved, Nat.add_right_comm q, cons, Nat.add_assoc, (ih _).2, (ih _).2, volume, Nat.add_comm]
    simp only [Nat.add_assoc, Nat.add_comm 1]

end Ulam
