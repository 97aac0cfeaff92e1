//! The page for a side's settings.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;

use super::{
    Editor,
    form::{self, item},
};
use crate::{
    app::widgets::{Choice, card, choices, field, section},
    art::palette::{self, Colour},
    english::capitalised,
    model::{
        Kind,
        reactive::{Limit, LimitMode},
    },
    scenario::{
        MOST_POINTS,
        file::{AssetFile, Rules, SideFile},
    },
};

const USUAL_ASSET_ATTACK: u16 = 4;

impl Editor {
    pub(super) fn sides_page(&mut self, ui: &mut Ui) {
        self.side_switch(ui);
        let setup = self.document.setup();
        let scenario = &mut self.document.scenario;
        let rules = scenario.rules;
        let unused_id = scenario.unused_id(self.side);
        let side = scenario.side_file_mut(self.side);
        form::optional_text(ui, "Name", &mut side.name, &side.id);
        if let Some(setup) = setup {
            let colours = palette::livery(&setup, self.side);
            colour_field(ui, "Counters", &mut side.colour, colours.card);
            colour_field(ui, "Accent", &mut side.accent, colours.badge);
        }
        form::prose(ui, "Briefing", &mut side.briefing);
        form::number(ui, "Head start", &mut side.head_start, 0, 0..=9999);
        match rules {
            Rules::Wego => wego_fields(ui, side, unused_id),
            Rules::Reactive => limit_fields(ui, &mut side.limit),
        }
    }
}

fn colour_field(ui: &mut Ui, name: &str, value: &mut Option<String>, shown: Colour) {
    let Colour([red, green, blue, _]) = shown;
    let mut channels = [red, green, blue];
    if field(ui, name, |ui| ui.color_edit_button_srgb(&mut channels)).changed() {
        let [red, green, blue] = channels;
        *value = Some(format!("#{red:02x}{green:02x}{blue:02x}"));
    }
}

fn limit_fields(ui: &mut Ui, limit: &mut Option<Limit>) {
    let mut units = limit.as_ref().map(|limit| limit.units);
    form::optional_number(ui, "Limit on activations", &mut units);
    let Some(units) = units else {
        *limit = None;
        return;
    };
    let limit = limit.get_or_insert(Limit {
        units,
        mode: LimitMode::Pass,
        from_turn: BTreeMap::new(),
    });
    limit.units = units;
    let modes = [
        item(LimitMode::Pass, "May pass"),
        item(LimitMode::Dice, "Rolls to act"),
    ];
    form::pick(ui, "Under it, the side", &mut limit.mode, &modes);
}

/// `unused_id` is for an asset, if one is added.
fn wego_fields(ui: &mut Ui, side: &mut SideFile, unused_id: String) {
    form::optional_number(ui, "Rationed fuel", &mut side.fuel);
    form::optional_number(ui, "Extra ammunition", &mut side.ammunition);
    section(ui, "Support from off the map");
    asset_cards(ui, &mut side.assets);
    let kinds = [Kind::Air, Kind::Naval, Kind::Ground];
    let buttons = kinds.map(|kind| Choice::new(kind, &format!("+ {}", kind.name()), "Add one"));
    if let Some(kind) = choices(ui, 3, buttons) {
        side.assets.push(AssetFile::new(unused_id, kind));
    }
}

fn asset_cards(ui: &mut Ui, assets: &mut Vec<AssetFile>) {
    let mut removed = None;
    for (index, asset) in assets.iter_mut().enumerate() {
        let shown = ui.push_id(index, |ui| card(ui, |ui| asset_card(ui, asset)));
        if shown.inner {
            removed = Some(index);
        }
    }
    if let Some(index) = removed {
        assets.remove(index);
    }
}

/// Returns whether the asset is to be removed.
fn asset_card(ui: &mut Ui, asset: &mut AssetFile) -> bool {
    let kind = capitalised(asset.kind.name());
    form::optional_text(ui, &kind, &mut asset.name, &asset.id);
    let attack = &mut asset.attack;
    form::number(ui, "Attack", attack, USUAL_ASSET_ATTACK, 0..=MOST_POINTS);
    ui.button("Remove").clicked()
}
