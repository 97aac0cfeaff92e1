//! The controls for the selection's orders: what to do, how, and how to meet an attack.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icons;

use super::{PlottingScreen, selection::Selection, tool::Tool};
use crate::{
    app::{
        context::UiContext,
        input::Action,
        theme::{self, muted},
        widgets::{Choice, choices, icon_button, section},
    },
    film::narrate,
    model::{Intensity, Mode, Order, Plan, Route, Stance, Unit, UnitId},
    planning::Router,
};

#[derive(Clone, Copy)]
enum Command {
    Pick(Tool),
    DigIn,
    Split(UnitId),
    Combine(UnitId),
}

impl PlottingScreen {
    pub(super) fn order_panel(&mut self, ui: &mut Ui, context: &mut UiContext) {
        section(ui, "Order");
        let commands = self.commands(context);
        let by_key = commands
            .iter()
            .filter(|choice| choice.barred.is_none())
            .map(|choice| choice.value)
            .find(|command| match command {
                Command::Pick(tool) => tool.key().is_some_and(|action| context.keys.take(action)),
                Command::DigIn => context.keys.take(Action::DigIn),
                _ => false,
            });
        if let Some(command) = choices(ui, 3, commands).or(by_key) {
            self.carry_out(command);
        }
        self.present_order(ui, context);
        self.odds_card(ui);
        if self
            .selection
            .selected(&self.draft.view)
            .any(|unit| unit.at().is_some())
        {
            self.stances(ui);
        }
        if let Some(hq) = self
            .selection
            .first(&self.draft.view)
            .and_then(Unit::formation)
        {
            self.stores(ui, hq, true);
        }
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Plan)) {
        self.objection = self.draft.edit(change).err();
    }

    /// Changes the orders of some units, carried-over routes included.
    pub(super) fn amend(&mut self, units: &[UnitId], change: impl Fn(&Unit, &mut Order)) {
        let amended = units
            .iter()
            .map(|&id| self.draft.view.unit(id))
            .filter_map(|unit| {
                let mut order = unit.order.clone()?;
                change(unit, &mut order);
                (Some(&order) != unit.order.as_ref()).then_some((unit.id, order))
            });
        let amended: Vec<_> = amended.collect();
        self.edit(|plan| plan.orders.extend(amended));
    }

    fn commands(&self, context: &UiContext) -> Vec<Choice<Command>> {
        let (view, selection) = (&self.draft.view, &self.selection);
        let Some(first) = selection.first(view) else {
            return Vec::new();
        };
        let lit = if selection.is_tool_picked {
            Some(selection.tool)
        } else {
            first.order.as_ref().map_or(Some(selection.tool), Tool::of)
        };
        let tool = |tool: Tool| {
            let (label, tip) = tool.words();
            let tip = tool
                .key()
                .map_or(tip.to_owned(), |action| context.keys.tip(action, tip));
            Choice::new(Command::Pick(tool), label, tip)
                .chosen(lit == Some(tool))
                .barred(selection.obstacle(view, tool))
        };
        let mut commands: Vec<_> = selection.tools(view).into_iter().map(tool).collect();
        if first.at().is_some() {
            let is_done = selection.selected(view).all(|unit| unit.dug_in);
            let dig = Choice::new(
                Command::DigIn,
                "Dig in",
                context.keys.tip(
                    Action::DigIn,
                    "Spend the turn digging, and defend better until it moves",
                ),
            );
            commands.push(
                dig.chosen(lit.is_none())
                    .barred(is_done.then_some("It is dug in already")),
            );
        }
        if let Some(whole) = first.profile.whole {
            let combine = Choice::new(
                Command::Combine(whole),
                "Combine",
                "Join the parts into one unit again, before anything moves",
            );
            commands
                .push(combine.barred(self.draft.trial(|plan| regroup(plan, whole, false)).err()));
        } else if selection.units.len() == 1 && !first.profile.parts.is_empty() {
            let tip = format!(
                "Break into {} parts, which can have their own orders at once",
                first.profile.parts.len()
            );
            commands.push(Choice::new(Command::Split(first.id), "Split", tip));
        }
        commands
    }

    fn carry_out(&mut self, command: Command) {
        let units = self.selection.units.clone();
        match command {
            Command::Pick(tool) => self.pick_tool(tool),
            Command::DigIn => {
                let diggers: Vec<_> = self
                    .selection
                    .selected(&self.draft.view)
                    .filter(|unit| unit.at().is_some())
                    .map(|unit| (unit.id, Order::DigIn))
                    .collect();
                self.select(units);
                self.edit(|plan| plan.orders.extend(diggers));
            }
            Command::Split(whole) => {
                let parts = self.draft.view.unit(whole).profile.parts.clone();
                self.edit(|plan| {
                    regroup(plan, whole, true);
                    // What was decided for the whole this turn holds for each part.
                    let (order, stance) = (plan.orders.remove(&whole), plan.stances.remove(&whole));
                    plan.orders.extend(
                        parts
                            .iter()
                            .filter_map(|&part| Some((part, order.clone()?))),
                    );
                    plan.stances
                        .extend(parts.iter().filter_map(|&part| Some((part, stance?))));
                });
                self.select(parts.first().copied());
            }
            Command::Combine(whole) => {
                self.edit(|plan| regroup(plan, whole, false));
                self.select([whole]);
            }
        }
    }

    /// A new mode changes the route that a unit has, if it can. Otherwise the tool waits for a hex.
    fn pick_tool(&mut self, tool: Tool) {
        self.objection = None;
        self.selection = Selection {
            tool,
            is_tool_picked: true,
            adds_waypoints: false,
            ..self.selection.clone()
        };
        let (view, Tool::Move(mode)) = (self.draft.view.clone(), tool) else {
            return;
        };
        let (router, revision) = (Router::new(&view), self.draft.revision);
        self.amend(&self.selection.units.clone(), |unit, order| {
            let Order::Move(route) = &*order else { return };
            let with_path = |path| {
                Order::Move(Route {
                    path,
                    mode,
                    ..*route
                })
            };
            let rerouted = || {
                router
                    .route(unit, mode, unit.at()?, *route.path.last()?)
                    .map(with_path)
            };
            if let Some(legal) = [Some(with_path(route.path.clone())), rerouted()]
                .into_iter()
                .flatten()
                .find(|order| view.check_order(unit, order).is_ok())
            {
                *order = legal;
            }
        });
        self.selection.is_tool_picked = self.draft.revision == revision;
    }

    fn present_order(&mut self, ui: &mut Ui, context: &mut UiContext) {
        let (view, units) = (&self.draft.view, self.selection.units.clone());
        let ordered: Vec<&Order> = self
            .selection
            .selected(view)
            .filter_map(|unit| unit.order.as_ref())
            .collect();
        let text = match ordered[..] {
            [] => return,
            [order] if units.len() == 1 => narrate::order(order, &view.setup),
            _ => format!("{} of them with orders", ordered.len()),
        };
        let route = self
            .selection
            .selected(view)
            .find_map(Unit::route)
            .map(|route| (route.mode, route.wait, route.intensity));
        let has_zoc = self
            .selection
            .selected(view)
            .any(|unit| unit.kind().has_zoc());
        let mut cancels = context.keys.take(Action::ClearOrder);
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                cancels |= icon_button(
                    ui,
                    icons::TRASH,
                    &context.keys.tip(Action::ClearOrder, "Cancel the order"),
                    false,
                );
                let tip = context.keys.tip(
                    Action::Waypoints,
                    "Add waypoints: each click makes the route longer",
                );
                if let Some((mode, ..)) = route
                    && (icon_button(ui, icons::PATH, &tip, self.selection.adds_waypoints)
                        || context.keys.take(Action::Waypoints))
                {
                    (self.selection.adds_waypoints, self.selection.tool) =
                        (!self.selection.adds_waypoints, Tool::Move(mode));
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::strong(text, 13.0)).wrap())
                });
            });
        });
        if cancels {
            self.objection = self.draft.cancel(&units).err();
            return self.selection.select(&self.draft.view, units);
        }
        let Some((mode, wait, intensity)) = route else {
            return;
        };
        self.waiting(ui, wait);
        if mode == Mode::Attack && has_zoc {
            self.intensities(ui, intensity, &units);
        }
    }

    fn waiting(&mut self, ui: &mut Ui, wait: u16) {
        let calendar = &self.draft.view.setup.calendar;
        let text = if wait == 0 {
            "Sets off at once".to_owned()
        } else {
            format!(
                "Waits until {}",
                calendar.clock(self.draft.view.turn, wait.into())
            )
        };
        let (slices, mut change) = (calendar.slices, 0);
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                change += i16::from(icon_button(
                    ui,
                    icons::PLUS,
                    "Wait longer before setting off",
                    false,
                ));
                change -= i16::from(icon_button(ui, icons::MINUS, "Wait less", false));
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.label(text)
                });
            });
        });
        if change != 0 {
            let changed = |wait: u16| wait.saturating_add_signed(change).min(slices - 1);
            self.selection.wait = if self.selection.units.len() == 1 {
                changed(wait)
            } else {
                0
            };
            self.amend(&self.selection.units.clone(), |_, order| {
                if let Order::Move(route) = order {
                    route.wait = changed(route.wait);
                }
            });
        }
    }

    pub(super) fn intensities(&mut self, ui: &mut Ui, present: Intensity, units: &[UnitId]) {
        let options = Intensity::ORDERABLE.map(|intensity| {
            let row = &self.draft.view.setup.tables.intensities[&intensity];
            let tip = format!(
                "Attack at {}%, and both sides take {}% of the losses",
                row.attack, row.losses
            );
            Choice::new(intensity, intensity.name(), tip).chosen(intensity == present)
        });
        let Some(chosen) = choices(ui, 3, options) else {
            return;
        };
        self.selection.intensity = chosen;
        self.amend(units, |_, order| match order {
            Order::Attack { intensity, .. } => *intensity = chosen,
            Order::Move(route) => route.intensity = chosen,
            _ => {}
        });
    }

    fn stances(&mut self, ui: &mut Ui) {
        section(ui, "If attacked");
        let troops: Vec<&Unit> = self
            .selection
            .selected(&self.draft.view)
            .filter(|unit| unit.at().is_some())
            .collect();
        let options = Stance::ALL.map(|stance| {
            let tip = match stance {
                Stance::Withdraw => "Always give ground, for lighter losses",
                Stance::Defend => "Give ground if the battle goes badly",
                Stance::Hold => "Stay unless broken, at a heavy price. Scouts do not pull back",
            };
            Choice::new(stance, stance.name(), tip)
                .chosen(troops.iter().all(|unit| unit.stance == stance))
        });
        if let Some(stance) = choices(ui, 3, options) {
            let stances: Vec<_> = troops.iter().map(|unit| (unit.id, stance)).collect();
            self.edit(|plan| plan.stances.extend(stances));
        }
    }

    /// Hands an Hq fuel or ammunition, or takes it back, where the scenario rations them.
    pub(super) fn stores(&mut self, ui: &mut Ui, hq: UnitId, titled: bool) {
        let stores = &self.draft.view.stores;
        let kinds: [(_, _, _, fn(&mut Plan) -> &mut BTreeSet<UnitId>); 2] = [
            (
                "Fuel",
                "Lets the formation's vehicles march by road this turn",
                &stores.fuel,
                |plan| &mut plan.fuel,
            ),
            (
                "Ammunition",
                "Strengthens the formation's attacks this turn",
                &stores.ammunition,
                |plan| &mut plan.ammunition,
            ),
        ];
        let options = kinds.into_iter().filter_map(|(name, tip, stock, list)| {
            let (left, has_it) = (stock.left?, stock.issued.contains(&hq));
            let choice = Choice::new(
                list,
                &format!("{name} ({left})"),
                format!("{tip}. {left} more in stock"),
            )
            .chosen(has_it);
            Some(choice.barred((left == 0 && !has_it).then_some("The stock is used up")))
        });
        let options: Vec<_> = options
            .filter(|_| self.draft.view.unit(hq).is_in_play())
            .collect();
        if titled && !options.is_empty() {
            ui.add_space(4.0);
            ui.label(muted(format!(
                "Issue to {}",
                self.draft.view.unit(hq).name()
            )));
        }
        if let Some(list) = choices(ui, 2, options) {
            self.edit(|plan| {
                if !list(plan).remove(&hq) {
                    list(plan).insert(hq);
                }
            });
        }
    }
}

/// Splits or combines a unit, or takes back the opposite order.
fn regroup(plan: &mut Plan, whole: UnitId, splits: bool) {
    let (wanted, opposite) = if splits {
        (&mut plan.split, &mut plan.combine)
    } else {
        (&mut plan.combine, &mut plan.split)
    };
    if !opposite.remove(&whole) {
        wanted.insert(whole);
    }
}
