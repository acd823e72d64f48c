// Radiance leaving the sea: sky reflection, sun glitter, subsurface scattering and foam.
#include "sky/sky.glsl"

#include "direct_light.glsl"
#include "microfacet.glsl"

#include "foam.glsl"

// Returns (gusts, slicks), which fade to their means where a pixel covers most of the tile. `tile_count` is per weather
// map tile, and `drift_count` is how many of them pass while the clouds drift by one.
vec2 sample_roughness_noise(vec2 point, Footprint footprint, float tile_count, float drift_count)
{
	const float MEAN_SLICK = 0.1;
	float tiles_per_m = tile_count / WEATHER_TILE_M;
	float lod = log2(max(footprint.width_m, 0.15 * footprint.length_m)) + log2(NOISE_TEXELS * tiles_per_m);
	vec2 noise = textureLod(noise_textures, vec3(point * tiles_per_m - drift_count * frame.clouds.drift_tiles, 1.0),
				round(lod))
			     .xy;
	return saturate(6.0 - lod) * (noise - vec2(0.0, MEAN_SLICK));
}

// Returns the local ripple variance relative to its median: lognormal gusts, up to hundreds of metres wide, and
// slicks. The large ones fade near the camera, so the foreground matches the configured wind speed.
float sample_gust_factor(PrimaryHit hit)
{
	vec2 from_camera_m = hit.point - frame.camera.position.xz;
	float far_weight = saturate(0.2 + dot(from_camera_m, from_camera_m) * 1e-4);
	vec2 large = far_weight * sample_roughness_noise(hit.point, hit.footprint, 11.0, 4.0),
	     small = sample_roughness_noise(hit.point, hit.footprint, 113.0, 17.0);
	return exp2(dot(derived.gust_deviations, vec2(large.x, small.x))) *
	       max(1.0 - derived.slick_depths.x * large.y - derived.slick_depths.y * small.y, 0.1);
}

// Upwelling light from deep water, plus light transmitted through backlit crests.
vec3 compute_subsurface_radiance(PrimaryHit hit, float compression, Microfacets microfacets, vec3 direct_irradiance,
				 vec3 irradiance)
{
	float height = hit.height_m * derived.inverse_height_scale_per_m,
	      translucency = saturate(0.9 * height + 0.8 * compression + 0.05);
	float steepness = saturate(3.0 * dot(microfacets.slope, microfacets.horizontal_direction) + 0.1) *
			  (1.0 - square(microfacets.to_eye.y));
	float backlight_weight = square(square(0.5 + 0.5 * dot(microfacets.horizontal_direction, light.direction.xz)));
	float crest_weight = translucency * translucency * steepness;
	return frame.water.deep_reflectance_per_sr * irradiance * max(1.0 + 0.5 * height, 0.0) +
	       derived.crest_scattering_per_sr *
		       (crest_weight * backlight_weight * direct_irradiance + 0.8 * crest_weight * light.ambient);
}

const float MIN_RELIEF_COSINE = 0.6;

// From straight above, the Fresnel term is flat, and waves show only by the light on the faces that are turned to a
// low sun. This exaggerates that shading, and has a mean of 1.
float compute_nadir_relief_gain(Microfacets microfacets)
{
	float facing = dot(microfacets.slope, light.direction.xz) * derived.inverse_slope_deviation;
	return 1.0 - 0.9 * smoothstep(MIN_RELIEF_COSINE, 0.95, microfacets.to_eye.y) * (1.0 - light.direction.y) *
			     facing * inversesqrt(0.5 + facing * facing);
}

vec3 compute_foam_radiance(Foam foam, Microfacets microfacets, vec3 direct_irradiance)
{
	// Creases and steep faces receive less skylight.
	vec2 slope = 0.8 * microfacets.slope + foam.slope;
	float ambient_occlusion =
		clamp(0.86 + 0.1 * foam.relief - 0.22 * dot(slope, microfacets.horizontal_direction), 0.35, 1.1);
	float diffuse_weight = saturate(0.85 * dot(convert_slope_to_normal(slope), light.direction) + 0.1);
	return mix(0.25, 1.0, foam.thickness) * ambient_occlusion / PI *
	       (light.ambient + direct_irradiance * diffuse_weight * ambient_occlusion);
}

// Seafloor and mesh radiance, refracted and reflected by the surface. RGB is premultiplied by the coverage in
// alpha.
struct SecondaryRadiance {
	vec4 refracted, reflected;
	vec3 deep_color_weight; // fraction of the deep-water colour that remains over a seafloor
	float direct_visibility;
	float wash_coverage; // of the foam around structures
};

vec3 compute_sea_radiance(Surface surface, Microfacets microfacets, PrimaryHit hit, ivec2 pixel,
			  SecondaryRadiance secondary, bool has_foam)
{
	float compression = -(surface.stretch.x + surface.stretch.y);
	vec3 direct_irradiance = secondary.direct_visibility * compute_direct_irradiance(hit.point);
	vec3 irradiance = light.ambient + direct_irradiance * max(light.direction.y, 0.0);
	vec3 subsurface = compute_subsurface_radiance(hit, compression, microfacets, direct_irradiance, irradiance);
	vec4 sky_reflection = compute_sky_reflection(microfacets);
	if (microfacets.to_eye.y > MIN_RELIEF_COSINE) {
		float relief_gain = compute_nadir_relief_gain(microfacets);
		sky_reflection.rgb *= relief_gain;
		subsurface *= relief_gain;
	}
	sky_reflection.rgb *= frame.water.reflection_tint;
	subsurface = subsurface * secondary.deep_color_weight * (1.0 - secondary.refracted.a) +
		     secondary.refracted.rgb / square(WATER_IOR);
	vec3 specular = sky_reflection.rgb * (1.0 - secondary.reflected.a) + sky_reflection.a * secondary.reflected.rgb;
	if (direct_irradiance.r > 1e-3 * light.ambient.r && is_in_glitter_path(hit.ray))
		specular += direct_irradiance *
			    compute_sun_glitter(microfacets, hit, pixel, derived.glint_variance_fraction);

	float coverage =
		has_foam ? mix(sample_foam_coverage(surface, hit.point, hit.footprint), 1.0, secondary.wash_coverage)
			 : 0.0;
	if (coverage < 4e-3)
		return subsurface * (1.0 - sky_reflection.a) + specular + 0.2 * coverage * irradiance;
	subsurface += coverage / (coverage + 0.25) * derived.bubble_scattering_per_sr * irradiance;
	Foam foam = evaluate_foam(coverage, compression, hit.point, hit.footprint);
	vec3 foam_radiance = compute_foam_radiance(foam, microfacets, direct_irradiance) +
			     (1.0 - foam.thickness) * (subsurface + 0.5 * sky_reflection.rgb);
	return mix(subsurface * (1.0 - sky_reflection.a) + specular, foam_radiance, foam.coverage);
}
