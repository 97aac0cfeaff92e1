//! One side's units, with the numbers and flags that the computer reads.

use std::collections::BTreeMap;

use super::{
    ground::Cell,
    group::{Group, Slot},
    setting::{Setting, When},
};
use crate::{
    model::{Hex, Kind, Side, Unit, UnitId, Whereabouts},
    rules::reactive::Casualties,
};

/// A unit with more MP than this is taken to have no more, which bounds the search for its moves.
pub const MOST_MP: usize = 24;

pub struct Brigade<'a> {
    pub unit: &'a Unit,
    pub strength: f32,
    /// What its loss would cost: its points, its use in the turns to come, and the army's morale.
    pub worth: f32,
    pub mp: usize,
    /// Where it stands as the go begins, or would enter the map.
    pub start: Cell,
    /// The MP that entering the map would take.
    pub entry_cost: usize,
}

/// The flags that change in a turn.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub on_map: Group,
    /// Those that can enter the map in this turn or the next.
    pub waiting: Group,
    /// Those that have neither moved nor attacked, and are due.
    pub fresh: Group,
    pub unfought: Group,
    pub owing: Group,
    pub limbered: Group,
    pub blown: Group,
    /// Guns that have defended.
    pub spent: Group,
    /// The worth of the units that have been lost since the go began.
    pub lost: f32,
}

pub struct Army<'a> {
    pub brigades: Vec<Brigade<'a>>,
    pub status: Status,
    pub guns: Group,
    pub cavalry: Group,
    pub fixed: Group,
    pub shaken: Group,
}

impl<'a> Army<'a> {
    /// `units` are at most [`Group::MOST_UNITS`], each on the map or due on it.
    pub fn new(setting: &Setting<'a>, side: Side, units: &[&'a Unit]) -> Self {
        let morale = Morale::new(setting, side);
        let mut brigades: Vec<Brigade> = units
            .iter()
            .filter_map(|unit| brigade(setting, &morale, unit))
            .collect();
        brigades.sort_by(|one, other| other.strength.total_cmp(&one.strength));
        let those = |is_member: &dyn Fn(&Unit) -> bool| {
            let mut group = Group::NONE;
            for (slot, brigade) in brigades.iter().enumerate() {
                group.set(slot, is_member(brigade.unit));
            }
            group
        };
        let board = setting.board;
        let round = board.round;
        let guns = those(&|unit| unit.kind() == Kind::Artillery);
        let on_map = those(&|unit| unit.at().is_some());
        let waiting = those(&|unit| unit.at().is_none());
        let due = on_map | those(&|unit| board.entry(unit).is_some());
        Self {
            status: Status {
                on_map,
                waiting,
                fresh: due - those(&|unit| round.has_acted(unit.id)),
                unfought: those(&|unit| !round.attacked.contains(&unit.id)),
                owing: those(&|unit| round.owing.contains(&unit.id)),
                limbered: those(&|unit| unit.limbered) | (guns & waiting),
                blown: those(&|unit| unit.blown_until.is_some()),
                spent: guns & those(&|unit| round.defended.contains(&unit.id)),
                lost: 0.0,
            },
            guns,
            cavalry: those(&|unit| unit.kind() == Kind::Cavalry),
            fixed: those(&|unit| unit.fixed),
            shaken: those(&|unit| board.is_shaken(unit)),
            brigades,
        }
    }

    pub fn slot_of(&self, id: UnitId) -> Option<Slot> {
        let mut brigades = self.brigades.iter();
        brigades.position(|brigade| brigade.unit.id == id)
    }

    pub fn group_of(&self, ids: impl IntoIterator<Item = UnitId>) -> Group {
        let slots = ids.into_iter().filter_map(|id| self.slot_of(id));
        slots.fold(Group::NONE, |group, slot| group | Group::of(slot))
    }

    pub fn ids(&self, group: Group) -> impl Iterator<Item = UnitId> {
        group.slots().map(|slot| self.brigades[slot].unit.id)
    }

    pub fn starts(&self) -> Vec<Cell> {
        self.brigades.iter().map(|brigade| brigade.start).collect()
    }

    pub fn printed(&self, group: Group) -> f32 {
        group.slots().map(|slot| self.brigades[slot].strength).sum()
    }

    pub fn deployed_guns(&self) -> Group {
        self.guns - self.status.limbered
    }

    /// Those that would have their move in a turn, if they were out of contact.
    pub fn unmoved(&self, when: When) -> Group {
        match when {
            When::Now => self.status.fresh,
            When::Next => Group::ALL,
        }
    }

    /// Those that can attack in a turn.
    pub fn fighters(&self, when: When) -> Group {
        let able = Group::ALL - self.fixed - self.shaken;
        match when {
            When::Now => able & self.status.unfought,
            When::Next => able,
        }
    }

    /// What a unit counts for in attack and defence alike.
    pub fn fighting_strength(&self, slot: Slot) -> f32 {
        let printed = self.brigades[slot].strength;
        if self.status.blown.has(slot) {
            half(printed)
        } else {
            printed
        }
    }

    /// Before any doubling.
    pub fn defence(&self, mut group: Group, when: When) -> f32 {
        if when == When::Now {
            group -= self.status.spent;
        }
        let each = group.slots().map(|slot| {
            if self.status.limbered.has(slot) {
                half(self.brigades[slot].strength)
            } else {
                self.fighting_strength(slot)
            }
        });
        each.sum()
    }
}

