//! A generated file, and the check that a stored one is up to date.
//!
//! Values must match byte for byte. Proofs need not: a better search finds others for the same claims.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ulam_game::certificate::{Certificate, Claim, Spelling, check_file, to_text};
use ulam_game::internal::{MAX_FILE_BYTES, excerpt, read_file};
use ulam_game::text::FileError;

pub struct Artifact {
    pub name: String,
    pub text: String,
    /// What it proves, if it is a file of certificates.
    claims: Option<Vec<Claim>>,
}

impl Artifact {
    pub fn new(name: impl Into<String>, text: String) -> Self {
        Self { name: name.into(), text, claims: None }
    }

    pub fn of_certificates(name: impl Into<String>, certificates: &[Certificate], spelling: Spelling) -> Self {
        let claims = certificates.iter().map(|certificate| certificate.claim().clone()).collect();
        Self { claims: Some(claims), ..Self::new(name, to_text(certificates, spelling)) }
    }

    /// Says where the file in `folder` is stale, if it is.
    pub fn compare(&self, folder: &Path) -> Result<Option<String>, FileError> {
        // A longer file differs within this much, with room left to quote the line.
        let enough = self.text.len() as u64 + 256;
        let (path, mut stored) = (folder.join(&self.name), Vec::new());
        let difference = match File::open(&path).and_then(|file| file.take(enough).read_to_end(&mut stored)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Some(" is missing".into()),
            Err(error) => return Err(FileError::Read(path, error)),
            Ok(_) if stored == self.text.as_bytes() => None,
            Ok(_) => match &self.claims {
                Some(claims) => other_claim(claims, &read_file(&path, MAX_FILE_BYTES)?),
                None => other_line(&self.text, &String::from_utf8_lossy(&stored)),
            },
        };
        Ok(difference.map(|difference| format!("{}{difference}", path.display())))
    }
}

fn other_claim(expected: &[Claim], stored: &str) -> Option<String> {
    let found = match check_file(stored) {
        Ok(found) => joined(found),
        Err(error) => return Some(format!(", {error}")),
    };
    let (_, pair) = first_difference(joined(expected.to_vec()), found)?;
    let [expected, found] =
        pair.map(|claim| claim.map_or("the end of the file".into(), |claim| format!("\"{claim}\"")));
    Some(format!(": expected {expected}, found {found}"))
}

/// Sizes of equal value may be proved in one certificate or in several.
fn joined(mut claims: Vec<Claim>) -> Vec<Claim> {
    claims.dedup_by(|later, earlier| match (earlier, later) {
        (Claim::Numbers { numbers, lies, questions }, Claim::Numbers { numbers: more, lies: e, questions: q })
            if (*lies, &*questions) == (*e, q) && numbers.end() < more.start() =>
        {
            *numbers = *numbers.start()..=*more.end();
            true
        }
        _ => false,
    });
    claims
}

fn other_line(expected: &str, found: &str) -> Option<String> {
    let (line, pair) = first_difference(expected.split_inclusive('\n'), found.split_inclusive('\n'))?;
    let words = pair.map(|line| line.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")));
    let [expected, mut found] =
        words.clone().map(|line| line.map_or("the end of the file".into(), |line| excerpt(&line)));
    if words[0] == words[1] {
        found = "the same words with other spacing or another line ending".into();
    }
    Some(format!(", line {line}: expected {expected}, found {found}"))
}

/// The place, from 1, and the two items. A list that has ended has none.
fn first_difference<I: IntoIterator<Item: PartialEq>>(one: I, other: I) -> Option<(usize, [Option<I::Item>; 2])> {
    let (mut one, mut other) = (one.into_iter(), other.into_iter());
    let pairs = std::iter::repeat_with(|| [one.next(), other.next()]).take_while(|pair| pair != &[None, None]);
    (1..).zip(pairs).find(|(_, [one, other])| one != other)
}
