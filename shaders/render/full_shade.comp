#version 460
#extension GL_GOOGLE_include_directive : require

// Full shading pass: above and below water, with the seafloor and meshes.
#include "render/shade.glsl"

#include "underwater/irradiance.glsl"

#include "underwater/scattering.glsl"

#include "meshes/radiance.glsl"
#include "meshes/wash.glsl"

#include "billboards/water_light.glsl"
#include "render/colormap.glsl"
#include "seafloor/radiance.glsl"

#include "underwater/snell_window.glsl"

layout(PASS_SET) uniform sampler2D light_shafts;
layout(PASS_SET) uniform sampler2D refracted_layer;
layout(PASS_SET) uniform sampler2D reflected_layer;
layout(PASS_SET) uniform sampler2D gbuffer_albedo;
layout(PASS_SET) uniform sampler2D occlusion;

const bool HAS_UNDERWATER = (VARIANT & SHADE_UNDERWATER) != 0, HAS_STRUCTURES = (VARIANT & SHADE_STRUCTURES) != 0;

const bool HAS_SEAFLOOR = (VARIANT & SHADE_SEAFLOOR) != 0, HAS_MESH_LAYERS = (VARIANT & SHADE_MESH_LAYERS) != 0;

#include "shore/shading.glsl"

#include "events/shading.glsl"

float sample_lens_height_m(vec2 uv)
{
	if ((VARIANT & SHADE_SUBMERGED) != 0)
		return -1.0;
	return HAS_UNDERWATER ? textureLod(bloom_or_lens_heights,
					   (uv * float(LENS_TEXELS - 1) + 0.5) / float(LENS_TEXELS), 0.0)
					.r
			      : 1.0;
}

float sample_light_shafts(vec2 uv)
{
	return textureLod(light_shafts, uv, 0.0).r;
}

vec4 decode_layer_radiance(vec4 layer)
{
	if (layer.a == 0.0)
		return layer;
	return vec4(layer.rgb * layer.rgb * LAYER_WHITE_POINT / (derived.exposure * layer.a), layer.a);
}

vec3 get_surface_position(PrimaryHit hit)
{
	return vec3(frame.camera.position.xz + hit.ray.xz * hit.distance_m, hit.height_m).xzy;
}

// The layers are rendered with the long waves only. This pixel's ripple slope distorts the lookup.
SecondaryRadiance sample_secondary_radiance(vec2 uv, PrimaryHit hit, Microfacets microfacets, bool is_underwater)
{
	SecondaryRadiance secondary = SecondaryRadiance(vec4(0.0), vec4(0.0), vec3(1.0), 1.0, 0.0);
	if (!HAS_MESH_LAYERS)
		return secondary;
	vec3 position = get_surface_position(hit);
	secondary.direct_visibility = sample_shadow(position, vec3(0.0, 1.0, 0.0));
	if (HAS_STRUCTURES)
		secondary.wash_coverage = compute_wash_coverage(position, microfacets.slope);
	if (is_underwater != (derived.eye_height_m < derived.water_height_m))
		return secondary;
	vec3 tilt = vec3(microfacets.slope.x, 0.0, microfacets.slope.y);
	vec2 distortion =
		vec2(dot(tilt, frame.camera.right), -dot(microfacets.slope, microfacets.horizontal_direction)) /
		frame.camera.half_extent;
	float proximity = 1.0 / (1.0 + 0.12 * hit.distance_m);
	if (frame.has_refracted_layer != 0u)
		secondary.refracted = decode_layer_radiance(
			textureLod(refracted_layer, uv + (is_underwater ? 0.1 : -0.04) * proximity * distortion, 0.0));
	if (frame.has_reflected_layer == 0u)
		return secondary;
	// A rough surface elongates reflections along the view direction. Rocks and billboards are far from theirs.
	proximity = max(proximity, HAS_SHORE ? 0.45 : 0.3 * frame.billboard_presence);
	vec2 reflection_uv = uv - distortion * vec2(HAS_SHORE ? 0.15 : mix(0.06, 0.15, frame.billboard_presence), 0.4) *
					  proximity,
	     blur_offset = vec2(0.0, 0.4 * proximity * microfacets.slope_deviation / frame.camera.half_extent.y);
	vec4 reflected = textureLod(reflected_layer, reflection_uv + blur_offset, 0.0);
	secondary.reflected = decode_layer_radiance(
		is_underwater ? reflected
			      : 0.5 * (reflected + textureLod(reflected_layer, reflection_uv - blur_offset, 0.0)));
	return secondary;
}

bool is_mesh_hit(PrimaryHit hit)
{
	return HAS_MESHES && is_mesh_material(hit.material);
}

