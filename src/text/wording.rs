//! Numbers, and other people's text, as messages show them.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A whole number with commas between the thousands: `57,000,000`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its noun: `1 question`, `15 questions`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// A range with `between` between its ends, or its only number.
pub(crate) fn span<T: PartialEq + Display>(range: &RangeInclusive<T>, between: &str) -> String {
    let (first, last) = (range.start(), range.end());
    if first == last { first.to_string() } else { format!("{first}{between}{last}") }
}

/// A user's text as an error message may show it: quoted, escaped and cut short.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 48;
    let (shown, more) = text.char_indices().nth(SHOWN).map_or((text, ""), |(cut, _)| (&text[..cut], "..."));
    format!("{shown:?}{more}")
}

/// Another program's line, cut short and unable to steer the terminal.
pub(crate) fn printable(line: &str) -> String {
    const SHOWN: usize = 200;
    line.replace(char::is_control, " ").chars().take(SHOWN).collect()
}

/// Another program's lines, set off from ours and unable to steer the terminal.
pub(crate) fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("  | {}", printable(line))).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 57_000_000].map(grouped), ["0", "999", "1,000", "57,000,000"]);
    }

    #[test]
    fn an_excerpt_cannot_flood_or_steer_the_terminal() {
        assert_eq!(excerpt("\u{1B}[2J"), r#""\u{1b}[2J""#);
        assert_eq!(excerpt(&"ż".repeat(1000)).chars().count(), 53);
    }
}
