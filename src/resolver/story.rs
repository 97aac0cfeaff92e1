//! The story's part of the end of a turn, which both rule sets play alike: objectives pay, the
//! weather is rolled, and events fire.
//!
//! Rulebook: "The end of a turn" and "Effects" in docs/stories.md.

use super::{Event, battlefield::Battlefield, dice::Purpose, victory::Claim};
use crate::model::{
    Award, Change, Edge, Effect, Feature, Hex, Release, Score, Side, Stock, Stores, StoryEvent,
    Turns, UnitId, Weather, Whereabouts, reactive::ReactiveEvent,
};

impl Battlefield<'_, '_> {
    /// Call it just after the captures. Returns the called units that are yet to enter.
    pub fn play_story(&mut self) -> Vec<UnitId> {
        self.pay_objectives();
        let story = self.shared_story();
        let mut firing: Vec<(usize, &StoryEvent)> = Vec::new();
        for (index, event) in story.events.iter().enumerate() {
            if !self.situation().fired.contains(&index) && self.is_met(event) {
                firing.push((index, event));
            }
        }
        self.roll_weather();

        // The order of events in the file must not matter, even where two effects disagree.
        firing.sort_by_key(|(_, event)| &event.key);
        let mut effects = Vec::new();
        for (index, event) in firing {
            self.emit(Event::StoryFired(index));
            effects.extend(&event.then);
        }
        effects.sort_by_key(|effect| prevails(effect));
        let mut called = Vec::new();
        for effect in effects {
            self.take_effect(effect, &mut called);
        }
        called.retain(|&id| matches!(self.unit(id).whereabouts, Whereabouts::Due { .. }));
        called
    }

    fn take_effect(&mut self, effect: &Effect, called: &mut Vec<UnitId>) {
        match *effect {
            Effect::Tell(to, ref text) => {
                let text = text.clone();
                self.emit(Event::Message { to, text });
            }
            Effect::Score { side, points, term } => {
                self.award(side, Score::whole(points.into()), Award::Term(term));
            }
            Effect::Win { side, grade, term } => self.claim_victory(side, Claim { grade, term }),
            Effect::Arrive(ref units) => self.call(units, called),
            Effect::Release(ref units) => {
                for &id in units {
                    self.release(id, Release::Orders);
                }
            }
            Effect::Withdraw(ref units) => {
                for &id in units {
                    self.withdraw(id);
                }
            }
            Effect::Blow(edge) => self.blow(edge),
            Effect::OpenSource(side, hex) => self.open_source(side, hex),
            Effect::CloseSource(side, hex) => self.change_stores(side, |stores| {
                stores.closed_sources.insert(hex);
            }),
            Effect::Fuel(side, more) => {
                self.change_stores(side, |stores| add_to(&mut stores.fuel, more));
            }
            Effect::Ammunition(side, more) => {
                self.change_stores(side, |stores| add_to(&mut stores.ammunition, more));
            }
            Effect::Replacements(side, more) => self.change_stores(side, |stores| {
                stores.replacements = Some(stores.replacements.unwrap_or(0).saturating_add(more));
            }),
            Effect::Weather(weather, turns) => self.settle_weather(weather, turns),
            Effect::Limit(side, units) => {
                self.emit(Event::Reactive(ReactiveEvent::Limited { side, units }));
            }
        }
    }

    fn roll_weather(&mut self) {
        let situation = self.situation();
        let calendar = &self.setup().calendar;
        let Some(chance) = calendar.storm_roll_after(&situation.weather, situation.turn) else {
            return;
        };
        let weather = if self.key(Purpose::Weather).passes(chance) {
            Weather::Storm
        } else {
            Weather::Clear
        };
        self.settle_weather(weather, 1);
    }

    /// For some turns from the next, as far as the game lasts.
    fn settle_weather(&mut self, weather: Weather, count: u16) {
        let turn = self.situation().turn;
        let turns = Turns {
            first: turn + 1,
            last: turn.saturating_add(count).min(self.setup().calendar.turns),
        };
        if turns.first <= turns.last {
            self.emit(Event::Weather { turns, weather });
        }
    }

    fn call(&mut self, units: &[UnitId], called: &mut Vec<UnitId>) {
        let turn = self.situation().turn + 1;
        if turn > self.setup().calendar.turns {
            return;
        }
        for &id in units {
            let is_away = match self.unit(id).whereabouts {
                Whereabouts::OnCall(_) => true,
                Whereabouts::Due { turn: due, .. } | Whereabouts::AssetDue(due) => due > turn,
                Whereabouts::At(_)
                | Whereabouts::OffMap
                | Whereabouts::Folded
                | Whereabouts::Eliminated
                | Whereabouts::Exited
                | Whereabouts::Withdrawn => false,
            };
            if is_away {
                self.change(id, Change::Called { turn });
            }
            if !called.contains(&id) {
                called.push(id);
            }
        }
    }

    /// Frees a unit if it is fixed.
    pub fn release(&mut self, id: UnitId, why: Release) {
        if self.unit(id).fixed {
            self.change(id, Change::Released(why));
        }
    }

    fn withdraw(&mut self, whole: UnitId) {
        let form = self.present_form(whole);
        let ids: Vec<UnitId> = form.into_iter().map(|unit| unit.id).collect();
        for id in ids {
            let unit = self.unit(id);
            let is_gone = matches!(
                unit.whereabouts,
                Whereabouts::Eliminated | Whereabouts::Exited | Whereabouts::Withdrawn
            );
            if !is_gone {
                let at = unit.at();
                self.lift_pontoons(id);
                self.change(id, Change::Withdrawn { at });
            }
        }
    }

    /// Takes a unit off the map by the exit that it stands on, and scores it.
    pub fn exit(&mut self, id: UnitId) {
        let unit = self.unit(id);
        let Some(at) = unit.at() else {
            return;
        };
        let Some(exit) = self.setup().sides[id.side()].exit_at(at) else {
            return;
        };
        let points = Score(self.setup().worth(unit, 100).0 * u64::from(exit.points));
        self.lift_pontoons(id);
        self.change(id, Change::Exited { at });
        self.award(id.side(), points, Award::Exit(at));
    }

    fn blow(&mut self, edge: Edge) {
        if !self.ground().has(Feature::Bridge(edge)) {
            return;
        }
        self.emit(Event::Feature {
            feature: Feature::Bridge(edge),
            stands: false,
        });
        self.emit(Event::Feature {
            feature: Feature::BlownBridge(edge),
            stands: true,
        });
    }

    fn open_source(&mut self, side: Side, hex: Hex) {
        let is_the_scenarios = self.setup().sides[side].sources.contains(&hex);
        self.change_stores(side, |stores| {
            stores.closed_sources.remove(&hex);
            if !is_the_scenarios {
                stores.opened_sources.insert(hex);
            }
        });
    }

    fn change_stores(&mut self, side: Side, change: impl FnOnce(&mut Stores)) {
        let mut stores = self.situation().stores[side].clone();
        change(&mut stores);
        if stores != self.situation().stores[side] {
            self.emit(Event::Stores(side, stores));
        }
    }
}

/// Whether an effect comes last, so that it prevails over its opposite in the same turn.
fn prevails(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Withdraw(_) | Effect::CloseSource(..) | Effect::Weather(Weather::Storm, _)
    )
}

/// A stock that is not rationed stays so.
fn add_to(stock: &mut Stock, more: u16) {
    if let Some(left) = &mut stock.left {
        *left = left.saturating_add(more);
    }
}
