// Samples the sea at a primary hit, with the detail that the variant selects.
#include "uniforms.h"

layout(constant_id = 0) const int VARIANT = 0;
#define SEA_LAYER_COUNT (VARIANT & SHADE_LAYERS_MASK)

#include "primary_hit.glsl"

#include "shore/surf_buffer.glsl"
#include "water.glsl"
#include "weather/rain.glsl"

const int TAP_COUNT = (VARIANT >> SHADE_TAPS_SHIFT) & SHADE_TAPS_MASK;
const bool HAS_RAIN = (VARIANT & SHADE_RAIN) != 0;
const bool HAS_FINE_DETAIL = (VARIANT & SHADE_FINE_DETAIL) != 0;

// Parallax mapping for the waves that are too short for the mesh. It sharpens their crests, widens the faces that are
// turned to the eye and narrows the others.
vec2 compute_parallax_offset_m(PrimaryHit hit)
{
	const float MAX_ANISOTROPY = 5.0;
	vec3 mesh_displacement =
		vec3(unpackHalf2x16(hit.encoded_surface) + derived.water_displacement_m, hit.height_m).xzy;
	vec3 residual_m =
		sample_sea_displacement(hit.point, max(2.0 * hit.footprint.width_m, 0.7 * hit.footprint.length_m)) -
		mesh_displacement;
	return residual_m.xz + hit.horizontal_direction * residual_m.y *
				       min(hit.footprint.length_m / hit.footprint.width_m, MAX_ANISOTROPY);
}

Surface sample_hit_surface(inout PrimaryHit hit, float gust_factor, Surf surf)
{
	// It fades out above the waterline, where the variant changes. With a shore, the mesh is finer instead.
	bool has_parallax = TAP_COUNT > 2 && !HAS_SHORE && (VARIANT & SHADE_UNDERWATER) == 0 && hit.depth > 0.0;
	float parallax_weight = has_parallax ? saturate(2.0 * (frame.camera.position.y - WATERLINE_HEIGHT_M)) : 0.0;
	if (parallax_weight > 0.0)
		hit.point -= parallax_weight * compute_parallax_offset_m(hit);
	// Lower fine detail widens the footprint. The filtered slopes become roughness, which conserves brightness.
	hit.footprint.width_m *= frame.footprint_gain;
	Surface surface =
		sample_sea_surface(hit.point, hit.footprint, gust_factor * (HAS_RAIN ? compute_rain_damping() : 1.0),
				   SEA_LAYER_COUNT - int((VARIANT & SHADE_NO_DETAIL) != 0), TAP_COUNT, surf);
	// Parallax supplies part of the bias towards the eye.
	surface.resolved_variance *= 1.0 - 0.4 * parallax_weight;
	// In light air, only the gusts raise ripples: dark patches on a mirror, which merge towards the horizon. No
	// layer holds those ripples, so they are left out where a pixel would resolve them.
	if (derived.gust_ripple_variance > 0.0)
		surface.slope_variance += derived.gust_ripple_variance * saturate(hit.footprint.length_m - 0.2) *
					  smoothstep(1.0, 2.0, gust_factor + min(hit.distance_m / 500.0, 1.0));
	if (HAS_RAIN)
		add_rain_rings(surface, hit.point, hit.footprint);
	return surface;
}
