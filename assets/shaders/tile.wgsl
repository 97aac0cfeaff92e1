#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// Each frame is where a picture's corner is on the board, and how much of the board it covers.
struct Frames {
    picture: vec4<f32>,
    fog: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> frames: Frames;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var smoothly: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var fog: texture_2d<f32>;

// A cubic fitted to the sRGB curve, and within 1.4 of its 255 steps.
fn in_linear_light(colour: vec3<f32>) -> vec3<f32> {
    return colour * (0.046 + colour * (0.56 + colour * 0.394));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let on_board = vec2(in.world_position.x, -in.world_position.y);
    let ground = textureSampleLevel(picture, smoothly, (on_board - frames.picture.xy) / frames.picture.zw, 0.0);
    let shade = textureSampleLevel(fog, smoothly, (on_board - frames.fog.xy) / frames.fog.zw, 0.0);
    return vec4(mix(in_linear_light(ground.rgb), in_linear_light(shade.rgb), shade.a), 1.0);
}
