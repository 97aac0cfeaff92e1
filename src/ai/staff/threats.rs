//! The enemy that the staff believes in: where he is, and what he threatens and obstructs.

use std::sync::Arc;

use super::{
    WegoWeights,
    figures::{Figures, LEAST_DEFENCE},
    going::Going,
};
use crate::{
    ai::lookups::{dug_in_factor, terrain_factor},
    knowledge::{Contact, SideView},
    model::{Class, Feature, Flood, Grid, Hex, Points, Unit},
    planning::SUPPOSITIONS,
};

/// A ghost is forgotten once it is less likely than this.
const LEAST_CERTAINTY: f32 = 0.15;
/// The MP beyond which no enemy is reckoned to threaten a hex, which bounds the search.
const LONGEST_THREAT: f32 = 24.0;
/// Guns and Hqs fear the troops within this many hexes.
const NEAR: u32 = 4;

/// What is believed to be in one hex.
pub struct Stack {
    pub at: Hex,
    /// Each at its likeliest.
    pub units: Vec<Unit>,
    /// Otherwise it is where some were last seen.
    pub is_in_sight: bool,
    /// The figures of all its units are known.
    pub is_studied: bool,
    pub certainty: f32,
    /// Of the fighting troops in it.
    pub attack: f32,
    /// With its ground, and the trenches that it is known or likely to have.
    pub defence: f32,
    /// How many times stronger it may be expected to prove than what is known of it.
    pub doubt: f32,
    pub size: f32,
    /// The mean of its attack and its defence, without its ground.
    pub power: f32,
    /// The chance that it is dug in.
    pub trenches: f32,
    /// The share of it that is expected to leave its hex.
    pub mobility: f32,
}

pub struct Threats {
    pub stacks: Vec<Stack>,
    index: Grid<Option<u32>>,
    /// The attack that could fall on each hex next turn.
    pub attack_on: Grid<f32>,
    /// What the fears of guns and Hqs are multiplied by, for the enemy that is near and free to come.
    pub alarm: Grid<f32>,
}

/// What the enemy is judged by.
pub struct Evidence<'a> {
    pub view: &'a SideView,
    pub weights: &'a WegoWeights,
    pub going: &'a Going,
    pub typical: Figures,
    /// The hexes where any enemy would be seen.
    pub is_searched: &'a Grid<bool>,
}

impl Threats {
    pub fn new(evidence: &Evidence) -> Self {
        let view = evidence.view;
        let terrain = &view.setup.map.terrain;
        let mut threats = Self {
            stacks: Vec::new(),
            index: terrain.filled(None),
            attack_on: terrain.filled(0.0),
            alarm: terrain.filled(evidence.weights.least_alarm),
        };
        for (_, contact) in view.knowledge.live_contacts() {
            threats.add(contact, 1.0, evidence);
        }
        for contact in view.knowledge.contacts.values() {
            let certainty = evidence.certainty_of_ghost(contact);
            let is_replaced = threats
                .at(contact.at)
                .is_some_and(|stack| stack.is_in_sight);
            if certainty >= LEAST_CERTAINTY && !is_replaced {
                threats.add(contact, certainty, evidence);
            }
        }
        for stack in &threats.stacks {
            evidence.spread_threat(stack, &mut threats.attack_on);
            let units = stack.mobility * stack.attack / evidence.typical.attack;
            for hex in terrain.within(stack.at, NEAR) {
                let alarm = threats.alarm[hex] + evidence.weights.alarm_per_unit * units;
                threats.alarm[hex] = alarm.min(evidence.weights.most_alarm);
            }
        }
        // Guns and aircraft are seldom seen, and come in wherever there is a fight.
        let most_fire = evidence.weights.most_unseen_fire * evidence.typical.attack;
        for hex in terrain.hexes() {
            let fire = evidence.weights.unseen_fire * threats.attack_on[hex];
            threats.attack_on[hex] += fire.min(most_fire);
        }
        threats
    }

    fn add(&mut self, contact: &Contact, certainty: f32, evidence: &Evidence) {
        let at = contact.at;
        let index = *self.index[at].get_or_insert(self.stacks.len() as u32) as usize;
        if index == self.stacks.len() {
            self.stacks.push(Stack {
                at,
                units: Vec::new(),
                is_in_sight: contact.is_live(),
                is_studied: true,
                certainty,
                attack: 0.0,
                defence: 0.0,
                doubt: 1.0,
                size: 0.0,
                power: 0.0,
                trenches: 0.0,
                mobility: 1.0,
            });
        }
        evidence.add_to(&mut self.stacks[index], contact, certainty);
    }

    pub fn index_at(&self, hex: Hex) -> Option<usize> {
        self.index[hex].map(|index| index as usize)
    }

    pub fn at(&self, hex: Hex) -> Option<&Stack> {
        Some(&self.stacks[self.index_at(hex)?])
    }

    /// The stacks within some hexes of one, each with a share that falls with distance and doubt.
    pub fn near(&self, centre: Hex, radius: u32) -> impl Iterator<Item = (&Stack, f32)> {
        let stacks = self
            .index
            .within(centre, radius)
            .filter_map(|hex| self.at(hex));
        stacks.map(move |stack| {
            let nearness = 1.0 - stack.at.distance(centre) as f32 / (radius + 1) as f32;
            (stack, nearness * stack.certainty)
        })
    }

