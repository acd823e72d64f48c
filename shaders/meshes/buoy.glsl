// The buoy's orientation. Its position and its up vector come from frame_constants.comp.

mat3 get_buoy_rotation()
{
	vec3 south = normalize(cross(vec3(1.0, 0.0, 0.0), derived.buoy_up));
	return mat3(cross(derived.buoy_up, south), derived.buoy_up, south);
}
