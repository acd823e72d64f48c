#version 460
#extension GL_GOOGLE_include_directive : require

// Evolves one column of the spectrum, packs its fields and transforms it along z.
#include "fft.glsl"

// Declared as vec4, so that each half of a Mode is one load.
BUFFER(std430, readonly, vec4[][2], mode_halves);

Mode load_mode(int offset)
{
	vec4 first = mode_halves[offset][0], second = mode_halves[offset][1];
	return Mode(first.xy, first.zw, second.xy, floatBitsToUint(second.z), floatBitsToUint(second.w));
}

// Displacement is i * horizontal_gain * h, and a derivative multiplies by i k.
PackedFields pack_fields(vec2 h, vec2 k, vec2 horizontal_gain)
{
	return PackedFields(
		multiply_complex_pair(vec4(-horizontal_gain.y, horizontal_gain.x, 1.0, -k.x * horizontal_gain.y), h),
		multiply_complex_pair(vec4(-k.y, k.x, -k * horizontal_gain), h));
}

void main()
{
	int layer = int(gl_WorkGroupID.y), column = int(gl_GlobalInvocationID.x),
	    max_wave_index = sea.layers[layer].max_wave_index;
	ivec2 n = ivec2(get_wave_index(column, SIZE), 0);
	if (abs(get_wave_index(column - int(gl_LocalInvocationID.x), SIZE)) >= max_wave_index + FFT_LINES)
		return;

	vec4 a[4], b[4];
	unrolled_for (int i = 0; i < 4; i++) {
		n.y = get_wave_index(int(gl_LocalInvocationID.y) + i * THREAD_COUNT, SIZE);
		Mode mode = NO_MODE;
		if (abs(n.y) <= max_wave_index)
			mode = load_mode(get_mode_offset(layer, n, SIZE));
		PackedFields fields =
			pack_fields(evolve_mode(mode, push.clock), vec2(n) * TAU * sea.layers[layer].patches_per_m,
				    mode.horizontal_gain);
		a[i] = fields.a;
		b[i] = fields.b;
	}
	run_inverse_fft(a, b, layer < sea.layer_count - 1);
	unrolled_for (int i = 0; i < 4; i++) {
		int offset = get_intermediate_offset(layer, column, int(gl_LocalInvocationID.y) + i * THREAD_COUNT);
		if (layer < sea.layer_count - 1)
			fft_intermediate[offset] = a[i];
		fft_intermediate[offset + SIZE] = b[i];
	}
}
