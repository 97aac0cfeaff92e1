//! Marks kept as pixels from one frame to the next. Few of them move in a frame, and to paint one
//! takes far longer than to copy it.

use std::{
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    mem,
    ops::Range,
};

use super::{
    Mark, NameLabel, TagLabel,
    canvas::Canvas,
    geometry::Point,
    pixels::{Pixel, over},
};

#[derive(Clone)]
pub struct Decals {
    /// It is clear between one mark and the next.
    scratch: Canvas,
    this_frame: HashMap<Likeness, Decal>,
    last_frame: HashMap<Likeness, Decal>,
}

/// What one mark covers.
#[derive(Clone, Default)]
struct Decal {
    /// Places in a picture's pixels.
    runs: Vec<Range<usize>>,
    /// Those of all the runs, one after another.
    pixels: Vec<Pixel>,
}

/// A hash of all that decides how a thing looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Likeness(u64);

impl Decals {
    /// `scratch` is a clear canvas like those that are to be painted on.
    pub fn new(scratch: Canvas) -> Self {
        Self {
            scratch,
            this_frame: HashMap::new(),
            last_frame: HashMap::new(),
        }
    }

    pub fn discard_unused(&mut self) {
        self.last_frame = mem::take(&mut self.this_frame);
    }

    /// A new mark too goes by way of a decal, so that no frame depends on those before it.
    pub fn lay(
        &mut self,
        canvas: &mut Canvas,
        likeness: Likeness,
        paint: impl FnOnce(&mut Canvas),
    ) {
        let decal = self.this_frame.entry(likeness).or_insert_with(|| {
            self.last_frame.remove(&likeness).unwrap_or_else(|| {
                paint(&mut self.scratch);
                Decal::lifted_from(&mut self.scratch)
            })
        });
        let picture = canvas.pixels_mut();
        let mut tops = decal.pixels.iter();
        for run in &decal.runs {
            for (pixel, &top) in picture[run.clone()].iter_mut().zip(&mut tops) {
                *pixel = over(top, *pixel);
            }
        }
    }
}

impl Decal {
    /// Leaves the canvas clear.
    fn lifted_from(canvas: &mut Canvas) -> Self {
        let mut decal = Self::default();
        for row in canvas.take_painted_rows() {
            let mut start = row.start;
            let is_clear = |pixel: &Pixel| *pixel == [0; 4];
            let pixels = canvas.pixels_mut();
            while let Some(gap) = pixels[start..row.end]
                .iter()
                .position(|pixel| !is_clear(pixel))
            {
                start += gap;
                let length = pixels[start..row.end].iter().position(is_clear);
                let run = start..length.map_or(row.end, |length| start + length);
                start = run.end;
                decal.pixels.extend_from_slice(&pixels[run.clone()]);
                pixels[run.clone()].fill([0; 4]);
                decal.runs.push(run);
            }
        }
        decal
    }
}

impl Likeness {
    fn new(points: &[Point], sizes: &[f32], rest: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        for point in points {
            hasher.write_u64(u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits()));
        }
        for size in sizes {
            hasher.write_u32(size.to_bits());
        }
        rest.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// `None` for a mark that is not painted in its turn.
    pub fn of_mark(mark: &Mark) -> Option<Self> {
        let kind = mem::discriminant(mark);
        Some(match *mark {
            Mark::Line {
                ref points,
                width,
                colour,
                closed,
            } => Self::new(points, &[width], (kind, colour, closed)),
            Mark::Fill { ref points, colour } => Self::new(points, &[], (kind, colour)),
            Mark::Disc { at, radius, colour } | Mark::Glow { at, radius, colour } => {
                Self::new(&[at], &[radius], (kind, colour))
            }
            Mark::Counter {
                at,
                ref face,
                scale,
                opacity,
            } => Self::new(&[at], &[scale, opacity], face),
            Mark::Tag { .. } | Mark::Name { .. } | Mark::Tint(_) => return None,
        })
    }

    pub fn of_name(name: NameLabel) -> Self {
        Self::new(&[name.area.centre()], &[name.size], (name.text, name.style))
    }

    pub fn of_tag(tag: TagLabel) -> Self {
        let TagLabel {
            area,
            text,
            colour,
            style,
            leader,
        } = tag;
        let points = [area.min, area.max, leader.unwrap_or(Point::NAN)];
        Self::new(&points, &[style.font_size()], (text, colour))
    }
}
