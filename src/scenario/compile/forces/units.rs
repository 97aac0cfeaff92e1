//! The units of the WEGO rules, and the parts that they split into. See "Unit" in
//! docs/scenarios.md.

use super::{RosterBuilder, fields::unnumbered};
use crate::{
    model::{Class, Hex, Kind, Landing, Map, Points, Profile, Side, Unit, Way, Whereabouts},
    ron_file::FieldPath,
    scenario::{MOST_MP, MOST_POINTS, file::UnitFile},
};

const MOST_PARTS: u16 = 6;

impl RosterBuilder<'_> {
    pub(super) fn wego_unit(&mut self, side: Side, file: &UnitFile, path: &FieldPath) -> Unit {
        self.check_wego_kind(file, path);
        let profile = self.wego_profile(file, path);
        let readiness = self.number(path, "readiness", file.readiness, 0..=100);
        let whereabouts = self.whereabouts(file, file.by, path);
        self.warn_of_closed_terrain(file, profile.class, path);
        Unit {
            strength: self.strength(file.strength, path),
            readiness: readiness.unwrap_or(100) as u8,
            dug_in: file.dug_in.unwrap_or(false),
            stance: file.stance.unwrap_or_default(),
            fixed: file.fixed.unwrap_or(false),
            ..unnumbered(side, profile, whereabouts)
        }
    }

    fn check_wego_kind(&mut self, file: &UnitFile, path: &FieldPath) {
        if file.kind().is_asset() {
            self.reader.error(
                &path.then("kind"),
                format!("{:?} is an off-map asset", file.id),
                "list it under `assets`, without `at`",
            );
        }
        if file.kind() == Kind::Cavalry {
            self.reader.error(
                &path.then("kind"),
                "the WEGO rules have no Cavalry",
                "use Recon",
            );
        }
    }

    fn wego_profile(&mut self, file: &UnitFile, path: &FieldPath) -> Profile {
        let mut profile = self.named_profile(&file.id, file.name.as_deref(), file.kind(), path);
        self.set_attack_and_quality(&mut profile, file.attack, file.quality, path);
        if let Some(defence) = self.number(path, "defence", file.defence, 0..=MOST_POINTS) {
            profile.defence = Points::whole(defence);
        }
        let largest = (self.stacking.0 / Points::ONE.0) as u16;
        if let Some(size) = self.number(path, "size", file.size, 1..=largest) {
            profile.size = Points::whole(size);
        }
        if let Some(movement) = self.number(path, "movement", file.movement, 0..=MOST_MP) {
            profile.movement = movement;
        }
        if let Some(range) = self.number(path, "range", file.range, 0..=MOST_POINTS) {
            profile.range = range;
        }
        if let Some(efficiency) = self.number(path, "efficiency", file.efficiency, 0..=100) {
            profile.efficiency = efficiency as u8;
        }
        if let Some(class) = file.class {
            profile.class = class;
        }
        profile.look = self.look(file, path);
        profile.landing = file.by;
        if file.by == Some(Landing::Air) {
            let arrival = file.arrives.unwrap_or(1);
            let runs_out = arrival.saturating_add(self.tables.landing.own_supply);
            profile.supplied_until = runs_out.saturating_sub(1);
        }
        profile
    }

    fn warn_of_closed_terrain(&mut self, file: &UnitFile, class: Class, path: &FieldPath) {
        let map = self.map;
        // Water and hexes off the map have their own checks.
        if !map.contains(file.at) || map.is_water(file.at) {
            return;
        }
        let terrain = self.tables.terrain_at(map, file.at);
        let is_closed = terrain.is_some_and(|row| row.cost(class).is_none());
        if is_closed && !has_way_in(map, file.at) {
            let id = &file.id;
            let class = class.name();
            self.reader.warn(
                &path.then("at"),
                format!("{id:?} starts in terrain that is closed to {class} units"),
                "move it, or give the hex a road",
            );
        }
    }

    /// The parts that a unit splits into. A unit in one part has none.
    pub(super) fn parts(&mut self, whole: &Unit, count: u16, path: &FieldPath) -> Vec<Unit> {
        let count = u32::from(self.reader.in_range(path, "parts", count, 1..=MOST_PARTS));
        if count == 1 {
            return Vec::new();
        }
        if whole.kind() == Kind::Hq {
            self.reader
                .error(&path.then("parts"), "an Hq cannot split", "remove `parts`");
        }
        (1..=count)
            .map(|number| part(whole, number, count))
            .collect()
    }
}

fn part(whole: &Unit, number: u32, count: u32) -> Unit {
    let profile = &whole.profile;
    let share = Profile {
        key: format!("{}/{number}", profile.key),
        name: format!("{}/{number}", profile.name),
        attack: Points(profile.attack.0 / count),
        defence: Points(profile.defence.0 / count),
        size: Points(profile.size.0 / count),
        ..Profile::clone(profile)
    };
    unnumbered(whole.side(), share, Whereabouts::Folded)
}

/// Whether a road, a trail or a railway opens a hex to all, whatever its terrain.
fn has_way_in(map: &Map, hex: Hex) -> bool {
    [Way::Road, Way::Trail, Way::Railway]
        .into_iter()
        .any(|way| !map.sides(way, hex).is_empty())
}
