import Ulam.Checker.Check
import Ulam.File.Parser

/-! # Checking a whole file

A checked claim carries its proof through the parser, about which nothing is known. -/

namespace Ulam

def Certificate.checked (certificate : Certificate) : Except Failure { claim : Claim // claim.Holds } :=
  match passed : certificate.check with
  | .ok => .ok ⟨certificate.claim, check_sound passed⟩
  | .fault line why => .error (.rejected line why)

/-- The claims of a file, if all of its certificates pass. A break of the grammar is reported first. -/
def checkFile (bytes : ByteArray) : Except Failure (List Claim) :=
  (parse Certificate.checked bytes >>= List.mapM id).map (List.map Subtype.val)

theorem checkFile_sound {bytes claims} (h : checkFile bytes = .ok claims) : ∀ claim ∈ claims, claim.Holds := by
  unfold checkFile at h
  generalize parse Certificate.checked bytes >>= List.mapM id = checked at h
  cases checked <;> cases h
  exact List.forall_mem_map.2 fun claim _ => claim.property

end Ulam
