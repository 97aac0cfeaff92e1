//! The baseline players under the Reactive rules.

use std::collections::BTreeSet;

use rand::{
    RngExt,
    seq::{IteratorRandom, SliceRandom},
};

use crate::{
    ai::Whim,
    model::{
        Hex, Kind, Side, Unit,
        reactive::{Attack, Go, Move},
    },
    rules::reactive::{Ask, Contest},
};

fn bombardments(contest: &Contest, gun: &Unit) -> Vec<Go> {
    let targets: BTreeSet<Hex> = contest
        .roster(gun.side().enemy())
        .filter_map(Unit::at)
        .filter(|&hex| contest.check_shot(gun, hex).is_ok())
        .collect();
    targets
        .into_iter()
        .map(|hex| Go::Attack(Attack { targets: [hex].into(), guns: [gun.id].into(), ..Attack::default() }))
        .collect()
}

/// Any legal decision, of any kind.
pub fn random(contest: &Contest, whim: &mut Whim) -> Go {
    let side = contest.awaited();
    let mut candidates = match contest.question().map(|question| question.ask) {
        Some(Ask::Losses { among, .. }) => {
            (0..8).map(|_| Go::Lose(among.iter().copied().filter(|_| whim.random()).collect())).collect()
        }
        Some(Ask::Retreat { options, .. }) => options.into_iter().map(|(unit, to)| Go::Retreat { unit, to }).collect(),
        Some(Ask::Advance { options, .. }) => {
            options.into_iter().map(|(unit, to)| Go::Advance { unit, to }).chain([Go::Stay]).collect()
        }
        None => random_goes(contest, side, whim),
    };
    candidates.shuffle(whim);
    candidates.into_iter().find(|go| contest.check(go).is_ok()).unwrap_or_else(|| contest.least_go())
}

fn random_goes(contest: &Contest, side: Side, whim: &mut Whim) -> Vec<Go> {
    let mut goes: Vec<Go> = [Go::Pass, Go::Done].into_iter().filter(|_| whim.random_ratio(1, 8)).collect();
    let able = contest.roster(side).filter(|unit| contest.check_free(unit).is_ok() || contest.is_in_contact(unit));
    for unit in able.sample(whim, 3).into_iter().chain(contest.due(side)) {
        let is_gun = unit.kind() == Kind::Artillery;
        let moves = contest.moves(unit, is_gun && whim.random(), unit.kind() == Kind::Cavalry && whim.random());
        let closing = moves.iter().filter(|&(&hex, _)| contest.in_enemy_zoc(side, hex)).choose(whim);
        goes.extend(moves.iter().choose(whim).into_iter().chain(closing).map(|(_, order)| Go::Move(order.clone())));
        goes.extend(is_gun.then(|| {
            Go::Move(Move { limber: !unit.limbered, unlimber: unit.limbered, ..Move::along(unit.id, Vec::new()) })
        }));
        goes.extend(bombardments(contest, unit).into_iter().choose(whim));
        if let Some(target) = contest.foes_of(unit).choose(whim) {
            let lowered = Attack {
                column: Some(whim.random_range(0..contest.rules.tables.columns.len())),
                ..contest.stack_fight(unit)
            };
            goes.extend(
                contest
                    .strongest_fight(unit, Some(target))
                    .into_iter()
                    .chain([lowered])
                    .map(Go::Attack)
                    .chain([Go::Build(target)]),
            );
        }
    }
    goes
}

/// Everything heads for the nearest objective that the side does not hold, and attacks what it meets.
pub fn rush(contest: &Contest, objectives: &[Hex]) -> Go {
    if let Some(question) = contest.question() {
        return match question.ask {
            Ask::Advance { options, .. } => options.first().map_or(Go::Stay, |&(unit, to)| Go::Advance { unit, to }),
            _ => question.suggestion,
        };
    }
    let side = contest.round.to_act;
    let goals: Vec<Hex> = if objectives.is_empty() {
        contest.roster(side.enemy()).filter_map(Unit::at).collect()
    } else {
        objectives.to_vec()
    };
    let remoteness = contest.marching_distance(&goals);
    let attacks = contest.roster(side).filter_map(|unit| contest.strongest_fight(unit, None)).map(Go::Attack);
    let shots = contest.roster(side).flat_map(|unit| bombardments(contest, unit));
    let moves = contest.roster(side).filter_map(|unit| {
        let (end, order) = contest
            .moves(unit, unit.kind() == Kind::Artillery, false)
            .into_iter()
            .min_by_key(|&(hex, _)| remoteness(hex))?;
        unit.at().is_none_or(|at| remoteness(end) < remoteness(at)).then_some(Go::Move(order))
    });
    attacks.chain(shots).chain(moves).find(|go| contest.check(go).is_ok()).unwrap_or_else(|| contest.least_go())
}
