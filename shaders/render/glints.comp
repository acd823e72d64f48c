#version 460
#extension GL_GOOGLE_include_directive : require

// The source of the bloom: the glitter above white, exposed, at low resolution. Shading it separately spares the frame
// an HDR target and a second full-resolution pass.
#include "hit_surface.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D target;

void main()
{
	const float MAX_EXPOSED_RADIANCE = 150.0;
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
	if (any(greaterThanEqual(texel, size)))
		return;
	float texel_px = float(frame.height) / float(size.y);
	ivec2 pixel = ivec2((vec2(texel) + 0.5) / vec2(size) * vec2(frame.width, frame.height));
	PrimaryHit hit = reconstruct_hit(pixel, false, true);
	vec3 exposed = vec3(0.0);
	if (hit.sea_coverage > 0.0 && is_in_glitter_path(hit.ray) && hit.material == MATERIAL_WATER) {
		float gust_factor = sample_gust_factor(hit);
		hit.footprint.width_m *= 0.7 * texel_px;
		hit.footprint.length_m *= 0.7 * texel_px;
		hit.footprint.span_m *= 0.7 * texel_px;
		Surf surf = sample_hit_surf(hit, pixel);
		Microfacets microfacets = compute_microfacets(sample_hit_surface(hit, gust_factor, surf), hit);
		exposed = (1.0 - max(surf.foam, surf.roller)) * compute_direct_irradiance(hit.point) *
			  compute_sun_glitter(microfacets, hit, pixel, 0.0) *
			  exp(-hit.distance_m * derived.atmosphere_extinction_per_m) * derived.exposure;
	}
	float peak = max(exposed.r, exposed.g);
	imageStore(target, texel, vec4(exposed * peak / ((1.0 + peak) * (1.0 + peak / MAX_EXPOSED_RADIANCE)), 0.0));
}
