//! The computer's Reactive go: the best fight that it can build, or else the best place for a unit to stand.

mod assaults;
mod deployment;
mod field;
mod fights;

use rand::Rng;

use self::field::Field;
use super::{Player, Whim, knob, tasks::best};
use crate::{
    model::{Side, reactive::Go},
    rehearsal::after_go,
    view::{
        SideView,
        reactive::{Ask, Contest, Question},
    },
};

pub fn go(view: &SideView, contest: &Contest, level: Player, whim: &mut Whim) -> Go {
    let field = Field::new(view, contest, level);
    let mut options = match contest.question() {
        Some(question) => answers(&field, question),
        None => field.options(),
    };
    options.sort_by(|one, other| other.0.total_cmp(&one.0));
    let legal = options.into_iter().filter(|(_, go)| contest.check(go).is_ok());
    let chosen = if level == Player::Hard {
        let seed = whim.next_u64();
        let shortlist: Vec<_> = legal.take(knob("list", 4.0) as usize).collect();
        let is_open = shortlist.len() > 1;
        best(shortlist.into_iter().rev().map(|(worth, go)| {
            (worth - if is_open { knob("reply", 0.5) * riposte(view, &go, contest.awaited(), seed) } else { 0.0 }, go)
        }))
    } else {
        { legal }.next()
    };
    chosen.map_or_else(|| contest.least_go(), |(_, go)| go)
}

/// What the enemy could make of the position after a go. A fight's dice are left out of it.
fn riposte(view: &SideView, go: &Go, side: Side, seed: u64) -> f32 {
    let mut after = if matches!(go, Go::Attack(_)) { view.clone() } else { after_go(view, go.clone(), seed) };
    // Those that have acted will be fresh again by the time that it matters.
    after.round = Default::default();
    let Some(contest) = after.contest() else { return 0.0 };
    Field::of_side(&after, &contest, side.enemy(), Player::Normal)
        .assaults()
        .iter()
        .map(|assault| assault.gain)
        .fold(0.0, f32::max)
}

fn answers(field: &Field, question: Question) -> Vec<(f32, Go)> {
    let contest = field.contest;
    match question.ask {
        Ask::Losses { .. } => vec![(0.0, question.suggestion)],
        Ask::Retreat { options, .. } => options
            .into_iter()
            .map(|(unit, to)| (field.merit(contest.unit(unit), to), Go::Retreat { unit, to }))
            .collect(),
        Ask::Advance { options, .. } => {
            let advances = options
                .into_iter()
                .map(|(id, to)| (field.gain_by_moving(contest.unit(id), to), Go::Advance { unit: id, to }));
            advances.chain([(0.0, Go::Stay)]).collect()
        }
    }
}
