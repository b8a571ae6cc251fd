//! One thread's share of a walk: every game that begins with given answers, depth first.
//!
//! Yes is tried before no, so of equally long games the first in the order of answers is met first.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::bit_referee::{BitReferee, Masks};
use super::findings::Findings;
use super::{Challenge, Counterexample, Fault, Record, Referee, Round};
use crate::game::{Answer, Candidate, Move, PlayError, Player, Question};

/// A solver that is over budget may have vastly more games. A shard follows it for this many
/// positions; after that it only looks for faults within the budget.
const FOLLOWED_POSITIONS: u64 = 1 << 22;

/// The findings of a shard, with the questions that it met on the way through its prefix.
#[derive(Default)]
pub(crate) struct Shard {
    pub findings: Findings,
    pub opening: Vec<Question>,
}

/// Plays every game that begins with `prefix`.
///
/// A position within the prefix is on the way of several shards. The one whose prefix continues
/// with nothing but yes counts it.
pub(super) fn walk_shard<P: Player>(challenge: &Challenge, prefix: &[Answer], new_player: impl Fn() -> P) -> Shard {
    let mut walker = Walker::new(challenge, prefix);
    // A panic ends the attempt. It also lowers the depth limit, so the next attempt, with a fresh
    // player, looks only for shorter faults.
    while walker.depth_limit > 0
        && let Err(panic) = catch_unwind(AssertUnwindSafe(|| walker.play(&mut new_player())))
    {
        walker.record_fault(walker.depth, Fault::Panicked(panic_message(panic.as_ref())));
    }
    Shard { findings: walker.findings, opening: walker.opening }
}

/// Plays the positions of a shard that have fewer than `depth limit` answers, and halts where
/// [`walk_shard`] would lower the depth limit; says whether it did. This is for players to whom a
/// fault may cost seconds, and whose games follow an order that was fixed in advance.
pub(crate) fn walk_shard_or_halt(
    challenge: &Challenge,
    prefix: &[Answer],
    depth_limit: usize,
    player: &mut impl Player,
) -> (Shard, bool) {
    let mut walker = Walker { depth_limit, halts: true, ..Walker::new(challenge, prefix) };
    walker.play(player);
    (Shard { findings: walker.findings, opening: walker.opening }, walker.depth_limit == 0)
}

pub(crate) fn panic_message(panic: &dyn Any) -> String {
    let literal = panic.downcast_ref::<&str>().map(|message| message.to_string());
    literal.or_else(|| panic.downcast_ref::<String>().cloned()).unwrap_or_else(|| "no message".to_owned())
}

/// The referee's account of a position, in either of its forms.
trait Account: Sized {
    fn split(&self, question: &Question, bits: &BitReferee) -> [Option<Self>; 2];
    fn sole(&self, bits: &BitReferee) -> Option<Candidate>;
    fn to_bits(&self, bits: &mut BitReferee) -> Option<Masks>;
}

impl Account for Referee {
    fn split(&self, question: &Question, _: &BitReferee) -> [Option<Self>; 2] {
        Answer::BOTH.map(|answer| self.after(question, answer))
    }

    fn sole(&self, _: &BitReferee) -> Option<Candidate> {
        self.sole()
    }

    fn to_bits(&self, bits: &mut BitReferee) -> Option<Masks> {
        bits.take_over(self)
    }
}

impl Account for Masks {
    #[inline(always)]
    fn split(&self, question: &Question, bits: &BitReferee) -> [Option<Self>; 2] {
        bits.split(*self, question)
    }

    #[inline(always)]
    fn sole(&self, bits: &BitReferee) -> Option<Candidate> {
        bits.sole(*self)
    }

    #[inline(always)]
    fn to_bits(&self, _: &mut BitReferee) -> Option<Masks> {
        None
    }
}

struct Walker<'a> {
    challenge: &'a Challenge,
    prefix: &'a [Answer],
    bits: BitReferee,
    /// The current game. Entries from `depth` on are left over, and kept for their memory.
    rounds: Vec<Round>,
    /// How many answers the player has been given, in case it panics.
    depth: usize,
    /// Positions after this many answers or more are not visited.
    depth_limit: usize,
    /// Whether to stop, instead of going on under a lower depth limit.
    halts: bool,
    opening: Vec<Question>,
    findings: Findings,
}

impl<'a> Walker<'a> {
    fn new(challenge: &'a Challenge, prefix: &'a [Answer]) -> Self {
        Self {
            challenge,
            prefix,
            bits: BitReferee::new(),
            rounds: Vec::new(),
            depth: 0,
            depth_limit: challenge.question_cap() as usize + 1,
            halts: false,
            opening: Vec::new(),
            findings: Findings::default(),
        }
    }

    /// Starts a game and follows the prefix.
    fn play<P: Player>(&mut self, player: &mut P) {
        (self.findings.games, self.findings.positions, self.depth) = (0, 0, 0);
        self.opening.clear();
        if let Err(error) = player.new_game(self.challenge.game) {
            return self.record_fault(0, Fault::Failed(error));
        }
        let mut referee = Referee::new(self.challenge.game);
        for (depth, &answer) in self.prefix.iter().enumerate() {
            let outcomes = self.take_move(player, &referee, depth);
            if self.prefix[depth..].contains(&Answer::No) {
                (self.findings.games, self.findings.positions) = (0, 0);
            }
            let Some([yes, no]) = outcomes else { return };
            self.opening.push(self.rounds[depth].question.clone());
            match if answer == Answer::Yes { yes } else { no } {
                Some(next) if self.give_answer(player, depth, answer, None) => referee = next,
                _ => return,
            }
        }
        self.visit(player, referee, self.prefix.len());
    }

