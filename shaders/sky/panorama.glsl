// Panorama mapping: u is the bearing; v runs from the horizon to the zenith, with most rows near the horizon.
#include "uniforms.h"

// Turns clockwise from north. Accurate to 2e-5 and much faster than atan.
float compute_bearing_turns(vec2 heading)
{
	vec2 size = abs(heading);
	float t = (size.x - size.y - 1e-9) / (size.x + size.y + 1e-9), t2 = t * t;
	float turns = 0.125 + t * (0.1590174 + t2 * (-0.050988 + t2 * (0.0229647 - 0.0059941 * t2)));
	turns = heading.y > 0.0 ? 0.5 - turns : turns;
	return heading.x < 0.0 ? -turns : turns;
}

// The square root of the altitude, which is sin / (sin + cos) of the elevation: 0 at the horizon, 1 at the zenith, and
// nearly linear in the angle.
float get_panorama_v(float cos_zenith)
{
	float sine = saturate(cos_zenith);
	return sine * inversesqrt(sine * (sine + sqrt(1.0 - sine * sine)) + 1e-20);
}

vec2 get_panorama_uv(vec3 direction)
{
	return vec2(compute_bearing_turns(direction.xz), get_panorama_v(direction.y));
}

vec3 get_panorama_direction(vec2 uv)
{
	vec2 elevation = normalize(vec2(1.0 - uv.y * uv.y, uv.y * uv.y));
	float bearing = TAU * (uv.x - round(uv.x));
	return vec3(elevation.x * sin(bearing), elevation.y, -elevation.x * cos(bearing));
}

float compute_luminance(vec3 color)
{
	return dot(color, vec3(0.2126, 0.7152, 0.0722));
}
