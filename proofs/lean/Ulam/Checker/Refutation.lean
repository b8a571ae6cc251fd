import Ulam.Checker.Basic
import Ulam.Counts.Translation

/-! # The rules for a refutation -/

namespace Ulam

def maxOpenCases := 4096

/-- The index of the last entry in the run of entries that pass `test` at the start of `counts`. -/
def lastOfRun (test : Nat → Bool) (counts : List Nat) : Nat := (counts.takeWhile test).length - 1

/-- Whether the adversary can make the volume of `U` outgrow the leaves of `r` questions. -/
def outgrows (U : List Nat) (r : Nat) : Bool :=
  tooHeavy (entry U 0) (lastOfRun (0 < ·) U) (lastOfRun (· = entry U 0) U) r (weigh U r)

/-- The reason `bound j`. Every position that the rules produce falls; testing that spares a proof of it. -/
def bounded (P : List Nat) (q j : Nat) : Bool :=
  let U := P.drop j
  let r := q - 3 * j
  falls P && 2 ≤ entry P j && (j = 0 || 3 ≤ entry P (j - 1)) &&
    (q < 3 * j || 2 ^ r < weigh U r || 2 ≤ entry U 1 && outgrows (entry U 1 :: U.tail) r)

/-- Checks that `P` is lost in `q` questions, as are the `lemmas`. -/
def Reason.check (P : List Nat) (q line : Nat) (lemmas : Array (List Nat)) : Reason → Verdict
  | .bound j => require (bounded P q j) line "the bound does not rule out the position"
  | .lemma index =>
    match cited lemmas index with
    | none => .fault line "there is no such lemma"
    | some T => require (within T P.tail) line "the position is smaller than the lemma's"

/-- A case, held as the least position that each answer can leave. -/
structure Case where
  yes : List Nat
  no : List Nat

/-- Runs the steps of a lemma, whose answers have `q` questions left, on a stack of `size` cases. -/
def checkSteps (T : List Nat) (q start : Nat) (below : Array (List Nat)) :
    List Step → (stack : List Case) → (size : Nat) → Verdict
  | [], stack, _ => require stack.isEmpty start "the lemma leaves cases open"
  | .cut line .. :: _, [], _ | .yes line _ :: _, [], _ | .no line _ :: _, [], _ => .fault line "no case is open"
  | .yes line reason :: steps, case :: stack, size =>
    reason.check case.yes q line below ;; checkSteps T q start below steps stack (size - 1)
  | .no line reason :: steps, case :: stack, size =>
    reason.check case.no q line below ;; checkSteps T q start below steps stack (size - 1)
  | .cut line k count :: steps, ⟨yes, no⟩ :: stack, size =>
    require (1 ≤ k && k ≤ T.length) line "the lemma has no such class" ;;
    require (entry yes k ≤ entry T k + count && entry no k + count < entry T (k - 1)) line
      "the cut is outside the case" ;;
    require (size < maxOpenCases) line s!"more than {maxOpenCases} cases are open" ;;
    checkSteps T q start below steps
      (⟨yes, no.set k (entry T (k - 1) - count)⟩ :: ⟨yes.set k (entry T k + count + 1), no⟩ :: stack) (size + 1)

def Lemma.check (q : Nat) (below : Array (List Nat)) (lemma : Lemma) : Verdict :=
  let ⟨line, T, steps⟩ := lemma
  require (1 ≤ q) line "a lemma needs at least one question" ;;
  require (falls T) line "the counts rise" ;;
  checkSteps T (q - 1) line below steps [⟨T ++ [0], T ++ [0]⟩] 1

/-- Checks that `counts` is lost in `q` questions. -/
def checkRefutation (half : Half Lemma Reason) (counts : List Nat) (q : Nat) : Verdict :=
  half.check Lemma.check (fun _ lemma => lemma.counts) (half.citation.check counts q half.line) q

theorem passes_of_lt_run {test : Nat → Bool} {counts : List Nat} {k} (lt : k < (counts.takeWhile test).length) :
    test (entry counts k) := by
  induction counts generalizing k with
  | nil => simp at lt
  | cons count rest ih => cases k <;> simp only [entry_zero, entry_succ] <;> grind [List.takeWhile_cons]

theorem zero_after_run (counts : List Nat) : entry counts (counts.takeWhile (0 < ·)).length = 0 := by
  induction counts with
  | nil => rfl
  | cons count rest ih => cases count <;> simp [ih]

theorem between_runs {U} (falling : Falling (entry U)) :
    Between (entry U) (entry U 0) (lastOfRun (· = entry U 0) U) (lastOfRun (0 < ·) U) := by
  refine fun k => ⟨fun le => ?_, fun lt => ?_⟩ <;> unfold lastOfRun at *
  · cases k with
    | zero => rfl
    | succ k => simpa using @passes_of_lt_run (· = entry U 0) U (k + 1) (by omega)
  · exact Nat.le_zero.1 (Nat.le_trans (falling.le (by omega)) (Nat.le_of_eq (zero_after_run U)))

theorem outgrows_sound {U r} (h : outgrows U r) (falling : Falling (entry U)) : ¬ Win (entry U) r :=
  tooHeavy_sound h falling (between_runs falling) (Nat.le_of_eq (weigh_eq ..))

