//! The loading screen, behind which bevy_asset_loader loads all that the menu needs.

mod tables;
mod typeface;

use std::path::{Path, PathBuf};

use bevy::{asset::io::embedded::EmbeddedAssetRegistry, prelude::*};
use bevy_asset_loader::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use self::{
    tables::{ReactiveTablesAsset, WegoTablesAsset},
    typeface::Typeface,
};
use super::{
    frame::FrameSet,
    states::Screen,
    theme::{self, Typefaces},
};
use crate::{
    fonts,
    model::{Tables, reactive::ReactiveTables},
};

#[derive(AssetCollection, Resource)]
struct GameAssets {
    #[asset(path = "embedded://fonts/Inter_400Regular.ttf")]
    text: Handle<Typeface>,
    #[asset(path = "embedded://fonts/Inter_600SemiBold.ttf")]
    strong: Handle<Typeface>,
    #[asset(path = "embedded://fonts/EBGaramond_500Medium.ttf")]
    serif: Handle<Typeface>,
    #[asset(path = "embedded://fonts/EBGaramond_500Medium_Italic.ttf")]
    italic: Handle<Typeface>,
    #[asset(path = "embedded://fonts/Phosphor.ttf")]
    icons: Handle<Typeface>,
    /// The renderer finds it by its path.
    #[asset(path = "embedded://shaders/window.wgsl")]
    _shader: Handle<Shader>,
    #[asset(path = "embedded://tables.wego")]
    wego_tables: Handle<WegoTablesAsset>,
    #[asset(path = "embedded://tables.reactive")]
    reactive_tables: Handle<ReactiveTablesAsset>,
}

pub fn plugin(app: &mut App) {
    embed_assets(app.world().resource());
    app.add_plugins((tables::plugin, typeface::plugin));
    let loading = LoadingState::new(Screen::Loading)
        .continue_to_state(Screen::Menu)
        .load_collection::<GameAssets>();
    #[cfg(sound)]
    let loading = loading.finally_init_resource::<super::window::Clips>();
    let show = show_loading_screen.run_if(in_state(Screen::Loading));
    app.add_loading_state(loading)
        .add_systems(EguiPrimaryContextPass, show.in_set(FrameSet::DrawScreen))
        .add_systems(
            OnExit(Screen::Loading),
            (install_the_fonts, install_the_tables),
        );
}

/// The assets are in the binary, since an installed one has no folder beside it.
fn embed_assets(registry: &EmbeddedAssetRegistry) {
    let embed = |path: &str, bytes: &'static [u8]| {
        registry.insert_asset(PathBuf::new(), Path::new(path), bytes)
    };
    for font in fonts::INTERFACE {
        embed(font.path, font.bytes);
    }
    embed(
        "fonts/Phosphor.ttf",
        egui_phosphor::Variant::Regular.font_bytes(),
    );
    embed(
        "shaders/window.wgsl",
        include_bytes!("../../../assets/shaders/window.wgsl"),
    );
    embed("tables.wego", Tables::STANDARD_TEXT.as_bytes());
    embed("tables.reactive", ReactiveTables::STANDARD_TEXT.as_bytes());
}

/// It is written in egui's own font, since ours is not there yet.
fn show_loading_screen(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    context.layer_painter(egui::LayerId::background()).text(
        context.viewport_rect().center(),
        egui::Align2::CENTER_CENTER,
        "Loading Hexreel…",
        egui::FontId::proportional(22.0),
        theme::MUTED,
    );
    Ok(())
}

fn install_the_fonts(
    mut contexts: EguiContexts,
    assets: Res<GameAssets>,
    mut fonts: ResMut<Assets<Typeface>>,
) -> Result {
    let mut bytes = |handle| {
        fonts
            .remove(handle)
            .map(|Typeface(bytes)| bytes)
            .ok_or("a font was not loaded")
    };
    let typefaces = Typefaces {
        text: bytes(&assets.text)?,
        strong: bytes(&assets.strong)?,
        serif: bytes(&assets.serif)?,
        italic: bytes(&assets.italic)?,
        icons: bytes(&assets.icons)?,
    };
    theme::install(contexts.ctx_mut()?, typefaces);
    Ok(())
}

/// The menu needs them to check the scenarios that it lists.
fn install_the_tables(
    assets: Res<GameAssets>,
    mut wego: ResMut<Assets<WegoTablesAsset>>,
    mut reactive: ResMut<Assets<ReactiveTablesAsset>>,
) -> Result {
    const MISSING: &str = "the rule tables were not loaded";
    let WegoTablesAsset(wego) = wego.remove(&assets.wego_tables).ok_or(MISSING)?;
    let ReactiveTablesAsset(reactive) = reactive.remove(&assets.reactive_tables).ok_or(MISSING)?;
    wego.install_as_standard();
    reactive.install_as_standard();
    Ok(())
}
