#include "world.h"

#include "scene/dynamic_weather.h"
#include "shore/clearance.h"
#include "tiers.h"
#include "views.h"

/* Glints appear and fade about twice in this time. */
static constexpr double glint_period_s = 2.2;

bool world_create(struct world *world, struct ocean_device *device, struct ocean_error *error)
{
	world->pool.device = world->caustics.pool.device = world->meshes.pool.device = device;
	noise_textures_create(&world->noise, &world->pool);
	world->billboards = (struct billboards){{device}, billboards_create_indices(&world->pool), world->noise.image};
	return gpu_pool_check(&world->pool, error) && sky_create(&world->sky, device, error) &&
	       seafloor_create(&world->seafloor, device, error);
}

void world_destroy(struct world *world)
{
	gpu_pool_clear(&world->waves.pool);
	sky_destroy(&world->sky);
	seafloor_destroy(&world->seafloor);
	gpu_pool_clear(&world->caustics.pool);
	meshes_destroy(&world->meshes);
	billboard_textures_clear(&world->billboards.textures);
	gpu_pool_clear(&world->pool);
}

size_t world_get_memory_bytes(const struct world *world)
{
	return world->pool.local_bytes + world->waves.pool.local_bytes + sky_get_memory_bytes(&world->sky) +
	       seafloor_get_memory_bytes(&world->seafloor) + world->caustics.pool.local_bytes +
	       world->meshes.pool.local_bytes + billboard_textures_get_memory_bytes(&world->billboards.textures);
}

bool world_set_meshes_enabled(struct world *world, bool is_enabled, struct ocean_error *error)
{
	if (is_enabled && world->meshes.textures)
		return true;
	meshes_destroy(&world->meshes);
	world->mesh_scenes = (struct mesh_scenes){};
	return !is_enabled || meshes_create(&world->meshes, error);
}

void world_invalidate(struct world *world)
{
	world->noise.is_generated = world->waves.has_spectrum = world->caustics.are_sums_clear = false;
	world->meshes.has_textures = false;
	billboard_textures_clear(&world->billboards.textures);
	sky_invalidate(&world->sky);
	seafloor_invalidate(&world->seafloor);
}

static struct sea_inputs get_sea_inputs(const struct frame_params *params)
{
	return (struct sea_inputs){get_sea_settings(&params->settings), params->outgoing_seed_weight};
}

static struct sky_params get_sky_params(const struct frame_params *params)
{
	const struct ocean_settings *settings = &params->settings;
	const struct shore_settings shore = get_shore_settings(settings);
	const Coast coast = compute_coast(&shore, settings->depth_m);
	struct camera_settings camera = get_camera_settings(settings);
	camera.camera_height_m = clamp_camera_height_m(&coast, camera);
	return (struct sky_params){
		.settings = get_sky_settings(settings),
		.camera = camera,
		.wind_speed_mps = settings->wind_speed_mps,
		.seed = settings->seed,
		.outgoing_seed = params->outgoing_seed,
		.outgoing_seed_weight = params->outgoing_seed_weight,
		.shadow_blur = params->shadow_blur,
	};
}

void world_build_spectrum(struct world *world, struct frame_context *context, struct waves *waves)
{
	world->sea_inputs = get_sea_inputs(&context->params);
	SeaState sea = compute_sea_state(&world->sea_inputs.settings, waves->grid);
	sea.outgoing_seed = (uint32_t)context->params.outgoing_seed;
	sea.outgoing_weight = (float)context->params.outgoing_seed_weight;
	waves_set_sea(waves, &context->commands, &sea, &world->waves, context->animator.anchor.sea_s);
}

