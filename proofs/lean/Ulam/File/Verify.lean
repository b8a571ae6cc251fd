import Ulam.Checker.Check
import Ulam.File.Parser

/-! # Checking whole files, in the executable and in the kernel -/

namespace Ulam

/-- The claims of the certificates, if all of them pass. -/
def claimsOf (certificates : List Certificate) : Except Failure (List Claim) :=
  match checkEach Certificate.check certificates with
  | .ok => .ok (certificates.map Certificate.claim)
  | .fault line why => .error (.rejected line why)

def checkFile (bytes : ByteArray) : Except Failure (List Claim) := parse bytes >>= claimsOf

/-- Whether the certificates pass, and show `values[lies]` to be the fewest questions for `n` numbers. -/
def certify (certificates : List Certificate) (n : Nat) (values : List Nat) : Bool :=
  match claimsOf certificates with
  | .ok claims => values.zipIdx.all fun (q, lies) => pinDown claims n lies q
  | .error _ => false

theorem claimsOf_sound {certificates claims} (h : claimsOf certificates = .ok claims) :
    ∀ claim ∈ claims, claim.Shown := by
  unfold claimsOf at h
  split at h <;> cases h
  next passed => exact List.forall_mem_map.2 fun _ mem => Certificate.check_sound (checkEach_ok.1 passed _ mem)

theorem checkFile_shown {bytes claims} (h : checkFile bytes = .ok claims) : ∀ claim ∈ claims, claim.Shown := by
  unfold checkFile at h
  generalize parse bytes = parsed at h
  cases parsed with
  | error => cases h
  | ok => exact claimsOf_sound h

theorem certify_sound (certificates) {n values} (h : certify certificates n values) (lies q)
    (listed : values[lies]? = some q) : Optimal (newGame n lies) q := by
  unfold certify at h
  split at h
  next passed =>
    exact pinDown_sound (List.all_eq_true.1 h (q, lies) (List.mem_zipIdx_iff_getElem?.2 listed)) (claimsOf_sound passed)
  · cases h

end Ulam
