// Inverse FFT of one line in shared memory: Stockham ordering, radix 4.
// A thread holds the elements `thread + i * SIZE / 4`, on input and on output.
#include "modes.glsl"

layout(constant_id = 0) const int THREAD_COUNT = 64;
layout(local_size_x = FFT_LINES, local_size_y_id = 0) in;
const int SIZE = 4 * THREAD_COUNT;

// Eight real fields are packed into four complex ones, as first + i second:
// a = (Dx + i Dz, h + i dDz/dx) and b = (dh/dx + i dh/dz, dDx/dx + i dDz/dz).
// Each real field has a Hermitian spectrum, so the transform's real and imaginary parts are the two fields.
struct PackedFields {
	vec4 a, b;
};

BUFFER(std430, restrict, vec4[], fft_intermediate);
// Computed on the CPU, because Vulkan guarantees only 11 bits of precision for sin and cos.
BUFFER(std430, readonly, vec2[], twiddles);
PUSH(StepPush);

// `a` and `b` take turns in it: with room for both, too few groups would fit on a multiprocessor at once.
shared float planes[4][SIZE * FFT_LINES];

// Layout between the two passes: a column of `a`, followed by the same column of `b`.
int get_intermediate_offset(int layer, int column, int row)
{
	return 2 * (layer * SIZE + column) * SIZE + row;
}

// Swizzled so that no stage's strided writes cause bank conflicts.
int get_shared_index(int index)
{
	return (index ^ (5 * ((index >> 4) & 3))) * FFT_LINES + int(gl_LocalInvocationID.x);
}

vec4 multiply_complex_pair(vec4 pair, vec2 factor)
{
	return vec4(multiply_complex(pair.xy, factor), multiply_complex(pair.zw, factor));
}

void apply_butterfly(inout vec4 v[4], vec2 twiddle)
{
	vec2 twiddle_squared = multiply_complex(twiddle, twiddle);
	vec4 v1 = multiply_complex_pair(v[1], twiddle), v2 = multiply_complex_pair(v[2], twiddle_squared),
	     v3 = multiply_complex_pair(v[3], multiply_complex(twiddle_squared, twiddle));
	vec4 even_sum = v[0] + v2, even_difference = v[0] - v2, odd_sum = v1 + v3;
	vec4 odd_difference = (v1 - v3).yxwz * vec4(-1.0, 1.0, -1.0, 1.0);
	v = vec4[](even_sum + odd_sum, even_difference + odd_difference, even_sum - odd_sum,
		   even_difference - odd_difference);
}

// Writes the thread's values to `indices`, and reads those of its next butterfly.
void exchange_values(inout vec4 v[4], ivec4 indices)
{
	barrier();
	unrolled_for (int i = 0; i < 16; i++)
		planes[i % 4][get_shared_index(indices[i / 4])] = v[i / 4][i % 4];
	barrier();
	unrolled_for (int i = 0; i < 16; i++)
		v[i / 4][i % 4] = planes[i % 4][get_shared_index(int(gl_LocalInvocationID.y) + i / 4 * THREAD_COUNT)];
}

// 256 is 4 * 4 * 4 * 4, and 128 is 2 * 4 * 4 * 4.
const int FIRST_RADIX = SIZE / 64;

void run_first_stage(inout vec4 v[4])
{
	if (FIRST_RADIX == 2)
		v = vec4[](v[0] + v[2], v[0] - v[2], v[1] + v[3], v[1] - v[3]);
	else
		apply_butterfly(v, vec2(1.0, 0.0));
}

// The detail layer displaces no geometry, so it skips `a`. `has_a` is uniform in a group.
void run_inverse_fft(inout vec4 a[4], inout vec4 b[4], bool has_a)
{
	int thread = int(gl_LocalInvocationID.y);
	ivec4 indices = 4 * thread + ivec4(0, 1, 2, 3);
	if (FIRST_RADIX == 2)
		indices = 2 * thread + ivec4(0, 1, 64, 65);
	run_first_stage(a);
	run_first_stage(b);
	// Not unrolled: each thread runs this once, so instruction fetch costs more than execution.
	rolled_for (int span = FIRST_RADIX, step = 16; span < SIZE; span *= 4, step /= 4) {
		int span_index = thread & (span - 1);
		vec2 twiddle = twiddles[span_index * step];
		if (has_a) {
			exchange_values(a, indices);
			apply_butterfly(a, twiddle);
		}
		exchange_values(b, indices);
		apply_butterfly(b, twiddle);
		indices = 4 * (thread - span_index) + span_index + span * ivec4(0, 1, 2, 3);
	}
}
