//! The odds of a planned battle, from what the side knows and with a range for what it does not.

use std::collections::BTreeSet;

use super::SUPPOSITIONS;
use crate::{
    knowledge::SideView,
    model::{
        BattleKind, Hex, Intensity, Kind, Mode, OddsBreakdown, Order, Push, Unit, UnitId,
        Whereabouts,
    },
    rules::{Defender, OddsInput},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub kind: BattleKind,
    pub at: Hex,
    pub intensity: Intensity,
    /// Against a weak, a likely and a strong defence. Only the attack's lines name real units.
    pub cases: [OddsBreakdown<UnitId>; 3],
    /// False if no enemy is seen in the hex, so that there are no odds to give.
    pub has_target: bool,
    /// Aircraft take part, and known flak covers the hex.
    pub flak: bool,
}

/// The chances of a battle's outcomes against defenders with the Defend stance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    /// The shares of no retreat, `r` and `R`.
    pub push: [f64; 3],
    pub attacker_loss: f64,
    pub defender_loss: f64,
}

impl Preview {
    pub fn likely(&self) -> &OddsBreakdown<UnitId> {
        &self.cases[1]
    }

    /// The columns against the strong, the likely and the weak defence.
    pub fn columns(&self, view: &SideView) -> [usize; 3] {
        [2, 1, 0].map(|case| view.setup.tables.combat.column(self.cases[case].odds()))
    }

    /// "2:1", or "3:2 – 2:1".
    pub fn odds_text(&self, view: &SideView) -> String {
        let [worst, _, best] = self
            .columns(view)
            .map(|column| view.setup.tables.combat.column_name(column));
        match (self.has_target, worst == best) {
            (false, _) => "?".to_owned(),
            (true, true) => best,
            (true, false) => format!("{worst} – {best}"),
        }
    }

    /// The chances in the likely case, for the dice in use.
    pub fn chances(&self, view: &SideView) -> Chances {
        let (setup, column) = (&view.setup, self.columns(view)[1]);
        let kind = self.kind.at_odds(self.likely().odds(), &setup.tables);
        let mut chances = Chances::default();
        for (roll, times) in (1..=6).zip(setup.dice.chances()) {
            let (share, cell) = (
                f64::from(times) / 36.0,
                kind.outcome(self.intensity, column, roll, &setup.tables),
            );
            chances.push[cell.push as usize] += share;
            chances.attacker_loss += share * f64::from(cell.attacker);
            chances.defender_loss += share * f64::from(cell.defender);
        }
        chances
    }
}

impl Chances {
    pub fn of(&self, push: Push) -> f64 {
        self.push[push as usize]
    }
}

impl SideView {
    /// The hexes of the set-piece battles and bombardments that the units' orders make.
    pub fn planned_targets(&self) -> BTreeSet<Hex> {
        let targets = self
            .units
            .iter()
            .filter_map(|unit| unit.attack_target().or(unit.fire_target()));
        targets
            .filter(|&hex| self.units_at(hex).next().is_none())
            .collect()
    }

    /// The set-piece battle or bombardment that the units' orders make at a hex.
    pub fn preview(&self, at: Hex) -> Option<Preview> {
        let attackers: Vec<&Unit> = self
            .units
            .iter()
            .filter(|unit| unit.attack_target() == Some(at))
            .collect();
        let firers: Vec<&Unit> = self
            .units
            .iter()
            .filter(|unit| unit.fire_target() == Some(at))
            .collect();
        if (attackers.is_empty() && firers.is_empty()) || self.units_at(at).next().is_some() {
            return None;
        }
        let ordered = attackers.iter().filter_map(|unit| match unit.order {
            Some(Order::Attack { intensity, .. }) => Some(intensity),
            _ => None,
        });
        let kind = if attackers.is_empty() {
            BattleKind::Bombardment
        } else {
            BattleKind::SetPiece
        };
        Some(self.estimate(
            kind,
            at,
            ordered.max().unwrap_or_default(),
            &attackers,
            &firers,
        ))
    }

    /// The battle that a unit's Attack-mode route leads to, if the first enemy on it stays where it
    /// is.
    pub fn preview_on_the_move(&self, unit: &Unit) -> Option<Preview> {
        let route = unit
            .route()
            .filter(|route| route.mode == Mode::Attack && unit.kind().has_zoc())?;
        let contact = route
            .path
            .iter()
            .position(|&hex| self.knowledge.sees_enemy_at(hex))?;
        let from = contact
            .checked_sub(1)
            .map(|before| route.path[before])
            .or(unit.at())?;
        let arrived = Unit {
            whereabouts: Whereabouts::At(from),
            ..unit.clone()
        };
        Some(self.estimate(
            BattleKind::Move,
            route.path[contact],
            route.intensity.lower(),
            &[&arrived],
            &[],
        ))
    }

    /// The preview that a unit's order is a part of.
    pub fn preview_for(&self, unit: &Unit) -> Option<Preview> {
        match unit.attack_target().or(unit.fire_target()) {
            Some(target) => self.preview(target),
            None => self.preview_on_the_move(unit),
        }
    }

    fn estimate(
        &self,
        kind: BattleKind,
        at: Hex,
        intensity: Intensity,
        attackers: &[&Unit],
        firers: &[&Unit],
    ) -> Preview {
        let cases = SUPPOSITIONS.map(|case| {
            let supposed: Vec<Unit> = self
                .knowledge
                .contacts_at(at)
                .map(|(_, contact)| self.suppose(contact, &case))
                .collect();
            let odds_input = OddsInput {
                ground: self.ground(),
                kind,
                at,
                intensity,
                attackers: attackers.to_vec(),
                firers: firers.to_vec(),
                stores: &self.stores,
                defenders: supposed
                    .iter()
                    .map(|unit| Defender {
                        unit,
                        marching: false,
                        attacking: false,
                    })
                    .collect(),
                defensive_fire: Vec::new(),
            };
            odds_input.odds_breakdown()
        });
        let flak_range = u32::from(self.setup.tables.kinds[&Kind::AntiAir].range);
        let is_flak = |contact: &Contact| {
            contact
                .identity
                .is_some_and(|identity| identity.kind == Kind::AntiAir)
        };
        let flak = firers.iter().any(|unit| unit.kind() == Kind::Air)
            && self
                .knowledge
                .contacts
                .values()
                .any(|contact| is_flak(contact) && contact.at.distance(at) <= flak_range);
        Preview {
            kind,
            at,
            intensity,
            cases,
            has_target: self.knowledge.sees_enemy_at(at),
            flak,
        }
    }
}
