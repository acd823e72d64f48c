#version 460
#extension GL_GOOGLE_include_directive : require

// Diagnostic views: a field colour-mapped onto the sea, or one panel per wave layer.
#include "primary_hit.glsl"

#include "colormap.glsl"
#include "panels.h"
#include "waves/foam_coverage.glsl"

#include "waves/foam.h"

layout(constant_id = 0) const int VARIANT = 0;
layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
BUFFER(scalar, readonly, Mode[], modes);
BUFFER(scalar, readonly, FoamTexel[], foam_texels);
layout(PASS_SET) uniform writeonly image2D target;

const vec3 BACKGROUND_COLOR = vec3(0.13);

vec2 compute_horizontal_normal(Surface surface)
{
	return normalize(vec3(-compute_displaced_slope(surface), 1.0)).xy;
}

// `screen_u`, in [0, 1], selects the vector component.
float compute_surface_view_value(PrimaryHit hit, Surf surf, float screen_u)
{
	Surface surface = sample_sea_surface(hit.point, hit.footprint, 1.0, sea.layer_count, 4, surf);
	vec3 displacement = sample_sea_displacement(hit.point, hit.footprint.width_m);
	int component = int(2.0 * screen_u);
	Surface resolved = surface;
	resolved.slopes -= surface.detail_slopes;
	switch (frame.view) {
	case VIEW_HEIGHT:
		return displacement.y;
	case VIEW_DISPLACEMENT:
		return displacement.xz[component];
	case VIEW_SLOPES:
		return surface.slopes[component];
	case VIEW_DERIVATIVES:
		return surface.stretch[int(3.0 * screen_u)];
	case VIEW_JACOBIAN:
		return compute_jacobian(surface);
	case VIEW_FOAM:
		return sample_foam_coverage(surface, hit.point, hit.footprint);
	case VIEW_NORMAL:
		return compute_horizontal_normal(resolved)[component];
	default:
		return (compute_horizontal_normal(surface) - compute_horizontal_normal(resolved))[component];
	}
}

float compute_log10(float value)
{
	return log2(max(value, 1e-30)) * 0.30103;
}

float compute_layer_view_value(int layer, ivec2 cell)
{
	ivec2 n = cell - sea.size / 2;
	vec2 k = (n == ivec2(0) ? vec2(0.5, 0.0) : vec2(n)) * TAU * sea.layers[layer].patches_per_m;
	float wind = evaluate_directional_density(LOBE_WIND, k) + evaluate_directional_density(LOBE_RESIDUAL, k);
	float swell = evaluate_directional_density(LOBE_SWELL, k);
	Mode mode = modes[get_mode_offset(layer, n, sea.size)];
	switch (frame.view) {
	case VIEW_FOAM_HISTORY:
		return foam_texels[(layer * sea.size + cell.y) * sea.size + cell.x].history;
	case VIEW_SPECTRUM_WIND:
		return compute_log10(wind);
	case VIEW_SPECTRUM_SWELL:
		return compute_log10(swell);
	case VIEW_SPECTRUM:
		return compute_log10(wind + swell);
	case VIEW_BAND_MASK:
		return float(is_in_band(layer, n));
	case VIEW_FREQUENCY_DERIVATIVE:
		return compute_log10(compute_group_speed_mps(length(k), sea.depth_m));
	case VIEW_GAUSSIANS:
		return generate_blended_gaussians(layer, n).x;
	case VIEW_CASCADE_SPECTRUM:
		return compute_log10(length(mode.amplitude));
	default:
		return compute_log10(length(evolve_mode(mode, frame.clock)));
	}
}

vec3 draw_layer_panels(vec2 pixel)
{
	vec2 size = vec2(frame.width, frame.height);
	float panel_count = float(frame.view == VIEW_FOAM_HISTORY ? FOAM_LAYERS : sea.layer_count);
	vec2 coord = (pixel - 0.5 * size) / (size.x * get_panel_pitch(panel_count, size.y / size.x)) +
		     vec2(0.5 * panel_count, 0.5);
	vec2 panel_uv = (vec2(fract(coord.x), coord.y) - 0.5) * 1.05 + 0.5;
	if (coord.x < 0.0 || coord.x >= panel_count || any(lessThan(panel_uv, vec2(0.0))) ||
	    any(greaterThanEqual(panel_uv, vec2(1.0))))
		return BACKGROUND_COLOR;
	return encode_diagnostic_value(compute_layer_view_value(int(coord.x), ivec2(panel_uv * float(sea.size))),
				       VARIANT);
}

void main()
{
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (pixel.x >= frame.width || pixel.y >= frame.height)
		return;
	vec3 color = BACKGROUND_COLOR;
	if (frame.view < VIEW_FOAM_HISTORY) {
		PrimaryHit hit = reconstruct_hit(pixel, derived.eye_height_m < derived.water_height_m, true);
		Surf surf = evaluate_surf(hit.point, hit.footprint.width_m);
		bool is_land = HAS_SHORE && (surf.thickness_m <= 0.0 || hit.material == MATERIAL_BEDROCK);
		if (hit.sea_coverage > 0.0 && !is_land)
			color = encode_diagnostic_value(
				compute_surface_view_value(hit, surf, (float(pixel.x) + 0.5) / float(frame.width)),
				VARIANT);
	} else if (frame.view < VIEW_FFT_ERROR) {
		color = draw_layer_panels(vec2(pixel) + 0.5);
	}
	imageStore(target, pixel, vec4(color, 1.0));
}
