import Ulam.Checker.Expect

/-! # `--covers`: whether claims settle every game up to some size

Two facts make this finite. The first size that is left open is 1, or follows a size that some claim wins. And from the
`horizon` on, one more lie adds three questions to every bound that concerns three numbers or more. -/

namespace Ulam

/-- Whether the bounds meet at `n` numbers. If they do, it is at the least upper bound. -/
def settles (atMost atLeast : List Bound) (n : Nat) : Bool :=
  ((atMost.filter (n ≤ ·.numbers)).map (·.questions)).min?.any (meet atMost atLeast n n)

/-- The least size in `1..limit` that the claims leave open for `e` lies. -/
def openSize (claims : List Claim) (limit e : Nat) : Option Nat :=
  let (atMost, atLeast) := (claims.flatMap (·.atMost e), claims.flatMap (·.atLeast e))
  ((1 :: atMost.map (·.numbers + 1)).filter fun n => n ≤ limit && !settles atMost atLeast n).min?

/-- From so many lies on, the claim says nothing, or says the same but for the questions that each lie adds. -/
def Claim.horizon : Claim → Nat
  | numbers _ _ lies .. | largest _ _ lies _ => lies + 1
  | position classes .. => classes.length
  | numbersFrom _ _ lies .. | largestFrom _ _ lies _ => lies
  | oneOrTwo => 2

def horizon (claims : List Claim) : Nat := claims.foldr (max ·.horizon) 1

/-- `--covers limit`: the numbers and lies of a game that the claims leave open. -/
def uncovered (claims : List Claim) (limit : Nat) : Option (Nat × Nat) :=
  (List.range (horizon claims + 1)).findSome? fun e => (openSize claims limit e).map (·, e)

variable {claims : List Claim} {n e q : Nat}

theorem openSize_sound {limit} (h : openSize claims limit e = none) (low : 1 ≤ n) (high : n ≤ limit) :
    ∃ q, pinDown claims n e q := by
  simp only [openSize, List.min?_eq_none_iff, List.filter_eq_nil_iff] at h
  have tested n (mem : n ∈ 1 :: (claims.flatMap (·.atMost e)).map (·.numbers + 1)) (high : n ≤ limit) :
      ∃ q, pinDown claims n e q := by
    have := h n mem
    simp only [high, settles, decide_true, Bool.true_and, Bool.not_eq_true', Bool.not_eq_false,
      Option.any_eq_true] at this
    exact this.imp fun _ => And.right
  induction low with
  | refl => exact tested 1 List.mem_cons_self high
  | @step n _ ih =>
    obtain ⟨q, pinned⟩ := ih (by omega)
    obtain ⟨⟨bound, mem, _, enough⟩, forced⟩ := meet_iff.1 pinned
    by_cases last : bound.numbers = n
    · exact tested _ (List.mem_cons_of_mem _ (List.mem_map.2 ⟨bound, mem, by omega⟩)) high
    · exact ⟨q, meet_iff.2 ⟨⟨bound, mem, by omega, enough⟩, by grind⟩⟩

theorem horizon_le {claim} (mem : claim ∈ claims) : claim.horizon ≤ horizon claims := by
  induction claims <;> grind [horizon]

theorem horizon_pos (claims) : 0 < horizon claims := by induction claims <;> grind [horizon]

theorem freshSize_eq_none {classes : List Nat} (le : classes.length ≤ e) : freshSize classes e = none := by
  cases classes <;> grind [freshSize]

theorem Claim.atMost_succ {claim : Claim} {bound} (past : claim.horizon ≤ e) (mem : bound ∈ claim.atMost e) :
    claim = oneOrTwo ∧ bound.numbers ≤ 2 ∨
      3 * e ≤ bound.questions ∧ ⟨bound.numbers, bound.questions + 3⟩ ∈ claim.atMost (e + 1) := by
  cases claim
  case position => simp [atMost, freshSize_eq_none past] at mem
  all_goals simp [atMost, Claim.horizon] at *; grind

theorem Claim.atLeast_succ {claim : Claim} {bound} (past : claim.horizon ≤ e) (mem : bound ∈ claim.atLeast e) :
    bound.questions < 3 * e ∨ ⟨bound.numbers, bound.questions + 3⟩ ∈ claim.atLeast (e + 1) := by
  cases claim
  case position => simp [atLeast, freshSize_eq_none past] at mem
  all_goals simp [atLeast, Claim.horizon] at *; grind

theorem pinDown_succ (h : pinDown claims n e q) (past : horizon claims ≤ e) :
    .oneOrTwo ∈ claims ∧ n ≤ 2 ∨ pinDown claims n (e + 1) (q + 3) := by
  simp only [pinDown, meet_iff, List.mem_flatMap] at h ⊢
  have := horizon_pos claims
  obtain ⟨⟨upper, ⟨claim, mem, says⟩, more, enough⟩, forced⟩ := h
  obtain ⟨rfl, _⟩ | ⟨_, next⟩ := Claim.atMost_succ (Nat.le_trans (horizon_le mem) past) says
  · exact .inl ⟨mem, by omega⟩
  refine .inr ⟨⟨_, ⟨claim, mem, next⟩, more, by simpa⟩, .inr ?_⟩
  obtain ⟨lower, ⟨claim, mem, says⟩, less, needed⟩ := forced.resolve_left (by omega)
  have next := (Claim.atLeast_succ (Nat.le_trans (horizon_le mem) past) says).resolve_left (by omega)
  exact ⟨_, ⟨claim, mem, next⟩, less, by simpa⟩

theorem pinDown_small (mem : .oneOrTwo ∈ claims) (low : 1 ≤ n) (high : n ≤ 2) : ∃ q, pinDown claims n e q := by
  simp only [pinDown, meet_iff, List.mem_flatMap]
  obtain rfl | rfl : n = 1 ∨ n = 2 := by omega
  · exact ⟨0, ⟨⟨1, 0⟩, ⟨_, mem, by simp [Claim.atMost]⟩, by simp⟩, .inl rfl⟩
  · exact ⟨2 * e + 1, ⟨⟨2, 2 * e + 1⟩, ⟨_, mem, by simp [Claim.atMost]⟩, by simp⟩,
      .inr ⟨⟨2, 2 * e + 1⟩, ⟨_, mem, by simp [Claim.atLeast]⟩, by simp⟩⟩

theorem uncovered_sound {limit} (h : uncovered claims limit = none) (low : 1 ≤ n) (high : n ≤ limit) (e) :
    ∃ q, pinDown claims n e q := by
  simp only [uncovered, List.findSome?_eq_none_iff, List.mem_range, Option.map_eq_none_iff] at h
  induction e with
  | zero => exact openSize_sound (h 0 (by omega)) low high
  | succ e ih =>
    by_cases tested : e < horizon claims
    · exact openSize_sound (h _ (by omega)) low high
    obtain ⟨q, pinned⟩ := ih
    obtain ⟨mem, small⟩ | next := pinDown_succ pinned (by omega)
    · exact pinDown_small mem low small
    · exact ⟨_, next⟩

end Ulam
