//! The editor's top bar and dialogs: new, open, save and leave; and trying the scenario out.

use std::path::Path;

use bevy_egui::egui::{self, Align, Button, Layout, Panel, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Editor, document::Document, underlay::Underlay};
use crate::{
    app::{
        host::Balance,
        job::Job,
        keys::Action,
        kit::Kit,
        menu::RecipeForm,
        seat::{Intent, Notice, Setup},
        theme::{self, muted},
        widgets::{Choice, choices, dialog, file_dialog, ledger, primary},
    },
    folders,
    model::Side,
    scenario::{Scenario, Source},
};

pub enum Dialog {
    New(RecipeForm),
    Files(Box<FileDialog>, Errand),
    /// There are unsaved changes, and this would lose them.
    Unsaved(Exit),
}

#[derive(Clone, Copy)]
pub enum Errand {
    Open,
    Save(Option<Exit>),
    Trace,
}

#[derive(Clone, Copy)]
pub enum Exit {
    New,
    Open,
    Close,
}

impl Editor {
    pub(super) fn bar(&mut self, ui: &mut Ui, kit: &mut Kit) {
        Panel::top("editor bar")
            .exact_size(42.0)
            .resizable(false)
            .show_separator_line(false)
            .frame(theme::panel(theme::DEEP, 14, 0))
            .show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let link = |ui: &mut Ui, label, enabled| {
                        ui.add_enabled(enabled, Button::new(label).frame_when_inactive(false)).clicked()
                    };
                    let leaves = link(ui, "Menu", true).then_some(Exit::Close);
                    for (label, action, back) in [("Redo", Action::Redo, false), ("Undo", Action::Undo, true)] {
                        if link(ui, label, self.document.can_step(back)) || kit.keys.take(action) {
                            self.document.step(back);
                        }
                    }
                    if link(ui, "Save as", true) {
                        self.ask_where_to_save(None);
                    }
                    if link(ui, "Save", true) || kit.keys.take(Action::Save) {
                        self.save(None, kit);
                    }
                    match leaves
                        .or(link(ui, "Open", true).then_some(Exit::Open))
                        .or(link(ui, "New", true).then_some(Exit::New))
                    {
                        Some(exit) if self.document.is_changed() => self.dialog = Some(Dialog::Unsaved(exit)),
                        exit => self.leave_by(exit),
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(theme::serif(&self.document.file.name, 21.0)).truncate());
                        ui.add(
                            Button::new(theme::strong("EDITOR", 11.0))
                                .fill(theme::ACCENT)
                                .corner_radius(11.0)
                                .sense(egui::Sense::hover()),
                        );
                        let file = self
                            .document
                            .path
                            .as_ref()
                            .map_or("Not saved yet".to_owned(), |path| path.display().to_string());
                        ui.add(
                            egui::Label::new(muted(if self.document.is_changed() {
                                format!("Changed  ·  {file}")
                            } else {
                                file
                            }))
                            .truncate(),
                        );
                    });
                });
            });
    }

    fn leave_by(&mut self, exit: Option<Exit>) {
        match exit {
            Some(Exit::New) => self.dialog = Some(Dialog::New(RecipeForm::default())),
            Some(Exit::Open) => {
                self.dialog = Some(Dialog::Files(file_dialog("Open a scenario", &["ron"], None), Errand::Open))
            }
            Some(Exit::Close) => self.is_closed = true,
            None => {}
        }
    }

    fn ask_where_to_save(&mut self, then: Option<Exit>) {
        // If this fails, the dialog opens in another folder.
        let _ = std::fs::create_dir_all(folders::scenarios());
        let name = format!("{}.ron", folders::safe_stem(&self.document.file.name));
        self.dialog = Some(Dialog::Files(file_dialog("Save the scenario", &["ron"], Some(&name)), Errand::Save(then)));
    }

    fn save(&mut self, then: Option<Exit>, kit: &mut Kit) {
        match self.document.path.clone() {
            Some(path) => self.save_to(&path, then, kit),
            None => self.ask_where_to_save(then),
        }
    }

    fn save_to(&mut self, path: &Path, then: Option<Exit>, kit: &mut Kit) {
        let saved = self.document.save(path);
        self.leave_by(then.filter(|_| saved.is_ok()));
        kit.notice = Some(match saved {
            Ok(None) => Notice::Done(format!("Saved {}", path.display())),
            Ok(Some(copy)) => Notice::Kept(format!(
                "Saved. The file held comments or changes that this version does not, so it is kept as {}",
                copy.display()
            )),
            Err(error) => Notice::Failed(format!("{} could not be written: {error}", path.display())),
        });
    }

    pub(super) fn dialogs(&mut self, ui: &Ui, kit: &mut Kit) {
        let Some(mut open) = self.dialog.take() else { return };
        let stays = match &mut open {
            Dialog::New(form) => self.new_map(ui, form, kit),
            Dialog::Files(files, errand) => {
                if let Some(path) = files.update(ui.ctx()).picked() {
                    self.run_errand(*errand, path, ui, kit);
                }
                *files.state() == DialogState::Open
            }
            Dialog::Unsaved(exit) => {
                let mut saves = None;
                let stays = dialog(ui, "Save your changes?", 340.0, |ui| {
                    saves = choices(ui, 1, [Choice::new(false, "Throw them away", "They cannot be brought back")]);
                    saves = primary(ui, &mut kit.keys, "Save them", true).then_some(true).or(saves);
                });
                saves
                    .into_iter()
                    .for_each(|saves| if saves { self.save(Some(*exit), kit) } else { self.leave_by(Some(*exit)) });
                stays && saves.is_none()
            }
        };
        self.dialog = self.dialog.take().or(stays.then_some(open));
        kit.keys = Default::default();
    }

    fn new_map(&mut self, ui: &Ui, form: &mut RecipeForm, kit: &mut Kit) -> bool {
        let mut made = None;
        let stays = dialog(ui, "A new scenario", 380.0, |ui| {
            made = form
                .show(ui, "Start from a random battle", kit)
                .map(|text| Document::open(Source::new("new", &text), None));
            if choices(ui, 1, [Choice::new((), "Start from a blank map", "Clear ground, and one unit a side")])
                .is_some()
            {
                made = Some(Document::blank(form.recipe.rules, form.recipe.width as i32, form.recipe.height as i32));
            }
        });
        made.map(|document| *self = Self::of(document)).is_none() && stays
    }

    fn run_errand(&mut self, errand: Errand, path: &Path, ui: &Ui, kit: &mut Kit) {
        let done = match errand {
            Errand::Open => Source::read(path)
                .map(|source| *self = Self::open(Some(source), Some(path.to_owned())))
                .map_err(|problems| problems.to_string()),
            Errand::Trace => Underlay::load(path, ui.ctx()).map(|underlay| self.underlay = Some(underlay)),
            Errand::Save(then) => {
                return self.save_to(
                    &if path.extension().is_some() { path.to_owned() } else { path.with_extension("ron") },
                    then,
                    kit,
                );
            }
        };
        kit.notice = done.err().map(Notice::Failed);
    }

    /// Balance, and play.
    pub(super) fn trials(&mut self, ui: &mut Ui, kit: &mut Kit) {
        ui.add_space(6.0);
        self.balance = Job::collect(&mut self.balancing).or(self.balance.take());
        let playable = self
            .document
            .deployed
            .as_ref()
            .filter(|_| !self.document.problems.has_errors())
            .map(|deployed| &deployed.stage);
        if let Some((balance, stage)) = self.balance.as_ref().zip(playable) {
            for side in Side::BOTH {
                ledger(ui, &stage.sides[side].name, balance.record(side))
                    .on_hover_text("Games won, with the 95% interval");
            }
            let behind = if balance.median_lead > 0.0 { Side::Second } else { Side::First };
            ui.label(muted(format!(
                "{:.0} more points of head start for {} would even it.",
                balance.median_lead.abs(),
                stage.sides[behind].name
            )));
        }
        let tip = format!("Let the computer play both sides {} times", Balance::GAMES);
        if self.balancing.is_some() {
            Job::show(&mut self.balancing, ui, "Playing");
        } else if choices(
            ui,
            1,
            [Choice::new((), "Balance", tip).barred(playable.is_none().then_some("Mend the errors first"))],
        )
        .is_some()
        {
            self.balancing = Scenario::parse(self.document.source())
                .ok()
                .map(|scenario| Job::start(move |progress| Balance::of(&scenario, progress)));
        }
        if primary(ui, &mut kit.keys, "Play from here", playable.is_some()) {
            kit.intents.extend(playable.map(|stage| Intent::Start(self.document.source(), Setup::usual(stage))));
        }
    }
}
