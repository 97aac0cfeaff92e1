//! Quiet dark panels, and one bright button.

use std::num::NonZeroUsize;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    RichText, Shadow, Stroke, TextStyle,
    ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8},
    vec2,
};

use crate::art::palette::Colour;

pub const DEEP: Color32 = Color32::from_rgb(0x15, 0x19, 0x1e);
pub const PANEL: Color32 = Color32::from_rgb(0x1e, 0x24, 0x2b);
pub const CARD: Color32 = Color32::from_rgb(0x27, 0x2e, 0x37);
pub const BUTTON: Color32 = Color32::from_rgb(0x35, 0x3e, 0x49);
const LIT_BUTTON: Color32 = Color32::from_rgb(0x47, 0x52, 0x60);
pub const ACCENT: Color32 = Color32::from_rgb(0x3f, 0x70, 0xba);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xc2, 0x3d);
pub const TEXT: Color32 = Color32::from_rgb(0xdf, 0xe3, 0xe7);
pub const BRIGHT: Color32 = Color32::from_rgb(0xf8, 0xf6, 0xf0);
pub const MUTED: Color32 = Color32::from_rgb(0x9b, 0xa5, 0xb1);
pub const GOOD: Color32 = Color32::from_rgb(0x86, 0xd1, 0x8f);
pub const BAD: Color32 = Color32::from_rgb(0xf2, 0x8b, 0x7d);

/// The renderer blends in linear light, so alpha is multiplied in there; egui's own way would turn
/// every tint grey. Ink on paper also looks thinner in linear light, and is thickened to look as it
/// would in a picture.
pub fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    let cover = 1.0 - (1.0 - f32::from(alpha) / 255.0).powf(1.7);
    let dimmed = |channel| gamma_u8_from_linear_f32(linear_f32_from_gamma_u8(channel) * cover);
    Color32::from_rgba_premultiplied(
        dimmed(red),
        dimmed(green),
        dimmed(blue),
        (cover * 255.0).round() as u8,
    )
}

pub fn font(family: &str, size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(family.into()))
}

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(font("strong", size)).color(BRIGHT)
}

pub fn serif(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(font("serif", size)).color(BRIGHT)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.0).color(MUTED)
}

/// Icons have a family of their own, because the text font has glyphs at the same code points.
pub fn icon(glyph: &str) -> RichText {
    RichText::new(glyph).font(font("icons", 16.0))
}

pub fn panel(fill: Color32, across: i8, down: i8) -> Frame {
    Frame::NONE
        .fill(fill)
        .inner_margin(Margin::symmetric(across, down))
}

/// The contents of the font files.
pub struct Typefaces {
    pub text: Vec<u8>,
    pub strong: Vec<u8>,
    pub serif: Vec<u8>,
    pub italic: Vec<u8>,
    pub icons: Vec<u8>,
}

pub fn install(context: &egui::Context, typefaces: Typefaces) {
    context.set_fonts(font_definitions(typefaces));
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(style);
    context.options_mut(|options| {
        // A second pass would carry out a frame's shortcuts twice.
        options.max_passes = NonZeroUsize::MIN;
        options.zoom_with_keyboard = false;
        // A slow finger or a slow frame must not turn a click into nothing.
        options.input_options.max_click_duration = 2.0;
    });
}

fn font_definitions(typefaces: Typefaces) -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .remove(&FontFamily::Proportional)
        .unwrap_or_default();
    let faces = [
        ("text", typefaces.text),
        ("strong", typefaces.strong),
        ("serif", typefaces.serif),
        ("italic", typefaces.italic),
        ("icons", typefaces.icons),
    ];
    for (name, bytes) in faces {
        let family = match name {
            "text" => FontFamily::Proportional,
            _ => FontFamily::Name(name.into()),
        };
        let mut members = vec![name.to_owned()];
        members.extend_from_slice(&fallbacks);
        fonts
            .font_data
            .insert(name.to_owned(), FontData::from_owned(bytes).into());
        fonts.families.insert(family, members);
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Heading, FontId::proportional(22.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    style.animation_time = 0.08;
    spacing(&mut style.spacing);
    visuals(&mut style.visuals);
}

fn spacing(spacing: &mut egui::Spacing) {
    spacing.item_spacing = vec2(6.0, 5.0);
    spacing.button_padding = vec2(9.0, 4.0);
    spacing.interact_size.y = 18.0;
    spacing.menu_margin = Margin::same(10);
    spacing.tooltip_width = 320.0;
    spacing.icon_width = 16.0;
    spacing.scroll = egui::style::ScrollStyle {
        dormant_handle_opacity: 0.5,
        floating_width: 4.0,
        floating_allocated_width: 8.0,
        bar_width: 7.0,
        ..egui::style::ScrollStyle::floating()
    };
}

fn visuals(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, BUTTON);
    visuals.extreme_bg_color = DEEP;
    visuals.faint_bg_color = CARD;
    visuals.code_bg_color = CARD;
    // Blinking would keep the window awake.
    visuals.text_cursor.blink = false;
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke = Stroke::new(1.0, BRIGHT);
    visuals.popup_shadow = Shadow {
        offset: [0, 3],
        blur: 12,
        spread: 0,
        color: Color32::from_black_alpha(90),
    };
    let widgets = &mut visuals.widgets;
    widget_colours(&mut widgets.noninteractive, CARD, TEXT);
    widget_colours(&mut widgets.inactive, BUTTON, TEXT);
    widget_colours(&mut widgets.hovered, LIT_BUTTON, BRIGHT);
    widget_colours(&mut widgets.active, ACCENT, BRIGHT);
    widget_colours(&mut widgets.open, LIT_BUTTON, BRIGHT);
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, BUTTON);
}

fn widget_colours(widget: &mut egui::style::WidgetVisuals, fill: Color32, ink: Color32) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.fg_stroke = Stroke::new(1.4, ink);
    widget.bg_stroke = Stroke::NONE;
    widget.corner_radius = CornerRadius::same(5);
    widget.expansion = 0.0;
}

/// For a panel along an edge of the board. It is left the colour that the window is cleared to,
/// since painting it costs a software renderer a tenth of its frame.
pub fn bar(across: i8, down: i8) -> Frame {
    panel(Color32::TRANSPARENT, across, down)
}
