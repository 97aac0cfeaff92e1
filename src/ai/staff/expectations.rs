//! The combat table, averaged over the dice.

use crate::{
    ai::lookups::DICE_OUTCOMES,
    model::{BattleKind, Intensity, Push, Setup},
};

/// The mean result of a battle.
#[derive(Clone, Copy, Default)]
pub struct Expected {
    /// In points of strength.
    pub our_loss: f32,
    pub their_loss: f32,
    /// In points of our readiness.
    pub fatigue: f32,
    /// The chances that the defenders are told to retreat, and that they are routed.
    pub retreat: f32,
    pub rout: f32,
    /// The chance that shelling wrecks their trenches.
    pub trenches_lost: f32,
}

pub struct Expectations {
    columns: Vec<Column>,
}

struct Column {
    odds: f32,
    bombardment: Expected,
    skirmish: Expected,
    probe: Expected,
    assault: Expected,
    all_out: Expected,
}

impl Expectations {
    pub fn new(setup: &Setup) -> Self {
        let chances = setup.dice.chances();
        let mut columns = Vec::new();
        for (column, &(attack, defence)) in setup.tables.combat.columns.iter().enumerate() {
            let mean = |kind, intensity| mean_result(setup, chances, column, kind, intensity);
            columns.push(Column {
                odds: f32::from(attack) / f32::from(defence),
                bombardment: mean(BattleKind::Bombardment, Intensity::Assault),
                skirmish: mean(BattleKind::SetPiece, Intensity::Skirmish),
                probe: mean(BattleKind::SetPiece, Intensity::Probe),
                assault: mean(BattleKind::SetPiece, Intensity::Assault),
                all_out: mean(BattleKind::SetPiece, Intensity::AllOut),
            });
        }
        Self { columns }
    }

    pub fn at(&self, kind: BattleKind, intensity: Intensity, odds: f32) -> Expected {
        let reached = self.columns.iter().rposition(|column| odds >= column.odds);
        let column = &self.columns[reached.unwrap_or(0)];
        if kind == BattleKind::Bombardment {
            return column.bombardment;
        }
        match intensity {
            Intensity::Skirmish => column.skirmish,
            Intensity::Probe => column.probe,
            Intensity::Assault => column.assault,
            Intensity::AllOut => column.all_out,
        }
    }
}

fn mean_result(
    setup: &Setup,
    chances: [u32; 6],
    column: usize,
    kind: BattleKind,
    intensity: Intensity,
) -> Expected {
    let tables = &setup.tables;
    let losses_percent = f32::from(tables.intensities[&intensity].losses);
    let mut mean = Expected {
        fatigue: f32::from(tables.upkeep.battle_fatigue) * losses_percent / 100.0,
        ..Expected::default()
    };
    for (roll, times) in (1..=6).zip(chances) {
        let cell = kind.outcome(intensity, column, roll, tables);
        let chance = times as f32 / DICE_OUTCOMES;
        mean.our_loss += chance * f32::from(cell.attacker);
        mean.their_loss += chance * f32::from(cell.defender);
        let wrecks_from = tables.losses.trenches_from;
        if kind == BattleKind::Bombardment && wrecks_from.is_some_and(|loss| cell.defender >= loss)
        {
            mean.trenches_lost += chance;
        }
        match cell.push {
            Push::None => {}
            Push::Retreat => mean.retreat += chance,
            Push::Rout => mean.rout += chance,
        }
    }
    mean
}
