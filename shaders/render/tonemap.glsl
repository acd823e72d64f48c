// Converts exposed linear radiance to display values.

// A curve with a toe and a long shoulder; highlights desaturate to white as on a sensor. With `peak` > 1, highlights
// approach `peak` instead of 1.
vec3 apply_tone_curve(vec3 color, float peak)
{
	float max_channel = max(color.r, max(color.g, color.b));
	color = 0.988 * color + 0.012 * max_channel;
	// The toe is a ratio. Its division is folded into the shoulder's inversesqrt.
	vec3 numerator = color * (1.45 * color + 0.05075), denominator = color + 0.2;
	vec3 mapped = numerator * inversesqrt(denominator * denominator + numerator * (0.2 * denominator + numerator));
	// Compressing each channel alone turns blue towards cyan and orange towards yellow. This restores half the hue.
	float min_channel = min(color.r, min(color.g, color.b));
	float min_mapped = min(mapped.r, min(mapped.g, mapped.b)), max_mapped = max(mapped.r, max(mapped.g, mapped.b));
	float contrast = (max_mapped - min_mapped) / (max_channel - min_channel + 1e-6);
	mapped = 0.45 * mapped + (0.55 * contrast * (color - min_channel) + 0.55 * min_mapped);
	if (peak <= 1.0)
		return mapped;
	vec3 excess = max(numerator / denominator - 0.7, 0.0);
	return mapped + (peak - 1.0) * excess * excess / (excess * excess + peak * (excess + 1.0));
}

vec3 encode_srgb(vec3 linear)
{
	return min(12.92 * linear, 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055);
}

vec3 decode_srgb(vec3 encoded)
{
	return mix(encoded / 12.92, pow((max(encoded, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
}

// Constant across frames, so it adds no video encoder bitrate.
float compute_dither(ivec2 pixel)
{
	return (compute_interleaved_gradient_noise(pixel) - 0.5) / 255.0;
}
