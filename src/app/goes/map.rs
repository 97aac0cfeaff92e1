//! Reactive play on the map: picking counters up and putting them down.

use bevy_egui::egui::Ui;

use super::{Commander, Hand};
use crate::{
    app::{
        board::{describe, tooltip},
        keys::Action,
        kit::Kit,
        table::Table,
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
        reactive::{Attack, Go, Move},
    },
    rules::reactive::Contest,
};

impl Commander {
    /// `shown` is the view as far as the short film has got.
    pub(super) fn map(
        &mut self,
        ui: &mut Ui,
        contest: &Contest,
        shown: &SideView,
        table: &mut Table,
        kit: &mut Kit,
    ) -> Option<Go> {
        let viewport = table.map(ui, shown, kit);
        let (is_live, map) = (self.is_up_to_date() && !self.has_decided && !self.awaits_computer, &shown.stage.map);
        let counter = table.fan.follow(&viewport, shown, is_live);
        let hex = counter.as_ref().map(|counter| counter.hex).or(viewport.hovered_hex(map));
        let unit = counter.and_then(|counter| if let Party::Unit(id) = counter.who { Some(id) } else { None });

        let mut layers = table.overlays(shown);
        if is_live {
            hex.into_iter().for_each(|hex| layers.under.outline(corners(hex), 2.2, WHITE.faded(0.9)));
            self.hand.draw(contest, hex, &mut layers);
        }
        let is_lit = |who| is_live && matches!(who, Party::Unit(id) if self.hand.holds(id));
        let (marks, _) = self.reel.scene(self.time, shown, table.fan.0, &layers, is_lit);
        kit.show_board(&viewport, &shown.stage, None, Some(shown.turn), &marks);
        if is_live {
            let hint = || (self.hand.hint(contest, hex), theme::TEXT);
            let (text, ink) = self
                .hand
                .objection
                .as_ref()
                .map_or_else(hint, |objection| (english::capitalised(objection), theme::BAD));
            viewport.caption(text, ink);
            if let Some(hex) = hex.filter(|hex| unit.is_some() || !self.hand.moves.contains_key(hex)) {
                tooltip(&viewport, |ui| describe(ui, shown, hex, unit.map(Party::Unit)));
            }
        }

        if self.hand.unit.is_some() && contest.question().is_none() && kit.keys.take(Action::Back) {
            self.hand = Hand::dealt(contest);
        }
        let (left, right) = (viewport.response.clicked(), viewport.response.secondary_clicked());
        if (left || right) && !is_live {
            self.time = self.reel.length;
            return None;
        }
        let hex = hex.filter(|_| left || right)?;
        self.hand.objection = None;
        match contest.question() {
            Some(question) => self.hand.answer(&question, hex, unit),
            None => self.hand.point(contest, hex, unit.filter(|_| left)),
        }
    }
}

impl Hand {
    fn holds(&self, id: UnitId) -> bool {
        let is_in = |attack: &Attack| attack.attackers.contains(&id) || attack.guns.contains(&id);
        self.unit == Some(id) || self.losses.contains(&id) || self.attack.as_ref().is_some_and(is_in)
    }

    /// A click during a go. `picked` is the counter under a left click.
    fn point(&mut self, contest: &Contest, hex: Hex, picked: Option<UnitId>) -> Option<Go> {
        let side = contest.round.to_act;
        if let Some(id) = picked.filter(|id| id.side() == side && contest.round.arrival.is_none()) {
            self.pick_up(contest, id);
        } else if let Some(order) = self.moves.get(&hex) {
            return Some(Go::Move(order.clone()));
        } else if contest.holder(hex) == Some(side.enemy()) {
            self.aim(contest, hex);
        } else {
            *self = Self::dealt(contest);
        }
        None
    }

