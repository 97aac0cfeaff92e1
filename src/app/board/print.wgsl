#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// Where the picture's corner is on the board, and how much of the board it covers.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> frame: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let on_board = vec2(in.world_position.x, -in.world_position.y);
    let texel = textureSampleLevel(picture, picture_sampler, (on_board - frame.xy) / frame.zw, 0.0);
    // A cubic fitted to the sRGB curve, and within 1.4 of its 255 steps.
    return vec4(texel.rgb * (0.046 + texel.rgb * (0.56 + texel.rgb * 0.394)), texel.a);
}
