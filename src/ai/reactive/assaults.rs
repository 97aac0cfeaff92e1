//! Building a fight up: who should move where against one enemy stack. It serves for the enemy's
//! threats as well as for our own plans.

use super::{
    field::Field,
    ground::Cell,
    group::{Group, Slot},
    odds::Party,
    setting::When,
    target::{Ring, Target},
};
use crate::ai::ranking::best;

/// The most units that any level brings up for one fight.
pub const MOST_MOVES: usize = 4;
/// Three units can close any ring of six hexes that can be closed at all.
const MOST_TO_SURROUND: u32 = 3;
/// In points of strength, for choosing a post: each way out that it closes, each point of another
/// enemy that it touches, and each point of a unit that could not retreat from it.
const MERIT_OF_CLOSING: f32 = 0.2;
const COST_OF_OTHER_FOES: f32 = 1.5;
const COST_OF_A_DEAD_END: f32 = 0.8;

/// What an assault may use.
#[derive(Clone, Copy)]
pub struct Means {
    pub when: When,
    pub units: Group,
    pub posts: Ring,
    pub most_moves: usize,
    /// The share of the gain that is left after each go in which the defender can answer.
    pub unanswered: f32,
}

/// A move up beside the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Approach {
    pub slot: Slot,
    pub to: Cell,
}

#[derive(Clone, Copy, Default)]
pub struct Assault {
    pub target: Cell,
    pub gain: f32,
    /// All that take part: those in place, those that move up and the guns.
    pub units: Group,
    approaches: [Approach; MOST_MOVES],
    count: usize,
}

impl Assault {
    pub fn approaches(&self) -> &[Approach] {
        &self.approaches[..self.count]
    }

    /// A move to a hex where there is nobody to fight.
    pub fn unopposed(slot: Slot, to: Cell, gain: f32) -> Self {
        Self {
            target: to,
            gain,
            units: Group::of(slot),
            approaches: [Approach { slot, to }; MOST_MOVES],
            count: 1,
        }
    }
}

/// An assault as it is being put together.
#[derive(Clone, Copy)]
struct Draft {
    assault: Assault,
    attackers: Party,
    other_foes: f32,
    ways_out: Ring,
    /// The posts that attackers are in, and those that have no more room.
    manned: Ring,
    full: Ring,
    all_cross: bool,
    has_charger: bool,
}

struct Planner<'a, Found> {
    field: &'a Field<'a>,
    target: &'a Target,
    means: Means,
    defenders: Party,
    found: Found,
}

/// Passes on each assault that is worth a thought, beginning with the fight as it stands.
pub fn plan(field: &Field, target: &Target, means: Means, found: impl FnMut(&Assault)) {
    let defender = target.attacker.enemy();
    let mut defenders = Party {
        strength: field.defence_of(defender, target.cell, means.when),
        prize: field.setting.swing(target.cell, means.when),
        ..Party::default()
    };
    let stack = field.spots[target.cell].units;
    field.stake(&mut defenders, defender, stack, false);
    let army = &field.armies[target.attacker];
    let mut planner = Planner {
        field,
        target,
        means: Means {
            units: means.units & army.unmoved(means.when),
            most_moves: means.most_moves.min(MOST_MOVES),
            ..means
        },
        defenders,
        found,
    };
    let standing = planner.as_it_stands();
    if !standing.assault.units.is_empty() {
        planner.offer(&standing);
    }
    planner.reinforce(standing);
    if field.setting.skills.surrounds
        && let Some(surrounded) = planner.surround(&standing)
    {
        planner.offer(&surrounded);
        planner.reinforce(surrounded);
    }
}

fn members(ring: Ring) -> impl Iterator<Item = usize> {
    (0..6).filter(move |side| ring & (1 << side) != 0)
}

