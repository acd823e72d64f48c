// A glowing billboard's exposed radiance, for a colour in sRGB.
vec3 compute_exposed_emission(vec3 encoded)
{
	vec3 linear = decode_srgb(encoded);
	return vec3(compute_emission(linear.r), compute_emission(linear.g), compute_emission(linear.b));
}
