//! Single games: the adversaries, samples, the interactor and replay.

mod hardest;
mod in_process;
mod interactor;
mod observed;
mod opponent;
mod overrun;
mod play;
mod random;
mod replay;
mod sample;
mod series;
mod streams;
mod test_file;

pub use hardest::Adversary;
pub use interactor::Interactor;
pub(crate) use observed::{ObservedFault, printed_note};
pub use opponent::{Lying, Opponent};
pub use play::{Played, play_game};
pub(crate) use random::Random;
pub use replay::Replay;
pub use sample::Sample;
pub use series::Script;
pub(crate) use series::{Instance, Planned, Restartable, Series};
pub use test_file::TestFile;
