// Cloud image mapping: WINDOW_FRACTION of each axis covers the CloudWindow, and the remainder covers the other sky.
// Nothing below the window is stored.

float unwarp_window_coordinate(float value, float knee)
{
	return value < WINDOW_FRACTION ? knee * value / WINDOW_FRACTION
				       : mix(knee, 1.0, (value - WINDOW_FRACTION) / (1.0 - WINDOW_FRACTION));
}

// `angles` is (bearing in turns, altitude).
vec2 get_cloud_uv(CloudKeyframe keyframe, vec2 angles)
{
	float offset = angles.x - keyframe.window.bearing_turns;
	offset -= round(offset);
	vec2 excess = vec2(abs(offset) - keyframe.window.half_width_turns, angles.y - keyframe.window.max_altitude);
	vec2 uv = WINDOW_FRACTION +
		  excess * mix(keyframe.outer_uv_rates, keyframe.inner_uv_rates, lessThan(excess, vec2(0.0)));
	return vec2(0.5 + (offset < 0.0 ? -0.5 : 0.5) * uv.x, uv.y);
}

vec3 get_cloud_direction(CloudWindow window, vec2 uv)
{
	float offset =
		0.5 * sign(uv.x - 0.5) * unwarp_window_coordinate(abs(2.0 * uv.x - 1.0), 2.0 * window.half_width_turns);
	float knee = (window.max_altitude - window.min_altitude) / (1.0 - window.min_altitude);
	float altitude = mix(window.min_altitude, 1.0, unwarp_window_coordinate(uv.y, knee));
	return get_panorama_direction(vec2(offset + window.bearing_turns, sqrt(abs(altitude)))) *
	       vec3(1.0, altitude < 0.0 ? -1.0 : 1.0, 1.0);
}
