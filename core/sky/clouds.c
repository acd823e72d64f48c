#include "clouds.h"

#include "sky/clouds.comp.h"
#include "sky/detail_noise.comp.h"
#include "sky/march.comp.h"
#include "sky/shadow.comp.h"
#include "sky/weather_map.comp.h"

static const struct gpu_pass weather_map_pass = {"rebuilds", &sky_weather_map_comp};
static const struct gpu_pass detail_noise_pass = {"rebuilds", &sky_detail_noise_comp, .is_banded = true};
static const struct gpu_pass shadow_pass = {"sky light", &sky_shadow_comp};
static const struct gpu_pass march_pass = {"clouds", &sky_march_comp};
static const struct gpu_pass resolve_pass = {"clouds", &sky_clouds_comp};

/* A cumulus forms and dissolves in half of this. */
static const double evolution_period_s = 1800;

/* A keyframe's stages. A slice takes as long as its longest ray, so each stage marches only some steps. As rays end,
 * the slices can hold more texels. */
static const struct march_stage {
	int end_step; /* a multiple of CLOUD_STRIDE; 0 for the final stage */
	double slice_texels;
} march_stages[] = {{10, 2e5}, {18, 2e5},   {26, 2e5}, {32, 2e5},  {38, 2e5}, {46, 2e5},
		    {56, 2e5}, {70, 2.5e5}, {90, 4e5}, {120, 8e5}, {0, 0.8e5}};

static bool create_keyframe_image(struct cloud_keyframe *keyframe, struct ocean_device *device, uint32_t width,
				  uint32_t height, struct ocean_error *error)
{
	struct gpu_pool pool = {.device = device};
	struct gpu_image *image = gpu_image_create(&pool, (struct gpu_image_desc){GPU_HALF_FORMAT, width, height});
	bool ok = gpu_pool_check(&pool, error);
	gpu_pool_clear(ok ? &keyframe->pool : &pool);
	if (ok)
		*keyframe = (struct cloud_keyframe){pool, image};
	return ok;
}

bool clouds_create(struct clouds *clouds, struct ocean_device *device, struct ocean_error *error)
{
	*clouds = (struct clouds){.pool.device = device};
	struct gpu_pool *pool = &clouds->pool;
	clouds->weather_map =
		gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, 512, 512, .sampler = GPU_REPEAT});
	clouds->detail_noise = gpu_image_create(
		pool, (struct gpu_image_desc){VK_FORMAT_R8G8B8A8_UNORM, 64, 64, .depth = 64, .sampler = GPU_REPEAT});
	clouds->shadow = gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, 384, 384});
	atmosphere_create(&clouds->next_atmosphere, pool);
	bool ok = gpu_pool_check(pool, error);
	for (int i = 0; ok && i < CLOUD_KEYFRAME_COUNT; i++)
		ok = create_keyframe_image(&clouds->keyframes[i], device, 1, 1, error);
	return ok;
}

void clouds_destroy(struct clouds *clouds)
{
	for (int i = 0; i < CLOUD_KEYFRAME_COUNT; i++)
		gpu_pool_clear(&clouds->keyframes[i].pool);
	gpu_pool_clear(&clouds->pool);
}

size_t clouds_get_memory_bytes(const struct clouds *clouds)
{
	size_t bytes = clouds->pool.local_bytes;
	for (int i = 0; i < CLOUD_KEYFRAME_COUNT; i++)
		bytes += clouds->keyframes[i].pool.local_bytes;
	return bytes;
}

void clouds_invalidate(struct clouds *clouds)
{
	clouds->has_noise = false;
	atmosphere_invalidate(&clouds->next_atmosphere);
	for (int i = 0; i < CLOUD_KEYFRAME_COUNT; i++)
		clouds->keyframes[i].params = (struct cloud_keyframe_params){};
}

static void get_drift_in_tiles(const struct cloud_drift *drift, double time_s, vec2 tiles)
{
	for (int axis = 0; axis < 2; axis++)
		tiles[axis] = (float)remainder(cloud_drift_get_offset_m(drift, axis, time_s) / WEATHER_TILE_M, 1);
}

void clouds_set_wind(struct clouds *clouds, const struct sea_settings *settings, double loop_s, double time_s)
{
	cloud_drift_set_wind(&clouds->drift, settings, loop_s, time_s);
	phase_set_period(&clouds->keyframe_clock, fit_period_to_loop(CLOUD_KEYFRAME_INTERVAL_S, loop_s), time_s);
	phase_set_period(&clouds->evolution, fit_slow_period_to_loop(evolution_period_s, loop_s), time_s);
}

double clouds_get_keyframe_time_s(const struct clouds *clouds, double time_s, int lookahead)
{
	return phase_get_time_s(
		&clouds->keyframe_clock,
		(double)(get_whole_cycles(phase_get_cycles(&clouds->keyframe_clock, time_s)) + lookahead));
}

