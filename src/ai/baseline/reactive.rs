//! The baseline players under the Reactive rules.

use std::collections::BTreeSet;

use rand::{
    RngExt,
    seq::{IteratorRandom, SliceRandom},
};

use crate::{
    ai::{lookups::objectives_to_take, ranking::first_legal},
    knowledge::SideView,
    model::{
        Hex, Kind, Score, Unit,
        reactive::{Attack, Move, ReactiveDecision},
    },
    rng::Rng,
    rules::reactive::{Ask, Board, Question},
};

/// The random sets of units that are tried as losses. Most are too few or too many.
const LOSSES_TRIED: usize = 8;
/// The units that a random go is drawn for, besides those that owe an attack.
const UNITS_TRIED: usize = 3;

/// Any legal decision, of any kind.
pub fn random(board: &Board, rng: &mut Rng) -> ReactiveDecision {
    let mut candidates = match board.question() {
        Some(question) => random_answers(question.ask, rng),
        None => random_goes(board, rng),
    };
    candidates.shuffle(rng);
    first_legal(board, candidates)
}

fn random_answers(ask: Ask, rng: &mut Rng) -> Vec<ReactiveDecision> {
    let mut answers = Vec::new();
    match ask {
        Ask::Losses { among, .. } => {
            for _ in 0..LOSSES_TRIED {
                let mut lost = among.clone();
                lost.retain(|_| rng.random());
                answers.push(ReactiveDecision::Lose(lost));
            }
        }
        Ask::Retreat { options, .. } => {
            for (unit, to) in options {
                answers.push(ReactiveDecision::Retreat { unit, to });
            }
        }
        Ask::Advance { options, .. } => {
            for (unit, to) in options {
                answers.push(ReactiveDecision::Advance { unit, to });
            }
            answers.push(ReactiveDecision::Stay);
        }
    }
    answers
}

fn random_goes(board: &Board, rng: &mut Rng) -> Vec<ReactiveDecision> {
    let side = board.awaited();
    let mut goes = Vec::new();
    for go in [ReactiveDecision::Pass, ReactiveDecision::Done] {
        if rng.random_ratio(1, 8) {
            goes.push(go);
        }
    }
    let mut units = board
        .roster(side)
        .filter(|unit| board.check_free(unit).is_ok() || board.is_in_contact(unit))
        .sample(rng, UNITS_TRIED);
    units.extend(board.due(side));
    for unit in units {
        add_random_moves(&mut goes, board, unit, rng);
        add_random_attacks(&mut goes, board, unit, rng);
    }
    goes
}

/// A move anywhere, into contact and off the map, and for guns a change between limbered and
/// deployed.
fn add_random_moves(goes: &mut Vec<ReactiveDecision>, board: &Board, unit: &Unit, rng: &mut Rng) {
    let is_gun = unit.kind() == Kind::Artillery;
    let unlimber = is_gun && rng.random();
    let charge = unit.kind() == Kind::Cavalry && rng.random();
    let moves = board.moves(unit, unlimber, charge);
    let into_contact = moves
        .iter()
        .filter(|&(&hex, _)| board.in_enemy_zoc(unit.side(), hex))
        .choose(rng);
    if let Some((_, anywhere)) = moves.iter().choose(rng) {
        goes.push(ReactiveDecision::Move(anywhere.clone()));
    }
    if let Some((_, into_contact)) = into_contact {
        goes.push(ReactiveDecision::Move(into_contact.clone()));
    }
    if let Some(exit) = board.exit_moves(unit).into_values().choose(rng) {
        goes.push(ReactiveDecision::Move(exit));
    }
    if is_gun {
        goes.push(ReactiveDecision::Move(Move {
            limber: !unit.limbered,
            unlimber: unit.limbered,
            ..Move::along(unit.id, Vec::new())
        }));
    }
}

