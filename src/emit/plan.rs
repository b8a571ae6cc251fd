//! The table that a solver plays, in no language yet: strategies merged into one list of nodes.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::certificate::{Certificate, Strategy, at};
use crate::game::{Classical, Count};

pub(super) struct Plan {
    pub game: Classical,
    /// Ascending. The last is for the game itself.
    pub starts: Vec<Start>,
    pub nodes: Vec<Node>,
    /// The sizes for which fewer questions have not been refuted.
    pub unproved: Vec<RangeInclusive<Count>>,
    places: HashMap<Node, usize>,
}

/// Where a game of at most `numbers` numbers begins.
pub(super) struct Start {
    pub numbers: Count,
    pub questions: u32,
    pub node: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node {
    /// Where yes and no lead. Without links, the node serves to the end of the game.
    pub links: Option<[usize; 2]>,
    /// Cumulative counts from entry 0 on, none above the game's numbers.
    pub counts: Vec<Count>,
}

impl Plan {
    /// A plan for every size from `smallest` up to the game's, if a certificate wins the game.
    pub fn new(game: Classical, mut smallest: Count, certificates: &[&Certificate]) -> Option<Self> {
        let lies = game.lies();
        let losses: Vec<_> = certificates.iter().filter_map(|proof| proof.claim().new_game_lost(lies)).collect();
        let wins: Vec<_> = certificates
            .iter()
            .filter_map(|proof| Some((proof.claim().new_game_won(lies)?, proof.strategy())))
            .collect();

        let mut plan =
            Self { game, starts: Vec::new(), nodes: Vec::new(), unproved: Vec::new(), places: HashMap::new() };
        while smallest <= game.numbers() {
            let serving = wins.iter().filter(|((numbers, _), _)| *numbers >= smallest);
            let &((numbers, questions), strategy) =
                serving.min_by_key(|((numbers, questions), _)| (*questions, Reverse(*numbers)))?;
            let numbers = numbers.min(game.numbers());
            let node = plan.add(strategy);
            plan.starts.push(Start { numbers, questions, node });

            let needing_all = losses.iter().filter(|(_, lost)| lost + 1 >= questions).map(|(numbers, _)| *numbers);
            let proved_from = needing_all.fold(numbers + 1, Count::min);
            if questions > 0 && smallest < proved_from {
                let first = plan.unproved.pop_if(|gap| gap.end() + 1 == smallest).map_or(smallest, |gap| *gap.start());
                plan.unproved.push(first..=proved_from - 1);
            }
            smallest = numbers + 1;
        }
        Some(plan)
    }

    /// Where the game itself begins.
    pub fn top(&self) -> &Start {
        &self.starts[self.starts.len() - 1]
    }

    pub fn is_optimal(&self) -> bool {
        self.unproved.last().is_none_or(|gap| *gap.end() < self.game.numbers())
    }

    /// Adds the nodes that are new, and returns the place of the root.
    fn add(&mut self, strategy: &Strategy) -> usize {
        let (everyone, lies) = (self.game.numbers(), self.game.lies() as usize);
        let mut places = Vec::new();
        for level in &strategy.levels {
            let below = std::mem::take(&mut places);
            for entry in &level.entries {
                let counts = (0..lies).map(|index| at(&entry.counts, index).min(everyone));
                let links = entry.links.map(|links| links.map(|link| below[link]));
                let node = Node { links, counts: [everyone].into_iter().chain(counts).collect() };
                places.push(*self.places.entry(node).or_insert_with_key(|node| {
                    self.nodes.push(node.clone());
                    self.nodes.len() - 1
                }));
            }
        }
        places[strategy.root]
    }
}