static void generate_noise(struct clouds *clouds, struct gpu_commands *commands)
{
	if (clouds->has_noise)
		return;
	gpu_dispatch_in_bands(commands, &detail_noise_pass, 3,
			      &(struct gpu_arguments){.bindings = {{"volume", clouds->detail_noise}}});
	gpu_dispatch_over_image(commands, &weather_map_pass,
				&(struct gpu_arguments){.bindings = {{"weather_map", clouds->weather_map}}});
	gpu_submit_and_wait(commands);
	clouds->has_noise = true;
}

static float get_evolution_phase(const struct clouds *clouds, double time_s)
{
	return (float)get_cycle_fraction(phase_get_cycles(&clouds->evolution, time_s));
}

void clouds_update_shadow(struct clouds *clouds, struct gpu_commands *commands, double time_s, bool is_new_sky)
{
	/* From one keyframe to the next, a shadow's edge moves a few hundredths of a texel. */
	const CloudPush push = {.evolution_phase =
					get_evolution_phase(clouds, clouds_get_keyframe_time_s(clouds, time_s, 0))};
	if (!is_new_sky && push.evolution_phase == clouds->shadow_evolution_phase)
		return;
	clouds->shadow_evolution_phase = push.evolution_phase;
	generate_noise(clouds, commands);
	gpu_dispatch_over_image(commands, &shadow_pass,
				&(struct gpu_arguments){.bindings = {{"shadow", clouds->shadow},
								     {"weather_map", clouds->weather_map},
								     {"detail_noise", clouds->detail_noise}},
							GPU_PUSH(push)});
}

static void begin_next_keyframe(struct clouds *clouds, struct gpu_commands *commands, int64_t index,
				const struct cloud_keyframe_params *params)
{
	struct cloud_keyframe *keyframe = &clouds->keyframes[2];
	if (keyframe->image->desc.width != params->width || keyframe->image->desc.height != params->height) {
		gpu_submit_and_wait(commands);
		gpu_clear_frame_set(commands);
		if (gpu_is_recording(commands))
			create_keyframe_image(keyframe, commands->device, params->width, params->height,
					      &commands->error);
	}
	double time_s = phase_get_time_s(&clouds->keyframe_clock, (double)index);
	keyframe->index = index;
	keyframe->params = *params;
	keyframe->rendered_slice_count = 0;
	keyframe->push = (CloudPush){
		.window = params->window,
		.evolution_phase = get_evolution_phase(clouds, time_s),
	};
	get_drift_in_tiles(&clouds->drift, time_s, keyframe->push.drift_tiles);
	for (int axis = 0; axis < 2; axis++)
		keyframe->drift_offset_m[axis] = cloud_drift_get_offset_m(&clouds->drift, axis, time_s);
	clouds->next_progress = 0;
}

static int count_slices(const struct cloud_keyframe_params *params, const struct march_stage *stage)
{
	if (stage->end_step > 0 && params->sky.cloud_cover == 0)
		return 0;
	return (int)ceil(params->width * params->height / stage->slice_texels);
}

/* `load` is what the submission holds so far, in full slices. A new keyframe has new sky uniforms, and so needs a new
 * submission. */
static void reserve_submission_load(struct gpu_commands *commands, bool is_new_keyframe, double slice_load,
				    double *load)
{
	if (*load > 0 && (is_new_keyframe || *load + slice_load > 1)) {
		gpu_submit_and_wait(commands);
		*load = 0;
	}
	*load += slice_load;
}

static void render_slice(struct clouds *clouds, struct gpu_commands *commands, struct cloud_keyframe *keyframe,
			 double *load)
{
	CloudPush push = keyframe->push;
	const struct march_stage *stage = march_stages;
	for (push.slice = keyframe->rendered_slice_count++; push.slice >= count_slices(&keyframe->params, stage);
	     stage++) {
		push.slice -= count_slices(&keyframe->params, stage);
		push.first_step = stage->end_step;
	}
	push.slice_count = count_slices(&keyframe->params, stage);
	push.end_step = stage->end_step;
	reserve_submission_load(
		commands, keyframe->rendered_slice_count == 1,
		keyframe->params.width * keyframe->params.height / stage->slice_texels / push.slice_count, load);
	if (stage->end_step > 0)
		atmosphere_bind_uniforms(&clouds->next_atmosphere, commands, &keyframe->params.sky);
	else
		atmosphere_update(&clouds->next_atmosphere, commands, &keyframe->params.sky);
	generate_noise(clouds, commands);
	uint32_t column_count = (uint32_t)ceil((double)gpu_count_tiles(keyframe->params.width) / push.slice_count);
	gpu_dispatch(commands, stage->end_step > 0 ? &march_pass : &resolve_pass,
		     (struct gpu_groups){column_count, 2 * gpu_count_tiles(keyframe->params.height)},
		     &(struct gpu_arguments){.bindings = {{"clouds", keyframe->image},
							  {"weather_map", clouds->weather_map},
							  {"detail_noise", clouds->detail_noise}},
					     GPU_PUSH(push)});
}

