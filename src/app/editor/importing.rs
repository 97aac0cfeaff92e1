//! The dialog that makes a scenario from OpenStreetMap or Tiled, and shows it first.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{
    DragValue, Image, Label, Pos2, Rect, Sense, StrokeKind, TextEdit, TextureHandle, Ui, vec2,
};
use egui_file_dialog::{DialogState, FileDialog};

use super::form;
use crate::{
    app::{
        background::Job,
        board::load_picture,
        context::UiContext,
        input::CONTROL,
        theme::{self, muted},
        widgets::{Choice, dialog, field, file_dialog, job_progress, primary, radio_buttons},
    },
    art::{CpuRenderer, Marks, Picture, geometry::Area},
    english::{self, capitalised},
    folders,
    progress::Progress,
    ron_file::Source,
    scenario::{self, CountryRecipe, Extent, HEX_SIZES, Scenario, file::Rules, is_osm_file},
};

const FORM_WIDTH: f32 = 300.0;
const PREVIEW: f32 = 480.0;
/// A shorter drag on the preview, in points, is no box.
const LEAST_DRAG: f32 = 12.0;
const WHERE_TO_GET_FILES: &str = "Get an .osm.pbf of a region from download.geofabrik.de, or a small .osm with Export at \
    openstreetmap.org. Heights are SRTM .hgt tiles, such as those at viewfinderpanoramas.org. A Tiled map works too.";

#[derive(Default)]
pub struct ImportForm {
    recipe: CountryRecipe,
    /// The box as it is typed. Empty for all of the file.
    extent: String,
    picker: Option<Box<FileDialog>>,
    job: Option<Job<Result<Imported, String>>>,
    preview: Option<(Imported, TextureHandle)>,
    objection: Option<String>,
    /// Where a box that is being dragged on the preview began.
    corner: Option<Pos2>,
}

#[derive(Clone, Copy)]
enum Wanted {
    Map,
    Heights,
}

struct Imported {
    recipe: CountryRecipe,
    text: String,
    notes: Vec<String>,
    picture: Picture,
    /// The box and the size of a hex, if it is real country.
    scale: Option<(Extent, u32)>,
}

