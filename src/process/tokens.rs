//! The words and marks of a source file, without its comments and strings. It is no parser: just
//! enough to find a class's name, or to see whether a function is called.

use super::source::Language;

pub(super) fn tokens(mut text: &[u8], language: Language) -> Vec<&[u8]> {
    let mut tokens = Vec::new();
    while let [first, ..] = text {
        if let Some(rest) = after_comment_or_string(text, language) {
            text = rest;
            continue;
        }
        let (token, rest) = text.split_at(text.iter().take_while(|&&byte| is_letter(byte)).count().max(1));
        tokens.extend((!first.is_ascii_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

pub(super) fn is_word(token: &[u8]) -> bool {
    token.iter().copied().all(is_letter)
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn after_comment_or_string(text: &[u8], language: Language) -> Option<&[u8]> {
    let is_pascal = language == Language::Pascal;
    let brackets: &[(&str, &str)] = match is_pascal {
        true => &[("//", "\n"), ("{", "}"), ("(*", "*)"), ("'", "'")],
        false => &[("//", "\n"), ("/*", "*/"), (r#"""""#, r#"""""#), ("\"", "\""), ("'", "'")],
    };
    let &(open, close) = brackets.iter().find(|(open, _)| text.starts_with(open.as_bytes()))?;
    let is_string = open == close;
    let mut rest = &text[open.len()..];
    while !rest.starts_with(close.as_bytes()) {
        rest = match rest {
            [b'\\', _, rest @ ..] if is_string && !is_pascal => rest,
            // A quote that is never closed, as in C++'s 1'000, hides no more than its line.
            [b'\n', ..] if is_string && open.len() == 1 => return Some(rest),
            [_, rest @ ..] => rest,
            [] => return Some(rest),
        };
    }
    Some(&rest[close.len()..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_left_out_even_if_they_never_end() {
        for (language, text, expected) in [
            (Language::Java, "a/*b*/.c(\"\\\"}\",'{')//d\n\"\"\"\ne\"\n\"\"\"$f /* g", "a . c ( , ) $f"),
            (Language::Cpp, "x = 1'000;\ny \"\\", "x = 1 y"),
            (Language::Pascal, r"a{b}(*c*):='\'+d; { e", "a : = + d ;"),
        ] {
            assert_eq!(tokens(text.as_bytes(), language).join(&b' '), expected.as_bytes());
        }
    }
}
