//! The oracle for a strategy for every number of lies: written out for one number of them, it must
//! pass the ordinary rules, which weigh volumes and know nothing of perfect positions.

use std::collections::{BTreeMap, HashMap};

use ulam_game::game::Count;

enum Node {
    Perfect(usize),
    Ask([usize; 2], Vec<Count>),
}

/// Berlekamp's table, as the specification gives it.
#[derive(Default)]
struct Table(HashMap<(usize, usize), Count>);

impl Table {
    fn entry(&mut self, c: usize, i: usize) -> Count {
        if let Some(&known) = self.0.get(&(c, i)) {
            return known;
        }
        let entry = match (c, i) {
            (0, 0) => 3,
            (1, 0) => 1,
            (_, 0) => 0,
            (0, _) => 3 * self.entry(0, i - 1) + 2 * self.entry(1, i - 1),
            (1, _) => 2 * self.entry(0, i - 1) + self.entry(1, i - 1),
            _ => self.entry(c - 1, i - 1) + self.entry(c - 2, i - 1),
        };
        *self.0.entry((c, i)).or_insert(entry)
    }
}

/// The levels and the root of the first strategy in a text that has no short spelling.
fn parse(text: &str) -> (BTreeMap<usize, Vec<Node>>, usize) {
    let mut levels = BTreeMap::<usize, Vec<Node>>::new();
    for line in text.lines().skip(2) {
        let number = |word: &str| word.parse::<usize>().unwrap();
        let node = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["perfect", lies] => Node::Perfect(number(lies)),
            ["ask", yes, no, "=", ref counts @ ..] => Node::Ask(
                [number(yes) - 1, number(no) - 1],
                counts.iter().map(|count| count.parse().unwrap()).collect(),
            ),
            ["strategy", questions] => {
                levels.insert(number(questions), Vec::new());
                continue;
            }
            ["won", root] => return (levels, number(root) - 1),
            _ => continue,
        };
        levels.last_entry().unwrap().get_mut().push(node);
    }
    panic!("no strategy in {text}")
}

/// A file of version 1 which claims that `3e + extra` questions win so many numbers, for the e that
/// is `more` above the strategy's own. There is none if that takes more lies than such a file may have.
///
/// Each level has the strategy's nodes, and then every perfect position up to 32 lies.
pub fn lift(text: &str, numbers: Count, extra: usize, more: usize) -> Option<String> {
    let (levels, root) = parse(text);
    let top = levels.last_key_value()?.0 + 3 * more;
    let nodes = |questions: usize| Some(&levels.get(&questions.checked_sub(3 * more)?)?[..]);
    let perfect_entry = |questions: usize, lies: usize| nodes(questions).unwrap_or(&[]).len() + lies - questions / 3;
    let mut table = Table::default();
    let mut perfect = |questions: usize, lies: usize| {
        let row = 3 * lies + 2 - questions;
        let counts: Vec<Count> = (1..=lies).map(|k| 1 + table.entry(row, lies - k)).collect();
        let goes_on = counts.first() > Some(&1);
        let links = goes_on.then(|| [lies, lies - usize::from(row >= 2)].map(|h| perfect_entry(questions - 1, h)));
        (links, counts)
    };

    let lies = (top - extra) / 3;
    let mut lifted = format!("ulam-certificate 1\nask any\nclaim numbers {numbers} lies {lies} questions 0..{top}\n");
    for questions in 0..=top {
        let mut entries = Vec::new();
        for node in nodes(questions).unwrap_or(&[]) {
            entries.push(match node {
                Node::Perfect(lies) => perfect(questions, Some(lies + more).filter(|&lies| lies <= 32)?),
                Node::Ask(links, counts) => (Some(*links), [&vec![numbers; more], &counts[..]].concat()),
            });
        }
        entries.extend((questions / 3..=32).map(|lies| perfect(questions, lies)));
        lifted += &format!("strategy {questions}\n");
        for (links, counts) in entries {
            lifted += &links.map_or("last".into(), |[yes, no]| format!("ask {} {} =", yes + 1, no + 1));
            lifted.extend(counts.iter().map(|&count| format!(" {}", count.min(numbers))));
            lifted += "\n";
        }
    }
    (lies <= 32).then(|| format!("{lifted}won {}\nend\n", root + 1))
}
