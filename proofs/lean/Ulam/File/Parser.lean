import Ulam.Checker.Certificate
import Ulam.File.Lines

/-! # The grammar and the limits of `docs/certificates.md`

Nothing is proved about the parser, and nothing need be: whatever data it returns is checked, and the claim that gets
printed is the one that was checked. -/

namespace Ulam

def maxQuestions := 250
def maxLies := 32
def maxCount := 2 ^ 80
def maxCandidates := 2 ^ 64
def maxNumber := 2 ^ 128 - 1
def maxLines := 2 ^ 20
def maxBytes := 256 * 2 ^ 20

inductive Failure where
  /-- The file is not a certificate. -/
  | malformed (line : Nat) (why : String)
  /-- It is one, but does not prove its claim. -/
  | rejected (line : Nat) (why : String)

/-- Decimal digits with no sign, up to `maxNumber`. -/
def digits? (word : String) : Option Nat :=
  let value := word.foldl (init := 0) fun value c =>
    if c.isDigit && value ≤ maxNumber then value * 10 + (c.toNat - '0'.toNat) else maxNumber + 1
  if word.isEmpty || maxNumber < value then none else some value

namespace Line

variable (line : Line)

def malformed {α} (why : String) : Except Failure α := throw (.malformed line.number why)

def expected {α} (what : String) : Except Failure α :=
  line.malformed s!"expected {what}, found {((" ".intercalate line.words).take 60).copy.quote}"

def nat (word : String) : Except Failure Nat :=
  match digits? word with
  | some value => pure value
  | none => line.malformed s!"expected a number, found {(word.take 60).copy.quote}"

def index (word : String) : Except Failure Nat := do
  let index ← line.nat word
  if 0 < index && index < 2 ^ 64 then pure index else line.expected "an entry's number, from 1"

def range (word : String) : Except Failure (Nat × Nat) := do
  let (first, last) := match word.splitOn ".." with
    | [first, last] => (first, last)
    | _ => (word, word)
  let (first, last) := (← line.nat first, ← line.nat last)
  if last < first then line.malformed s!"the range {first}..{last} is empty" else pure (first, last)

def list (words : List String) : Except Failure (List Nat) :=
  if maxLies < words.length then line.malformed s!"a line has at most {maxLies} counts" else words.mapM line.nat

def limitCounts (counts : List Nat) : Except Failure (List Nat) :=
  if counts.all (· ≤ maxCount) then pure counts else throw (.rejected line.number "a count is at most 2^80")

def counts (words : List String) : Except Failure (List Nat) := line.list words >>= line.limitCounts

def limitQuestions (questions : Nat) : Except Failure Unit :=
  if questions ≤ maxQuestions then pure () else throw (.rejected line.number s!"the limit is {maxQuestions} questions")

def claim : Except Failure Claim := do
  let limit (least most lies questions : Nat) : Except Failure Unit := do
    if least = 0 then line.malformed "a game needs at least one number"
    if maxLies < lies then line.malformed s!"a game allows at most {maxLies} lies"
    discard <| line.limitCounts [most]
    line.limitQuestions questions
  match line.words with
  | ["claim", "numbers", numbers, "lies", lies, "questions", questions] =>
    let ((first, last), lies, (lower, upper)) := (← line.range numbers, ← line.nat lies, ← line.range questions)
    limit first last lies upper
    return .numbers first last lies lower upper
  | ["claim", "position", classes, "questions", questions] =>
    let (classes, (lower, upper)) := (← (classes.splitOn ",").mapM line.nat, ← line.range questions)
    if maxCandidates < classes.sum then line.malformed "a position holds at most 2^64 candidates"
    limit classes.sum classes.sum (classes.length - 1) upper
    return .position classes lower upper
  | ["claim", "largest", numbers, "lies", lies, "questions", questions] =>
    let ((lower, upper), lies, questions) := (← line.range numbers, ← line.nat lies, ← line.nat questions)
    limit lower (upper + 1) lies questions
    return .largest lower upper lies questions
  | _ => line.expected "a claim"

def reason : List String → Except Failure Reason
  | ["bound", lies] => .bound <$> line.nat lies
  | ["lemma", index] => .lemma <$> line.index index
  | _ => line.expected "`bound J` or `lemma I` as the reason"

end Line

/-- The `length` counts that the `-` spelling stands for. -/
def fromSpares : (length : Nat) → (Y N spares : List Nat) → List Nat
  | 0, _, _, _ => []
  | length + 1, Y, N, spares =>
    let above := fromSpares length Y.tail N.tail spares.tail
    (Y.headD 0 + N.headD 0 - above.headD 0 - spares.headD 0) :: above

