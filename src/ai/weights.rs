//! The numbers that the computer scores its choices with. They are data, in `assets/computer`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{reactive::ReactiveWeights, staff::WegoWeights};

/// Every weight is a positive number, so that fitting can scale it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weights {
    pub wego: WegoWeights,
    pub reactive: ReactiveWeights,
}

impl Weights {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Weights> = LazyLock::new(|| Weights {
            wego: ron::from_str(include_str!("../../assets/computer/wego.ron"))
                .expect("a test reads the WEGO weights"),
            reactive: ron::from_str(include_str!("../../assets/computer/reactive.ron"))
                .expect("a test reads the Reactive weights"),
        });
        &STANDARD
    }
}
