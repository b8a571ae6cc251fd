import Ulam.Counts.Pelc
import Ulam.File.Verify
import Ulam.Kernel.Embed
import Ulam.Table

/-! # The results

`Winnable`, `Optimal` and `newGame` are defined in `Game.lean`, `fewest` in `Table.lean`, and `Claim.Holds`
in `Claim.lean`. -/

namespace Ulam

/-- Berlekamp's volume bound. -/
theorem volume_bound {budgets q} (won : Winnable budgets q) :
    (budgets.map fun lies => ((List.range (lies + 1)).map (choose q)).sum).sum ≤ 2 ^ q :=
  volume_counts budgets q ▸ (winnable_iff.1 won).fits

/-- Berlekamp's translation bound: taking one lie from everyone saves three questions. -/
theorem translation_bound {budgets q} (won : Winnable budgets q) :
    let rest := (budgets.filter (0 < ·)).map (· - 1)
    3 ≤ budgets.length → 2 ≤ rest.length → 3 ≤ q ∧ Winnable rest (q - 3) :=
  won.translate

/-- Pelc's theorem: the game with one lie, for every `n`. -/
theorem pelc (n q : Nat) :
    Winnable (newGame n 1) q ↔ n * (q + 1) + (if n % 2 = 0 then 0 else q - 1) ≤ 2 ^ q := by
  rw [winnable_iff, counts_newGame, win_one_lie]
  rcases Nat.mod_two_eq_zero_or_one n with parity | parity <;> simp [parity]

/-- One number needs no question, and two need `2 * lies + 1`. -/
theorem one_or_two (lies : Nat) : Optimal (newGame 1 lies) 0 ∧ Optimal (newGame 2 lies) (2 * lies + 1) :=
  ⟨one_number lies, two_numbers lies⟩

theorem fifteen_suffice : Winnable (newGame 2048 1) 15 := (pelc ..).2 (by decide)

theorem fourteen_do_not : ¬ Winnable (newGame 2048 1) 14 := mt (pelc ..).1 (by decide)

theorem exactly_fifteen : Optimal (newGame 2048 1) 15 := fifteen_suffice.optimal fun _ => fourteen_do_not

set_option maxHeartbeats 0 in
/-- Ulam's game for every size up to the limit, with every number of lies. -/
theorem every_lie (n lies : Nat) (low : 1 ≤ n) (high : n ≤ 141435472) : Optimal (newGame n lies) (fewest n lies) :=
  Proved.table (certified% "every-lie" 141435472) thresholds low high lies (fun _ => rfl) (by decide +kernel)

/-- The fewest questions for a million numbers, with 0 to 8 lies. -/
theorem million :
    ∀ lies q, [20, 25, 29, 33, 36, 40, 43, 46, 49][lies]? = some q → Optimal (newGame (10 ^ 6) lies) q :=
  listed (every_lie _ · (by decide) (by decide)) (by decide +kernel)

/-- The same for twenty bits. -/
theorem twenty_bits :
    ∀ lies q, [20, 25, 29, 33, 37, 40, 43, 46, 50][lies]? = some q → Optimal (newGame (2 ^ 20) lies) q :=
  listed (every_lie _ · (by decide) (by decide)) (by decide +kernel)

/-- Whatever the bytes of a file, each claim that `ulam-check` accepts is true. -/
theorem checker_sound {bytes claims} (accepted : checkFile bytes = .ok claims) : ∀ claim ∈ claims, claim.Holds :=
  checkFile_sound accepted

/-- So is each `--expect n,lies,q` that it passes. -/
theorem expect_sound {bytes claims n lies q} (accepted : checkFile bytes = .ok claims)
    (passed : pinDown claims n lies q) : Optimal (newGame n lies) q :=
  pinDown_sound passed (checkFile_sound accepted)

/-- If `--covers limit` passes, then for each of those games the claims give a value, and it is the right one. -/
theorem covers_sound {claims limit} (accepted : ∀ claim ∈ claims, ∃ bytes all, checkFile bytes = .ok all ∧ claim ∈ all)
    (passed : uncovered claims limit = none) (n lies : Nat) (low : 1 ≤ n) (high : n ≤ limit) :
    ∃ q, pinDown claims n lies q ∧ Optimal (newGame n lies) q :=
  have ⟨q, pinned⟩ := uncovered_sound passed low high lies
  ⟨q, pinned, pinDown_sound pinned fun claim mem =>
    have ⟨_, _, accepted, mem⟩ := accepted claim mem
    checkFile_sound accepted claim mem⟩

/-- Claims can be false, and this one is rejected whatever proof comes with it. -/
theorem fourteen_rejected {bytes claims} (accepted : checkFile bytes = .ok claims) :
    .numbers 2048 2048 1 14 14 ∉ claims := fun mem =>
  have ⟨_, _, le, won, _⟩ := checker_sound accepted _ mem 2048 (Nat.le_refl _) (Nat.le_refl _)
  fourteen_do_not (won.later le)

end Ulam
