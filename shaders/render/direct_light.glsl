// Key light irradiance at a sea point. At low elevation the cloud transmittance towards the camera replaces the shadow
// map.
vec3 compute_direct_irradiance(vec2 point)
{
	return light.direct_irradiance * mix(sample_cloud_shadow(point - frame.camera.position.xz, frame.clouds),
					     derived.cloud_transmittance, derived.low_elevation_weight);
}
