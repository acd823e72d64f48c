// For sprites, which are drawn at half resolution.
layout(PASS_SET) uniform sampler2D gbuffer_depth;
layout(location = 0) out vec2 particles; // see SPRITE_FORMAT_WITH_DEPTH

// 0 behind the G-buffer's surface, and 1 from 1 / `sharpness` octaves of distance in front of it.
float compute_depth_fade(float sharpness)
{
	ivec2 pixel = min(ivec2(2.0 * gl_FragCoord.xy), ivec2(frame.width, frame.height) - 1);
	float sea_depth = pixel.y >= frame.mesh.first_row ? texelFetch(gbuffer_depth, pixel, 0).r : 0.0;
	return saturate((gl_FragCoord.z - sea_depth) * frame.mesh.depth_octaves * sharpness);
}

void write_optical_depth(float optical_depth)
{
	particles = optical_depth * vec2(1.0, gl_FragCoord.z);
}
