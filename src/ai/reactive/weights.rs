//! What each weight means. Their values are in `assets/computer`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReactiveWeights {
    pub placeholder: f32,
}
