//! Finds the parts of a mesh that come out the same with less work at each pixel. A software
//! renderer spends much of its frame on filtering and blending that change nothing.

use std::ops::Range;

use bevy_egui::egui::{
    Mesh, TextureId, Vec2,
    epaint::{Vertex, WHITE_UV},
};

/// In square points. For less, a draw of its own costs more than it saves.
const LEAST_PLAIN_AREA: f32 = 1200.0;
/// In pixels. It allows for rounding, and is far too little to be seen.
const MISALIGNMENT: f32 = 0.02;

/// Triangles that follow one another in a mesh.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub indices: Range<usize>,
    /// They are opaque and need no texture.
    pub is_plain: bool,
}

/// All of a mesh, in its order.
pub fn runs(mesh: &Mesh) -> Vec<Run> {
    let corners = |triangle: &[u32; 3]| triangle.map(|index| mesh.vertices[index as usize]);
    let is_plain = |triangle: &[u32; 3]| {
        let is_opaque = |corner: &Vertex| has_no_texture(mesh, corner) && corner.color.is_opaque();
        corners(triangle).iter().all(is_opaque)
    };
    let area = |triangle: &[u32; 3]| {
        let [first, second, third] = corners(triangle).map(|corner| corner.pos);
        (second - first).rot90().dot(third - first).abs() / 2.0
    };
    let mut runs: Vec<Run> = Vec::new();
    let mut start = 0;
    let triangles = mesh.indices.as_chunks().0;
    for alike in triangles.chunk_by(|one, next| is_plain(one) == is_plain(next)) {
        let end = start + 3 * alike.len();
        let is_plain =
            is_plain(&alike[0]) && alike.iter().map(area).sum::<f32>() >= LEAST_PLAIN_AREA;
        match runs.last_mut() {
            Some(last) if last.is_plain == is_plain => last.indices.end = end,
            _ => runs.push(Run {
                indices: start..end,
                is_plain,
            }),
        }
        start = end;
    }
    runs
}

/// Whether each pixel that it covers shows one whole texel, as with text.
pub fn needs_no_filter(mesh: &Mesh, texels: Vec2, pixels_per_point: f32) -> bool {
    let shift = |index: u32| {
        let corner = mesh.vertices[index as usize];
        let shift = corner.pos.to_vec2() * pixels_per_point - corner.uv.to_vec2() * texels;
        (!has_no_texture(mesh, &corner)).then_some(shift)
    };
    mesh.indices
        .as_chunks::<3>()
        .0
        .iter()
        .all(|triangle| match triangle.map(shift) {
            [None, None, None] => true,
            [Some(first), Some(second), Some(third)] => [first, second, third]
                .iter()
                .all(|&shift| (shift - first.round()).abs().max_elem() < MISALIGNMENT),
            _ => false,
        })
}

/// egui points those at a white texel among its letters.
fn has_no_texture(mesh: &Mesh, corner: &Vertex) -> bool {
    mesh.texture_id == TextureId::default() && corner.uv == WHITE_UV
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Color32, Pos2, Rect, pos2, vec2};

    use super::*;

    fn square(side: f32) -> Rect {
        Rect::from_min_size(pos2(10.0, 20.0), Vec2::splat(side))
    }

    #[test]
    fn only_a_large_opaque_shape_is_drawn_plain_and_nothing_is_left_out() {
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(square(90.0), Color32::RED);
        mesh.add_colored_rect(square(90.0), Color32::from_black_alpha(100));
        mesh.add_colored_rect(square(5.0), Color32::RED);
        mesh.add_rect_with_uv(square(90.0), square(0.5), Color32::RED);
        let run = |indices, is_plain| Run { indices, is_plain };
        assert_eq!(runs(&mesh), [run(0..6, true), run(6..24, false)]);
    }

    #[test]
    fn a_picture_is_filtered_unless_it_lies_texel_on_pixel() {
        let is_unfiltered = |place: Rect, pixels_per_point| {
            let mut mesh = Mesh::with_texture(TextureId::Managed(1));
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            mesh.add_rect_with_uv(place, whole, Color32::WHITE);
            needs_no_filter(&mesh, Vec2::splat(40.0), pixels_per_point)
        };
        assert!(is_unfiltered(square(40.0), 1.0));
        assert!(is_unfiltered(square(20.0), 2.0));
        assert!(!is_unfiltered(square(41.0), 1.0));
        assert!(!is_unfiltered(square(40.0).translate(vec2(0.5, 0.0)), 1.0));
    }
}
