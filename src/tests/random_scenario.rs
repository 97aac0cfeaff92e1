//! Small, crowded scenarios with every kind of unit and feature in them.

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{model::Hex, rng::Rng};

const WIDTH: i32 = 10;
const HEIGHT: i32 = 7;
/// The first column of an island that is out of all sight and reach of the mainland.
pub const ISLAND: i32 = WIDTH + 8;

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

#[derive(Clone)]
pub struct RandomScenario {
    head: String,
    /// Each side's own fields, and its units.
    pub sides: [(String, Vec<String>); 2],
    /// An empty hex among the second side's units.
    pub spare_red_hex: Hex,
}

impl RandomScenario {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::seed_from_u64(seed);
        let row = |rng: &mut Rng| {
            let land: String = (0..WIDTH)
                .map(|_| *b"......bbwwhmtc".choose(rng).unwrap() as char)
                .collect();
            format!("{land}{}...", "~".repeat((ISLAND - WIDTH) as usize))
        };
        let rows: Vec<String> = (0..HEIGHT).map(|_| row(rng)).collect();
        let road = |row| {
            (0..WIDTH)
                .map(|column| format!("({column}, {row})"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let bank = |column| {
            (0..HEIGHT)
                .map(|row| format!("(({column}, {row}), [NE, SE])"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let water = if rng.random() {
            format!("rivers: [{}], streams: [{}]", bank(4), bank(6))
        } else {
            format!("streams: [{}]", bank(4))
        };
        let head = format!(
            r#"format: 1, name: "Random", rules: Wego, turns: 6, nights: [3], storms: [5], fog: {}, stacking: {}, supply_range: 7,
            dice: {}, objectives: [(at: (4, 2), points: 3), (at: (5, 4), points: 2)],
            map: (rows: {rows:?}, roads: [[{}], [{}]], {water}, bridges: [((4, 2), [SE]), ((4, 5), [SE])], rubble: [(3, 2)]),"#,
            rng.random_ratio(5, 6),
            rng.random_range(3..=6),
            ["Flat", "Average"].choose(rng).unwrap(),
            road(2),
            road(5),
        );
        let (blue, _) = side("blue", [0, 2, 3, 4], rng);
        let (red, spare_red_hex) = side("red", [9, 7, 6, 5], rng);
        Self {
            head,
            sides: [blue, red],
            spare_red_hex,
        }
    }

    /// The same scenario with its sides and units in another order.
    pub fn reordered(mut self) -> Self {
        self.sides.reverse();
        self.sides.iter_mut().for_each(|(_, units)| units.reverse());
        self
    }

    pub fn text(&self) -> String {
        let sides = self
            .sides
            .iter()
            .map(|(fields, units)| format!("({fields} units: [{}])", units.join(",\n")));
        format!(
            "({} sides: [{}])",
            self.head,
            sides.collect::<Vec<_>>().join(",\n")
        )
    }
}

/// `columns` run from the side's rear to its front. Also gives a hex in them that is left empty.
fn side(id: &str, columns: [i32; 4], rng: &mut Rng) -> ((String, Vec<String>), Hex) {
    let mut hexes: Vec<Hex> = columns[1..]
        .iter()
        .flat_map(|&column| (0..HEIGHT).map(move |row| Hex::new(column, row)))
        .collect();
    hexes.shuffle(rng);
    let fields = format!(
        r#"id: "{id}", sources: [({}, 2)], mines: [{}], forts: [{}], depots: [{}], fuel: 3, ammunition: 3,
        assets: [(id: "{id} air 1", kind: Air), (id: "{id} air 2", kind: Air, attack: 6), (id: "{id} ship", kind: Naval),
                 (id: "{id} raiders", kind: Ground)],"#,
        columns[0], hexes[0], hexes[1], hexes[12],
    );
    let units = KINDS.iter().zip(&hexes).enumerate().map(|(number, (kind, at))| {
        let own = match number {
            0 => "efficiency: 70, range: 3".to_owned(),
            1 => format!(r#"hq: "{id} 0", parts: 3, size: 3, attack: 12, defence: 15"#),
            _ => format!(
                r#"hq: "{id} 0", size: {}, attack: {}, arrives: {}"#,
                rng.random_range(1..=3),
                rng.random_range(2..20),
                [1, 1, 1, 1, 2, 3].choose(rng).unwrap()
            ),
        };
        let (quality, strength) = (rng.random_range(1..=5), rng.random_range(25..=100));
        format!(r#"(id: "{id} {number}", kind: {kind}, at: {at}, quality: {quality}, strength: {strength}, {own})"#)
    });
    ((fields, units.collect()), hexes[KINDS.len()])
}
