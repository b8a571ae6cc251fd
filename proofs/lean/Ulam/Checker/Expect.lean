import Ulam.Checker.Check

/-! # `--expect`: what true claims say about one new game -/

namespace Ulam

/-- A new game, and a bound on its fewest questions from above or from below. -/
structure Bound where
  numbers : Nat
  questions : Nat

/-- The number of candidates, if the position is a new game with `e` lies. -/
def freshSize (classes : List Nat) (e : Nat) : Option Nat :=
  match classes with
  | [] => none
  | n :: rest => if rest.length = e ∧ rest.all (· = 0) then some n else none

/-- By the claim, so many numbers with `e` lies need at most so many questions. -/
def Claim.atMost (e : Nat) : Claim → List Bound
  | numbers first last lies _ upper => if lies = e ∧ first ≤ last then [⟨last, upper⟩] else []
  | position classes _ upper => (freshSize classes e).toList.map (⟨·, upper⟩)
  | largest lower _ lies questions => if lies = e then [⟨lower, questions⟩] else []
  | numbersFrom first last lies _ upper => if lies ≤ e ∧ first ≤ last then [⟨last, 3 * e + upper⟩] else []
  | largestFrom lower _ lies extra => if lies ≤ e then [⟨lower, 3 * e + extra⟩] else []
  | oneOrTwo => [⟨1, 0⟩, ⟨2, 2 * e + 1⟩]

/-- By the claim, so many numbers with `e` lies need at least so many questions. -/
def Claim.atLeast (e : Nat) : Claim → List Bound
  | numbers first last lies lower _ => if lies = e ∧ first ≤ last then [⟨first, lower⟩] else []
  | position classes lower _ => (freshSize classes e).toList.map (⟨·, lower⟩)
  | largest _ upper lies questions => if lies = e then [⟨upper + 1, questions + 1⟩] else []
  | numbersFrom first last lies lower _ => if lies ≤ e ∧ first ≤ last then [⟨first, 3 * e + lower⟩] else []
  | largestFrom _ upper lies extra => if lies ≤ e then [⟨upper + 1, 3 * e + extra + 1⟩] else []
  | oneOrTwo => [⟨2, 2 * e + 1⟩]

def Bound.wins (n q : Nat) (bound : Bound) : Bool := n.ble bound.numbers && bound.questions.ble q

def Bound.forces (n q : Nat) (bound : Bound) : Bool := bound.numbers.ble n && q.ble bound.questions

/-- Whether the bounds show that each of `first..last` numbers needs exactly `q` questions. -/
def meet (atMost atLeast : List Bound) (first last q : Nat) : Bool :=
  atMost.any (·.wins last q) && (q = 0 || atLeast.any (·.forces first q))

/-- `--expect n,e,q`. -/
def pinDown (claims : List Claim) (n e q : Nat) : Bool :=
  meet (claims.flatMap (·.atMost e)) (claims.flatMap (·.atLeast e)) n n q

theorem meet_iff {atMost atLeast first last q} : meet atMost atLeast first last q ↔
    (∃ b ∈ atMost, last ≤ b.numbers ∧ b.questions ≤ q) ∧
      (q = 0 ∨ ∃ b ∈ atLeast, b.numbers ≤ first ∧ q ≤ b.questions) := by
  simp [meet, Bound.wins, Bound.forces]

theorem position_fresh {classes e n} (h : freshSize classes e = some n) : position classes = newGame n e := by
  obtain _ | ⟨m, rest⟩ := classes <;> simp [freshSize] at h
  obtain ⟨⟨rfl, zeros⟩, rfl⟩ := h
  suffices position rest = [] by simp [position, this]
  induction rest <;> simp_all [position, newGame]

theorem Needs.won {first last e lower upper} (h : Needs first last e lower upper) (le : first ≤ last) :
    Winnable (newGame last e) upper :=
  have ⟨_, _, high, won, _⟩ := h last le (Nat.le_refl _)
  won.later high

theorem Needs.lost {first last e lower upper} (h : Needs first last e lower upper) (le : first ≤ last) :
    ∀ fewer < lower, ¬ Winnable (newGame first e) fewer :=
  have ⟨_, _, _, _, lost⟩ := h first (Nat.le_refl _) le
  fun fewer _ => lost fewer (by omega)

theorem Largest.won {lower upper e q} (h : Largest lower upper e q) : Winnable (newGame lower e) q :=
  have ⟨_, low, _, h⟩ := h
  (h lower).2 low

theorem Largest.lost {lower upper e q} (h : Largest lower upper e q) :
    ∀ fewer < q + 1, ¬ Winnable (newGame (upper + 1) e) fewer :=
  have ⟨_, _, _, h⟩ := h
  fun _ _ won => by have := (h _).1 (won.later (by omega)); omega

theorem Claim.Holds.atMost {claim : Claim} {e bound} (h : claim.Holds) (mem : bound ∈ claim.atMost e) :
    Winnable (newGame bound.numbers e) bound.questions := by
  cases claim <;> simp [Claim.atMost] at mem
  case numbers => obtain ⟨⟨rfl, le⟩, rfl⟩ := mem; exact Needs.won h le
  case position =>
    obtain ⟨n, fresh, rfl⟩ := mem
    obtain ⟨_, _, high, won, _⟩ := h
    exact position_fresh fresh ▸ won.later high
  case largest => obtain ⟨rfl, rfl⟩ := mem; exact Largest.won h
  case numbersFrom => obtain ⟨⟨more, le⟩, rfl⟩ := mem; exact (h e more).won le
  case largestFrom => obtain ⟨more, rfl⟩ := mem; exact (h e more).won
  case oneOrTwo => obtain rfl | rfl := mem; exact (h e).1.1; exact (h e).2.1

theorem Claim.Holds.atLeast {claim : Claim} {e bound} (h : claim.Holds) (mem : bound ∈ claim.atLeast e) :
    ∀ fewer < bound.questions, ¬ Winnable (newGame bound.numbers e) fewer := by
  cases claim <;> simp [Claim.atLeast] at mem
  case numbers => obtain ⟨⟨rfl, le⟩, rfl⟩ := mem; exact Needs.lost h le
  case position =>
    obtain ⟨n, fresh, rfl⟩ := mem
    obtain ⟨_, low, _, _, lost⟩ := h
    exact fun fewer lt => position_fresh fresh ▸ lost fewer (Nat.lt_of_lt_of_le lt low)
  case largest => obtain ⟨rfl, rfl⟩ := mem; exact Largest.lost h
  case numbersFrom => obtain ⟨⟨more, le⟩, rfl⟩ := mem; exact (h e more).lost le
  case largestFrom => obtain ⟨more, rfl⟩ := mem; exact (h e more).lost
  case oneOrTwo => exact mem ▸ (h e).2.2

theorem pinDown_sound {claims n e q} (h : pinDown claims n e q) (hold : ∀ claim ∈ claims, claim.Holds) :
    Optimal (newGame n e) q := by
  simp only [pinDown, meet_iff, List.mem_flatMap] at h
  obtain ⟨⟨_, ⟨claim, mem, says⟩, more, enough⟩, forced⟩ := h
  refine ⟨((hold claim mem).atMost says).easier more (Nat.le_refl _) enough, fun fewer _ won => ?_⟩
  obtain ⟨_, ⟨claim, mem, says⟩, less, _⟩ := forced.resolve_left (by omega)
  exact (hold claim mem).atLeast says fewer (by omega) (won.easier less (Nat.le_refl _) (Nat.le_refl _))

end Ulam
