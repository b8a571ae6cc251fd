//! Makes a failing input smaller: fewer cases, fewer parts, lower numbers.

use std::ops::Range;

use crate::nim::task::parcels::{Components, Tree};
use crate::nim::task::{Case, dodgeball::Rank, industrial::Groups, matrix::Matrix, pebbles::Heaps, stripes::Board};

pub(super) trait Shrink: Case {
    /// The least number that the judge allows.
    const LEAST: u64 = 1;

    fn numbers(&mut self) -> Vec<&mut u64>;

    /// How many parts can be removed: groups, heaps, rows and then columns, or edges.
    fn parts(&self) -> usize {
        0
    }

    fn remove(&mut self, _parts: Range<usize>) {}

    /// Whether the judge could still give this case.
    fn is_legal(&self) -> bool {
        true
    }
}

/// Shrinks `cases` as long as `still_fails` accepts a smaller input. `Err` from it ends the work.
pub(super) fn shrink<C: Shrink, E>(
    cases: &mut Vec<C>,
    still_fails: &mut impl FnMut(&[C]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let mut attempt = |cases: &mut Vec<C>, edit: &dyn Fn(&mut Vec<C>)| {
            let mut smaller = cases.clone();
            edit(&mut smaller);
            let accepted = !smaller.is_empty() && smaller.iter().all(C::is_legal) && still_fails(&smaller)?;
            if accepted {
                (*cases, changed) = (smaller, true);
            }
            Ok(accepted)
        };
        remove_runs(cases, Vec::len, |cases, run| attempt(cases, &|cases| _ = cases.drain(run.clone())))?;
        for case in 0..cases.len() {
            let remove = |cases: &mut _, run: Range<_>| attempt(cases, &|cases| cases[case].remove(run.clone()));
            remove_runs(cases, |cases| cases[case].parts(), remove)?;
            // Numbers that cancel each other cannot be lowered one at a time.
            let halve = |number: &mut u64| *number = C::LEAST.max(*number / 2);
            while cases[case].numbers().into_iter().any(|number| *number > C::LEAST)
                && attempt(cases, &|cases| cases[case].numbers().into_iter().for_each(halve))?
            {}
            let numbers: Vec<u64> = cases[case].numbers().into_iter().map(|number| *number).collect();
            for (index, number) in numbers.into_iter().enumerate() {
                lower(number, C::LEAST, |lower| attempt(cases, &|cases| *cases[case].numbers()[index] = lower))?;
            }
        }
    }
    Ok(())
}

/// Tries to remove halves, then quarters, and so on down to single items.
fn remove_runs<T, E>(
    whole: &mut T,
    count: impl Fn(&T) -> usize,
    mut try_without: impl FnMut(&mut T, Range<usize>) -> Result<bool, E>,
) -> Result<(), E> {
    for length in (0..count(whole).next_power_of_two().ilog2().max(1)).rev().map(|bit| 1 << bit) {
        let mut start = 0;
        while start < count(whole) {
            let run = start..count(whole).min(start + length);
            if !try_without(whole, run)? {
                start += length;
            }
        }
    }
    Ok(())
}

/// Tries the least number and the powers of two, from below, and then subtracts powers of two.
fn lower<E>(mut number: u64, least: u64, mut try_as: impl FnMut(u64) -> Result<bool, E>) -> Result<(), E> {
    let powers = || (0..u64::BITS).map(|bit| 1 << bit);
    for candidate in std::iter::once(least).chain(powers().filter(|&power| power > least)) {
        if candidate < number && try_as(candidate)? {
            number = candidate;
        }
    }
    for power in powers().rev() {
        if power < number - least && try_as(number - power)? {
            number -= power;
        }
    }
    Ok(())
}

impl Shrink for Groups {
    fn numbers(&mut self) -> Vec<&mut u64> {
        self.0.iter_mut().flatten().collect()
    }

    fn parts(&self) -> usize {
        self.0.len()
    }

    fn remove(&mut self, parts: Range<usize>) {
        self.0.drain(parts);
    }

    fn is_legal(&self) -> bool {
        !self.0.is_empty()
    }
}