    /// The MP that the enemy in and beside each hex, and his mines, add to a march through it.
    /// `share` is how much of the enemy's part counts.
    pub fn hindrance(&self, evidence: &Evidence, share: f32) -> Grid<u32> {
        let Evidence { view, weights, .. } = *evidence;
        let mut hindrance = view.setup.map.terrain.filled(0);
        for stack in &self.stacks {
            let units = stack.certainty * stack.defence / evidence.typical.defence;
            let delay = (weights.delay_per_unit * units).min(weights.most_delay);
            hindrance[stack.at] += (share * delay) as u32;
            if stack.is_in_sight && stack.attack > 0.0 {
                for hex in view.ground().open_neighbours(stack.at) {
                    hindrance[hex] += (share * weights.delay_beside_enemy).round() as u32;
                }
            }
        }
        for feature in &view.knowledge.features {
            if let Feature::Mines(hex, owner) = *feature
                && owner != view.side
            {
                hindrance[hex] += weights.detour_for_mines as u32;
            }
        }
        hindrance
    }
}

impl Evidence<'_> {
    /// Troops that were dug in, or on an objective, are likelier to have stayed.
    fn certainty_of_ghost(&self, contact: &Contact) -> f32 {
        let Some((turn_lost, _)) = contact.lost else {
            return 0.0;
        };
        if self.is_searched[contact.at] {
            return 0.0;
        }
        let mut objectives = self.view.setup.objectives.iter();
        let is_settled = objectives.any(|objective| objective.at == contact.at)
            || contact
                .dossier
                .as_ref()
                .is_some_and(|dossier| dossier.dug_in);
        let leaves = if is_settled {
            self.weights.settled_ghost_leaves
        } else {
            self.weights.ghost_leaves
        };
        let turns = self.view.turn.saturating_sub(turn_lost).max(1);
        (0..turns).fold(1.0, |certainty, _| certainty / (1.0 + leaves))
    }

    fn add_to(&self, stack: &mut Stack, contact: &Contact, certainty: f32) {
        let setup = &self.view.setup;
        let unit = self.suppose(contact);
        let figures = Figures::of(&unit, &setup.tables);
        let trenches = self.chance_of_trenches(contact, &unit);
        let dug_in = dug_in_factor(&setup.tables) as f32;
        let likely = 1.0 + trenches * (dug_in - 1.0);
        let known = if unit.dug_in { dug_in } else { 1.0 };
        let mut ground = terrain_factor(setup, stack.at);
        if self.view.ground().has(Feature::Fort(stack.at, unit.side())) {
            ground *= f32::from(setup.tables.combat.fort) / 100.0;
        }
        if unit.kind().has_zoc() {
            stack.attack += figures.attack * certainty;
        }
        stack.defence = (stack.defence + figures.defence * ground * likely).max(LEAST_DEFENCE);
        stack.doubt = stack.doubt.max(likely / known);
        stack.size += figures.size;
        stack.power += figures.power();
        stack.is_studied &= contact.dossier.is_some();
        stack.trenches = stack.trenches.max(trenches);
        stack.certainty = stack.certainty.max(certainty);
        stack.units.push(unit);
        stack.mobility = self.mobility(stack);
    }

    /// A place keeps one unit, and the rest of the stack are free to go.
    fn mobility(&self, stack: &Stack) -> f32 {
        let weights = self.weights;
        let mut objectives = self.view.setup.objectives.iter();
        let mut mobility = 1.0;
        if objectives.any(|objective| objective.at == stack.at) {
            mobility -= (1.0 - weights.garrison_sallies.min(1.0)) / stack.units.len() as f32;
        }
        if stack.units.iter().all(|unit| unit.dug_in) {
            mobility *= weights.entrenched_sallies.min(1.0);
        }
        mobility
    }

    /// What is merely detected is taken to be like one of our own units.
    fn suppose(&self, contact: &Contact) -> Unit {
        let [_, likely, _] = &SUPPOSITIONS;
        let mut unit = self.view.suppose(contact, likely);
        if contact.is_blip() {
            let points =
                |typical: f32| Points((typical * self.weights.blip * Points::ONE.0 as f32) as u32);
            let profile = Arc::make_mut(&mut unit.profile);
            profile.attack = points(self.typical.attack);
            profile.defence = points(self.typical.defence);
            profile.size = points(self.typical.size);
        }
        unit
    }

    fn chance_of_trenches(&self, contact: &Contact, unit: &Unit) -> f32 {
        if unit.dug_in {
            1.0
        } else if !self.view.may_be_dug_in(contact) {
            0.0
        } else if contact.dossier.is_some() {
            self.weights.dug_in_since.min(1.0)
        } else {
            self.weights.dug_in_unstudied.min(1.0)
        }
    }

    /// All of its attack threatens the hexes that it touches, and less those that it could get to.
    fn spread_threat(&self, stack: &Stack, attack_on: &mut Grid<f32>) {
        let troops = stack.units.iter().filter(|unit| unit.kind().has_zoc());
        let Some(fastest) = troops.max_by_key(|unit| unit.profile.movement) else {
            return;
        };
        let horizon = self.weights.threat_horizon * f32::from(fastest.profile.movement);
        let horizon = horizon.clamp(1.0, LONGEST_THREAT);
        let class: Class = fastest.profile.class;
        let step = |hex, dir| self.going.cost(class, hex, dir);
        let ways = Flood::spread(attack_on, [stack.at], horizon as u32, step, |_| false);
        for hex in ways.reached().filter(|hex| hex.distance(stack.at) > 1) {
            let nearness = 1.0 - ways.cost(hex).unwrap_or(0) as f32 / horizon;
            attack_on[hex] +=
                stack.attack * stack.mobility * self.weights.threat_in_reach * nearness;
        }
        attack_on[stack.at] += stack.attack;
        for hex in self.view.ground().open_neighbours(stack.at) {
            attack_on[hex] += stack.attack;
        }
    }
}
