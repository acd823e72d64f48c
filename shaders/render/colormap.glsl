#define VIEW(number, id, name, kind, title, panels, unit) const int VIEW_##id = number;
#include "settings/views.def"

// Returns sRGB. A range centred on zero uses the diverging blue-white-red map; any other uses the sequential map.
vec3 apply_colormap(float normalized)
{
	const vec3 SEQUENTIAL[5] = vec3[](vec3(0.05, 0.03, 0.2), vec3(0.25, 0.25, 0.6), vec3(0.1, 0.6, 0.6),
					  vec3(0.5, 0.82, 0.3), vec3(1.0, 0.95, 0.4));
	const vec3 DIVERGING[5] = vec3[](vec3(0.03, 0.15, 0.45), vec3(0.3, 0.58, 0.8), vec3(0.95), vec3(0.9, 0.5, 0.35),
					 vec3(0.5, 0.03, 0.1));
	float stop_position = 3.999 * saturate(normalized);
	int stop_index = int(stop_position);
	return frame.view_min == -frame.view_max
		       ? mix(DIVERGING[stop_index], DIVERGING[stop_index + 1], fract(stop_position))
		       : mix(SEQUENTIAL[stop_index], SEQUENTIAL[stop_index + 1], fract(stop_position));
}

// SHADE_LINEAR outputs the raw value.
vec3 encode_diagnostic_value(float value, int variant)
{
	return (variant & SHADE_LINEAR) != 0
		       ? vec3(value)
		       : apply_colormap((value - frame.view_min) / (frame.view_max - frame.view_min));
}
