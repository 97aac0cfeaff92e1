//! What a side can say about the hex or counter under the pointer.

use bevy_egui::egui::{self, Ui};

use super::Viewport;
use crate::{
    app::{
        theme::{self, muted},
        widgets::ledger,
    },
    english::{capitalised, count},
    film::narrate,
    knowledge::{Contact, Party, SideView},
    model::{Class, Hex, RuleSet, Setup, Terrain, Unit, Way},
};

const WAYS: [(Way, &str); 5] = [
    (Way::Road, "road"),
    (Way::River, "river"),
    (Way::Stream, "stream"),
    (Way::Trail, "trail"),
    (Way::Ford, "ford"),
];

pub fn tooltip(viewport: &Viewport, contents: impl FnOnce(&mut Ui)) {
    let tooltip = egui::Tooltip::for_enabled(&viewport.response);
    tooltip.at_pointer().gap(22.0).show(|ui| {
        ui.set_width(236.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui);
    });
}

/// Describes a counter, or else the latest contact in the hex, and then the hex.
pub fn describe(ui: &mut Ui, view: &SideView, hex: Hex, counter: Option<Party>) {
    let contacts = &view.knowledge.contacts;
    let contact = match counter {
        Some(Party::Unit(id)) => {
            if view.setup.rules.has_brigade_counters() {
                describe_brigade(ui, view, view.unit(id));
            } else {
                describe_unit(ui, view, view.unit(id));
            }
            None
        }
        Some(Party::Contact(id)) => contacts.get(&id),
        Some(Party::Unknown) | None => {
            let in_hex = contacts.values().filter(|contact| contact.at == hex);
            in_hex.max_by_key(|contact| contact.lost)
        }
    };
    if let Some(contact) = contact {
        describe_contact(ui, view, contact);
    }
    describe_hex(ui, view, hex);
}

fn describe_unit(ui: &mut Ui, view: &SideView, unit: &Unit) {
    ui.label(theme::strong(unit.name(), 14.0));
    let kind = capitalised(unit.kind().name());
    let trenches = if unit.dug_in { ", dug in" } else { "" };
    ui.label(muted(format!("{kind}, {}{trenches}", unit.supply.name())));
    let condition = format!("{}%, {}%", unit.strength, unit.readiness);
    ledger(ui, "Strength, readiness", condition);
    ui.label(match &unit.order {
        Some(order) => narrate::order(order, &view.setup),
        None => "No order".to_owned(),
    });
    ui.separator();
}

fn describe_brigade(ui: &mut Ui, view: &SideView, unit: &Unit) {
    ui.label(theme::strong(unit.name(), 14.0));
    ui.label(muted(format!(
        "{} {}, strength {}, {} MP",
        view.setup.sides[unit.side()].name,
        unit.kind().name(),
        unit.profile.attack,
        unit.profile.movement
    )));
    let mut states = Vec::new();
    if unit.limbered {
        states.push("limbered");
    }
    if unit.blown_until.is_some() {
        states.push("blown");
    }
    if view.round.moved.contains(&unit.id) {
        states.push("has moved");
    }
    if view.round.attacked.contains(&unit.id) {
        states.push("has attacked");
    }
    if view.round.owing.contains(&unit.id) {
        states.push("owes an attack");
    }
    if states.is_empty() {
        states.push("has not acted");
    }
    ui.label(capitalised(&states.join(", ")));
    ui.separator();
}

fn describe_contact(ui: &mut Ui, view: &SideView, contact: &Contact) {
    ui.label(theme::strong(contact.name(), 14.0));
    match (contact.identity, &contact.dossier) {
        (Some(identity), Some(dossier)) => {
            let kind = capitalised(identity.kind.name());
            ui.label(muted(format!(
                "{kind}, size {}, quality {}",
                identity.size, dossier.quality
            )));
            ledger(
                ui,
                "Strength when last fought",
                format!("{}%", dossier.strength),
            );
        }
        (Some(identity), None) => {
            let size = identity.size;
            ui.label(muted(format!(
                "Size {size}. Fight it to learn its name and strength."
            )));
        }
        (None, _) => {
            ui.label(muted(
                "Get next to it, or send scouts, to learn what it is.",
            ));
        }
    }
    if let Some((turn, slice)) = contact.lost {
        let time = view.setup.calendar.day_and_clock(turn, slice.into());
        ui.colored_label(theme::GOLD, format!("Last seen {time}"));
    }
    ui.separator();
}

fn describe_hex(ui: &mut Ui, view: &SideView, hex: Hex) {
    let setup = &view.setup;
    let terrain = setup.map.terrain[hex];
    let title = match setup.map.place_at(hex) {
        Some(place) => format!("{place} ({})", terrain.name().to_lowercase()),
        None => terrain.name().to_owned(),
    };
    ledger(ui, theme::strong(title, 13.5), muted(hex.to_string()));
    describe_terrain(ui, setup, terrain);
    let load = view.load(hex);
    if load.0 > 0 && !setup.rules.has_brigade_counters() {
        ledger(
            ui,
            muted("Stacking"),
            format!("{load} of {}", setup.stacking),
        );
    }
    let things = things_in(view, hex);
    if !things.is_empty() {
        ui.label(capitalised(&things.join(", ")));
    }
    for (objective, holder) in setup
        .objectives
        .iter()
        .zip(&view.knowledge.scoreboard.holders)
    {
        if objective.at == hex {
            let points = count(objective.points.into(), "point");
            let holder = holder.map_or("nobody", |side| &setup.sides[side].name);
            ui.colored_label(theme::GOLD, format!("Worth {points}, held by {holder}"));
        }
    }
}

fn describe_terrain(ui: &mut Ui, setup: &Setup, terrain: Terrain) {
    match &setup.rules {
        RuleSet::Wego => {
            let row = &setup.tables.terrain[&terrain];
            let classes = [Class::Foot, Class::Wheeled, Class::Tracked];
            let costs = classes.map(|class| cost_text(row.cost(class).unwrap_or(0)));
            ledger(ui, muted("MP: foot, wheels, tracks"), costs.join(" / "));
            let defence = if row.cover {
                "Defence, with cover"
            } else {
                "Defence"
            };
            ledger(ui, muted(defence), format!("{}%", row.defence));
        }
        RuleSet::Reactive(rules) => {
            let row = &rules.tables.terrain[&terrain];
            let movement = if row.blocks_sight {
                "MP; it blocks sight"
            } else {
                "MP"
            };
            ledger(ui, muted(movement), cost_text(row.cost));
            let defence = if row.doubles { "doubled" } else { "normal" };
            ledger(ui, muted("Defence"), defence);
        }
    }
}

/// The tables give closed terrain a cost of 0.
fn cost_text(cost: u16) -> String {
    if cost == 0 {
        "–".to_owned()
    } else {
        cost.to_string()
    }
}

/// The roads, rivers and works that the side knows of in a hex.
fn things_in(view: &SideView, hex: Hex) -> Vec<String> {
    let mut things = Vec::new();
    for (way, name) in WAYS {
        if !view.setup.map.sides(way, hex).is_empty() {
            things.push(name.to_owned());
        }
    }
    for feature in &view.knowledge.features {
        if feature.hexes().contains(&hex) {
            let owner = match feature.owner() {
                Some(side) if side == view.side => "our ",
                Some(_) => "enemy ",
                None => "",
            };
            things.push(format!("{owner}{}", feature.name()));
        }
    }
    if view.setup.sides[view.side].sources.contains(&hex) {
        things.push("our supply source".to_owned());
    }
    things.dedup();
    things
}
