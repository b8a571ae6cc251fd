import Ulam.Counts.Win

/-! # Volume, and Berlekamp's volume bound -/

namespace Ulam

/-- The binomial coefficient `C(q, k)`. -/
def choose : (q k : Nat) → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | q + 1, k + 1 => choose q k + choose q (k + 1)

/-- The sum of `P k * C(q, k)` (`volume_eq_sum`), by Pascal's recurrence. -/
def volume (P : Counts) : (q : Nat) → Nat
  | 0 => P 0
  | q + 1 => volume P q + volume (shift P) q

/-- `f 0 + ... + f (n - 1)`. -/
def sum (f : Nat → Nat) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => f 0 + sum (fun k => f (k + 1)) n

variable {P R Y N : Counts} {q : Nat}

theorem volume_add (P R : Counts) (q) : volume (fun k => P k + R k) q = volume P q + volume R q := by
  induction q generalizing P R with
  | zero => rfl
  | succ q ih => simp only [volume]; rw [ih, ih (shift P) (shift R)]; omega

theorem volume_mono (q) (le : ∀ k, P k ≤ R k) : volume P q ≤ volume R q := by
  induction q generalizing P R with
  | zero => exact le 0
  | succ q ih => exact Nat.add_le_add (ih le) (ih fun k => le (k + 1))

theorem volume_const (c q) : volume (fun _ => c) q = c * 2 ^ q := by
  induction q with
  | zero => simp [volume]
  | succ q ih => simp only [volume]; grind

theorem volume_cons (c P q) : volume (cons c P) q = c + volume (cons 0 P) q := by
  induction q with
  | zero => rfl
  | succ q ih => exact (congrArg (· + volume P q) ih).trans (Nat.add_assoc ..)

theorem volume_head (P : Counts) (q) : volume P q = P 0 + volume (cons 0 (shift P)) q := by
  rw [← volume_cons]; congr; funext k; cases k <;> rfl

theorem volume_block_succ (n lives q) :
    volume (block n lives) (q + 1) = volume (block n lives) q + volume (block n (lives - 1)) q := by
  rw [volume]; congr; grind [block]

theorem volume_block_zero (n q) : volume (block n 0) q = 0 := (volume_const 0 q).trans (Nat.zero_mul _)

theorem volume_block_one (n q) : volume (block n 1) q = n := by
  induction q with
  | zero => rfl
  | succ q ih => simp [volume_block_succ, ih, volume_block_zero]

/-- The two answers share the volume. -/
theorem Split.volume (h : Split P Y N) (q) : volume Y q + volume N q = volume P (q + 1) := by
  rw [Ulam.volume, ← volume_add, ← volume_add]; congr; funext k; exact (h k).2.2

theorem Win.fits (h : Win P q) : volume P q ≤ 2 ^ q := by
  induction q generalizing P with
  | zero => exact h
  | succ q ih =>
    obtain ⟨Y, N, yes, no, h⟩ := h
    have := volume_mono q fun k => (h k).2.2
    rw [volume_add, volume_add] at this
    exact Nat.le_trans this (by have := ih yes; have := ih no; omega)

theorem sum_add (f g : Nat → Nat) (n) : sum (fun k => f k + g k) n = sum f n + sum g n := by
  induction n generalizing f g with
  | zero => rfl
  | succ n ih => simp only [sum, ih]; omega

@[simp] theorem sum_zero (n) : sum (fun _ => 0) n = 0 := by induction n <;> simp [sum, *]

theorem dvd_sum {d : Nat} {f : Nat → Nat} (h : ∀ k, d ∣ f k) (n) : d ∣ sum f n := by
  induction n generalizing f with
  | zero => exact Nat.dvd_zero d
  | succ n ih => exact Nat.dvd_add (h 0) (ih fun k => h (k + 1))

theorem volume_eq_sum {n} (lt : q < n) : volume P q = sum (fun k => P k * choose q k) n := by
  obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
  induction q generalizing P n with
  | zero => simp [volume, sum, choose]
  | succ q ih =>
    obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
    rw [volume, ih (n + 1) (by omega), ih n (by omega), sum, sum.eq_2 _ (n + 1)]
    simp only [choose, Nat.mul_add, sum_add, shift]
    omega

theorem choose_succ_mul (q k) : choose q (k + 1) * (k + 1) + choose q k * k = choose q k * q := by
  induction q generalizing k with
  | zero => cases k <;> simp [choose]
  | succ q ih =>
    cases k with
    | zero => have := ih 0; simp_all [choose]; omega
    | succ k => have := ih k; have := ih (k + 1); simp only [choose]; grind

/-- How a program gets from one binomial to the next. -/
theorem choose_succ (q k) : choose q (k + 1) = choose q k * (q - k) / (k + 1) := by
  rw [Nat.mul_sub, ← choose_succ_mul, Nat.add_sub_cancel, Nat.mul_div_cancel _ (Nat.succ_pos k)]

end Ulam
