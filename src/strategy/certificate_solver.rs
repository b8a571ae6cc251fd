//! Plays any number of lies on real numbers by following the strategy of a [`Certificate`].
//!
//! Invariant: the real position is no larger than the current node from entry 1 on, and its volume
//! fits the questions left. The node's links then bound how many of each class to ask, and the
//! candidates with no lie left even out the two volumes.

use std::borrow::Cow;
use std::marker::PhantomData;

use bnum::cast::As;
use bnum::types::U256;

use crate::certificate::{Certificate, Level, Node, at, volume};
use crate::game::{Answer, Candidate, Count, Game, Move, PlayError, Player, Position, Question};

/// The runtime solver for any number of lies. It does no search, and keeps the candidates as
/// ranges, so 2^64 numbers cost no more than a few.
#[derive(Clone, Debug)]
pub struct CertificateSolver<'c> {
    certificates: Cow<'c, [Certificate]>,
    now: CertificateCheckpoint<'c>,
    question: Question,
}

/// A point in a game of a [`CertificateSolver`].
#[derive(Clone, Debug, Default)]
pub struct CertificateCheckpoint<'c> {
    /// The possible numbers, ascending.
    runs: Vec<Run>,
    /// Where the current node is.
    certificate: usize,
    level: usize,
    node: usize,
    questions: u32,
    solver: PhantomData<&'c ()>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    first: Candidate,
    last: Candidate,
    lies_left: usize,
    asked: bool,
}

impl Run {
    fn size(self) -> Count {
        Count::from(self.last - self.first) + 1
    }
}

impl<'c> CertificateSolver<'c> {
    /// A solver with no game started. For each game it takes the certificate that wins it soonest.
    /// Those for every number of lies are proofs only, and it passes them over.
    pub fn new(certificates: &'c [Certificate]) -> Self {
        Self::holding(certificates)
    }

    pub(crate) fn holding(certificates: impl Into<Cow<'c, [Certificate]>>) -> Self {
        Self { certificates: certificates.into(), now: CertificateCheckpoint::default(), question: Question::new() }
    }

    /// Starts in the middle of a game. The candidates are numbered from 0, those charged the
    /// fewest lies first.
    pub fn resume(&mut self, position: &Position) -> Result<(), PlayError> {
        let counts = position.cumulative();
        let serving = self.certificates.iter().enumerate().filter_map(|(index, certificate)| {
            let (won, questions) = certificate.claim().won()?;
            (0..counts.len()).all(|k| counts[k] <= at(&won, k)).then_some((questions, index))
        });
        let Some((questions, certificate)) = serving.min() else {
            let failure = || PlayError::Failed(format!("this solver has no strategy for the position {position}"));
            return Err(position.as_start().map_or_else(failure, PlayError::CannotPlay));
        };
        let run = |lies_left: usize| {
            let (first, end) = (at(&counts, lies_left + 1), counts[lies_left]);
            (first < end).then(|| Run {
                first: first as Candidate,
                last: (end - 1) as Candidate,
                lies_left,
                asked: false,
            })
        };
        let runs = (0..counts.len()).rev().filter_map(run).collect();
        let strategy = self.certificates[certificate].strategy();
        let (level, node) = (strategy.levels.len() - 1, strategy.root);
        self.now = CertificateCheckpoint { runs, certificate, level, node, questions, solver: PhantomData };
        self.choose_question();
        Ok(())
    }

    /// The number, once it is the only candidate left.
    pub fn result(&self) -> Option<Candidate> {
        match self.now.runs[..] {
            [run] if run.first == run.last => Some(run.first),
            _ => None,
        }
    }

    /// How many candidates the next question holds, by lies charged in a game with so many lies.
    pub(crate) fn asked_by_class(&self, lies: u32) -> Vec<Count> {
        let mut counts = vec![0; lies as usize + 1];
        for run in self.now.runs.iter().filter(|run| run.asked) {
            counts[lies as usize - run.lies_left] += run.size();
        }
        counts
    }

    fn levels(&self) -> &[Level<Node>] {
        &self.certificates[self.now.certificate].strategy().levels
    }