impl ImportForm {
    /// Returns whether it is to stay open, and the scenario's text once that is accepted.
    pub fn show(&mut self, ui: &Ui, context: &mut UiContext) -> (bool, Option<String>) {
        self.collect(ui);
        if self.picker.is_some() {
            self.pick_files(ui);
            return (true, None);
        }
        let mut accepted = None;
        let stays = dialog(ui, "Import a map", FORM_WIDTH + PREVIEW + 16.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(FORM_WIDTH);
                    self.fields(ui);
                    accepted = self.main_button(ui, context);
                    self.remarks(ui);
                });
                self.preview(ui);
            });
        });
        (stays && accepted.is_none(), accepted)
    }

    pub fn choose_map(&mut self, file: PathBuf) {
        self.recipe = CountryRecipe {
            file,
            rules: self.recipe.rules,
            ..CountryRecipe::default()
        };
        self.extent.clear();
        self.preview = None;
        self.start();
    }

    fn pick_files(&mut self, ui: &Ui) {
        let Some(mut picker) = self.picker.take() else {
            return;
        };
        picker.update(ui.ctx());
        if let Some(file) = picker.take_picked() {
            self.choose_map(file);
        } else if let Some(files) = picker.take_picked_multiple() {
            self.recipe.heights.retain(|file| !files.contains(file));
            self.recipe.heights.extend(files);
            self.start();
        } else if *picker.state() == DialogState::Open {
            self.picker = Some(picker);
        }
    }

    fn ask_for(&mut self, wanted: Wanted) {
        let mut picker = match wanted {
            Wanted::Map => file_dialog("Maps", &["osm", "gz", "pbf", "tmx", "tmj", "json"], None),
            Wanted::Heights => file_dialog("Heights", &["hgt", "zip", "gz"], None),
        };

        let beside_the_map = self.recipe.file.parent().map(Path::to_owned);
        if let Some(folder) = beside_the_map
            .into_iter()
            .chain([folders::downloads()])
            .find(|folder| folder.is_dir())
        {
            picker.config_mut().initial_directory = folder;
        }
        match wanted {
            Wanted::Map => picker.pick_file(),
            Wanted::Heights => picker.pick_multiple(),
        }
        self.picker = Some(picker);
    }

    fn fields(&mut self, ui: &mut Ui) {
        if form::button(
            ui,
            "Choose a file",
            "OpenStreetMap's .osm, .osm.gz or .osm.pbf, or Tiled's .tmx or .tmj",
        ) {
            self.ask_for(Wanted::Map);
        }
        match self.recipe.file.file_name() {
            Some(name) => ui.add(Label::new(name.to_string_lossy()).truncate()),
            None => ui.label(muted(WHERE_TO_GET_FILES)),
        };
        let rule_sets = [(Rules::Wego, "WEGO"), (Rules::Reactive, "Reactive")];
        radio_buttons(
            ui,
            &mut self.recipe.rules,
            rule_sets
                .map(|(rules, name)| Choice::new(rules, name, "The rule set"))
                .into(),
        );
        if !is_osm_file(&self.recipe.file) {
            return;
        }
        ui.label(muted(
            "The box: west, south, east, north. Or drag on the map.",
        ));
        form::framed(
            ui,
            TextEdit::singleline(&mut self.extent)
                .hint_text("All of the file")
                .desired_width(f32::INFINITY),
        );
        let shown_size = self
            .preview
            .as_ref()
            .and_then(|(imported, _)| imported.scale)
            .map(|(_, size)| size);
        let mut size = self.recipe.hex_size.or(shown_size).unwrap_or(500);
        if field(ui, "Hex size", |ui| {
            ui.add(
                DragValue::new(&mut size)
                    .range(HEX_SIZES)
                    .speed(5)
                    .suffix(" m"),
            )
        })
        .changed()
        {
            self.recipe.hex_size = Some(size);
        }
        if form::button(
            ui,
            "Add heights",
            &format!("SRTM .hgt tiles, zipped or not. {CONTROL}+click picks several"),
        ) {
            self.ask_for(Wanted::Heights);
        }
        ui.horizontal_wrapped(|ui| {
            self.recipe.heights.retain(|file| {
                let name = form::shortened(&file.file_name().unwrap_or_default().to_string_lossy());
                !ui.add(form::chip(format!("{name}  ×")))
                    .on_hover_text("Leave it out")
                    .clicked()
            });
        });
    }

    /// The recipe with the box that is typed.
    fn wanted(&self) -> Result<CountryRecipe, String> {
        let typed = Some(self.extent.trim()).filter(|typed| !typed.is_empty());
        Ok(CountryRecipe {
            extent: typed.map(str::parse).transpose()?,
            ..self.recipe.clone()
        })
    }

    fn main_button(&mut self, ui: &mut Ui, context: &mut UiContext) -> Option<String> {
        ui.add_space(6.0);
        if self.job.is_some() {
            job_progress(&mut self.job, ui, "Reading");
        } else if let Some((imported, _)) = self
            .preview
            .as_ref()
            .filter(|(it, _)| self.wanted().as_ref() == Ok(&it.recipe))
        {
            return primary(ui, context.keys, "Use this map", true).then(|| imported.text.clone());
        } else if primary(
            ui,
            context.keys,
            "Preview",
            self.recipe.file.file_name().is_some(),
        ) {
            self.start();
        }
        None
    }

    fn remarks(&self, ui: &mut Ui) {
        if let Some(objection) = &self.objection {
            ui.colored_label(theme::BAD, capitalised(objection));
        } else if let Some((imported, _)) = &self.preview {
            ui.label(muted(imported.notes.join(" ")));
        }
    }

    fn start(&mut self) {
        self.objection = None;
        match self.wanted() {
            Ok(recipe) => {
                self.job = Some(Job::start(move |progress| Imported::by(recipe, progress)))
            }
            Err(objection) => self.objection = Some(objection),
        }
    }

    fn collect(&mut self, ui: &Ui) {
        match Job::collect(&mut self.job).map(|ended| ended.map_err(|failed| failed.to_string())?) {
            Some(Ok(imported)) => {
                let texture = load_picture(ui.ctx(), &imported.picture);
                self.preview = Some((imported, texture));
            }
            Some(Err(objection)) => self.objection = Some(objection),
            None => {}
        }
    }

    fn preview(&mut self, ui: &mut Ui) {
        let side = PREVIEW.min(ui.ctx().content_rect().height() - 160.0);
        let (frame, response) = ui.allocate_exact_size(vec2(side, side), Sense::drag());
        ui.painter().rect_filled(frame, 5.0, theme::DEEP);
        let Some((imported, texture)) = &self.preview else {
            return;
        };
        let rect = Rect::from_center_size(
            frame.center(),
            texture.size_vec2() * side / texture.size_vec2().max_elem(),
        );
        Image::new(texture).paint_at(ui, rect);
        if response.drag_started() {
            self.corner = ui.input(|input| input.pointer.press_origin());
        }
        let (Some(corner), Some(pointer), Some((extent, _))) =
            (self.corner, response.interact_pointer_pos(), imported.scale)
        else {
            return;
        };
        let dragged = Rect::from_two_pos(rect.clamp(corner), rect.clamp(pointer));
        ui.painter()
            .rect_stroke(dragged, 0.0, (2.0, theme::GOLD), StrokeKind::Middle);
        if response.drag_stopped() && dragged.size().min_elem() >= LEAST_DRAG {
            let [from, to] =
                [dragged.min, dragged.max].map(|at| ((at - rect.min) / rect.size()).into());
            self.extent = extent.part(from, to).to_string();
            self.start();
        }
    }
}

impl Imported {
    fn by(recipe: CountryRecipe, progress: &Progress) -> Result<Self, String> {
        let (text, notes, scale) = if is_osm_file(&recipe.file) {
            let country = recipe.import(progress)?;
            (
                country.text,
                country.notes,
                Some((country.extent, country.hex_size)),
            )
        } else {
            let (file, unknown) = scenario::import(&recipe.file, recipe.rules, &[])?;
            let names: Vec<String> = unknown.into_keys().collect();
            let note = format!(
                "These tiles name no terrain, and are left clear: {}.",
                english::short_list(&names)
            );
            (
                file.text(),
                Vec::from_iter((!names.is_empty()).then_some(note)),
                None,
            )
        };
        let deployed = Scenario::parse(Source::new("the import", &text))
            .map_err(|problems| problems.to_string())?
            .deployed;
        let setup = &deployed.setup;
        let mut renderer = CpuRenderer::new(setup, Area::of_map(&setup.map), 2 * PREVIEW as u32);
        let picture = renderer.print(&Marks::preview(setup, &deployed.features), None, None, "");
        Ok(Self {
            recipe,
            text,
            notes,
            picture,
            scale,
        })
    }
}
