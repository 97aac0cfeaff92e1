//! A picture to trace a map from. It is not saved with the scenario.

use std::path::Path;

use bevy_egui::egui::{self, ColorImage, DragValue, Pos2, Rect, Slider, TextureHandle, Ui};

use crate::{
    app::{board::Viewport, theme, widgets::field},
    art::{
        geometry::{Area, Point},
        palette::WHITE,
    },
};

const LONGEST_SIDE: u32 = 2048;

pub struct Underlay {
    texture: TextureHandle,
    opacity: f32,
    /// In percent of the map's width.
    width: f32,
    offset: Point,
}

impl Underlay {
    pub fn load(path: &Path, egui_context: &egui::Context) -> Result<Self, String> {
        let read = image::ImageReader::open(path)
            .and_then(image::ImageReader::with_guessed_format)
            .map_err(image::ImageError::from);
        let picture = read
            .and_then(image::ImageReader::decode)
            .map_err(|error| format!("{} cannot be used: {error}", path.display()))?;
        let picture = if picture.width().max(picture.height()) > LONGEST_SIDE {
            picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE)
        } else {
            picture
        }
        .into_rgba8();
        let image = ColorImage::from_rgba_unmultiplied(
            [picture.width() as usize, picture.height() as usize],
            &picture,
        );
        Ok(Self {
            texture: egui_context.load_texture("underlay", image, egui::TextureOptions::LINEAR),
            opacity: 0.35,
            width: 100.0,
            offset: Point::ZERO,
        })
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        field(ui, "Strength", |ui| {
            ui.add(Slider::new(&mut self.opacity, 0.0..=1.0).show_value(false))
        });
        field(ui, "Width", |ui| {
            ui.add(
                DragValue::new(&mut self.width)
                    .range(5.0..=2000.0)
                    .speed(0.2)
                    .max_decimals(1)
                    .suffix("%"),
            )
        });
        field(ui, "Across, down", |ui| {
            [&mut self.offset.y, &mut self.offset.x].map(|shift| {
                ui.add(
                    DragValue::new(shift)
                        .range(-50_000.0..=50_000.0)
                        .max_decimals(0),
                )
            })
        });
    }

    pub fn draw(&self, viewport: &Viewport, sheet: Area) {
        let (min, width) = (sheet.min + self.offset, sheet.size().x * self.width / 100.0);
        let area = Area {
            min,
            max: min + Point::new(width, width / self.texture.aspect_ratio()),
        };
        let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        viewport.painter.image(
            self.texture.id(),
            viewport.rect_of(area),
            whole,
            theme::colour(WHITE.faded(self.opacity)),
        );
    }
}
