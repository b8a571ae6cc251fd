/-! # From bytes to lines of words -/

namespace Ulam

/-- A line that is not blank. -/
structure Line where
  number : Nat
  words : List String

/-- Unicode's `White_Space`. -/
def isSpace (c : Char) : Bool :=
  let n := c.toNat
  if n < 0x80 then n = 0x20 || (0x9 ≤ n && n ≤ 0xD)
  else (0x2000 ≤ n && n ≤ 0x200A) || [0x85, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000].contains n

/-- Recodes UTF-16. Surrogates come out wrong, but they can only stand in comments. -/
def toUtf8 (bytes : ByteArray) : ByteArray :=
  let recode (high low : Nat) := Id.run do
    let mut text := ""
    for i in [0:bytes.size:2] do
      text := text.push <|
        if i + 1 < bytes.size then .ofNat (bytes[i + high]!.toNat * 256 + bytes[i + low]!.toNat) else '?'
    return text.toUTF8
  match (bytes.extract 0 2).toList with
  | [0xFF, 0xFE] => recode 1 0
  | [0xFE, 0xFF] => recode 0 1
  | _ => bytes

/-- Drops byte order marks from the start, and Ctrl-Z from the end. -/
def trimMarks (bytes : ByteArray) : ByteArray := Id.run do
  let mut (start, stop) := (0, bytes.size)
  while bytes.extract start (start + 3) == "\uFEFF".toUTF8 do start := start + 3
  while start < stop && bytes[stop - 1]! == 0x1A do stop := stop - 1
  return bytes.extract start stop

/-- Comments are dropped before decoding, so they may be in any encoding. -/
def wordsOf (line : ByteArray) : List String :=
  let code := line.extract 0 ((line.findIdx? (· == '#'.toUInt8)).getD line.size)
  let text := (String.fromUTF8? code).getD "\uFFFD"
  (text.split isSpace).toList.filterMap fun word => if word.isEmpty then none else some word.copy

def linesOf (file : ByteArray) : List Line := Id.run do
  let bytes := trimMarks (toUtf8 file)
  let (cr, lf) := ('\r'.toUInt8, '\n'.toUInt8)
  let mut lines := #[]
  let mut (start, number) := (0, 1)
  while start < bytes.size do
    let stop := (bytes.findIdx? (fun byte => byte == cr || byte == lf) start).getD bytes.size
    let words := wordsOf (bytes.extract start stop)
    unless words.isEmpty do lines := lines.push ⟨number, words⟩
    start := if bytes[stop]? == some cr && bytes[stop + 1]? == some lf then stop + 2 else stop + 1
    number := number + 1
  return lines.toList

end Ulam
