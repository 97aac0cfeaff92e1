//! From a file's units and assets to the two rosters, with every check on them.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{AssetFile, SideFile, TypeFile, UnitFile};
use crate::{
    model::{
        Hex, Kind, Landing, Map, PerSide, Points, Profile, RuleSet, Side, Tables, Terrain, Unit,
        UnitId, Way, Whereabouts, reactive::ReactiveTables,
    },
    ron_file::{FieldPath, Reader, suggest},
};

pub const MOST_UNITS: usize = 10_000;
pub const MOST_POINTS: u16 = 999;
pub const MOST_MP: u16 = 240;
const MOST_PARTS: u16 = 6;

pub struct Muster<'a> {
    pub reader: &'a mut Reader,
    pub map: &'a Map,
    pub tables: &'a Tables,
    pub rules: &'a RuleSet,
    pub stacking: Points,
    pub turns: u16,
    pub types: &'a BTreeMap<String, TypeFile>,
}

/// A unit with what is needed to tie it to others and to point at it.
struct Recruit<'a> {
    unit: Unit,
    field_path: FieldPath,
    hq: Option<&'a str>,
    parts: Vec<String>,
    whole: Option<&'a str>,
}

impl Muster<'_> {
    pub fn rosters(&mut self, sides: [&SideFile; 2]) -> Option<PerSide<Vec<Unit>>> {
        let count: usize = sides
            .iter()
            .map(|side| side.units.len() + side.assets.len())
            .sum();
        if count > MOST_UNITS {
            self.reader.error(
                &FieldPath::default().then("sides"),
                format!("there are {count} units"),
                format!("the limit is {MOST_UNITS}"),
            );
            return None;
        }
        let recruits = PerSide::from_fn(|side| self.recruits(side, sides[side as usize]));
        self.check_ids_and_stacks(&recruits);
        let PerSide([first, second]) = recruits;
        Some(PerSide([
            self.enrol(Side::First, first),
            self.enrol(Side::Second, second),
        ]))
    }

    fn recruits<'a>(&mut self, side: Side, file: &'a SideFile) -> Vec<Recruit<'a>> {
        let field_path = FieldPath::default().then("sides").then(side as usize);
        if file.units.is_empty() {
            self.reader.error(
                &field_path.then("units"),
                format!("the side {:?} has no units", file.id),
                "give it at least one",
            );
        }
        let mut recruits = Vec::new();
        for (index, written) in file.units.iter().enumerate() {
            let (field_path, hq) = (field_path.then("units").then(index), written.hq.as_deref());
            let id = written.id.as_str();
            let field_path = written
                .type_name
                .iter()
                .fold(field_path, |field_path, name| {
                    field_path.or_else(FieldPath::default().then("types").then(name))
                });
            let written = &self.with_its_type(written, &field_path);
            if let Some(rules) = self.rules.reactive() {
                let unit = self.brigade(side, written, &rules.tables, &field_path);
                recruits.push(Recruit {
                    unit,
                    field_path,
                    hq: None,
                    parts: Vec::new(),
                    whole: None,
                });
                continue;
            }
            let unit = self.unit(side, written, &field_path);
            let parts = self.parts(&unit, written.parts.unwrap_or(1), &field_path);
            let keys = parts.iter().map(|part| part.profile.key.clone()).collect();
            recruits.push(Recruit {
                unit,
                field_path: field_path.clone(),
                hq,
                parts: keys,
                whole: None,
            });
            let whole = Some(id);
            recruits.extend(parts.into_iter().map(|unit| Recruit {
                unit,
                field_path: field_path.clone(),
                hq,
                parts: Vec::new(),
                whole,
            }));
        }
        for (index, written) in file.assets.iter().enumerate() {
            let field_path = field_path.then("assets").then(index);
            recruits.push(Recruit {
                unit: self.asset(side, written, &field_path),
                field_path,
                hq: None,
                parts: Vec::new(),
                whole: None,
            });
        }
        recruits
    }

    fn with_its_type(&mut self, written: &UnitFile, field_path: &FieldPath) -> UnitFile {
        let filled = written.filled_from(self.types);
        match &written.type_name {
            Some(name) if !self.types.contains_key(name) => {
                self.reader.error(
                    &field_path.then("type"),
                    format!("there is no type {name:?} in `types`"),
                    suggest(name, self.types.keys().map(String::as_str)),
                );
            }
            _ if filled.kind.is_none() => self.reader.error(
                field_path,
                "`kind` is missing",
                "add it inside these brackets, or name a `type` that has one",
            ),
            _ => {}
        }
        filled
    }

    fn profile(
        &mut self,
        field_path: &FieldPath,
        id: &str,
        name: Option<&str>,
        kind: Kind,
        attack: Option<u16>,
        quality: Option<u16>,
    ) -> Profile {
        let typical = Profile::typical(kind, self.tables);
        Profile {
            key: self.reader.id(&field_path.then("id"), id, "2/8"),
            name: name.map_or_else(
                || id.to_owned(),
                |name| self.reader.text(&field_path.then("name"), name),
            ),
            attack: attack.map_or(typical.attack, |it| {
                Points::whole(
                    self.reader
                        .in_range(field_path, "attack", it, 0..=MOST_POINTS),
                )
            }),
            quality: quality.map_or(typical.quality, |it| {
                self.reader.in_range(field_path, "quality", it, 1..=5) as u8
            }),
            ..typical
        }
    }

    fn strength(&mut self, field_path: &FieldPath, strength: Option<u16>) -> u8 {
        let least = self.tables.losses.eliminated_below.clamp(1, 100);
        self.reader
            .in_range(field_path, "strength", strength.unwrap_or(100), least..=100) as u8
    }

    fn asset(&mut self, side: Side, file: &AssetFile, field_path: &FieldPath) -> Unit {
        if self.rules.reactive().is_some() {
            self.reader.error(
                field_path,
                "the Reactive rules have no off-map assets",
                "remove `assets`",
            );
        } else if !file.kind.is_asset() {
            self.reader.error(
                &field_path.then("kind"),
                format!("{:?} is not an asset", file.id),
                "use Air, Naval or Ground, or list it under `units`",
            );
        }
        let mut profile = self.profile(
            field_path,
            &file.id,
            file.name.as_deref(),
            file.kind,
            file.attack,
            file.quality,
        );
        match (file.at, file.range) {
            (None, None) => {}
            (Some(at), Some(range)) if file.kind == Kind::Naval => {
                if self
                    .reader
                    .on_map(self.map, &field_path.then("at"), "a station", at)
                    && !self.map.is_water(at)
                {
                    self.reader.error(
                        &field_path.then("at"),
                        format!("the ships {:?} at {at} are on land", file.id),
                        "move them to a water hex",
                    );
                }
                (profile.station, profile.range) = (
                    Some(at),
                    self.reader
                        .in_range(field_path, "range", range, 0..=MOST_POINTS),
                );
            }
            _ => self.reader.error(
                field_path,
                "`at` and `range` go together, and only on a Naval asset",
                "give both, or neither",
            ),
        }
        Unit {
            strength: self.strength(field_path, file.strength),
            ..Unit::fresh(UnitId::new(side, 0), profile, Whereabouts::OffMap)
        }
    }

    fn unit(&mut self, side: Side, file: &UnitFile, field_path: &FieldPath) -> Unit {
        let (id, at) = (&file.id, file.at);
        if file.kind().is_asset() {
            self.reader.error(
                &field_path.then("kind"),
                format!("{id:?} is an off-map asset"),
                "list it under `assets`, without `at`",
            );
        }
        if file.kind() == Kind::Cavalry {
            self.reader.error(
                &field_path.then("kind"),
                "the WEGO rules have no Cavalry",
                "use Recon",
            );
        }
        let typical = self.profile(
            field_path,
            id,
            file.name.as_deref(),
            file.kind(),
            file.attack,
            file.quality,
        );
        let mut number = |field, value: Option<u16>, range| {
            value.map(|value| self.reader.in_range(field_path, field, value, range))
        };
        let profile = Profile {
            defence: number("defence", file.defence, 0..=MOST_POINTS)
                .map_or(typical.defence, Points::whole),
            size: number(
                "size",
                file.size,
                1..=(self.stacking.0 / Points::ONE.0) as u16,
            )
            .map_or(typical.size, Points::whole),
            movement: number("movement", file.movement, 0..=MOST_MP).unwrap_or(typical.movement),
            range: number("range", file.range, 0..=MOST_POINTS).unwrap_or(typical.range),
            efficiency: number("efficiency", file.efficiency, 0..=100)
                .map_or(typical.efficiency, |percent| percent as u8),
            class: file.class.unwrap_or(typical.class),
            landing: file.by,
            supplied_until: if file.by == Some(Landing::Air) {
                file.arrives
                    .unwrap_or(1)
                    .saturating_add(self.tables.landing.own_supply)
                    .saturating_sub(1)
            } else {
                0
            },
            ..typical
        };
        let readiness = number("readiness", file.readiness, 0..=100).unwrap_or(100) as u8;
        let whereabouts = self.whereabouts(file, field_path);
        if self
            .map
            .terrain
            .get(at)
            .is_some_and(|&terrain| terrain != Terrain::Water)
            && self.tables.terrain[&self.map.terrain[at]]
                .cost(profile.class)
                .is_none()
            && self.map.sides(Way::Road, at).is_empty()
        {
            let message = format!(
                "{id:?} starts in terrain that is closed to {} units",
                profile.class.name()
            );
            self.reader.warn(
                &field_path.then("at"),
                message,
                "move it, or give the hex a road",
            );
        }
        let fresh = Unit::fresh(UnitId::new(side, 0), profile, whereabouts);
        Unit {
            strength: self.strength(field_path, file.strength),
            readiness,
            dug_in: file.dug_in == Some(true),
            stance: file.stance.unwrap_or_default(),
            ..fresh
        }
    }

    fn whereabouts(&mut self, file: &UnitFile, field_path: &FieldPath) -> Whereabouts {
        let (id, at) = (&file.id, file.at);
        let landing = file.by.filter(|_| self.rules.reactive().is_none());
        if landing != Some(Landing::Sea) {
            self.reader.on_land(
                self.map,
                &field_path.then("at"),
                &format!("the unit {id:?}"),
                at,
            );
        } else if !self.map.is_inshore(at) {
            self.reader.error(
                &field_path.then("at"),
                format!("{id:?} comes by sea, and {at} is not water beside land"),
                "put it just off its beach",
            );
        }
        let turn = self.reader.in_range(
            field_path,
            "arrives",
            file.arrives.unwrap_or(1),
            1..=u16::MAX,
        );
        if turn > self.turns {
            self.reader.warn(
                &field_path.then("arrives"),
                format!("{id:?} arrives after the last turn"),
                format!("the game has {} turns", self.turns),
            );
        }
        if turn > 1 || landing == Some(Landing::Air) {
            Whereabouts::Due { turn, at }
        } else {
            Whereabouts::At(at)
        }
    }

    /// A unit of the Reactive rules. Its one printed strength is both its attack and its defence.
    fn brigade(
        &mut self,
        side: Side,
        file: &UnitFile,
        tables: &ReactiveTables,
        field_path: &FieldPath,
    ) -> Unit {
        let (id, is_gun) = (&file.id, file.kind() == Kind::Artillery);
        if tables.allowance(file.kind()).is_none() {
            self.reader.error(
                &field_path.then("kind"),
                format!("the Reactive rules have no {:?}", file.kind()),
                "use Infantry, Cavalry or Artillery",
            );
        }
        if file.combat.is_none() {
            self.reader.error(
                field_path,
                format!("{id:?} has no `combat`"),
                "give its printed strength, like `combat: 4`",
            );
        }
        if file.limbered == Some(true) && !is_gun {
            self.reader.error(
                &field_path.then("limbered"),
                format!("{id:?} is not artillery, and has no limber"),
                "remove `limbered`",
            );
        }
        let combat = Points::whole(self.reader.in_range(
            field_path,
            "combat",
            file.combat.unwrap_or(1),
            1..=MOST_POINTS,
        ));
        let movement = self.reader.in_range(
            field_path,
            "movement",
            file.movement.or(tables.allowance(file.kind())).unwrap_or(0),
            0..=MOST_MP,
        );
        let named = self.profile(
            field_path,
            id,
            file.name.as_deref(),
            file.kind(),
            None,
            None,
        );
        let (profile, whereabouts) = (
            Profile {
                attack: combat,
                defence: combat,
                size: Points::ONE,
                movement,
                ..named
            },
            self.whereabouts(file, field_path),
        );
        let limbered = file.limbered == Some(true)
            || (is_gun && matches!(whereabouts, Whereabouts::Due { .. }));
        Unit {
            limbered,
            ..Unit::fresh(UnitId::new(side, 0), profile, whereabouts)
        }
    }

    fn parts(&mut self, whole: &Unit, count: u16, field_path: &FieldPath) -> Vec<Unit> {
        let count = u32::from(
            self.reader
                .in_range(field_path, "parts", count, 1..=MOST_PARTS),
        );
        if count == 1 {
            return Vec::new();
        }
        if whole.kind() == Kind::Hq {
            self.reader.error(
                &field_path.then("parts"),
                "an Hq cannot split",
                "remove `parts`",
            );
        }
        let (profile, share) = (&whole.profile, |points: Points| Points(points.0 / count));
        let part = |number| Profile {
            key: format!("{}/{number}", profile.key),
            name: format!("{}/{number}", profile.name),
            attack: share(profile.attack),
            defence: share(profile.defence),
            size: share(profile.size),
            ..Profile::clone(profile)
        };
        (1..=count)
            .map(|number| Unit::fresh(whole.id, part(number), Whereabouts::Folded))
            .collect()
    }

    fn check_ids_and_stacks(&mut self, recruits: &PerSide<Vec<Recruit>>) {
        let (mut keys, mut stacks) = (BTreeSet::new(), BTreeMap::<Hex, (Side, Points)>::new());
        for Recruit {
            unit, field_path, ..
        } in recruits.0.iter().flatten()
        {
            let key = &unit.profile.key;
            if !keys.insert(key) {
                self.reader.error(
                    &field_path.then("id"),
                    format!("the id {key:?} is used twice"),
                    "ids are unique across both sides, parts included",
                );
            }
            let Some(at) = unit.at() else { continue };
            let (holder, load) = stacks.entry(at).or_insert((unit.side(), Points(0)));
            *load = *load + unit.profile.size;
            if *holder != unit.side() {
                self.reader.error(
                    &field_path.then("at"),
                    format!("{key:?} shares {at} with the enemy"),
                    "a hex holds one side only",
                );
            } else if *load > self.stacking {
                let mend = format!(
                    "a hex holds {} points of size; move a unit or raise `stacking`",
                    self.stacking
                );
                self.reader.error(
                    &field_path.then("at"),
                    format!("{key:?} overstacks {at}"),
                    mend,
                );
            }
        }
    }

    /// Numbers a side's units by their ids, so that nothing can depend on their order in the file.
    fn enrol(&mut self, side: Side, mut recruits: Vec<Recruit>) -> Vec<Unit> {
        recruits.sort_by(|one, other| one.unit.profile.key.cmp(&other.unit.profile.key));
        let numbered = || {
            recruits
                .iter()
                .enumerate()
                .map(|(index, recruit)| (recruit, UnitId::new(side, index)))
        };
        let ids: BTreeMap<&str, UnitId> = numbered()
            .map(|(recruit, id)| (recruit.unit.profile.key.as_str(), id))
            .collect();
        let hqs: Vec<&str> = recruits
            .iter()
            .filter(|it| it.unit.kind() == Kind::Hq)
            .map(|it| it.unit.profile.key.as_str())
            .collect();
        let hq_of = |recruit: &Recruit| {
            ids.get(recruit.hq?)
                .copied()
                .filter(|id| recruits[id.index()].unit.kind() == Kind::Hq)
        };
        let enrolled = numbered().map(|(recruit, id)| {
            let (key, field_path) = (&recruit.unit.profile.key, recruit.field_path.then("hq"));
            if let Some(name) = recruit
                .hq
                .filter(|_| hq_of(recruit).is_none() && recruit.whole.is_none())
            {
                self.reader.error(
                    &field_path,
                    format!("{name:?} is not an Hq of this side"),
                    suggest(name, hqs.iter().copied()),
                );
            }
            if std::iter::successors(hq_of(recruit), |hq| hq_of(&recruits[hq.index()]))
                .take(hqs.len())
                .any(|hq| hq == id)
            {
                self.reader.error(
                    &field_path,
                    format!("the Hq {key:?} commands itself"),
                    "the highest Hq has no `hq`",
                );
            }
            let profile = Profile {
                hq: hq_of(recruit),
                parts: recruit
                    .parts
                    .iter()
                    .map(|part| ids[part.as_str()])
                    .collect(),
                whole: recruit.whole.map(|whole| ids[whole]),
                ..Profile::clone(&recruit.unit.profile)
            };
            Unit {
                id,
                profile: profile.into(),
                ..recruit.unit.clone()
            }
        });
        enrolled.collect()
    }
}
