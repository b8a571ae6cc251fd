//! The three readers of counts agree, and a plain number is what Rust reads.
#![no_main]

use ulam_game::internal::{grouped, is_ambiguous, parse_count, parse_count_list, parse_counts};
use ulam_game::text::CountError;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(plain) = text.parse::<u128>().ok().filter(|_| !text.starts_with('+')) {
        assert_eq!(parse_count(text), Ok(plain));
    }
    if let Ok(count) = parse_count(text) {
        let commas = grouped(count);
        assert_eq!([parse_count(&commas), parse_count(&commas.replace(',', "_"))], [Ok(count), Ok(count)]);
        // No number with commas is taken for a list in silence.
        assert!(count < 1000 || parse_count_list(&commas).is_err() || is_ambiguous(&commas));
    }
    if let Ok(ranges) = parse_count_list(text) {
        assert!(ranges.len() == text.split(',').count() && !ranges.iter().any(|range| range.is_empty()));
        let written: Vec<_> = ranges.iter().map(|range| format!("{}..{}", range.start(), range.end())).collect();
        assert_eq!(parse_count_list(&written.join(", ")), Ok(ranges));
    }
    if let Ok(counts) = parse_counts(text) {
        match parse_count_list(text) {
            Ok(ranges) => assert!(ranges.into_iter().flatten().eq(counts)),
            Err(error) => assert!(matches!(error, CountError::GroupedInList(_))),
        }
    }
});
