//! Finds one strategy for every number of lies: an ordinary one for many lies, cut off at perfect positions.

use super::bounds::covers;
use super::descent::Decision;
use crate::certificate::{Level, MAX_QUESTIONS, Node, Strategy};
use crate::game::{Count, MAX_LIES};
use crate::search::Search;
use crate::search::wide::widened;

/// A strategy that wins so many numbers, at least three, in `3e + extra` questions for every e.
///
/// Its nodes without links are those of [`Node::perfect`].
pub(super) fn win_with_every_lie(search: &Search, numbers: Count, extra: u32) -> Option<Strategy> {
    // More lies leave more questions in which to reach a perfect position.
    for lies in (extra / 2 + 2..=MAX_LIES).step_by(3).take_while(|lies| 3 * lies + extra <= MAX_QUESTIONS) {
        let Decision::Won(ordinary) = search.decide(&vec![numbers; lies as usize + 1], 3 * lies + extra) else { break };
        if let Some(strategy) = cut_at_perfect_positions(&ordinary, numbers) {
            return Some(strategy);
        }
    }
    None
}

/// Fails if some line of play ends before a perfect position covers it.
fn cut_at_perfect_positions(ordinary: &Strategy, numbers: Count) -> Option<Strategy> {
    let (mut levels, mut reached) = (Vec::new(), vec![ordinary.root]);
    for Level { questions, entries, .. } in ordinary.levels.iter().rev() {
        let mut next = Vec::new();
        let mut renumber = |link: usize| {
            next.iter().position(|&known| known == link).unwrap_or_else(|| {
                next.push(link);
                next.len() - 1
            })
        };
        let cut = |&index: &usize| {
            let counts: Vec<Count> = entries[index].counts.iter().map(|&count| count.min(numbers)).collect();
            let perfect = Node::perfect(*questions, counts.len().max(*questions as usize / 3), numbers);
            let covering = perfect.filter(|perfect| covers(&widened::<i128>(&perfect.counts), &widened(&counts)));
            covering.or_else(|| Some(Node { counts, links: Some(entries[index].links?.map(&mut renumber)), line: 0 }))
        };
        let entries = reached.iter().map(cut).collect::<Option<_>>()?;
        levels.insert(0, Level { questions: *questions, entries, line: 0 });
        reached = next;
        if reached.is_empty() {
            break;
        }
    }
    Some(Strategy { levels, root: 0, line: 0 })
}
