#version 460
#extension GL_GOOGLE_include_directive : require

// Shading pass for the open sea, with the camera above water.
#include "shade.glsl"

void main()
{
	ivec2 pixel = get_invocation_pixel();
	PrimaryHit hit = reconstruct_hit(pixel, false, false);
	vec2 edge_offset = estimate_edge_offsets(hit, pixel);
	vec3 radiance;
	if (hit.sea_coverage == 0.0) {
		radiance = compute_background_radiance(hit);
	} else {
		Surface surface = sample_hit_surface(hit, sample_gust_factor(hit), get_open_sea_surf());
		const SecondaryRadiance NO_SECONDARY = SecondaryRadiance(vec4(0.0), vec4(0.0), vec3(1.0), 1.0, 0.0);
		Microfacets microfacets = compute_microfacets(surface, hit);
		radiance = compute_sea_radiance(surface, microfacets, hit, pixel, NO_SECONDARY,
						(VARIANT & SHADE_NO_FOAM) == 0);
		radiance = apply_aerial_perspective(radiance + compute_lightning_reflection(microfacets), hit);
	}
	vec4 color = vec4(radiance, compute_pixel_alpha(hit));
	if ((VARIANT & SHADE_SPRAY) != 0)
		color = composite_spray(color, hit.ray, pixel);
	color.rgb += color.a * compute_lens_flare(hit.ray, pixel);
	store_pixel(apply_tone_mapping(color, edge_offset, 0.0, pixel));
}
