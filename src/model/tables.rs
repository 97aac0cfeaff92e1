//! The numbers of the WEGO rules, loaded from `assets/wego.ron`.

use std::{collections::BTreeMap, fmt, sync::OnceLock};

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Class, Edition, Hex, Intensity, Kind, Map, MissionKind, Odds, Overridable, OwnRow, Supply,
    by_terrain::ByTerrain,
    overrides::{replaced_whole, tables},
};

replaced_whole!(Class, Vec<Vec<Cell>>);

tables! {
    Tables / TablesOverride {
        terrain: ByTerrain<TerrainRow>,
        kinds: BTreeMap<Kind, KindRow>,
        movement: MovementTable,
        combat: CombatTable,
        intensities: BTreeMap<Intensity, IntensityRow>,
        losses: LossTable,
        upkeep: UpkeepTable,
        supply: BTreeMap<Supply, SupplyRow>,
        missions: BTreeMap<MissionKind, MissionRow>,
        sight: SightTable,
        landing: LandingTable,
        pockets: PocketTable,
    }
    TerrainRow / TerrainOverride {
        foot: u16,
        wheeled: u16,
        tracked: u16,
        defence: u16,
        cover: bool,
    }
    KindRow / KindOverride {
        attack: u16,
        defence: u16,
        movement: u16,
        class: Class,
        range: u16,
    }
    MovementTable / MovementOverride {
        road_march: u16,
        road: u16,
        stream: u16,
        enter_zoc: u16,
        zoc_to_zoc: u16,
        overrun: u16,
        command_delay: u16,
        pinned_delay: u16,
        trail: u16,
        railway: u16,
        ford: u16,
        ferry: u16,
        resumes: bool,
    }
    CombatTable / CombatOverride {
        columns: Vec<(u16, u16)>,
        results: Vec<Vec<Cell>>,
        across_stream: u16,
        across_river: u16,
        armour_into_cover: u16,
        ammunition: u16,
        ambush: u16,
        dug_in: u16,
        fort: u16,
        marching: u16,
        quality_step: u16,
        overrun_odds: u16,
        support_cap: Option<u16>,
        uphill: u16,
        shock: u16,
        combined_arms: u16,
        each_further_side: u16,
    }
    IntensityRow / IntensityOverride {
        attack: u16,
        losses: u16,
        needs_readiness: u16,
        fatigue: u16,
        reconnoitres: u16,
    }
    LossTable / LossOverride {
        eliminated_below: u16,
        bombardment: u16,
        flak: u16,
        standing: u16,
        withdrawing: u16,
        retreat_into_zoc: u16,
        mines: u16,
        isolation: u16,
        rubble_from: u16,
        trenches_from: Option<u16>,
    }
    UpkeepTable / UpkeepOverride {
        work_succeeds_on: u16,
        battle_fatigue: u16,
        mp_per_fatigue: u16,
        arrival_radius: u16,
        shelling_denies_rest: bool,
        replacement_rate: u16,
    }
    SupplyRow / SupplyOverride {
        power: u16,
        movement: u16,
        recovery: u16,
    }
    MissionRow / MissionOverride {
        radius: u16,
        movement: u16,
        supply: u16,
    }
    SightTable / SightOverride {
        day: u16,
        recon: u16,
        hills: u16,
        night: u16,
    }
    LandingTable / LandingOverride {
        from_the_sea: u16,
        scatter: u16,
        drop_strength: u16,
        drop_readiness: u16,
        own_supply: u16,
        drop_zone_range: u16,
        waits_for_weather: bool,
    }
    PocketTable / PocketOverride {
        within_hq_range: bool,
        hq_sustains_for: Option<u16>,
        surrender_after: Option<u16>,
    }
}

static STANDARD: OnceLock<Tables> = OnceLock::new();

impl Tables {
    pub const STANDARD_TEXT: &str = include_str!("../../assets/wego.ron");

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
                let changes = include_str!("../../assets/wego-2.ron");
                tables.apply(ron::from_str(changes).expect("the changes parse"));
            }
        }
        tables
    }

    /// The numbers of a hex's terrain, if the hex is on the map.
    #[inline]
    pub fn terrain_at<'a>(&'a self, map: &'a Map, hex: Hex) -> Option<&'a TerrainRow> {
        match map.own_terrain_at(hex).map(|own| &own.row) {
            Some(OwnRow::Wego(row)) => Some(row),
            Some(OwnRow::Reactive(_)) | None => self.terrain.get(map.terrain.get(hex)?),
        }
    }

    /// Reads a save's tables. A row or number that is newer than the save takes its standard value.
    pub fn over_standard<'de, D: Deserializer<'de>>(saved: D) -> Result<Self, D::Error> {
        let mut tables = Self::standard().clone();
        tables.apply(TablesOverride::deserialize(saved)?);
        Ok(tables)
    }
}

impl TerrainRow {
    /// The MP to enter it. A table writes 0 for terrain that is closed.
    #[inline]
    pub fn cost(&self, class: Class) -> Option<u16> {
        let cost = match class {
            Class::Foot => self.foot,
            Class::Wheeled => self.wheeled,
            Class::Tracked => self.tracked,
        };
        (cost > 0).then_some(cost)
    }
}

impl CombatTable {
    pub fn column_odds(&self, column: usize) -> Odds {
        Odds::of_column(self.columns[column])
    }

    pub fn column(&self, odds: Odds) -> usize {
        odds.column_among(&self.columns)
    }

    pub fn column_name(&self, column: usize) -> String {
        let (attack, defence) = self.columns[column];
        format!("{attack}:{defence}")
    }

    pub fn cell(&self, column: usize, roll: u8) -> Cell {
        self.results[usize::from(roll) - 1][column]
    }
}

/// How hard a result pushes the defenders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Push {
    None,
    Retreat,
    Rout,
}

/// A cell of the combat table, written as in the rulebook: `8/12 r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub struct Cell {
    pub attacker: u16,
    pub defender: u16,
    pub push: Push,
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_cell(text.trim()).ok_or_else(|| {
            format!("{text:?} is not a combat result; write two losses up to 100, like \"8/12 r\"")
        })
    }
}

fn parse_cell(text: &str) -> Option<Cell> {
    let (losses, push) = if let Some(losses) = text.strip_suffix('r') {
        (losses, Push::Retreat)
    } else if let Some(losses) = text.strip_suffix('R') {
        (losses, Push::Rout)
    } else {
        (text, Push::None)
    };
    let (attacker, defender) = losses.split_once('/')?;
    Some(Cell {
        attacker: parse_loss(attacker)?,
        defender: parse_loss(defender)?,
        push,
    })
}

fn parse_loss(text: &str) -> Option<u16> {
    text.trim().parse().ok().filter(|&loss| loss <= 100)
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = match self.push {
            Push::None => "",
            Push::Retreat => " r",
            Push::Rout => " R",
        };
        write!(f, "{}/{}{letter}", self.attacker, self.defender)
    }
}
