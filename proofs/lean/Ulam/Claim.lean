import Ulam.Game

/-! # Claims

What the first line of a certificate says about the real game. -/

namespace Ulam

inductive Claim where
  /-- `claim numbers first..last lies lies questions lower..upper` -/
  | numbers (first last lies lower upper : Nat)
  /-- `claim position classes questions lower..upper` -/
  | position (classes : List Nat) (lower upper : Nat)
  /-- `claim largest lower..upper lies lies questions questions` -/
  | largest (lower upper lies questions : Nat)
  /-- `claim numbers first..last lies lies.. questions 3e+lower..3e+upper` -/
  | numbersFrom (first last lies lower upper : Nat)
  /-- `claim largest lower..upper lies lies.. questions 3e+extra` -/
  | largestFrom (lower upper lies extra : Nat)
  /-- `claim one-or-two` -/
  | oneOrTwo

/-- For each of `first..last` numbers, the fewest questions lies in `lower..upper`. -/
def Needs (first last lies lower upper : Nat) : Prop :=
  ∀ n, first ≤ n → n ≤ last → ∃ q, lower ≤ q ∧ q ≤ upper ∧ Optimal (newGame n lies) q

/-- The most numbers that so many questions handle lies in `lower..upper`. -/
def Largest (lower upper lies questions : Nat) : Prop :=
  ∃ most, lower ≤ most ∧ most ≤ upper ∧ ∀ n, Winnable (newGame n lies) questions ↔ n ≤ most

def Claim.Holds : Claim → Prop
  | numbers first last lies lower upper => Needs first last lies lower upper
  | position classes lower upper => ∃ q, lower ≤ q ∧ q ≤ upper ∧ Optimal (Ulam.position classes) q
  | largest lower upper lies questions => Largest lower upper lies questions
  | numbersFrom first last lies lower upper => ∀ e ≥ lies, Needs first last e (3 * e + lower) (3 * e + upper)
  | largestFrom lower upper lies extra => ∀ e ≥ lies, Largest lower upper e (3 * e + extra)
  | oneOrTwo => ∀ e, Optimal (newGame 1 e) 0 ∧ Optimal (newGame 2 e) (2 * e + 1)

end Ulam
