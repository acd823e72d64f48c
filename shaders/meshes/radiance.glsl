// Lights a mesh, in air or in water.
#include "lamps.glsl"
#include "material.glsl"
#include "shadow.glsl"

vec3 compute_radiance_in_air(MeshSample point, vec3 position, vec3 ray, float direct_visibility)
{
	vec3 normal = point.normal, direct_irradiance = compute_direct_irradiance(position.xz);
	float cosine = dot(normal, light.direction), translucency = point.material == MATERIAL_FEATHER ? 0.25 : 0.0;
	// Sky radiance at the normal's bearing. The weights below include its dimmer reflection in the sea.
	vec3 skylight = mix(PI * sample_environment_map(vec2(compute_bearing_turns(normal.xz), 0.55), 5.0),
			    light.ambient, square(normal.y));
	vec3 irradiance =
		direct_irradiance * (max(cosine, 0.0) * direct_visibility + translucency * max(-cosine, 0.0) +
				     0.05 * (1.2 - normal.y)) +
		skylight * (0.62 + 0.38 * normal.y + translucency) * mix(0.25, 1.0, point.ambient_visibility) +
		compute_lamp_irradiance(position, normal);
	vec3 radiance = point.albedo / PI * irradiance;
	if (point.material == MATERIAL_LAMP)
		radiance += point.albedo * 12.0 * frame.structures.lamp_weight / derived.exposure;
	if (point.mirror_weight == 0.0)
		return radiance;
	vec3 reflected = reflect(ray, normal);
	float specular_weight = point.mirror_weight * compute_fresnel_reflectance(max(-dot(ray, normal), 0.2), 1.5) *
				(reflected.y > 0.0 ? 1.0 : 0.3);
	return radiance +
	       specular_weight * (sample_environment_map(get_panorama_uv(reflected), 3.0) * point.ambient_visibility +
				  4.0 * direct_visibility * direct_irradiance *
					  exp(40.0 * (dot(reflected, light.direction) - 1.0)));
}

// What a fish's silver flank mirrors: the water, the seafloor, Snell's window and the sun.
vec3 sample_underwater_environment(vec3 position, vec3 direction, float direct_visibility)
{
	float depth_m = max(-position.y, 0.0), distance_m = min(compute_seafloor_distance_m(depth_m, direction), 25.0);
	vec3 downwelling = compute_downwelling(depth_m);
	vec3 window = (0.45 * smoothstep(0.4, 0.85, direction.y) *
			       (get_underwater_sky_irradiance() + 0.3 * derived.underwater_irradiance) +
		       2.0 * exp(14.0 * (dot(direction, derived.underwater_light_direction) - 1.0)) *
			       derived.underwater_irradiance * direct_visibility);
	return window * downwelling + apply_water_scattering(derived.distant_seafloor_radiance * step(direction.y, 0.0),
							     direction, downwelling, distance_m, 1.0);
}

vec3 compute_radiance_in_water(MeshSample point, vec3 position, vec3 ray, float width_m, float direct_visibility)
{
	// A blade transmits more than it reflects, and yellower, most of all towards the sun.
	vec3 translucency = vec3(0.0);
	if (point.material == MATERIAL_LEAF)
		translucency = vec3(1.35, 1.2, 0.5) *
			       (0.8 + 1.6 * square(max(dot(ray, derived.underwater_light_direction), 0.0)));
	vec3 diffuse = compute_underwater_irradiance(position, point.normal, width_m,
						     vec2(direct_visibility, point.ambient_visibility), translucency) /
		       PI;
	if (point.material != MATERIAL_SKIN)
		return point.albedo * diffuse;
	vec3 mirrored = sample_underwater_environment(position, reflect(ray, point.normal), direct_visibility);
	return point.albedo * mix(diffuse, mirrored * point.ambient_visibility, point.mirror_weight) + 0.02 * mirrored;
}

vec3 compute_mesh_radiance(MeshSample point, vec3 position, vec3 ray, float width_m, bool is_underwater,
			   float direct_visibility)
{
	return is_underwater ? compute_radiance_in_water(point, position, ray, width_m, direct_visibility)
			     : compute_radiance_in_air(point, position, ray, direct_visibility);
}
