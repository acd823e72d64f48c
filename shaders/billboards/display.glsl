#include "render/tonemap.glsl"

// Returns sRGB, as the finished image would show `radiance`.
vec3 convert_to_display(vec3 radiance)
{
	return encode_srgb(apply_tone_curve(min(radiance * derived.exposure, 6e4), 1.0)) * (1.0 - frame.dimming);
}
