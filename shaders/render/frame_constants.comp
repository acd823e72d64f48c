#version 460
#extension GL_GOOGLE_include_directive : require

// Computes DerivedFrameConstants, including the wave-driven motion of the camera and the buoy.
// Reads only the top level of the sea maps, so that the other levels can be written meanwhile.
#define SEA_MAPS_SET PASS_SET
#include "uniforms.h"

#include "fresnel.h"
#include "seafloor/maps.glsl"
#include "sky/sky.glsl"

layout(local_size_x = 1) in;
UNIFORM(UNIFORMS, Frame, frame);
BUFFER(scalar, writeonly, FrameUniforms, frame_uniforms);
#define derived frame_uniforms.derived_constants

#include "shore/sea.glsl"

#include "exposure.glsl"

// Keeps the seafloor from intersecting the lens.
float compute_min_eye_height_m()
{
	float min_height_m = HAS_SHORE ? shore.min_eye_height_m : -1e4;
	if (frame.shows_seafloor == 0u || frame.camera.position.y > WATERLINE_HEIGHT_M)
		return min_height_m;
	float max_height_m = -1e4;
	unrolled_for (int i = 0; i < 9; i++)
		max_height_m =
			max(max_height_m,
			    sample_seafloor_top_m(frame.camera.position.xz + 0.35 * vec2(i % 3 - 1, i / 3 - 1), 0.0));
	float depth_m = get_local_depth_m();
	return max(min(get_recipe_weight(depth_m) * max_height_m - depth_m, -SEAFLOOR_MIN_DEPTH_M) + 0.5, min_height_m);
}

// A hull follows the long waves, averages the short ones over its length, and has a response slightly below 1 to both.
float compute_hull_heave_m(vec2 position)
{
	float heave_m = sample_banded_sea_map(0, MAP_DISPLACEMENT, compute_tiling_bands(0, position), 0.0).y;
	rolled_for (int i = 0; i < 4; i++) {
		vec2 corner_m = 1.6 * vec2(2 * (i & 1) - 1, (i & 2) - 1);
		heave_m +=
			0.15 *
			sample_banded_sea_map(1, MAP_DISPLACEMENT, compute_tiling_bands(1, position + corner_m), 0.0).y;
	}
	Surf surf = evaluate_surf(position, 1.25);
	return 0.8 * heave_m * surf.open_sea_gains.x + surf.displacement.y;
}

// The surface is multivalued where a steep crest folds. Iterates to find the maximum height above `position`.
float find_max_water_height_m(vec2 position, vec3 water)
{
	float max_height_m = water.y;
	rolled_for (int i = 0; i < 4; i++) {
		vec3 displacement = sample_sea_displacement(position - water.xz, 1.25);
		max_height_m = max(max_height_m, displacement.y);
		water = mix(water, displacement, 0.9);
	}
	return max_height_m;
}

// Under the camera, where the depth limits the crests.
float estimate_max_surf_height_m()
{
	return 1.5 * max(shore.trains[0].runup_m, shore.trains[1].runup_m) +
	       min(1.3 * max(shore.camera_depth_m, 0.0), 2.5 * sea.height_m);
}

