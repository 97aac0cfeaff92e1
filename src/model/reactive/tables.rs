//! The numbers of the Reactive rules, from `assets/reactive.ron`, and what a scenario adds to them.

use std::{collections::BTreeMap, sync::OnceLock};

use serde::{Deserialize, Deserializer, Serialize};

use super::CombatResult;
use crate::model::{
    Edition, Hex, Kind, Map, Odds, Overridable, OwnRow, PerSide, Side,
    by_terrain::ByTerrain,
    overrides::{replaced_whole, tables},
};

replaced_whole!(Approached, Vec<u16>, Vec<Vec<CombatResult>>);

tables! {
    ReactiveTables / ReactiveOverride {
        terrain: ByTerrain<GoingRow>,
        movement: MarchTable,
        gun_range: u16,
        columns: Vec<(u16, u16)>,
        results: Vec<Vec<CombatResult>>,
        activation_dice: Vec<u16>,
        approached: Approached,
        spare_rolls: bool,
        initiative_every: u16,
        uphill: u16,
        morale: MoraleTable,
        storm: StormTable,
    }
    MoraleTable / MoraleOverride {
        formation: Option<u16>,
        army: Option<u16>,
    }
    StormTable / StormOverride {
        movement: u16,
        gun_range: u16,
    }
    GoingRow / GoingOverride {
        cost: u16,
        doubles: bool,
        blocks_sight: bool,
    }
    MarchTable / MarchOverride {
        infantry: u16,
        cavalry: u16,
        artillery: u16,
        road: u16,
        trail: u16,
        ford: u16,
        limber: u16,
        railway: u16,
        ferry: u16,
    }
}

/// What a unit owes when the enemy walks up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Approached {
    /// It has an attack due, unless its side declares Building or the enemy attacks it first.
    Owes,
    Free,
}

static STANDARD: OnceLock<ReactiveTables> = OnceLock::new();

impl ReactiveTables {
    pub const STANDARD_TEXT: &str = include_str!("../../../assets/reactive.ron");

    /// The window loads them before its menu. A command parses them when it first needs them.
    pub fn standard() -> &'static Self {
        STANDARD.get_or_init(|| ron::from_str(Self::STANDARD_TEXT).expect("the tables parse"))
    }

    /// For tables that were parsed from [`Self::STANDARD_TEXT`] elsewhere.
    pub fn install_as_standard(self) {
        STANDARD.get_or_init(|| self);
    }

    /// The standard tables of an edition. Those of the second are the first's, with changes.
    pub fn of_edition(edition: Edition) -> Self {
        let mut tables = Self::standard().clone();
        match edition {
            Edition::First | Edition::FirstRevised => {}
            Edition::Second => {
                let changes = include_str!("../../../assets/reactive-2.ron");
                tables.apply(ron::from_str(changes).expect("the changes parse"));
            }
        }
        tables
    }

    /// The numbers of a hex's terrain, if the hex is on the map.
    #[inline]
    pub fn terrain_at<'a>(&'a self, map: &'a Map, hex: Hex) -> Option<&'a GoingRow> {
        match map.own_terrain_at(hex).map(|own| &own.row) {
            Some(OwnRow::Reactive(row)) => Some(row),
            Some(OwnRow::Wego(_)) | None => self.terrain.get(map.terrain.get(hex)?),
        }
    }

    /// Reads a save's tables. A row or number that is newer than the save takes its standard value.
    pub fn over_standard<'de, D: Deserializer<'de>>(saved: D) -> Result<Self, D::Error> {
        let mut tables = Self::standard().clone();
        tables.apply(ReactiveOverride::deserialize(saved)?);
        Ok(tables)
    }

    /// The MP of a kind of unit, if these rules have that kind.
    pub fn allowance(&self, kind: Kind) -> Option<u16> {
        match kind {
            Kind::Infantry => Some(self.movement.infantry),
            Kind::Cavalry => Some(self.movement.cavalry),
            Kind::Artillery => Some(self.movement.artillery),
            _ => None,
        }
    }

    pub fn column(&self, odds: Odds) -> usize {
        odds.column_among(&self.columns)
    }

    pub fn column_name(&self, column: usize) -> String {
        let (attack, defence) = self.columns[column];
        format!("{attack}-{defence}")
    }

    pub fn result(&self, column: usize, roll: u8) -> CombatResult {
        self.results[usize::from(roll) - 1][column]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum LimitMode {
    Pass,
    Dice,
}

/// The activations that a side has in a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub units: u16,
    pub mode: LimitMode,
    /// The number that holds instead, from each of these turns on.
    #[serde(default)]
    pub from_turn: BTreeMap<u16, u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Losses {
    /// The loser gives up as much strength as the winner has.
    #[default]
    Proportional,
    /// The loser gives up everything in the fight.
    Classic,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReactiveRules {
    #[serde(deserialize_with = "ReactiveTables::over_standard")]
    pub tables: ReactiveTables,
    /// Who has the initiative on turn 1, in place of the roll.
    pub initiative: Option<Side>,
    pub limits: PerSide<Option<Limit>>,
    pub losses: Losses,
}