void world_update_spectrum(struct world *world, struct frame_context *context)
{
	const struct animator *animator = &context->animator;
	const struct sea_inputs inputs = get_sea_inputs(&context->params);
	if (waves_set_loop(&world->waves, animator->loop_s, animator->anchor.sea_s) || !world->waves.has_spectrum ||
	    !are_bytes_equal(&inputs, &world->sea_inputs, sizeof(inputs))) {
		world_build_spectrum(world, context, &world->waves);
		/* On a paused sea, old foam would never decay. */
		if (context->is_discontinuous || animator->time_scale == 0)
			world->waves.has_foam = false;
	}
	surf_clock_set_sea(&world->surf, &world->waves.sea, animator->loop_s,
			   context->is_discontinuous ? animator->anchor.sea_s : animator->now.sea_s);
}

static void update_phases(struct world *world, const struct frame_context *context)
{
	double loop_s = context->animator.loop_s, anchor_s = context->animator.anchor.sea_s;
	const struct sea_settings sea = get_cloud_wind(&context->params.settings);
	phase_set_period(&world->glints, fit_period_to_loop(glint_period_s, loop_s), anchor_s);
	particles_set_loop(&world->particles, loop_s, anchor_s);
	rain_set_loop(&world->rain, loop_s, anchor_s);
	lightning_set_clock(&world->lightning, loop_s, context->animator.time_scale, anchor_s);
	clouds_set_wind(&world->sky.clouds, &sea, loop_s, anchor_s);
}

static void advance_clouds(struct world *world, struct frame_context *context)
{
	struct clouds *clouds = &world->sky.clouds;
	const struct time_point now = context->animator.now, last = world->last_update;
	const struct ocean_settings *settings = &context->params.settings;
	double max_keyframes = fmax((now.caller_s - last.caller_s) / CLOUD_CATCH_UP_S,
				    2 * (now.sea_s - last.sea_s) / clouds->keyframe_clock.period_s);
	bool is_immediate = context->is_discontinuous || now.caller_s < last.caller_s || max_keyframes >= 1;
	struct cloud_keyframe_params keyframes[CLOUD_KEYFRAME_COUNT];
	for (int lookahead = 0; lookahead < CLOUD_KEYFRAME_COUNT; lookahead++) {
		const struct frame_params params = animator_get_frame_params(
			&context->animator, clouds_get_keyframe_time_s(clouds, now.sea_s, lookahead),
			is_immediate ? 0 : 2 * CLOUD_CATCH_UP_S);
		const struct sky_params sky = get_sky_params(&params);
		keyframes[lookahead] =
			compute_cloud_keyframe_params(&sky, context->width, context->height,
						      get_tier(settings)->cloud_scale * settings->render_scale);
	}
	clouds_advance(clouds, &context->commands, keyframes, now.sea_s, is_immediate ? INFINITY : max_keyframes);
}

void world_compile_async(const struct world *world, const struct frame_context *context)
{
	struct world world_copy = *world;
	struct frame_context dry_run = {gpu_create_dry_run(context->commands.device),
					context->animator,
					context->params,
					context->width,
					context->height,
					.is_discontinuous = true};
	noise_textures_generate(&world_copy.noise, &dry_run.commands);
	world_update_spectrum(&world_copy, &dry_run);
	world_update(&world_copy, &dry_run);
	if (seafloor_is_building(&world->seafloor))
		(void)seafloor_compile_async(&world->seafloor);
}

void world_update(struct world *world, struct frame_context *context)
{
	struct gpu_commands *commands = &context->commands;
	double sea_s = context->animator.now.sea_s;
	const struct sky_params sky = get_sky_params(&context->params);
	update_phases(world, context);
	advance_clouds(world, context);
	/* After a jump, each of these steps fills a submission. */
	if (context->is_discontinuous)
		gpu_submit_and_wait(commands);
	sky_update_lighting(&world->sky, commands, &sky, sea_s);
	if (context->is_discontinuous)
		gpu_submit_and_wait(commands);
	if (view_shows_foam((enum view)context->params.settings.view))
		waves_advance_foam(&world->waves, commands, sea_s, FOAM_WARMUP_TICKS);
	world->last_update = context->animator.now;
}
