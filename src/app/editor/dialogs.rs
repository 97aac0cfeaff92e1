//! The editor's dialogs: a new map, opening, saving, and leaving without losing work.

use std::path::Path;

use bevy_egui::egui::Ui;
use egui_file_dialog::{DialogState, FileDialog};

use super::{Editor, document::Document, underlay::Underlay};
use crate::{
    app::{
        context::UiContext,
        dialogs::RecipeForm,
        notices::Notice,
        widgets::{Choice, choices, dialog, file_dialog, primary},
    },
    folders,
    ron_file::Source,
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    New,
    Open,
    Menu,
    Quit,
}

impl Editor {
    /// Once it is answered, the editor closes the window itself.
    pub(super) fn ask_to_save_and_quit(&mut self) {
        self.dialog = Some(Dialog::Unsaved(Exit::Quit));
    }

    pub(super) fn leave_by(&mut self, exit: Option<Exit>) {
        match exit {
            Some(Exit::New) => self.dialog = Some(Dialog::New(RecipeForm::default())),
            Some(Exit::Open) => {
                self.dialog = Some(Dialog::Files(
                    file_dialog("Open a scenario", &["ron"], None),
                    Errand::Open,
                ))
            }
            Some(Exit::Menu | Exit::Quit) => self.closed_by = exit,
            None => {}
        }
    }

    pub(super) fn ask_where_to_save(&mut self, then: Option<Exit>) {
        // If this fails, the dialog opens in another folder, and saving there reports its own faults.
        let _ = std::fs::create_dir_all(folders::scenarios());
        let name = format!("{}.ron", folders::safe_stem(&self.document.file.name));
        self.dialog = Some(Dialog::Files(
            file_dialog("Save the scenario", &["ron"], Some(&name)),
            Errand::Save(then),
        ));
    }

    pub(super) fn save(&mut self, then: Option<Exit>, context: &mut UiContext) {
        match self.document.path.clone() {
            Some(path) => self.save_to(&path, then, context),
            None => self.ask_where_to_save(then),
        }
    }

    fn save_to(&mut self, path: &Path, then: Option<Exit>, context: &mut UiContext) {
        let saved = self.document.save(path);
        self.leave_by(then.filter(|_| saved.is_ok()));
        context.notices.push(match saved {
            Ok(None) => Notice::Done(format!("Saved {}", path.display())),
            Ok(Some(copy)) => Notice::Kept(format!(
                "Saved. The file held things that this version does not, so it is kept as {}",
                copy.display()
            )),
            Err(error) => {
                Notice::Failed(format!("{} could not be written: {error}", path.display()))
            }
        });
    }

    pub(super) fn dialogs(&mut self, ui: &Ui, context: &mut UiContext) {
        let Some(mut open) = self.dialog.take() else {
            return;
        };
        let stays = match &mut open {
            Dialog::New(form) => self.new_map(ui, form, context),
            Dialog::Files(files, errand) => {
                if let Some(path) = files.update(ui.ctx()).picked() {
                    self.run_errand(*errand, path, ui, context);
                }
                *files.state() == DialogState::Open
            }
            Dialog::Unsaved(exit) => {
                let mut saves = None;
                let stays = dialog(ui, "Save your changes?", 340.0, |ui| {
                    saves = choices(
                        ui,
                        1,
                        [Choice::new(
                            false,
                            "Throw them away",
                            "They cannot be brought back",
                        )],
                    );
                    saves = primary(ui, context.keys, "Save them", true)
                        .then_some(true)
                        .or(saves);
                });
                saves.into_iter().for_each(|saves| {
                    if saves {
                        self.save(Some(*exit), context)
                    } else {
                        self.leave_by(Some(*exit))
                    }
                });
                stays && saves.is_none()
            }
        };
        self.dialog = self.dialog.take().or(stays.then_some(open));
        context.keys.take_all();
    }

    fn new_map(&mut self, ui: &Ui, form: &mut RecipeForm, context: &mut UiContext) -> bool {
        let mut made = None;
        let stays = dialog(ui, "A new scenario", 380.0, |ui| {
            made = form
                .show(ui, "Start from a random battle", context)
                .map(|text| Document::generated(&text));
            if choices(
                ui,
                1,
                [Choice::new(
                    (),
                    "Start from a blank map",
                    "Clear ground, and one unit a side",
                )],
            )
            .is_some()
            {
                made = Some(Document::blank(
                    form.recipe.rules,
                    form.recipe.width as i32,
                    form.recipe.height as i32,
                ));
            }
        });
        made.map(|document| *self = Self::of(document)).is_none() && stays
    }

    fn run_errand(&mut self, errand: Errand, path: &Path, ui: &Ui, context: &mut UiContext) {
        let done = match errand {
            Errand::Open => Source::read(path)
                .map(|source| *self = Self::open(Some(source), Some(path.to_owned())))
                .map_err(|problems| problems.to_string()),
            Errand::Trace => {
                Underlay::load(path, ui.ctx()).map(|underlay| self.underlay = Some(underlay))
            }
            Errand::Save(then) => {
                return self.save_to(
                    &if path.extension().is_some() {
                        path.to_owned()
                    } else {
                        path.with_extension("ron")
                    },
                    then,
                    context,
                );
            }
        };
        context.notices.extend(done.err().map(Notice::Failed));
    }
}
