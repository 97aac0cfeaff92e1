//! The rule tables as Bevy assets, so that they are parsed off the window's thread.

use std::marker::PhantomData;

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::model::{Tables, reactive::ReactiveTables};

#[derive(Asset, TypePath, Deserialize)]
#[serde(transparent)]
pub struct WegoTablesAsset(pub Tables);

#[derive(Asset, TypePath, Deserialize)]
#[serde(transparent)]
pub struct ReactiveTablesAsset(pub ReactiveTables);

#[derive(TypePath)]
struct RonLoader<A> {
    /// Each kind of asset needs its own, since bevy_asset_loader does not say which type it wants.
    extensions: [&'static str; 1],
    asset: PhantomData<A>,
}

impl<A> RonLoader<A> {
    fn for_extension(extension: &'static str) -> Self {
        Self {
            extensions: [extension],
            asset: PhantomData,
        }
    }
}

impl<A: Asset + DeserializeOwned> AssetLoader for RonLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        _context: &mut LoadContext<'_>,
    ) -> Result<A> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(ron::de::from_bytes(&bytes)?)
    }

    fn extensions(&self) -> &[&str] {
        &self.extensions
    }
}

pub fn plugin(app: &mut App) {
    app.init_asset::<WegoTablesAsset>()
        .init_asset::<ReactiveTablesAsset>()
        .register_asset_loader(RonLoader::<WegoTablesAsset>::for_extension("wego"))
        .register_asset_loader(RonLoader::<ReactiveTablesAsset>::for_extension("reactive"));
}
