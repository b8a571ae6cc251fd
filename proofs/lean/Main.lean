import Ulam.Checker.Coverage
import Ulam.File.Verify

/-! # `ulam-check`

Reads files, calls `checkFile`, `pinDown` and `uncovered`, and puts the claims into words. -/

open Ulam

def usage := "Check certificates, and print the claims that they establish

Usage: ulam-check FILE... [--expect N,E,Q] [--covers N]

  --expect N,E,Q  Fail unless each file shows that N numbers with E lies need exactly Q questions
  --covers N      Fail unless the files together show the exact value for every n up to N, with every number of lies

Status: 0 valid; 1 rejected, not as expected, or not covered; 2 bad usage or input"

def counted (count : Nat) (noun : String) : String := s!"{count} {noun}{if count = 1 then "" else "s"}"

def ranged (lower upper : Nat) (noun : String) : String :=
  if lower = upper then s!"exactly {counted upper noun}" else s!"between {lower} and {counted upper noun}"

def Ulam.Claim.sentence : Claim → String
  | .numbers first last lies lower upper =>
    let start := if first = last then "" else s!"{first} to "
    let need := if last = 1 then "needs" else "need"
    s!"{start}{counted last "number"} with {counted lies "lie"} {need} {ranged lower upper "question"}"
  | .position classes lower upper =>
    s!"the position {",".intercalate (classes.map toString)} needs {ranged lower upper "question"}"
  | .largest lower upper lies questions =>
    s!"the largest game for {counted questions "question"} and {counted lies "lie"} has {ranged lower upper "number"}"
  | .numbersFrom first last lies lower upper =>
    let start := if first = last then "" else s!"{first} to "
    let questions := if lower = upper then s!"exactly 3e+{upper}" else s!"between 3e+{lower} and 3e+{upper}"
    s!"for every e >= {lies}, {start}{last} numbers with e lies need {questions} questions"
  | .largestFrom lower upper lies extra =>
    s!"for every e >= {lies}, the largest game for 3e+{extra} questions and e lies has {ranged lower upper "number"}"
  | .oneOrTwo => "for every e, 1 number with e lies needs no question, and 2 numbers need exactly 2e+1"

/-- `2048`, `2^11`, `2**11`, `1e6` or `1_000_000`. -/
def count? (text : String) : Option Nat :=
  let text := (text.trimAscii.copy.replace "_" "").replace "**" "^"
  let power (base exponent : String) : Option Nat := do
    return (← digits? base) ^ (← (digits? exponent).filter (· ≤ 128))
  match text.splitOn "^", text.splitOn "e" with
  | [base, exponent], _ => power base exponent
  | _, [factor, exponent] => do return (← digits? factor) * (← power "10" exponent)
  | _, _ => digits? text

structure Arguments where
  files : List String := []
  expect : Option (Nat × Nat × Nat) := none
  covers : Option Nat := none

def Arguments.expecting (arguments : Arguments) (value : String) : Except String Arguments := do
  let some [n, lies, q] := (value.splitOn ",").mapM count?
    | throw s!"invalid value {value.quote} for --expect: write the numbers, the lies and the questions, like 2048,1,15"
  if n = 0 || 10 ^ 9 < lies then throw "--expect takes at least one number, and at most 10^9 lies"
  if arguments.expect.isSome then throw "--expect is given twice"
  return { arguments with expect := some (n, lies, q) }

def Arguments.covering (arguments : Arguments) (value : String) : Except String Arguments := do
  let some n := (count? value).filter (0 < ·)
    | throw s!"invalid value {value.quote} for --covers: write the largest size, like 2^20"
  if arguments.covers.isSome then throw "--covers is given twice"
  return { arguments with covers := some n }

def Arguments.parse : List String → Except String Arguments
  | [] => pure {}
  | "--expect" :: value :: rest => do (← parse rest).expecting value
  | "--covers" :: value :: rest => do (← parse rest).covering value
  | word :: rest => do
    let arguments ← parse rest
    if let some value := word.dropPrefix? "--expect=" then arguments.expecting value.copy
    else if let some value := word.dropPrefix? "--covers=" then arguments.covering value.copy
    else if word.startsWith "-" then throw s!"unknown option, or no value for it: {word}"
    else return { arguments with files := word :: arguments.files }

def complain (message : String) : IO UInt32 := do
  IO.eprintln s!"error: {message}"
  return 2

/-- Stops at the limit, even on a pipe. -/
def readLimited (path : String) : IO ByteArray := do
  let handle ← IO.FS.Handle.mk path .read
  let mut bytes := ByteArray.empty
  repeat
    let chunk ← handle.read (2 ^ 20)
    if chunk.isEmpty then break
    bytes := bytes ++ chunk
    if maxBytes < bytes.size then throw (.userError "a file has at most 256 MiB")
  return bytes

/-- Reports on one file, adds its claims to the state if it is valid, and gives its status. -/
def report (expect : Option (Nat × Nat × Nat)) (path : String) : StateT (List Claim) IO UInt32 := do
  match (← (readLimited path).toBaseIO).map checkFile with
  | .error error => complain s!"cannot read {path}: {error}"
  | .ok (.error (.malformed line why)) => complain s!"{path}: line {line}: {why}"
  | .ok (.error (.rejected line why)) =>
    IO.println s!"{path}: REJECTED, line {line}: {why}"
    return 1
  | .ok (.ok claims) =>
    for claim in claims do IO.println s!"{path}: {claim.sentence}"
    modify (claims ++ ·)
    let some (n, lies, q) := expect | return 0
    if pinDown claims n lies q then return 0
    let value := s!"{counted q "question"} for {counted n "number"} with {counted lies "lie"}"
    IO.println s!"{path}: NOT AS EXPECTED, it does not show {value}"
    return 1

def reportCoverage (claims : List Claim) (limit : Nat) : IO UInt32 := do
  let some (n, lies) := uncovered claims limit
    | IO.println s!"Covered: the files show the value for every n up to {limit}, with every number of lies"; return 0
  IO.println s!"NOT COVERED, the files do not show the value for {counted n "number"} with {counted lies "lie"}"
  return 1

def main (words : List String) : IO UInt32 := do
  if words.contains "--help" || words.contains "-h" then
    IO.println usage
    return 0
  match Arguments.parse words with
  | .error why => complain why
  | .ok ⟨[], _, _⟩ => complain s!"no file to check\n\n{usage}"
  | .ok ⟨files, expect, covers⟩ =>
    let (statuses, claims) ← (files.mapM (report expect)).run []
    return statuses.foldl max ((← covers.mapM (reportCoverage claims)).getD 0)
