// All that is drawn: the tiles of the map, and egui's meshes over them.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(1) @binding(0) var fog: texture_2d<f32>;
@group(1) @binding(1) var fog_sampler: sampler;

// `at` is in shares of the window's width and height.
fn in_clip_space(at: vec2<f32>) -> vec4<f32> {
    return vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}

fn in_linear_light(colour: vec3<f32>) -> vec3<f32> {
    return select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour < vec3(0.04045));
}

// A cubic fitted to the same curve, and within 1.4 of its 255 steps. It is for what is done to every pixel.
fn nearly_in_linear_light(colour: vec3<f32>) -> vec3<f32> {
    return colour * (0.046 + colour * (0.56 + colour * 0.394));
}

struct TileCorner {
    @builtin(position) position: vec4<f32>,
    @location(0) in_picture: vec2<f32>,
    @location(1) in_fog: vec2<f32>,
}

// Each rectangle is the tile's top left and bottom right, as shares of the thing that it names.
@vertex
fn tile_corner(
    @builtin(vertex_index) index: u32,
    @location(0) in_window: vec4<f32>,
    @location(1) in_picture: vec4<f32>,
    @location(2) in_fog: vec4<f32>,
) -> TileCorner {
    let is_far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    return TileCorner(
        in_clip_space(select(in_window.xy, in_window.zw, is_far)),
        select(in_picture.xy, in_picture.zw, is_far),
        select(in_fog.xy, in_fog.zw, is_far),
    );
}

@fragment
fn tile_pixel(corner: TileCorner) -> @location(0) vec4<f32> {
    let ground = textureSampleLevel(picture, picture_sampler, corner.in_picture, 0.0);
    let shade = textureSampleLevel(fog, fog_sampler, corner.in_fog, 0.0);
    return vec4(mix(nearly_in_linear_light(ground.rgb), nearly_in_linear_light(shade.rgb), shade.a), 1.0);
}

struct MeshCorner {
    @builtin(position) position: vec4<f32>,
    @location(0) in_picture: vec2<f32>,
    @location(1) tint: vec4<f32>,
}

@vertex
fn mesh_corner(@location(0) at: vec2<f32>, @location(1) in_picture: vec2<f32>, @location(2) tint: vec4<f32>) -> MeshCorner {
    return MeshCorner(in_clip_space(at), in_picture, vec4(in_linear_light(tint.rgb), tint.a));
}

// The sRGB curve is nearly a power, so a product of linear colours is nearly egui's product of encoded ones.
@fragment
fn mesh_pixel(corner: MeshCorner) -> @location(0) vec4<f32> {
    let texel = textureSampleLevel(picture, picture_sampler, corner.in_picture, 0.0);
    return vec4(nearly_in_linear_light(texel.rgb), texel.a) * corner.tint;
}

@fragment
fn plain_pixel(corner: MeshCorner) -> @location(0) vec4<f32> {
    return corner.tint;
}
