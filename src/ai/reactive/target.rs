//! An enemy stack and the hexes around it: who can attack from each, and what that would close.

use enum_map::EnumMap;

use super::{
    field::Field,
    ground::Cell,
    group::{Group, Slot},
    odds::Party,
    reach::Reach,
    setting::When,
};
use crate::model::Side;

/// Some of the six hexes around a target, a bit for each.
pub type Ring = u8;

/// A hex beside the target.
#[derive(Clone, Copy, Default)]
pub struct Post {
    pub cell: Cell,
    /// The attacker's units that are there, and those that can get there.
    pub standing: Group,
    pub comers: Group,
    pub room: u16,
    /// The hexes that a unit there closes to the target's retreat.
    pub closes: Ring,
    pub is_crossing: bool,
    pub is_uphill: bool,
    pub allows_a_charge: bool,
    /// An attacker that is beaten there cannot retreat.
    pub is_dead_end: bool,
    /// The defence of the other enemies that an attack from there could not leave out.
    pub other_foes: EnumMap<When, f32>,
}

pub struct Target {
    pub cell: Cell,
    pub attacker: Side,
    pub posts: [Post; 6],
    /// Where the defenders can retreat.
    pub ways_out: Ring,
    pub guns: Group,
}

impl Target {
    pub fn survey(field: &Field, reach: &Reach, attacker: Side, cell: Cell) -> Self {
        let mut target = Self {
            cell,
            attacker,
            posts: [Post::default(); 6],
            ways_out: 0,
            guns: field.guns_on(attacker, cell),
        };
        let army = &field.armies[attacker];
        let able = army.fighters(When::Next);
        for (side, border) in field.ground[cell].borders.into_iter().enumerate() {
            if !border.touches {
                continue;
            }
            let next = border.next();
            if border.is_open() && field.is_safe(attacker.enemy(), next) {
                target.ways_out |= 1 << side;
            }
            let post = &mut target.posts[side];
            post.cell = next;
            post.standing = field.units_in(attacker, next) & able;
            post.room = field.room(next);
            if post.room > 0 {
                post.comers = (reach.at(attacker, next) & able) - army.deployed_guns();
            }
            if !(post.standing | post.comers).is_empty() {
                post.is_crossing = border.is_crossing;
                target.describe_post(field, side);
            }
        }
        target
    }

    fn describe_post(&mut self, field: &Field, side: usize) {
        let post = &mut self.posts[side];
        let site = &field.ground[post.cell];
        let target_site = &field.ground[self.cell];
        post.is_uphill = target_site.height > site.height;
        post.allows_a_charge = target_site.is_clear && site.is_clear;
        post.is_dead_end = field.is_trapped(self.attacker, post.cell);
        post.closes = 1 << side;
        // The next hex clockwise around the target lies two sides on, as seen from this one.
        if site.borders[(side + 2) % 6].touches {
            post.closes |= 1 << ((side + 1) % 6);
        }
        if site.borders[(side + 4) % 6].touches {
            post.closes |= 1 << ((side + 5) % 6);
        }
        let defender = self.attacker.enemy();
        let own_control = field.spots[post.cell].count;
        for foe in field.ground.touching(post.cell) {
            let is_left_to_us = field.spots[foe].control[self.attacker] <= own_control;
            if foe != self.cell && field.holds(defender, foe) && is_left_to_us {
                post.other_foes[When::Next] += field.defence_of(defender, foe, When::Next);
                if !field.is_struck(self.attacker, foe) {
                    post.other_foes[When::Now] += field.defence_of(defender, foe, When::Now);
                }
            }
        }
    }

    /// The attacker's units that touch it already.
    pub fn standing(&self) -> Group {
        let posts = self.posts.iter();
        posts.fold(Group::NONE, |group, post| group | post.standing)
    }

    pub fn comers(&self) -> Group {
        let posts = self.posts.iter();
        posts.fold(Group::NONE, |group, post| group | post.comers)
    }
}

impl Field<'_> {
    /// With the terrain, but not with any crossing.
    pub fn defence_of(&self, side: Side, cell: Cell, when: When) -> f32 {
        let defence = self.armies[side].defence(self.spots[cell].units, when);
        if self.ground[cell].doubles {
            2.0 * defence
        } else {
            defence
        }
    }

    /// What a unit counts for in an attack.
    pub fn attack_of(&self, side: Side, slot: Slot, charges: bool, is_uphill: bool) -> f32 {
        let mut strength = self.armies[side].fighting_strength(slot);
        if charges {
            strength *= 2.0;
        }
        if is_uphill {
            strength = (strength - f32::from(self.setting.board.rules.tables.uphill)).max(1.0);
        }
        strength
    }

    /// Adds to a party what some units have at stake in a fight, but not their strength.
    pub fn stake(&self, party: &mut Party, side: Side, units: Group, is_trapped: bool) {
        for slot in units.slots() {
            let brigade = &self.armies[side].brigades[slot];
            if party.printed == 0.0 || brigade.strength < party.least_printed {
                party.least_printed = brigade.strength;
            }
            party.printed += brigade.strength;
            party.worth += brigade.worth;
            if is_trapped {
                party.trapped += brigade.worth;
            }
        }
    }
}
