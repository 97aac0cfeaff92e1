//! Reactive play on the map: picking counters up and putting them down.

use bevy_egui::egui::Ui;

use super::{Hand, ReactiveScreen};
use crate::{
    app::{
        board::{describe, tooltip},
        context::UiContext,
        hud::Hud,
        input::Action,
        theme,
    },
    art::{
        ArrowStyle, Layers,
        geometry::{Point, centre, corners},
        palette::{ATTACK, FIRE, MARCH, MOVE, WHITE},
    },
    english,
    knowledge::{Party, SideView},
    model::{
        Hex, Unit, UnitId,
        reactive::{Attack, Move, ReactiveDecision},
    },
    rules::reactive::Board,
};

impl ReactiveScreen {
    /// `shown` is the view as far as the short film has got.
    pub(super) fn map(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        shown: &SideView,
        hud: &mut Hud,
        context: &mut UiContext,
    ) -> Option<ReactiveDecision> {
        let viewport = hud.map(ui, shown, context);
        let (is_live, map) = (
            self.is_up_to_date() && !self.has_decided && !self.awaits_computer,
            &shown.setup.map,
        );
        let counter = hud.spread.follow(&viewport, shown, is_live);
        let hex = counter
            .as_ref()
            .map(|counter| counter.hex)
            .or(viewport.hovered_hex(map));
        let unit = counter.and_then(|counter| {
            if let Party::Unit(id) = counter.who {
                Some(id)
            } else {
                None
            }
        });

        let mut layers = hud.overlays(shown);
        if is_live {
            hex.into_iter()
                .for_each(|hex| layers.under.outline(corners(hex), 2.2, WHITE.faded(0.9)));
            self.hand.draw(board, hex, &mut layers);
        }
        let is_lit = |who| is_live && matches!(who, Party::Unit(id) if self.hand.holds(id));
        let (marks, _) = self
            .timeline
            .scene(self.time, shown, hud.spread.0, &layers, is_lit);
        context
            .board
            .show(&viewport, &shown.setup, None, Some(shown.turn), &marks);
        if is_live {
            let hint = || (self.hand.hint(board, hex), theme::TEXT);
            let (text, ink) = self.hand.objection.as_ref().map_or_else(hint, |objection| {
                (english::capitalised(objection), theme::BAD)
            });
            viewport.caption(text, ink);
            if let Some(hex) =
                hex.filter(|hex| unit.is_some() || !self.hand.moves.contains_key(hex))
            {
                tooltip(&viewport, |ui| {
                    describe(ui, shown, hex, unit.map(Party::Unit))
                });
            }
        }

        if self.hand.unit.is_some() && board.question().is_none() && context.keys.take(Action::Back)
        {
            self.hand = Hand::dealt(board);
        }
        let (left, right) = (
            viewport.response.clicked(),
            viewport.response.secondary_clicked(),
        );
        if (left || right) && !is_live {
            self.time = self.timeline.length;
            return None;
        }
        let hex = hex.filter(|_| left || right)?;
        self.hand.objection = None;
        match board.question() {
            Some(question) => self.hand.answer(&question, hex, unit),
            None => self.hand.point(board, hex, unit.filter(|_| left)),
        }
    }
}

impl Hand {
    fn holds(&self, id: UnitId) -> bool {
        let is_in = |attack: &Attack| attack.attackers.contains(&id) || attack.guns.contains(&id);
        self.unit == Some(id)
            || self.losses.contains(&id)
            || self.attack.as_ref().is_some_and(is_in)
    }

    /// A click during a go. `picked` is the counter under a left click.
    fn point(
        &mut self,
        board: &Board,
        hex: Hex,
        picked: Option<UnitId>,
    ) -> Option<ReactiveDecision> {
        let side = board.round.to_act;
        if let Some(id) = picked.filter(|id| id.side() == side && board.round.arrival.is_none()) {
            self.pick_up(board, id);
        } else if let Some(order) = self.moves.get(&hex) {
            return Some(ReactiveDecision::Move(order.clone()));
        } else if board.holder(hex) == Some(side.enemy()) {
            self.aim(board, hex);
        } else {
            *self = Self::dealt(board);
        }
        None
    }

