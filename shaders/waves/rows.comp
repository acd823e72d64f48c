#version 460
#extension GL_GOOGLE_include_directive : require

// Transforms one row along x, updates its foam and assembles the maps.
#include "fft.glsl"
#include "foam.h"

BUFFER(scalar, restrict, FoamTexel[], foam_texels);
layout(PASS_SET) uniform writeonly image2DArray maps;

// Advances the history from the previous tick. A parabola through three Jacobians finds a minimum between them, so
// coarse ticks leave no stripes. After a whole tick, the result is the next tick's history.
float update_foam_history(int layer, FoamTexel previous, float jacobian)
{
	float elapsed_s = max(push.since_tick_s, 1e-3);
	float rate = (jacobian - previous.jacobian) / elapsed_s;
	float older_rate = (previous.jacobian - previous.older_jacobian) / push.tick_s;
	float curvature = max((rate - older_rate) / (elapsed_s + push.tick_s), 1e-6);
	float min_time_s = clamp(0.5 * (elapsed_s - rate / curvature), 0.0, elapsed_s);
	float min_jacobian = previous.jacobian + min_time_s * (rate + curvature * (min_time_s - elapsed_s));

	vec2 generated = clamp((1.0 - vec2(jacobian, min_jacobian) - sea.layers[layer].break_start) *
				       sea.layers[layer].break_gain,
			       0.0, 1.0);
	vec2 decayed = vec2(generated.y, previous.history) -
		       vec2(elapsed_s - min_time_s, elapsed_s) / get_foam_lifetime_s(layer);
	return max(generated.x, max(decayed.x, decayed.y));
}

void store_maps(ivec2 texel, int layer, vec4 a, vec4 b, float foam)
{
	imageStore(maps, ivec3(texel, get_map_index(MAP_SLOPES, layer, sea.layer_count)),
		   vec4(b.xy, dot(b.xy, b.xy), foam));
	if (layer == sea.layer_count - 1)
		return;
	imageStore(maps, ivec3(texel, get_map_index(MAP_DISPLACEMENT, layer, sea.layer_count)), vec4(a.xzy, 0.0));
	imageStore(maps, ivec3(texel, get_map_index(MAP_STRETCH, layer, sea.layer_count)), vec4(b.zw, a.wz));
}

void main()
{
	int layer = int(gl_WorkGroupID.y), row = int(gl_GlobalInvocationID.x), thread = int(gl_LocalInvocationID.y);
	int first = (layer * SIZE + row) * SIZE + thread;
	vec4 a[4], b[4];
	FoamTexel previous[4];
	unrolled_for (int i = 0; i < 4; i++) {
		PackedFields fields = PackedFields(vec4(0.0), vec4(0.0));
		int column = thread + i * THREAD_COUNT, offset = get_intermediate_offset(layer, column, row);
		if (abs(get_wave_index(column, SIZE)) <= sea.layers[layer].max_wave_index)
			fields = PackedFields(layer < sea.layer_count - 1 ? fft_intermediate[offset] : vec4(0.0),
					      fft_intermediate[offset + SIZE]);
		a[i] = fields.a;
		b[i] = fields.b;
		// Prefetched, so that the FFT hides the latency.
		previous[i] = FoamTexel(0.0, 1.0, 1.0);
		if (layer < FOAM_LAYERS)
			previous[i] = foam_texels[first + i * THREAD_COUNT];
	}
	run_inverse_fft(a, b, layer < sea.layer_count - 1);

	unrolled_for (int i = 0; i < 4; i++) {
		float history = 0.0;
		if (layer < FOAM_LAYERS) {
			float jacobian = (1.0 + b[i].z) * (1.0 + b[i].w) - a[i].w * a[i].w -
					 sea.layers[layer].break_per_m * a[i].z;
			history = update_foam_history(layer, previous[i], jacobian);
			if (push.is_tick != 0u)
				foam_texels[first + i * THREAD_COUNT] =
					FoamTexel(history, jacobian, previous[i].jacobian);
		}
		if (push.is_tick == 0u)
			store_maps(ivec2(thread + i * THREAD_COUNT, row), layer, a[i], b[i],
				   compute_foam_coverage(history, sea.layers[layer].foam_sharpness));
	}
}
