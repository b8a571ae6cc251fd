import Lean.Elab.Term
import Lean.ToExpr
import Lean.Elab.Deriving.ToExpr
import Ulam.File.Parser

/-! # Certificate files as terms

`certificates% "DIR"` is the list of the certificates in `certificates/DIR`. It is mere data until the kernel has run
the checker on it, so this file need not be trusted. -/

namespace Ulam

open Lean

deriving instance ToExpr for Claim
deriving instance ToExpr for Rule
deriving instance ToExpr for Node
deriving instance ToExpr for Reason
deriving instance ToExpr for Step
deriving instance ToExpr for Lemma
deriving instance ToExpr for Ulam.Level
deriving instance ToExpr for Half
deriving instance ToExpr for Certificate

elab "certificates% " name:str : term => do
  let some sources := (System.FilePath.mk (← getFileName)).parent | throwError "this file is in no directory"
  let files ← (sources / ".." / "certificates" / name.getString).readDir
  toExpr <$> (files.qsort (·.fileName < ·.fileName)).toList.flatMapM fun file => do
    match parse (← IO.FS.readBinFile file.path) with
    | .ok certificates => pure certificates
    | .error (.malformed line why) | .error (.rejected line why) => throwError "{file.path}: line {line}: {why}"

end Ulam
