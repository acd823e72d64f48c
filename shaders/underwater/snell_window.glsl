// The surface from below: Snell's window and total internal reflection. Normals point upwards, as from above.

// Fresnel reflectance, with the critical angle smoothed over `blur`, in units of the cosine.
float compute_internal_reflectance(float cosine, float blur)
{
	const float CRITICAL_COSINE = sqrt(1.0 - 1.0 / (WATER_IOR * WATER_IOR));
	float transmission_weight = smoothstep(-blur, blur, cosine - CRITICAL_COSINE);
	return mix(1.0, compute_fresnel_reflectance(max(cosine, CRITICAL_COSINE + 0.5 * blur), 1.0 / WATER_IOR),
		   transmission_weight);
}

// Radiance per unit of direct irradiance from the facets that refract it into `ray`. It is a density over slopes, so it
// conserves energy at any roughness.
float compute_transmitted_glitter(Microfacets microfacets, vec3 ray)
{
	vec3 half_vector = WATER_IOR * ray - light.direction, normal = normalize(half_vector);
	float air_cosine = dot(normal, light.direction), water_cosine = dot(normal, ray);
	if (air_cosine <= 0.0 || normal.y < 0.3 || 1.0 / square(normal.y) - 1.0 > 12.0 * sea.slope_variance + 0.01)
		return 0.0;
	vec2 variance = microfacets.variance + square(0.5 * SUN_RADIUS_RAD) / dot(half_vector, half_vector);
	vec2 slope_error = rotate_to_wind_space(-normal.xz / normal.y - microfacets.slope);
	float density = exp(-0.5 * min(dot(slope_error * slope_error, 1.0 / variance), 160.0)) /
			(TAU * sqrt(variance.x * variance.y));
	float projected_area = max(ray.y - dot(microfacets.slope, ray.xz), 0.1);
	return (1.0 - compute_fresnel_reflectance(air_cosine, WATER_IOR)) * density * square(WATER_IOR) * air_cosine *
	       water_cosine / (square(square(normal.y)) * dot(half_vector, half_vector) * projected_area);
}

struct InterfaceRadiance {
	vec3 transmitted, reflected; // before Fresnel weighting
	float reflectance;
};

InterfaceRadiance compute_interface_radiance(Microfacets microfacets, PrimaryHit hit)
{
	InterfaceRadiance boundary = InterfaceRadiance(vec3(0.0), vec3(0.0), 0.0);
	vec3 normal = convert_slope_to_normal(microfacets.slope);
	float cosine = saturate(dot(normal, hit.ray)), sine = sqrt(1.0 - cosine * cosine);
	// Sub-pixel slopes and the pixel's angular size widen the range of incidence angles.
	float cosine_deviation = 0.8 * microfacets.slope_deviation * sine,
	      blur = 0.7 * microfacets.slope_deviation + 0.6 * frame.camera.pixel_rad;
	boundary.reflectance = 0.5 * (compute_internal_reflectance(min(cosine + cosine_deviation, 1.0), blur) +
				      compute_internal_reflectance(cosine - cosine_deviation, blur));
	if (boundary.reflectance < 1.0) {
		float air_cosine = sqrt(max(1.0 - square(WATER_IOR * sine), 0.0) + 0.5 * cosine_deviation);
		vec3 refracted = normalize(WATER_IOR * hit.ray + (air_cosine - WATER_IOR * cosine) * normal);
		// Radiance scales by the squared refractive index as the sky's solid angle is compressed into the
		// window.
		boundary.transmitted =
			square(WATER_IOR) *
			sample_environment_map(get_panorama_uv(refracted),
					       floor(log2(max(microfacets.slope_deviation * 30.0, 1.0)) + 0.5));
	}
	boundary.reflected = compute_upwelling_radiance(reflect(hit.ray, normal));
	return boundary;
}

// Backlit foam is dimmer than Snell's window and brighter than the internal reflection.
vec3 composite_foam_from_below(vec3 radiance, Surface surface, PrimaryHit hit)
{
	float coverage = sample_foam_coverage(surface, hit.point, hit.footprint);
	if (coverage < 4e-3)
		return radiance;
	Foam foam = evaluate_foam(coverage, -(surface.stretch.x + surface.stretch.y), hit.point, hit.footprint);
	return mix(radiance,
		   mix(0.2, 0.1, foam.thickness) * (derived.underwater_irradiance + get_underwater_sky_irradiance()),
		   foam.coverage);
}
