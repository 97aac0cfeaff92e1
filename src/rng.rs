//! The one random generator.

/// Unlike rand's `StdRng`, it gives the same numbers on every platform and in every version.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;
