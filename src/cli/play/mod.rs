//! `ulam play`

mod reply;

use anyhow::ensure;
use ulam_game::game::{Answer, Candidate, Game, Move, Player, Question};
use ulam_game::internal::{counted, prompts, write_comparison};
use ulam_game::verify::{Adversary, Challenge, OwnSolver, Protocol, Record, Referee, Round};

use super::args::{AskArg, GameArgs, NumberingArg};
use super::{Console, Status};
use reply::{Command, Keyboard, read_answer};

/// Play a game at the terminal, on either side
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ulam play
  ulam play ask -n 16 --ask comparison
  ulam play answer -n 10^6 --lies 2 --one-based")]
pub struct Args {
    /// What you do: answer while an optimal solver finds your number, or ask to find the adversary's
    #[arg(value_enum, default_value_t)]
    side: Side,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    ask: AskArg,

    #[command(flatten)]
    numbering: NumberingArg,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Side {
    #[default]
    Answer,
    Ask,
}

/// A game with a person. A method that returns `None` has seen them leave.
struct Session<'a> {
    console: &'a Console,
    protocol: Protocol,
    referee: Referee,
    record: Record,
    keyboard: Keyboard,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    ensure!(!console.json, "a game at the terminal has no --json");
    let game = args.game.game()?.with_ask(args.ask.ask);
    let protocol = args.numbering.protocol();
    let mut session = Session {
        console,
        protocol,
        referee: Referee::new(game),
        record: Record::new(game),
        keyboard: Keyboard::new(),
    };
    let ending = match args.side {
        Side::Answer => session.person_answers(game)?,
        Side::Ask => session.person_asks(game)?,
    };
    if ending.is_none() {
        console
            .print(format_args!("The game is left with {} possible.", counted(session.referee.count(), "number")))?;
    }
    Ok(ending.unwrap_or(Status::Undecided))
}

impl Session<'_> {
    fn person_answers(&mut self, game: Game) -> anyhow::Result<Option<Status>> {
        let solver = OwnSolver::built_in(&[game])?;
        let mut player = solver.player();
        player.new_game(game)?;
        let (span, lies) = (self.span(), counted(game.lies(), "lie"));
        self.console
            .print(format_args!("Think of a number from {span}. Answer y or n, with at most {lies}; q quits.\n"))?;
        let named = loop {
            let question = match player.next_move()? {
                Move::Name(number) => break number,
                Move::Ask(question) => shortened(question, &self.referee.possible()),
            };
            let prompt = format!("{:>3}. Is it {}? ", self.record.rounds.len() + 1, self.asked(&question));
            let Some(answer) = self.read(&prompt, read_answer)? else { return Ok(None) };
            let Some(after) = self.referee.after(&question, answer) else {
                self.console.print(format_args!("No number fits those answers with at most {lies}."))?;
                return Ok(Some(Status::Refuted));
            };
            player.answer(answer)?;
            self.referee = after;
            self.record.rounds.push(Round { question, answer });
        };
        let prompt = format!("\nYour number is {}. Right? ", self.protocol.write_number(named));
        if self.read(&prompt, read_answer)? != Some(Answer::No) {
            self.show_lies(named)?;
            return Ok(Some(Status::Holds));
        }
        let secret = self.read("Which was it? ", |text| self.read_number(text))?;
        secret.map_or(Ok(()), |secret| self.show_lies(secret))?;
        if secret != Some(named) {
            self.console.print(format_args!("Only {} fits with at most {lies}.", self.protocol.write_number(named)))?;
        }
        Ok(Some(if secret == Some(named) { Status::Holds } else { Status::Refuted }))
    }

    fn person_asks(&mut self, game: Game) -> anyhow::Result<Option<Status>> {
        let (is_it, how_to_ask) = prompts(game.ask());
        let (mut adversary, enough) = (Adversary::new(), Challenge::optimal(&[game])?[0].budget);
        let (span, lies) = (self.span(), counted(game.lies(), "lie"));
        self.console.print(format_args!(
            "I have a number from {span}, and tell at most {lies}. It can be found in {}.\n\
             Ask with {how_to_ask}, or type `! 5` to name it; `hint` shows what is left, q quits.\n",
            counted(enough, "question"),
        ))?;
        let named = loop {
            let prompt = format!("{:>3}. {is_it} ", self.record.rounds.len() + 1);
            match self.read(&prompt, |text| self.read_command(text))? {
                None => return Ok(None),
                Some(Command::Name(number)) => break number,
                Some(Command::Hint) => self.show_candidates()?,
                Some(Command::Ask(question)) => {
                    let answer;
                    (answer, self.referee) = adversary.answer(&self.referee, &question);
                    self.console.print(format_args!("     {answer}"))?;
                    self.record.rounds.push(Round { question, answer });
                }
            }
        };
        // The adversary settles on a number only now, and on another one if it can.
        let other = self.referee.possible().ranges().flatten().find(|&number| number != named);
        let (secret, asked) = (other.unwrap_or(named), counted(self.record.rounds.len(), "question"));
        let written = self.protocol.write_number(secret);
        self.console.print(match other {
            Some(_) => format!("\nNo, it is {written}."),
            None if self.record.rounds.len() > enough as usize => format!("\nRight, in {asked}; {enough} can do."),
            None => format!("\nRight, in {asked}. Well played."),
        })?;
        self.show_lies(secret)?;
        Ok(Some(if other.is_none() { Status::Holds } else { Status::Refuted }))
    }

    fn span(&self) -> String {
        format!("{} to {}", self.protocol.write_number(0), self.protocol.write_number(self.record.game.last()))
    }

    fn asked(&self, question: &Question) -> String {
        write_comparison(self.protocol, question, self.record.game).unwrap_or_else(|| self.spoken(question))
    }

    fn spoken(&self, set: &Question) -> String {
        let items = self.protocol.write_set(set).replace(' ', ", ");
        if set.count() == 1 { items } else { format!("in {{{items}}}") }
    }

    fn show_candidates(&self) -> anyhow::Result<()> {
        for lies in 0..=self.record.game.lies() {
            let class: Question = self.referee.runs().filter(|run| run.1 == lies).map(|run| run.0).collect();
            if class.count() > 0 {
                let (told, class) = (counted(lies, "lie"), self.spoken(&class));
                self.console.print(format_args!("     If I have told {told}, it is {class}."))?;
            }
        }
        Ok(())
    }

    fn show_lies(&self, secret: Candidate) -> anyhow::Result<()> {
        let (lies, secret) = (self.record.lies_against(secret), self.protocol.write_number(secret));
        self.console.print(match lies.len() {
            0 => format!("For {secret}, no answer was a lie."),
            1 => format!("For {secret}, answer {} was the lie:", lies[0]),
            count => format!("For {secret}, {count} answers were lies:"),
        })?;
        lies.into_iter().try_for_each(|number| {
            let Round { question, answer } = &self.record.rounds[number - 1];
            self.console.print(format_args!("{number:>3}. Is it {}? {answer}", self.asked(question)))
        })
    }
}

/// The same question in fewer ranges: a gap that holds no possible number is filled in.
fn shortened(question: &Question, possible: &Question) -> Question {
    let ranges: Vec<_> = question.ranges().collect();
    let gaps = ranges.windows(2).map(|pair| pair[0].end() + 1..=pair[1].start() - 1);
    let idle = gaps.filter(|gap| possible.ranges().all(|run| run.end() < gap.start() || gap.end() < run.start()));
    question.ranges().chain(idle).collect()
}
