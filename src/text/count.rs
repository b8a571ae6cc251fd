//! Counts, and lists of them, in the forms that people type.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::excerpt;

/// Text that is not a count, or not a list of counts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// None of the accepted forms.
    #[error("{0} is not a count; write it like 2048, 2^11, 1e6 or 1_000_000")]
    Malformed(String),
    /// It does not fit 128 bits.
    #[error("{0} is too large")]
    TooLarge(String),
    /// A range that runs backwards.
    #[error("the range {0} is empty; write the smaller end first")]
    EmptyRange(String),
    /// A list in which a comma looks like a thousands separator.
    #[error("in {0}, commas separate the items of a list; write large numbers like 1_000_000 or 10^6")]
    GroupedInList(String),
}

/// Reads `2048`, `2^11`, `2**11`, `1e6`, `1_000_000`, `1,000,000` or a power with an offset, `2^20-1`.
pub fn parse_count(text: &str) -> Result<u128, CountError> {
    let text = text.trim();
    let value = match text.find(['+', '-']).map(|at| text.split_at(at)) {
        Some((power, offset)) if power.contains(['^', '*']) => {
            let combine = if offset.starts_with('+') { u128::checked_add } else { u128::checked_sub };
            term(power).zip(digits(&offset[1..])).map(|(power, offset)| combine(power?, offset?))
        }
        _ => term(text),
    };
    value.ok_or_else(|| CountError::Malformed(excerpt(text)))?.ok_or_else(|| CountError::TooLarge(excerpt(text)))
}

/// Reads counts and ranges with commas between them, such as `1..265,10^6`. Ranges include both ends.
pub fn parse_count_list(text: &str) -> Result<Vec<RangeInclusive<u128>>, CountError> {
    let range = |item: &str| {
        let (first, last) = item.split_once("..=").or(item.split_once("..")).unwrap_or((item, item));
        let range = parse_count(first)?..=parse_count(last)?;
        match range.is_empty() {
            true => Err(CountError::EmptyRange(excerpt(item))),
            false => Ok(range),
        }
    };
    items(text)?.map(range).collect()
}

/// Reads counts with commas between them, such as `4,72,0`.
pub fn parse_counts(text: &str) -> Result<Vec<u128>, CountError> {
    items(text)?.map(parse_count).collect()
}

fn items(list: &str) -> Result<impl Iterator<Item = &str>, CountError> {
    let looks_grouped = |item: &str| item.starts_with('0') && item.bytes().take_while(u8::is_ascii_digit).count() == 3;
    match list.split(',').skip(1).any(looks_grouped) {
        true => Err(CountError::GroupedInList(excerpt(list))),
        false => Ok(list.split(',')),
    }
}

/// `None` if the text is malformed, `Some(None)` if its value overflows.
type Parsed = Option<Option<u128>>;

fn term(text: &str) -> Parsed {
    let power = |base: Option<u128>, exponent: Option<u128>| base?.checked_pow(exponent?.try_into().ok()?);
    if let Some((base, exponent)) = text.split_once("**").or(text.split_once('^')) {
        Some(power(digits(base)?, digits(exponent)?))
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        let (factor, scale) = (digits(factor)?, power(Some(10), digits(exponent)?));
        Some(factor.zip(scale).and_then(|(factor, scale)| factor.checked_mul(scale)))
    } else {
        digits(text)
    }
}

fn digits(text: &str) -> Parsed {
    let text = text.trim();
    let groups: Vec<&str> = text.split([',', '_']).collect();
    let all_digits = groups.iter().all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    // "1,5" may be a decimal fraction or a list, so commas count only in groups of three.
    let thousands = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    (all_digits && (thousands || !text.contains(','))).then(|| groups.concat().parse().ok())
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_a_million() {
        for text in ["1000000", " 1_000_000 ", "1,000,000", "10^6", "10**6", "1e6", "100E4", "2^20-48576", "10 ^ 6+0"] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn what_is_not_a_count_is_refused() {
        for text in ["", "-1", "+1", "1.5", "1,5", "1,0000", "2^", "^2", "e6", "1e-3", "_1", "2^3^4", "٣", "1-20"] {
            assert!(matches!(parse_count(text), Err(CountError::Malformed(_))), "{text}");
        }
        for text in ["2^128", "1e39", "2^99999999999", &"9".repeat(40)] {
            assert!(matches!(parse_count(text), Err(CountError::TooLarge(_))), "{text}");
        }
    }

    #[test]
    fn a_list_holds_counts_and_inclusive_ranges() {
        assert_eq!(parse_count_list("1..265, 10^6,3..=4"), Ok(vec![1..=265, 1_000_000..=1_000_000, 3..=4]));
        assert!(matches!(parse_count_list("5..2"), Err(CountError::EmptyRange(_))));
        assert!(matches!(parse_count_list("1..2,048"), Err(CountError::GroupedInList(_))));
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 57_000_000].map(grouped), ["0", "999", "1,000", "57,000,000"]);
    }
}
