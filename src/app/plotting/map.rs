//! The pointer on the map: selecting units, and giving them orders.

use bevy_egui::egui::{Response, Ui};

use super::{
    PlottingScreen,
    click_orders::Click,
    intents::{Aiming, ProposedIntent},
    proposal::Proposal,
    tool::Tool,
};
use crate::{
    app::{
        board::{Viewport, describe, describe_formation, tooltip},
        context::UiContext,
        hud::Hud,
        input::{Action, CONTROL, Keys},
        theme,
    },
    art::{Light, Marks, Placed},
    english,
    knowledge::Party,
    model::{During, Hex, Intent, Order, Unit, UnitId, Until},
};

/// What the pointer is on.
struct Hover {
    hex: Option<Hex>,
    counter: Option<Placed>,
    has_shift: bool,
    /// A click gives this in place of orders to the units.
    intent: Option<ProposedIntent>,
}

impl Hover {
    fn party(&self) -> Option<Party> {
        self.counter.as_ref().map(|counter| counter.who)
    }
}

impl PlottingScreen {
    pub(super) fn map(&mut self, ui: &mut Ui, hud: &mut Hud, context: &mut UiContext) {
        let lesson_marks = self.lesson_prompt(ui, hud);
        hud.camera.leaves_drags =
            self.rubber_band.is_held() || self.aiming.as_ref().is_some_and(Aiming::takes_drags);
        let viewport = hud.map(ui, &self.draft.view, context);
        // The film uses the same camera.
        hud.camera.leaves_drags = false;
        let hover = self.hover(ui, &viewport, hud);
        self.ordered_at.take_if(|hex| Some(*hex) != hover.hex);
        self.update_proposal(&hover);
        self.draw_map(&viewport, &hover, &lesson_marks, hud, context);

        if self.aiming.is_some() {
            self.aim(ui, &viewport, hover.hex, context.keys);
            return;
        }
        self.select_by_box(ui, &viewport);
        let response = &viewport.response;
        let left_click_gives_orders = self.selection.left_click_gives_orders();
        if response.secondary_clicked() || (response.clicked() && left_click_gives_orders) {
            match hover.intent {
                Some(intent) => self.give_proposed_intent(intent),
                None => self.give_proposed_orders(),
            }
            self.ordered_at = hover.hex.filter(|_| self.objection.is_none());
        } else if response.clicked() {
            self.select_by_click(&hover, response);
        }
        if (!self.selection.is_empty() || self.inspected.is_some())
            && context.keys.take(Action::Back)
        {
            if left_click_gives_orders {
                self.reset_tool();
            } else {
                self.select([]);
            }
        }
    }

    fn hover(&self, ui: &Ui, viewport: &Viewport, hud: &mut Hud) -> Hover {
        let view = &self.draft.view;
        let may_spread = !self.selection.left_click_gives_orders() && self.aiming.is_none();
        let counter = hud.spread.follow(viewport, view, may_spread);
        // The counters of a spread stack lie over the neighbouring hexes.
        let hex = match &counter {
            Some(counter) => Some(counter.hex),
            None => viewport.hovered_hex(&view.setup.map),
        };
        Hover {
            hex,
            counter,
            has_shift: ui.input(|input| input.modifiers.shift),
            intent: self.proposed_intent(hex),
        }
    }

    fn update_proposal(&mut self, hover: &Hover) {
        let Some(click) = self.click_at(hover) else {
            self.proposal = None;
            return;
        };
        if let Some(proposal) = &self.proposal
            && proposal.is_up_to_date(&self.draft, &self.selection, click)
        {
            return;
        }
        self.proposal = Some(Proposal::new(&self.draft, &self.selection, click));
    }

    /// The click that would give orders, if there is anyone to give them to.
    fn click_at(&self, hover: &Hover) -> Option<Click> {
        if self.selection.is_empty() || self.aiming.is_some() || hover.intent.is_some() {
            return None;
        }
        let is_move = matches!(self.selection.tool, Tool::Move(_));
        Some(Click {
            hex: hover.hex?,
            is_waypoint: is_move && (hover.has_shift || self.selection.adds_waypoints),
        })
    }

    fn give_proposed_orders(&mut self) {
        let Some(proposal) = self.proposal.take() else {
            return;
        };
        match proposal.orders {
            Ok(orders) => self.edit(|plan| plan.orders.extend(orders)),
            Err(objection) => self.objection = Some(objection),
        }
        if self.objection.is_none() && !self.selection.adds_waypoints {
            self.reset_tool();
        }
    }

    fn select_by_click(&mut self, hover: &Hover, response: &Response) {
        let Some(counter) = &hover.counter else {
            // A first click on the ground only puts down what is in hand, unless an enemy was seen there.
            let was_idle = self.selection.is_empty() && self.inspected.is_none();
            let mut contacts = self.draft.view.knowledge.contacts.values();
            let has_ghost = contacts.any(|contact| Some(contact.at) == hover.hex);
            if !hover.has_shift {
                self.select([]);
                self.inspected = hover.hex.filter(|_| was_idle || has_ghost);
            }
            return;
        };
        let view = &self.draft.view;
        match counter.who {
            Party::Unit(id) if !counter.members.is_empty() => {
                if let Some(hq) = view.unit(id).formation() {
                    self.select_formation(hq);
                }
            }
            Party::Unit(id) if hover.has_shift => self.toggle(id),
            Party::Unit(_) if response.double_clicked() => {
                let stack: Vec<UnitId> = view.units_at(counter.hex).map(|unit| unit.id).collect();
                self.select(stack);
            }
            Party::Unit(id) => self.select([id]),
            Party::Contact(_) | Party::Unknown => {
                self.select(view.engaged_at(counter.hex));
                self.inspected = Some(counter.hex);
            }
        }
    }