static void render_due_slices(struct clouds *clouds, struct gpu_commands *commands, double *load)
{
	struct cloud_keyframe *keyframe = &clouds->keyframes[2];
	int slices = 0;
	for (size_t i = 0; i < COUNT_OF(march_stages); i++)
		slices += count_slices(&keyframe->params, &march_stages[i]);
	while (keyframe->rendered_slice_count < (int)(clouds->next_progress * slices + 0.5))
		render_slice(clouds, commands, keyframe, load);
}

static bool matches_keyframe(const struct cloud_keyframe *keyframe, int64_t index,
			     const struct cloud_keyframe_params *params)
{
	return keyframe->index == index && are_bytes_equal(&keyframe->params, params, sizeof(*params));
}

static void rotate_keyframes(struct clouds *clouds)
{
	const struct cloud_keyframe oldest = {clouds->keyframes[0].pool, clouds->keyframes[0].image};
	clouds->keyframes[0] = clouds->keyframes[1];
	clouds->keyframes[1] = clouds->keyframes[2];
	clouds->keyframes[2] = oldest;
	clouds->blend_weight = 0;
}

void clouds_advance(struct clouds *clouds, struct gpu_commands *commands,
		    const struct cloud_keyframe_params params[CLOUD_KEYFRAME_COUNT], double time_s,
		    double max_keyframes)
{
	const struct cloud_keyframe *earlier = &clouds->keyframes[0], *later = &clouds->keyframes[1];
	struct cloud_keyframe *next = &clouds->keyframes[2];
	double cycles = phase_get_cycles(&clouds->keyframe_clock, time_s);
	int64_t index = get_whole_cycles(cycles);
	bool is_immediate = isinf(max_keyframes);
	/* While the sky changes, the submission already holds a new spectrum. */
	for (double load = !clouds->is_on_schedule;; rotate_keyframes(clouds)) {
		bool has_pair =
			matches_keyframe(earlier, index, &params[0]) && matches_keyframe(later, index + 1, &params[1]);
		int lookahead = has_pair ? 2 : matches_keyframe(later, index, &params[0]);
		/* A catch-up keyframe keeps its parameters, or a sky that keeps changing would never complete one. */
		if ((is_immediate || !next->is_catching_up) &&
		    !matches_keyframe(next, index + lookahead, &params[lookahead])) {
			begin_next_keyframe(clouds, commands, index + lookahead, &params[lookahead]);
			next->is_catching_up = !has_pair;
		}
		double target_progress = has_pair ? get_cycle_fraction(cycles) : 1,
		       max_progress = clouds->next_progress + max_keyframes;
		clouds->next_progress = fmin(target_progress, max_progress);
		clouds->blend_weight =
			is_immediate ? target_progress : fmax(clouds->blend_weight, clouds->next_progress);
		max_keyframes = max_progress - clouds->next_progress;
		render_due_slices(clouds, commands, &load);
		if (has_pair || clouds->next_progress < 1) {
			clouds->is_on_schedule = has_pair && clouds->blend_weight == target_progress;
			return;
		}
	}
}

static CloudKeyframe get_displaced_keyframe(const struct clouds *clouds, const struct cloud_keyframe *keyframe,
					    double time_s)
{
	const CloudWindow window = keyframe->params.window;
	const float inner = (float)WINDOW_FRACTION, outer = 1 - inner;
	CloudKeyframe displaced = {
		window,
		{inner / window.half_width_turns, inner / (window.max_altitude - window.min_altitude)},
		{outer / (0.5f - window.half_width_turns), outer / (1 - window.max_altitude)}};
	const Sky *sky = &keyframe->params.sky;
	double height_m = fmax(fabs(sky->cloud_base_m + 0.2 * sky->cloud_thickness_m - sky->eye_height_m), 200);
	for (int axis = 0; axis < 2; axis++)
		displaced.displacement[axis] = (float)((cloud_drift_get_offset_m(&clouds->drift, axis, time_s) -
							keyframe->drift_offset_m[axis]) /
						       height_m);
	return displaced;
}

CloudInterpolation clouds_get_interpolation(const struct clouds *clouds, double time_s, double blend_weight)
{
	CloudInterpolation interpolation = {get_displaced_keyframe(clouds, &clouds->keyframes[0], time_s),
					    get_displaced_keyframe(clouds, &clouds->keyframes[1], time_s),
					    (float)blend_weight};
	get_drift_in_tiles(&clouds->drift, time_s, interpolation.drift_tiles);
	return interpolation;
}

void clouds_bind(struct clouds *clouds, struct gpu_commands *commands)
{
	gpu_bind_frame_texture(commands, FRAME_PREVIOUS_CLOUDS, clouds->keyframes[0].image);
	gpu_bind_frame_texture(commands, FRAME_NEXT_CLOUDS, clouds->keyframes[1].image);
	gpu_bind_frame_texture(commands, FRAME_CLOUD_SHADOW, clouds->shadow);
}