// Within the wave height range the camera follows the surface, so it stays in the same medium. At the waterline it lags
// slightly, so waves pass over the lens. Also writes the water displacement and height at the eye.
float compute_eye_height_m()
{
	vec3 camera_position = frame.camera.position;
	float follow_weight = 1.0 - smoothstep(0.0, 1.3 * sea.height_m + 0.8, abs(camera_position.y));
	// A camera on the beach stands still.
	if (HAS_SHORE)
		follow_weight *= smoothstep(0.3, 1.2, shore.camera_depth_m);
	if (follow_weight + frame.floating == 0.0 && !has_big_wave() &&
	    (!HAS_SHORE || camera_position.y > estimate_max_surf_height_m() + 0.7)) {
		derived.water_displacement_m = vec2(0.0);
		derived.water_height_m = 0.0;
		return max(camera_position.y, compute_min_eye_height_m());
	}
	vec3 water = solve_sea_displacement(camera_position.xz, 1.25);
	derived.water_displacement_m = water.xz;
	derived.water_height_m = water.y;
	float waterline_weight = saturate(1.0 - abs(camera_position.y) / WATERLINE_HEIGHT_M),
	      heave_m = follow_weight * water.y;
	if (frame.floating > 0.0)
		heave_m =
			mix(heave_m, compute_hull_heave_m(camera_position.xz) * exp(0.1 * min(camera_position.y, 0.0)),
			    frame.floating * (camera_position.y > 0.0 ? 1.0 - waterline_weight : 1.0 - follow_weight));
	float lag_m = 0.2 * water.y * inversesqrt(square(water.y) + square(0.5 * sea.height_m) + 0.2) *
		      waterline_weight * (1.0 - frame.transition_blur);
	float eye_m = camera_position.y + heave_m - lag_m;
	if (camera_position.y > 0.0 && eye_m - water.y < 0.7 + 0.3 * sea.height_m) {
		// A lens at the waterline skips the search's dependent reads.
		float max_height_m = waterline_weight < 0.75
					     ? mix(water.y, find_max_water_height_m(camera_position.xz, water),
						   saturate(3.0 - 4.0 * waterline_weight))
					     : water.y;
		eye_m = compute_smooth_max(
			eye_m, mix(max_height_m + 0.35 + 0.03 * sea.height_m, water.y - 1.0, waterline_weight), 0.25);
	}
	return max(eye_m, compute_min_eye_height_m());
}

// The buoy's mass filters out ripples, and its ballast halves its tilt.
void update_buoy_transform()
{
	vec2 anchor = frame.structures.buoy_anchor;
	vec3 displacement, heights_m;
	// The anchor is last. Each inlined copy of the surf would add up to a second of compilation.
	rolled_for (int i = 0; i < 3; i++) {
		displacement = sample_sea_displacement(anchor + vec2(i == 0, i == 1), 1.25);
		heights_m[i] = displacement.y;
	}
	vec2 slope = heights_m.xy - heights_m.z;
	derived.buoy_position = vec3(anchor.x, 0.0, anchor.y) + displacement;
	derived.buoy_up = normalize(vec3(-slope.x, 1.6, -slope.y));
}

void update_underwater_constants(float cloud_transmittance)
{
	Water water = frame.water;
	vec2 refracted_xz = light.direction.xz / WATER_IOR;
	float light_cos_zenith = max(light.direction.y, 0.0),
	      cloud_visibility = mix(sample_cloud_shadow(vec2(0.0), frame.clouds), cloud_transmittance,
				     compute_low_elevation_weight());
	vec3 direct_irradiance = light.direct_irradiance * cloud_visibility * light_cos_zenith *
				 (1.0 - compute_fresnel_reflectance(max(light_cos_zenith, 0.1), WATER_IOR));
	derived.underwater_light_direction = vec3(refracted_xz, sqrt(1.0 - dot(refracted_xz, refracted_xz))).xzy;
	derived.underwater_irradiance = direct_irradiance;
	derived.backscatter_per_m =
		water.deep_reflectance_per_sr * (water.extinction_per_m + water.diffuse_attenuation_per_m);
	float depth_m = get_camera_depth_m(), unattenuated_depth_m = depth_m - compute_lit_depth_m(depth_m);
	derived.unattenuated_depth_m = unattenuated_depth_m;
	derived.distant_seafloor_radiance =
		frame.seafloor_albedo * vec3(1.1, 0.97, 0.75) / PI * (direct_irradiance + light.ambient) *
		exp((get_local_depth_m() - unattenuated_depth_m) * -water.diffuse_attenuation_per_m);
	derived.downwelling_transmittance = compute_camera_downwelling();
}

