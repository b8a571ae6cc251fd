//! Seeded inputs that reach the judges' limits.
//!
//! The first player wins nearly every random position, so half of the inputs are made lost.

use fastrand::Rng;

use super::extremes::Extremes;
use crate::nim::classic::Step;
use crate::nim::task::{
    dodgeball::Rank, industrial::Groups, matrix::Matrix, parcels::Tree, pebbles::Heaps, stripes::Board,
};

/// The inputs grow, so that the first to fail is a small one: a few items, up to a thousand,
/// a twentieth of the limit if that is more, and the limit.
const FEW: usize = 128;
const SOME: usize = 48;
const MANY: usize = 16;
const FULL: usize = 16;
const INPUTS: usize = FEW + SOME + MANY + FULL;

/// The extremes, which make the plainest counterexamples, and then the seeded inputs.
pub(super) struct LargeInputs<C> {
    seed: u64,
    extremes: Vec<Vec<C>>,
}

impl<C: Large> LargeInputs<C> {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, extremes: C::extremes() }
    }

    pub(super) fn count(&self) -> usize {
        INPUTS + self.extremes.len()
    }

    pub(super) fn get(&self, index: usize) -> Vec<C> {
        match index.checked_sub(self.extremes.len()) {
            None => self.extremes[index].clone(),
            Some(index) => C::generate(&mut Generator::new(self.seed, index)),
        }
    }
}

/// The choices for one input. Any 16 inputs in a row pair every style of number with every shape.
pub(super) struct Generator {
    rng: Rng,
    index: usize,
}

impl Generator {
    fn new(seed: u64, index: usize) -> Self {
        Self { rng: Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(index as u64)), index }
    }

    fn is_full(&self) -> bool {
        self.index >= INPUTS - FULL
    }

    fn wants_a_loss(&self) -> bool {
        (self.index / 4).is_multiple_of(2)
    }

    /// How many items, of at most `limit`.
    fn count(&mut self, limit: usize) -> usize {
        match self.index {
            _ if self.is_full() => limit,
            ..FEW => self.rng.usize(1..=limit.min(6)),
            index if index < FEW + SOME => self.rng.usize(1..=limit.min(1000)),
            _ => self.rng.usize(1..=limit.min(1000)).max(limit / 20),
        }
    }

    fn number(&mut self, least: u64, limit: u64) -> u64 {
        let power = 1 << self.rng.u32(..=limit.ilog2());
        let number = match (self.index + self.index / 4) % 4 {
            0 => self.rng.u64(least..=limit),
            1 => self.rng.u64(least..=least + 2),
            2 => self.rng.u64(power / 2..=power),
            _ => [least, power - 1, power, power + 1, limit - 1, limit, limit][self.rng.usize(..7)],
        };
        number.clamp(least, limit)
    }

    fn list<T>(&mut self, limit: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.count(limit)).map(|_| item(self)).collect()
    }
}

pub(super) trait Large: Extremes + Clone {
    /// The cases of one input, within the judge's limits.
    fn generate(generator: &mut Generator) -> Vec<Self>;
}

impl Large for Groups {
    fn generate(generator: &mut Generator) -> Vec<Self> {
        const LIMIT: u64 = 10u64.pow(16);
        const TOP_BIT: u64 = 1 << LIMIT.ilog2();
        let mut groups =
            Self(generator.list(100_000, |generator| [generator.number(1, LIMIT), generator.number(1, LIMIT)]));
        // A value of one bit is a win that narrow arithmetic takes for a loss.
        let one_bit = generator.index.is_multiple_of(2).then(|| 1 << generator.rng.u32(..=LIMIT.ilog2()));
        if let Some(value) = if generator.wants_a_loss() { Some(0) } else { one_bit } {
            groups.0.truncate(100_000 - 3);
            let mut excess = groups.value() ^ value;
            if excess >= 2 * TOP_BIT {
                // No single heap has this bit, but a group's last heap may.
                groups.0.push([TOP_BIT + 1, TOP_BIT]);
                excess = groups.value() ^ value;
            }
            let heaps = [excess & TOP_BIT, excess % TOP_BIT];
            groups.0.extend(heaps.into_iter().filter(|&heap| heap > 0).map(|heap| [heap, 1]));
        }
        vec![groups]
    }
}

impl Large for Heaps {
    fn generate(generator: &mut Generator) -> Vec<Self> {
        generator.list(10, |generator| {
            // With 1000 heaps and 10,000 stones, heaps can be large only if most are empty.
            let mut heaps = Self(vec![0; generator.count(1000)]);
            let filled = (heaps.0.len() >> generator.rng.u32(..=heaps.0.len().ilog2())).max(1);
            heaps.0[..filled].fill_with(|| generator.number(0, 10_000 / filled as u64));
            heaps.0.sort_unstable();
            if let Some(Step { at, amount }) = heaps.ruling().step.filter(|_| generator.rng.bool()) {
                heaps.0[at] -= amount;
            }
            heaps
        })
    }
}

