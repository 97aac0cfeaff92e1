//! The armies of a random battle: the same formations on both sides, drawn up in line.

use rand::RngExt;

use super::Chance;
use crate::{
    model::{Hex, Kind, Map, Side, Terrain},
    scenario::{
        EditableScenario,
        file::{AssetFile, Rules, UnitFile},
    },
};

/// A brigade group in the order that it is filled, so that a part of one is still a mixed force.
const BRIGADE: [(Kind, &str); 10] = [
    (Kind::Infantry, "Infantry"),
    (Kind::Armour, "Tanks"),
    (Kind::Infantry, "Infantry"),
    (Kind::Artillery, "Artillery"),
    (Kind::Hq, "Brigade"),
    (Kind::Recon, "Scouts"),
    (Kind::Infantry, "Infantry"),
    (Kind::Engineer, "Engineers"),
    (Kind::Motorised, "Motor Rifles"),
    (Kind::AntiTank, "Anti-tank"),
];
const DIVISION: [(Kind, &str); 6] = [
    (Kind::Infantry, "Brigade"),
    (Kind::Infantry, "Brigade"),
    (Kind::Artillery, "Battery"),
    (Kind::Infantry, "Brigade"),
    (Kind::Cavalry, "Cavalry"),
    (Kind::Infantry, "Brigade"),
];

/// Of aircraft, on each side.
pub const MOST_WINGS: usize = 8;

/// The columns from its own edge in which a side may start.
fn depth(width: i32) -> i32 {
    (width * 3 / 8).max(width / 2 - 5) - 1
}

/// How many units one side has room for, at two to a hex.
pub fn room(width: i32, height: i32) -> usize {
    (2 * depth(width) * height) as usize
}

pub fn deploy(file: &mut EditableScenario, map: &Map, units: usize, chance: &mut Chance) {
    let (width, height, is_wego) = (
        map.terrain.width(),
        map.terrain.height(),
        file.rules == Rules::Wego,
    );
    let pattern: &[_] = if is_wego { &BRIGADE } else { &DIVISION };
    let mettle: Vec<u16> = (0..units.div_ceil(2))
        .map(|_| chance.random_range(0..4))
        .collect();
    for (side, written) in Side::BOTH.into_iter().zip(&mut file.sides) {
        let facing = |hex: Hex| {
            if side == Side::First {
                hex
            } else {
                Hex::new(width - 1 - hex.column, height - 1 - hex.row)
            }
        };
        let (count, initial) = ((units + 1 - side as usize) / 2, ["B", "R"][side as usize]);
        let (formations, mut load) = (count.div_ceil(pattern.len()), map.terrain.filled(0));
        for (index, &mettle) in mettle.iter().enumerate().take(count) {
            let (formation, (kind, noun)) = (index / pattern.len(), pattern[index % pattern.len()]);
            let row = (2 * formation + 1) as i32 * height / (2 * formations as i32);
            let post = Hex::new(
                (depth(width) - if kind.has_zoc() { 1 } else { 2 }).max(0),
                row,
            );
            let ground = (0..depth(width))
                .flat_map(|column| (0..height).map(move |row| Hex::new(column, row)));
            let billet = |&hex: &Hex| {
                (
                    load[hex] > 1,
                    map.terrain[facing(hex)] == Terrain::Marsh,
                    hex.distance(post) + 2 * load[hex],
                )
            };
            let hex = ground.min_by_key(billet).unwrap_or(post);
            load[hex] += 1;
            let staff = (formation * pattern.len()..count)
                .take(pattern.len())
                .find(|other| pattern[other % pattern.len()].0 == Kind::Hq);
            let is_foot = kind == Kind::Infantry;
            written.units.push(UnitFile {
                id: format!("{initial}{}", index + 1),
                name: Some(format!(
                    "{} {noun}",
                    ordinal(
                        if kind == Kind::Hq { formation } else { index } + 1 + 20 * side as usize
                    )
                )),
                kind: Some(kind),
                at: facing(hex),
                hq: staff
                    .filter(|&staff| staff != index)
                    .map(|staff| format!("{initial}{}", staff + 1)),
                quality: (is_wego && mettle == 3).then_some(4),
                size: (is_wego && (is_foot || kind == Kind::Armour)).then_some(2),
                attack: (is_wego && (is_foot || kind == Kind::Armour)).then_some(if is_foot {
                    8
                } else {
                    14
                }),
                defence: (is_wego && (is_foot || kind == Kind::Armour)).then_some(9),
                combat: (!is_wego).then_some(if is_foot { 3 + mettle } else { 2 + mettle / 2 }),
                limbered: (!is_wego && kind == Kind::Artillery).then_some(true),
                ..UnitFile::default()
            });
        }
        if is_wego {
            written.sources = (0..height)
                .step_by(2)
                .map(|row| facing(Hex::new(0, row)))
                .collect();
            let wing = |number| AssetFile {
                name: Some(format!("{} Air Wing", ordinal(number))),
                ..AssetFile::new(format!("{initial}A{number}"), Kind::Air)
            };
            written.assets = (1..=(units / 20).min(MOST_WINGS)).map(wing).collect();
        }
    }
}

fn ordinal(number: usize) -> String {
    let ending = ["th", "st", "nd", "rd"]
        .get(number % 10)
        .filter(|_| number / 10 % 10 != 1)
        .unwrap_or(&"th");
    format!("{number}{ending}")
}
