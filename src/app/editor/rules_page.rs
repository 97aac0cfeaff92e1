//! The page for the main numbers and switches of the rules. The rest are edited as text.

use std::{ops::RangeInclusive, sync::LazyLock};

use bevy_egui::egui::Ui;

use super::{Editor, form};
use crate::{
    app::{theme::muted, widgets::section},
    model::{
        Edition, RuleSet, Tables,
        reactive::{Approached, ReactiveTables},
    },
    scenario::{EditableScenario, MOST_MP, MOST_POINTS, MOST_TURNS},
};

static USUAL_WEGO: LazyLock<Tables> = LazyLock::new(|| Tables::of_edition(Edition::Second));
static USUAL_REACTIVE: LazyLock<ReactiveTables> =
    LazyLock::new(|| ReactiveTables::of_edition(Edition::Second));

const MULTIPLIER: RangeInclusive<u16> = 1..=MOST_POINTS;
const SHARE: RangeInclusive<u16> = 1..=100;

impl Editor {
    pub(super) fn rules_page(&mut self, ui: &mut Ui) {
        let Some(setup) = self.document.setup() else {
            return;
        };
        ui.label(muted(
            "These begin as the second edition has them. Only what you change is saved.",
        ));
        ui.spacing_mut().item_spacing.y = 3.0;
        let scenario = &mut self.document.scenario;
        match &setup.rules {
            RuleSet::Wego => {
                let mut fields = Overrides::new(ui, scenario, &setup.tables, &*USUAL_WEGO);
                wego_battle_fields(&mut fields);
                wego_upkeep_fields(&mut fields);
            }
            RuleSet::Reactive(rules) => {
                let mut fields = Overrides::new(ui, scenario, &rules.tables, &*USUAL_REACTIVE);
                reactive_sequence_fields(&mut fields);
                reactive_battle_fields(&mut fields);
            }
        }
    }
}

fn wego_battle_fields(fields: &mut Overrides<Tables>) {
    section(fields.ui, "Battles");
    fields.optional(
        "Cap on fire support, %",
        "combat.support_cap",
        MULTIPLIER,
        |tables| tables.combat.support_cap,
    );
    fields.number(
        "Armour in the open, %",
        "combat.shock",
        MULTIPLIER,
        |tables| tables.combat.shock,
    );
    fields.number(
        "Infantry with tanks, %",
        "combat.combined_arms",
        MULTIPLIER,
        |tables| tables.combat.combined_arms,
    );
    fields.number(
        "Each further side adds, %",
        "combat.each_further_side",
        0..=100,
        |tables| tables.combat.each_further_side,
    );
    fields.number("Attacking uphill, %", "combat.uphill", SHARE, |tables| {
        tables.combat.uphill
    });
    section(fields.ui, "Shelling");
    fields.optional(
        "Loss that wrecks trenches",
        "losses.trenches_from",
        SHARE,
        |tables| tables.losses.trenches_from,
    );
    fields.flag(
        "Shelling denies rest",
        "upkeep.shelling_denies_rest",
        |tables| tables.upkeep.shelling_denies_rest,
    );
}

fn wego_upkeep_fields(fields: &mut Overrides<Tables>) {
    section(fields.ui, "Pockets");
    fields.flag(
        "An Hq sustains only within its range",
        "pockets.within_hq_range",
        |tables| tables.pockets.within_hq_range,
    );
    fields.optional(
        "Turns that an Hq sustains",
        "pockets.hq_sustains_for",
        1..=MOST_TURNS,
        |tables| tables.pockets.hq_sustains_for,
    );
    fields.optional(
        "Turns until surrender",
        "pockets.surrender_after",
        1..=MOST_TURNS,
        |tables| tables.pockets.surrender_after,
    );
    section(fields.ui, "Supply and movement");
    fields.number(
        "Strength that a refit restores",
        "upkeep.replacement_rate",
        SHARE,
        |tables| tables.upkeep.replacement_rate,
    );
    fields.number(
        "Reach of a drop zone, MP",
        "landing.drop_zone_range",
        0..=MOST_MP,
        |tables| tables.landing.drop_zone_range,
    );
    fields.flag(
        "Drops wait for the weather",
        "landing.waits_for_weather",
        |tables| tables.landing.waits_for_weather,
    );
    fields.flag(
        "A halted march can be resumed",
        "movement.resumes",
        |tables| tables.movement.resumes,
    );
}

