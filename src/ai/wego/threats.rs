//! The enemy that the computer believes in: where it is, and what it threatens and obstructs.

use std::collections::BTreeMap;

use super::power::{attack, defence, power, trenches};
use crate::{
    ai::{lookups::terrain_factor, prizes::Aim, rehearsal::is_believed, tasks::Task},
    knowledge::{Contact, SideView},
    model::{Flood, Grid, Hex, Unit},
    planning::{Router, SUPPOSITIONS},
};

/// The share of a ghost that is counted.
const GHOST_CERTAINTY: f32 = 0.7;
/// The share of a unit's attack that threatens a hex at each distance: all of it only if adjacent.
const THREAT_BY_DISTANCE: [f32; 5] = [1.0, 1.0, 0.3, 0.2, 0.1];
/// The fire that goes with an attack, as a share of it, and at most in typical units.
const UNSEEN_FIRE: f32 = 0.4;
const MOST_UNSEEN_FIRE: f32 = 1.8;
/// The MP that a typical unit in the way is counted as, and the most that any stack is.
const DELAY_PER_UNIT: f32 = 4.0;
const MOST_DELAY: f32 = 30.0;
/// An enemy that is this many hexes away is as good as any further.
const MOST_CLEARANCE: u32 = 9;

/// The contacts that are believed in, each at its likeliest.
pub struct Threats {
    /// The stacks that are in sight.
    pub in_sight: BTreeMap<Hex, Vec<Unit>>,
    /// Where each contact is, and its power there.
    pub powers: Vec<(Hex, f32)>,
    /// The attack that could fall on each hex next turn.
    pub attack_on: Grid<f32>,
    /// The enemy's defence in each hex, with its terrain and trenches.
    defence_of: Grid<f32>,
    /// That of one of our own units.
    typical_power: f32,
}

impl Threats {
    pub fn new(view: &SideView, typical_power: f32) -> Self {
        let terrain = &view.setup.map.terrain;
        let mut threats = Self {
            in_sight: BTreeMap::new(),
            powers: Vec::new(),
            attack_on: terrain.filled(0.0),
            defence_of: terrain.filled(0.0),
            typical_power,
        };
        for contact in view.knowledge.contacts.values() {
            if is_believed(contact, view) {
                threats.add(contact, view);
            }
        }
        // Guns and aircraft are seldom seen, and come in wherever there is a fight.
        for hex in terrain.hexes() {
            let fire = UNSEEN_FIRE * threats.attack_on[hex];
            threats.attack_on[hex] += fire.min(MOST_UNSEEN_FIRE * typical_power);
        }
        threats
    }

    fn add(&mut self, contact: &Contact, view: &SideView) {
        let [_weak, likely, _strong] = &SUPPOSITIONS;
        let unit = view.suppose(contact, likely);
        let at = contact.at;
        let certainty = if contact.is_live() {
            1.0
        } else {
            GHOST_CERTAINTY
        };
        let cover = terrain_factor(&view.setup, at) * trenches(&unit, view);
        // Cover helps only the defensive half of its power.
        let power = power(&unit, view) * certainty * cover.midpoint(1.0);
        self.powers.push((at, power));
        self.defence_of[at] += defence(&unit, view) * cover * certainty;
        if unit.kind().has_zoc() {
            let attack = attack(&unit, view) * certainty;
            let radius = THREAT_BY_DISTANCE.len() as u32 - 1;
            for hex in view.setup.map.terrain.within(at, radius) {
                self.attack_on[hex] += attack * THREAT_BY_DISTANCE[hex.distance(at) as usize];
            }
        }
        if contact.is_live() {
            self.in_sight.entry(at).or_default().push(unit);
        }
    }

    /// The MP that the enemy in and beside each hex is taken to add to a march through it.
    pub fn delays(&self, router: &Router) -> Grid<u32> {
        Grid::from_fn(self.defence_of.width(), self.defence_of.height(), |hex| {
            let fighting = DELAY_PER_UNIT * self.defence_of[hex] / self.typical_power;
            fighting.min(MOST_DELAY) as u32 + u32::from(router.in_enemy_zoc(hex))
        })
    }

    /// The hexes from each hex to the nearest enemy. Under fog, one is suspected at every place
    /// that we have yet to take.
    pub fn clearance(&self, view: &SideView, tasks: &[Task]) -> Grid<u32> {
        let terrain = &view.setup.map.terrain;
        let mut enemies: Vec<Hex> = self.powers.iter().map(|&(at, _)| at).collect();
        if view.setup.fog {
            let to_take = tasks
                .iter()
                .filter(|task| !task.is_ours && task.aim != Aim::Exit);
            enemies.extend(to_take.map(|task| task.at));
        }
        let distances = Flood::spread(terrain, enemies, MOST_CLEARANCE, |_, _| Some(1), |_| false);
        Grid::from_fn(terrain.width(), terrain.height(), |hex| {
            distances.cost(hex).unwrap_or(MOST_CLEARANCE)
        })
    }
}
