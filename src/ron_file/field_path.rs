//! Names a value in a file, so that a problem with it can be shown at its place.

use std::fmt::Display;

/// The way to a value: field names, map keys and list positions. The default is the whole file.
#[derive(Clone, Debug, Default)]
pub struct FieldPath {
    pub(super) steps: Vec<String>,
    /// Where to look if the file has nothing at the end of `steps`.
    pub(super) fallback: Option<Box<FieldPath>>,
}

impl FieldPath {
    /// A field at the top of the file.
    pub fn field(name: &str) -> Self {
        Self::default().then(name)
    }

    pub fn then(&self, step: impl Display) -> Self {
        let mut steps = self.steps.clone();
        steps.push(step.to_string());
        let fallback = self
            .fallback
            .as_ref()
            .map(|fallback| Box::new(fallback.then(step)));
        Self { steps, fallback }
    }

    pub fn or_else(self, fallback: Self) -> Self {
        Self {
            fallback: Some(Box::new(fallback)),
            ..self
        }
    }
}