impl Large for Matrix {
    fn generate(generator: &mut Generator) -> Vec<Self> {
        generator.list(1000, |generator| {
            let (rows, columns) = (generator.count(50), generator.count(50));
            let mut matrix = Self { columns, entries: (0..rows * columns).map(|_| generator.number(1, 50)).collect() };
            if let Some(Step { at, amount }) = matrix.ruling().step.filter(|_| generator.rng.bool()) {
                matrix.entries[at] = (matrix.entries[at] - amount).max(1);
            }
            matrix
        })
    }
}

impl Large for Board {
    fn generate(generator: &mut Generator) -> Vec<Self> {
        // Only short strips give large values.
        let longest = if generator.index.is_multiple_of(3) { 16 } else { 1000 };
        let strips = [(); 3].map(|()| generator.number(1, longest));
        let mut lengths: Vec<u64> = (1..=1000).collect();
        generator.rng.shuffle(&mut lengths);
        lengths[..generator.count(1000)].iter().map(|&length| Self { strips, length }).collect()
    }
}

impl Large for Tree {
    fn generate(generator: &mut Generator) -> Vec<Self> {
        let nodes = generator.count(1_000_000).max(2) as u32;
        let mut names: Vec<u32> = (0..nodes).collect();
        let is_shuffled = generator.index / 8 % 2 == 1;
        let edge = |generator: &mut Generator, names: &[u32], node: u32| {
            // A path, a star, a binary tree or a random one.
            let parent = [node - 1, 0, (node - 1) / 2, generator.rng.u32(..node)][generator.index % 4];
            let [a, b] = [parent, node].map(|end| names[end as usize]);
            if is_shuffled && generator.rng.bool() { [b, a] } else { [a, b] }
        };
        if is_shuffled {
            generator.rng.shuffle(&mut names[1..]);
        }
        let mut edges: Vec<_> = (1..nodes).map(|node| edge(generator, &names, node)).collect();
        if is_shuffled {
            generator.rng.shuffle(&mut edges);
        }
        let mut tree = Self { coins: (0..nodes).map(|_| generator.number(0, 10u64.pow(9))).collect(), edges };
        if generator.index.is_multiple_of(5) {
            // The end of the game, where the misère rule differs from Nim's: no heap that counts has two coins.
            let is_odd = tree.parents_and_parities().1;
            tree.coins.iter_mut().zip(is_odd).filter(|&(_, is_odd)| is_odd).for_each(|(coins, _)| *coins %= 2);
        }
        // Coins that arrive at even depth do not count, so they may as well vanish.
        if let Some(Step { at, amount }) = tree.analyse().2.step.filter(|_| generator.wants_a_loss()) {
            tree.coins[at] -= amount;
        }
        if !tree.has_coin_to_deliver() {
            tree.coins[1] = 1;
        }
        vec![tree]
    }
}

impl Large for Rank {
    fn generate(generator: &mut Generator) -> Vec<Self> {
        const LIMIT: u64 = 10u64.pow(9);
        vec![Self(match generator.index {
            index if generator.is_full() => LIMIT - (INPUTS - 1 - index) as u64,
            index @ ..SOME => index as u64 + 1,
            _ => generator.number(SOME as u64, LIMIT),
        })]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nim::task::Case;

    /// Every case of the short inputs, and of one at the limit.
    fn cases<C: Large>() -> Vec<C> {
        (0..FEW + 16).chain([INPUTS - FULL]).flat_map(|index| C::generate(&mut Generator::new(1, index))).collect()
    }

    #[track_caller]
    fn assert_fair<C: Case>(cases: &[C], is_within_limits: impl Fn(&C) -> bool, lost: &str) {
        assert!(cases.iter().all(is_within_limits));
        let output = |case: &C| C::answers(&C::parse(&C::write(std::slice::from_ref(case))).unwrap()).remove(0).output;
        let losses = cases.iter().filter(|case| output(case) == lost).count();
        assert!((25..75).contains(&(100 * losses / cases.len())), "{losses} of {} are lost", cases.len());
    }

    #[test]
    fn inputs_keep_to_the_judges_limits_and_have_both_outcomes() {
        let is_small = |number: &u64| (1..=10u64.pow(16)).contains(number);
        assert_fair(
            &cases(),
            |Groups(groups)| groups.len() <= 100_000 && groups.iter().flatten().all(is_small),
            "bolik",
        );
        assert_fair(&cases(), |Heaps(heaps)| heaps.len() <= 1000 && heaps.iter().sum::<u64>() <= 10_000, "NIE");
        assert_fair(&cases(), |matrix: &Matrix| matrix.entries.iter().all(|entry| (1..=50).contains(entry)), "SECOND");
        let is_fair = |tree: &Tree| tree.has_coin_to_deliver() && tree.coins.iter().all(|&coins| coins <= 10u64.pow(9));
        assert_fair(&cases(), is_fair, "Bajton");
    }

    #[test]
    fn a_path_of_a_million_nodes_and_the_largest_rank_are_among_the_inputs() {
        let path = Tree::generate(&mut Generator::new(1, INPUTS - FULL)).remove(0);
        assert!(path.edges.len() == 999_999 && path.edges.iter().all(|&[a, b]| a + 1 == b));
        assert_eq!(Rank::generate(&mut Generator::new(1, INPUTS - 1))[0].0, 10u64.pow(9));
    }
}
