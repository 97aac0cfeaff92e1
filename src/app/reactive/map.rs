//! Reactive play on the map: the picture, the hint under it, and the clicks.

use bevy_egui::egui::Ui;

use super::{ReactiveScreen, Selection, marks, question};
use crate::{
    app::{
        board::{Viewport, describe, tooltip},
        context::UiContext,
        hud::Hud,
        input::Action,
        playback::Hovered,
        theme,
        widgets::message_over_map,
    },
    art::Light,
    english,
    knowledge::{Party, SideView},
    model::{
        Hex, Unit, UnitId,
        reactive::{Move, ReactiveDecision},
    },
    rules::reactive::Board,
};

impl ReactiveScreen {
    /// `shown` is the view as far as the film has got.
    pub(super) fn map(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        shown: &SideView,
        hud: &mut Hud,
        context: &mut UiContext,
    ) -> Option<ReactiveDecision> {
        let viewport = hud.map(ui, shown, context);
        let awaits_player = self.awaits_player();
        let hovered = Hovered::find(hud, &viewport, shown, awaits_player);
        let hovered_hex = hovered.map(|hovered| hovered.hex);

        let mut layers = hud.overlays(shown);
        if awaits_player {
            marks::draw(&mut layers, &self.selection, board, hovered_hex);
        }
        let is_lit = |who| awaits_player && self.is_selected(who);
        let (scene, _) = self
            .timeline
            .scene(self.time, shown, hud.spread.0, &layers, is_lit);
        context.board.show(
            &viewport,
            &shown.setup,
            None,
            Some(Light::of(shown)),
            &scene,
        );
        let map = viewport.response.rect;
        if let Some(after_card) = message_over_map(ui, map, &self.timeline, self.time) {
            self.time = after_card;
        }
        if awaits_player {
            self.caption(&viewport, board, hovered_hex);
            if let Some(hovered) = hovered {
                self.tooltip(&viewport, shown, hovered);
            }
        }

        let can_deselect = self.selection.unit.is_some() && board.question().is_none();
        if can_deselect && context.keys.take(Action::Back) {
            self.selection = Selection::suggested(board);
        }
        self.take_click(&viewport, board, hovered)
    }

    fn awaits_player(&self) -> bool {
        self.is_up_to_date() && !self.has_decided && !self.awaits_computer
    }

    fn is_selected(&self, who: Party) -> bool {
        matches!(who, Party::Unit(id) if self.selection.includes(id))
    }

    fn caption(&self, viewport: &Viewport, board: &Board, hovered: Option<Hex>) {
        match &self.selection.objection {
            Some(objection) => viewport.caption(english::capitalised(objection), theme::BAD),
            None => viewport.caption(hint(&self.selection, board, hovered), theme::TEXT),
        }
    }

    /// There is none over a hex to move to, where it would hide the route.
    fn tooltip(&self, viewport: &Viewport, shown: &SideView, hovered: Hovered) {
        let unit = unit_of(hovered).map(Party::Unit);
        if unit.is_some() || !self.selection.moves.contains_key(&hovered.hex) {
            tooltip(viewport, |ui| describe(ui, shown, hovered.hex, unit));
        }
    }

    fn take_click(
        &mut self,
        viewport: &Viewport,
        board: &Board,
        hovered: Option<Hovered>,
    ) -> Option<ReactiveDecision> {
        let is_left_click = viewport.response.clicked();
        if !is_left_click && !viewport.response.secondary_clicked() {
            return None;
        }
        if !self.awaits_player() {
            // A click skips the rest of the film.
            self.time = self.film_end();
            return None;
        }
        let hovered = hovered?;
        let unit = unit_of(hovered);
        self.selection.objection = None;
        match board.question() {
            Some(question) => question::click(&mut self.selection, &question, hovered.hex, unit),
            None if is_left_click => self.selection.click(board, hovered.hex, unit),
            // A right click selects no unit, so that it can move onto a friend.
            None => self.selection.click(board, hovered.hex, None),
        }
    }
}

fn unit_of(hovered: Hovered) -> Option<UnitId> {
    match hovered.counter? {
        Party::Unit(id) => Some(id),
        Party::Contact(_) | Party::Unknown => None,
    }
}

fn hint(selection: &Selection, board: &Board, hovered: Option<Hex>) -> String {
    if let Some(question) = board.question() {
        question::hint(&question).to_owned()
    } else if let Some(order) = hovered.and_then(|hex| selection.moves.get(&hex)) {
        move_hint(order, selection, board)
    } else if selection.attack.is_some() {
        "Check who is in the attack and its odds, on the right.".to_owned()
    } else if let Some(id) = selection.unit {
        unit_hint(board.unit(id), board)
    } else {
        let name = &board.setup.sides[board.round.to_act].name;
        format!("{name}: click a unit to move it, or an enemy to attack it.")
    }
}

fn unit_hint(unit: &Unit, board: &Board) -> String {
    let name = unit.name();
    if board.may_attack(unit) || board.check_ready(unit).is_ok() {
        format!("{name}: click a tinted hex to move there, or an enemy to attack it.")
    } else if board.is_in_contact(unit) {
        format!("{name}: click a tinted hex to disengage.")
    } else {
        format!("{name}: click a tinted hex to move there.")
    }
}

fn move_hint(order: &Move, selection: &Selection, board: &Board) -> String {
    let mut verbs = Vec::new();
    if order.limber {
        verbs.push("limber".to_owned());
    }
    let verb = if order.charge {
        "charge"
    } else if board.is_in_contact(board.unit(order.unit)) {
        "disengage"
    } else {
        "move"
    };
    verbs.push(verb.to_owned());
    if order.unlimber {
        verbs.push("unlimber".to_owned());
    }
    let mut hint = format!("Click to {}", english::list(verbs));
    let Some(&end) = order.path.last() else {
        return hint;
    };
    if board.in_enemy_zoc(order.unit.side(), end) {
        hint += ". It will owe an attack";
    } else if selection.exits.contains_key(&end) {
        hint += " and stay on the map. To leave it, use the button in the unit's card";
    }
    hint
}
