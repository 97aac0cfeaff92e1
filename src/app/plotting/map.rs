//! Plotting on the map: selecting, aiming and giving orders with the pointer.

use bevy_egui::egui::Ui;

use super::{PlottingScreen, selection::Selection, tool::Tool};
use crate::{
    app::{
        board::{Viewport, describe, tooltip},
        context::UiContext,
        hud::Hud,
        input::Action,
        theme,
    },
    art::{
        Layers, Marks, Placed,
        geometry::{Point, centre, corners},
        lay_out,
        palette::{self, ATTACK, FIRE, WHITE, WORK},
    },
    film::narrate,
    knowledge::{Party, SideView},
    model::{BattleKind, During, Hex, Order, UnitId, Until},
    planning::Router,
};

/// The orders that a click would give, kept until the pointer, the hand or the plan changes.
pub struct Proposal {
    asked: (Hex, bool, Selection, u32),
    orders: Result<Vec<(UnitId, Order)>, String>,
    arrows: Layers,
    summary: String,
}

impl Proposal {
    fn new(asked: (Hex, bool, Selection, u32), view: &SideView) -> Self {
        let (hex, extends, selection, _) = &asked;
        let (orders, mut arrows, mut tried) = (
            selection.orders(view, *hex, *extends),
            Layers::default(),
            view.clone(),
        );
        let given = orders.as_deref().unwrap_or_default();
        given
            .iter()
            .for_each(|(id, order)| tried.units[id.index()].order = order.standing());
        let forecast = tried.forecast();
        given.iter().for_each(|(id, _)| {
            arrows.order(&tried, tried.unit(*id), forecast.get(id), false, 0.7)
        });
        let summary = given.first().map(|(id, order)| {
            let preview = tried
                .preview_for(tried.unit(*id))
                .filter(|preview| preview.has_target);
            let odds = preview
                .map(|preview| format!(" at {}", preview.odds_text(view)))
                .unwrap_or_default();
            format!("{}{odds}", narrate::order(order, &view.setup))
        });
        Self {
            asked,
            summary: summary.unwrap_or_default(),
            orders,
            arrows,
        }
    }
}

impl PlottingScreen {
    pub(super) fn map(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        let mut pointer = Marks::default();
        hud.prompt(
            ui,
            &self.draft.view,
            During::Plotting,
            &mut pointer,
            |until| self.has_done(until),
        );
        let viewport = hud.map(ui, &self.draft.view, context);
        let (view, is_aiming) = (
            &self.draft.view,
            self.selection.is_tool_picked || self.selection.adds_waypoints,
        );
        let counter = hud.spread.follow(&viewport, view, !is_aiming);
        let hex = counter
            .as_ref()
            .map(|counter| counter.hex)
            .or(viewport.hovered_hex(&view.setup.map));
        let shift = ui.input(|input| input.modifiers.shift);
        let asked = hex.filter(|_| !self.selection.units.is_empty()).map(|hex| {
            let extends = (shift || self.selection.adds_waypoints)
                && matches!(self.selection.tool, Tool::Move(_));
            (hex, extends, self.selection.clone(), self.draft.revision)
        });
        if self.proposal.as_ref().map(|proposal| &proposal.asked) != asked.as_ref() {
            self.proposal = asked.map(|asked| Proposal::new(asked, view));
        }
        let is_picking = !is_aiming
            && counter
                .as_ref()
                .is_some_and(|counter| matches!(counter.who, Party::Unit(_)));

        let mut marks = self.marks(hud, hex, !is_picking);
        marks.append(&pointer);
        context.board.show(
            &viewport,
            &view.setup,
            Some(self.draft.fog.clone()),
            Some(view.turn),
            &marks,
        );
        self.caption(&viewport, !is_picking);
        if let Some(hex) = hex {
            tooltip(&viewport, |ui| {
                describe(ui, view, hex, counter.as_ref().map(|counter| counter.who))
            });
        }

        let response = &viewport.response;
        if response.secondary_clicked() || (response.clicked() && is_aiming) {
            self.give_aimed_orders();
        } else if response.clicked() {
            self.pick(counter.as_ref(), response.double_clicked(), shift);
        }
        if !self.selection.units.is_empty() && context.keys.take(Action::Back) {
            let kept = if is_aiming {
                self.selection.units.clone()
            } else {
                Vec::new()
            };
            self.select(kept);
        }
    }

    /// Whether the player has done what a prompt asks.
    fn has_done(&self, until: &Until) -> bool {
        until
            .unit()
            .and_then(|id| self.draft.view.unit_by_key(id))
            .is_some_and(|unit| match until {
                Until::Moves(_, hex) => unit
                    .route()
                    .is_some_and(|route| route.path.last() == Some(hex)),
                Until::Attacks(_, hex) => unit.attack_target().or(unit.fire_target()) == Some(*hex),
                Until::DigsIn(_) => unit.order == Some(Order::DigIn),
                _ => self.selection.units.contains(&unit.id),
            })
    }

    pub(super) fn select(&mut self, units: impl IntoIterator<Item = UnitId>) {
        self.selection.select(&self.draft.view, units);
        self.objection = None;
    }

    pub(super) fn select_stack(&mut self, hex: Hex) {
        self.select(
            self.draft
                .view
                .units_at(hex)
                .map(|unit| unit.id)
                .collect::<Vec<_>>(),
        );
    }

