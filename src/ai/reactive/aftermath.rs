//! Playing a result out on the field, with the losses and retreats that a player would likely choose.

use super::{
    field::Field,
    fights::Fight,
    ground::Cell,
    group::{Group, Slot},
    setting::When,
};
use crate::{
    ai::ranking::best,
    model::{
        Side,
        reactive::{CombatResult, Losses},
    },
};

/// For a retreat, in hexes beside it that the enemy controls: cover, and a friend near.
const MERIT_OF_COVER: f32 = 1.5;
const MERIT_OF_A_FRIEND: f32 = 0.5;

impl Field<'_> {
    /// Everything but our advance.
    pub fn settle(&mut self, fight: &Fight, result: CombatResult) {
        let ours = self.setting.side;
        let theirs = ours.enemy();
        let mut defenders = Group::NONE;
        for &target in &fight.targets {
            defenders |= self.spots[target].units;
            self.strike(ours, target);
        }
        self.use_up(fight, defenders);
        let posts = fight.attackers.slots();
        let posts: Vec<Cell> = posts.map(|slot| self.cell_of(ours, slot)).collect();
        let our_strength = self.armies[ours].printed(fight.attackers | fight.guns);
        let their_strength = self.armies[theirs].printed(defenders);
        match result {
            CombatResult::De => self.rout(theirs, defenders, our_strength),
            CombatResult::Dr => self.retreat(theirs, defenders),
            CombatResult::Ex => {
                self.eliminate(theirs, defenders);
                self.pay(ours, fight.attackers, their_strength);
            }
            CombatResult::Ar => self.retreat(ours, fight.attackers),
            CombatResult::Ae => self.rout(ours, fight.attackers, their_strength),
        }
        self.cancel_debts();
        if !result.attacker_wins()
            && let Some(to) = self.ground_won(posts.into_iter())
            && let Some(slot) = (defenders - self.armies[theirs].shaken).strongest()
        {
            let from = self.cell_of(theirs, slot);
            if self.setting.swing(to, When::Now) > self.setting.swing(from, When::Now) {
                self.shift(theirs, slot, to);
            }
        }
    }

    fn use_up(&mut self, fight: &Fight, defenders: Group) {
        let side = self.setting.side;
        let used = fight.attackers | fight.guns;
        let status = &mut self.armies[side].status;
        status.fresh -= used;
        status.unfought -= used;
        status.owing -= used;
        if let Some(charger) = fight.charger {
            status.blown |= Group::of(charger);
        }
        if !fight.attackers.is_empty() {
            let enemy = &mut self.armies[side.enemy()];
            enemy.status.spent |= defenders & enemy.guns;
        }
    }

    fn cancel_debts(&mut self) {
        for side in Side::BOTH {
            for slot in self.armies[side].status.owing.slots() {
                if !self.is_in_contact(side, slot) {
                    self.armies[side].status.owing -= Group::of(slot);
                }
            }
        }
    }

    /// The best of the losers' hexes that is empty.
    pub fn ground_won(&self, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        let empty = cells.filter(|&cell| self.spots[cell].count == 0);
        let (_, cell) = best(empty.map(|cell| (self.setting.swing(cell, When::Now), cell)))?;
        Some(cell)
    }

    fn rout(&mut self, side: Side, units: Group, winners_strength: f32) {
        match self.setting.board.rules.losses {
            Losses::Classic => self.eliminate(side, units),
            Losses::Proportional => {
                self.pay(side, units, winners_strength);
                self.retreat(side, units);
            }
        }
    }

    /// Gives up the weakest unit that is enough, or else the strongest and more.
    fn pay(&mut self, side: Side, mut units: Group, mut asked: f32) {
        while asked > 0.0 {
            let brigades = &self.armies[side].brigades;
            let enough = units
                .slots()
                .filter(|&slot| brigades[slot].strength >= asked);
            let Some(slot) = enough.last().or(units.strongest()) else {
                return;
            };
            asked -= brigades[slot].strength;
            units -= Group::of(slot);
            self.eliminate(side, Group::of(slot));
        }
    }

    pub fn retreat(&mut self, side: Side, units: Group) {
        for slot in (units & self.armies[side].status.on_map).slots() {
            if !self.step_back(side, slot) && !self.displace(side, slot) {
                self.eliminate(side, Group::of(slot));
            }
        }
    }

    /// Returns whether there was a hex with room.
    fn step_back(&mut self, side: Side, slot: Slot) -> bool {
        let retreats = self.retreats(side, self.cell_of(side, slot));
        let roomy = retreats.filter(|&cell| self.room(cell) > 0);
        let Some((_, to)) = best(roomy.map(|cell| (self.shelter(side, cell), cell))) else {
            return false;
        };
        self.shift(side, slot, to);
        true
    }

    /// Returns whether a friend could make room. Longer chains are too rare to look for.
    fn displace(&mut self, side: Side, slot: Slot) -> bool {
        let full: Vec<Cell> = self.retreats(side, self.cell_of(side, slot)).collect();
        for cell in full {
            if let Some(friend) = self.spots[cell].units.weakest()
                && self.step_back(side, friend)
            {
                self.shift(side, slot, cell);
                return true;
            }
        }
        false
    }

    fn shelter(&self, side: Side, cell: Cell) -> f32 {
        let beside = self.ground.touching(cell);
        let closed = beside.filter(|&next| !self.is_safe(side, next)).count();
        let mut merit = self.setting.swing(cell, When::Now) - closed as f32;
        if self.ground[cell].doubles {
            merit += MERIT_OF_COVER;
        }
        // The unit that is retreating touches the hex too.
        if self.spots[cell].control[side] > 1 {
            merit += MERIT_OF_A_FRIEND;
        }
        merit
    }
}
