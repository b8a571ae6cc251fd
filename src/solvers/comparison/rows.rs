//! The file of a saved stage: a header, and a line of numbers for each row. `docs/formats.md` specifies it.

use std::fmt::Display;

use crate::game::{Ask, Count};
use crate::search::comparison::Stage;
use crate::text::{Lines, ParseError};

const FORMAT: &str = "ulam-rows";
const VERSION: u32 = 1;

pub fn write<const N: usize>(lies: u32, steps: u64, rows: impl Iterator<Item = [Count; N]>) -> String {
    let header = format!("{FORMAT} {VERSION}\nask {}\nlies {lies}\nsteps {steps}\n", Ask::Comparison.name());
    [header].into_iter().chain(rows.map(|row| row.map(|number| number.to_string()).join(" ") + "\n")).collect()
}

/// `take` makes a row of each line's numbers, or says what is wrong with them. There is at least one row.
pub fn read<Row, const N: usize>(
    text: &str,
    lies: u32,
    mut take: impl FnMut([Count; N]) -> Result<Row, String>,
) -> Result<Stage<Row>, ParseError> {
    let mut lines = Lines::new(text);
    expect(&mut lines, FORMAT, VERSION)?;
    expect(&mut lines, "ask", Ask::Comparison.name())?;
    expect(&mut lines, "lies", lies)?;
    let mut stage = Stage { rows: Vec::new(), steps: lines.setting("steps")? };
    for mut line in &mut lines {
        let mut numbers = [0; N];
        for number in &mut numbers {
            *number = line.parse("a number")?;
        }
        line.finish()?;
        stage.rows.push(take(numbers).map_err(|reason| line.error(reason))?);
    }
    if stage.rows.is_empty() { Err(lines.error("the file ends before its first row")) } else { Ok(stage) }
}

fn expect(lines: &mut Lines<'_>, name: &str, value: impl Display) -> Result<(), ParseError> {
    match lines.setting::<String>(name)? == value.to_string() {
        true => Ok(()),
        false => Err(lines.error(format!("expected `{name} {value}`"))),
    }
}
