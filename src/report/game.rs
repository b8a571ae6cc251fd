//! One game, step by step: the solver asks, and the referee keeps the two sets.

use std::ops::RangeInclusive;

use super::markup::listed;
use super::{Fields, NUMBERS};
use crate::certificate::Certificate;
use crate::game::{Answer, Candidate, Count, Game, Move, Player, Question};
use crate::strategy::CertificateSolver;
use crate::walk::Referee;

const SECRET: Candidate = 1337;

/// The question, counted from 1, whose answer is false.
const LIE: usize = 4;

/// Up to so many candidates are written out; by then the strip shows only hairlines.
const MAX_WRITTEN_OUT: Count = 24;

pub(super) struct Step {
    /// There is none at the start.
    round: Option<(Question, Answer)>,
    /// The truthful and the one-lie candidates afterwards.
    sets: [Question; 2],
}

impl Step {
    fn new(round: Option<(Question, Answer)>, referee: &Referee) -> Self {
        let charged = |lies| referee.runs().filter(|run| run.1 == lies).map(|run| run.0).collect();
        Self { round, sets: [0, 1].map(charged) }
    }

    pub fn position(&self) -> [Count; 2] {
        self.sets.each_ref().map(Question::count)
    }
}

pub(super) fn play(game: Game, certificate: &Certificate) -> Vec<Step> {
    const LEGAL: &str = "a checked strategy plays any game with one lie to its end";
    let mut solver = CertificateSolver::new(std::slice::from_ref(certificate));
    solver.new_game(game).expect(LEGAL);
    let mut referee = Referee::new(game);
    let mut steps = vec![Step::new(None, &referee)];
    while let Move::Ask(question) = solver.next_move().expect(LEGAL) {
        let answer = if question.contains(SECRET) != (steps.len() == LIE) { Answer::Yes } else { Answer::No };
        referee = referee.after(question, answer).expect(LEGAL);
        steps.push(Step::new(Some((question.clone(), answer)), &referee));
        solver.answer(answer).expect(LEGAL);
    }
    assert_eq!([solver.result(), referee.sole()], [Some(SECRET); 2], "{LEGAL}");
    steps
}

pub(super) fn fields(steps: &[Step]) -> Fields {
    let ruler = (0..NUMBERS).step_by(NUMBERS as usize / 4).chain([NUMBERS - 1]);
    vec![
        ("@SECRET@", SECRET.to_string()),
        ("@LIE@", LIE.to_string()),
        ("@LAST_NUMBER@", (NUMBERS - 1).to_string()),
        ("@RULER@", ruler.map(|number| format!("<span>{number}</span>")).collect()),
        ("@STEPS@", steps.iter().enumerate().map(|(index, step)| item(index, step)).collect()),
    ]
}

fn item(index: usize, step: &Step) -> String {
    let said =
        step.round.as_ref().map_or("<b>Start.</b> Any number may be the secret.".into(), |(question, answer)| {
            let verb = if question.count() == 1 { "Is it" } else { "Is it among" };
            let answer = if *answer == Answer::Yes { "Yes." } else { "No." };
            let lie = if index == LIE { " <mark>This is the lie.</mark>" } else { "" };
            format!("<b>{index}.</b> {verb} {}? <b>{answer}</b>{lie}", listed(question.ranges().map(span)))
        });
    let [truthful, one_lie] = step.position();
    let left = format!(r#"<b class="truthful">{truthful}</b> truthful, <b class="one-lie">{one_lie}</b> one-lie"#);
    let names = if truthful + one_lie <= MAX_WRITTEN_OUT { written_out(step) } else { String::new() };
    format!("<li><p class=\"said\">{said}</p><p class=\"left\">{left}</p>\n{}{names}</li>\n", strip(step))
}

fn span(range: RangeInclusive<Candidate>) -> String {
    let (first, last) = range.into_inner();
    if first == last { first.to_string() } else { format!("<span>{first}–{last}</span>") }
}

/// The numbers from left to right. The sets differ in height as well as in colour.
fn strip(Step { round, sets: [truthful, one_lie] }: &Step) -> String {
    let bars = |class: &str, set: &Question, top: u32, height: u32| {
        let bar = |range: RangeInclusive<_>| format!("M{0} {top}H{1}v{height}H{0}z", range.start(), range.end() + 1);
        format!(r#"<path class="{class}" d="{}"/>"#, set.ranges().map(bar).collect::<String>())
    };
    let layers = [
        bars("track", &Question::from_iter([0..=Candidate::from(NUMBERS) - 1]), 6, 18),
        round.as_ref().map_or(String::new(), |(question, _)| bars("asked", question, 0, 2)),
        bars("one-lie", one_lie, 15, 9),
        bars("truthful", truthful, 6, 18),
    ];
    let frame = format!(r#"viewBox="0 0 {NUMBERS} 24" preserveAspectRatio="none""#);
    format!(r#"<svg class="strip" aria-hidden="true" {frame}>{}</svg>"#, layers.concat())
}

fn written_out(step: &Step) -> String {
    let group = |(set, class): (&Question, &str)| {
        let numbers: String = set.ranges().flatten().map(|number| format!(" <span>{number}</span>")).collect();
        (set.count() > 0).then(|| format!("<span class=\"{class}\">{class}:{numbers}</span>"))
    };
    let groups: Vec<String> = step.sets.iter().zip(["truthful", "one-lie"]).filter_map(group).collect();
    format!("\n<p class=\"names\">{}</p>", groups.join(" "))
}
