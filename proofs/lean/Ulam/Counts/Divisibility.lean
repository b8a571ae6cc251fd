import Ulam.Counts.Volume

/-! # The volume bound, sharpened by divisibility

While nobody can drop out, an answer's volume is fixed modulo the binomials of the classes in use, so the two answers
cannot always weigh the same. -/

namespace Ulam

/-- `choose`, in linear time. -/
def binomial (q : Nat) : (k : Nat) → Nat
  | 0 => 1
  | k + 1 => binomial q k * (q - k) / (k + 1)

/-- The sum of `counts[i] * C(q, k + i)`, given `c = C(q, k)`. -/
def weighFrom (q : Nat) : (k c : Nat) → (counts : List Nat) → Nat
  | _, _, [] => 0
  | k, c, count :: rest => count * c + weighFrom q (k + 1) (c * (q - k) / (k + 1)) rest

/-- The volume of a list of counts. -/
def weigh (counts : List Nat) (q : Nat) : Nat := weighFrom q 0 1 counts

/-- The counts of a list, which are 0 past its end. -/
def entry (counts : List Nat) : Counts := fun k => counts.getD k 0

/-- The least number that is at least `least` and congruent to `residue`. -/
def roundUp (least residue modulus : Nat) : Nat := least + (((residue : Int) - least) % modulus).toNat

/-- The greatest common divisor of the `count` binomials from `C(q, k)` on. -/
def commonDivisor (q k : Nat) : (count : Nat) → Nat
  | 0 => 0
  | count + 1 => Nat.gcd (binomial q (k + count)) (commonDivisor q k count)

/-- Whether `r` questions fail for `n` candidates in the classes `m` to `h` whose volume is at least `v`. -/
def tooHeavy (n h : Nat) : (m r v : Nat) → Bool
  | 0, r, v => 2 ^ r < v
  | m + 1, r, v => 2 ^ r < v || (m + 1 < r && tooHeavy n h m (r - 1)
      (roundUp ((v + 1) / 2) (weigh (.replicate (m + 1) n) (r - 1)) (commonDivisor (r - 1) (m + 1) (h - m))))

@[simp] theorem entry_nil (k) : entry [] k = 0 := rfl
@[simp] theorem entry_zero (c rest) : entry (c :: rest) 0 = c := rfl
@[simp] theorem entry_succ (c rest k) : entry (c :: rest) (k + 1) = entry rest k := rfl

theorem entry_cons (c rest) : entry (c :: rest) = cons c (entry rest) := by funext k; cases k <;> rfl

theorem entry_replicate (lives n) : entry (.replicate lives n) = block n lives := by grind [entry, block]

theorem binomial_eq (q k) : binomial q k = choose q k := by
  induction k with
  | zero => simp [binomial, choose]
  | succ k ih => rw [binomial, ih, choose_succ]

theorem weigh_eq (counts q) : weigh counts q = volume (entry counts) q := by
  have (k n) (le : counts.length ≤ n) :
      weighFrom q k (choose q k) counts = sum (fun i => entry counts i * choose q (k + i)) n := by
    induction counts generalizing k n with
    | nil => simp [weighFrom]
    | cons count rest ih =>
      obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by grind⟩
      simp [weighFrom, sum, ← choose_succ, ih (k + 1) n (by simpa using le), Nat.add_assoc, Nat.add_comm 1]
  rw [volume_eq_sum (n := counts.length + q + 1) (by omega)]
  simpa [choose, weigh] using this 0 (counts.length + q + 1) (by omega)

theorem roundUp_le {least residue modulus extra} (dvd : modulus ∣ extra) (le : least ≤ residue + extra) :
    roundUp least residue modulus ≤ residue + extra := by
  obtain ⟨times, rfl⟩ := dvd
  obtain ⟨gap, eq⟩ := Nat.exists_eq_add_of_le le
  have : (residue : Int) - least = gap - modulus * times := by grind
  rw [roundUp, this, Int.sub_mul_emod_self_left, ← Int.natCast_emod, Int.toNat_natCast, eq]
  exact Nat.add_le_add_left (Nat.mod_le _ _) _

theorem commonDivisor_dvd {q k count j} (low : k ≤ j) (high : j < k + count) :
    commonDivisor q k count ∣ choose q j := by
  induction count with
  | zero => omega
  | succ count ih =>
    by_cases e : j = k + count
    · rw [e, ← binomial_eq]; exact Nat.gcd_dvd_left _ _
    · exact Nat.dvd_trans (Nat.gcd_dvd_right _ _) (ih (by omega))

/-- There are `n` candidates, all in the classes `m` to `h`. -/
def Between (U : Counts) (n m h : Nat) : Prop := ∀ k, (k ≤ m → U k = n) ∧ (h < k → U k = 0)

theorem Between.answer {U Y N n m h} (between : Between U n (m + 1) h) (split : Split U Y N) : Between Y n m h :=
  fun k => by have := between k; have := between (k + 1); have := split k; omega

theorem Between.roundUp_le {U n m h least q} (between : Between U n m h) (le : least ≤ volume U q) :
    roundUp least (weigh (.replicate (m + 1) n) q) (commonDivisor q (m + 1) (h - m)) ≤ volume U q := by
  have parts : volume U q = weigh (.replicate (m + 1) n) q + volume (fun k => if m < k then U k else 0) q := by
    rw [weigh_eq, entry_replicate, ← volume_add]; congr; funext k; have := between k; grind [block]
  rw [parts] at le ⊢
  refine Ulam.roundUp_le ?_ le
  rw [volume_eq_sum (Nat.lt_succ_self q)]
  refine dvd_sum (fun k => ?_) _
  by_cases high : h < k
  · simp [(between k).2 high]
  · split
    · exact Nat.dvd_mul_left_of_dvd (commonDivisor_dvd (by omega) (by omega)) _
    · simp

theorem tooHeavy_sound {U n m h r v} (heavy : tooHeavy n h m r v) (falling : Falling U) (between : Between U n m h)
    (le : v ≤ volume U r) : ¬ Win U r := by
  intro won
  have fits := won.fits
  induction m generalizing U r v with
  | zero => simp [tooHeavy] at heavy; omega
  | succ m ih =>
    simp only [tooHeavy, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at heavy
    obtain _ | ⟨_, heavy⟩ := heavy
    · omega
    obtain ⟨r, rfl⟩ : ∃ s, r = s + 1 := ⟨r - 1, by omega⟩
    have heavier {Y N} (split : Split U Y N) (won : Win Y r) (half : (v + 1) / 2 ≤ volume Y r) : False :=
      ih heavy split.falling (between.answer split) ((between.answer split).roundUp_le half) won won.fits
    obtain ⟨Y, N, split, yes, no⟩ := won.split falling
    have := split.volume r
    by_cases half : (v + 1) / 2 ≤ volume Y r
    · exact heavier split yes half
    · exact heavier split.symm no (by omega)

end Ulam
