import Ulam.Checker.Perfect
import Ulam.Checker.Strategy
import Ulam.Counts.Lift

/-! # The rules for a strategy for every number of lies -/

namespace Ulam

def Node.checkLift (n q : Nat) (below : Array (List Nat)) (node : Node) : Verdict :=
  let ⟨line, rule, counts⟩ := node
  match rule with
  | .last => .fault line "`last` is a rule for one number of lies"
  | .perfect h =>
    require (h ≤ maxHeight && q ≤ 3 * h + 2) line "there is no such perfect position" ;;
    require (within (n :: counts) (perfectCounts q h)) line "the perfect position has too few candidates"
  | .ask yes no =>
    require (falls counts) line "the counts rise" ;;
    match cited below yes, cited below no with
    | some Y, some N => require (shares counts Y N) line "no question keeps both answers within their nodes"
    | _, _ => .fault line "the level before has no such node"

def checkRoot (n frame line index : Nat) (top : Array (List Nat)) : Verdict :=
  match cited top index with
  | none => .fault line "the last level has no such node"
  | some counts => require (within (.replicate frame n) counts) line "the node does not cover the position"

def Half.lastLevel {α β} (half : Half α β) : Nat := (half.levels.getLast?.map Level.questions).getD 0

/-- Checks that `n` numbers with any `e` lies are won in `3 * e + extra` questions. -/
def checkEveryLie (half : Half Node Nat) (n extra : Nat) : Verdict :=
  let frame := (half.lastLevel - extra) / 3
  require (3 ≤ n) half.line "the claim needs at least three numbers" ;;
  half.check (Node.checkLift n) (fun _ node => node.counts) (checkRoot n frame half.line half.citation)
    (3 * frame + extra)

theorem Node.checkLift_sound (n q below) (node : Node) (good : Supports (fun T => Lifts n (entry T)) below q)
    (h : node.checkLift n q below = .ok) : Lifts n (entry node.counts) q := by
  obtain ⟨line, _ | height | ⟨yes, no⟩, counts⟩ := node <;> simp [Node.checkLift] at h
  · have within := within_sound h.2
    rw [entry_perfectCounts q h.1.1] at within
    exact .perfect (by omega) (within 0) fun k => within (k + 1)
  · obtain ⟨-, h⟩ := h
    split at h
    next Y N yes no =>
      obtain ⟨p, rfl, yes⟩ := good Y (cited_mem yes)
      obtain ⟨_, ⟨⟩, no⟩ := good N (cited_mem no)
      exact yes.ask no (shares_sound (require_ok.1 h))
    · cases h

theorem checkEveryLie_sound {half n extra} (h : checkEveryLie half n extra = .ok) (e) :
    Win (block n (e + 1)) (3 * e + extra) := by
  obtain ⟨three, h⟩ := andThen_ok.1 h
  obtain ⟨top, good, h⟩ := Half.check_sound (fun T => Lifts n (entry T)) h (Node.checkLift_sound n)
  unfold checkRoot at h
  split at h
  · cases h
  next counts found =>
    obtain ⟨_, ⟨⟩, lifts⟩ := good counts (cited_mem found)
    refine lifts.won (by simpa using three) (fun k lt => ?_) e
    simpa [entry_replicate, block, lt] using within_sound (require_ok.1 h) k

end Ulam
