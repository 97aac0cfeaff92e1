//! From a whole scenario file to a position: the calendar, tables, sides and objectives.

pub mod forces;
mod lesson;
pub mod map;
mod playability;
pub mod rule_set;
pub mod tables;

use std::collections::BTreeSet;

use jiff::civil::{DateTime, datetime};

use self::forces::Muster;
use super::{
    MOST_MP, MOST_POINTS,
    file::{self, Rules, ScenarioFile, SideFile},
};
use crate::{
    model::{
        Calendar, Deployment, Dice, Edition, Feature, Features, Hex, Map, Margins, Objective,
        PerSide, Points, RuleSet, Setup, Side, SideInfo, Stock, Stores, Tables,
    },
    ron_file::{FieldPath, Reader, suggest},
};

pub const MOST_TURNS: u16 = 1000;
pub const MOST_HOURS: u16 = 168;
pub const USUAL_SUPPLY_RANGE: u16 = 16;
/// It leaves room for the longest game before the calendar ends.
const LAST_YEAR: i16 = 9000;

impl Rules {
    pub fn usual_start(self) -> DateTime {
        if self == Self::Wego {
            datetime(1944, 6, 6, 6, 0, 0, 0)
        } else {
            datetime(1862, 9, 17, 6, 0, 0, 0)
        }
    }

    pub fn usual_hours(self) -> u16 {
        if self == Self::Wego { 4 } else { 1 }
    }

    /// The usual limit on a stack, and the greatest.
    pub fn stacking(self) -> (u16, u16) {
        if self == Self::Wego {
            (6, MOST_POINTS)
        } else {
            (2, 6)
        }
    }
}

pub fn position<T>(
    file: &ScenarioFile<T>,
    rules: RuleSet,
    tables: Tables,
    reader: &mut Reader,
) -> Option<Deployment> {
    let (root, is_wego) = (FieldPath::default(), rules == RuleSet::Wego);
    rule_set::warn_of_idle_fields(file, &rules, reader);
    let mut calendar = calendar(file, reader);
    let (usual, most) = file.rules.stacking();
    let stacking =
        Points::whole(reader.in_range(&root, "stacking", file.stacking.unwrap_or(usual), 1..=most));
    if let Some(Dice::Fixed(face)) = file.dice {
        reader.in_range(&root, "dice", face, 1..=6);
    }
    let Margins {
        minor,
        major,
        decisive,
    } = file.victory.unwrap_or_default();
    if minor > major || major > decisive {
        let message = format!("the margins {minor}, {major} and {decisive} are out of order");
        reader.error(
            &root.then("victory"),
            message,
            "give `minor`, `major` and `decisive`, each at least the one before",
        );
    }
    let (map, mut features) = map::compile(&file.map, &rules, reader)?;
    let [first, second] = &file.sides[..] else {
        reader.error(
            &root.then("sides"),
            format!("a scenario has two sides, not {}", file.sides.len()),
            "list exactly two",
        );
        return None;
    };
    if first.id == second.id {
        reader.error(
            &root.then("sides").then(1).then("id"),
            format!("both sides have the id {:?}", first.id),
            "change one",
        );
    }
    let files = [first, second];
    let mut sides =
        PerSide::from_fn(|side| side_info(side, files[side as usize], &map, &mut features, reader));
    let objectives = objectives(file, &map, reader);
    let rosters = Muster {
        reader,
        map: &map,
        tables: &tables,
        rules: &rules,
        stacking,
        turns: calendar.turns,
        types: &file.types,
    }
    .rosters(files)?;
    calendar.slices = rosters
        .0
        .iter()
        .flatten()
        .filter(|_| is_wego)
        .map(|unit| unit.profile.movement)
        .fold(1, u16::max);
    if !is_wego {
        features.retain(|feature| matches!(feature, Feature::Bridge(_) | Feature::BlownBridge(_)));
        calendar.storms.clear();
        sides.0.iter_mut().for_each(|side| side.sources.clear());
    }
    let prompts = lesson::compile(file, &map, reader);
    let stock = |left| Stock {
        left,
        issued: BTreeSet::new(),
    };
    let stores = PerSide(files.map(|side| Stores {
        fuel: stock(side.fuel),
        ammunition: stock(side.ammunition),
    }));
    let setup = Setup {
        name: reader.text(&root.then("name"), &file.name),
        briefing: reader.prose(&root.then("briefing"), &file.briefing),
        history: reader.prose(&root.then("history"), &file.history),
        rules,
        edition: Edition::CURRENT,
        calendar,
        fog: file.fog.unwrap_or(is_wego),
        dice: file.dice.unwrap_or_default(),
        stacking,
        supply_range: file.supply_range.unwrap_or(USUAL_SUPPLY_RANGE),
        map,
        tables,
        sides,
        objectives,
        margins: Margins {
            minor,
            major,
            decisive,
        },
        prompts,
    };
    reader.refuse_repeated_keys();
    let deployed = Deployment {
        setup: std::sync::Arc::new(setup),
        rosters,
        features,
        stores,
    };
    if !reader.has_failed() {
        playability::warn(file, &deployed, reader);
    }
    Some(deployed)
}

