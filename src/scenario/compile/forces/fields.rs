//! The fields that units, brigades and assets have in common.

use std::ops::RangeInclusive;

use super::RosterBuilder;
use crate::{
    model::{Kind, Landing, Look, Points, Profile, Side, Unit, UnitId, Whereabouts},
    ron_file::FieldPath,
    scenario::{MOST_POINTS, file::UnitFile},
};

/// A fresh unit whose id gives only its side, until the roster is numbered.
pub fn unnumbered(side: Side, profile: Profile, whereabouts: Whereabouts) -> Unit {
    Unit::fresh(UnitId::new(side, 0), profile, whereabouts)
}

impl RosterBuilder<'_> {
    /// A number that the file may leave out, held to its range.
    pub(super) fn number(
        &mut self,
        owner: &FieldPath,
        field: &str,
        value: Option<u16>,
        range: RangeInclusive<u16>,
    ) -> Option<u16> {
        Some(self.reader.in_range(owner, field, value?, range))
    }

    /// The usual profile of a kind, with an id and a name.
    pub(super) fn named_profile(
        &mut self,
        id: &str,
        name: Option<&str>,
        kind: Kind,
        path: &FieldPath,
    ) -> Profile {
        Profile {
            key: self.reader.id(&path.then("id"), id, "2/8"),
            name: match name {
                Some(name) => self.reader.text(&path.then("name"), name),
                None => id.to_owned(),
            },
            ..Profile::typical(kind, self.tables)
        }
    }

    pub(super) fn set_attack_and_quality(
        &mut self,
        profile: &mut Profile,
        attack: Option<u16>,
        quality: Option<u16>,
        path: &FieldPath,
    ) {
        if let Some(attack) = self.number(path, "attack", attack, 0..=MOST_POINTS) {
            profile.attack = Points::whole(attack);
        }
        if let Some(quality) = self.number(path, "quality", quality, 1..=5) {
            profile.quality = quality as u8;
        }
    }

    pub(super) fn strength(&mut self, strength: Option<u16>, path: &FieldPath) -> u8 {
        let least = self.tables.losses.eliminated_below.clamp(1, 100);
        let strength = self.number(path, "strength", strength, least..=100);
        strength.unwrap_or(100) as u8
    }

    /// Where and when a unit starts. `landing` is `None` for one that comes over land.
    pub(super) fn whereabouts(
        &mut self,
        file: &UnitFile,
        landing: Option<Landing>,
        path: &FieldPath,
    ) -> Whereabouts {
        let id = &file.id;
        let at = file.at;
        if landing != Some(Landing::Sea) {
            let what = format!("the unit {id:?}");
            self.reader.on_land(self.map, &path.then("at"), &what, at);
        } else if !self.map.is_inshore(at) {
            self.reader.error(
                &path.then("at"),
                format!("{id:?} comes by sea, and {at} is not water beside land"),
                "put it just off its beach",
            );
        }
        match self.arrival(id, file.arrives, file.on_call, path) {
            None => Whereabouts::OnCall(Some(at)),
            Some(1) if landing != Some(Landing::Air) => Whereabouts::At(at),
            Some(turn) => Whereabouts::Due { turn, at },
        }
    }

    /// The first turn of a unit or an asset. It is `None` for one that is on call.
    pub(super) fn arrival(
        &mut self,
        id: &str,
        arrives: Option<u16>,
        on_call: Option<bool>,
        path: &FieldPath,
    ) -> Option<u16> {
        if on_call == Some(true) {
            if arrives.is_some() {
                self.reader.error(
                    &path.then("arrives"),
                    format!("{id:?} is on call, and also has a turn to arrive"),
                    "remove one; `Arrive` also brings early a unit that has only `arrives`",
                );
            }
            return None;
        }
        let arrives = self.number(path, "arrives", arrives, 1..=u16::MAX);
        let turn = arrives.unwrap_or(1);
        if turn > self.turns {
            self.reader.warn(
                &path.then("arrives"),
                format!("{id:?} arrives after the last turn"),
                format!("the game has {} turns", self.turns),
            );
        }
        Some(turn)
    }

    /// Only what the unit says for itself.
    pub(super) fn look(&mut self, file: &UnitFile, path: &FieldPath) -> Look {
        Look {
            colour: self.reader.colour(path, "colour", file.colour.as_deref()),
            accent: self.reader.colour(path, "accent", file.accent.as_deref()),
            symbol: file.symbol,
            echelon: file.echelon,
        }
    }
}

impl Look {
    /// With another's colour and accent, where it has none of its own.
    pub(super) fn with_colours_of(self, other: Self) -> Self {
        Self {
            colour: self.colour.or(other.colour),
            accent: self.accent.or(other.accent),
            ..self
        }
    }
}
