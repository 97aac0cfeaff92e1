//! A bar divided by the chances that the defenders hold, retreat or break.

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, vec2};

use crate::{
    app::theme::{self, muted},
    english,
    model::Push,
    planning::Chances,
};

/// A narrower part of the bar has room for its percentage only, and is named in a legend.
const WIDTH_FOR_VERB: f32 = 72.0;
const SWATCH: f32 = 10.0;

struct Part {
    push: Push,
    percent: String,
    rect: Rect,
}

impl Part {
    fn has_room_for_verb(&self) -> bool {
        self.rect.width() > WIDTH_FOR_VERB
    }

    /// What the defenders do, and how often.
    fn phrase(&self) -> String {
        let verb = match self.push {
            Push::None => "hold",
            Push::Retreat => "retreat",
            Push::Rout => "break",
        };
        format!("{verb} {}", self.percent)
    }

    fn meaning(&self) -> &'static str {
        match self.push {
            Push::None => "The defenders keep the hex",
            Push::Retreat => "The defenders leave, unless they hold at all costs",
            Push::Rout => "The defenders leave, whatever their stance",
        }
    }

    fn fill(&self) -> Color32 {
        match self.push {
            Push::None => Color32::from_rgb(0x5a, 0x62, 0x6e),
            Push::Retreat => Color32::from_rgb(0x45, 0x8d, 0x52),
            Push::Rout => Color32::from_rgb(0x26, 0x6b, 0x3a),
        }
    }
}

pub fn chance_bar(ui: &mut Ui, chances: &Chances) {
    let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    let parts = divide(bar, chances);
    let phrases: Vec<String> = parts.iter().map(Part::phrase).collect();
    let sentence = format!("They {}", phrases.join(", "));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &sentence));
    for part in &parts {
        paint(ui, part);
        ui.interact(part.rect, response.id.with(part.phrase()), Sense::hover())
            .on_hover_text(format!(
                "They {} of the time. {}",
                part.phrase(),
                part.meaning()
            ));
    }
    if !parts.iter().all(Part::has_room_for_verb) {
        ui.horizontal(|ui| legend(ui, &parts));
    }
}

fn divide(bar: Rect, chances: &Chances) -> Vec<Part> {
    let mut left = bar.left();
    let mut parts = Vec::new();
    for push in [Push::None, Push::Retreat, Push::Rout] {
        let chance = chances.of(push);
        if chance > 0.0 {
            let right = left + bar.width() * chance as f32;
            parts.push(Part {
                push,
                percent: format!("{:.0}%", chance * 100.0),
                rect: bar.with_min_x(left).with_max_x(right),
            });
            left = right;
        }
    }
    parts
}

fn paint(ui: &Ui, part: &Part) {
    let text = if part.has_room_for_verb() {
        english::capitalised(&part.phrase())
    } else {
        part.percent.clone()
    };
    let painter = ui.painter();
    painter.rect_filled(part.rect.shrink2(vec2(1.0, 0.0)), 4.0, part.fill());
    painter.with_clip_rect(part.rect).text(
        part.rect.center(),
        Align2::CENTER_CENTER,
        text,
        theme::font("strong", 11.0),
        theme::BRIGHT,
    );
}

fn legend(ui: &mut Ui, parts: &[Part]) {
    for part in parts.iter().filter(|part| !part.has_room_for_verb()) {
        let (swatch, _) = ui.allocate_exact_size(vec2(SWATCH, SWATCH), Sense::hover());
        ui.painter().rect_filled(swatch, 2.0, part.fill());
        ui.label(muted(english::capitalised(&part.phrase())));
    }
}
