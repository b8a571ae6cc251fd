import Ulam.Checker.Check
import Ulam.Kernel.Lanes

/-! # The rules for both kinds of strategy, on packed nodes

Each node becomes one use of a theorem below, whose test the kernel evaluates. The tests name `Nat.add` and its kin
directly, because unfolding the notation would cost more than the arithmetic. -/

namespace Ulam.Packed

/-- `&&`, in fewer steps. -/
noncomputable def both (a b : Bool) : Bool := Bool.rec false b a

@[simp] theorem both_iff {a b} : both a b = true ↔ a = true ∧ b = true := by cases a <;> simp [both]

/-- Whether no lane of `A` is above that of `B`. A borrow would set bits outside the mask `M`. -/
def atMost (M A B : Nat) : Bool := Nat.beq (Nat.add A (Nat.land (Nat.sub B A) M)) B

def masked (M T : Nat) : Bool := Nat.beq (Nat.land T M) T

/-- The three inequalities of `ask`. -/
noncomputable def shares (w M T Y N : Nat) : Bool :=
  both (masked M T) (both (atMost M (Nat.shiftRight T w) Y)
    (both (atMost M (Nat.shiftRight T w) N) (atMost M (Nat.add T (Nat.shiftRight T w)) (Nat.add Y N))))

/-- Whether no count of the list is above its lane. -/
def within (w : Nat) : List Nat → Nat → Bool
  | [], _ => true
  | count :: rest, T => count ≤ T % 2 ^ w && within w rest (T / 2 ^ w)

/-- The lanes of `M` are at most `most`, and three times that fits in a lane. -/
structure Mask (w M most : Nat) : Prop where
  small : ∀ k, lanes w M k ≤ most
  wide : 3 * most < 2 ^ w

theorem Mask.of_lt (w most count) (h : Nat.blt (3 * most) (2 ^ w)) : Mask w (mask w most count) most :=
  have wide := Nat.blt_eq ▸ h
  ⟨lanes_mask (by omega) count, wide⟩

variable {w M most : Nat}

theorem masked_sound {T} (valid : Mask w M most) (h : masked M T) (k) : lanes w T k ≤ most :=
  (Nat.eq_of_beq_eq_true h : T &&& M = T) ▸ Nat.le_trans (lanes_and k) (valid.small k)

theorem atMost_sound {A B} (valid : Mask w M most) (h : atMost M A B) (small : ∀ k, lanes w A k ≤ 2 * most) (k) :
    lanes w A k ≤ lanes w B k := by
  have sum : A + ((B - A) &&& M) = B := Nat.eq_of_beq_eq_true h
  rw [← sum, lanes_add fun k => ?_]
  · omega
  · have := @lanes_and w (B - A) M k; have := valid.small k; have := valid.wide; have := small k; omega

theorem shares_sound {T Y N} (valid : Mask w M most) (h : shares w M T Y N) (yes : ∀ k, lanes w Y k ≤ most)
    (no : ∀ k, lanes w N k ≤ most) (k) :
    lanes w T (k + 1) ≤ lanes w Y k ∧ lanes w T (k + 1) ≤ lanes w N k ∧
      lanes w T k + lanes w T (k + 1) ≤ lanes w Y k + lanes w N k := by
  simp only [shares, both_iff, Nat.add_eq, show T.shiftRight w = T >>> w from rfl] at h
  have own := masked_sound valid h.1
  have next k : lanes w (T >>> w) k ≤ most := lanes_shift k ▸ own (k + 1)
  have add {A B} (a : ∀ k, lanes w A k ≤ most) (b : ∀ k, lanes w B k ≤ most) :=
    @lanes_add w A B fun k => by have := a k; have := b k; have := valid.wide; omega
  rw [← lanes_shift, ← add own next, ← add yes no]
  refine ⟨atMost_sound valid h.2.1 ?_ k, atMost_sound valid h.2.2.1 ?_ k, atMost_sound valid h.2.2.2 ?_ k⟩
  all_goals intro k; have := own k; have := next k; have := add own next k; omega

theorem within_sound {counts T} (h : within w counts T) (k) : entry counts k ≤ lanes w T k := by
  induction counts generalizing T k with
  | nil => simp
  | cons count rest ih =>
    simp only [within, Bool.and_eq_true, decide_eq_true_eq] at h
    cases k with
    | zero => exact h.1
    | succ k => exact ih h.2 k

/-! ## One number of lies -/

structure Covers (w most q T : Nat) : Prop where
  small : ∀ k, lanes w T k ≤ most
  covers : Ulam.Covers (lanes w T) q

/-- The volume of a node, given `pascal = 2 ^ w * (2 ^ w + 1) ^ q`, `offset = w * q` and `base = 2 ^ w`. -/
def load (pascal offset base T : Nat) : Nat := Nat.mod (Nat.shiftRight (Nat.mul T pascal) offset) base

noncomputable def asks (w M pascal offset base leaves T Y N : Nat) : Bool :=
  both (Nat.ble (Nat.add (Nat.mod T base) (load pascal offset base Y)) leaves)
    (both (Nat.ble (Nat.add (Nat.mod T base) (load pascal offset base N)) leaves) (shares w M T Y N))

