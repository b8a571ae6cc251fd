import Ulam.Counts.Divisibility
import Ulam.Counts.Perfect

/-! # Perfect positions as lists

Berlekamp's table is computed once, so that a `perfect` line costs no more than an `ask`. -/

namespace Ulam

@[irreducible] def maxHeight := 128

/-- Columns up to `3 * maxHeight + 2` are in use. -/
def tableWidth := 3 * maxHeight + 3

def nextRow (row : Array Nat) : Nat → Nat
  | 0 => 3 * row.getD 0 0 + 2 * row.getD 1 0
  | 1 => 2 * row.getD 0 0 + row.getD 1 0
  | c + 2 => row.getD (c + 1) 0 + row.getD c 0

/-- So many rows of the table, last first, and the row that follows them. -/
def berlekampRows : (count : Nat) → List (Array Nat) × Array Nat
  | 0 => ([], .ofFn (n := tableWidth) fun c => berlekamp 0 c)
  | count + 1 => let (rows, row) := berlekampRows count; (row :: rows, .ofFn (n := tableWidth) (nextRow row ·))

def berlekampTable : Thunk (List (Array Nat)) := .mk fun _ => (berlekampRows (maxHeight + 1)).1

/-- `Perfect(q,h)`, from entry 0 on. -/
def perfectCounts (q h : Nat) : List Nat :=
  (berlekampTable.get.drop (maxHeight - h)).map fun row => 1 + row.getD (3 * h + 2 - q) 0

theorem berlekampRows_next (i) {c} (lt : c < tableWidth) : (berlekampRows i).2.getD c 0 = berlekamp i c := by
  induction i generalizing c with
  | zero => simp [berlekampRows, lt]
  | succ i ih =>
    rw [berlekampRows, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, dif_pos lt, Option.getD_some]
    obtain _ | _ | c := c <;> simp only [nextRow, berlekamp] <;> rw [ih, ih] <;> unfold tableWidth at * <;> omega

theorem berlekampRows_drop (count more) : (berlekampRows (count + more)).1.drop more = (berlekampRows count).1 := by
  induction more with
  | zero => rfl
  | succ more ih => exact ih

theorem entry_perfectCounts (q) {h} (low : h ≤ maxHeight) : entry (perfectCounts q h) = perfect (3 * h + 2 - q) h := by
  have table : berlekampTable.get = (berlekampRows (h + 1 + (maxHeight - h))).1 := by
    rw [show h + 1 + (maxHeight - h) = maxHeight + 1 by omega]; simp only [berlekampTable, Thunk.get]
  have lt : 3 * h + 2 - q < tableWidth := by unfold tableWidth; omega
  rw [perfectCounts, table, berlekampRows_drop]
  generalize 3 * h + 2 - q = c at lt
  clear table low
  funext k
  induction k generalizing h with
  | zero => exact congrArg (1 + ·) (berlekampRows_next h lt)
  | succ k ih =>
    cases h with
    | zero => rfl
    | succ h => exact (@ih h).trans (by simp [perfect])

end Ulam
