//! Painting and packing the frames of a GIF, on all cores.

use std::{iter, ops::ControlFlow};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rayon::prelude::*;

use super::gif_palette::{Palette, UNCHANGED};
use crate::art::{CpuRenderer, Picture};

/// The most frames that a painter takes at once. They follow one another, so that it can reuse its
/// decals and its shading.
const FRAMES_AT_A_GO: usize = 12;
/// Each holds several pictures, so memory sets a limit.
const MOST_PAINTERS: usize = 16;

/// A frame that has been painted.
pub struct Still {
    pub picture: Picture,
    /// In hundredths of a second.
    pub delay: u16,
}

pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    painters: Vec<Painter>,
    width: usize,
    /// The last frame that was written.
    previous: IndexedFrame,
}

#[derive(Clone)]
struct Painter {
    renderer: CpuRenderer,
    palette: Palette,
}

struct IndexedFrame {
    indices: Vec<u8>,
    delay: u16,
}

impl GifWriter {
    /// The samples, of which there is at least one, are by this renderer and have the frames'
    /// colours between them.
    pub fn new(renderer: CpuRenderer, samples: &[Picture]) -> Result<Self, EncodingError> {
        let palette = Palette::new(samples);
        let Picture { width, height, .. } = samples[0];
        let mut encoder =
            Encoder::new(Vec::new(), width as u16, height as u16, &palette.colours())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let painters = rayon::current_num_threads().min(MOST_PAINTERS);
        Ok(Self {
            encoder,
            painters: vec![Painter { renderer, palette }; painters],
            width: width as usize,
            previous: IndexedFrame {
                indices: vec![UNCHANGED; (width * height) as usize],
                delay: 0,
            },
        })
    }

    /// Adds a frame for each moment, and calls `written` after each. If that breaks off, the rest
    /// are left out.
    pub fn add<Moment: Sync>(
        &mut self,
        moments: &[Moment],
        paint: impl Fn(&Moment, &mut CpuRenderer) -> Still + Sync,
        mut written: impl FnMut() -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, EncodingError> {
        for batch in moments.chunks(self.painters.len() * FRAMES_AT_A_GO) {
            let mut frames = self.paint(batch, &paint);
            let befores: Vec<&IndexedFrame> = iter::once(&self.previous).chain(&frames).collect();
            let packed: Vec<Frame> = frames
                .par_iter()
                .zip(befores)
                .map(|(frame, before)| frame.changes_from(before, self.width))
                .collect();
            for frame in &packed {
                self.encoder.write_lzw_pre_encoded_frame(frame)?;
                if written().is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            if let Some(last) = frames.pop() {
                self.previous = last;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn paint<Moment: Sync>(
        &mut self,
        moments: &[Moment],
        paint: &(impl Fn(&Moment, &mut CpuRenderer) -> Still + Sync),
    ) -> Vec<IndexedFrame> {
        let shares = moments.par_chunks(moments.len().div_ceil(self.painters.len()));
        shares
            .zip(&mut self.painters)
            .flat_map_iter(|(share, painter)| {
                share.iter().map(move |moment| {
                    let Still { picture, delay } = paint(moment, &mut painter.renderer);
                    let indices = painter.palette.indices(picture);
                    IndexedFrame { indices, delay }
                })
            })
            .collect()
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

impl IndexedFrame {
    /// The least rectangle that holds the pixels that have changed, with only those in it. That
    /// packs far better, and sooner.
    fn changes_from(&self, before: &Self, width: usize) -> Frame<'static> {
        let rows: Vec<_> = before
            .indices
            .chunks(width)
            .zip(self.indices.chunks(width))
            .collect();
        let has_changed = |(was, is): &(&[u8], &[u8])| was != is;
        // A frame must have a pixel.
        let top = rows.iter().position(has_changed).unwrap_or(0);
        let bottom = rows.iter().rposition(has_changed).unwrap_or(0);
        let rows = &rows[top..=bottom];
        let mut left = width - 1;
        let mut right = 0;
        for (was, is) in rows.iter().filter(|row| has_changed(row)) {
            let differs = |&column: &usize| was[column] != is[column];
            left = (0..left).find(differs).unwrap_or(left);
            right = (right..width).rfind(differs).unwrap_or(right);
        }
        let columns = left.min(right)..right + 1;
        let mut changes = Vec::with_capacity(rows.len() * columns.len());
        for (was, is) in rows {
            let pairs = was[columns.clone()].iter().zip(&is[columns.clone()]);
            changes.extend(pairs.map(|(was, &is)| if *was == is { UNCHANGED } else { is }));
        }
        let mut frame = Frame {
            left: columns.start as u16,
            top: top as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: self.delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes.into(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}