/// A bombardment, the strongest fight, a fight in a random column, and a declaration of Building.
fn add_random_attacks(goes: &mut Vec<ReactiveDecision>, board: &Board, unit: &Unit, rng: &mut Rng) {
    if let Some(bombardment) = bombardments(board, unit).into_iter().choose(rng) {
        goes.push(bombardment);
    }
    if !board.may_attack(unit) {
        return;
    }
    let Some(target) = board.foes_of(unit).choose(rng) else {
        return;
    };
    if let Some(strongest) = board.strongest_fight(unit, Some(target)) {
        goes.push(ReactiveDecision::Attack(strongest));
    }
    goes.push(ReactiveDecision::Attack(Attack {
        column: Some(rng.random_range(0..board.rules.tables.columns.len())),
        ..board.stack_fight(unit)
    }));
    goes.push(ReactiveDecision::Build(target));
}

/// Everything heads for the nearest objective that the side lacks, or exit that pays, and attacks
/// what it meets.
pub fn rush(view: &SideView, board: &Board) -> ReactiveDecision {
    if let Some(question) = board.question() {
        return rush_answer(question);
    }
    let side = board.round.to_act;
    let mut goals: Vec<Hex> = objectives_to_take(view).collect();
    let exits = board.setup.sides[side].exits.iter();
    let paying = exits.filter(|exit| exit.points > 0);
    goals.extend(paying.flat_map(|exit| &exit.at));
    if goals.is_empty() {
        goals.extend(board.roster(side.enemy()).filter_map(Unit::at));
    }
    let distance = board.marching_distance(&goals);
    let fights = board
        .roster(side)
        .filter_map(|unit| board.strongest_fight(unit, None))
        .map(ReactiveDecision::Attack);
    let shots = board
        .roster(side)
        .flat_map(|unit| bombardments(board, unit));
    let exits = board
        .roster(side)
        .filter_map(|unit| paying_exit(board, unit));
    let moves = board
        .roster(side)
        .filter_map(|unit| move_nearer(board, unit, &distance));
    first_legal(board, fights.chain(shots).chain(exits).chain(moves))
}

fn paying_exit(board: &Board, unit: &Unit) -> Option<ReactiveDecision> {
    let mut exits = board.exit_moves(unit).into_iter();
    let (_, order) = exits.find(|&(hex, _)| board.exit_score(unit, hex) > Score::default())?;
    Some(ReactiveDecision::Move(order))
}

/// It always advances, and otherwise does as the rules suggest.
fn rush_answer(question: Question) -> ReactiveDecision {
    match question.ask {
        Ask::Advance { options, .. } => match options.first() {
            Some(&(unit, to)) => ReactiveDecision::Advance { unit, to },
            None => ReactiveDecision::Stay,
        },
        Ask::Losses { .. } | Ask::Retreat { .. } => question.suggestion,
    }
}

/// The move that ends nearest to a goal, unless the unit is as near already.
fn move_nearer(
    board: &Board,
    unit: &Unit,
    distance: impl Fn(Hex) -> u32,
) -> Option<ReactiveDecision> {
    let unlimber = unit.kind() == Kind::Artillery;
    let charge = false;
    let moves = board.moves(unit, unlimber, charge);
    let (end, order) = moves.into_iter().min_by_key(|&(hex, _)| distance(hex))?;
    let is_nearer = unit.at().is_none_or(|at| distance(end) < distance(at));
    is_nearer.then_some(ReactiveDecision::Move(order))
}

/// Every bombardment that a gun could make alone.
fn bombardments(board: &Board, gun: &Unit) -> Vec<ReactiveDecision> {
    let targets: BTreeSet<Hex> = board
        .roster(gun.side().enemy())
        .filter_map(Unit::at)
        .filter(|&hex| board.check_shot(gun, hex).is_ok())
        .collect();
    let attacks = targets.into_iter().map(|hex| Attack {
        targets: [hex].into(),
        guns: [gun.id].into(),
        ..Attack::default()
    });
    attacks.map(ReactiveDecision::Attack).collect()
}
