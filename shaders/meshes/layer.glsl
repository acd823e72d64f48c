// Writes the refracted or the reflected layer.
#include "fragment_lighting.glsl"

layout(constant_id = 0) const int PATH = PATH_REFRACTED;

// Whether what this layer shows is under water.
bool is_layer_underwater()
{
	return (derived.eye_height_m < derived.water_height_m) == (PATH == PATH_REFLECTED);
}

// Adds the water between a point and the surface. `light_path` is the position, and the length of that water.
vec4 encode_layer_radiance(vec3 radiance, vec4 light_path)
{
	if (is_layer_underwater()) {
		float distance_m = clamp(light_path.w, 1e-3, 100.0),
		      slope = clamp(light_path.y / distance_m, -1.0, 0.0);
		vec3 transmittance = exp(-distance_m * frame.water.extinction_per_m);
		// From above, the water in front has the deep colour, as it has over the seafloor.
		vec3 deep_radiance = square(WATER_IOR) * frame.water.deep_reflectance_per_sr *
				     (light.ambient + derived.underwater_irradiance);
		radiance = PATH == PATH_REFLECTED
				   ? apply_water_scattering(radiance, vec3(0.0, slope, 0.0), vec3(1.0), distance_m, 1.0)
				   : radiance * transmittance +
					     deep_radiance *
						     (1.0 - transmittance * exp(distance_m * slope *
										frame.water.diffuse_attenuation_per_m));
	}
	return vec4(sqrt(clamp(radiance * derived.exposure / LAYER_WHITE_POINT, 0.0, 1.0)), 1.0);
}
