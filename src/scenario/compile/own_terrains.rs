//! The terrains that an author defines. See "Terrains of your own" in docs/scenarios.md.

use std::collections::BTreeMap;

use crate::{
    model::{OwnRow, OwnTerrain, RuleSet, Tables, Terrain, TerrainRow, reactive::GoingRow},
    ron_file::{FieldPath, Reader, one_of},
    scenario::{
        MOST_TERRAINS,
        file::{Rules, ScenarioFile, TerrainFile},
        terrain_letters::letter_of_key,
    },
};

/// `None` if there are too many to go on.
pub fn compile<T>(
    file: &ScenarioFile<T>,
    rules: &RuleSet,
    tables: &Tables,
    reader: &mut Reader,
) -> Option<Vec<OwnTerrain>> {
    let path = FieldPath::field("terrains");
    if !reader.at_most(&path, "terrains", file.terrains.len(), MOST_TERRAINS) {
        return None;
    }
    let mut terrains: BTreeMap<char, OwnTerrain> = BTreeMap::new();
    for (key, written) in &file.terrains {
        let path = path.then(key);
        let like = like(written, file.rules, &path, reader);
        let name = name(written, &path, reader);
        let colour = reader.colour(&path, "colour", written.colour.as_deref());
        let Some(letter) = free_letter(key, file.rules, &terrains, &path, reader) else {
            continue;
        };
        let row = match rules {
            RuleSet::Wego => OwnRow::Wego(wego_row(written, &tables.terrain[&like])),
            RuleSet::Reactive(rules) => {
                OwnRow::Reactive(reactive_row(written, &rules.tables.terrain[&like]))
            }
        };
        let terrain = OwnTerrain {
            letter,
            name,
            like,
            colour,
            row,
        };
        terrains.insert(letter, terrain);
    }
    Some(terrains.into_values().collect())
}

fn free_letter(
    key: &str,
    rules: Rules,
    earlier: &BTreeMap<char, OwnTerrain>,
    path: &FieldPath,
    reader: &mut Reader,
) -> Option<char> {
    let Some(letter) = letter_of_key(key) else {
        reader.error(
            path,
            format!("{key:?} cannot stand for a terrain in the map's rows"),
            "use one letter from a to z, a digit or a mark, like \"p\"",
        );
        return None;
    };
    let taken_by = match rules.terrain_of(letter) {
        Some(standard) => standard.name(),
        None => match earlier.get(&letter) {
            Some(own) => &own.name,
            None => return Some(letter),
        },
    };
    reader.error(
        path,
        format!("the letter {key:?} already stands for {taken_by}"),
        "choose another; a capital counts as its small letter",
    );
    None
}

fn name(written: &TerrainFile, path: &FieldPath, reader: &mut Reader) -> String {
    let path = path.then("name");
    if written.name.trim().is_empty() {
        reader.error(&path, "a terrain needs a name", "give one, like \"Polder\"");
    }
    reader.text(&path, &written.name)
}

/// Clear, in place of a terrain that the rules lack.
fn like(written: &TerrainFile, rules: Rules, path: &FieldPath, reader: &mut Reader) -> Terrain {
    let like = written.like;
    if !rules.has_terrain(like) {
        let letters = rules.letters().iter();
        let known: Vec<String> = letters.map(|(_, known)| format!("{known:?}")).collect();
        reader.error(
            &path.then("like"),
            format!("these rules have no {like:?}"),
            one_of(known.iter().map(String::as_str)),
        );
        return Terrain::Clear;
    }
    let costs = [written.foot, written.wheeled, written.tracked, written.cost];
    if like == Terrain::Water && costs.into_iter().flatten().any(|cost| cost > 0) {
        reader.error(
            &path.then("like"),
            "water is always closed",
            "remove the costs, or make it like some terrain of the land",
        );
    }
    like
}

fn wego_row(written: &TerrainFile, like: &TerrainRow) -> TerrainRow {
    TerrainRow {
        foot: written.foot.unwrap_or(like.foot),
        wheeled: written.wheeled.unwrap_or(like.wheeled),
        tracked: written.tracked.unwrap_or(like.tracked),
        defence: written.defence.unwrap_or(like.defence),
        cover: written.cover.unwrap_or(like.cover),
    }
}

fn reactive_row(written: &TerrainFile, like: &GoingRow) -> GoingRow {
    GoingRow {
        cost: written.cost.unwrap_or(like.cost),
        doubles: written.doubles.unwrap_or(like.doubles),
        blocks_sight: written.blocks_sight.unwrap_or(like.blocks_sight),
    }
}