    /// Plans the best attack on an enemy hex, by the unit in hand if it can make one.
    fn aim(&mut self, board: &Board, target: Hex) {
        let (side, held) = (board.round.to_act, self.unit.map(|id| board.unit(id)));
        let shelling = |guns| Attack {
            targets: [target].into(),
            guns,
            ..Attack::default()
        };
        let by_held_guns = held
            .filter(|gun| board.check_shot(gun, target).is_ok())
            .map(|gun| shelling([gun.id].into()));
        let beside = held
            .into_iter()
            .chain(board.due(side))
            .chain(board.roster(side))
            .filter(|unit| board.touches(unit, target));
        let fights = beside.filter_map(|unit| board.strongest_fight(unit, Some(target)));
        let by_any_guns = Some(board.guns_bearing_on(side, &[target].into()))
            .filter(|guns| !guns.is_empty())
            .map(shelling);
        match by_held_guns
            .into_iter()
            .chain(fights)
            .chain(by_any_guns)
            .next()
        {
            Some(attack) => self.plan(board, attack),
            None => {
                self.objection = Some(format!(
                    "nobody can attack {} from where they stand",
                    board.setup.map.name_of(target)
                ))
            }
        }
    }

    fn draw(&self, board: &Board, hovered: Option<Hex>, layers: &mut Layers) {
        if let Some(question) = board.question() {
            return self.draw_choice(board, &question, layers);
        }
        let side = board.round.to_act;
        let (closing, free): (Vec<Hex>, Vec<Hex>) = self
            .moves
            .keys()
            .partition(|&&hex| board.in_enemy_zoc(side, hex));
        layers.under.region(free, MOVE, 0.11);
        layers.under.region(closing, ATTACK, 0.2);
        for (at, _) in board.roster(side).filter_map(|unit| board.entry(unit)) {
            layers
                .over
                .minor_tag(centre(at) - Point::Y * 28.0, "Reinforcements", MOVE);
        }
        if let Some(gun) = self
            .unit
            .map(|id| board.unit(id))
            .filter(|_| self.attack.is_none())
        {
            let targets = board
                .roster(side.enemy())
                .filter_map(Unit::at)
                .filter(|&hex| board.check_shot(gun, hex).is_ok());
            targets.for_each(|hex| layers.under.crosshairs(centre(hex), FIRE));
        }
        if let Some(order) = hovered.and_then(|hex| self.moves.get(&hex)) {
            let points = board
                .unit(order.unit)
                .at()
                .into_iter()
                .chain(order.path.iter().copied())
                .map(centre)
                .collect();
            layers.under.arrow(
                points,
                (0.0, 0.0),
                ArrowStyle {
                    colour: if order.charge { ATTACK } else { MOVE },
                    width: 5.5,
                    dash: None,
                },
            );
        }
        if let Some(attack) = &self.attack {
            layers.attack(attack, |id| board.unit(id).at(), 1.0);
            let odds = board.rules.tables.column_name(board.column(attack));
            attack.targets.first().into_iter().for_each(|&hex| {
                layers
                    .over
                    .tag(centre(hex) + Point::Y * 34.0, &odds, ATTACK)
            });
            for at in self.helpers.iter().filter_map(|&id| board.unit(id).at()) {
                layers
                    .over
                    .minor_tag(centre(at) - Point::Y * 31.0, "can join", MARCH);
            }
        }
    }

    fn hint(&self, board: &Board, hovered: Option<Hex>) -> String {
        if let Some(question) = board.question() {
            return super::choice::hint(&question).to_owned();
        }
        match (
            hovered.and_then(|hex| self.moves.get(&hex)),
            self.unit,
            &self.attack,
        ) {
            (
                Some(&Move {
                    unit,
                    ref path,
                    limber,
                    unlimber,
                    charge,
                }),
                ..,
            ) => {
                let reactive_events = [
                    (limber, "limber"),
                    (!charge, "move"),
                    (charge, "charge"),
                    (unlimber, "unlimber"),
                ];
                let reactive_events = english::list(
                    reactive_events
                        .into_iter()
                        .filter(|(does, _)| *does)
                        .map(|(_, reactive_event)| reactive_event.to_owned())
                        .collect(),
                );
                let closes = path
                    .last()
                    .is_some_and(|&end| board.in_enemy_zoc(unit.side(), end));
                format!(
                    "Click to {reactive_events}{}",
                    if closes {
                        ". It will owe an attack"
                    } else {
                        ""
                    }
                )
            }
            (_, _, Some(_)) => "Check who is in the attack and its odds, on the right.".to_owned(),
            (_, Some(id), _) => {
                format!(
                    "{}: click a tinted hex to move there, or an enemy to attack it.",
                    board.unit(id).name()
                )
            }
            _ => format!(
                "{}: click a unit to move it, or an enemy to attack it.",
                board.setup.sides[board.round.to_act].name
            ),
        }
    }
}