fn half(strength: f32) -> f32 {
    (strength as u32).div_ceil(2) as f32
}

fn brigade<'a>(setting: &Setting, morale: &Morale, unit: &'a Unit) -> Option<Brigade<'a>> {
    let board = setting.board;
    let weights = setting.weights;
    let start = whereabouts(unit, board.turn)?;
    let entry_cost = match unit.at() {
        Some(_) => 0,
        None => board.entry(unit).map_or(1, |(_, cost)| cost as usize),
    };
    let strength = board.printed([unit.id]) as f32;
    let use_to_come = weights.use_of_strength * strength + weights.use_of_a_unit;
    Some(Brigade {
        unit,
        strength,
        worth: strength + use_to_come * setting.share_to_come() + morale.cost(setting, unit),
        mp: usize::from(board.allowance(unit)).min(MOST_MP),
        start: setting.ground.cell(start),
        entry_cost,
    })
}

/// The hex that a unit is in, or that it can enter the map by in this turn or the next.
pub fn whereabouts(unit: &Unit, turn: u16) -> Option<Hex> {
    match unit.whereabouts {
        Whereabouts::At(at) => Some(at),
        Whereabouts::Due { turn: due, at } if due <= turn.saturating_add(1) => Some(at),
        _ => None,
    }
}

/// How near a force is to giving way.
struct Strain {
    losses: Casualties,
    /// The loss at which it does.
    limit: u32,
}

impl Strain {
    /// The share of the way to the limit that a further loss would go. The last steps count most.
    fn step(&self, loss: u32) -> f32 {
        let cubed = |lost: u32| {
            let share = (lost as f32 / self.limit as f32).min(1.0);
            share * share * share
        };
        let lost = self.losses.lost;
        if lost + loss >= self.limit && lost < self.limit {
            return (1.0 - cubed(lost)).max(LEAST_SHARE_OF_THE_LAST_STEP);
        }
        cubed(lost + loss) - cubed(lost)
    }

    fn survivors(&self) -> f32 {
        (self.losses.printed - self.losses.lost) as f32
    }
}

/// A force that has yet to give way may never, however near it is.
const LEAST_SHARE_OF_THE_LAST_STEP: f32 = 0.5;

struct Morale<'a> {
    army: Option<Strain>,
    formations: BTreeMap<&'a str, Strain>,
}

impl<'a> Morale<'a> {
    fn new(setting: &Setting<'a>, side: Side) -> Self {
        let board = setting.board;
        let losses = board.army_losses(side);
        let mut formations = BTreeMap::new();
        if let Some(percent) = board.rules.tables.morale.formation {
            for formation in board.formations(side) {
                let losses = formation.losses;
                let limit = losses.to_shake(percent);
                formations.insert(formation.name, Strain { losses, limit });
            }
        }
        Self {
            army: board.breaking_point(side).map(|percent| Strain {
                losses,
                limit: losses.to_break(percent),
            }),
            formations,
        }
    }

    /// What a unit's loss would cost its formation and its army.
    fn cost(&self, setting: &Setting, unit: &Unit) -> f32 {
        let weights = setting.weights;
        let loss = setting.board.printed([unit.id]);
        let mut cost = 0.0;
        if let Some(army) = &self.army {
            cost += weights.broken_army * army.losses.printed as f32 * army.step(loss);
        }
        let name = unit.profile.formation.as_deref();
        if let Some(formation) = name.and_then(|name| self.formations.get(name)) {
            let use_to_come = formation.survivors() * setting.share_to_come();
            cost += weights.shaken_formation * use_to_come * formation.step(loss);
        }
        cost
    }
}
