// The radiance that leaves a billboard's fragment.
#include "content.glsl"
#include "display.glsl"
#include "emission.glsl"

float get_footprint_m()
{
	return frame.camera.pixel_rad * distance(path.xyz, frame.camera.position);
}

// `encoded` is the content's colour, and `ray` arrives from the eye or from the surface.
vec3 compute_painted_radiance(vec3 encoded, vec3 ray, bool is_underwater)
{
	vec3 facing_normal = normalize(faceforward(normal, ray, normal) + 1e-9);
	MeshSample point = MeshSample(0.03 + 0.8 * decode_srgb(encoded), 1.0, facing_normal,
				      push.is_floating != 0u ? 1.0 : 0.3, MATERIAL_PLAIN);
	float visibility = push.is_floating != 0u ? 1.0 : sample_shadow(path.xyz, facing_normal);
	return compute_mesh_radiance(point, path.xyz, ray, get_footprint_m(), is_underwater, visibility);
}

// Under water, caustics modulate a glowing billboard too, by the direct fraction of the light.
vec3 compute_glowing_radiance(vec3 encoded, bool is_underwater)
{
	vec3 radiance = compute_exposed_emission(encoded) / derived.exposure;
	if (!is_underwater)
		return radiance;
	float direct = compute_luminance(derived.underwater_irradiance);
	vec3 caustics = sample_caustics(compute_light_entry_point(path.xyz), max(-path.y, 0.0), get_footprint_m());
	return radiance * mix(vec3(1.0), caustics, 0.6 * direct / (direct + compute_luminance(light.ambient) + 1e-20));
}

vec3 compute_billboard_radiance(vec3 encoded, vec3 ray, bool is_underwater)
{
	vec3 radiance = vec3(0.0);
	if (push.painted_weight < 1.0)
		radiance = (1.0 - push.painted_weight) * compute_glowing_radiance(encoded, is_underwater);
	if (push.painted_weight > 0.0)
		radiance += push.painted_weight * compute_painted_radiance(encoded, ray, is_underwater);
	return radiance;
}
