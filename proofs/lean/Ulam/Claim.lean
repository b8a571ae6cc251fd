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

def Claim.Holds : Claim → Prop
  | numbers first last lies lower upper =>
    ∀ n, first ≤ n → n ≤ last → ∃ q, lower ≤ q ∧ q ≤ upper ∧ Optimal (newGame n lies) q
  | position classes lower upper => ∃ q, lower ≤ q ∧ q ≤ upper ∧ Optimal (Ulam.position classes) q
  | largest lower upper lies questions =>
    ∃ most, lower ≤ most ∧ most ≤ upper ∧ ∀ n, Winnable (newGame n lies) questions ↔ n ≤ most

end Ulam
