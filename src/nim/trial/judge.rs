//! Runs a solution on inputs, and compares what it prints with the closed rule's answers.

use rayon::prelude::*;

use super::files::Files;
use super::large::{Large, LargeInputs};
use super::shrink::{Shrink, shrink};
use super::{Failure, Fault, Phase, Trial};
use crate::nim::task::{Answer, Case};
use crate::process::{Ending, ProcessError, Program};
use crate::progress::{Progress, ProgressCounter};
use crate::text::{counted, decode, excerpt};

/// Shrinking stops after this much effort. A run costs 1, and more if it is long or runs out of time.
const SHRINK_EFFORT: usize = 3000;
const BYTES_FOR_ONE_EFFORT: usize = 50_000;
const TIMEOUT_EFFORT: usize = 600;

pub(super) struct Judge<'a> {
    pub(super) trial: &'a Trial,
    pub(super) program: &'a Program,
}

impl Judge<'_> {
    /// Tries each of the small `cases` alone, those with fewer and lower numbers first, and then the large inputs.
    pub(super) fn both_phases<C: Large + Shrink>(
        &self,
        mut cases: Vec<C>,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(Phase, Option<Phase>), ProcessError> {
        cases.sort_by_cached_key(|case| {
            let input = C::write(std::slice::from_ref(case));
            let numbers: Vec<u64> = input.split_whitespace().flat_map(str::parse).collect();
            (numbers.len(), numbers.iter().sum::<u64>(), numbers)
        });
        let inputs = LargeInputs::<C>::new(self.trial.seed);
        let counter = ProgressCounter::new(cases.len() + inputs.count(), progress);
        let small = self.phase(cases.len(), &|index| vec![cases[index].clone()], &counter)?;
        if small.failure.is_some() {
            return Ok((small, None));
        }
        let mut large = self.phase(inputs.count(), &|index| inputs.get(index), &counter)?;
        if let Some(failure) = &mut large.failure {
            self.shrink(inputs.get(large.passed as usize), failure)?;
        }
        Ok((small, Some(large)))
    }

    /// Runs the inputs in parallel, and finds the first that fails.
    fn phase<C: Case>(
        &self,
        inputs: usize,
        input: &(impl Fn(usize) -> Vec<C> + Sync),
        counter: &ProgressCounter<'_>,
    ) -> Result<Phase, ProcessError> {
        let run = |index| {
            counter.add(1);
            self.run(&input(index)).transpose().map(|failure| (index, failure))
        };
        let mut next = 0;
        while let Some((index, failure)) = (next..inputs).into_par_iter().by_uniform_blocks(32).find_map_first(run) {
            let failure = match failure? {
                // The other runs may have slowed it down.
                Failure { fault: Fault::Timeout, .. } => self.run(&input(index))?,
                failure => Some(failure),
            };
            if failure.is_some() {
                return Ok(Phase { inputs: inputs as u64, passed: index as u64, failure });
            }
            next = index + 1;
        }
        Ok(Phase { inputs: inputs as u64, passed: inputs as u64, failure: None })
    }

    /// Replaces `failure` by one of the same kind on a smaller input, as far as the effort allows.
    fn shrink<C: Shrink>(&self, mut cases: Vec<C>, failure: &mut Failure) -> Result<(), ProcessError> {
        let mut effort = 0;
        let stopped = shrink(&mut cases, &mut |cases| {
            effort += 1 + failure.input.len() / BYTES_FOR_ONE_EFFORT;
            if effort > SHRINK_EFFORT {
                return Err(None);
            }
            let smaller = self.run(cases)?;
            if smaller.as_ref().is_some_and(|smaller| smaller.fault == Fault::Timeout) {
                effort += TIMEOUT_EFFORT;
            }
            Ok(smaller.filter(|smaller| smaller.fault == failure.fault).map(|smaller| *failure = smaller).is_some())
        });
        stopped.err().flatten().map_or(Ok(()), Err)
    }

    fn run<C: Case>(&self, cases: &[C]) -> Result<Option<Failure>, ProcessError> {
        let (input, limits) = (C::write(cases), self.trial.limits);
        let (outcome, output) = match &self.trial.files {
            None => {
                let outcome = self.program.run(input.as_bytes(), limits)?;
                let output = decode(&outcome.output);
                (outcome, Ok(output))
            }
            Some((input_name, output_name)) => {
                let files = Files { input: input_name, output: output_name };
                let folder = files.lay_out(&input)?;
                let outcome = self.program.run_in(&folder, b"", limits)?;
                let output = files.read_output(&folder, limits.output);
                (outcome, output.ok_or_else(|| format!("it left no file {} to read", excerpt(output_name))))
            }
        };
        let answers = C::answers(cases);
        let (fault, reason) = match (outcome.ending, &output) {
            (Ending::Exited(0), Ok(output)) => match difference(&answers, output) {
                Some(reason) => (Fault::Wrong, reason),
                None => return Ok(None),
            },
            (Ending::Exited(0), Err(reason)) => (Fault::Wrong, reason.clone()),
            (ending @ Ending::Flooded(_), _) => (Fault::Wrong, format!("it {ending}")),
            (ending, _) => (if ending.is_timeout() { Fault::Timeout } else { Fault::Crash }, format!("it {ending}")),
        };
        let expected = answers.iter().map(|answer| format!("{}\n", answer.output)).collect();
        Ok(Some(Failure { fault, reason, input, expected, output: output.unwrap_or_default(), errors: outcome.errors }))
    }
}

/// The first word in which `output` differs from the answers. White space does not count.
fn difference(answers: &[Answer], output: &str) -> Option<String> {
    let mut words = output.split_whitespace();
    for (index, Answer { output: expected, reason, .. }) in answers.iter().enumerate() {
        let word = words.next();
        if word != Some(expected) {
            let case = if answers.len() > 1 { format!(" for case {}", index + 1) } else { String::new() };
            let word = word.map_or("nothing".into(), excerpt);
            return Some(format!("it printed {word}{case}, and the answer is {expected}: {reason}"));
        }
    }
    words.next().map(|word| format!("it printed {} after the {} due", excerpt(word), counted(answers.len(), "answer")))
}
