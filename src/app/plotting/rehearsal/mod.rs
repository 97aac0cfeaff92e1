//! Rehearsing the draft: one film of it against a guess, and what many trials add up to.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, CentralPanel, Panel, RichText, ScrollArea, Ui};

use super::draft::Draft;
use crate::{
    ai::rehearsal::{self, Guess, Outlook, Prospect, TRIALS},
    app::{
        background::Job,
        context::UiContext,
        host::Library,
        hud::{Hud, SIDE_PANEL},
        input::Action,
        notices::Notice,
        replay::FilmPlayer,
        theme::{self, muted},
        widgets::{
            Choice, ClickGuard, choices, job_progress, ledger, primary, section, side_panel,
        },
    },
    art::{
        ArrowStyle, Layers,
        geometry::{Point, centre, corners},
        palette::{ATTACK, GOOD, MARCH, MOVE},
    },
    film::Timeline,
    knowledge::{ContactId, Party, SideView},
    model::{Hex, Unit},
};

/// A chance below this is not worth a line.
const WORTH_TELLING: f64 = 0.1;

pub struct Rehearsal {
    film_player: FilmPlayer,
    trials: Option<Job<Option<Outlook>>>,
    outlook: Option<Outlook>,
    /// The enemy counter whose move is being sketched.
    held: Option<ContactId>,
    guard: ClickGuard,
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

impl Rehearsal {
    pub fn new(draft: &Draft, guess: &Guess) -> Self {
        let film_player = FilmPlayer::of_timeline(Timeline::new(
            draft.base.clone(),
            rehearsal::film(&draft.base, &draft.plan, guess),
        ));
        let (view, plan, guess) = (draft.base.clone(), draft.plan.clone(), guess.clone());
        let trials = Job::start(move |progress| Outlook::of(&view, &plan, &guess, progress));
        Self {
            film_player,
            trials: Some(trials),
            outlook: None,
            held: None,
            guard: ClickGuard::default(),
        }
    }

    /// Returns whether the rehearsal goes on.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        guess: &mut Guess,
        hud: &mut Hud,
        library: &Library,
        context: &mut UiContext,
    ) -> bool {
        let (supposed, mut is_over) = (guess.clone(), false);
        match Job::collect(&mut self.trials) {
            Some(Ok(Some(outlook))) => self.outlook = Some(outlook),
            Some(Err(failed)) => context
                .notices
                .push(Notice::of_failed_job("The rehearsal", &failed)),
            Some(Ok(None)) | None => {}
        }
        self.film_player.roll(ui, hud, context);
        hud.dialogs(ui, &draft.view, library, context);
        hud.top_bar(
            ui,
            &draft.view,
            draft.view.turn,
            "REHEARSAL",
            false,
            context,
        );
        side_panel(Panel::right("rehearsal"), SIDE_PANEL).show(ui, |ui| {
            Panel::bottom("back")
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| {
                    ui.add_space(6.0);
                    let is_ready = self.guard.has_passed(ui, 0.4);
                    is_over = primary(ui, context.keys, "Back to plotting", is_ready)
                        || context.keys.take(Action::Back);
                });
            guesses(ui, guess);
            job_progress(&mut self.trials, ui, &format!("Playing it {TRIALS} times"));
            if let Some(outlook) = &self.outlook {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| summary(ui, outlook, &draft.view));
            }
        });
        self.film_player.control_bar(ui, context);
        let layers = self.layers(&draft.view, guess);
        let clicked = CentralPanel::default()
            .frame(egui::Frame::NONE)
            .show(ui, |ui| self.film_player.screen(ui, hud, context, layers))
            .inner;
        if let (Some((hex, counter)), Guess::Sketch(moves)) = (clicked, &mut *guess) {
            self.sketch(moves, hex, counter.map(|counter| counter.who), &draft.view);
        }
        if *guess != supposed {
            *self = Self::new(draft, guess);
            if matches!(guess, Guess::Sketch(_)) {
                self.film_player.pause_at(0.0);
            }
        }
        !is_over
    }

    /// A click takes up an enemy counter, and the next sends it. Sending it to its own hex takes its move back.
    fn sketch(
        &mut self,
        moves: &mut BTreeMap<ContactId, Hex>,
        hex: Hex,
        who: Option<Party>,
        view: &SideView,
    ) {
        match (
            self.held
                .take()
                .and_then(|id| view.knowledge.contacts.get_key_value(&id)),
            who,
        ) {
            (Some((id, contact)), _) if contact.at == hex => drop(moves.remove(id)),
            (Some((id, _)), _) => drop(moves.insert(*id, hex)),
            (None, Some(Party::Contact(id))) => self.held = Some(id),
            (None, _) => {
                self.held = view
                    .knowledge
                    .contacts
                    .iter()
                    .find(|(_, contact)| contact.at == hex)
                    .map(|(&id, _)| id)
            }
        }
    }

    /// The sketch, and once the film is over, the spread of the trials.
    fn layers(&self, view: &SideView, guess: &Guess) -> Layers {
        let (mut layers, place) = (Layers::default(), |id| {
            view.knowledge
                .contacts
                .get(id)
                .map(|contact| centre(contact.at))
        });
        if let Guess::Sketch(moves) = guess {
            for (from, &to) in moves.iter().filter_map(|(id, to)| Some((place(id)?, to))) {
                layers.under.arrow(
                    vec![from, centre(to)],
                    (0.0, 8.0),
                    ArrowStyle {
                        colour: ATTACK,
                        width: 4.0,
                        dash: Some((9.0, 6.0)),
                    },
                );
            }
            self.held
                .iter()
                .filter_map(place)
                .for_each(|at| layers.under.halo(at));
        }
        let Some(outlook) = self
            .outlook
            .as_ref()
            .filter(|_| self.film_player.time >= self.film_player.timeline.length)
        else {
            return layers;
        };
        for (&hex, &share) in outlook
            .units
            .values()
            .flat_map(|prospect| &prospect.ends)
            .filter(|(_, share)| **share >= 0.02)
        {
            layers.under.polygon(
                corners(hex),
                MOVE.brightened().faded(0.08 + 0.3 * share as f32),
                1.0,
                MOVE.faded(0.5),
            );
        }
        for (&hex, &share) in &outlook.takes {
            layers.over.tag(
                centre(hex) + Point::Y * 36.0,
                format!("Taken {}", percent(share)),
                if share >= 0.5 { GOOD } else { ATTACK },
            );
        }
        for (&hex, &share) in outlook
            .jams
            .iter()
            .filter(|(_, share)| **share >= WORTH_TELLING)
        {
            layers.over.tag(
                centre(hex) - Point::Y * 34.0,
                format!("Jam {}", percent(share)),
                MARCH,
            );
        }
        layers
    }
}

