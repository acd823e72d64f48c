// Composites the billboard layer over a finished pixel. It blends in linear light, as OBS does.
#include "emission.glsl"

layout(PASS_SET) uniform sampler2D billboard_layer;

// With `is_radiance`, `color` is exposed radiance with premultiplied alpha. Otherwise it is encoded for the target.
vec4 composite_billboards(vec4 color, vec4 layer, bool is_radiance)
{
	bool is_srgb = !is_radiance && frame.hdr_peak == 0.0,
	     is_premultiplied = is_radiance || frame.is_premultiplied != 0u;
	if (layer.a == 0.0 || (is_srgb && layer.a == 1.0))
		return layer.a == 0.0 ? color : layer;
	color.rgb = (is_srgb ? decode_srgb(color.rgb) : color.rgb) * (is_premultiplied ? 1.0 : color.a);
	vec3 encoded = min(layer.rgb / layer.a, 1.0);
	color = mix(color, vec4(is_radiance ? compute_exposed_emission(encoded) : decode_srgb(encoded), 1.0), layer.a);
	color.rgb /= is_premultiplied ? 1.0 : color.a;
	return vec4(is_srgb ? encode_srgb(color.rgb) : color.rgb, color.a);
}