fn reactive_sequence_fields(fields: &mut Overrides<ReactiveTables>) {
    section(fields.ui, "The sequence");
    let mut is_owed = fields.now.approached == Approached::Owes;
    let name = "An approached unit owes an attack";
    if fields.ui.checkbox(&mut is_owed, name).changed() {
        let approached = if is_owed {
            Approached::Owes
        } else {
            Approached::Free
        };
        let is_usual = approached == fields.usual.approached;
        fields.write("approached", &format!("{approached:?}"), is_usual);
    }
    fields.flag("Spare the rolls for goes", "spare_rolls", |tables| {
        tables.spare_rolls
    });
    fields.number(
        "Turns between initiative rolls",
        "initiative_every",
        1..=MOST_TURNS,
        |tables| tables.initiative_every,
    );
}

fn reactive_battle_fields(fields: &mut Overrides<ReactiveTables>) {
    section(fields.ui, "Morale: the loss, in %, that");
    fields.optional("Shakes a formation", "morale.formation", SHARE, |tables| {
        tables.morale.formation
    });
    fields.optional("Breaks an army", "morale.army", SHARE, |tables| {
        tables.morale.army
    });
    section(fields.ui, "Ground and weather");
    fields.number(
        "Strength lost attacking uphill",
        "uphill",
        0..=MOST_POINTS,
        |tables| tables.uphill,
    );
    fields.number(
        "Movement in a storm, %",
        "storm.movement",
        SHARE,
        |tables| tables.storm.movement,
    );
    let furthest = fields.now.gun_range;
    fields.number(
        "Gun range in a storm",
        "storm.gun_range",
        0..=furthest,
        |tables| tables.storm.gun_range,
    );
}

/// Controls for entries of the tables. Each is given the entry's path in the file, with dots, and a
/// function that reads it.
struct Overrides<'a, T> {
    ui: &'a mut Ui,
    scenario: &'a mut EditableScenario,
    /// The tables with the scenario's overrides.
    now: &'a T,
    usual: &'a T,
}

impl<'a, T> Overrides<'a, T> {
    fn new(ui: &'a mut Ui, scenario: &'a mut EditableScenario, now: &'a T, usual: &'a T) -> Self {
        Self {
            ui,
            scenario,
            now,
            usual,
        }
    }

    fn number(&mut self, name: &str, path: &str, range: RangeInclusive<u16>, read: fn(&T) -> u16) {
        let mut value = read(self.now);
        if form::required_number(self.ui, name, &mut value, range) {
            self.write(path, &value.to_string(), value == read(self.usual));
        }
    }

    /// A number that can be switched off.
    fn optional(
        &mut self,
        name: &str,
        path: &str,
        range: RangeInclusive<u16>,
        read: fn(&T) -> Option<u16>,
    ) {
        let usual = read(self.usual);
        let mut value = read(self.now);
        let first = usual.unwrap_or(*range.start());
        form::switched_number(self.ui, name, &mut value, first, range);
        if value != read(self.now) {
            let text = value.map_or("None".to_owned(), |number| number.to_string());
            self.write(path, &text, value == usual);
        }
    }

    fn flag(&mut self, name: &str, path: &str, read: fn(&T) -> bool) {
        let mut value = read(self.now);
        if self.ui.checkbox(&mut value, name).changed() {
            self.write(path, &value.to_string(), value == read(self.usual));
        }
    }

    fn write(&mut self, path: &str, text: &str, is_usual: bool) {
        let path: Vec<&str> = path.split('.').collect();
        self.scenario
            .set_override(&path, (!is_usual).then_some(text));
    }
}
