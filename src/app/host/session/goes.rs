//! Showing a Reactive go, and taking it back.

use super::Session;
use crate::{
    app::{host::opponent::Opponent, notices::Notice, states::Phase},
    game::Game,
    knowledge::{Film, Report, TurnFilm},
    model::{
        RuleSet, Side,
        reactive::{LimitMode, ReactiveEvent},
    },
};

impl Session {
    pub(super) fn show_go(&mut self, side: Side, before: Game) {
        let viewer = self.board_side();
        let film = match self.game.news_since(&before, viewer) {
            Ok(film) => film,
            Err(error) => {
                self.notices.push(Notice::Failed(error.to_string()));
                Film::new()
            }
        };
        let news = TurnFilm {
            before: before.view(viewer),
            film,
        };
        self.take_backs
            .retain(|earlier| earlier.awaiting() == [side]);
        self.take_backs.push(before);
        let mut reports = news.film.iter();
        let has_rolled = reports.any(|(_, report)| self.tells_of_dice(report));
        if has_rolled || !self.is_human(side) {
            self.take_backs.clear();
        }
        self.is_ready_for_computer = false;
        self.is_showing_film = self.game.is_over();
        self.offer_seat(Some(viewer), Some(news));
        // The computer's goes come too fast for each to be written out, and it would make the same
        // ones again.
        if self.is_human(side) || self.game.is_over() {
            self.save()
        } else {
            self.save_soon()
        }
    }

    /// A go that begins for a side that rolls for its goes tells how that roll fell.
    fn tells_of_dice(&self, report: &Report) -> bool {
        match report {
            Report::Reactive(ReactiveEvent::GoBegan(side)) => self.rolls_for_goes(*side),
            Report::Reactive(ReactiveEvent::Fought(_) | ReactiveEvent::Initiative { .. }) => true,
            _ => false,
        }
    }

    fn rolls_for_goes(&self, side: Side) -> bool {
        match &self.game.setup().rules {
            RuleSet::Wego => false,
            RuleSet::Reactive(rules) => {
                let limit = rules.limits[side].as_ref();
                limit.is_some_and(|limit| limit.mode == LimitMode::Dice)
            }
        }
    }

    pub fn take_back(&mut self) {
        if self.phase() != Phase::Reactive {
            return;
        }
        let Some(earlier) = self.take_backs.pop() else {
            return;
        };
        self.game = earlier;
        self.opponent = Opponent::default();
        self.is_ready_for_computer = false;
        self.offer_seat(Some(self.board_side()), None);
        self.save();
    }
}
