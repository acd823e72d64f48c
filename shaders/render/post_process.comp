#version 460
#extension GL_GOOGLE_include_directive : require

// Upscales the intermediate image to the target, and composites any billboards.
// HAS_EFFECTS adds cross-fade, defocus, dimming and the legend.
#include "intermediate_targets.glsl"

#include "colormap.glsl"
#include "tonemap.glsl"

#include "billboards/composite.glsl"

layout(constant_id = 0) const int HAS_EFFECTS = 0;
layout(local_size_x = POST_PROCESS_TILE, local_size_y = POST_PROCESS_TILE / 4) in;
BUFFER(std430, readonly, uint[], legend);
PUSH(uint); // whether the billboard layer is defined
layout(PASS_SET) uniform writeonly image2D target;

vec3 composite_legend(vec3 color, ivec2 pixel, ivec2 size)
{
	ivec2 coord = pixel / get_legend_scale(size.x, size.y);
	int index = coord.y * LEGEND_WIDTH + coord.x;
	uint palette_index = bitfieldExtract(legend[index / 4], 8 * (index % 4), 8);
	if (palette_index >= PALETTE_RAMP)
		return apply_colormap(float(palette_index - PALETTE_RAMP) / float(255 - PALETTE_RAMP));
	return palette_index == PALETTE_NONE ? color : palette_index == PALETTE_TEXT ? vec3(1.0) : 0.15 * color;
}

float get_defocus_weight()
{
	return saturate(0.9 * get_defocus_radius_texels());
}

// `color` is sRGB with straight alpha.
vec4 encode_for_target(vec4 color)
{
	if (frame.hdr_peak > 0.0)
		return vec4(min(decode_srgb(color.rgb), frame.hdr_peak) * (frame.is_premultiplied != 0 ? color.a : 1.0),
			    color.a);
	// Multiplies by the alpha that will be stored, or a pixel whose alpha rounds to 0 would still add light.
	float alpha = round(255.0 * color.a) / 255.0;
	if (frame.is_premultiplied != 0 && alpha < 1.0)
		color = vec4(encode_srgb(decode_srgb(min(color.rgb, 1.0)) * alpha), alpha);
	return color;
}

vec4 apply_post_effects(vec4 color, ivec2 pixel, ivec2 size)
{
	if (frame.defocus > 0.0) {
		vec4 blurred = textureLod(defocus_target, (vec2(pixel) + 0.5) / vec2(size), 0.0);
		blurred.rgb = sqrt(max(blurred.rgb * blurred.a, 0.0));
		color = mix(color, blurred, get_defocus_weight());
	}
	color.rgb *= (1.0 - frame.dimming) / max(color.a, 1e-3);
	// Defocus and dimming both remove the shading pass's dither.
	color.rgb = max(color.rgb + saturate(4.0 * (frame.defocus + frame.dimming)) * compute_dither(pixel), 0.0);
	if (frame.view != VIEW_FINAL)
		color.rgb = composite_legend(color.rgb, pixel, size);
	return encode_for_target(color);
}

// Four pixels per thread, to overlap their read latency.
void main()
{
	ivec2 first_pixel = ivec2(gl_WorkGroupID.xy * POST_PROCESS_TILE + gl_LocalInvocationID.xy),
	      size = imageSize(target);
	vec4 colors[4], layers[4];
	unrolled_for (int i = 0; i < 4; i++) {
		vec2 uv = (vec2(first_pixel.x, first_pixel.y + i * POST_PROCESS_TILE / 4) + 0.5) / vec2(size);
		colors[i] = HAS_EFFECTS == 0             ? textureLod(primary_target, uv, 0.0)
			    : get_defocus_weight() < 1.0 ? sample_intermediate_color(uv)
							 : vec4(0.0);
		layers[i] = push != 0u ? textureLod(billboard_layer, uv, 0.0) : vec4(0.0);
	}
	unrolled_for (int i = 0; i < 4; i++) {
		ivec2 pixel = ivec2(first_pixel.x, first_pixel.y + i * POST_PROCESS_TILE / 4);
		if (any(greaterThanEqual(pixel, size)))
			continue;
		vec4 color = HAS_EFFECTS != 0 ? apply_post_effects(colors[i], pixel, size) : colors[i];
		imageStore(target, pixel, push != 0u ? composite_billboards(color, layers[i], false) : color);
	}
}
