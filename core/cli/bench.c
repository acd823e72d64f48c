#include "cli.h"
#include "frame_profiler.h"

#include <jansson.h>

[[nodiscard]] static bool profile_frames(struct session *session, size_t frame_count, struct frame_profile *profile,
					 struct ocean_error *error)
{
	struct frame_profiler profiler;
	if (!frame_profiler_init(&profiler, frame_count))
		return set_cli_error(error, OCEAN_MACHINE_FAILED, "out of memory");
	size_t warm_up_count = 1 + frame_count / 5;
	bool ok = true;
	for (size_t frame_index = 0; ok && frame_index < warm_up_count + frame_count; frame_index++) {
		ok = ocean_render(session->ocean, session->target, (double)frame_index / 60, error);
		const struct ocean_stats stats = ocean_stats(session->ocean);
		if (frame_index >= warm_up_count || !ok)
			frame_profiler_add_frame(&profiler, &stats, ocean_target_memory_bytes(session->target));
	}
	*profile = frame_profiler_finish(&profiler);
	return ok;
}

static void print_text(const struct session *session, const struct frame_profile *profile, size_t frame_count)
{
	printf("%s, %u x %u, %zu frames\n", ocean_device_info(session->device)->name, session->width, session->height,
	       frame_count);
	for (size_t pass_index = 0; pass_index < profile->stats.pass_count; pass_index++)
		printf("  %-14s%9.4f ms\n", profile->stats.passes[pass_index].name,
		       profile->stats.passes[pass_index].ms);
	printf("%-16s%9.4f ms\n%-16s%9.4f ms\n%-16s%9.1f MB\n", "frame", profile->frame_ms, "99th percentile",
	       profile->p99_ms, "GPU memory", profile->memory_mb);
	printf("%-16s%9.2f ms  (estimate from H100 timings: graphics + %g x compute)\n", "entry-GPU",
	       profile->estimate_ms, entry_gpu_compute_factor);
}

static void print_json(const struct session *session, const struct frame_profile *profile, size_t frame_count)
{
	json_t *passes = json_object();
	for (size_t pass_index = 0; pass_index < profile->stats.pass_count; pass_index++)
		json_object_set_new(passes, profile->stats.passes[pass_index].name,
				    json_real(profile->stats.passes[pass_index].ms));
	json_t *root = json_pack("{ss si si si sf sf sf sf sf sf sf so}", "gpu",
				 ocean_device_info(session->device)->name, "width", (int)session->width, "height",
				 (int)session->height, "frames", (int)frame_count, "frame_ms", profile->frame_ms,
				 "frame_p99_ms", profile->p99_ms, "graphics_ms", profile->graphics_ms, "compute_ms",
				 profile->compute_ms, "simulation_ms", profile->simulation_ms, "entry_gpu_estimate_ms",
				 profile->estimate_ms, "gpu_memory_mb", profile->memory_mb, "passes_ms", passes);
	json_dumpf(root, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(5));
	putchar('\n');
	json_decref(root);
}

bool run_bench(const struct request *request, struct ocean_error *error)
{
	struct session session;
	bool ok = session_open(&session, request, SESSION_TARGET_GPU_ONLY, error);
	if (ok) {
		size_t default_frame_count = ocean_device_info(session.device)->is_cpu ? 10 : 300;
		size_t frame_count = request->frame_count ? (size_t)request->frame_count : default_frame_count;
		struct frame_profile profile = {};
		ok = profile_frames(&session, frame_count, &profile, error);
		if (ok)
			(request->prints_json ? print_json : print_text)(&session, &profile, frame_count);
	}
	session_close(&session);
	return ok;
}
