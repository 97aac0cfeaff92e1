//! Trying the scenario out: by the computer for its balance, or by hand.

use std::sync::Arc;

use bevy_egui::egui::{Frame, Panel, Ui};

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
    model::{Setup, Side},
    scenario::Scenario,
};

impl Editor {
    pub(super) fn trials(&mut self, ui: &mut Ui, context: &mut UiContext) {
        self.collect_balance(context);
        let panel = Panel::bottom("try")
            .show_separator_line(false)
            .frame(Frame::NONE);
        panel.show(ui, |ui| {
            ui.add_space(6.0);
            self.balance_controls(ui);
            self.play_button(ui, context);
        });
    }

    fn playable_setup(&self) -> Option<Arc<Setup>> {
        if self.document.problems.has_errors() {
            return None;
        }
        self.document.setup()
    }

    fn collect_balance(&mut self, context: &mut UiContext) {
        match Job::collect(&mut self.balance_job) {
            Some(Ok(balance)) => self.balance = Some(balance),
            Some(Err(failed)) => {
                let notice = Notice::of_failed_job("The games", &failed);
                context.notices.push(notice);
            }
            None => {}
        }
    }

    fn balance_controls(&mut self, ui: &mut Ui) {
        let setup = self.playable_setup();
        if let Some(balance) = &self.balance
            && let Some(setup) = &setup
        {
            balance_results(ui, balance, setup);
        }
        if self.balance_job.is_some() {
            job_progress(&mut self.balance_job, ui, "Playing");
            return;
        }
        let tip = format!("Let the computer play both sides {} times", Balance::GAMES);
        let why_barred = setup.is_none().then_some("Mend the errors first");
        let button = Choice::new((), "Balance", tip).barred(why_barred);
        if choices(ui, 1, [button]).is_some()
            && let Ok(scenario) = Scenario::parse(self.document.source())
        {
            self.balance_job = Some(Job::start(move |progress| Balance::of(&scenario, progress)));
        }
    }

    fn play_button(&self, ui: &mut Ui, context: &mut UiContext) {
        let setup = self.playable_setup();
        if primary(ui, context.keys, "Play from here", setup.is_some())
            && let Some(setup) = setup
        {
            let start = Request::Start(self.document.source(), NewGameChoices::usual(&setup));
            context.requests.push(start);
        }
    }
}

fn balance_results(ui: &mut Ui, balance: &Balance, setup: &Setup) {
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
