//! What a side can say about the hex or counter under the pointer.

use bevy_egui::egui::{self, Ui};

use super::Viewport;
use crate::{
    app::{
        theme::{self, muted},
        widgets::ledger,
    },
    art::{Placed, lay_out},
    english,
    film::narrate,
    knowledge::{Contact, Party, SideView},
    model::{Class, Hex, Setup, Terrain, Unit, Way},
};

/// The stack that is spread out because the pointer is on it. It stays so while the pointer is on any of its counters.
#[derive(Clone, Copy, Debug, Default)]
pub struct StackSpread(pub Option<Hex>);

impl StackSpread {
    /// Follows the pointer, and returns the counter under it.
    pub fn follow(
        &mut self,
        viewport: &Viewport,
        view: &SideView,
        may_spread: bool,
    ) -> Option<Placed> {
        let under = |fanned| {
            let pointer = viewport.pointer()?;
            lay_out(view, |_| false, fanned)
                .into_iter()
                .rfind(|counter| counter.area().grown(2.0).contains(pointer))
        };
        self.0 = under(self.0)
            .map(|counter| counter.hex)
            .filter(|_| may_spread);
        under(self.0)
    }
}

pub fn tooltip(viewport: &Viewport, contents: impl FnOnce(&mut Ui)) {
    egui::Tooltip::for_enabled(&viewport.response)
        .at_pointer()
        .gap(22.0)
        .show(|ui| {
            ui.set_width(236.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            contents(ui);
        });
}

pub fn describe(ui: &mut Ui, view: &SideView, hex: Hex, counter: Option<Party>) {
    let ghost = view
        .knowledge
        .contacts
        .values()
        .filter(|contact| contact.at == hex)
        .max_by_key(|contact| contact.lost);
    match counter {
        Some(Party::Unit(id)) if view.setup.rules.has_brigade_counters() => {
            describe_brigade(ui, view, view.unit(id))
        }
        Some(Party::Unit(id)) => describe_unit(ui, view, view.unit(id)),
        Some(Party::Contact(id)) => view
            .knowledge
            .contacts
            .get(&id)
            .into_iter()
            .for_each(|contact| describe_contact(ui, view, contact)),
        _ => ghost
            .into_iter()
            .for_each(|contact| describe_contact(ui, view, contact)),
    }
    describe_hex(ui, view, hex);
}

fn describe_unit(ui: &mut Ui, view: &SideView, unit: &Unit) {
    ui.label(theme::strong(unit.name(), 14.0));
    let trenches = if unit.dug_in { ", dug in" } else { "" };
    ui.label(muted(format!(
        "{}, {}{trenches}",
        english::capitalised(unit.kind().name()),
        unit.supply.name()
    )));
    ledger(
        ui,
        "Strength, readiness",
        format!("{}%, {}%", unit.strength, unit.readiness),
    );
    ui.label(unit.order.as_ref().map_or("No order".to_owned(), |order| {
        narrate::order(order, &view.setup)
    }));
    ui.separator();
}

fn describe_brigade(ui: &mut Ui, view: &SideView, unit: &Unit) {
    ui.label(theme::strong(unit.name(), 14.0));
    let (round, profile) = (&view.round, &unit.profile);
    ui.label(muted(format!(
        "{} {}, strength {}, {} MP",
        view.setup.sides[unit.side()].name,
        unit.kind().name(),
        profile.attack,
        profile.movement
    )));
    let states = [
        (unit.limbered, "limbered"),
        (unit.blown_until.is_some(), "blown"),
        (round.moved.contains(&unit.id), "has moved"),
        (round.attacked.contains(&unit.id), "has attacked"),
        (round.owing.contains(&unit.id), "owes an attack"),
    ];
    let states: Vec<&str> = states
        .into_iter()
        .filter(|(is_so, _)| *is_so)
        .map(|(_, state)| state)
        .collect();
    ui.label(if states.is_empty() {
        "Has not acted".to_owned()
    } else {
        english::capitalised(&states.join(", "))
    });
    ui.separator();
}

fn describe_going(ui: &mut Ui, setup: &Setup, terrain: Terrain) {
    let cost = |cost: Option<u16>| cost.map_or("–".to_owned(), |cost| cost.to_string());
    if let Some(rules) = setup.rules.reactive() {
        let row = &rules.tables.terrain[&terrain];
        ledger(
            ui,
            muted(if row.blocks_sight {
                "MP; it blocks sight"
            } else {
                "MP"
            }),
            cost(Some(row.cost).filter(|&cost| cost > 0)),
        );
        ledger(
            ui,
            muted("Defence"),
            if row.doubles { "doubled" } else { "normal" },
        );
    } else {
        let row = &setup.tables.terrain[&terrain];
        ledger(
            ui,
            muted("MP: foot, wheels, tracks"),
            [Class::Foot, Class::Wheeled, Class::Tracked]
                .map(|class| cost(row.cost(class)))
                .join(" / "),
        );
        ledger(
            ui,
            muted(if row.cover {
                "Defence, with cover"
            } else {
                "Defence"
            }),
            format!("{}%", row.defence),
        );
    }
}

fn describe_contact(ui: &mut Ui, view: &SideView, contact: &Contact) {
    ui.label(theme::strong(contact.name(), 14.0));
    match (contact.identity, &contact.dossier) {
        (Some(identity), Some(dossier)) => {
            ui.label(muted(format!(
                "{}, size {}, quality {}",
                english::capitalised(identity.kind.name()),
                identity.size,
                dossier.quality
            )));
            ledger(
                ui,
                "Strength when last fought",
                format!("{}%", dossier.strength),
            )
        }
        (Some(identity), None) => ui.label(muted(format!(
            "Size {}. Fight it to learn its name and strength.",
            identity.size
        ))),
        _ => ui.label(muted(
            "Get next to it, or send scouts, to learn what it is.",
        )),
    };
    if let Some((turn, slice)) = contact.lost {
        ui.colored_label(
            theme::GOLD,
            format!(
                "Last seen {}",
                view.setup.calendar.day_and_clock(turn, slice.into())
            ),
        );
    }
    ui.separator();
}

fn describe_hex(ui: &mut Ui, view: &SideView, hex: Hex) {
    let (setup, map) = (&view.setup, &view.setup.map);
    let terrain = map.terrain[hex];
    let title = map
        .place_at(hex)
        .map_or(terrain.name().to_owned(), |place| {
            format!("{place} ({})", terrain.name().to_lowercase())
        });
    ledger(ui, theme::strong(title, 13.5), muted(hex.to_string()));
    describe_going(ui, setup, terrain);
    if view.load(hex).0 > 0 && !setup.rules.has_brigade_counters() {
        ledger(
            ui,
            muted("Stacking"),
            format!("{} of {}", view.load(hex), setup.stacking),
        );
    }
    let ways = [
        (Way::Road, "road"),
        (Way::River, "river"),
        (Way::Stream, "stream"),
        (Way::Trail, "trail"),
        (Way::Ford, "ford"),
    ];
    let mut things: Vec<String> = ways
        .iter()
        .filter(|(way, _)| !map.sides(*way, hex).is_empty())
        .map(|(_, name)| (*name).to_owned())
        .collect();
    for feature in view
        .knowledge
        .features
        .iter()
        .filter(|feature| feature.hexes().contains(&hex))
    {
        let owner = feature
            .owner()
            .map_or("", |side| if side == view.side { "our " } else { "enemy " });
        things.push(format!("{owner}{}", feature.name()));
    }
    things.extend(
        setup.sides[view.side]
            .sources
            .contains(&hex)
            .then(|| "our supply source".to_owned()),
    );
    things.dedup();
    if !things.is_empty() {
        ui.label(english::capitalised(&things.join(", ")));
    }
    for (objective, holder) in setup
        .objectives
        .iter()
        .zip(&view.knowledge.scoreboard.holders)
        .filter(|(objective, _)| objective.at == hex)
    {
        let holder = holder.map_or("nobody", |side| &setup.sides[side].name);
        ui.colored_label(
            theme::GOLD,
            format!(
                "Worth {}, held by {holder}",
                english::count(objective.points.into(), "point")
            ),
        );
    }
}
