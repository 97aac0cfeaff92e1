//! The units of the Reactive rules. See "Reactive scenarios" in docs/scenarios.md.

use std::{collections::BTreeMap, sync::Arc};

use super::{RosterBuilder, RosterEntry, fields::unnumbered};
use crate::{
    model::{Kind, Look, Points, Profile, Side, Unit, Whereabouts, reactive::ReactiveTables},
    ron_file::FieldPath,
    scenario::{MOST_MP, MOST_POINTS, file::UnitFile},
};

impl RosterBuilder<'_> {
    /// A brigade's one printed strength is both its attack and its defence.
    pub(super) fn brigade(
        &mut self,
        side: Side,
        file: &UnitFile,
        tables: &ReactiveTables,
        path: &FieldPath,
    ) -> Unit {
        self.check_brigade(file, tables, path);
        let kind = file.kind();
        let combat = self.number(path, "combat", file.combat, 1..=MOST_POINTS);
        let combat = Points::whole(combat.unwrap_or(1));
        let movement = file.movement.or(tables.allowance(kind));
        let movement = self.number(path, "movement", movement, 0..=MOST_MP);
        let formation = file.formation.as_deref();
        let profile = Profile {
            attack: combat,
            defence: combat,
            size: Points::ONE,
            movement: movement.unwrap_or(0),
            look: self.look(file, path),
            formation: formation
                .map(|name| self.reader.id(&path.then("formation"), name, "I Corps")),
            ..self.named_profile(&file.id, file.name.as_deref(), kind, path)
        };
        // These rules have no landings, whatever `by` says.
        let whereabouts = self.whereabouts(file, None, path);
        let arrives_later = !matches!(whereabouts, Whereabouts::At(_));
        Unit {
            limbered: file.limbered == Some(true) || (kind == Kind::Artillery && arrives_later),
            fixed: file.fixed.unwrap_or(false),
            ..unnumbered(side, profile, whereabouts)
        }
    }

    fn check_brigade(&mut self, file: &UnitFile, tables: &ReactiveTables, path: &FieldPath) {
        let id = &file.id;
        let kind = file.kind();
        if tables.allowance(kind).is_none() {
            self.reader.error(
                &path.then("kind"),
                format!("the Reactive rules have no {kind:?}"),
                "use Infantry, Cavalry or Artillery",
            );
        }
        if file.combat.is_none() {
            self.reader.error(
                path,
                format!("{id:?} has no `combat`"),
                "give its printed strength, like `combat: 4`",
            );
        }
        if file.limbered == Some(true) && kind != Kind::Artillery {
            self.reader.error(
                &path.then("limbered"),
                format!("{id:?} is not artillery, and has no limber"),
                "remove `limbered`",
            );
        }
    }
}

/// The first colour and the first accent that are given in a formation serve its other units.
pub fn share_colours(entries: &mut [RosterEntry]) {
    let mut looks: BTreeMap<String, Look> = BTreeMap::new();
    for entry in entries.iter() {
        let profile = &entry.unit.profile;
        if let Some(formation) = &profile.formation {
            let look = looks.entry(formation.clone()).or_default();
            *look = look.with_colours_of(profile.look);
        }
    }
    for entry in entries {
        if let Some(formation) = &entry.unit.profile.formation {
            let look = entry.unit.profile.look.with_colours_of(looks[formation]);
            Arc::make_mut(&mut entry.unit.profile).look = look;
        }
    }
}