    fn pick(&mut self, counter: Option<&Placed>, whole_stack: bool, adds: bool) {
        match counter.map(|counter| (counter.who, counter.hex)) {
            Some((Party::Unit(id), _)) if adds => self.selection.toggle(&self.draft.view, id),
            Some((Party::Unit(_), hex)) if whole_stack => self.select_stack(hex),
            Some((Party::Unit(id), _)) => self.select([id]),
            Some((_, hex)) => self.select(self.draft.view.engaged_at(hex)),
            None if adds => {}
            None => self.select([]),
        }
    }

    fn give_aimed_orders(&mut self) {
        let Some(proposal) = self.proposal.take() else {
            return;
        };
        self.objection = proposal
            .orders
            .and_then(|orders| self.draft.edit(|plan| plan.orders.extend(orders)))
            .err();
        if self.objection.is_none() && !self.selection.adds_waypoints {
            self.select(self.selection.units.clone());
        }
    }

    fn marks(&self, hud: &Hud, hovered: Option<Hex>, shows_aim: bool) -> Marks {
        let view = &self.draft.view;
        let is_selected =
            |who| matches!(who, Party::Unit(id) if self.selection.units.contains(&id));
        let counters = lay_out(view, is_selected, hud.spread.0);
        let mut layers = hud.overlays(view);
        self.show_reach(&mut layers.under);
        layers.stores(view);
        for unit in &view.units {
            layers.order(
                view,
                unit,
                self.draft.forecast.get(&unit.id),
                self.selection.units == [unit.id],
                1.0,
            );
        }
        for battle in self.draft.battles.iter().filter(|battle| battle.has_target) {
            let colour = if battle.kind == BattleKind::Bombardment {
                FIRE
            } else {
                ATTACK
            };
            layers.over.tag(
                centre(battle.at) + Point::Y * 36.0,
                battle.odds_text(view),
                colour,
            );
        }
        let is_new = |proposal: &&Proposal| {
            proposal
                .orders
                .iter()
                .flatten()
                .any(|(id, order)| view.unit(*id).order.as_ref() != Some(order))
        };
        let aimed = self
            .proposal
            .as_ref()
            .filter(|_| shows_aim)
            .filter(is_new)
            .map(|proposal| &proposal.arrows);

        let mut marks = Marks::default();
        marks.ground(view);
        hovered
            .into_iter()
            .for_each(|hex| marks.outline(corners(hex), 2.2, WHITE.faded(0.9)));
        marks.append(&layers.under);
        aimed
            .into_iter()
            .for_each(|aimed| marks.append(&aimed.under));
        marks.ghosts(view, &counters);
        marks.signposts(view, &counters, &layers.over);
        marks.counters(
            counters.iter().filter(|counter| !counter.fanned),
            is_selected,
        );
        marks.append(&layers.over);
        aimed
            .into_iter()
            .for_each(|aimed| marks.append(&aimed.over));
        marks.counters(
            counters.iter().filter(|counter| counter.fanned),
            is_selected,
        );
        marks
    }

    /// Where the whole selection can get this turn, or where its tool can be used.
    fn show_reach(&self, marks: &mut Marks) {
        let (view, selection) = (&self.draft.view, &self.selection);
        let Tool::Move(mode) = selection.tool else {
            let colour = if let Tool::Work(_) = selection.tool {
                WORK
            } else if selection.tool == Tool::Fire {
                FIRE
            } else {
                ATTACK
            };
            return marks.region(selection.targets(view, selection.tool), colour, 0.24);
        };
        if !selection.is_tool_picked
            && selection
                .selected(view)
                .all(|unit| unit.order.is_some() && unit.route().is_none())
        {
            return;
        }
        let router = Router::new(view);
        let reaches = selection
            .selected(view)
            .filter(|unit| unit.at().is_some())
            .map(|unit| router.reach(unit, mode, selection.wait));
        let shared = reaches.reduce(|shared, reach| {
            shared
                .into_iter()
                .filter(|hex| reach.contains(hex))
                .collect()
        });
        marks.region(shared.unwrap_or_default(), palette::of_mode(mode), 0.12);
        if selection.selected(view).any(|unit| unit.kind().can_fire()) {
            marks.region(selection.targets(view, Tool::Fire), FIRE.faded(0.6), 0.0);
        }
    }

    /// The line at the foot of the map: what a click would do, or why it would not.
    fn caption(&self, viewport: &Viewport, shows_aim: bool) {
        let click = if self.selection.is_tool_picked || self.selection.adds_waypoints {
            "Click"
        } else {
            "Right-click"
        };
        let (text, ink) = match (
            self.proposal.as_ref().filter(|_| shows_aim),
            &self.objection,
        ) {
            (
                Some(Proposal {
                    orders: Ok(_),
                    summary,
                    ..
                }),
                _,
            ) => (format!("{click}: {summary}"), theme::BRIGHT),
            (
                Some(Proposal {
                    orders: Err(objection),
                    ..
                }),
                _,
            )
            | (None, Some(objection)) => (objection.clone(), theme::BAD),
            (None, None) => (self.selection.hint(&self.draft.view), theme::TEXT),
        };
        viewport.caption(text, ink);
    }
}
