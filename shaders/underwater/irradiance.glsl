// Underwater illumination.
#include "caustics.glsl"

vec2 compute_light_entry_point(vec3 position)
{
	return position.xz +
	       derived.underwater_light_direction.xz * (max(-position.y, 0.0) / derived.underwater_light_direction.y);
}

vec3 get_underwater_sky_irradiance()
{
	return 0.93 * light.ambient;
}

vec3 compute_downwelling(float depth_m)
{
	return compute_transmittance(frame.water.diffuse_attenuation_per_m,
				     max(depth_m - derived.unattenuated_depth_m, 0.0));
}

// Total irradiance on a submerged surface. `visibility` is (direct, ambient), and `translucency` weights the light on
// the surface's other side.
vec3 compute_underwater_irradiance(vec3 position, vec3 normal, float width_m, vec2 visibility, vec3 translucency)
{
	float depth_m = max(-position.y, 0.0);
	float cosine = dot(normal, derived.underwater_light_direction) / derived.underwater_light_direction.y;
	// With depth, scattering converts direct light to diffuse light.
	float unscattered_fraction = exp(-(0.02 + 0.7 * frame.water.scatter_per_m) * depth_m);
	vec3 direct_irradiance = derived.underwater_irradiance;
	vec3 caustic_irradiance = direct_irradiance * visibility.x * unscattered_fraction *
				  (max(cosine, 0.0) + translucency * max(-cosine, 0.0)) *
				  sample_caustics(compute_light_entry_point(position), depth_m, width_m);
	vec3 diffuse_irradiance = (get_underwater_sky_irradiance() + direct_irradiance * (1.0 - unscattered_fraction)) *
				  (0.56 + 0.44 * normal.y + translucency * (0.56 - 0.44 * normal.y));
	// A shallow seafloor reflects some light upwards.
	vec3 bounce_irradiance = 0.9 * frame.seafloor_albedo * (direct_irradiance + get_underwater_sky_irradiance()) *
				 (0.5 - 0.5 * normal.y) *
				 compute_transmittance(frame.water.diffuse_attenuation_per_m,
						       2.0 * max(get_local_depth_m() - depth_m, 0.0));
	return (caustic_irradiance + (diffuse_irradiance + bounce_irradiance) * visibility.y) *
	       compute_downwelling(depth_m);
}