bool is_seafloor_hit(PrimaryHit hit)
{
	return (HAS_SEAFLOOR || HAS_SHORE) && hit.material == MATERIAL_SEDIMENT;
}

vec3 get_ray_position(vec3 ray, float distance_m)
{
	return get_eye_position() + ray * distance_m;
}

// Returns the (direct, ambient) visibility past the meshes.
vec2 sample_occlusion(vec2 uv)
{
	return (VARIANT & SHADE_OCCLUSION) != 0 ? textureLod(occlusion, uv, 0.0).xy : vec2(1.0);
}

vec3 shade_mesh(PrimaryHit hit, ivec2 pixel, vec2 uv, bool is_underwater)
{
	vec4 color = texelFetch(gbuffer_albedo, pixel, 0);
	MeshSample point = MeshSample(color.rgb * color.rgb, color.a, decode_normal(hit.encoded_surface),
				      decode_mirror_weight(hit.encoded_surface), hit.material);
	vec3 position = get_ray_position(hit.ray, hit.distance_m);
	if (HAS_SHORE && point.material == MATERIAL_BEDROCK) {
		point = MeshSample(vec3(CLIFF_ALBEDO), 1.0, point.normal, 0.0, MATERIAL_CLIFF);
		position.y = hit.height_m;
	}
	float width_m = hit.footprint.width_m * inversesqrt(max(abs(dot(point.normal, hit.ray)), 0.1));
	vec2 visibility = sample_occlusion(uv);
	// Shadows are sharp in air.
	if (!is_underwater)
		visibility.x = sample_shadow(position, point.normal);
	if (HAS_SHORE)
		visibility.x *= sample_hit_surf(hit, pixel).light_visibility;
	point.ambient_visibility *= visibility.y;
	apply_material(point, position, width_m, true);
	return compute_mesh_radiance(point, position, hit.ray, width_m, is_underwater, visibility.x);
}

vec3 compute_refracted_ray(vec3 ray, vec2 slope)
{
	vec3 normal = convert_slope_to_normal(slope);
	float cosine = max(-dot(ray, normal), 0.0);
	vec3 refracted = normalize(ray + normal * (cosine - sqrt(square(WATER_IOR) - 1.0 + square(cosine))));
	return vec3(refracted.x, min(refracted.y, -0.3), refracted.z);
}

vec3 shade_above_water(PrimaryHit hit, ivec2 pixel, vec2 uv)
{
	if (is_mesh_hit(hit))
		return apply_aerial_perspective(shade_mesh(hit, pixel, uv, false), hit);
	// An above-water pixel near the meniscus can see under the surface's clipped edge.
	if (is_seafloor_hit(hit) && (!HAS_SHORE || hit.height_m < -0.5))
		return frame.water.deep_reflectance_per_sr * light.ambient;
	if (hit.sea_coverage == 0.0)
		return compute_background_radiance(hit);
	// The water's edge comes from the surf alone, so it does not matter there which mesh is on top.
	Surf surf = sample_hit_surf(hit, pixel);
	Surface surface = sample_hit_surface(hit, sample_gust_factor(hit), surf);
	surface.surf_foam = 0.0;
	Microfacets microfacets = compute_microfacets(surface, hit);
	SecondaryRadiance secondary = sample_secondary_radiance(uv, hit, microfacets, false);
	vec3 position = get_surface_position(hit), refracted = compute_refracted_ray(hit.ray, microfacets.slope), sand;
	// Sub-pixel slopes blur the bed by a quarter of their angle.
	float blur_m = 0.2 * microfacets.slope_deviation * max(surf.thickness_m, 0.0);
	if (HAS_SHORE) {
		secondary.direct_visibility *= surf.light_visibility;
		if (HAS_MESHES && surf.headland_slope > 0.0)
			add_headland_reflection(secondary, surf, microfacets);
		vec3 normal = is_seafloor_hit(hit) && surf.wetness < 0.999 ? decode_normal(hit.encoded_surface)
									   : vec3(0.0, 1.0, 0.0);
		sand = shade_sand(secondary, surf, position, normalize(mix(normal, vec3(0.0, 1.0, 0.0), surf.wetness)),
				  refracted,
				  blur_m + max(0.8 * hit.footprint.width_m,
					       (surf.thickness_m > 0.1 ? 0.3 : 0.14) * hit.footprint.length_m),
				  sample_occlusion(uv).y, dot(surface.slopes - surf.slope, hit.horizontal_direction));
	} else if (HAS_SEAFLOOR) {
		secondary.refracted.rgb +=
			(1.0 - secondary.refracted.a) * trace_refracted_seafloor(position, refracted,
										 blur_m + 0.5 * hit.footprint.length_m,
										 secondary.deep_color_weight);
	}
	if (HAS_EVENTS && !HAS_SHORE)
		secondary.refracted.rgb += compute_event_subsurface_radiance(surf, surface, hit);
	float water_coverage = surf.thickness_m > 0.0 ? 1.0 : surf.film;
	vec3 radiance = vec3(0.0);
	if (water_coverage > 0.0) {
		radiance = compute_sea_radiance(surface, microfacets, hit, pixel, secondary,
						(VARIANT & SHADE_NO_FOAM) == 0);
		if (HAS_MESH_LAYERS)
			radiance += compute_billboard_light_on_water(position, hit.ray, microfacets.slope,
								     microfacets.variance.x);
		if (HAS_STRUCTURES)
			radiance += compute_lamp_glitter(position, hit.ray, microfacets.slope, microfacets.variance.x);
		radiance += compute_lightning_reflection(microfacets);
	}
	if (HAS_SHORE)
		radiance = mix(sand, radiance, water_coverage);
	if ((HAS_SHORE || HAS_EVENTS) && (VARIANT & SHADE_NO_FOAM) == 0)
		radiance = composite_whitewater(radiance, surf, hit, microfacets.slope, secondary.direct_visibility);
	return apply_aerial_perspective(radiance, hit);
}

