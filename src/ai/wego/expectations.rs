//! The combat table, averaged over the dice.

use crate::model::{BattleKind, Intensity, Push, Setup};

#[derive(Clone, Copy, Default)]
pub struct Expected {
    pub our_loss: f32,
    pub their_loss: f32,
    pub fatigue: f32,
    pub retreat: f32,
    pub rout: f32,
}

/// For each column its odds, a bombardment, and an attack at each intensity.
pub struct Expectations(Vec<(f32, Expected, [Expected; 4])>);

impl Expectations {
    pub fn new(setup: &Setup) -> Self {
        let (tables, chances) = (&setup.tables, setup.dice.chances());
        let expected = |kind: BattleKind, intensity: Intensity, column| {
            let fatigue = f32::from(tables.upkeep.battle_fatigue)
                * f32::from(tables.intensities[&intensity].losses)
                / 100.0;
            (1..=6).zip(chances).fold(
                Expected {
                    fatigue,
                    ..Expected::default()
                },
                |sum, (roll, times)| {
                    let (cell, share) = (
                        kind.outcome(intensity, column, roll, tables),
                        times as f32 / 36.0,
                    );
                    Expected {
                        our_loss: sum.our_loss + share * f32::from(cell.attacker),
                        their_loss: sum.their_loss + share * f32::from(cell.defender),
                        retreat: sum.retreat + share * f32::from(cell.push == Push::Retreat),
                        rout: sum.rout + share * f32::from(cell.push == Push::Rout),
                        fatigue,
                    }
                },
            )
        };
        let levels = [
            Intensity::Skirmish,
            Intensity::Probe,
            Intensity::Assault,
            Intensity::AllOut,
        ];
        let columns =
            tables
                .combat
                .columns
                .iter()
                .enumerate()
                .map(|(column, &(attack, defence))| {
                    let attacks =
                        levels.map(|intensity| expected(BattleKind::SetPiece, intensity, column));
                    (
                        f32::from(attack) / f32::from(defence),
                        expected(BattleKind::Bombardment, Intensity::Assault, column),
                        attacks,
                    )
                });
        Self(columns.collect())
    }

    pub fn at(&self, kind: BattleKind, intensity: Intensity, odds: f32) -> Expected {
        let (_, bombardment, attacks) = &self.0[self
            .0
            .iter()
            .rposition(|column| odds >= column.0)
            .unwrap_or(0)];
        if kind == BattleKind::Bombardment {
            *bombardment
        } else {
            attacks[intensity as usize]
        }
    }
}
