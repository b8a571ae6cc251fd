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

theorem Proved.values (proved : Proved) {n} {values : List Nat}
    (h : values.zipIdx.all fun (q, lies) => pinDown proved.claims n lies q) (lies q) (listed : values[lies]? = some q) :
    Optimal (newGame n lies) q :=
  pinDown_sound (List.all_eq_true.1 h (q, lies) (List.mem_zipIdx_iff_getElem?.2 listed)) proved.hold

/-- Whether `first` numbers need `q` questions, and one more past each threshold, up to `limit` numbers. -/
def rowHolds (atMost atLeast : List Bound) (limit : Nat) : (row : List Nat) → (first q : Nat) → Bool
  | [], first, q => meet atMost atLeast first limit q
  | last :: row, first, q => meet atMost atLeast first last q && rowHolds atMost atLeast limit row (last + 1) (q + 1)

def tableHolds (claims : List Claim) (table : Nat → List Nat) (limit last : Nat) : Bool :=
  horizon claims ≤ last && (List.range (last + 1)).all fun e =>
    rowHolds (claims.flatMap (·.atMost e)) (claims.flatMap (·.atLeast e)) limit (table e) 3 (3 * e + 2)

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

/-- The rows up to `last` are checked, and the others repeat that one. -/
theorem Proved.table (proved : Proved) (table limit last) (repeats : ∀ more, table (more + last) = table last)
    (h : tableHolds proved.claims table limit last) {n} (low : 3 ≤ n) (high : n ≤ limit) (e) :
    Optimal (newGame n e) (3 * e + 2 + (table e).findIdx (n ≤ ·)) := by
  simp only [tableHolds, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range] at h
  refine pinDown_sound ?_ proved.hold
  induction e with
  | zero => exact rowHolds_sound (h.2 0 (by omega)) low high
  | succ e ih =>
    by_cases checked : e < last
    · exact rowHolds_sound (h.2 _ (by omega)) low high
    obtain ⟨more, rfl⟩ : ∃ more, e = more + last := ⟨e - last, by omega⟩
    have next := (pinDown_succ ih (by omega)).resolve_left (by omega)
    have := repeats more; have := repeats (more + 1)
    grind

end Ulam
