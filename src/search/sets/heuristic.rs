//! Guesses a good question. Nothing here proves anything; a miss only costs time.
//!
//! A question packs the candidates into two bins, yes and no, and each bin has some room in every
//! translate. Classes are packed from the heaviest, after desJardins ("Precise coding with noiseless
//! feedback"), within the interval that all the rooms allow. Within it we aim to level the rooms of
//! the tightest translate at once. That keeps the two answers nearly equal, so that they can often
//! share a node.

use super::bounds::{Shape, all_charged, failed_bound, slack, volume};
use super::losses::Losses;
use crate::search::effort::Effort;
use crate::search::wide::Wide;

/// How many translates, from the tightest up, are tried as the one to level.
const TARGETS: usize = 4;

/// The most counts that are tried for one question, over all classes.
const MAX_TRIES: usize = 2000;

/// Which questions an attempt prefers.
#[derive(Clone, Copy)]
pub(super) enum SplitPolicy {
    /// Levelling one translate can use up the slack of the next, which a position needs later if a
    /// lone heavy candidate is to be balanced. So keep a question only if each answer retains so many
    /// sixteenths of its share of those slacks; failing that, the one that retains most.
    Level(u32),
    /// The middle of each interval. It makes more nodes, but suits some positions of very many lies.
    Middle,
}

/// The positions after yes and after no, for a question that avoids every known loss.
pub(super) fn guess<W: Wide>(
    position: &[W],
    questions: u32,
    policy: SplitPolicy,
    losses: &Losses<W>,
    effort: &mut Effort<'_>,
) -> Option<[Vec<W>; 2]> {
    // With three candidates in a translate, its bound holds after either answer.
    let translates = (1..position.len()).take_while(|&j| position[j] > W::of(2)).count() + 1;
    let slacks: Vec<W> = (0..translates).map(|j| slack(&position[j..], questions - 3 * j as u32)).collect();
    let tightest = (0..translates).min_by_key(|&j| slacks[j] << (3 * j as u32))?;
    let (sixteenths, margin) = match policy {
        SplitPolicy::Level(sixteenths) => (sixteenths, W::of(4)),
        SplitPolicy::Middle => (0, W::of(2)),
    };
    let mut best: Option<(u32, [Vec<W>; 2])> = None;
    for target in (tightest..translates).take(TARGETS) {
        let mut packing = Packing::new(position, questions, &slacks, target, margin);
        let packed = packing.pack(position.len() - 2);
        effort.spend(packing.tries / 4);
        if !packed || packing.bins.iter().any(|bin| losses.find(&bin.position, questions - 1, effort).is_some()) {
            continue;
        }
        let retains = |share: &u32| {
            let enough = |j: usize| {
                packing.bins.iter().all(|bin| bin.rooms[j] >= slacks[j] / W::of(32) * W::of((*share).into()))
            };
            (tightest + 1..translates).all(enough)
        };
        let retained = (1..=sixteenths).rev().find(retains).unwrap_or(0);
        if best.as_ref().is_none_or(|best| retained > best.0) {
            best = Some((retained, packing.bins.map(|bin| bin.position)));
        }
        if retained == sixteenths {
            break;
        }
    }
    best.map(|(_, answers)| answers)
}

/// One answer, with the classes packed so far.
#[derive(Clone)]
struct Bin<W> {
    position: Vec<W>,
    /// The volume that each translate may still gain.
    rooms: Vec<W>,
}

struct Packing<'a, W> {
    position: &'a [W],
    questions: u32,
    slacks: &'a [W],
    /// The translate to level, for the classes that count in it.
    target: usize,
    /// The count stays away from each end of its interval by the interval's length over this.
    margin: W,
    bins: [Bin<W>; 2],
    tries: usize,
}

impl<'a, W: Wide> Packing<'a, W> {
    fn new(position: &'a [W], questions: u32, slacks: &'a [W], target: usize, margin: W) -> Self {
        let charged = all_charged(position);
        let room = |j: usize| {
            let left = questions - 3 * j as u32;
            Shape::of(&position[j..]).answer_capacity(left) - volume(&charged[j..], left - 1)
        };
        let bin = Bin { rooms: (0..slacks.len()).map(room).collect(), position: charged };
        Self { position, questions, slacks, target, margin, bins: [bin.clone(), bin], tries: 0 }
    }

