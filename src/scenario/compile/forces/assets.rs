//! Off-map assets: aircraft, warships and raiders. See "Asset" in docs/scenarios.md.

use super::{RosterBuilder, fields::unnumbered};
use crate::{
    model::{Hex, Kind, RuleSet, Side, Unit, Whereabouts},
    ron_file::FieldPath,
    scenario::{MOST_POINTS, file::AssetFile},
};

impl RosterBuilder<'_> {
    pub(super) fn asset(&mut self, side: Side, file: &AssetFile, path: &FieldPath) -> Unit {
        self.check_asset_kind(file, path);
        let mut profile = self.named_profile(&file.id, file.name.as_deref(), file.kind, path);
        self.set_attack_and_quality(&mut profile, file.attack, file.quality, path);
        match (file.at, file.range) {
            (None, None) => {}
            (Some(at), Some(range)) if file.kind == Kind::Naval => {
                self.check_station(&file.id, at, &path.then("at"));
                profile.station = Some(at);
                profile.range = self.reader.in_range(path, "range", range, 0..=MOST_POINTS);
            }
            _ => self.reader.error(
                path,
                "`at` and `range` go together, and only on a Naval asset",
                "give both, or neither",
            ),
        }
        let whereabouts = match self.arrival(&file.id, file.arrives, file.on_call, path) {
            None => Whereabouts::OnCall(None),
            Some(1) => Whereabouts::OffMap,
            Some(turn) => Whereabouts::AssetDue(turn),
        };
        Unit {
            strength: self.strength(file.strength, path),
            ..unnumbered(side, profile, whereabouts)
        }
    }

    fn check_asset_kind(&mut self, file: &AssetFile, path: &FieldPath) {
        match self.rules {
            RuleSet::Wego if file.kind.is_asset() => {}
            RuleSet::Wego => self.reader.error(
                &path.then("kind"),
                format!("{:?} is not an asset", file.id),
                "use Air, Naval or Ground, or list it under `units`",
            ),
            RuleSet::Reactive(_) => self.reader.error(
                path,
                "the Reactive rules have no off-map assets",
                "remove `assets`",
            ),
        }
    }

    fn check_station(&mut self, id: &str, at: Hex, path: &FieldPath) {
        if self.reader.on_map(self.map, path, "a station", at) && !self.map.is_water(at) {
            self.reader.error(
                path,
                format!("the ships {id:?} at {at} are on land"),
                "move them to a water hex",
            );
        }
    }
}
