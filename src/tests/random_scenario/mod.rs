//! Small, crowded WEGO scenarios with every kind of unit and feature in them.

mod format_2;

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{BLUE, RED, scenario};
use crate::{
    game::{Game, Options},
    model::{Hex, PerSide},
    rng::Rng,
};

/// The size of the mainland.
const WIDTH: i32 = 10;
const HEIGHT: i32 = 7;
/// The first column of an island that is out of all sight and reach of the mainland.
pub const ISLAND: i32 = WIDTH + 8;

/// Map letters, each repeated to make it as likely as it should be.
const TERRAIN: &[u8] = b"......bbwwhmtc";

const KINDS: [&str; 11] = [
    "Hq",
    "Infantry",
    "Infantry",
    "Motorised",
    "Armour",
    "Recon",
    "Recon",
    "Engineer",
    "AntiTank",
    "Artillery",
    "AntiAir",
];

/// A scenario as pieces of RON, to which a test may add units.
pub struct RandomScenario {
    /// Every top-level field but `sides` and `events`.
    fields: String,
    pub events: Vec<String>,
    pub sides: PerSide<RandomSide>,
}

pub struct RandomSide {
    /// Every field but `units` and `assets`.
    fields: String,
    assets: Vec<String>,
    pub units: Vec<String>,
    /// An empty hex among the units.
    pub spare_hex: Hex,
}

impl RandomScenario {
    pub fn new(seed: u64) -> Self {
        Self::of_format(1, seed)
    }

    /// In format 2 it uses all that the format adds.
    pub fn of_format(format: u32, seed: u64) -> Self {
        let rng = &mut Rng::seed_from_u64(seed);
        if format < 2 {
            let map = random_map(rng);
            let fields =
                "format: 1, objectives: [(at: (4, 2), points: 3), (at: (5, 4), points: 2)],";
            return Self::on(&map, fields, rng);
        }
        let mut scenario = Self::on(&format_2::map(rng), &format_2::fields(rng), rng);
        format_2::reinforce(&mut scenario.sides[BLUE], "blue", 1, 3, rng);
        format_2::reinforce(&mut scenario.sides[RED], "red", 8, 6, rng);
        scenario.events = format_2::events(rng);
        scenario
    }

    fn on(map: &str, fields: &str, rng: &mut Rng) -> Self {
        let fog = rng.random_ratio(5, 6);
        let stacking = rng.random_range(3..=6);
        let dice = ["Flat", "Average"].choose(rng).unwrap();
        let fields = format!(
            r#"{fields} name: "Random", rules: Wego, turns: 6, nights: [3], storms: [5],
            fog: {fog}, stacking: {stacking}, supply_range: 7, dice: {dice},
            map: ({map}),"#
        );
        let blue = RandomSide::new("blue", 0, [2, 3, 4], rng);
        let red = RandomSide::new("red", 9, [7, 6, 5], rng);
        Self {
            fields,
            events: Vec::new(),
            sides: PerSide([blue, red]),
        }
    }

    /// The same scenario with its sides, units and events in another order.
    pub fn reordered(mut self) -> Self {
        self.events.reverse();
        self.sides.0.reverse();
        for side in &mut self.sides.0 {
            side.units.reverse();
        }
        self
    }

    pub fn text(&self) -> String {
        let sides: Vec<String> = self.sides.0.iter().map(RandomSide::text).collect();
        let events = if self.events.is_empty() {
            String::new()
        } else {
            format!("events: [{}],", self.events.join(",\n"))
        };
        format!("({} {events} sides: [{}])", self.fields, sides.join(",\n"))
    }

    pub fn start(&self, seed: u64) -> Game {
        Game::new(&scenario(&self.text()), seed, Options::default())
    }
}

fn random_map(rng: &mut Rng) -> String {
    let rows: Vec<String> = (0..HEIGHT).map(|_| random_row(rng)).collect();
    let has_river: bool = rng.random();
    let water = if has_river {
        format!("rivers: [{}], streams: [{}]", east_edge(4), east_edge(6))
    } else {
        format!("streams: [{}]", east_edge(4))
    };
    let roads = format!("[{}], [{}]", whole_row(2), whole_row(5));
    format!(
        "rows: {rows:?}, roads: [{roads}], {water},
        bridges: [((4, 2), [SE]), ((4, 5), [SE])], rubble: [(3, 2)]"
    )
}

/// The mainland, the sea, and three hexes of the island.
fn random_row(rng: &mut Rng) -> String {
    let land: String = (0..WIDTH)
        .map(|_| char::from(*TERRAIN.choose(rng).unwrap()))
        .collect();
    let sea = "~".repeat((ISLAND - WIDTH) as usize);
    format!("{land}{sea}...")
}

/// The hexes of a row of the mainland.
fn whole_row(row: i32) -> String {
    let hexes: Vec<String> = (0..WIDTH)
        .map(|column| format!("({column}, {row})"))
        .collect();
    hexes.join(", ")
}

/// The hexsides between a column and the next.
fn east_edge(column: i32) -> String {
    let hexsides: Vec<String> = (0..HEIGHT)
        .map(|row| format!("(({column}, {row}), [NE, SE])"))
        .collect();
    hexsides.join(", ")
}

impl RandomSide {
    fn new(id: &str, source_column: i32, unit_columns: [i32; 3], rng: &mut Rng) -> Self {
        let mut hexes = Vec::new();
        for column in unit_columns {
            hexes.extend((0..HEIGHT).map(|row| Hex::new(column, row)));
        }
        hexes.shuffle(rng);

        // The units take the first hexes, so the mines and the fort are under two of them.
        let mines = hexes[0];
        let fort = hexes[1];
        let spare_hex = hexes[KINDS.len()];
        let depot = hexes[KINDS.len() + 1];
        let fields = format!(
            r#"id: "{id}", sources: [({source_column}, 2)], fuel: 3, ammunition: 3,
            mines: [{mines}], forts: [{fort}], depots: [{depot}],"#
        );
        let assets = vec![
            format!(r#"(id: "{id} air 1", kind: Air)"#),
            format!(r#"(id: "{id} air 2", kind: Air, attack: 6)"#),
            format!(r#"(id: "{id} ship", kind: Naval)"#),
            format!(r#"(id: "{id} raiders", kind: Ground)"#),
        ];
        let units = (0..KINDS.len())
            .map(|number| random_unit(id, number, hexes[number], rng))
            .collect();
        Self {
            fields,
            assets,
            units,
            spare_hex,
        }
    }

    fn text(&self) -> String {
        let units = self.units.join(",\n");
        let assets = self.assets.join(",\n");
        format!("({} units: [{units}], assets: [{assets}])", self.fields)
    }
}

/// Unit 0 is the HQ of the others, and unit 1 can split.
fn random_unit(side: &str, number: usize, at: Hex, rng: &mut Rng) -> String {
    let other_fields = match number {
        0 => "efficiency: 70, range: 3".to_owned(),
        1 => format!(r#"hq: "{side} 0", parts: 3, size: 3, attack: 12, defence: 15"#),
        _ => {
            let size = rng.random_range(1..=3);
            let attack = rng.random_range(2..20);
            let arrives = [1, 1, 1, 1, 2, 3].choose(rng).unwrap();
            format!(r#"hq: "{side} 0", size: {size}, attack: {attack}, arrives: {arrives}"#)
        }
    };
    let kind = KINDS[number];
    let quality = rng.random_range(1..=5);
    let strength = rng.random_range(25..=100);
    format!(
        r#"(id: "{side} {number}", kind: {kind}, at: {at},
            quality: {quality}, strength: {strength}, {other_fields})"#
    )
}