    /// Packs `class` and all below it down to class 1.
    fn pack(&mut self, class: usize) -> bool {
        if class == 0 {
            return true;
        }
        let size = self.size(class);
        if size.is_zero() {
            return self.pack(class - 1);
        }
        let Some((least, most)) = self.interval(class) else { return false };
        let (ideal, mut step) = self.ideal_count(class);
        let margin = (most - least) / self.margin;
        let mut taken = ideal.clamp(least + margin, most - margin);
        // Counts alternate round the ideal one. Residues repeat within `class` of them on either side.
        for _ in 0..2 * class + 4 {
            if (least..=most).contains(&taken) && self.tries < MAX_TRIES {
                self.tries += 1;
                self.add(class, [taken, size - taken]);
                if self.heavy_pairs_fit(class) && self.pack(class - 1) {
                    return true;
                }
                self.add(class, [-taken, taken - size]);
            }
            taken += step;
            step = -step - step.signum();
        }
        false
    }

    /// How many of `class` the yes bin can take, if both bins can still be completed.
    fn interval(&self, class: usize) -> Option<(W, W)> {
        let size = self.size(class);
        let (mut least, mut most) = (W::zero(), size);
        for j in self.translates(class) {
            let (weight, [yes, no]) = (self.weight(j, class), self.rooms(j));
            if yes.is_negative() || no.is_negative() || !self.divides_evenly(j, class) {
                return None;
            }
            if most * weight > yes {
                most = yes / weight;
            }
            if (size - least) * weight > no {
                least = size - no / weight;
            }
        }
        (least <= most).then_some((least, most))
    }

    /// Whether the rooms hold what is left to pack, given that it comes in multiples of a stride.
    fn divides_evenly(&self, j: usize, class: usize) -> bool {
        if !self.size(j).is_zero() {
            return true;
        }
        let lightest = Shape::of(&self.position[j..]).lightest;
        let stride = W::stride(self.questions - 1 - 3 * j as u32, lightest, class - j);
        let unpacked = (j..=class).fold(W::zero(), |sum, class| sum + self.size(class) * self.weight(j, class));
        let [yes, no] = self.rooms(j);
        stride.is_zero() || yes - yes % stride + no - no % stride >= unpacked
    }

    /// The count that comes nearest to levelling the rooms, and the step to the next nearest.
    fn ideal_count(&self, class: usize) -> (W, W) {
        let tightest = self.translates(class).min_by_key(|&j| self.slacks[j] << (3 * j as u32)).unwrap_or(0);
        let j = tightest.max(self.target.min(class));
        let (weight, [yes, no]) = (self.weight(j, class).max(W::one()), self.rooms(j));
        // A difference that is small beside the slack is not worth an uneven split.
        let tolerated = self.slacks[j] / W::of(4);
        let difference = yes - no - (yes - no).clamp(-tolerated, tolerated);
        let twice_the_volume = difference + self.size(class) * weight;
        let nearest = (twice_the_volume + weight).div_floor(&(weight << 1));
        (nearest, if nearest * (weight << 1) > twice_the_volume { -W::one() } else { W::one() })
    }

    /// The rooms leave out translates of two candidates, whose bounds depend on the question.
    fn heavy_pairs_fit(&self, class: usize) -> bool {
        self.position[class + 1] > W::of(2)
            || self.bins.iter().all(|bin| failed_bound(&bin.position, self.questions - 1).is_none())
    }

    fn add(&mut self, class: usize, counts: [W; 2]) {
        for j in self.translates(class) {
            let weight = self.weight(j, class);
            self.bins[0].rooms[j] -= counts[0] * weight;
            self.bins[1].rooms[j] -= counts[1] * weight;
        }
        self.bins[0].position[class] += counts[0];
        self.bins[1].position[class] += counts[1];
    }

    fn size(&self, class: usize) -> W {
        self.position[class] - self.position[class + 1]
    }

    fn rooms(&self, j: usize) -> [W; 2] {
        [self.bins[0].rooms[j], self.bins[1].rooms[j]]
    }

    /// The translates in which `class` counts.
    fn translates(&self, class: usize) -> std::ops::Range<usize> {
        0..self.slacks.len().min(class + 1)
    }

    /// What a candidate of `class` adds to translate `j` of the answer that it agrees with.
    fn weight(&self, j: usize, class: usize) -> W {
        W::binomials(self.questions - 1 - 3 * j as u32)[class - j]
    }
}
