// Samples the whole sea: the open sea's layers, and the surf that replaces them near a shore. All consumers use these
// functions, so their results agree.
#include "waves/sea.glsl"

#include "surf.glsl"

#include "events/surface.glsl"

// Returns (east, up, south), low-pass filtered for samples `width_m` apart. On dry land, it is below the sand.
vec3 sample_sea_displacement(vec2 point, float width_m)
{
	Surf surf = evaluate_surf(point, 0.3 * width_m);
	vec3 displacement = sample_open_sea_displacement(point, width_m, surf.open_sea_gains);
	if (has_big_wave())
		displacement += compute_big_wave_displacement(point, width_m, surf.sand_depth_m);
	if (!HAS_SHORE)
		return displacement;
	if (surf.roller > 0.0)
		displacement += surf.roller * surf.roller_coord.z *
				(0.5 + sample_roller_lumps(surf.roller_coord.xy, 0.7 * width_m).x) *
				vec3(-0.1 * shore.coast.seaward, 0.1).xzy;
	displacement.y = max(displacement.y, -0.7 * max(surf.thickness_m, 0.0));
	return displacement + surf.displacement;
}

// Finds by fixed-point iteration the displacement of the surface point that is now over `position`.
vec3 solve_sea_displacement(vec2 position, float width_m)
{
	vec3 displacement = vec3(0.0);
	rolled_for (int i = 0; i < 2; i++)
		displacement = sample_sea_displacement(position - displacement.xz, width_m);
	return displacement;
}

// `surf` is that of the same point. The other arguments are those of sample_open_sea_surface.
Surface sample_sea_surface(vec2 point, Footprint footprint, float gust_factor, int layer_count, int tap_count,
			   Surf surf)
{
	if (!HAS_SHORE && !HAS_EVENTS)
		return sample_open_sea_surface(point, footprint, gust_factor, layer_count, tap_count, vec2(1.0));
	if (surf.thickness_m <= 0.0 && surf.film == 0.0 && surf.foam == 0.0)
		return sample_open_sea_surface(point, footprint, 0.0, 0, 1, vec2(0.0));
	// The wind raises few ripples on a thin sheet.
	if (HAS_SHORE)
		gust_factor *= mix(0.012, 1.0, smoothstep(0.0, 0.25, surf.thickness_m));
	Surface surface =
		sample_open_sea_surface(point, footprint, gust_factor, layer_count, tap_count, surf.open_sea_gains);
	surface.slopes += surf.slope;
	if (surf.sediment > 0.0 && footprint.width_m > 0.0) {
		// Turbulence roughens the surf zone, even in a calm, and sand ripples the sheet that drains over it.
		float width_m = max(footprint.width_m, 0.2 * footprint.length_m),
		      strength = surf.sediment * mix(0.035, 0.24, smoothstep(0.0, 0.25, surf.thickness_m));
		vec2 coord_m = rotate_to_heading(point - surf.flow_m, shore.coast.seaward).yx * vec2(0.6, 1.0);
		vec2 slope = sample_roller_lumps(0.6 * coord_m, 0.6 * width_m).yz;
		if (tap_count > 2 && surf.thickness_m < 1.5)
			slope += 1.3 * saturate(1.5 - surf.thickness_m) *
				 sample_roller_lumps(2.9 * coord_m, 2.9 * width_m).yz;
		surface.slopes += strength * rotate_from_heading(slope * vec2(1.0, 0.6), shore.coast.seaward);
		surface.slope_variance += 0.02 * square(strength) * saturate(10.0 * width_m);
	}
	surface.surf_foam = mix(surf.foam, 1.0, surf.roller);
	return surface;
}