fn calendar<T>(file: &ScenarioFile<T>, reader: &mut Reader) -> Calendar {
    let root = FieldPath::default();
    let turns = reader.in_range(&root, "turns", file.turns, 1..=MOST_TURNS);
    let (usual_start, usual_hours) = (file.rules.usual_start(), file.rules.usual_hours());
    let start = file
        .start
        .as_ref()
        .map_or(Ok(usual_start), |text| text.trim().parse())
        .unwrap_or_else(|_| {
            reader.error(
                &root.then("start"),
                "`start` is not a date and time",
                "write it like \"1944-06-09 06:00\"",
            );
            usual_start
        });
    let mut listed = |field: &str, list: &[u16]| {
        for (index, turn) in list
            .iter()
            .enumerate()
            .filter(|(_, turn)| !(1..=turns).contains(turn))
        {
            reader.warn(
                &root.then(field).then(index),
                format!("there is no turn {turn}"),
                format!("turns run from 1 to {turns}"),
            );
        }
        list.iter().copied().collect()
    };
    let (nights, storms) = (
        listed("nights", &file.nights),
        listed("storms", &file.storms),
    );
    let turn_hours = reader.in_range(
        &root,
        "turn_hours",
        file.turn_hours.unwrap_or(usual_hours),
        1..=MOST_HOURS,
    );
    if start.year() > LAST_YEAR {
        reader.error(
            &root.then("start"),
            "`start` is too far in the future",
            format!("use a year up to {LAST_YEAR}"),
        );
    }
    Calendar {
        start,
        turns,
        turn_hours,
        slices: 1,
        nights,
        storms,
    }
}

fn side_info(
    side: Side,
    file: &SideFile,
    map: &Map,
    features: &mut Features,
    reader: &mut Reader,
) -> SideInfo {
    let field_path = FieldPath::default().then("sides").then(side as usize);
    let works: [(fn(Hex, Side) -> Feature, _, _, _); 3] = [
        (Feature::Mines, "mines", "a minefield", &file.mines),
        (Feature::Fort, "forts", "a fort", &file.forts),
        (Feature::Depot, "depots", "a depot", &file.depots),
    ];
    for (feature, field, what, hexes) in works {
        features.extend(
            reader
                .land_hexes(map, &field_path.then(field), what, hexes)
                .into_iter()
                .map(|hex| feature(hex, side)),
        );
    }
    SideInfo {
        key: reader.id(&field_path.then("id"), &file.id, "blue"),
        name: file.name.as_ref().map_or_else(
            || file.id.clone(),
            |name| reader.text(&field_path.then("name"), name),
        ),
        briefing: reader.prose(&field_path.then("briefing"), &file.briefing),
        sources: reader.land_hexes(
            map,
            &field_path.then("sources"),
            "a supply source",
            &file.sources,
        ),
        head_start: file.head_start.unwrap_or(0),
        colour: file
            .colour
            .as_ref()
            .and_then(|text| reader.colour(&field_path.then("colour"), text)),
        accent: file
            .accent
            .as_ref()
            .and_then(|text| reader.colour(&field_path.then("accent"), text)),
        script: file.script.clone(),
    }
}

impl Reader {
    fn colour(&mut self, field_path: &FieldPath, text: &str) -> Option<[u8; 3]> {
        let digits = text.trim().trim_start_matches('#');
        let value = u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| digits.len() == 6 && !digits.starts_with('+'));
        if value.is_none() {
            self.error(
                field_path,
                format!("{text:?} is not a colour"),
                "write it like \"#3a6cb8\"",
            );
        }
        value
            .map(u32::to_be_bytes)
            .map(|[_, red, green, blue]| [red, green, blue])
    }

    pub(super) fn side_named(
        &mut self,
        field_path: &FieldPath,
        id: &str,
        sides: &[SideFile],
    ) -> Option<Side> {
        let side = Side::BOTH
            .into_iter()
            .zip(sides)
            .find(|(_, side)| side.id == id)
            .map(|(side, _)| side);
        if side.is_none() {
            self.error(
                field_path,
                format!("there is no side {id:?}"),
                suggest(id, sides.iter().map(|side| side.id.as_str())),
            );
        }
        side
    }
}

fn objectives<T>(file: &ScenarioFile<T>, map: &Map, reader: &mut Reader) -> Vec<Objective> {
    let (mut objectives, mut hexes) = (Vec::new(), BTreeSet::new());
    for (index, written) in file.objectives.iter().enumerate() {
        let (field_path, at) = (
            FieldPath::default().then("objectives").then(index),
            written.at,
        );
        let held_by = written
            .held_by
            .as_ref()
            .and_then(|id| reader.side_named(&field_path.then("held_by"), id, &file.sides));
        if !hexes.insert(at) {
            reader.error(
                &field_path.then("at"),
                format!("{at} is an objective twice"),
                "add up their points in one",
            );
        }
        if reader.on_land(map, &field_path.then("at"), "an objective", at) {
            objectives.push(Objective {
                at,
                points: written.points.unwrap_or(1),
                held_by,
            });
        }
    }
    objectives
}