    /// Plans the best attack on an enemy hex, by the unit in hand if it can make one.
    fn aim(&mut self, contest: &Contest, target: Hex) {
        let (side, held) = (contest.round.to_act, self.unit.map(|id| contest.unit(id)));
        let shelling = |guns| Attack { targets: [target].into(), guns, ..Attack::default() };
        let by_held_guns =
            held.filter(|gun| contest.check_shot(gun, target).is_ok()).map(|gun| shelling([gun.id].into()));
        let beside = held
            .into_iter()
            .chain(contest.due(side))
            .chain(contest.roster(side))
            .filter(|unit| contest.touches(unit, target));
        let fights = beside.filter_map(|unit| contest.strongest_fight(unit, Some(target)));
        let by_any_guns =
            Some(contest.guns_bearing_on(side, &[target].into())).filter(|guns| !guns.is_empty()).map(shelling);
        match by_held_guns.into_iter().chain(fights).chain(by_any_guns).next() {
            Some(attack) => self.plan(contest, attack),
            None => {
                self.objection =
                    Some(format!("nobody can attack {} from where they stand", contest.stage.map.name_of(target)))
            }
        }
    }

    fn draw(&self, contest: &Contest, hovered: Option<Hex>, layers: &mut Layers) {
        if let Some(question) = contest.question() {
            return self.draw_choice(contest, &question, layers);
        }
        let side = contest.round.to_act;
        let (closing, free): (Vec<Hex>, Vec<Hex>) =
            self.moves.keys().partition(|&&hex| contest.in_enemy_zoc(side, hex));
        layers.under.region(free, MOVE, 0.11);
        layers.under.region(closing, ATTACK, 0.2);
        for (at, _) in contest.roster(side).filter_map(|unit| contest.entry(unit)) {
            layers.over.minor_tag(centre(at) - Point::Y * 28.0, "Reinforcements", MOVE);
        }
        if let Some(gun) = self.unit.map(|id| contest.unit(id)).filter(|_| self.attack.is_none()) {
            let targets =
                contest.roster(side.enemy()).filter_map(Unit::at).filter(|&hex| contest.check_shot(gun, hex).is_ok());
            targets.for_each(|hex| layers.under.crosshairs(centre(hex), FIRE));
        }
        if let Some(order) = hovered.and_then(|hex| self.moves.get(&hex)) {
            let points =
                contest.unit(order.unit).at().into_iter().chain(order.path.iter().copied()).map(centre).collect();
            layers.under.arrow(
                points,
                (0.0, 0.0),
                ArrowStyle { colour: if order.charge { ATTACK } else { MOVE }, width: 5.5, dash: None },
            );
        }
        if let Some(attack) = &self.attack {
            layers.attack(attack, |id| contest.unit(id).at(), 1.0);
            let odds = contest.rules.tables.column_name(contest.column(attack));
            attack
                .targets
                .first()
                .into_iter()
                .for_each(|&hex| layers.over.tag(centre(hex) + Point::Y * 34.0, &odds, ATTACK));
            for at in self.helpers.iter().filter_map(|&id| contest.unit(id).at()) {
                layers.over.minor_tag(centre(at) - Point::Y * 31.0, "can join", MARCH);
            }
        }
    }

    fn hint(&self, contest: &Contest, hovered: Option<Hex>) -> String {
        if let Some(question) = contest.question() {
            return super::choice::hint(&question).to_owned();
        }
        match (hovered.and_then(|hex| self.moves.get(&hex)), self.unit, &self.attack) {
            (Some(&Move { unit, ref path, limber, unlimber, charge }), ..) => {
                let deeds = [(limber, "limber"), (!charge, "move"), (charge, "charge"), (unlimber, "unlimber")];
                let deeds = english::list(
                    deeds.into_iter().filter(|(does, _)| *does).map(|(_, deed)| deed.to_owned()).collect(),
                );
                let closes = path.last().is_some_and(|&end| contest.in_enemy_zoc(unit.side(), end));
                format!("Click to {deeds}{}", if closes { ". It will owe an attack" } else { "" })
            }
            (_, _, Some(_)) => "Check who is in the attack and its odds, on the right.".to_owned(),
            (_, Some(id), _) => {
                format!("{}: click a tinted hex to move there, or an enemy to attack it.", contest.unit(id).name())
            }
            _ => format!(
                "{}: click a unit to move it, or an enemy to attack it.",
                contest.stage.sides[contest.round.to_act].name
            ),
        }
    }
}