// The shadow map is finest around what the camera looks at.
void update_shadow_projection()
{
	Camera camera = frame.camera;
	ShadowProjection shadow;
	vec2 refracted_xz = light.direction.xz / WATER_IOR;
	shadow.air_slope = light.direction.xz / max(light.direction.y, MIN_SHADOW_SINE);
	shadow.water_slope = refracted_xz * inversesqrt(1.0 - dot(refracted_xz, refracted_xz));
	float height_m = max(camera.position.y, 0.0);
	vec3 focus = camera.position + camera.forward * (4.0 + height_m / max(-camera.forward.y, 0.4));
	shadow.center = focus.xz - min(camera.position.y, 0.0) * shadow.water_slope;
	shadow.warp_m = 11.0 + height_m;
	shadow.top_m = min(camera.position.y + 34.0, 26.0);
	derived.shadow = shadow;
}

// Each part is bound by dependent texture reads, so they run in separate work groups.
void main()
{
	if (gl_WorkGroupID.x == 0u) {
		float height_m = compute_eye_height_m();
		derived.eye_height_m = height_m;
		derived.horizon_dip = sqrt(2.0 * max(height_m, 0.0) / EARTH_RADIUS_M);
		derived.atmosphere_extinction_per_m = compute_mean_extinction_per_m(max(height_m, 0.0));
		return;
	}
	if (gl_WorkGroupID.x == 2u) {
		update_buoy_transform();
		return;
	}
	float cloud_transmittance = blur_cloud_shadow(sample_sky_with_clouds(light.direction, frame.clouds).a);
	derived.cloud_transmittance = cloud_transmittance;
	derived.inverse_resolution = 1.0 / vec2(frame.width, frame.height);
	update_underwater_constants(cloud_transmittance);
	update_shadow_projection();
	float exposure = update_exposure();
	// The bloom does not see the clouds or the waterline, so it fades before either can hide the glints.
	float height_m = frame.camera.position.y;
	derived.bloom_gain = 0.22 * frame.bloom / exposure * smoothstep(WATERLINE_HEIGHT_M, 1.0, height_m) *
			     saturate(4.0 - 4.0 * height_m / sky.cloud_base_m);

	float light_cos_zenith = max(light.direction.y, 0.004);
	derived.inverse_slope_deviation = inversesqrt(sea.slope_variance + 1e-8);
	derived.wave_shadowing =
		light_cos_zenith / compute_rectified_mean(light_cos_zenith, 0.5 * sqrt(sea.slope_variance));
	derived.low_elevation_weight = compute_low_elevation_weight();
	derived.inverse_glitter_variance = 1.0 / (sea.slope_variance + GLITTER_VARIANCE_MARGIN);
	derived.inverse_height_scale_per_m = 1.0 / (sea.height_m + 0.3);
	float calm_weight = saturate(1.5 - 0.2 * sea.wind_mps);
	derived.gust_deviations = mix(0.32, 0.7, square(calm_weight)) * vec2(0.8, 0.9) / log(2.0);
	derived.slick_depths = vec2(mix(0.55, 0.95, square(calm_weight)), 0.6 * calm_weight);
	derived.gust_ripple_variance = 0.012 * smoothstep(0.2, 0.8, sea.wind_mps) * saturate(2.0 - sea.wind_mps);

	// Glint size is a fixed fraction of the image height, so at low resolution several merge in one pixel.
	float glint_size_px = float(frame.height) / 700.0;
	derived.glints_per_pixel = 1.0 / max(floor(glint_size_px), 1.0);
	derived.glint_variance_fraction = 0.9 * sqrt(frame.fine_detail) * min(glint_size_px * glint_size_px, 1.0);

	derived.crest_scattering_per_sr = 0.024 * exp(-7.0 * frame.water.absorption_per_m) * vec3(1.0, 1.0, 0.85);
	derived.bubble_scattering_per_sr = 0.02 * exp(-2.5 * frame.water.absorption_per_m);
	// The moon's glare is reduced to match its clamped disc, and further where it would hide a crescent.
	derived.glare = (sky.key.direction == sky.sun.direction ? 1e-4 : mix(2e-6, 2.5e-5, square(sky.moon_phase))) *
			frame.bloom * cloud_transmittance * light.direct_irradiance;
}
