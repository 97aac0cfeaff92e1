//! How each kind of battle reads the combat table.
//!
//! Rulebook: "The result", "Fire" and "Contact" in docs/rules-wego.md.

use crate::model::{Battle, BattleKind, Cell, Intensity, Odds, Push, Tables, scaled};

impl BattleKind {
    /// A meeting engagement or an attack off the march at high enough odds is an overrun.
    pub fn at_odds(self, odds: Odds, tables: &Tables) -> Self {
        let overruns = odds >= Odds::new(tables.combat.overrun_odds.into(), 1);
        if overruns && matches!(self, Self::Meeting | Self::Move) {
            Self::Overrun
        } else {
            self
        }
    }

    /// A table cell as this kind of battle reads it, before intensity and stances.
    pub fn read(self, cell: Cell) -> Cell {
        match self {
            Self::Bombardment => Cell {
                attacker: 0,
                push: Push::None,
                ..cell
            },
            Self::AntiAir | Self::Ambush => Cell {
                attacker: 0,
                ..cell
            },
            Self::Overrun => Cell {
                push: Push::Rout,
                ..cell
            },
            Self::SetPiece | Self::Meeting | Self::Move => cell,
        }
    }

    /// The percentages that scale this battle's losses and fatigue.
    pub fn loss_factors(self, intensity: Intensity, tables: &Tables) -> [u16; 2] {
        let by_kind = match self {
            Self::Bombardment => tables.losses.bombardment,
            Self::AntiAir => tables.losses.flak,
            _ => 100,
        };
        [tables.intensities[&intensity].losses, by_kind]
    }

    /// What a roll does to a defender that neither holds nor withdraws, and to each attacker.
    pub fn outcome(self, intensity: Intensity, column: usize, roll: u8, tables: &Tables) -> Cell {
        let cell = self.read(tables.combat.cell(column, roll));
        let factors = self.loss_factors(intensity, tables);
        Cell {
            attacker: scaled(cell.attacker, &factors),
            defender: scaled(cell.defender, &factors),
            ..cell
        }
    }
}

impl<Who> Battle<Who> {
    pub fn outcome(&self, tables: &Tables) -> Cell {
        self.kind
            .outcome(self.intensity, self.column, self.roll, tables)
    }
}
