/-! # The game

These definitions give the theorems their meaning. Nothing here knows of counts, volume or certificates. -/

namespace Ulam

/-- Name the secret, or ask whether it is in a set and go on by the answer. -/
inductive Strategy where
  | name (guess : Nat)
  | ask (set : Nat → Bool) (next : Bool → Strategy)

/-- The strategy names `secret` after at most `questions` questions, wherever up to `lies` lies are told. -/
def Strategy.Finds (secret : Nat) : Strategy → (lies questions : Nat) → Prop
  | name guess, _, _ => guess = secret
  | ask _ _, _, 0 => False
  | ask set next, lies, questions + 1 =>
    (next (set secret)).Finds secret lies questions ∧
      (0 < lies → (next (!set secret)).Finds secret (lies - 1) questions)

/-- One strategy finds every secret `x` below `budgets.length`, about which `budgets[x]` lies may be told. -/
def Winnable (budgets : List Nat) (questions : Nat) : Prop :=
  ∃ strategy : Strategy, ∀ x (_ : x < budgets.length), strategy.Finds x budgets[x] questions

/-- So many questions suffice, and no fewer do. -/
def Optimal (budgets : List Nat) (questions : Nat) : Prop :=
  Winnable budgets questions ∧ ∀ fewer < questions, ¬ Winnable budgets fewer

/-- The secret is one of `0, ..., n - 1`, and at most `lies` answers are lies. -/
def newGame (n lies : Nat) : List Nat := List.replicate n lies

/-- The position `x0, ..., xe`, in which `xi` candidates have used up `i` of their `e` lies. -/
def position : List Nat → List Nat
  | [] => []
  | x :: rest => newGame x rest.length ++ position rest

end Ulam
