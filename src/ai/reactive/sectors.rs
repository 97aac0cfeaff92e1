//! Cutting a large battle into sectors, so that a go costs about the same however many units there
//! are. Most battles are a single sector.

use super::{army::whereabouts, group::Group, setting::Setting};
use crate::{
    model::{Hex, PerSide, Unit, UnitId},
    rules::reactive::{Ask, Board},
};

/// The most units that a sector of a large battle gives orders to. The rest of its room is for
/// their neighbours.
const MOST_LED: usize = 32;

pub struct Sector<'a> {
    /// Our units that it gives orders to.
    pub led: Vec<&'a Unit>,
    /// Those, and the nearest others of both sides.
    pub units: PerSide<Vec<&'a Unit>>,
}

#[derive(Clone, Copy)]
struct Located<'a> {
    unit: &'a Unit,
    at: Hex,
}

/// Those that have anything to do. They take it in turn to come first, unless a unit must act now.
pub fn sectors<'a>(setting: &Setting<'a>) -> impl Iterator<Item = Sector<'a>> {
    let board = setting.board;
    let side = setting.side;
    let armies: PerSide<Vec<Located>> = PerSide::from_fn(|side| {
        let roster = board.roster(side);
        let located = roster.filter_map(|unit| {
            let at = whereabouts(unit, board.turn)?;
            Some(Located { unit, at })
        });
        located.collect()
    });
    let is_small = armies.0.iter().all(|army| army.len() <= Group::MOST_UNITS);
    let most = if is_small {
        Group::MOST_UNITS
    } else {
        MOST_LED
    };
    let mut commands = Vec::new();
    divide(armies[side].clone(), most, &mut commands);
    let pressing = pressing_unit(board);
    let has_it = |command: &Vec<Located>| command.iter().any(|it| Some(it.unit.id) == pressing);
    let in_turn = board.round.goes[side] as usize % commands.len();
    let first = commands.iter().position(has_it).unwrap_or(in_turn);
    commands.rotate_left(first);
    commands.retain(|command| {
        let mut units = command.iter();
        has_it(command) || units.any(|it| can_act(board, it.unit))
    });
    commands.into_iter().map(move |command| Sector {
        led: command.iter().map(|it| it.unit).collect(),
        units: PerSide::from_fn(|side| nearest(&armies[side], &command)),
    })
}

fn can_act(board: &Board, unit: &Unit) -> bool {
    let round = board.round;
    !round.has_acted(unit.id) || (board.is_in_contact(unit) && !round.attacked.contains(&unit.id))
}

/// A unit that the next decision must be about.
fn pressing_unit(board: &Board) -> Option<UnitId> {
    let Some(question) = board.question() else {
        let due = board.due(board.round.to_act).first().map(|unit| unit.id);
        return board.round.arrival.map(|arrival| arrival.unit).or(due);
    };
    match question.ask {
        Ask::Losses { among, .. } => among.first().copied(),
        Ask::Retreat { options, .. } | Ask::Advance { options, .. } => {
            options.first().map(|&(unit, _)| unit)
        }
    }
}

/// Halves some units across their longer extent, until each part has at most `most`.
fn divide<'a>(mut units: Vec<Located<'a>>, most: usize, parts: &mut Vec<Vec<Located<'a>>>) {
    if units.len() <= most {
        parts.push(units);
        return;
    }
    let extent = |along: fn(Hex) -> i32| {
        let places = || units.iter().map(|it| along(it.at));
        places().max().unwrap_or(0) - places().min().unwrap_or(0)
    };
    if extent(|hex| hex.column) > extent(|hex| hex.row) {
        units.sort_by_key(|it| (it.at.column, it.at.row));
    } else {
        units.sort_by_key(|it| (it.at.row, it.at.column));
    }
    let rest = units.split_off(units.len() / 2);
    divide(units, most, parts);
    divide(rest, most, parts);
}

/// As much of an army as a sector has room for: those of the command, then the nearest to it.
fn nearest<'a>(army: &[Located<'a>], command: &[Located]) -> Vec<&'a Unit> {
    let mut army = army.to_vec();
    if army.len() > Group::MOST_UNITS {
        army.sort_by_cached_key(|other| {
            let is_outside = command.iter().all(|it| it.unit.id != other.unit.id);
            let distances = command.iter().map(|it| it.at.distance(other.at));
            (is_outside, distances.min())
        });
        army.truncate(Group::MOST_UNITS);
    }
    army.into_iter().map(|it| it.unit).collect()
}
