//! Parcels: carry coins along a tree toward node 1; whoever delivers the last coin loses.
//!
//! As in Staircase Nim, only the coins at odd depth count, and on them the game is Misère Nim.

use super::{Answer, Case, MAX_ITEMS, MAX_NUMBER, Tokens, push_line};
use crate::nim::classic::{Ruling, Step, misere};
use crate::text::{ParseError, counted};

/// Nodes are numbered from 0 here, and from 1 in the input.
#[derive(Clone, Debug)]
pub struct Tree {
    pub coins: Vec<u64>,
    pub edges: Vec<[u32; 2]>,
}

/// Disjoint sets of nodes, each led by its least node.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(nodes: usize) -> Self {
        Self((0..nodes as u32).collect())
    }

    pub fn leader(&mut self, mut node: u32) -> u32 {
        while self.0[node as usize] != node {
            self.0[node as usize] = self.0[self.0[node as usize] as usize];
            node = self.0[node as usize];
        }
        node
    }

    /// Joins the sets of the two ends, and says whether they were apart.
    pub fn join(&mut self, edge: [u32; 2]) -> bool {
        let (a, b) = (self.leader(edge[0]), self.leader(edge[1]));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

impl Tree {
    pub fn has_coin_to_deliver(&self) -> bool {
        self.coins[1..].iter().any(|&coins| coins > 0)
    }

    /// Each node's parent, and whether its depth is odd. Leaves are peeled off one by one: when a
    /// node has one neighbour left, the xor of its neighbours is its parent.
    pub fn parents_and_parities(&self) -> (Vec<u32>, Vec<bool>) {
        let nodes = self.coins.len();
        let (mut degree, mut parent) = (vec![0u32; nodes], vec![0u32; nodes]);
        for (node, neighbour) in self.edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            degree[node as usize] += 1;
            parent[node as usize] ^= neighbour;
        }
        let mut peeled: Vec<u32> = (1..nodes as u32).filter(|&node| degree[node as usize] == 1).collect();
        for index in 0..nodes - 1 {
            let above = parent[peeled[index] as usize] as usize;
            parent[above] ^= peeled[index];
            degree[above] -= 1;
            if above != 0 && degree[above] == 1 {
                peeled.push(above as u32);
            }
        }
        let mut is_odd = vec![false; nodes];
        for &node in peeled.iter().rev() {
            is_odd[node as usize] = !is_odd[parent[node as usize] as usize];
        }
        (parent, is_odd)
    }

    /// The coins that count, each node's parent, and the ruling.
    /// A step carries `amount` coins from node `at` to its parent.
    pub fn analyse(&self) -> (Vec<u64>, Vec<u32>, Ruling) {
        let (parents, is_odd) = self.parents_and_parities();
        let heaps: Vec<u64> = self.coins.iter().zip(is_odd).map(|(&coins, odd)| if odd { coins } else { 0 }).collect();
        let mut ruling = misere(&heaps);
        if heaps.iter().all(|&heap| heap == 0) {
            // Misère Nim would be over, but this game goes on: leave the opponent a single coin.
            ruling.step = (1..heaps.len()).find(|&at| self.coins[at] > 0).map(|at| Step { at, amount: 1 });
        }
        (heaps, parents, ruling)
    }
}

impl Case for Tree {
    fn read(tokens: &mut Tokens) -> Result<Vec<Self>, ParseError> {
        let nodes = tokens.number("the number of nodes", 1..=MAX_ITEMS)?;
        let coins = tokens
            .list(nodes, |tokens, node| tokens.number(format_args!("the coins of node {node}"), 0..=MAX_NUMBER))?;
        let read_edges = |tokens: &mut Tokens, count| {
            tokens.list(count, |tokens, number| {
                let mut end = || tokens.number(format_args!("an end of edge {number}"), 1..=nodes);
                Ok([end()? as u32 - 1, end()? as u32 - 1])
            })
        };
        let mut again = tokens.clone();
        let edges = read_edges(tokens, nodes - 1)?;
        // In a loop of their own, the cache misses of the joins overlap.
        let mut components = Components::new(coins.len());
        if let Some(index) = edges.iter().position(|&edge| !components.join(edge)) {
            read_edges(&mut again, index as u64 + 1)?;
            let [a, b] = edges[index].map(|node| node + 1);
            return Err(again.error(format!("the edge {a} {b} closes a cycle, so the edges are not a tree")));
        }
        Ok(vec![Self { coins, edges }])
    }

    fn write(cases: &[Self]) -> String {
        let mut text = format!("{}\n", cases[0].coins.len());
        push_line(&mut text, &cases[0].coins);
        cases[0].edges.iter().for_each(|edge| push_line(&mut text, edge.map(|node| node + 1)));
        text
    }

    fn answers(cases: &[Self]) -> Vec<Answer> {
        if !cases[0].has_coin_to_deliver() {
            let reason = "there is no coin to deliver, so nobody loses".into();
            return vec![Answer { output: "nobody".into(), reason, winning_move: None }];
        }
        let (heaps, parents, Ruling { winner, step, .. }) = cases[0].analyse();
        let why = match heaps.iter().all(|&heap| heap <= 1) {
            true => format!("no node at odd depth has two coins, and together they have {}", heaps.iter().sum::<u64>()),
            false => format!("the xor of the coins at odd depth is {}", heaps.iter().fold(0, |xor, heap| xor ^ heap)),
        };
        let winning_move = step.map(|Step { at, amount }| {
            format!("carry {} from node {} to node {}", counted(amount, "coin"), at + 1, parents[at] + 1)
        });
        let reason = format!("{why}, so Bajton, who starts, {}", winner.pick("wins", "loses"));
        vec![Answer { output: winner.pick("Biton", "Bajton").into(), reason, winning_move }]
    }
}