// Near a shore, a seafloor's recipe gives way to the beach's sand.
vec3 shade_bed(PrimaryHit hit, vec2 uv)
{
	vec3 position = get_ray_position(hit.ray, hit.distance_m), radiance = vec3(0.0);
	float width_m = 0.8 * sqrt(hit.footprint.width_m * hit.footprint.length_m);
	float recipe_weight = HAS_SEAFLOOR ? get_recipe_weight(get_water_depth_m(position.xz)) : 0.0;
	if (recipe_weight > 0.0)
		radiance = recipe_weight * compute_seafloor_radiance(position, width_m, sample_occlusion(uv), true);
	if (HAS_SHORE && recipe_weight < 1.0) {
		MeshSample sand = sample_sand(position, decode_normal(hit.encoded_surface), width_m, 0.0);
		sand.ambient_visibility *= sample_occlusion(uv).y;
		radiance += (1.0 - recipe_weight) *
			    compute_radiance_in_water(sand, position, hit.ray, width_m, sample_occlusion(uv).x);
	}
	return radiance;
}

vec3 shade_surface_from_below(PrimaryHit hit, ivec2 pixel, vec2 uv)
{
	hit.footprint.width_m += 0.5 * frame.transition_blur;
	hit.footprint.length_m += 0.5 * frame.transition_blur;
	Surface surface = sample_hit_surface(hit, 1.0, sample_hit_surf(hit, pixel));
	Microfacets microfacets = compute_microfacets(surface, hit);
	InterfaceRadiance boundary = compute_interface_radiance(microfacets, hit);
	SecondaryRadiance secondary = sample_secondary_radiance(uv, hit, microfacets, true);
	vec3 radiance =
		mix(boundary.transmitted * (1.0 - secondary.refracted.a) + square(WATER_IOR) * secondary.refracted.rgb,
		    boundary.reflected * (1.0 - secondary.reflected.a) + secondary.reflected.rgb, boundary.reflectance);
	radiance += light.direct_irradiance * derived.cloud_transmittance * secondary.direct_visibility *
		    (1.0 - secondary.refracted.a) * compute_transmitted_glitter(microfacets, hit.ray);
	return (VARIANT & SHADE_NO_FOAM) == 0 ? composite_foam_from_below(radiance, surface, hit) : radiance;
}

vec3 shade_underwater(PrimaryHit hit, ivec2 pixel, vec2 uv)
{
	float depth_m = max(-frame.camera.position.y, 0.0), distance_m = hit.distance_m;
	bool is_visible = distance_m * min(frame.water.extinction_per_m.g, frame.water.extinction_per_m.b) < 7.0;
	vec3 background = vec3(0.0);
	if (is_visible && is_mesh_hit(hit))
		background = shade_mesh(hit, pixel, uv, true);
	else if (is_visible && is_seafloor_hit(hit))
		background = shade_bed(hit, uv);
	else if (is_visible) // The white balance suits light that has also come down to the camera's depth.
		background =
			shade_surface_from_below(hit, pixel, uv) * vec3(1.0 - 0.4 * saturate(0.5 * depth_m), 1.0, 1.0);
	// Inside a crest a ray can rise above the mean level, where downwelling light must not increase further.
	vec3 ray = vec3(hit.ray.x, min(hit.ray.y, (depth_m + 0.5 * sea.height_m + 0.5) / distance_m), hit.ray.z);
	vec3 radiance = apply_water_scattering(background, ray, derived.downwelling_transmittance, distance_m,
					       sample_light_shafts(uv));
	if (is_lightning_lit())
		radiance *= compute_underwater_flash_gain(hit.ray);
	return apply_underwater_camera(radiance, textureLod(spray_optical_depth, uv, 0.0).r);
}

