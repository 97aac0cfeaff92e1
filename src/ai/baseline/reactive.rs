//! The baseline players under the Reactive rules.

use std::collections::BTreeSet;

use rand::{
    RngExt,
    seq::{IteratorRandom, SliceRandom},
};

use crate::{
    model::{
        Hex, Kind, Side, Unit,
        reactive::{Attack, Move, ReactiveDecision},
    },
    rng::Rng,
    rules::reactive::{Ask, Board},
};

fn bombardments(board: &Board, gun: &Unit) -> Vec<ReactiveDecision> {
    let targets: BTreeSet<Hex> = board
        .roster(gun.side().enemy())
        .filter_map(Unit::at)
        .filter(|&hex| board.check_shot(gun, hex).is_ok())
        .collect();
    targets
        .into_iter()
        .map(|hex| {
            ReactiveDecision::Attack(Attack {
                targets: [hex].into(),
                guns: [gun.id].into(),
                ..Attack::default()
            })
        })
        .collect()
}

/// Any legal decision, of any kind.
pub fn random(board: &Board, rng: &mut Rng) -> ReactiveDecision {
    let side = board.awaited();
    let mut candidates = match board.question().map(|question| question.ask) {
        Some(Ask::Losses { among, .. }) => (0..8)
            .map(|_| {
                ReactiveDecision::Lose(among.iter().copied().filter(|_| rng.random()).collect())
            })
            .collect(),
        Some(Ask::Retreat { options, .. }) => options
            .into_iter()
            .map(|(unit, to)| ReactiveDecision::Retreat { unit, to })
            .collect(),
        Some(Ask::Advance { options, .. }) => options
            .into_iter()
            .map(|(unit, to)| ReactiveDecision::Advance { unit, to })
            .chain([ReactiveDecision::Stay])
            .collect(),
        None => random_goes(board, side, rng),
    };
    candidates.shuffle(rng);
    candidates
        .into_iter()
        .find(|go| board.check(go).is_ok())
        .unwrap_or_else(|| board.least_go())
}

fn random_goes(board: &Board, side: Side, rng: &mut Rng) -> Vec<ReactiveDecision> {
    let mut goes: Vec<ReactiveDecision> = [ReactiveDecision::Pass, ReactiveDecision::Done]
        .into_iter()
        .filter(|_| rng.random_ratio(1, 8))
        .collect();
    let able = board
        .roster(side)
        .filter(|unit| board.check_free(unit).is_ok() || board.is_in_contact(unit));
    for unit in able.sample(rng, 3).into_iter().chain(board.due(side)) {
        let is_gun = unit.kind() == Kind::Artillery;
        let moves = board.moves(
            unit,
            is_gun && rng.random(),
            unit.kind() == Kind::Cavalry && rng.random(),
        );
        let closing = moves
            .iter()
            .filter(|&(&hex, _)| board.in_enemy_zoc(side, hex))
            .choose(rng);
        goes.extend(
            moves
                .iter()
                .choose(rng)
                .into_iter()
                .chain(closing)
                .map(|(_, order)| ReactiveDecision::Move(order.clone())),
        );
        goes.extend(is_gun.then(|| {
            ReactiveDecision::Move(Move {
                limber: !unit.limbered,
                unlimber: unit.limbered,
                ..Move::along(unit.id, Vec::new())
            })
        }));
        goes.extend(bombardments(board, unit).into_iter().choose(rng));
        if let Some(target) = board.foes_of(unit).choose(rng) {
            let lowered = Attack {
                column: Some(rng.random_range(0..board.rules.tables.columns.len())),
                ..board.stack_fight(unit)
            };
            goes.extend(
                board
                    .strongest_fight(unit, Some(target))
                    .into_iter()
                    .chain([lowered])
                    .map(ReactiveDecision::Attack)
                    .chain([ReactiveDecision::Build(target)]),
            );
        }
    }
    goes
}

/// Everything heads for the nearest objective that the side does not hold, and attacks what it meets.
pub fn rush(board: &Board, objectives: &[Hex]) -> ReactiveDecision {
    if let Some(question) = board.question() {
        return match question.ask {
            Ask::Advance { options, .. } => options
                .first()
                .map_or(ReactiveDecision::Stay, |&(unit, to)| {
                    ReactiveDecision::Advance { unit, to }
                }),
            _ => question.suggestion,
        };
    }
    let side = board.round.to_act;
    let goals: Vec<Hex> = if objectives.is_empty() {
        board.roster(side.enemy()).filter_map(Unit::at).collect()
    } else {
        objectives.to_vec()
    };
    let remoteness = board.marching_distance(&goals);
    let attacks = board
        .roster(side)
        .filter_map(|unit| board.strongest_fight(unit, None))
        .map(ReactiveDecision::Attack);
    let shots = board
        .roster(side)
        .flat_map(|unit| bombardments(board, unit));
    let moves = board.roster(side).filter_map(|unit| {
        let (end, order) = board
            .moves(unit, unit.kind() == Kind::Artillery, false)
            .into_iter()
            .min_by_key(|&(hex, _)| remoteness(hex))?;
        unit.at()
            .is_none_or(|at| remoteness(end) < remoteness(at))
            .then_some(ReactiveDecision::Move(order))
    });
    attacks
        .chain(shots)
        .chain(moves)
        .find(|go| board.check(go).is_ok())
        .unwrap_or_else(|| board.least_go())
}
