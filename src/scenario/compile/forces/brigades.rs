//! The units of the Reactive rules. See "Reactive scenarios" in docs/scenarios.md.

use super::{RosterBuilder, fields::unnumbered};
use crate::{
    model::{Kind, Points, Profile, Side, Unit, Whereabouts, reactive::ReactiveTables},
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
        let profile = Profile {
            attack: combat,
            defence: combat,
            size: Points::ONE,
            movement: movement.unwrap_or(0),
            ..self.named_profile(&file.id, file.name.as_deref(), kind, path)
        };
        // These rules have no landings, whatever `by` says.
        let whereabouts = self.whereabouts(file, None, path);
        let arrives_later = matches!(whereabouts, Whereabouts::Due { .. });
        Unit {
            limbered: file.limbered == Some(true) || (kind == Kind::Artillery && arrives_later),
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
