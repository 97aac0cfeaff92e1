//! Flak fires on the aircraft in a battle before the battle itself.
//!
//! Rulebook: "Air and raids" in docs/rules-wego.md.

use super::{combat::TableRoll, turn::WegoTurn};
use crate::{
    model::{
        BattleKind, Change, Fraction, Harm, Hex, Intensity, Kind, Line, MissionKind, OddsBreakdown,
        Push, Role, Side, UnitId,
    },
    rules::line,
};

impl WegoTurn<'_, '_> {
    /// Aircraft that are turned back or shot down lose their orders. Each faces flak once a turn.
    pub fn fly_through_flak(&mut self, firers: &[UnitId], at: Hex) {
        let aircraft: Vec<UnitId> = firers
            .iter()
            .copied()
            .filter(|&id| self.unit(id).kind() == Kind::Air && !self.status(id).has_faced_flak)
            .collect();
        let Some(first) = aircraft.first() else {
            return;
        };
        let side = first.side().enemy();
        let flak = self.flak_over(side, at);
        if flak.is_empty() {
            return;
        }
        let breakdown = OddsBreakdown {
            attack: flak.iter().map(|&id| self.flak_line(id)).collect(),
            defence: aircraft.iter().map(|&id| self.flak_line(id)).collect(),
            quality: Fraction::ONE,
            support_cap: None,
        };
        for id in flak {
            self.open_fire(id);
        }
        self.look();
        let TableRoll { column, roll } =
            self.roll_battle(BattleKind::AntiAir, at, side, Intensity::Assault, breakdown);
        let outcome = BattleKind::AntiAir.outcome(Intensity::Assault, column, roll, self.tables());
        for id in aircraft {
            self.status_mut(id).has_faced_flak = true;
            if outcome.push != Push::None {
                self.change(id, Change::Aborted { over: at });
            }
            self.harm(id, outcome.defender, Harm::Flak);
        }
    }

    /// Guns and aircraft alike count their attack power, with no modifiers.
    fn flak_line(&self, id: UnitId) -> Line<UnitId> {
        let unit = self.unit(id);
        let power = unit.attack_power(self.tables());
        line(unit, Role::of_firer(unit.kind()), power, Vec::new())
    }

    /// A side's anti-aircraft guns and fighter patrols that cover a hex.
    fn flak_over(&self, side: Side, hex: Hex) -> Vec<UnitId> {
        let mut flak = Vec::new();
        for unit in self.roster(side) {
            if unit.kind() == Kind::AntiAir && unit.at().is_some() && unit.has_in_range(hex) {
                flak.push(unit.id);
            }
        }
        for mission in &self.situation().missions {
            if mission.is(side, MissionKind::CounterAir)
                && mission.covers(self.setup(), hex)
                && let Some(fighters) = mission.asset
            {
                flak.push(fighters);
            }
        }
        flak
    }
}
