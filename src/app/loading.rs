//! The Loading state: the fonts come out of the binary and go to egui.

use std::path::{Path, PathBuf};

use bevy::{asset::io::embedded::EmbeddedAssetRegistry, prelude::*};
use bevy_asset_loader::prelude::*;
use bevy_egui::EguiContexts;

use super::{states::Screen, theme};
use crate::fonts;

#[derive(AssetCollection, Resource)]
struct Typefaces {
    #[asset(path = "embedded://fonts/Inter_400Regular.ttf")]
    text: Handle<Font>,
    #[asset(path = "embedded://fonts/Inter_600SemiBold.ttf")]
    strong: Handle<Font>,
    #[asset(path = "embedded://fonts/EBGaramond_500Medium.ttf")]
    serif: Handle<Font>,
    #[asset(path = "embedded://fonts/EBGaramond_500Medium_Italic.ttf")]
    italic: Handle<Font>,
}

pub fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for font in fonts::INTERFACE {
        registry.insert_asset(PathBuf::new(), Path::new(font.path), font.bytes);
    }
    app.add_loading_state(
        LoadingState::new(Screen::Loading)
            .continue_to_state(Screen::Menu)
            .load_collection::<Typefaces>(),
    )
    .add_systems(OnExit(Screen::Loading), dress_the_interface);
}

fn dress_the_interface(
    mut contexts: EguiContexts,
    typefaces: Res<Typefaces>,
    fonts: Res<Assets<Font>>,
) -> Result {
    let Typefaces {
        text,
        strong,
        serif,
        italic,
    } = &*typefaces;
    let bytes = [text, strong, serif, italic].map(|handle| {
        fonts
            .get(handle)
            .map(|font| font.data.as_ref().to_vec())
            .unwrap_or_default()
    });
    theme::install(contexts.ctx_mut()?, bytes);
    Ok(())
}
