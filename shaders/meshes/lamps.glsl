// Light from glowing billboards, and from the structures' lamps: the buoy's, the mast's, and then the pier's. All are
// scaled to the exposure, so their exposed intensity is constant.

struct Lamp {
	vec3 position;
	vec3 intensity;
};

int get_lamp_count()
{
	float pier_length_m = 2.0 * frame.structures.pier_half_length_m;
	return frame.structures.lamp_weight > 0.0 ? 2 + int(ceil(pier_length_m / PIER_LAMP_SPACING_M)) : 0;
}

Lamp get_lamp(int index)
{
	Structures structures = frame.structures;
	float gain = structures.lamp_weight / derived.exposure;
	if (index == 0)
		return structures.has_buoy == 0u ? Lamp(vec3(0.0), vec3(0.0))
						 : Lamp(derived.buoy_position + BUOY_LAMP_M * derived.buoy_up,
							vec3(6.0, 0.5, 0.2) * gain);
	if (index == 1)
		return Lamp(vec3(structures.mast_position, MAST_LAMP_M).xzy,
			    vec3(7.0, 6.3, 5.0) * gain * float(structures.has_mast));
	float along_m = PIER_LAMP_SPACING_M * float(index - 2) - structures.pier_half_length_m;
	vec2 offset_m = rotate_from_heading(vec2(along_m, 0.45 - PIER_HALF_WIDTH_M), structures.pier_heading);
	return Lamp(vec3(structures.pier_center + offset_m, PIER_LAMP_M).xzy, vec3(34.0, 21.0, 8.5) * gain);
}

// The irradiance from a glowing billboard on a surface that faces it, as from a disc of the same area.
vec3 compute_billboard_irradiance(BillboardLamp lamp, vec3 to_lamp)
{
	float squared_distance = dot(to_lamp, to_lamp) + 1e-3;
	return lamp.exposed_radiance / derived.exposure * lamp.area_m2 / (squared_distance + lamp.area_m2 / PI) *
	       abs(dot(lamp.normal, to_lamp)) * inversesqrt(squared_distance);
}

// They cast no shadows, but none lights what is under the deck.
vec3 compute_lamp_irradiance(vec3 position, vec3 normal)
{
	vec3 sum = vec3(0.0);
	rolled_for (int i = 0; i < get_lamp_count(); i++) {
		Lamp lamp = get_lamp(i);
		vec3 to_lamp = lamp.position - position;
		float squared_distance = dot(to_lamp, to_lamp) + 0.5;
		float visibility = i < 2 ? 1.0 : mix(0.06, 1.0, smoothstep(-0.5, -0.1, position.y - PIER_DECK_M));
		sum += lamp.intensity * visibility *
		       max(dot(normal, to_lamp) * inversesqrt(squared_distance) + 0.05, 0.0) / squared_distance;
	}
	rolled_for (int i = 0; i < frame.billboard_lamp_count; i++) {
		vec3 to_lamp = frame.billboard_lamps[i].position - position;
		sum += compute_billboard_irradiance(frame.billboard_lamps[i], to_lamp) *
		       max(dot(normal, normalize(to_lamp + 1e-6)), 0.0);
	}
	return sum;
}

// Their light scattered by the air and the lens, along a ray from the eye.
vec3 compute_lamp_glow(vec3 ray, float distance_m)
{
	vec3 sum = vec3(0.0);
	rolled_for (int i = 0; i < get_lamp_count(); i++) {
		Lamp lamp = get_lamp(i);
		vec3 to_lamp = lamp.position - get_eye_position();
		float lamp_distance_m = length(to_lamp) + 1e-3;
		float angle_rad = distance(ray, to_lamp / lamp_distance_m) + 0.002 + 0.1 / lamp_distance_m;
		sum += lamp.intensity * smoothstep(-3.0, -1.0, distance_m - lamp_distance_m) * 4e-3 /
		       (square(angle_rad * lamp_distance_m) + 2e-4 * square(lamp_distance_m));
	}
	return sum;
}

// The radiance that the sea reflects from a lamp of unit intensity, from the density of the slopes that mirror it.
// `spread_m2` is a quarter of the variance of the lamp's extent.
float compute_mirrored_density(vec3 to_lamp, vec3 ray, vec2 slope, float slope_variance, float spread_m2)
{
	vec3 half_vector = normalize(to_lamp + 1e-6) - ray;
	float squared_distance = dot(to_lamp, to_lamp) + 0.5;
	float variance = slope_variance + spread_m2 / squared_distance + 1e-4;
	vec2 slope_error = half_vector.xz / max(half_vector.y, 1e-3) + slope;
	return exp(-min(0.5 * dot(slope_error, slope_error) / variance, 60.0)) / (TAU * variance * squared_distance) *
	       compute_fresnel_reflectance(0.5 * length(half_vector), WATER_IOR) / (4.0 * max(-ray.y, 0.05));
}

vec3 compute_lamp_glitter(vec3 position, vec3 ray, vec2 slope, float slope_variance)
{
	vec3 sum = vec3(0.0);
	rolled_for (int i = 0; i < get_lamp_count(); i++) {
		Lamp lamp = get_lamp(i);
		sum += lamp.intensity *
		       compute_mirrored_density(lamp.position - position, ray, slope, slope_variance, 0.01);
	}
	return sum;
}
