//! The game's clock against the film's. It runs during the march, and stands still for battles.

/// The slice that the game's clock shows at a moment of the film.
#[derive(Clone, Copy)]
struct Keyframe {
    time: f32,
    slice: f32,
}

/// The clock runs evenly from each keyframe to the next.
pub struct GameClock {
    /// In order, and never empty.
    keyframes: Vec<Keyframe>,
}

impl GameClock {
    pub fn new() -> Self {
        let start = Keyframe {
            time: 0.0,
            slice: 0.0,
        };
        Self {
            keyframes: vec![start],
        }
    }

    pub fn add_keyframe(&mut self, time: f32, slice: u16) {
        self.keyframes.push(Keyframe {
            time,
            slice: slice.into(),
        });
    }

    pub fn ever_runs(&self) -> bool {
        self.keyframes.len() > 1
    }

    pub fn slice_at(&self, time: f32) -> f32 {
        let next = self.keyframes.partition_point(|key| key.time <= time);
        let next = next.max(1);
        let from = self.keyframes[next - 1];
        let Some(to) = self.keyframes.get(next) else {
            return from.slice;
        };
        from.slice + (to.slice - from.slice) * (time - from.time) / (to.time - from.time)
    }

    /// The first moment at which the clock shows a slice.
    pub fn time_of(&self, slice: f32) -> f32 {
        let next = self.keyframes.partition_point(|key| key.slice < slice);
        let next = next.max(1);
        let from = self.keyframes[next - 1];
        match self.keyframes.get(next) {
            Some(to) if to.slice > from.slice => {
                from.time + (to.time - from.time) * (slice - from.slice) / (to.slice - from.slice)
            }
            _ => from.time,
        }
    }
}
