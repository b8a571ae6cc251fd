import Ulam.Checker.Certificate
import Ulam.Counts.Divisibility

/-! # What both halves of the checker share

The checker also runs in the kernel, so it keeps to structural recursion and to plain data. -/

namespace Ulam

inductive Verdict where
  | ok
  | fault (line : Nat) (why : String)

@[macro_inline] def Verdict.andThen (first second : Verdict) : Verdict :=
  match first with
  | ok => second
  | fault line why => fault line why

scoped infixr:30 " ;; " => Verdict.andThen

@[macro_inline] def require (condition : Bool) (line : Nat) (why : String) : Verdict :=
  match condition with
  | true => .ok
  | false => .fault line why

def checkEach {α} (check : α → Verdict) : List α → Verdict
  | [] => .ok
  | first :: rest => check first ;; checkEach check rest

/-- The entry of a level that an index, counted from 1, refers to. -/
def cited {α} (level : Array α) : (index : Nat) → Option α
  | 0 => none
  | index + 1 => level[index]?

/-- Whether the first counts are nowhere above the second. -/
def within : List Nat → List Nat → Bool
  | [], _ => true
  | count :: rest, limits => count ≤ limits.headD 0 && within rest limits.tail

def falls (counts : List Nat) : Bool := within counts.tail counts

/-- Checks each level, from `q` questions up to `last`, against what was kept of the level below. -/
def climb {α β} (check : Nat → Array β → α → Verdict) (keep : Nat → α → β) (finish : Array β → Verdict)
    (line last : Nat) : (levels : List (Level α)) → (q : Nat) → (below : Array β) → Verdict
  | [], q, below =>
    require (q = last + 1) line s!"the last level must be for {last} questions" ;; finish below
  | level :: rest, q, below =>
    require (level.questions = q) level.line s!"the next level must be for {q} questions" ;;
    checkEach (check q below) level.entries ;;
    climb check keep finish line last rest (q + 1) (level.entries.map (keep q)).toArray

def Half.check {α β γ} (half : Half α γ) (check : Nat → Array β → α → Verdict) (keep : Nat → α → β)
    (finish : Array β → Verdict) (last : Nat) : Verdict :=
  let first := match half.levels with
    | [] => last + 1
    | level :: _ => level.questions
  climb check keep finish half.line last half.levels first #[]

@[simp] theorem andThen_ok {first second} : (first ;; second) = .ok ↔ first = .ok ∧ second = .ok := by
  cases first <;> simp [Verdict.andThen]

@[simp] theorem require_ok {condition line why} : require condition line why = .ok ↔ condition = true := by
  cases condition <;> simp [require]

@[simp] theorem checkEach_ok {α} {check : α → Verdict} {all} :
    checkEach check all = .ok ↔ ∀ a ∈ all, check a = .ok := by
  induction all <;> simp [checkEach, *]

theorem cited_mem {α} {level : Array α} {index a} (h : cited level index = some a) : a ∈ level := by
  cases index with
  | zero => cases h
  | succ index => exact Array.mem_of_getElem? h

@[simp] theorem entry_tail (counts : List Nat) (k) : entry counts.tail k = entry counts (k + 1) := by
  cases counts <;> rfl

theorem headD_eq_entry (counts : List Nat) : counts.headD 0 = entry counts 0 := by cases counts <;> rfl

theorem within_sound {counts limits} (h : within counts limits) (k) : entry counts k ≤ entry limits k := by
  induction counts generalizing limits k with
  | nil => simp
  | cons count rest ih =>
    simp only [within, headD_eq_entry, Bool.and_eq_true, decide_eq_true_eq] at h
    cases k with
    | zero => exact h.1
    | succ k => simpa using ih h.2 k

theorem falls_sound {counts} (h : falls counts) : Falling (entry counts) := fun k => by
  simpa using within_sound h k

/-- Everything in `below` is true of one question fewer than `q`. -/
def Supports {β} (Good : β → Nat → Prop) (below : Array β) (q : Nat) : Prop :=
  ∀ b ∈ below, ∃ p, q = p + 1 ∧ Good b p

/-- Induction on levels. -/
theorem Half.check_sound {α β γ} {half : Half α γ} {check keep finish last} (Good : β → Nat → Prop)
    (h : half.check check keep finish last = .ok)
    (step : ∀ q below a, Supports Good below q → check q below a = .ok → Good (keep q a) q) :
    ∃ top, Supports Good top (last + 1) ∧ finish top = .ok := by
  suffices ∀ levels q below, climb check keep finish half.line last levels q below = .ok → Supports Good below q →
      ∃ top, Supports Good top (last + 1) ∧ finish top = .ok from this _ _ _ h (by simp [Supports])
  intro levels
  induction levels with
  | nil => intro q below h good; simp [climb] at h; exact ⟨below, h.1 ▸ good, h.2⟩
  | cons level rest ih =>
    intro q below h good
    simp [climb] at h
    refine ih _ _ h.2.2 fun b mem => ?_
    obtain ⟨a, listed, rfl⟩ : ∃ a ∈ level.entries, keep q a = b := by simpa using mem
    exact ⟨q, rfl, step q below a good (h.2.1 a listed)⟩

end Ulam
