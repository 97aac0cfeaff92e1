//! The page for a side's settings.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;

use super::{
    Editor,
    form::{self, item},
    unit_story_fields::arrival_fields,
    upgrade::has_format_2,
};
use crate::{
    app::widgets::{Choice, choices, section},
    art::palette,
    english::capitalised,
    model::{
        Kind, Side,
        reactive::{Limit, LimitMode},
    },
    scenario::{
        EditableScenario, MOST_POINTS,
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
        let has_format_2 = has_format_2(scenario);
        let side = scenario.side_file_mut(self.side);
        form::optional_text(ui, "Name", &mut side.name, &side.id);
        if let Some(setup) = setup {
            let colours = palette::livery(&setup, self.side);
            form::colour(ui, "Counters", &mut side.colour, colours.card);
            form::colour(ui, "Accent", &mut side.accent, colours.badge);
        }
        form::prose(ui, "Briefing", &mut side.briefing);
        form::number(ui, "Head start", &mut side.head_start, 0, 0..=9999);
        match rules {
            Rules::Wego => {
                store_fields(ui, side, has_format_2);
                support_fields(ui, scenario, self.side);
            }
            Rules::Reactive => limit_fields(ui, &mut side.limit),
        }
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

fn store_fields(ui: &mut Ui, side: &mut SideFile, has_format_2: bool) {
    form::optional_number(ui, "Rationed fuel", &mut side.fuel);
    form::optional_number(ui, "Extra ammunition", &mut side.ammunition);
    if has_format_2 {
        form::optional_number(ui, "Replacements", &mut side.replacements);
    }
}

fn support_fields(ui: &mut Ui, scenario: &mut EditableScenario, side: Side) {
    section(ui, "Support from off the map");
    let has_format_2 = has_format_2(scenario);
    let last_turn = scenario.turns.max(1);
    let assets = &mut scenario.side_file_mut(side).assets;
    let removed = form::cards(ui, assets, |ui, asset| {
        asset_fields(ui, asset);
        if has_format_2 {
            arrival_fields(ui, &mut asset.arrives, &mut asset.on_call, last_turn);
        }
    });
    if let Some(index) = removed {
        scenario.remove_asset(side, index);
    }
    let kinds = [Kind::Air, Kind::Naval, Kind::Ground];
    let buttons = kinds.map(|kind| Choice::new(kind, &format!("+ {}", kind.name()), "Add one"));
    if let Some(kind) = choices(ui, 3, buttons) {
        let asset = AssetFile::new(scenario.unused_id(side), kind);
        scenario.side_file_mut(side).assets.push(asset);
    }
}

fn asset_fields(ui: &mut Ui, asset: &mut AssetFile) {
    let kind = capitalised(asset.kind.name());
    form::optional_text(ui, &kind, &mut asset.name, &asset.id);
    let attack = &mut asset.attack;
    form::number(ui, "Attack", attack, USUAL_ASSET_ATTACK, 0..=MOST_POINTS);
}