abbrev Parser := StateT (List Line) (Except Failure)

/-- The next line, left in place. `parse` ends the lines with one that no rule takes. -/
def peek : Parser Line := return (← get).headD ⟨0, []⟩

def advance : Parser Unit := modify List.tail

def unexpected {α} (what : String) : Parser α := do
  let line ← peek
  if line.words.isEmpty then line.malformed s!"the file ends before {what}" else line.expected what

/-- Takes the next line if it starts with `keyword`, and gives its other words. -/
def take? (keyword : String) : Parser (Option (Line × List String)) := do
  let line ← peek
  if line.words.head? != some keyword then return none
  advance
  return some (line, line.words.tail)

def many {α} (item : Parser (Option α)) : Parser (Array α) := do
  let mut items := #[]
  repeat
    let some next ← item | break
    items := items.push next
  return items

def node? (below : Array Node) : Parser (Option Node) := do
  if let some (line, counts) ← take? "last" then return some ⟨line.number, .last, ← line.counts counts⟩
  let some (line, words) ← take? "ask" | return none
  let yes :: no :: spelling :: counts := words | line.expected "`ask I I`, then `=` or `-`"
  let (yes, no) := (← line.index yes, ← line.index no)
  -- If there is no such node, the checker says so.
  let countsOf index := (below[index - 1]?.map Node.counts).getD []
  let (Y, N) := (countsOf yes, countsOf no)
  let counts ← match spelling with
    | "=" => line.counts counts
    | "-" => line.limitCounts (fromSpares (max Y.length N.length) Y N (← line.list counts))
    | _ => line.expected "`=` or `-` after `ask I I`"
  return some ⟨line.number, .ask yes no, counts⟩

def step? : Parser (Option Step) := do
  if let some (line, reason) ← take? "yes" then return some (.yes line.number (← line.reason reason))
  if let some (line, reason) ← take? "no" then return some (.no line.number (← line.reason reason))
  let some (line, words) ← take? "cut" | return none
  let [k, count] := words | line.expected "`cut CLASS COUNT`"
  return some (.cut line.number (← line.nat k) (← line.nat count))

def lemma? : Parser (Option Lemma) := do
  let some (line, counts) ← take? "lemma" | return none
  return some ⟨line.number, ← line.counts counts, (← many step?).toList⟩

/-- The levels that `keyword` opens. An entry is read with the level below at hand. -/
def levels {α} (keyword : String) (entry : Array α → Parser (Option α)) : Parser (List (Level α)) := do
  let mut (levels, below) := (#[], #[])
  repeat
    let some (line, words) ← take? keyword | break
    let [questions] := words | line.expected s!"`{keyword} Q`"
    let questions ← line.nat questions
    line.limitQuestions questions
    below ← many (entry below)
    levels := levels.push ⟨line.number, questions, below.toList⟩
  return levels.toList

def exactly (words : List String) : Parser Unit := do
  if (← peek).words == words then advance else unexpected s!"`{" ".intercalate words}`"

def certificate : Parser Certificate := do
  let some (start, _) ← take? "claim" | unexpected "a claim"
  let claim ← start.claim
  let body ← get
  let nodes ← levels "strategy" node?
  if nodes.isEmpty then unexpected "`strategy`"
  let some (won, words) ← take? "won" | unexpected "a node, `strategy` or `won`"
  let [index] := words | won.expected "`won I`"
  let strategy := ⟨nodes, won.number, ← won.index index⟩
  let lemmas ← levels "refutation" fun _ => lemma?
  let refutation ← match ← take? "lost" with
    | some (lost, reason) => pure (some ⟨lemmas, lost.number, ← lost.reason reason⟩)
    | none => if lemmas.isEmpty then pure none else unexpected "a lemma, `refutation` or `lost`"
  let stop ← peek
  exactly ["end"]
  if maxLines ≤ body.findIdx (·.number = stop.number) then start.malformed "a certificate has at most 2^20 lines"
  return ⟨start.number, claim, strategy, refutation⟩

def file : Parser (List Certificate) := do
  let some (line, words) ← take? "ulam-certificate" | unexpected "`ulam-certificate 1`"
  unless words.map digits? == [some 1] do line.expected "`ulam-certificate 1`"
  exactly ["ask", "any"]
  let first ← certificate
  let rest ← many do if (← peek).words.isEmpty then pure none else some <$> certificate
  return first :: rest.toList

def parse (bytes : ByteArray) : Except Failure (List Certificate) :=
  let lines := linesOf bytes
  file.run' (lines ++ [⟨(lines.getLast?.map Line.number).getD 1, []⟩])

end Ulam
