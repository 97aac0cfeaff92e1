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

/// It claims no extension: Bevy chooses it by the type of the handle.
#[derive(TypePath)]
struct RonLoader<A>(PhantomData<A>);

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
}

pub fn plugin(app: &mut App) {
    app.init_asset::<WegoTablesAsset>()
        .init_asset::<ReactiveTablesAsset>()
        .register_asset_loader(RonLoader::<WegoTablesAsset>(PhantomData))
        .register_asset_loader(RonLoader::<ReactiveTablesAsset>(PhantomData));
}