    fn draw_map(
        &self,
        viewport: &Viewport,
        hover: &Hover,
        lesson_marks: &Marks,
        hud: &Hud,
        context: &mut UiContext,
    ) {
        let view = &self.draft.view;
        let proposal = self.shown_proposal(hover);
        let intent = hover.intent.as_ref();
        let lens = hud.lens(viewport, context.settings);
        let mut marks = self.marks(hud, hover.hex, proposal, intent, lens);
        marks.append(lesson_marks);
        let fog = Some(self.draft.fog.clone());
        let board = &mut context.board;
        board.show(viewport, &view.setup, fog, Some(Light::of(view)), &marks);
        if !self.intent_caption(viewport, intent) {
            // The hex of an order that has just been given is no place to object to another.
            let is_just_ordered = hover.hex.is_some() && hover.hex == self.ordered_at;
            self.caption(
                viewport,
                proposal.filter(|proposal| proposal.orders.is_ok() || !is_just_ordered),
                context.keys,
            );
        }
        // A tooltip would hide the line that is being drawn.
        let draws_line = self.aiming.as_ref().is_some_and(Aiming::takes_drags);
        if let Some(hex) = hover.hex.filter(|_| !draws_line) {
            tooltip(viewport, |ui| match &hover.counter {
                Some(counter) if !counter.members.is_empty() => {
                    describe_formation(ui, view, counter)
                }
                _ => describe(ui, view, hex, hover.party()),
            });
        }
    }

    /// None is shown over a unit that a left click would select.
    fn shown_proposal(&self, hover: &Hover) -> Option<&Proposal> {
        let is_over_unit = matches!(hover.party(), Some(Party::Unit(_)));
        if is_over_unit && !self.selection.left_click_gives_orders() {
            return None;
        }
        self.proposal.as_ref()
    }

    /// The line at the foot of the map: what a click would do, or why it would not.
    fn caption(&self, viewport: &Viewport, proposal: Option<&Proposal>, keys: &Keys) {
        let click = if self.selection.left_click_gives_orders() {
            "Click"
        } else {
            "Right-click"
        };
        if let Some(proposal) = proposal {
            match &proposal.orders {
                Ok(_) => viewport.caption(format!("{click}: {}", proposal.summary), theme::BRIGHT),
                Err(objection) => viewport.caption(objection.clone(), theme::BAD),
            }
        } else if let Some(objection) = &self.objection {
            viewport.caption(objection.clone(), theme::BAD);
        } else {
            viewport.caption(self.hint(keys.scrolling_pans), theme::TEXT);
        }
    }

    /// How to use the pointer with the present selection.
    fn hint(&self, scrolling_pans: bool) -> String {
        let selection = &self.selection;
        let who = match selection.ids[..] {
            [] => {
                let zoom = if scrolling_pans {
                    format!("{CONTROL}+scroll")
                } else {
                    "wheel".to_owned()
                };
                return format!(
                    "Click a counter, or Shift+drag a box. Drag to pan, and {zoom} to zoom."
                );
            }
            [only] => self.draft.view.unit(only).title().into_owned(),
            _ => english::count(selection.ids.len(), "unit"),
        };
        if selection.is_fixed(&self.draft.view) && matches!(selection.tool, Tool::Move(_)) {
            return format!("{who}: fixed in place until released or attacked.");
        }
        let is_move = matches!(selection.tool, Tool::Move(_));
        let order = selection.tool.label();
        if is_move && selection.adds_waypoints {
            format!("{who}: click each waypoint in turn. Esc when done.")
        } else if selection.is_tool_picked {
            format!("{who}: click a hex to give the order “{order}”. Esc to go back.")
        } else if is_move && selection.formation.is_some() {
            format!(
                "{who}: right-click the enemy or an objective to take it, or a hex to move there."
            )
        } else if is_move {
            format!(
                "{who}: right-click a hex to move, or an enemy to attack. Shift adds a waypoint."
            )
        } else {
            format!("{who}: right-click a hex to give the order “{order}”.")
        }
    }

    /// Shows a teaching scenario's prompt, and returns the marks with which it points at the map.
    fn lesson_prompt(&self, ui: &Ui, hud: &mut Hud) -> Marks {
        let view = &self.draft.view;
        let mut marks = Marks::default();
        hud.prompt(ui, view, During::Plotting, &mut marks, |until| {
            self.has_done(until)
        });
        marks
    }

    /// Whether the player has done what a prompt asks.
    fn has_done(&self, until: &Until) -> bool {
        let view = &self.draft.view;
        let Some(unit) = until.unit().and_then(|key| view.unit_by_key(key)) else {
            return false;
        };
        match until {
            Until::Selects(_) => self.selection.ids.contains(&unit.id),
            Until::Moves(_, hex) => unit.route().and_then(|route| route.path.last()) == Some(hex),
            Until::Attacks(_, hex) => aim_of(unit) == Some(*hex),
            Until::DigsIn(_) => {
                unit.order == Some(Order::DigIn)
                    || matches!(unit.standing.intent, Some(Intent::Hold { .. }))
            }
            Until::Read | Until::FilmEnds | Until::AsksWhy | Until::GoesOn => false,
        }
    }
}

/// The hex that a unit attacks, fires on, flies over or works in, or that its formation is to take.
fn aim_of(unit: &Unit) -> Option<Hex> {
    match (&unit.standing.intent, &unit.order) {
        (&Some(Intent::Take { at, .. }), _) | (_, &Some(Order::Mission { target: at, .. })) => {
            Some(at)
        }
        (_, Some(Order::Work(work))) => unit.at().map(|from| work.site(from)),
        _ => unit.attack_target().or(unit.fire_target()),
    }
}
