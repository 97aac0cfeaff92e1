//! Fighting one battle of any kind.
//!
//! Rulebook: "Battles" and "Fire" in docs/rules-wego.md.

use super::turn::WegoTurn;
use crate::{
    model::{
        Battle, BattleKind, Change, Feature, Harm, Hex, Intensity, Mode, Odds, OddsBreakdown,
        Points, Release, Side, Step, Unit, UnitId, scaled,
    },
    resolver::{Event, dice::Purpose},
    rules::{Defender, OddsInput},
};

/// A battle that is yet to be fought.
#[derive(Clone)]
pub struct Fight {
    pub kind: BattleKind,
    pub at: Hex,
    /// The attacker.
    pub side: Side,
    pub intensity: Intensity,
    pub attackers: Vec<UnitId>,
    pub firers: Vec<UnitId>,
    pub defenders: Vec<UnitId>,
}

pub struct Outcome {
    pub kind: BattleKind,
    pub odds: Odds,
    /// The defenders that are still where they were.
    pub stayed: Vec<UnitId>,
}

/// Where a battle falls on the combat table.
pub struct TableRoll {
    pub column: usize,
    pub roll: u8,
}

impl WegoTurn<'_, '_> {
    /// Fights a battle, unless flak turns back all who were in it. Set-piece attackers and firers
    /// spend their orders.
    pub fn fight(&mut self, fight: &mut Fight) -> Option<Outcome> {
        self.fly_through_flak(&fight.firers, fight.at);
        fight.firers.retain(|&id| self.unit(id).order.is_some());
        if fight.attackers.is_empty() && fight.firers.is_empty() {
            return None;
        }
        self.fly_through_flak(&self.defensive_fire(fight), fight.at);
        self.reveal_combatants(fight);

        let breakdown = self.odds_breakdown(fight);
        let odds = breakdown.odds();
        let kind = fight.kind.at_odds(odds, self.tables());
        let TableRoll { column, roll } =
            self.roll_battle(kind, fight.at, fight.side, fight.intensity, breakdown);
        if matches!(kind, BattleKind::SetPiece | BattleKind::Bombardment) {
            self.spend_orders(fight);
        }

        self.come_under_attack(fight);

        let cell = kind.read(self.tables().combat.cell(column, roll));
        let loss_factors = kind.loss_factors(fight.intensity, self.tables());
        self.tire(fight, odds, loss_factors);
        let fates = self.decide_fates(fight, cell, loss_factors);
        for id in self.in_film_order(&fight.attackers) {
            self.harm(id, scaled(cell.attacker, &loss_factors), Harm::Attacking);
        }
        let stayed = self.apply_fates(fates);
        if kind == BattleKind::Bombardment {
            let loss = scaled(cell.defender, &loss_factors);
            self.wreck_trenches(&stayed, loss);
            self.leave_rubble(fight.at, loss);
        }
        self.reconnoitre(fight);
        Some(Outcome { kind, odds, stayed })
    }

    /// Whoever attacks or fires is exposed, and a ground battle identifies all who are in it.
    fn reveal_combatants(&mut self, fight: &Fight) {
        for &id in fight.attackers.iter().chain(&fight.firers) {
            self.open_fire(id);
        }
        for id in self.defensive_fire(fight) {
            self.open_fire(id);
        }
        self.look();
        if fight.kind.is_on_the_ground() {
            self.study(&[fight.attackers.as_slice(), &fight.defenders].concat());
        }
    }

    pub fn open_fire(&mut self, id: UnitId) {
        self.expose(id);
        self.status_mut(id).fought_or_fired = true;
    }

    /// The units that still have their orders to fire in defence of the hex.
    fn defensive_fire(&self, fight: &Fight) -> Vec<UnitId> {
        let defender = fight.side.enemy();
        let Some(firers) = self.scratch.defensive_fire.get(&(fight.at, defender)) else {
            return Vec::new();
        };
        firers
            .iter()
            .copied()
            .filter(|&id| self.unit(id).fire_target() == Some(fight.at))
            .collect()
    }

    pub fn is_marching(&self, id: UnitId) -> bool {
        self.status(id).marching || self.unit(id).moves_in(Mode::Road)
    }

    pub fn odds_breakdown(&self, fight: &Fight) -> OddsBreakdown<UnitId> {
        let odds_input = OddsInput {
            ground: self.ground(),
            kind: fight.kind,
            at: fight.at,
            intensity: fight.intensity,
            attackers: self.units_of(&fight.attackers),
            firers: self.units_of(&fight.firers),
            stores: &self.situation().stores[fight.side],
            defenders: fight
                .defenders
                .iter()
                .map(|&id| self.defender(id))
                .collect(),
            defensive_fire: self.units_of(&self.defensive_fire(fight)),
        };
        odds_input.odds_breakdown()
    }

