import Ulam.Counts.Faithful
import Ulam.Counts.Translation

/-! # Berlekamp's bounds, carried over to the real game -/

namespace Ulam

/-- `C(q, 0) + ... + C(q, lies)`. -/
def weight (q lies : Nat) : Nat := ((List.range (lies + 1)).map (choose q)).sum

/-- Takes one lie from every candidate, and drops those that had none. -/
def translate (budgets : List Nat) : List Nat := (budgets.filter (0 < ·)).map (· - 1)

theorem sum_below (f : Nat → Nat) {m n} (le : m ≤ n) :
    sum (fun k => block 1 m k * f k) n = ((List.range m).map f).sum := by
  induction m generalizing f n with
  | zero => simp [block]
  | succ m ih =>
    obtain ⟨n, rfl⟩ : ∃ p, n = p + 1 := ⟨n - 1, by omega⟩
    simpa [sum, block, List.range_succ_eq_map, Function.comp_def] using @ih (fun k => f (k + 1)) n (by omega)

theorem volume_counts (budgets : List Nat) (q) : volume (counts budgets) q = (budgets.map (weight q)).sum := by
  induction budgets with
  | nil => exact volume_block_zero 0 q
  | cons lies rest ih =>
    have : counts (lies :: rest) = fun k => block 1 (lies + 1) k + counts rest k := by grind [counts, block]
    rw [this, volume_add, ih, volume_eq_sum (n := q + lies + 1) (by omega), sum_below _ (by omega)]
    rfl

theorem counts_translate (budgets : List Nat) : counts (translate budgets) = shift (counts budgets) := by
  funext k
  simp only [counts, translate, shift, List.countP_map, List.countP_filter]
  exact List.countP_congr (by grind)

theorem Winnable.translate {budgets q} (h : Winnable budgets q) (three : 3 ≤ budgets.length)
    (two : 2 ≤ (translate budgets).length) : 3 ≤ q ∧ Winnable (translate budgets) (q - 3) := by
  have length (budgets : List Nat) : budgets.length = counts budgets 0 := by simp [counts]
  rw [length] at three two
  rw [winnable_iff, counts_translate] at *
  simpa [Nat.add_comm 1] using h.translate_by (falling_counts _) 1 two (.inr three)

/-- In a new game of three numbers or more, each lie costs three questions. -/
theorem Winnable.fewer_lies {n lies e q} (h : Winnable (newGame n e) q) (three : 3 ≤ n) (le : lies ≤ e) :
    Winnable (newGame n lies) (q - 3 * (e - lies)) := by
  rw [winnable_iff, counts_newGame] at h ⊢
  exact (h.translate_by (falling_block _ _) (e - lies) (by grind [block]) (by grind [block])).2.mono (by grind [block])

theorem one_number (lies) : Optimal (newGame 1 lies) 0 :=
  ⟨by simp [winnable_iff, counts_newGame, Win, block], nofun⟩

theorem two_numbers (lies) : Optimal (newGame 2 lies) (2 * lies + 1) := by
  have pair : counts (newGame 2 lies) = fun k => block 1 (lies + 1) k + block 1 (lies + 1) k := by
    rw [counts_newGame]; grind [block]
  refine Winnable.optimal (winnable_iff.2 (pair ▸ win_pair (by omega))) fun _ won => ?_
  have fits := (winnable_iff.1 won).fits
  rw [pair, volume_add] at fits
  exact Nat.not_le.2 (pair_overflows (by omega) (by omega) (by omega)) fits

end Ulam
