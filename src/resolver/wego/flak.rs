//! Flak fires on the aircraft in a battle before the battle itself.

use super::turn::WegoTurn;
use crate::{
    model::{
        BattleKind, Change, Harm, Hex, Intensity, Kind, MissionKind, OddsBreakdown, Push, Role,
        Side, UnitId,
    },
    rules::line,
};

impl WegoTurn<'_, '_> {
    /// Aircraft that are turned back or shot down lose their orders. Each runs the gauntlet once a turn.
    pub fn fly_through_flak(&mut self, firers: &[UnitId], at: Hex) {
        let is_fresh_aircraft =
            |id: &UnitId| self.unit(*id).kind() == Kind::Air && !self.status(*id).has_faced_flak;
        let aircraft: Vec<UnitId> = firers.iter().copied().filter(is_fresh_aircraft).collect();
        let Some(side) = aircraft.first().map(|id| id.side().enemy()) else {
            return;
        };
        let flak = self.flak_over(side, at);
        if flak.is_empty() {
            return;
        }
        let lines = |ids: &[UnitId]| {
            let units = ids.iter().map(|&id| self.unit(id));
            units
                .map(|unit| {
                    line(
                        unit,
                        Role::of_firer(unit.kind()),
                        unit.attack_power(self.tables()),
                        Vec::new(),
                    )
                })
                .collect()
        };
        let breakdown = OddsBreakdown {
            attack: lines(&flak),
            defence: lines(&aircraft),
            quality: (1, 1),
        };
        flak.into_iter().for_each(|id| self.open_fire(id));
        self.look();
        let (column, roll) =
            self.record_battle(BattleKind::AntiAir, at, side, Intensity::Assault, breakdown);
        let outcome = BattleKind::AntiAir.outcome(Intensity::Assault, column, roll, self.tables());
        for id in aircraft {
            self.status_mut(id).has_faced_flak = true;
            if outcome.push != Push::None {
                self.change(id, Change::Aborted { over: at });
            }
            self.harm(id, outcome.defender, Harm::Flak);
        }
    }

    fn flak_over(&self, side: Side, hex: Hex) -> Vec<UnitId> {
        let guns = self.roster(side).filter(|unit| {
            unit.kind() == Kind::AntiAir && unit.at().is_some() && unit.has_in_range(hex)
        });
        let patrols = self
            .situation()
            .missions
            .iter()
            .filter(|it| it.is(side, MissionKind::CounterAir) && it.covers(self.setup(), hex));
        guns.map(|unit| unit.id)
            .chain(patrols.filter_map(|mission| mission.asset))
            .collect()
    }
}
