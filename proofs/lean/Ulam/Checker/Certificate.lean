import Ulam.Claim

/-! # A certificate as data

See `docs/certificates.md`. Line numbers serve only for messages. -/

namespace Ulam

inductive Rule where
  | last
  | perfect (height : Nat)
  | ask (yes no : Nat)

structure Node where
  line : Nat
  rule : Rule
  /-- From entry 1 on. The parser has worked them out for `perfect` and for the `-` spelling. -/
  counts : List Nat

inductive Reason where
  | bound (lies : Nat)
  | lemma (index : Nat)

inductive Step where
  | cut (line «class» count : Nat)
  | yes (line : Nat) (reason : Reason)
  | no (line : Nat) (reason : Reason)

structure Lemma where
  line : Nat
  /-- From entry 1 on. -/
  counts : List Nat
  steps : List Step

structure Level (Entry : Type) where
  line : Nat
  questions : Nat
  entries : List Entry

/-- Half a proof: its levels, and what its `won` or `lost` line cites. -/
structure Half (Entry Citation : Type) where
  levels : List (Level Entry)
  line : Nat
  citation : Citation

structure Certificate where
  line : Nat
  claim : Claim
  /-- It has no levels after `claim one-or-two`. -/
  strategy : Half Node Nat
  refutation : Option (Half Lemma Reason)

end Ulam