theorem bounded_sound {P q j} (h : bounded P q j) : ¬ Win (entry P) q := by
  simp only [bounded, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨⟨falls, two⟩, three⟩, h⟩ := h
  intro won
  obtain ⟨enough, won⟩ := won.translate_by (falls_sound falls) j two three
  have dropped : entry (P.drop j) = fun k => entry P (j + k) := by funext k; simp [entry]
  have falling : Falling (entry (P.drop j)) := dropped ▸ fun k => falls_sound falls (j + k)
  replace won : Win (entry (P.drop j)) (q - 3 * j) := dropped ▸ won
  generalize P.drop j = U at h falling won
  obtain (few | heavy) | ⟨_, heavy⟩ := h
  · omega
  · exact Nat.not_le.2 heavy (weigh_eq U _ ▸ won.fits)
  · have upper (k) : entry (entry U 1 :: U.tail) (k + 1) = entry U (k + 1) := by cases U <;> simp [entry]
    refine outgrows_sound heavy (fun k => ?_) (won.mono fun k => ?_)
    · cases k with
      | zero => exact Nat.le_of_eq (upper 0)
      | succ k => rw [upper, upper]; exact falling _
    · cases k with
      | zero => exact falling 0
      | succ k => exact Nat.le_of_eq (upper k)

/-- What a lemma says. -/
def Refutes (T : List Nat) (q : Nat) : Prop := ∀ P, Falling P → (∀ k, entry T k ≤ P (k + 1)) → ¬ Win P q

theorem Reason.check_sound {reason : Reason} {P q line lemmas R} (h : reason.check P q line lemmas = .ok)
    (good : Supports Refutes lemmas (q + 1)) (falling : Falling R) (le : ∀ k, entry P k ≤ R k) : ¬ Win R q := by
  unfold Reason.check at h
  split at h
  · exact fun won => bounded_sound (require_ok.1 h) (won.mono le)
  · split at h
    · cases h
    next T found =>
      obtain ⟨_, ⟨⟩, refutes⟩ := good T (cited_mem found)
      exact refutes R falling fun k => Nat.le_trans (by simpa using within_sound (require_ok.1 h) k) (le (k + 1))

theorem entry_set_le {counts k c} {R : Counts} (le : ∀ j, entry counts j ≤ R j) (new : c ≤ R k) (j) :
    entry (counts.set k c) j ≤ R j := by
  have := le j; grind [entry]

/-- No case on the stack holds a question whose answers are both won. -/
theorem checkSteps_sound {T q start below steps stack size Y N} (h : checkSteps T q start below steps stack size = .ok)
    (good : Supports Refutes below (q + 1)) (split : Split (cons (entry T 0) (entry T)) Y N)
    (yes : Win Y q) (no : Win N q) :
    ∀ case ∈ stack, (∀ k, entry case.yes k ≤ Y k) → (∀ k, entry case.no k ≤ N k) → False := by
  induction steps generalizing stack size with
  | nil => simp_all [checkSteps]
  | cons step steps ih =>
    obtain _ | ⟨⟨leastYes, leastNo⟩, stack⟩ := stack
    · simp
    rw [List.forall_mem_cons]
    cases step <;> simp only [checkSteps, andThen_ok] at h
    case yes => exact ⟨fun le _ => Reason.check_sound h.1 good split.falling le yes, ih h.2⟩
    case no => exact ⟨fun _ le => Reason.check_sound h.1 good split.symm.falling le no, ih h.2⟩
    case cut line k count =>
      obtain ⟨k, rfl⟩ : ∃ j, k = j + 1 := ⟨k - 1, by have := h.1; simp at this; omega⟩
      have ih := ih h.2.2.2
      simp only [List.forall_mem_cons, Nat.add_sub_cancel] at ih
      refine ⟨fun leYes leNo => ?_, ih.2.2⟩
      have : Y (k + 1) + N (k + 1) = entry T k + entry T (k + 1) := (split (k + 1)).2.2
      by_cases many : entry T (k + 1) + count + 1 ≤ Y (k + 1)
      · exact ih.2.1 (entry_set_le leYes many) leNo
      · exact ih.1 leYes (entry_set_le leNo (by omega))

theorem Lemma.check_sound (q below) (lemma : Lemma) (good : Supports Refutes below q) (h : lemma.check q below = .ok) :
    Refutes lemma.counts q := by
  obtain ⟨line, T, steps⟩ := lemma
  simp only [Lemma.check, andThen_ok, require_ok, decide_eq_true_eq] at h
  obtain ⟨q, rfl⟩ : ∃ p, q = p + 1 := ⟨q - 1, by omega⟩
  intro P falling le won
  have least : Win (cons (entry T 0) (entry T)) (q + 1) :=
    won.mono fun | 0 => Nat.le_trans (le 0) (falling 0) | k + 1 => le k
  obtain ⟨Y, N, split, yes, no⟩ := least.split fun | 0 => Nat.le_refl _ | k + 1 => falls_sound h.2.1 k
  have padded k : entry (T ++ [0]) k = entry T k := by grind [entry]
  exact checkSteps_sound h.2.2 good split yes no _ List.mem_cons_self
    (fun k => padded k ▸ (split k).1) (fun k => padded k ▸ (split k).2.1)

theorem checkRefutation_sound {half counts q} (h : checkRefutation half counts q = .ok)
    (falling : Falling (entry counts)) : ¬ Win (entry counts) q := by
  obtain ⟨top, good, h⟩ := Half.check_sound Refutes h Lemma.check_sound
  exact Reason.check_sound h good falling fun _ => Nat.le_refl _

end Ulam