impl<Found: FnMut(&Assault)> Planner<'_, Found> {
    fn as_it_stands(&self) -> Draft {
        let army = &self.field.armies[self.target.attacker];
        let guns = self.target.guns & self.means.units;
        let mut draft = Draft {
            assault: Assault {
                target: self.target.cell,
                units: guns,
                ..Assault::default()
            },
            attackers: Party {
                strength: army.printed(guns),
                ..Party::default()
            },
            other_foes: 0.0,
            ways_out: self.target.ways_out,
            manned: 0,
            full: !self.means.posts,
            all_cross: true,
            has_charger: false,
        };
        for (side, post) in self.target.posts.iter().enumerate() {
            for slot in (post.standing & army.fighters(self.means.when)).slots() {
                self.enlist(&mut draft, side, slot, false);
            }
        }
        draft
    }

    fn enlist(&self, draft: &mut Draft, side: usize, slot: Slot, charges: bool) {
        let attacker = self.target.attacker;
        let post = &self.target.posts[side];
        let unit = Group::of(slot);
        let party = &mut draft.attackers;
        party.strength += self
            .field
            .attack_of(attacker, slot, charges, post.is_uphill);
        self.field.stake(party, attacker, unit, post.is_dead_end);
        if !post.standing.is_empty() {
            let prize = self.field.setting.swing(post.cell, self.means.when);
            party.prize = party.prize.max(prize);
        }
        if draft.manned & (1 << side) == 0 {
            draft.other_foes += post.other_foes[self.means.when];
        }
        draft.manned |= 1 << side;
        draft.all_cross &= post.is_crossing;
        draft.has_charger |= charges;
        draft.assault.units |= unit;
    }

    /// The strongest unit that is left to go to a post.
    fn comer(&self, draft: &Draft, side: usize) -> Option<Slot> {
        if draft.full & (1 << side) != 0 {
            return None;
        }
        ((self.target.posts[side].comers & self.means.units) - draft.assault.units).strongest()
    }

    fn can_charge(&self, draft: &Draft, side: usize, slot: Slot) -> bool {
        let army = &self.field.armies[self.target.attacker];
        (army.cavalry - army.status.blown).has(slot)
            && self.target.posts[side].allows_a_charge
            && !draft.has_charger
    }

    fn bring_up(&self, draft: &mut Draft, side: usize, slot: Slot) {
        let post = &self.target.posts[side];
        let charges = self.can_charge(draft, side, slot);
        self.enlist(draft, side, slot, charges);
        draft.ways_out &= !post.closes;
        let assault = &mut draft.assault;
        assault.approaches[assault.count] = Approach {
            slot,
            to: post.cell,
        };
        assault.count += 1;
        let arrivals = assault.approaches().iter();
        if arrivals.filter(|other| other.to == post.cell).count() >= post.room.into() {
            draft.full |= 1 << side;
        }
    }

    /// Adds the most useful unit again and again.
    fn reinforce(&mut self, mut draft: Draft) {
        while draft.assault.count < self.means.most_moves {
            let merits = (0..6).filter_map(|side| {
                let slot = self.comer(&draft, side)?;
                Some((self.merit(&draft, side, slot), (side, slot)))
            });
            let Some((_, (side, slot))) = best(merits) else {
                return;
            };
            self.bring_up(&mut draft, side, slot);
            self.offer(&draft);
        }
    }

    fn merit(&self, draft: &Draft, side: usize, slot: Slot) -> f32 {
        let post = &self.target.posts[side];
        let charges = self.can_charge(draft, side, slot);
        let attacker = self.target.attacker;
        let strength = self
            .field
            .attack_of(attacker, slot, charges, post.is_uphill);
        let closed = (post.closes & draft.ways_out).count_ones() as f32;
        let mut merit = strength + MERIT_OF_CLOSING * closed;
        if draft.manned & (1 << side) == 0 {
            merit -= COST_OF_OTHER_FOES * post.other_foes[self.means.when];
        }
        if post.is_dead_end {
            merit -= COST_OF_A_DEAD_END * strength;
        }
        if draft.all_cross && !post.is_crossing {
            merit += self.defenders.strength;
        }
        merit
    }

    /// The best of the ways to leave the defenders no retreat with the fewest moves.
    fn surround(&self, standing: &Draft) -> Option<Draft> {
        let ways_out = standing.ways_out;
        let mut useful: Ring = 0;
        for side in 0..6 {
            if self.target.posts[side].closes & ways_out != 0
                && self.comer(standing, side).is_some()
            {
                useful |= 1 << side;
            }
        }
        let closes_all = |posts: Ring| {
            let closed = members(posts).fold(0, |ring, side| ring | self.target.posts[side].closes);
            ways_out & !closed == 0
        };
        if ways_out == 0 || !closes_all(useful) {
            return None;
        }
        for count in 1..=MOST_TO_SURROUND.min(self.means.most_moves as u32) {
            let sets = (1..=useful).filter(|set| set & !useful == 0 && set.count_ones() == count);
            let drafts = sets.filter(|&set| closes_all(set));
            let drafts = drafts.filter_map(|set| self.man(*standing, set));
            let rated = drafts.map(|draft| (self.gain(&draft), draft));
            if let Some((_, draft)) = best(rated) {
                return Some(draft);
            }
        }
        None
    }

    /// Sends a unit to each of some posts, first to the one that fewest can reach.
    fn man(&self, mut draft: Draft, mut posts: Ring) -> Option<Draft> {
        let choice = |side: &usize| (self.target.posts[*side].comers & self.means.units).len();
        while let Some(side) = members(posts).min_by_key(choice) {
            let slot = self.comer(&draft, side)?;
            self.bring_up(&mut draft, side, slot);
            posts &= !(1 << side);
        }
        Some(draft)
    }

    fn gain(&self, draft: &Draft) -> f32 {
        let setting = self.field.setting;
        let mut defenders = self.defenders;
        let is_fight = draft.manned != 0;
        if is_fight && draft.all_cross && !self.field.ground[self.target.cell].doubles {
            defenders.strength *= 2.0;
        }
        defenders.strength += setting.weights.other_foes * draft.other_foes;
        if draft.ways_out == 0 && setting.skills.surrounds {
            defenders.trapped = defenders.worth;
        }
        setting.table.estimate(&draft.attackers, &defenders).gain
    }

    fn offer(&mut self, draft: &Draft) {
        let mut assault = draft.assault;
        let cost = self.field.setting.weights.cost_of_a_move * assault.count as f32;
        assault.gain = self.gain(draft) - cost;
        if assault.gain > 0.0 {
            for _ in 1..assault.count {
                assault.gain *= self.means.unanswered;
            }
        }
        (self.found)(&assault);
    }
}