    fn links(&self) -> Option<[usize; 2]> {
        self.levels()[self.now.level].entries[self.now.node].links
    }

    /// Marks the runs to ask. A node may be made for more candidates than there are; if its question
    /// would then hold all or none, the answer is known, and is not asked for.
    fn choose_question(&mut self) {
        while self.result().is_none() {
            let mut wanted = self.counts_to_ask();
            let mut runs = Vec::with_capacity(self.now.runs.len() + wanted.len());
            for &run in &self.now.runs {
                let taken = wanted[run.lies_left].min(run.size());
                wanted[run.lies_left] -= taken;
                if taken > 0 {
                    runs.push(Run { last: run.first + (taken - 1) as Candidate, asked: true, ..run });
                }
                if taken < run.size() {
                    runs.push(Run { first: run.first + taken as Candidate, asked: false, ..run });
                }
            }
            self.now.runs = runs;
            if self.now.runs.iter().any(|run| run.asked != self.now.runs[0].asked) {
                return;
            }
            self.follow(Answer::yes_if(self.now.runs[0].asked));
        }
    }

    /// How many to ask of each class: as near to half as the links allow.
    fn counts_to_ask(&self) -> Vec<Count> {
        let classes = self.now.runs.iter().map(|run| run.lies_left + 1).max().unwrap_or(0);
        let mut sizes = vec![0; classes];
        self.now.runs.iter().for_each(|run| sizes[run.lies_left] += run.size());

        let (mut wanted, mut yes, mut no) = (vec![0; classes], vec![0; classes], vec![0; classes]);
        let mut heavier: Count = 0;
        for class in (1..classes).rev() {
            let room = |link: usize| at(&self.levels()[self.now.level - 1].entries[link].counts, class - 1) - heavier;
            let [most_yes, most_no] = self.links().map_or([sizes[class]; 2], |links| links.map(room));
            wanted[class] = sizes[class].div_ceil(2).clamp(sizes[class].saturating_sub(most_no), most_yes);
            (yes[class], no[class]) = (heavier + wanted[class], heavier + sizes[class] - wanted[class]);
            heavier += sizes[class];
        }
        let [yes, no] = [yes, no].map(|answer| volume(&answer, 0, self.now.questions - 1));
        let spent: U256 = sizes[0].as_();
        wanted[0] = ((no + spent).saturating_sub(yes) >> 1u32).min(spent).as_();
        wanted
    }

    fn follow(&mut self, answer: Answer) {
        if let Some(links) = self.links() {
            (self.now.node, self.now.level) = (links[answer as usize], self.now.level - 1);
        }
        self.now.questions -= 1;
    }
}

impl<'c> Player for CertificateSolver<'c> {
    type Checkpoint = CertificateCheckpoint<'c>;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        self.resume(&game.classical().ok_or(PlayError::CannotPlay(game))?.start())
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        if self.now.runs.is_empty() {
            return Err(PlayError::NoGame);
        } else if let Some(number) = self.result() {
            return Ok(Move::Name(number));
        }
        self.question.clear();
        self.now.runs.iter().filter(|run| run.asked).for_each(|run| self.question.insert(run.first..=run.last));
        Ok(Move::Ask(&self.question))
    }

    /// Both answers are always legal, since a question never holds all candidates or none.
    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        if self.now.runs.is_empty() {
            return Err(PlayError::NoGame);
        } else if self.result().is_some() {
            return Err(PlayError::GameOver);
        }
        self.now.runs.retain_mut(|run| {
            let is_a_lie = run.asked != (answer == Answer::Yes);
            run.lies_left.checked_sub(is_a_lie.into()).map(|left| run.lies_left = left).is_some()
        });
        self.follow(answer);
        self.choose_question();
        Ok(())
    }

    fn save(&self) -> Self::Checkpoint {
        self.now.clone()
    }

    fn restore(&mut self, checkpoint: &Self::Checkpoint) -> Result<(), PlayError> {
        self.now.clone_from(checkpoint);
        Ok(())
    }
}
