//! Trying the scenario out: by the computer for its balance, or by hand.

use bevy_egui::egui::Ui;

use super::Editor;
use crate::{
    app::{
        background::Job,
        context::UiContext,
        host::{Balance, NewGameChoices, Request},
        notices::Notice,
        theme::muted,
        widgets::{Choice, choices, job_progress, ledger, primary},
    },
    model::Side,
    scenario::Scenario,
};

impl Editor {
    pub(super) fn trials(&mut self, ui: &mut Ui, context: &mut UiContext) {
        ui.add_space(6.0);
        match Job::collect(&mut self.balancing) {
            Some(Ok(balance)) => self.balance = Some(balance),
            Some(Err(failed)) => context
                .notices
                .push(Notice::of_failed_job("The games", &failed)),
            None => {}
        }
        let playable = self
            .document
            .deployed
            .as_ref()
            .filter(|_| !self.document.problems.has_errors())
            .map(|deployed| &deployed.setup);
        if let Some((balance, setup)) = self.balance.as_ref().zip(playable) {
            for side in Side::BOTH {
                ledger(ui, &setup.sides[side].name, balance.record(side))
                    .on_hover_text("Games won, with the 95% interval");
            }
            let behind = if balance.median_lead > 0.0 {
                Side::Second
            } else {
                Side::First
            };
            ui.label(muted(format!(
                "{:.0} more points of head start for {} would even it.",
                balance.median_lead.abs(),
                setup.sides[behind].name
            )));
        }
        let tip = format!("Let the computer play both sides {} times", Balance::GAMES);
        if self.balancing.is_some() {
            job_progress(&mut self.balancing, ui, "Playing");
        } else if choices(
            ui,
            1,
            [Choice::new((), "Balance", tip)
                .barred(playable.is_none().then_some("Mend the errors first"))],
        )
        .is_some()
        {
            self.balancing = Scenario::parse(self.document.source())
                .ok()
                .map(|scenario| Job::start(move |progress| Balance::of(&scenario, progress)));
        }
        if primary(ui, context.keys, "Play from here", playable.is_some()) {
            context.requests.extend(
                playable.map(|setup| {
                    Request::Start(self.document.source(), NewGameChoices::usual(setup))
                }),
            );
        }
    }
}
