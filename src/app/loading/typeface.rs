//! A font file as a Bevy asset. egui reads the bytes, so Bevy's text engine is not built.

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};

#[derive(Asset, TypePath)]
pub struct Typeface(pub Vec<u8>);

#[derive(TypePath)]
struct TypefaceLoader;

impl AssetLoader for TypefaceLoader {
    type Asset = Typeface;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        _context: &mut LoadContext<'_>,
    ) -> std::io::Result<Typeface> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Typeface(bytes))
    }

    fn extensions(&self) -> &[&str] {
        &["ttf"]
    }
}

pub fn plugin(app: &mut App) {
    app.init_asset::<Typeface>()
        .register_asset_loader(TypefaceLoader);
}
