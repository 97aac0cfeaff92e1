//! What the enemy is supposed to do.

use std::collections::BTreeMap;

use super::imagine::ImaginedWorld;
use crate::{
    knowledge::ContactId,
    model::{Class, Flood, Ground, Hex, Intensity, Mode, Order, Plan, Route, Unit},
};

/// An enemy that is not told to attacks only with this much more power than it meets.
const ODDS_TO_ATTACK: f64 = 1.6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Guess {
    /// It stays where it is, and its guns fire on what is near.
    #[default]
    Holds,
    /// It makes for the objectives that it lacks, and attacks where it has the odds.
    Advances,
    /// It closes with our nearest units, and attacks where it has the odds.
    Strikes,
    /// These contacts fight their way to these hexes, and the rest hold.
    Sketch(BTreeMap<ContactId, Hex>),
}

impl Guess {
    pub(super) fn plan(&self, world: &ImaginedWorld) -> Plan {
        let (position, enemy) = (&world.position, world.side.enemy());
        let (setup, situation) = (&position.setup, position.situation());
        let ground = Ground::new(setup, &situation.features);
        let mut defence: BTreeMap<Hex, f64> = BTreeMap::new();
        for (unit, at) in position.state.rosters[world.side]
            .iter()
            .filter_map(|unit| Some((unit, unit.at()?)))
        {
            let shelter = f64::from(setup.tables.terrain[&setup.map.terrain[at]].defence) / 100.0
                * if unit.dug_in { 1.5 } else { 1.0 };
            *defence.entry(at).or_default() += unit.defence_power(&setup.tables).as_f64() * shelter;
        }
        let lacked = setup
            .objectives
            .iter()
            .zip(&situation.scoreboard.holders)
            .filter(|(_, holder)| **holder != Some(enemy));
        let goals: Vec<Hex> = match self {
            Self::Advances => lacked.map(|(objective, _)| objective.at).collect(),
            Self::Strikes => defence.keys().copied().collect(),
            Self::Holds | Self::Sketch(_) => Vec::new(),
        };
        let ways = ways_to(ground, &goals, Class::Foot);
        let foes = || {
            position.state.rosters[enemy]
                .iter()
                .filter_map(|unit| Some((unit, unit.at()?)))
        };
        let mut weight: BTreeMap<Hex, f64> = BTreeMap::new();
        for (unit, at) in foes().filter(|(unit, _)| unit.kind().has_zoc()) {
            for hex in ground
                .open_neighbours(at)
                .filter(|&hex| defence.contains_key(&hex) && !setup.map.is_water(hex))
            {
                *weight.entry(hex).or_default() +=
                    unit.attack_power(&setup.tables).as_f64() / defence[&hex];
            }
        }
        let attack = |target| Order::Attack {
            target,
            intensity: Intensity::Assault,
            advance: true,
        };
        let order = |unit: &Unit, at: Hex| {
            let odds = |hex: &Hex| weight.get(hex).copied().unwrap_or(0.0);
            let weakest = |hexes: &mut dyn Iterator<Item = Hex>| {
                hexes.max_by(|one, other| odds(one).total_cmp(&odds(other)))
            };
            let sketched = if let Self::Sketch(moves) = self {
                moves.get(&world.contact_of[&unit.id])
            } else {
                None
            };
            match sketched {
                Some(&goal)
                    if defence.contains_key(&goal)
                        && unit.kind().has_zoc()
                        && ground.open_neighbours(at).any(|hex| hex == goal) =>
                {
                    Some(attack(goal))
                }
                Some(&goal) => march(
                    ground,
                    unit,
                    at,
                    &ways_to(ground, &[goal], unit.profile.class),
                ),
                None if unit.kind().can_fire() => weakest(
                    &mut defence
                        .keys()
                        .copied()
                        .filter(|&hex| unit.has_in_range(hex)),
                )
                .map(|target| Order::Fire { target }),
                None if goals.is_empty() || !unit.kind().has_zoc() => None,
                None => match weakest(
                    &mut ground
                        .open_neighbours(at)
                        .filter(|hex| weight.contains_key(hex)),
                ) {
                    Some(target) => (odds(&target) >= ODDS_TO_ATTACK).then(|| attack(target)),
                    None => march(ground, unit, at, &ways),
                },
            }
        };
        Plan {
            orders: foes()
                .filter_map(|(unit, at)| Some((unit.id, order(unit, at)?)))
                .collect(),
            ..Plan::default()
        }
    }
}

fn ways_to(ground: Ground, goals: &[Hex], class: Class) -> Flood {
    let step = |hex, dir| ground.step_cost(class, Mode::Normal, hex, dir);
    Flood::spread(&ground.map.terrain, goals.iter().copied(), 80, step, |_| {
        false
    })
}

/// As much of the way to the nearest goal as the unit can use.
fn march(ground: Ground, unit: &Unit, at: Hex, ways: &Flood) -> Option<Order> {
    let way = ways.path_to(at)?;
    let steps = way
        .array_windows()
        .rev()
        .take_while(|&&[to, from]| ground.can_step(unit.profile.class, from, to));
    Order::Move(Route {
        path: steps.map(|&[to, _]| to).collect(),
        mode: Mode::Attack,
        ..Route::default()
    })
    .standing()
}