theorem load_eq {q T} (small : ∀ k, lanes w T k ≤ most) (wide : most * 2 ^ q < 2 ^ w) :
    load (2 ^ w * (2 ^ w + 1) ^ q) (w * q) (2 ^ w) T = volume (cons 0 (lanes w T)) q := by
  have moved := lanes_cons (X := T) (Nat.two_pow_pos w)
  have volume := (@lanes_volume w (0 + 2 ^ w * T) most q (moved ▸ fun | 0 => Nat.zero_le _ | k + 1 => small k) wide 0).2
  rw [moved, ← lanes_shift_by, Nat.zero_add, Nat.mul_comm _ T, Nat.mul_assoc] at volume
  simp only [Nat.zero_add] at volume
  exact volume

theorem Covers.last (valid : Mask w M most) (q T) (h : both (masked M T) (Nat.ble (T % 2 ^ w) 1)) : Covers w most q T :=
  have ⟨small, one⟩ := both_iff.1 h
  ⟨masked_sound valid small, .last (Nat.le_of_ble_eq_true one)⟩

theorem Covers.ask (valid : Mask w M most) (q next) (level : next == q + 1 && most * 2 ^ q < 2 ^ w) (T Y N)
    (yes : Covers w most q Y) (no : Covers w most q N)
    (h : asks w M (2 ^ w * (2 ^ w + 1) ^ q) (w * q) (2 ^ w) (2 ^ q) T Y N) : Covers w most next T := by
  obtain ⟨rfl, wide⟩ : next = q + 1 ∧ most * 2 ^ q < 2 ^ w := by simpa using level
  simp only [asks, both_iff, Nat.ble_eq, load_eq yes.small wide, load_eq no.small wide] at h
  exact ⟨masked_sound valid (both_iff.1 h.2.2).1,
    yes.covers.ask no.covers h.1 h.2.1 (shares_sound valid h.2.2 yes.small no.small)⟩

def winsGoal (w q T : Nat) : Target → Bool
  | .goal ⟨classes, questions⟩ =>
    q = questions && within w (cumulative classes).tail T && weigh (cumulative classes) q ≤ 2 ^ q
  | _ => false

theorem Covers.won {q T} (root : Covers w most q T) (target : Target) (h : winsGoal w q T target) : target.Won := by
  obtain ⟨classes, _⟩ | _ | _ := target <;> simp [winsGoal, weigh_eq] at h
  obtain ⟨⟨rfl, within⟩, fits⟩ := h
  exact Goal.won_iff.2 (root.covers _ (falling_cumulative _) (by simpa using within_sound within) fits)

/-! ## Every number of lies -/

structure Lifts (w most n q T : Nat) : Prop where
  small : ∀ k, lanes w T k ≤ most
  lifts : Ulam.Lifts n (lanes w T) q

/-- The node `perfect h` from column `c`. The kernel remembers what it has evaluated, here and in `berlekamp`. -/
def perfectNode (w n c : Nat) : (h : Nat) → Nat
  | 0 => 0
  | h + 1 => min n (1 + berlekamp h c) + 2 ^ w * perfectNode w n c h

theorem lanes_perfectNode {n} (lt : n < 2 ^ w) (c h k) :
    lanes w (perfectNode w n c h) k = min n (perfect c h (k + 1)) := by
  induction h generalizing k with
  | zero => simp [perfectNode, perfect]
  | succ h ih => rw [perfectNode, lanes_cons (by omega)]; cases k <;> simp [cons, perfect, ih]

theorem Lifts.perfect (valid : Mask w M most) (n q T c h)
    (test : n ≤ most && q + c = 3 * h + 2 && n ≤ 1 + berlekamp h c && T = perfectNode w n c h) :
    Lifts w most n q T := by
  simp only [Bool.and_eq_true, decide_eq_true_eq] at test
  obtain ⟨⟨⟨small, sum⟩, few⟩, rfl⟩ := test
  have entries := @lanes_perfectNode w n (by have := valid.wide; omega) c h
  exact ⟨fun k => by rw [entries]; omega, .perfect sum (by simpa [Ulam.perfect]) fun k => by rw [entries]; omega⟩

theorem Lifts.ask (valid : Mask w M most) (n q next) (level : next == q + 1) (T Y N)
    (yes : Lifts w most n q Y) (no : Lifts w most n q N) (h : shares w M T Y N) : Lifts w most n next T :=
  ⟨masked_sound valid (both_iff.1 h).1,
    eq_of_beq level ▸ yes.lifts.ask no.lifts (shares_sound valid h yes.small no.small)⟩

def winsEveryLie (w n q T : Nat) : Target → Bool
  | .everyLie size extra =>
    let frame := (q - extra) / 3
    n = size && 3 ≤ n && q = 3 * frame + extra && within w (.replicate frame n) T
  | _ => false

theorem Lifts.won {n q T} (root : Lifts w most n q T) (target : Target) (h : winsEveryLie w n q T target) :
    target.Won := by
  obtain _ | ⟨_, extra⟩ | _ := target <;> simp [winsEveryLie] at h
  obtain ⟨⟨⟨rfl, three⟩, level⟩, within⟩ := h
  generalize (q - extra) / 3 = frame at level within
  refine fun e => winnable_iff.2 (counts_newGame .. ▸ (level ▸ root.lifts).won three (fun k lt => ?_) e)
  simpa [entry_replicate, block, lt] using within_sound within k

end Ulam.Packed