// The meniscus on the lens: a dark line where it refracts light away, with a bright edge.
vec4 composite_meniscus(vec4 radiance, float height_m)
{
	float width_m = max(0.0016, 1.5 * LENS_DISTANCE_M * frame.camera.pixel_rad),
	      normalized_height = clamp(height_m / width_m, -30.0, 9.0);
	// Just below the line, rays pass along the curved surface and see the dark water.
	float meniscus_weight =
		exp(-square(square(0.9 * max(normalized_height, 0.0)))) * exp(0.3 * min(normalized_height + 1.0, 0.0));
	vec3 irradiance = light.ambient + derived.underwater_irradiance;
	radiance = mix(radiance, vec4(1.3 * frame.water.deep_reflectance_per_sr * irradiance, 1.0), meniscus_weight);
	return vec4(radiance.rgb + radiance.a * 0.012 * irradiance * exp(-5.0 * square(normalized_height - 0.3)),
		    radiance.a);
}

float compute_optics_view_value(PrimaryHit hit, ivec2 pixel, vec2 uv, bool is_underwater)
{
	if (frame.view == VIEW_MEDIUM)
		return float(is_underwater);
	if (frame.view == VIEW_GOD_RAYS)
		return is_underwater ? sample_light_shafts(uv) : 0.0;
	if (frame.view == VIEW_REFRACTED_LAYER)
		return frame.has_refracted_layer != 0u ? textureLod(refracted_layer, uv, 0.0).a : 0.0;
	if (frame.view == VIEW_CAUSTICS) {
		float seafloor_distance_m = compute_seafloor_distance_m(-derived.eye_height_m, hit.ray),
		      width_m = seafloor_distance_m * frame.camera.pixel_rad * inversesqrt(max(-hit.ray.y, 1e-4));
		return sample_caustics(compute_light_entry_point(get_ray_position(hit.ray, seafloor_distance_m)),
				       get_local_depth_m(), width_m)
			.g;
	}
	if (hit.sea_coverage == 0.0 || hit.material != MATERIAL_WATER)
		return 0.0;
	Surface surface = sample_hit_surface(hit, sample_gust_factor(hit), sample_hit_surf(hit, pixel));
	Microfacets microfacets = compute_microfacets(surface, hit);
	return is_underwater ? compute_interface_radiance(microfacets, hit).reflectance
			     : compute_sky_reflection(microfacets).a;
}

void main()
{
	ivec2 pixel = get_invocation_pixel();
	vec2 uv = (vec2(pixel) + 0.5) * derived.inverse_resolution;
	// The medium comes from the lens height, wherever the surface crosses the lens, never from triangle facing.
	float height_m = sample_lens_height_m(uv);
	bool is_underwater = height_m < 0.0;
	PrimaryHit hit = reconstruct_hit(pixel, is_underwater, true);
	if ((VARIANT & SHADE_OPTICS_VIEW) != 0) {
		store_pixel(
			vec4(encode_diagnostic_value(compute_optics_view_value(hit, pixel, uv, is_underwater), VARIANT),
			     1.0));
		return;
	}
	// Before shading, so that its reads overlap those of the G-buffer.
	vec2 edge_offset = estimate_edge_offsets(hit, pixel);
	vec4 radiance = is_underwater ? vec4(shade_underwater(hit, pixel, uv), 1.0)
				      : vec4(shade_above_water(hit, pixel, uv) +
						     compute_pixel_alpha(hit) * compute_lens_flare(hit.ray, pixel),
					     compute_pixel_alpha(hit));
	if (HAS_STRUCTURES && !is_underwater)
		radiance.rgb += radiance.a * compute_lamp_glow(hit.ray, hit.sea_coverage > 0.0 ? hit.distance_m : 1e5);
	if ((VARIANT & SHADE_SPRAY) != 0 && !is_underwater)
		radiance = composite_spray(radiance, hit.ray, pixel);
	if (abs(height_m) < 0.06)
		radiance = composite_meniscus(radiance, height_m);
	// Water scatters light through small angles, which blurs what is distant and steadies thin meshes.
	float blur_weight = HAS_MESHES && is_underwater
				    ? 0.15 - 0.09 * exp(-3.0 * frame.water.scatter_per_m * hit.distance_m)
				    : 0.0;
	blur_weight *= square(min(float(frame.height) / 1080.0, 1.0));
	store_pixel(apply_tone_mapping(radiance, edge_offset, blur_weight, pixel));
}
