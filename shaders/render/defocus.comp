#version 460
#extension GL_GOOGLE_include_directive : require

// Defocus at reduced resolution, in two passes: a downsample, then a disc blur that models the lens aperture.
#include "intermediate_targets.glsl"

layout(constant_id = 0) const int IS_BLUR_PASS = 0;
layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D target;

vec4 downsample_image(vec2 uv, vec2 size)
{
	int kernel_size = clamp(int(0.5 * float(frame.height) / size.y + 0.75), 1, 4);
	vec4 sum = vec4(0.0);
	for (int i = 0; i < kernel_size * kernel_size; i++) {
		vec4 color = sample_intermediate_color(
			uv + ((vec2(i % kernel_size, i / kernel_size) + 0.5) / float(kernel_size) - 0.5) / size);
		sum += vec4(color.rgb * color.rgb / max(color.a, 1e-3), color.a);
	}
	return sum / float(kernel_size * kernel_size);
}

// Samples lie on a golden-angle spiral, so each covers an equal area of the disc.
vec4 apply_disc_blur(vec2 uv, vec2 size)
{
	int sample_count = clamp(int(2.0 * square(get_defocus_radius_texels())), 16, 40);
	const vec2 GOLDEN_ANGLE_ROTATION = vec2(-0.7373689, 0.6754903);
	vec2 direction = vec2(get_defocus_radius_texels(), 0.0);
	vec4 sum = vec4(0.0);
	rolled_for (int i = 0; i < sample_count; i++, direction = rotate_to_heading(direction, GOLDEN_ANGLE_ROTATION))
		sum += textureLod(defocus_target, uv + direction * sqrt((float(i) + 0.5) / float(sample_count)) / size,
				  0.0);
	return sum / float(sample_count);
}

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
	vec2 size = vec2(imageSize(target)), uv = (vec2(texel) + 0.5) / size;
	if (uv.x < 1.0 && uv.y < 1.0)
		imageStore(target, texel, IS_BLUR_PASS != 0 ? apply_disc_blur(uv, size) : downsample_image(uv, size));
}
