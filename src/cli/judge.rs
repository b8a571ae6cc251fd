//! `ulam judge`

use super::{Console, Status};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Console) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}
