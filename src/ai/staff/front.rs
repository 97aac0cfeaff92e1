//! Whose ground is whose, and the front between them, as far as one side can tell.

use super::{survey::Survey, threats::Threats};
use crate::{
    ai::prizes::{Aim, Prize},
    knowledge::SideView,
    model::{Flood, Grid, Hex},
};

/// A front that is this many hexes from any sign of the enemy is not worth watching.
const QUIET_DISTANCE: f32 = 8.0;

pub struct Front {
    /// The hexes by land to the nearest enemy, objective of his or source of his.
    theirs: Flood,
    ours: Flood,
}

impl Front {
    pub fn new(view: &SideView, threats: &Threats, prizes: &[Prize]) -> Self {
        let enemy = view.side.enemy();
        let objectives = |side| {
            let held = prizes.iter().filter(move |prize| {
                prize.holder == Some(side) && matches!(prize.aim, Aim::Objective(_))
            });
            held.map(|prize| prize.at)
        };
        let troops = view.on_map().filter(|(unit, _)| unit.kind().has_zoc());
        let mut ours: Vec<Hex> = troops.map(|(_, at)| at).collect();
        ours.extend(objectives(view.side));
        ours.extend(view.stores.sources(&view.setup.sides[view.side]));
        let mut theirs: Vec<Hex> = threats.stacks.iter().map(|stack| stack.at).collect();
        theirs.extend(objectives(enemy));
        theirs.extend(&view.setup.sides[enemy].sources);
        Self {
            theirs: hexes_from(view, theirs),
            ours: hexes_from(view, ours),
        }
    }

    /// A hex belongs to whoever is nearer to it, and to us if both are as near.
    pub fn is_ours(&self, hex: Hex) -> bool {
        match (self.ours.cost(hex), self.theirs.cost(hex)) {
            (Some(ours), Some(theirs)) => ours <= theirs,
            (ours, _) => ours.is_some(),
        }
    }

    pub fn is_theirs(&self, hex: Hex) -> bool {
        self.theirs.cost(hex).is_some() && !self.is_ours(hex)
    }

    /// The hexes by land to the nearest sign of the enemy.
    pub fn distance(&self, hex: Hex) -> Option<u32> {
        self.theirs.cost(hex)
    }

    /// The same from our troops, objectives and sources. It is large where there is no way.
    pub fn distance_from_us(&self, hex: Hex) -> u32 {
        self.ours.cost(hex).unwrap_or(u16::MAX.into())
    }
}

fn hexes_from(view: &SideView, starts: Vec<Hex>) -> Flood {
    let ground = view.ground();
    let step = |hex: Hex, dir| {
        (ground.is_open(hex, dir) && !ground.map.is_water(hex.step(dir))).then_some(1)
    };
    Flood::spread(&ground.map.terrain, starts, Flood::NO_LIMIT, step, |_| {
        false
    })
}

impl Survey<'_> {
    /// How much each hex of the front needs covering, from 0 to a little over 1. It is 0 elsewhere.
    pub(super) fn pressure_on_the_front(&self) -> Grid<f32> {
        let ground = self.view.ground();
        let terrain = &ground.map.terrain;
        let full_pressure = self.weights.full_pressure * self.typical.attack;
        Grid::from_fn(terrain.width(), terrain.height(), |hex| {
            let mut neighbours = ground.open_neighbours(hex);
            if !self.front.is_ours(hex)
                || ground.map.is_water(hex)
                || !neighbours.any(|next| self.front.is_theirs(next))
            {
                return 0.0;
            }
            let distance = self.front.distance(hex).unwrap_or(0) as f32;
            let nearness = (1.0 - distance / QUIET_DISTANCE).max(0.0);
            let threat = self.threats.attack_on[hex] / full_pressure;
            threat.min(1.0) + self.weights.quiet_front * nearness
        })
    }
}