fn guesses(ui: &mut Ui, guess: &mut Guess) {
    ui.label(theme::serif("Suppose that the enemy", 21.0));
    let options = [
        (
            Guess::Holds,
            "Holds",
            "It stays where it was seen, and its guns fire",
        ),
        (
            Guess::Advances,
            "Advances",
            "It makes for the objectives that it lacks",
        ),
        (
            Guess::Strikes,
            "Strikes at us",
            "It closes with our nearest units",
        ),
        (
            Guess::Sketch(BTreeMap::new()),
            "Moves as I sketch",
            "You draw its moves on the map",
        ),
    ];
    let is_chosen =
        |option: &Guess| std::mem::discriminant(option) == std::mem::discriminant(guess);
    if let Some(chosen) = choices(
        ui,
        2,
        options.map(|(option, label, tip)| {
            Choice::new(option.clone(), label, tip).chosen(is_chosen(&option))
        }),
    ) {
        *guess = chosen;
    }
    ui.label(muted(if matches!(guess, Guess::Sketch(_)) {
        "Click an enemy counter, then where it goes. Then press play."
    } else {
        "Only the enemies that you know of take part, and the dice are not the game's."
    }));
}

fn summary(ui: &mut Ui, outlook: &Outlook, view: &SideView) {
    let map = &view.setup.map;
    section(ui, &format!("Over {} trials", outlook.trials));
    ledger(
        ui,
        "Expected loss, ours : theirs",
        format!("{:.1} : {:.1}", outlook.our_losses, outlook.their_losses),
    )
    .on_hover_text("In victory points");
    for (&hex, &share) in &outlook.takes {
        ledger(
            ui,
            format!("We take {}", map.name_of(hex)),
            RichText::new(percent(share)).color(if share >= 0.5 {
                theme::GOOD
            } else {
                theme::BAD
            }),
        );
    }
    for (&hex, &share) in outlook
        .jams
        .iter()
        .filter(|(_, share)| **share >= WORTH_TELLING)
    {
        ledger(
            ui,
            format!("A jam at {}", map.name_of(hex)),
            RichText::new(percent(share)).color(theme::GOLD),
        );
    }
    section(ui, "Where each unit probably ends");
    outlook
        .units
        .iter()
        .for_each(|(&id, prospect)| unit_line(ui, view.unit(id), prospect, view));
}

fn unit_line(ui: &mut Ui, unit: &Unit, prospect: &Prospect, view: &SideView) {
    let end = prospect
        .likeliest_end()
        .map(|(hex, share)| format!("{}, {}", view.setup.map.name_of(hex), percent(share)));
    ui.label(theme::strong(unit.name(), 12.5));
    let risks = [
        (prospect.destroyed, "destroyed"),
        (prospect.out_of_supply, "out of supply"),
    ];
    let risks: Vec<String> = risks
        .into_iter()
        .filter(|&(share, _)| share >= WORTH_TELLING)
        .map(|(share, fate)| format!("{fate} {}", percent(share)))
        .collect();
    let colour = if risks.is_empty() {
        theme::MUTED
    } else {
        theme::GOLD
    };
    let loss = (prospect.loss >= 0.5).then(|| format!("loses {:.0}", prospect.loss));
    ui.add_space(-4.0);
    ui.label(
        muted(
            end.into_iter()
                .chain(loss)
                .chain(risks)
                .collect::<Vec<_>>()
                .join("  ·  "),
        )
        .color(colour),
    );
}