    /// Plays every game from a position that the player has reached after `depth` answers.
    ///
    /// Half of all positions end a game, so this part is inlined and they cost no call.
    #[inline(always)]
    fn visit<P: Player, A: Account>(&mut self, player: &mut P, account: A, depth: usize) {
        if let Some(masks) = account.to_bits(&mut self.bits) {
            if let Some(outcomes) = self.take_move(player, &masks, depth) {
                self.try_both_answers(player, outcomes, depth);
            }
        } else if let Some(outcomes) = self.take_move(player, &account, depth) {
            self.try_both_answers(player, outcomes, depth);
        }
    }

    fn try_both_answers<P: Player, A: Account>(&mut self, player: &mut P, [yes, no]: [Option<A>; 2], depth: usize) {
        let checkpoint = player.save();
        if let Some(account) = yes
            && self.give_answer(player, depth, Answer::Yes, None)
        {
            self.visit(player, account, depth + 1);
        }
        if let Some(account) = no
            && self.give_answer(player, depth, Answer::No, Some(&checkpoint))
        {
            self.visit(player, account, depth + 1);
        }
    }

    /// Judges the player's move. If the game goes on, returns the accounts after yes and after no.
    #[inline(always)]
    fn take_move<P: Player, A: Account>(
        &mut self,
        player: &mut P,
        account: &A,
        depth: usize,
    ) -> Option<[Option<A>; 2]> {
        self.findings.positions += 1;
        match player.next_move() {
            Ok(Move::Name(number)) if account.sole(&self.bits) == Some(number) => {
                self.findings.games += 1;
                self.findings.worst_case = self.findings.worst_case.max(depth as u32);
                if depth > self.challenge.budget as usize {
                    self.record_overrun(depth, Some(number));
                }
            }
            Ok(Move::Name(number)) => self.record_fault(depth, Fault::Wrong(number)),
            Ok(Move::Ask(question)) => match Fault::of_question(question, self.challenge.game) {
                Some(fault) => self.record_fault(depth, fault),
                None => {
                    match self.rounds.get_mut(depth) {
                        Some(round) => round.question.clone_from(question),
                        None => self.rounds.push(Round { question: question.clone(), answer: Answer::Yes }),
                    }
                    return Some(account.split(question, &self.bits));
                }
            },
            Err(error) => self.record_fault(depth, Fault::Failed(error)),
        }
        None
    }

    /// Answers the question asked after `depth` answers, and says whether the game goes on.
    #[inline(always)]
    fn give_answer<P: Player>(
        &mut self,
        player: &mut P,
        depth: usize,
        answer: Answer,
        back_to: Option<&P::Checkpoint>,
    ) -> bool {
        self.rounds[depth].answer = answer;
        if depth + 1 >= self.depth_limit {
            self.stop_at_depth_limit(depth + 1);
            return false;
        }
        self.depth = depth + 1;
        let restored = back_to.map_or(Ok(()), |checkpoint| player.restore(checkpoint));
        restored
            .and_then(|()| player.answer(answer))
            .map_err(|error| self.record_fault(depth + 1, Fault::Failed(error)))
            .is_ok()
    }

    #[cold]
    fn stop_at_depth_limit(&mut self, depth: usize) {
        self.findings.incomplete = true;
        if depth > self.challenge.budget as usize {
            self.record_overrun(self.challenge.budget as usize + 1, None);
        }
        if depth > self.challenge.question_cap() as usize {
            self.stop_following();
        }
    }

    #[cold]
    fn record_overrun(&mut self, depth: usize, named: Option<Candidate>) {
        if self.findings.overrun.as_ref().is_none_or(|known| depth < known.rounds.len()) {
            self.findings.overrun = Some(self.game_so_far(depth, named, Fault::OverBudget(self.challenge.budget)));
        }
        if self.findings.positions > FOLLOWED_POSITIONS {
            self.stop_following();
        }
    }

    fn stop_following(&mut self) {
        self.lower_depth_limit(self.challenge.budget as usize + 1);
    }

    /// Only a shorter fault can replace this one, so it lowers the depth limit.
    #[cold]
    fn record_fault(&mut self, depth: usize, fault: Fault) {
        self.findings.incomplete = true;
        if let Fault::Failed(undecided_reason @ (PlayError::Inconsistent(_) | PlayError::Stopped(_))) = fault {
            self.findings.undecided_reason = Some(undecided_reason);
            return self.lower_depth_limit(0);
        }
        if self.findings.fault.as_ref().is_none_or(|known| depth < known.rounds.len()) {
            let named = if let Fault::Wrong(named) = fault { Some(named) } else { None };
            self.findings.fault = Some(self.game_so_far(depth, named, fault));
        }
        self.lower_depth_limit(depth.min(self.depth_limit.saturating_sub(1)));
    }

    fn lower_depth_limit(&mut self, depth_limit: usize) {
        if depth_limit < self.depth_limit {
            self.depth_limit = if self.halts { 0 } else { depth_limit };
        }
    }

    fn game_so_far(&self, depth: usize, named: Option<Candidate>, fault: Fault) -> Counterexample {
        let record = Record { rounds: self.rounds[..depth].to_vec(), named, ..Record::new(self.challenge.game) };
        Counterexample::new(record, fault)
    }
}
