import Lean.ToExpr
import Lean.Elab.Deriving.ToExpr
import Ulam.Kernel.Rules

/-! # A certificate as a proof term

The proof of a node holds the proofs of its two answers, shared in memory, so the kernel looks nothing up. It checks the
whole term, so this file need not be trusted. -/

namespace Ulam.Packed

open Lean

deriving instance ToExpr for Claim
deriving instance ToExpr for Reason
deriving instance ToExpr for Step
deriving instance ToExpr for Lemma
deriving instance ToExpr for Ulam.Level
deriving instance ToExpr for Half

def app (name : Name) (arguments : Array Expr) : Expr := mkAppN (mkConst name) arguments

/-- Makes the kernel evaluate a test. -/
def evaluate : Expr := mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Bool) (mkConst ``true)

/-- The kernel hashes a number by its lowest bits, which many nodes share. So a hash goes below, and is shifted out. -/
def pack (w : Nat) (counts : List Nat) : Expr :=
  let packed := counts.foldr (fun count above => above <<< w + count) 0
  mkApp2 (mkConst ``Nat.shiftRight) (mkRawNatLit (packed <<< 32 + packed % 4294967291)) (mkRawNatLit 32)

/-- A proof of `target.Won`. `n?` is the size of a claim for every number of lies. -/
def strategyTerm (strategy : Half Node Nat) (n? : Option Nat) (target : Expr) : Expr := Id.run do
  let nodes := strategy.levels.flatMap (·.entries)
  -- A lane holds the sum of two counts, with room to spare for a sum of three such sums, or for a volume.
  let bits := (nodes.foldl (fun most node => max most (node.counts.headD 0)) (n?.getD 0)).log2 + 2
  let width := bits + 2 + if n?.isSome then 0 else strategy.lastLevel
  let length := nodes.foldl (fun most node => max most node.counts.length) 0
  let (w, most, n) := (mkRawNatLit width, mkRawNatLit (2 ^ bits - 1), mkRawNatLit (n?.getD 0))
  let shape := #[w, most, mkRawNatLit length]
  let valid := #[w, app ``mask shape, most, app ``Mask.of_lt (shape.push evaluate)]
  let mut below : Array (Expr × Expr) := #[]
  let find (below : Array (Expr × Expr)) index := (cited below index).getD (evaluate, evaluate)
  for ⟨_, questions, entries⟩ in strategy.levels do
    let q := mkRawNatLit questions
    let level := #[mkRawNatLit (questions - 1), q, evaluate]
    let ask := if n?.isSome then app ``Lifts.ask (valid.push n ++ level) else app ``Covers.ask (valid ++ level)
    below := entries.toArray.map fun node =>
      let T := pack width node.counts
      (T, match node.rule with
        | .last => app ``Covers.last (valid ++ #[q, T, evaluate])
        | .perfect h =>
          app ``Lifts.perfect (valid ++ #[n, q, T, mkRawNatLit (3 * h + 2 - questions), mkRawNatLit h, evaluate])
        | .ask yes no =>
          let ((Y, yes), (N, no)) := (find below yes, find below no)
          mkApp6 ask T Y N yes no evaluate)
  let (T, root) := find below strategy.citation
  let rest := #[mkRawNatLit strategy.lastLevel, T, root, target, evaluate]
  return if n?.isSome then app ``Lifts.won (#[w, most, n] ++ rest) else app ``Covers.won (#[w, most] ++ rest)

/-- A proof of `certificate.claim.Holds`. Refutations are small, and go through the checker as they are. -/
def certificateTerm (certificate : Certificate) : Expr :=
  let claim := toExpr certificate.claim
  let target := app ``Claim.toWin #[claim]
  let won := match certificate.claim.toWin with
    | .goal _ => strategyTerm certificate.strategy none target
    | .everyLie n _ => strategyTerm certificate.strategy n target
    | .nothing => mkConst ``True.intro
  let lost := mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Verdict) (mkConst ``Verdict.ok)
  app ``Claim.holds_of_halves #[claim, toExpr certificate.line, toExpr certificate.refutation, won, lost]

end Ulam.Packed