    fn defender(&self, id: UnitId) -> Defender<'_> {
        Defender {
            unit: self.unit(id),
            marching: self.is_marching(id),
            attacking: self.status(id).attacking,
        }
    }

    /// Rolls for a battle and records it.
    pub fn roll_battle(
        &mut self,
        kind: BattleKind,
        at: Hex,
        attacker: Side,
        intensity: Intensity,
        breakdown: OddsBreakdown<UnitId>,
    ) -> TableRoll {
        let purpose = match kind {
            BattleKind::AntiAir => Purpose::Flak,
            BattleKind::Ambush => Purpose::Ambush,
            _ => Purpose::Battle,
        };
        let odds = breakdown.odds();
        let column = self.tables().combat.column(odds);
        let key = self.key(purpose).at(at);
        let roll = self.roll(key);
        self.emit(Event::Battle(Box::new(Battle {
            kind,
            at,
            attacker,
            intensity,
            breakdown,
            odds_millionths: odds.millionths(),
            column,
            roll,
            hides_enemy_figures: false,
        })));
        TableRoll { column, roll }
    }

    fn spend_orders(&mut self, fight: &Fight) {
        if fight.attackers.is_empty() && !self.sees_enemy_at(fight.side, fight.at) {
            let firers = fight.firers.clone();
            self.scratch
                .blind_fire
                .insert((fight.at, fight.side), firers);
            return;
        }
        for &id in fight.attackers.iter().chain(&fight.firers) {
            self.change(id, Change::Ordered(None));
        }
    }

    fn come_under_attack(&mut self, fight: &Fight) {
        for &id in &fight.defenders {
            let status = self.status_mut(id);
            status.was_attacked = true;
            status.was_shelled |= !fight.firers.is_empty();
            self.release(id, Release::Attacked);
        }
    }

    /// An attack at odds below the table's first column does not tire the defenders.
    fn tire(&mut self, fight: &Fight, odds: Odds, loss_factors: [u16; 2]) {
        let fatigue = scaled(self.tables().upkeep.battle_fatigue, &loss_factors);
        let exertion = self.tables().intensities[&fight.intensity].fatigue;
        self.add_fatigue(&fight.attackers, fatigue.saturating_add(exertion));
        if odds >= self.tables().combat.column_odds(0) {
            self.add_fatigue(&fight.defenders, fatigue);
        }
    }

    fn add_fatigue(&mut self, units: &[UnitId], fatigue: u16) {
        for &id in units {
            let status = self.status_mut(id);
            status.fatigue = status.fatigue.saturating_add(fatigue);
            status.fought_or_fired = true;
        }
    }

    fn wreck_trenches(&mut self, shelled: &[UnitId], loss: u16) {
        if self
            .tables()
            .losses
            .trenches_from
            .is_none_or(|least| loss < least)
        {
            return;
        }
        for &id in shelled {
            if self.unit(id).dug_in {
                self.change(id, Change::TrenchesLost);
            }
        }
    }

    /// If any attacker survives, its side learns who stands around the target.
    fn reconnoitre(&mut self, fight: &Fight) {
        let radius = u32::from(self.tables().intensities[&fight.intensity].reconnoitres);
        let has_survivor = || fight.attackers.iter().any(|&id| self.unit(id).is_in_play());
        if radius == 0 || self.skips_reports() || !has_survivor() {
            return;
        }
        // The retreats are seen first, so that no contact jumps to its new hex.
        self.look();
        let mut found = Vec::new();
        for hex in self.setup().map.terrain.within(fight.at, radius) {
            found.extend(self.stack(hex).iter().filter(|id| id.side() != fight.side));
        }
        found.sort_unstable();
        self.study(&found);
    }

    fn leave_rubble(&mut self, at: Hex, loss: u16) {
        let feature = Feature::Rubble(at);
        if loss >= self.tables().losses.rubble_from
            && self.setup().map.terrain[at].is_built_up()
            && !self.ground().has(feature)
        {
            self.emit(Event::Feature {
                feature,
                stands: true,
            });
        }
    }

    /// Moves attackers into a hex that the enemy has left, strongest first, and returns those that
    /// found room.
    pub fn advance(&mut self, attackers: &[UnitId], to: Hex) -> Vec<UnitId> {
        let mut candidates = attackers.to_vec();
        self.strongest_first(&mut candidates, Unit::attack_power);
        let mut reserved = Points(0);
        let mut entering = Vec::new();
        for id in candidates {
            let unit = self.unit(id);
            if let Some(from) = unit.at()
                && self.ground().can_step(unit.profile.class, from, to)
                && self.has_room(unit, to, reserved)
            {
                reserved.0 += unit.profile.size.0;
                entering.push(id);
            }
        }
        for id in self.in_film_order(&entering) {
            self.step(id, to, Step::Advance);
        }
        entering
    }
}
