import Ulam.Checker.Coverage

/-! # From true claims to a table of thresholds -/

namespace Ulam

/-- Claims with their proofs. -/
structure Proved where
  claims : List Claim
  hold : ∀ claim ∈ claims, claim.Holds

def Proved.nil : Proved := ⟨[], nofun⟩

def Proved.cons (claim : Claim) (holds : claim.Holds) (rest : Proved) : Proved :=
  ⟨claim :: rest.claims, List.forall_mem_cons.2 ⟨holds, rest.hold⟩⟩

/-- Whether `first` numbers need `q` questions, and one more past each threshold, up to `limit` numbers. -/
def rowHolds (atMost atLeast : List Bound) (limit : Nat) : (row : List Nat) → (first q : Nat) → Bool
  | [], first, q => meet atMost atLeast first limit q
  | last :: row, first, q => meet atMost atLeast first last q && rowHolds atMost atLeast limit row (last + 1) (q + 1)

/-- The rows up to the horizon must hold, and those from there to `last` must repeat. -/
def tableHolds (claims : List Claim) (table : Nat → List Nat) (limit last : Nat) : Bool :=
  horizon claims ≤ last && (List.range (last + 1)).all fun e =>
    if e ≤ horizon claims then
      rowHolds (claims.flatMap (·.atMost e)) (claims.flatMap (·.atLeast e)) limit (table e) 3 (3 * e + 2)
    else table e = table (e - 1)

theorem rowHolds_sound {atMost atLeast limit row first q n} (h : rowHolds atMost atLeast limit row first q)
    (low : first ≤ n) (high : n ≤ limit) : meet atMost atLeast n n (q + row.findIdx (n ≤ ·)) := by
  have inside {first last q} (h : meet atMost atLeast first last q) (low : first ≤ n) (high : n ≤ last) :
      meet atMost atLeast n n q := by rw [meet_iff] at *; grind
  induction row generalizing first q with
  | nil => exact inside h low high
  | cons last row ih =>
    simp only [rowHolds, Bool.and_eq_true] at h
    by_cases le : n ≤ last
    · simpa [List.findIdx_cons, le] using inside h.1 low le
    · simpa [List.findIdx_cons, le, Nat.add_assoc, Nat.add_comm 1] using ih h.2 (by omega)

theorem Proved.rows (proved : Proved) {table limit} (last) (repeats : ∀ more, table (more + last) = table last)
    (h : tableHolds proved.claims table limit last) {n} (low : 3 ≤ n) (high : n ≤ limit) (e) :
    Optimal (newGame n e) (3 * e + 2 + (table e).findIdx (n ≤ ·)) := by
  simp only [tableHolds, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range] at h
  refine pinDown_sound ?_ proved.hold
  have checked {e} (le : e ≤ horizon proved.claims) :
      pinDown proved.claims n e (3 * e + 2 + (table e).findIdx (n ≤ ·)) :=
    rowHolds_sound (by simpa [le] using h.2 e (by omega)) low high
  induction e with
  | zero => exact checked (Nat.zero_le _)
  | succ e ih =>
    by_cases before : e < horizon proved.claims
    · exact checked before
    have same : table (e + 1) = table e := by
      by_cases listed : e < last
      · simpa [Nat.succ_le_iff, before] using h.2 (e + 1) (by omega)
      · have := repeats (e - last); have := repeats (e + 1 - last); grind
    have next := (pinDown_succ ih (by omega)).resolve_left (by omega)
    grind

/-- No claim names more than 32 lies, so row 33 stands for all later ones. -/
theorem Proved.table (proved : Proved) (table : Nat → List Nat) {n limit} (low : 1 ≤ n) (high : n ≤ limit) (e)
    (repeats : ∀ more, table (more + 33) = table 33) (h : tableHolds proved.claims table limit 33) :
    Optimal (newGame n e)
      (if n = 1 then 0 else if n = 2 then 2 * e + 1 else 3 * e + 2 + (table e).findIdx (n ≤ ·)) := by
  split
  next one => exact one ▸ one_number e
  split
  next two => exact two ▸ two_numbers e
  exact proved.rows 33 repeats h (by omega) high e

/-- What holds of every value of a function holds of a list of its first values. -/
theorem listed {Good : Nat → Nat → Prop} {value : Nat → Nat} {values : List Nat} (good : ∀ i, Good i (value i))
    (h : values.zipIdx.all fun (q, i) => value i = q) (i q) (entry : values[i]? = some q) : Good i q :=
  of_decide_eq_true (List.all_eq_true.1 h (q, i) (List.mem_zipIdx_iff_getElem?.2 entry)) ▸ good i

end Ulam
