//! What a person types during a game.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Read, Write};

use anyhow::{Context, ensure};
use ulam_game::game::{Answer, Candidate, Question};
use ulam_game::internal::{is_ambiguous, is_digit_group, parse_count, prompts, read_set};

use super::Session;

const MAX_LINE_BYTES: usize = 1 << 20;

/// Stdin as lines of text.
pub(super) struct Keyboard {
    decoder: RefCell<encoding_rs::Decoder>,
    is_after_cr: Cell<bool>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { decoder: encoding_rs::UTF_8.new_decoder().into(), is_after_cr: false.into() }
    }

    /// A line with its end, or nothing once the input has ended.
    fn read_line(&self) -> anyhow::Result<String> {
        let mut line = String::new();
        for byte in io::stdin().lock().bytes() {
            line.reserve(16);
            _ = self.decoder.borrow_mut().decode_to_string(&[byte.context("cannot read the reply")?], &mut line, false);
            ensure!(line.len() < MAX_LINE_BYTES, "a reply is longer than the limit of 1 MiB");
            if line == "\n" && self.is_after_cr.take() {
                line.clear();
            } else if line.ends_with(['\n', '\r']) {
                self.is_after_cr.set(line.ends_with('\r'));
                break;
            }
        }
        Ok(line)
    }
}

/// What a person who asks may type.
pub(super) enum Command {
    Ask(Question),
    Name(Candidate),
    Hint,
}

pub(super) fn read_answer(text: &str) -> Result<Answer, String> {
    match text {
        "y" | "yes" | "t" | "tak" => Ok(Answer::Yes),
        "n" | "no" | "nie" => Ok(Answer::No),
        _ => Err("Type y or n, or q to quit.".into()),
    }
}

impl Session<'_> {
    /// Asks until the reply makes sense.
    pub(super) fn read<T>(&self, prompt: &str, parse: impl Fn(&str) -> Result<T, String>) -> anyhow::Result<Option<T>> {
        loop {
            // If nobody reads the prompts, the game goes on like any command with a closed pipe.
            let _ = write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush());
            let line = self.keyboard.read_line()?;
            // Only a terminal ends the prompt's line, as it shows what is typed.
            if !line.ends_with(['\n', '\r']) || !io::stdin().is_terminal() {
                self.console.print("")?;
            }
            let reply = line.trim().to_lowercase();
            if line.is_empty() || ["q", "quit", "exit"].contains(&reply.as_str()) {
                return Ok(None);
            } else if !reply.is_empty() {
                match parse(&reply) {
                    Ok(value) => return Ok(Some(value)),
                    Err(advice) => self.console.print(format_args!("     {advice}"))?,
                }
            }
        }
    }

    pub(super) fn read_command(&self, text: &str) -> Result<Command, String> {
        self.refuse_grouped(text)?;
        match text.strip_prefix('!') {
            Some(number) => self.read_number(number).map(Command::Name),
            None if text == "hint" => Ok(Command::Hint),
            None => match self.read_comparison(text).or_else(|| self.read_set(text)) {
                Some(question) if self.referee.allows(&question) => Ok(Command::Ask(question)),
                Some(_) => Err("Only comparisons may be asked, like `< 5` or `>= 5`.".into()),
                None => Err(format!(
                    "The numbers are {}. Ask with {}, or type `! NUMBER`, `hint` or q.",
                    self.span(),
                    prompts(self.record.game.ask()).1
                )),
            },
        }
    }

    /// `< 5`, `x >= 5` and the like.
    fn read_comparison(&self, text: &str) -> Option<Question> {
        let text = text.trim_start_matches(['x', ' ']).trim_end_matches('?');
        let (sign, number) = text.split_at(text.find(|letter| !"<>=".contains(letter))?);
        let (number, last) = (self.read_number(number).ok()?, self.record.game.last());
        let range = match sign {
            "<" => 0..=number.checked_sub(1)?,
            "<=" => 0..=number,
            ">" => number.checked_add(1)?..=last,
            ">=" => number..=last,
            _ => return None,
        };
        Some(Question::from_iter([range]))
    }

    pub(super) fn read_number(&self, text: &str) -> Result<Candidate, String> {
        self.refuse_grouped(text)?;
        let sole = self.read_set(text).filter(|set| set.count() == 1).and_then(|set| set.last());
        sole.ok_or_else(|| format!("Name one number from {}.", self.span()))
    }

    /// Commas and spaces part the numbers of a set, so `1-500,000` would ask about 0 to 500.
    fn refuse_grouped(&self, text: &str) -> Result<(), String> {
        let is_number = |word| is_ambiguous(word) && parse_count(word).is_ok_and(|n| n <= self.record.game.numbers());
        match text.split([' ', '-', '.', '!']).any(is_number) || text.split([',', ' ']).skip(1).any(is_digit_group) {
            true => Err("Write each number without commas or spaces, and put a space between numbers.".into()),
            false => Ok(()),
        }
    }

    /// `1 - 4` and `1..4` are ranges too.
    fn read_set(&self, text: &str) -> Option<Question> {
        let text = text.replace("..", "-").split('-').map(str::trim).collect::<Vec<_>>().join("-");
        read_set(self.protocol, &text, self.record.game).ok().filter(|set| set.count() > 0)
    }
}
