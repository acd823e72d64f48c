// Common code of the two shading passes. Each shades a pixel once, from the sea maps to the display colour.
#include "hit_surface.glsl"

#include "events/backlight.glsl"
// The bloom, or with SHADE_UNDERWATER the lens's height above the surface. No variant has both.
layout(PASS_SET) uniform sampler2D bloom_or_lens_heights;

#include "aerial_perspective.glsl"
#include "lens_flare.glsl"
#include "tonemap.glsl"
#include "weather/lightning.glsl"

layout(local_size_x = GPU_TILE / 2, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D target;

layout(PASS_SET) uniform sampler2D spray_optical_depth;

shared vec4 tile[GPU_TILE][GPU_TILE / 2];
shared float horizontal_edge_offsets[GPU_TILE][GPU_TILE / 2], tile_alphas[GPU_TILE][GPU_TILE / 2];

const bool HAS_MESHES = (VARIANT & SHADE_MESHES) != 0;
const bool HAS_LIGHTNING = (VARIANT & SHADE_LIGHTNING) != 0;
const bool HAS_TRANSPARENT_SKY = (VARIANT & SHADE_TRANSPARENT_SKY) != 0;

// Radiance is premultiplied by this alpha.
float compute_pixel_alpha(PrimaryHit hit)
{
	return HAS_TRANSPARENT_SKY ? mix(frame.sky_opacity, 1.0, hit.sea_coverage) : 1.0;
}

bool is_lightning_lit()
{
	return HAS_LIGHTNING && frame.lightning.brightness > 0.0;
}

// The sky is drawn as from sea level, so its directions are relative to the horizon.
vec3 get_sky_direction(PrimaryHit hit)
{
	return normalize(hit.ray + vec3(0.0, derived.horizon_dip, 0.0));
}

vec3 compute_background_radiance(PrimaryHit hit)
{
	vec3 direction = get_sky_direction(hit);
	vec3 radiance = compute_sky_radiance(direction, frame.camera.pixel_rad, frame.clouds);
	if (is_lightning_lit())
		radiance +=
			compute_lightning_radiance(direction, radiance) + compute_near_strike_radiance(hit.ray, 1e6);
	return compute_pixel_alpha(hit) * radiance;
}

// The glow's reflection in the sea.
vec3 compute_lightning_reflection(Microfacets microfacets)
{
	if (!is_lightning_lit())
		return vec3(0.0);
	vec3 normal = convert_slope_to_normal(microfacets.slope +
					      0.6 * microfacets.slope_deviation * microfacets.horizontal_direction);
	vec3 reflected = reflect(-microfacets.to_eye, normal);
	return compute_fresnel_reflectance(max(dot(normal, microfacets.to_eye), 0.0), WATER_IOR) *
	       (sqrt(sky.cloud_cover) * compute_lightning_glow(vec3(reflected.x, abs(reflected.y), reflected.z)) +
		compute_channel_reflection(reflected));
}

vec3 apply_aerial_perspective(vec3 background, PrimaryHit hit)
{
	// Fog lies in banks. A level ray crosses many of them, so only a steep one shows their density.
	float density = 1.0;
	if (sky.mist_per_m > 1e-3)
		density = exp(saturate(1e3 * sky.mist_per_m - 1.0) * hit.ray.y * hit.ray.y *
			      (0.7 * sample_roughness_noise(hit.point, hit.footprint, 70.0, 35.0).x - 0.25));
	vec3 transmittance = hit.sea_coverage * compute_air_transmittance(hit.distance_m, hit.height_m, density);
	vec3 airlight = compute_airlight(hit.ray);
	if (is_lightning_lit())
		airlight += compute_lightning_glow(hit.ray) * sqrt(sky.cloud_cover);
	vec3 radiance = airlight * compute_pixel_alpha(hit) + (background - airlight) * transmittance;
	if (is_lightning_lit())
		radiance += compute_pixel_alpha(hit) * compute_near_strike_radiance(hit.ray, hit.distance_m);
	if (frame.clouds.previous.window.min_altitude + frame.clouds.next.window.min_altitude == 0.0)
		return radiance;
	vec4 clouds = sample_clouds(get_sky_direction(hit), frame.clouds, false);
	return max(compute_pixel_alpha(hit) * clouds.rgb + clouds.a * radiance, 0.0);
}

// The surf's spray is dense enough to cast shadows, from the side that the light is on.
vec4 composite_surf_spray(vec4 radiance, vec3 ray, ivec2 pixel, float optical_depth)
{
	vec2 uv = (vec2(pixel) + 0.5) * derived.inverse_resolution;
	vec2 to_light = normalize(vec2(dot(light.direction, frame.camera.right),
				       -0.3 - abs(dot(light.direction, frame.camera.up)))) *
			vec2(0.56, 1.0);
	vec2 depths = vec2(textureLod(spray_optical_depth, uv + 0.005 * to_light, 0.0).r,
			   textureLod(spray_optical_depth, uv + 0.017 * to_light, 0.0).r);
	float visibility =
		clamp(0.75 + 1.1 * (optical_depth - dot(depths, vec2(0.5))) / (0.8 + optical_depth), 0.2, 1.2) *
		(0.55 + 0.45 * exp(-0.3 * depths.y));
	// Thin spray resolves into droplets.
	vec4 samples = textureLod(
		noise_textures,
		vec3((vec2(pixel) * vec2(0.8, 0.7) * derived.glints_per_pixel + 0.5) / NOISE_TEXELS, 2.0), 0.0);
	float transmittance =
		exp(-optical_depth * exp(0.55 * derived.glint_variance_fraction *
					 dot(samples.xy, frame.glint_rotation) * saturate(3.0 * optical_depth)));
	float phase =
		0.18 * visibility + 0.5 * transmittance * evaluate_henyey_greenstein(dot(ray, light.direction), 0.6);
	return mix(vec4((0.15 + 0.1 * visibility) * light.ambient +
				phase * light.direct_irradiance * derived.cloud_transmittance,
			1.0),
		   radiance, transmittance);
}

vec4 composite_spray(vec4 radiance, vec3 ray, ivec2 pixel)
{
	vec2 uv = (vec2(pixel) + 0.5) * derived.inverse_resolution;
	float optical_depth = textureLod(spray_optical_depth, uv, 0.0).r;
	if (optical_depth == 0.0)
		return radiance;
	if (HAS_SHORE)
		return composite_surf_spray(radiance, ray, pixel, optical_depth);
	// Whitewater is shadowed by what lies just above it in the image, and only thin spray scatters forwards.
	float excess_above = 0.4 * textureLod(spray_optical_depth, uv - vec2(0.002, 0.007), 0.0).r +
			     0.6 * textureLod(spray_optical_depth, uv - vec2(-0.004, 0.022), 0.0).r - optical_depth;
	float self_shadowing = 0.92 - 0.45 * excess_above / (1.5 + abs(excess_above) + 0.4 * optical_depth);
	float transmittance = exp(-optical_depth);
	float phase = 0.15 + 0.5 * transmittance * evaluate_henyey_greenstein(dot(ray, light.direction), 0.6);
	vec4 result = mix(vec4(self_shadowing * (0.3 * light.ambient +
						 phase * light.direct_irradiance * derived.cloud_transmittance),
			       1.0),
			  radiance, transmittance);
	if (!HAS_EVENTS)
		return result;
	// An event's spray is as dense as the surf's.
	return mix(result,
		   composite_surf_spray(radiance, ray, pixel, optical_depth) +
			   vec4(compute_backlit_spray_radiance(ray, transmittance), 0.0),
		   frame.events.weight);
}

// Relative to the pixel's (left, top) edges. Unlike crests, meshes have silhouettes along both axes.
vec2 estimate_edge_offsets(PrimaryHit hit, ivec2 pixel)
{
	vec2 edge_offset = vec2(0.0);
	unrolled_for (int axis = HAS_MESHES ? 0 : 1; axis < 2; axis++) {
		ivec2 edge_direction = ivec2(axis, 1 - axis), previous = max(pixel - edge_direction.yx, 0);
		float depth = axis == 0 ? texelFetch(gbuffer_depth, previous, 0).r : hit.previous_row_depth;
		bool has_mesh_edge = HAS_MESHES && abs(depth - hit.depth) * frame.mesh.depth_octaves > 0.03 &&
				     (is_mesh_material(hit.material) ||
				      (depth > 0.0 &&
				       is_mesh_material(decode_material(texelFetch(gbuffer_surface, previous, 0).r))));
		if (has_mesh_edge || (axis == 1 && hit.has_crest_edge))
			edge_offset[axis] = estimate_edge_offset(pixel, edge_direction, hit.depth, depth);
	}
	return edge_offset;
}

vec4 load_tile_color(int x, int y)
{
	return vec4(tile[y][x].rgb, HAS_TRANSPARENT_SKY ? tile_alphas[y][x] : 1.0);
}

// Anti-aliases silhouettes by blending the two pixels on either side, and blooms glints into adjacent pixels.
// `edge_offset` is relative to the pixel's (left, top) edges, and each neighbour adds `blur_weight`.
vec4 blend_neighbors(vec4 color, vec2 edge_offset, float blur_weight)
{
	ivec2 coord = ivec2(gl_LocalInvocationID.xy), previous = max(coord - 1, 0),
	      next = min(coord + 1, ivec2(gl_WorkGroupSize.xy) - 1);
	tile[coord.y][coord.x] = vec4(color.rgb, edge_offset.y);
	if (HAS_MESHES)
		horizontal_edge_offsets[coord.y][coord.x] = edge_offset.x;
	if (HAS_TRANSPARENT_SKY)
		tile_alphas[coord.y][coord.x] = color.a;
	barrier();
	float bloom_weight = 0.03 * frame.bloom + blur_weight;
	vec4 weights = vec4(0.0, 0.0, max(-edge_offset.y, 0.0), max(tile[next.y][coord.x].a, 0.0));
	if (HAS_MESHES)
		weights.xy = max(vec2(-edge_offset.x, horizontal_edge_offsets[coord.y][next.x]), 0.0);
	weights.zw *= 1.0 - weights.x - weights.y;
	weights = weights * (1.0 - 4.0 * bloom_weight) + bloom_weight;
	return color * (1.0 - dot(weights, vec4(1.0))) +
	       mat4(load_tile_color(previous.x, coord.y), load_tile_color(next.x, coord.y),
		    load_tile_color(coord.x, previous.y), load_tile_color(coord.x, next.y)) *
		       weights;
}

// The result has premultiplied alpha, which post-processing divides out.
vec4 apply_tone_mapping(vec4 radiance, vec2 edge_offset, float blur_weight, ivec2 pixel)
{
	vec3 exposed = radiance.rgb * derived.exposure;
	// Linear output propagates NaN so that tests detect it. Otherwise min suppresses it on most GPUs.
	exposed = (VARIANT & SHADE_LINEAR) != 0 ? mix(exposed, vec3(6e4), greaterThan(exposed, vec3(6e4)))
						: min(exposed, 6e4);
	vec4 color = blend_neighbors(vec4(exposed, radiance.a), edge_offset, blur_weight);
	float alpha = HAS_TRANSPARENT_SKY ? color.a : 1.0;
	if ((VARIANT & SHADE_LINEAR) != 0)
		return vec4(color.rgb, alpha);
	vec2 from_center = (vec2(pixel) + 0.5) * derived.inverse_resolution - 0.5;
	color.rgb *= 1.0 - 1.1 * frame.bloom * dot(from_center * vec2(1.3, 0.7), from_center); // vignetting
	vec3 mapped = apply_tone_curve(HAS_TRANSPARENT_SKY ? min(color.rgb / max(alpha, 1e-4), 6e4) : color.rgb,
				       (VARIANT & SHADE_HDR) != 0 ? frame.hdr_peak : 1.0);
	return alpha * vec4(encode_srgb(mapped) + compute_dither(pixel), 1.0);
}

// Groups start at the bottom, so that the sky's short ones fill the GPU while the last long ones finish.
ivec2 get_unclamped_pixel()
{
	uvec2 group = uvec2(gl_WorkGroupID.x, gl_NumWorkGroups.y - 1u - gl_WorkGroupID.y);
	return ivec2(group * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy);
}

// Clamped to the image instead of returning early, since every thread must reach the barrier.
ivec2 get_invocation_pixel()
{
	return min(get_unclamped_pixel(), ivec2(frame.width, frame.height) - 1);
}

void store_pixel(vec4 color)
{
	if (get_unclamped_pixel() == get_invocation_pixel())
		imageStore(target, get_invocation_pixel(), color);
}
