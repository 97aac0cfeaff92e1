#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// Where the picture's corner is on the board, and how much of the board it covers.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> frame: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let on_board = vec2(in.world_position.x, -in.world_position.y);
    return textureSampleLevel(picture, picture_sampler, (on_board - frame.xy) / frame.zw, 0.0);
}
