//! Solvers that run outside this process: an olympiad module, or a program on the line protocol.

mod adapter;
mod entry;
mod evidence;
mod inquiry;
mod lines;
mod link;
mod module;
mod pipe;
mod spot_check;
mod sweep;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use adapter::Adapter;
use lines::LineLink;
use link::Link;
use module::{ModuleLink, Orders};

use crate::adversary::Replay;
use crate::game::Protocol;
use crate::game::{Answer, Game};
use crate::olympiad::MODULE_NUMBERS;
use crate::process::{Language, Limits, ProcessError, Program, Source};
use crate::walk::{Challenge, Report, Walk, WalkError, indented};

/// Someone else's solver. Its code runs with the user's rights, unless its [`Limits`] have the sandbox.
#[derive(Debug)]
pub struct OutsideSolver {
    program: Program,
    is_module: bool,
    protocol: Protocol,
    limits: Limits,
    total_time: Duration,
}

/// Why an outside solver gets no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutsideError {
    /// It cannot be started.
    #[error(transparent)]
    Process(#[from] ProcessError),
    /// The walk cannot be made.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// The game does not fit the olympiad's interface.
    #[error("an olympiad module plays at most {MODULE_NUMBERS} numbers, not {}", .0.numbers())]
    TooManyForModule(Game),
}

impl OutsideSolver {
    /// A limit for [`Walk::max_games`] that suits a solver which plays each game from its start.
    pub const DEFAULT_MAX_GAMES: u64 = 1 << 22;

    /// The default for [`Self::with_total_time`].
    pub const DEFAULT_TOTAL_TIME: Duration = Duration::from_secs(600);

    /// A program on the line protocol, and its arguments.
    pub fn command(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self::new(Program::command(words), false)
    }

    /// Whether a file is for [`open`](Self::open): a source file by its name, or an executable by its first bytes.
    #[doc(hidden)]
    pub fn can_open(file: &Path) -> bool {
        let mut start = [0; 4];
        Language::of(file).is_some()
            || file.is_file()
                && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && matches!(&start, [b'#', b'!', ..] | b"\x7FELF" | b"\xCF\xFA\xED\xFE" | b"\xCA\xFE\xBA\xBE")
    }

    /// Takes an executable, or compiles a source file. With `adapters`, they and the source make a program
    /// on the line protocol. Alone, it is an olympiad module if it names that task's functions, else a program.
    pub fn open(file: &Path, adapters: &[PathBuf]) -> Result<Self, ProcessError> {
        Self::open_under(file, adapters, Limits::default())
    }

    /// The same with these limits for each move. If they have the sandbox, the compiler runs in it too.
    pub fn open_under(file: &Path, adapters: &[PathBuf], limits: Limits) -> Result<Self, ProcessError> {
        Ok(Self::build(file, adapters, limits)?.with_limits(limits))
    }

    fn build(file: &Path, adapters: &[PathBuf], limits: Limits) -> Result<Self, ProcessError> {
        if adapters.is_empty() && Language::of(file).is_none() {
            return Ok(Self::command([Path::new(".").join(file)]));
        }
        let mut solver = Source::read(file)?;
        if adapters.is_empty() && entry::is_module(&solver) {
            return match entry::build(solver.clone(), limits) {
                Err(error @ ProcessError::Compile(_)) if solver.mentions("main") => {
                    Program::build_under(&[solver], limits).map(|program| Self::new(program, false)).or(Err(error))
                }
                built => Ok(Self::new(built?, true)),
            };
        }
        let mut sources = adapters.iter().map(|adapter| Source::read(adapter)).collect::<Result<Vec<_>, _>>()?;
        while sources.iter().any(|source| source.name == solver.name) {
            solver.name.insert(0, '_');
        }
        sources.push(solver);
        // The first file is the program, so a header must not be.
        sources.sort_by_key(|source| source.language().is_none());
        Ok(Self::new(Program::build_under(&sources, limits)?, false))
    }

    fn new(program: Program, is_module: bool) -> Self {
        let (protocol, limits) = Default::default();
        Self { program, is_module, protocol, limits, total_time: Self::DEFAULT_TOTAL_TIME }
    }

    /// Sets how a program writes numbers. A module always counts from 0.
    pub fn with_protocol(self, protocol: Protocol) -> Self {
        if self.is_module { self } else { Self { protocol, ..self } }
    }

    /// Sets the limits for each move.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the time on the clock after which a verification stops, undecided unless it has found a fault.
    pub fn with_total_time(self, total_time: Duration) -> Self {
        Self { total_time, ..self }
    }

    /// Plays the solver against every adversary.
    pub fn verify(&self, walk: &Walk<'_>) -> Result<Report, OutsideError> {
        walk.check_limits()?;
        walk.challenges().iter().try_for_each(|challenge| self.require(challenge.game))?;
        inquiry::verify(self, walk)
    }

    /// [`Replay::run`] in a fresh process.
    #[doc(hidden)]
    pub fn replay(&self, games: &[(Challenge, Vec<Answer>)]) -> Result<Replay, OutsideError> {
        let game = games.first().ok_or(WalkError::NoChallenge)?.0.game;
        self.require(game)?;
        let mut player = self.player(game, None)?;
        let mut replay = Replay::run(&mut player, games, self.protocol);
        replay.notes.extend(printed_note(&player.close().printed));
        Ok(replay)
    }

    fn require(&self, game: Game) -> Result<(), OutsideError> {
        let fits = !self.is_module || game.numbers() <= MODULE_NUMBERS;
        if fits { Ok(()) } else { Err(OutsideError::TooManyForModule(game)) }
    }

    /// A fresh process. A module that has orders plays those games and no others.
    fn player(&self, game: Game, orders: Option<Orders<'_>>) -> Result<Adapter<'_>, ProcessError> {
        let link: Box<dyn Link> = match self.is_module {
            true => Box::new(ModuleLink::new(self, game, orders)?),
            false => Box::new(LineLink::new(self, game)?),
        };
        Ok(Adapter::new(link, self.protocol))
    }
}

/// The last lines that a solver printed beside its moves.
fn printed_note(printed: &str) -> Option<String> {
    const SHOWN: usize = 12;
    let lines: Vec<&str> = printed.trim_end().lines().collect();
    let last = &lines[lines.len().saturating_sub(SHOWN)..];
    (!last.is_empty())
        .then(|| format!("The last that it printed beside its moves:\n{}", indented(last.iter().copied())))
}
