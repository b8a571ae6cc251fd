import Ulam.Counts.Perfect
import Ulam.Counts.Translation

/-! # What a node of a strategy for every number of lies says

As in `Cover.lean`, a node `T` lists its counts from entry 1 on. -/

namespace Ulam

/-- With `j` more lies for everyone, `3 * j` more questions win every position of at most `n` candidates within `T`. -/
def Lifts (n : Nat) (T : Counts) (q : Nat) : Prop :=
  ∀ j P, Falling P → P 0 ≤ n → (∀ k, P (k + j + 1) ≤ T k) → Win P (q + 3 * j)

variable {T Y N : Counts} {n q : Nat}

/-- The rule `ask`. The question takes all of the classes up to `j`. -/
theorem Lifts.ask (yes : Lifts n Y q) (no : Lifts n N q)
    (shares : ∀ k, T (k + 1) ≤ Y k ∧ T (k + 1) ≤ N k ∧ T k + T (k + 1) ≤ Y k + N k) : Lifts n T (q + 1) := by
  intro j P falling few below
  have next k : P (k + j + 1 + 1) ≤ T (k + 1) := Nat.add_right_comm k 1 j ▸ below (k + 1)
  obtain ⟨Y', low, high⟩ : ∃ Y' : Counts, (∀ i ≤ j, Y' i = P i) ∧ ∀ k, Y' (k + j + 1) = min (Y k) (P (k + j + 1)) :=
    ⟨fun i => if i ≤ j then P i else min (Y (i - j - 1)) (P i), by grind, by grind⟩
  have split : Split P Y' fun i => P i + P (i + 1) - Y' i := fun i => by
    have := falling i
    by_cases le : i ≤ j
    · have := low i le; dsimp only; omega
    · obtain ⟨k, rfl⟩ : ∃ k, i = k + j + 1 := ⟨i - j - 1, by omega⟩
      have := high k; have := shares k; have := next k; dsimp only; omega
  have := low 0 (Nat.zero_le j); have := falling 0
  rw [Nat.add_right_comm]
  refine split.win (yes j _ split.falling (by omega) fun k => ?_) (no j _ split.symm.falling (by omega) fun k => ?_)
  all_goals have := high k; have := shares k; have := below k; have := next k; omega

/-- The rule `perfect`. -/
theorem Lifts.perfect {c h} (sum : q + c = 3 * h + 2) (few : n ≤ perfect c h 0)
    (within : ∀ k, T k ≤ perfect c h (k + 1)) : Lifts n T q := by
  refine fun j P falling _ below => (@win_perfect _ c (h + j) (by omega)).mono fun i => ?_
  by_cases le : i ≤ j
  · have := falling.le (Nat.zero_le i); have := @berlekamp_mono h (h + j - i) c (by omega)
    grind [Ulam.perfect]
  · obtain ⟨k, rfl⟩ : ∃ k, i = k + j + 1 := ⟨i - j - 1, by omega⟩
    have := below k; have := within k; have : h + j - (k + j + 1) = h - (k + 1) := by omega
    grind [Ulam.perfect]

/-- The rule `won`. Games with fewer than `frame` lies follow by the translation bound. -/
theorem Lifts.won {frame extra} (h : Lifts n T (3 * frame + extra)) (three : 3 ≤ n) (covers : ∀ k < frame, n ≤ T k)
    (e) : Win (block n (e + 1)) (3 * e + extra) := by
  have won := h e (block n (frame + e + 1)) (falling_block _ _) (by grind [block]) (by grind [block])
  have won := (won.translate_by (falling_block _ _) frame (by grind [block]) (by grind [block])).2
  rw [show 3 * frame + extra + 3 * e - 3 * frame = 3 * e + extra by omega] at won
  exact won.mono (by grind [block])

end Ulam
