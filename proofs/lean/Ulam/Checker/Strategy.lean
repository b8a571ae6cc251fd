import Ulam.Checker.Basic
import Ulam.Counts.Cover

/-! # The rules for a strategy -/

namespace Ulam

/-- What is kept of a checked node. Its room is `2 ^ q - load`. -/
structure Cover where
  counts : List Nat
  load : Nat

def Node.cover (q : Nat) (node : Node) : Cover := ⟨node.counts, weigh (0 :: node.counts) q⟩

/-- Whether every class of `T` can be shared out between `Y` and `N`. -/
def shares : (T Y N : List Nat) → Bool
  | [], _, _ => true
  | count :: rest, Y, N =>
    rest.headD 0 ≤ Y.headD 0 && rest.headD 0 ≤ N.headD 0 && count + rest.headD 0 ≤ Y.headD 0 + N.headD 0 &&
      shares rest Y.tail N.tail

/-- The node's own room needs no test: either rule implies that it is not negative. -/
def Node.check (q : Nat) (below : Array Cover) (node : Node) : Verdict :=
  let ⟨line, rule, counts⟩ := node
  require (falls counts) line "the counts rise" ;;
  match rule with
  | .last => require (counts.headD 0 ≤ 1) line "more than one candidate has a lie left"
  | .perfect _ => .fault line "`perfect` is a rule for every number of lies"
  | .ask yes no =>
    match cited below yes, cited below no with
    | some Y, some N =>
      require (counts.headD 0 + Y.load ≤ 2 ^ (q - 1) && counts.headD 0 + N.load ≤ 2 ^ (q - 1)) line
        "an answer's node has too little room" ;;
      require (shares counts Y.counts N.counts) line "no question keeps both answers within their nodes"
    | _, _ => .fault line "the level before has no such node"

def checkWon (counts : List Nat) (q line index : Nat) (top : Array Cover) : Verdict :=
  match cited top index with
  | none => .fault line "the last level has no such node"
  | some node =>
    require (within counts.tail node.counts) line "the node does not cover the position" ;;
    require (weigh counts q ≤ 2 ^ q) line "the position's volume does not fit"

/-- Checks that `counts` is won in `q` questions. -/
def checkStrategy (half : Half Node Nat) (counts : List Nat) (q : Nat) : Verdict :=
  half.check Node.check Node.cover (checkWon counts q half.line half.citation) q

theorem shares_sound {T Y N} (h : shares T Y N) (k) :
    entry T (k + 1) ≤ entry Y k ∧ entry T (k + 1) ≤ entry N k ∧
      entry T k + entry T (k + 1) ≤ entry Y k + entry N k := by
  induction T generalizing Y N k with
  | nil => simp
  | cons count rest ih =>
    simp only [shares, headD_eq_entry, Bool.and_eq_true, decide_eq_true_eq, and_assoc] at h
    cases k with
    | zero => exact ⟨h.1, h.2.1, h.2.2.1⟩
    | succ k => simpa using ih h.2.2.2 k

def Cover.Good (cover : Cover) (q : Nat) : Prop :=
  cover.load = volume (cons 0 (entry cover.counts)) q ∧ Covers (entry cover.counts) q

theorem Node.check_sound (q below) (node : Node) (good : Supports Cover.Good below q) (h : node.check q below = .ok) :
    (node.cover q).Good q := by
  refine ⟨by simp [Node.cover, weigh_eq, entry_cons], ?_⟩
  obtain ⟨line, rule, counts⟩ := node
  simp only [Node.check, andThen_ok, headD_eq_entry] at h
  obtain ⟨-, h⟩ := h
  split at h
  · exact .last (by simpa [Node.cover] using h)
  · cases h
  · split at h
    next Y N yes no =>
      obtain ⟨p, rfl, loadYes, yes⟩ := good Y (cited_mem yes)
      obtain ⟨_, ⟨⟩, loadNo, no⟩ := good N (cited_mem no)
      simp [loadYes, loadNo] at h
      exact yes.ask no h.1.1 h.1.2 (shares_sound h.2)
    · cases h

theorem checkStrategy_sound {half counts q} (h : checkStrategy half counts q = .ok) (falling : Falling (entry counts)) :
    Win (entry counts) q := by
  obtain ⟨top, good, h⟩ := Half.check_sound Cover.Good h Node.check_sound
  unfold checkWon at h
  split at h
  · cases h
  next node found =>
    obtain ⟨_, ⟨⟩, -, covers⟩ := good node (cited_mem found)
    simp [weigh_eq] at h
    exact covers _ falling (by simpa using within_sound h.1) h.2

end Ulam