impl Shrink for Heaps {
    const LEAST: u64 = 0;

    fn numbers(&mut self) -> Vec<&mut u64> {
        self.0.iter_mut().collect()
    }

    fn parts(&self) -> usize {
        self.0.len()
    }

    fn remove(&mut self, parts: Range<usize>) {
        self.0.drain(parts);
    }

    fn is_legal(&self) -> bool {
        !self.0.is_empty() && self.0.is_sorted()
    }
}

impl Shrink for Matrix {
    fn numbers(&mut self) -> Vec<&mut u64> {
        self.entries.iter_mut().collect()
    }

    fn parts(&self) -> usize {
        self.rows().len() + self.columns
    }

    fn remove(&mut self, parts: Range<usize>) {
        let rows = self.rows().len();
        let columns: Vec<usize> = (0..self.columns).filter(|column| !parts.contains(&(rows + column))).collect();
        let kept = self.rows().enumerate().filter(|(index, _)| !parts.contains(index));
        self.entries = kept.flat_map(|(_, row)| columns.iter().map(|&column| row[column])).collect();
        self.columns = columns.len();
    }

    fn is_legal(&self) -> bool {
        !self.entries.is_empty()
    }
}

impl Shrink for Board {
    fn numbers(&mut self) -> Vec<&mut u64> {
        std::iter::once(&mut self.length).chain(&mut self.strips).collect()
    }
}

impl Shrink for Tree {
    const LEAST: u64 = 0;

    fn numbers(&mut self) -> Vec<&mut u64> {
        self.coins.iter_mut().collect()
    }

    fn parts(&self) -> usize {
        self.edges.len()
    }

    /// Contracts the edges. Of the nodes that merge, the least stays, with its coins.
    fn remove(&mut self, parts: Range<usize>) {
        let mut merged = Components::new(self.coins.len());
        self.edges.drain(parts).for_each(|edge| _ = merged.join(edge));
        let kept: Vec<u32> = (0..self.coins.len() as u32).filter(|&node| merged.leader(node) == node).collect();
        for end in self.edges.iter_mut().flatten() {
            let leader = merged.leader(*end);
            *end = kept.partition_point(|&node| node < leader) as u32;
        }
        self.coins = kept.iter().map(|&node| self.coins[node as usize]).collect();
    }

    fn is_legal(&self) -> bool {
        self.has_coin_to_deliver()
    }
}

impl Shrink for Rank {
    fn numbers(&mut self) -> Vec<&mut u64> {
        vec![&mut self.0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every input that is tried on the way must be one that the task's reader takes.
    fn shrunk<C: Shrink>(input: &str, fails: impl Fn(&C) -> bool) -> String {
        let mut cases = C::parse(input).unwrap();
        shrink(&mut cases, &mut |cases| C::parse(&C::write(cases)).map(|cases| cases.iter().any(&fails))).unwrap();
        C::write(&cases)
    }

    #[test]
    fn only_what_causes_the_failure_is_left() {
        assert_eq!(shrunk("1000000000", |Rank(rank)| *rank >= 123_456), "123456\n");
        assert_eq!(shrunk("3 5 6 7000 8 9 10", |Groups(all)| all.iter().any(|group| group[0] > 99)), "1\n100 1\n");
        assert_eq!(shrunk("2 1 4 4 1 5 7 9", |Heaps(heaps)| heaps.len() > 1 && heaps[1] > 2), "1\n2\n0 3\n");
        assert_eq!(shrunk("1 2 3 1 2 3 4 50 6", |matrix: &Matrix| matrix.entries.contains(&50)), "1\n1 1\n50\n");
        assert_eq!(shrunk("7 8 9 2 5 600", |board: &Board| board.length > 99), "1 1 1\n1\n100\n");
        let has_a_rich_node = |tree: &Tree| tree.coins[1..].iter().any(|&coins| coins > 6);
        assert_eq!(shrunk("5 1 9 3 4 5 3 1 2 3 4 2 5 1", has_a_rich_node), "2\n0 7\n2 1\n");
    }
}
