/* The public functions of an ocean: its lifetime, its settings and its frames. */
#include "events.h"
#include "gpu/transfers.h"
#include "legend.h"
#include "ocean_internal.h"
#include "scene/clock.h"
#include "settings/billboard_list.h"

#include <stdlib.h>
#include <time.h>

/* Always listed, and in this order. A pass may declare another name, which follows these once it has run. */
static const struct ocean_pass_time listed_timers[] = {
	{"rebuilds"},
	{"clouds"},
	{"sky light"},
	{"foam tick"},
	{"wave step", .is_simulation = true},
	{"filter maps"},
	{"caustics"},
	{"surface", .is_graphics = true},
	{"floor", .is_graphics = true},
	{"structures", .is_graphics = true},
	{"spray", .is_graphics = true},
	{"god rays"},
	{"shade"},
	{"finish"},
};

const char *ocean_version(void)
{
	return OCEAN_VERSION;
}

struct ocean *ocean_create(struct ocean_device *device, const struct ocean_settings *settings,
			   struct ocean_error *error)
{
	struct ocean *ocean = allocate_zeroed(sizeof(*ocean), error);
	if (!ocean)
		return nullptr;
	ocean_set_date(ocean, (double)time(nullptr));
	struct gpu_commands *commands = &ocean->context.commands;
	bool ok = renderer_create(&ocean->renderer, device, error) && world_create(&ocean->world, device, error) &&
		  gpu_commands_init(commands, device, error);
	for (size_t i = 0; i < COUNT_OF(listed_timers); i++)
		*gpu_timers_find(&commands->timers, listed_timers[i].name) = listed_timers[i];
	if (ok && ocean_configure(ocean, settings, error))
		return ocean;
	ocean_destroy(ocean);
	return nullptr;
}

void ocean_destroy(struct ocean *ocean)
{
	if (!ocean)
		return;
	gpu_commands_destroy(&ocean->context.commands);
	pending_update_free(&ocean->update);
	world_destroy(&ocean->world);
	renderer_destroy(&ocean->renderer);
	free(ocean);
}

void ocean_cancel(struct ocean *ocean)
{
	ocean->context.commands.is_cancelled = true;
}

bool ocean_configure(struct ocean *ocean, const struct ocean_settings *settings, struct ocean_error *error)
{
	return pending_update_apply_now(&ocean->update, &ocean->world, &ocean->context, settings, error);
}

void ocean_start_transition(struct ocean *ocean, const struct ocean_settings *settings,
			    const struct ocean_transition_desc *desc)
{
	pending_update_request_transition(&ocean->update, settings, desc);
}

void ocean_prepare_transition(struct ocean *ocean, const struct ocean_settings *settings)
{
	const struct ocean_stats stats = ocean_stats(ocean);
	if (!stats.is_building && !stats.is_gliding)
		pending_update_prepare(&ocean->update, settings);
}

void ocean_glide(struct ocean *ocean, const struct ocean_settings *settings)
{
	ocean_start_transition(ocean, settings, &(struct ocean_transition_desc){});
}

void ocean_set_date(struct ocean *ocean, double unix_s)
{
	if (isfinite(unix_s))
		ocean->context.animator.date_s = clamp(unix_s, -1e11, 1e11);
}

void ocean_set_billboard_reader(struct ocean *ocean, ocean_billboard_reader *read_frame, void *context)
{
	ocean->world.billboards.read_frame = read_frame;
	ocean->world.billboards.reader_context = context;
}

double ocean_get_billboard_aspect_ratio(const struct ocean *ocean, const struct ocean_billboard *billboard,
					struct ocean_error *error)
{
	const struct billboard_texture *texture =
		billboard_textures_find(&ocean->world.billboards.textures, get_billboard_content_id(billboard));
	if (texture && texture->error.status)
		copy_error(error, &texture->error);
	return texture && texture->image ? billboard_texture_get_aspect_ratio(texture) : 0;
}

struct ocean_clock ocean_get_clock(const struct ocean *ocean)
{
	return capture_clock(&ocean->context.animator, &ocean->world.sky.clouds.drift);
}

struct ocean_phases ocean_get_phases(const struct ocean *ocean)
{
	const struct world *world = &ocean->world;
	const struct ocean_clock clock = animator_get_clock(&ocean->context.animator);
	struct ocean_phases phases = {clock.time_s, clock.sea_s, clock.camera_cycles, clock.weather_cycles};
	if (!ocean->has_rendered)
		return phases;
	phases.lightning_cycles = phase_get_cycles(&world->lightning.slots, clock.sea_s);
	for (int i = 0; i < SURF_TRAIN_COUNT; i++)
		phases.surf_cycles[i] = phase_get_cycles(&world->surf.trains[i], clock.sea_s);
	memcpy(phases.events, world->events.events, sizeof(phases.events));
	return phases;
}

void ocean_set_clock(struct ocean *ocean, struct ocean_clock clock)
{
	restore_clock(&ocean->context.animator, &ocean->world.sky.clouds.drift, &clock);
	if (!ocean->world.waves.has_spectrum)
		waves_set_loop(&ocean->world.waves, ocean->context.animator.loop_s, 0);
	ocean->world.surf = (struct surf_clock){};
	ocean->update.geometry.fade = (struct cross_fade){};
	ocean->context.is_discontinuous = true;
}

bool ocean_finish_commands(struct ocean *ocean, struct ocean_error *error)
{
	if (gpu_finish(&ocean->context.commands, error))
		return true;
	ocean->has_rendered = ocean->update.incoming_waves.waves.has_spectrum = false;
	ocean->context.is_discontinuous = true;
	world_invalidate(&ocean->world);
	return false;
}

static void update_world(struct ocean *ocean, bool completes_seafloor)
{
	struct frame_context *context = &ocean->context;
	struct world *world = &ocean->world;
	noise_textures_generate(&world->noise, &context->commands);
	world_update_spectrum(world, context);
	incoming_waves_warm_up(&ocean->update.incoming_waves, world, context);
	pending_update_build_seafloor(&ocean->update, world, context, completes_seafloor);
	world_update(world, context);
	context->is_discontinuous = false;
}

static void update_legend(const struct ocean *ocean)
{
	const struct frame_context *context = &ocean->context;
	const struct legend_data data = {(enum view)context->params.settings.view, &ocean->world.waves.sea,
					 &ocean->world.fft_report, ocean_stats(ocean),
					 ocean->world.seafloor.current.has_seafloor};
	draw_legend(ocean->renderer.legend, &data, (int)context->width, (int)context->height);
}

/* A frame that follows no transition would otherwise compile its pipelines one after another. */
static void compile_frame_async(const struct ocean *ocean)
{
	const struct frame_context *context = &ocean->context;
	const struct scene scene = compose_scene(&context->params, &ocean->update.geometry.current,
						 has_seafloor(&context->params.settings));
	(void)compile_frame_passes_async(context, &ocean->world, &scene, false);
	world_compile_async(&ocean->world, context);
}

static bool render_frame(struct ocean *ocean, struct ocean_target *target, uint32_t width, uint32_t height,
			 double time_s, struct ocean_error *error)
{
	struct frame_context *context = &ocean->context;
	context->is_discontinuous |= width != context->width || height != context->height;
	context->width = width;
	context->height = height;
	context->hdr_peak = target ? target->hdr_peak : 0;
	const struct render_request request = {context, &ocean->world, &ocean->update.geometry, target};
	if (!pending_update_advance(&ocean->update, &ocean->world, context, time_s, error))
		return false;
	advance_events(&ocean->update, &ocean->world, context);
	struct billboards *billboards = &ocean->world.billboards;
	if (!renderer_allocate(&ocean->renderer, &request, error))
		return false;
	if (!billboards_read_contents(billboards, context, &ocean->update.requested,
				      !ocean->update.uses_transition || !ocean->has_rendered, error)) {
		/* They may point to the reader's frames. */
		billboard_textures_clear(&billboards->textures);
		return false;
	}

	if (context->is_discontinuous)
		compile_frame_async(ocean);
	gpu_begin(&context->commands);
	billboards_upload_contents(billboards, context);
	update_world(ocean, !target || !ocean->has_rendered);
	if (target && context->params.settings.view != VIEW_FINAL)
		update_legend(ocean);
	renderer_record(&ocean->renderer, &request);
	if (!ocean_finish_commands(ocean, error))
		return false;
	ocean->has_rendered = true;
	for (size_t i = 0; i < OCEAN_MAX_PASSES; i++)
		ocean->pass_ms[i] = context->commands.timers.totals[i].ms;
	return true;
}

bool ocean_render(struct ocean *ocean, struct ocean_target *target, double time_s, struct ocean_error *error)
{
	return render_frame(ocean, target, target->image->desc.width, target->image->desc.height, time_s, error);
}

bool ocean_render_linear(struct ocean *ocean, uint32_t width, uint32_t height, double time_s, float *rgb,
			 struct ocean_error *error)
{
	return target_check_size(width, height, error) && render_frame(ocean, nullptr, width, height, time_s, error) &&
	       gpu_read_image(&ocean->context.commands, ocean->renderer.intermediate_targets.primary, 0, 3, rgb, error);
}

struct ocean_stats ocean_stats(const struct ocean *ocean)
{
	const struct world *world = &ocean->world;
	const struct animator *animator = &ocean->context.animator;
	const struct gpu_timers *timers = &ocean->context.commands.timers;
	struct ocean_stats stats = {
		.pass_count = timers->count,
		.memory_bytes = world_get_memory_bytes(world) + renderer_get_memory_bytes(&ocean->renderer) +
				ocean->update.incoming_waves.waves.pool.local_bytes,
		.is_building = (ocean->update.is_waiting && ocean->update.preparation == PREPARATION_NONE) ||
			       seafloor_is_building(&world->seafloor) || event_list_is_compiling(&world->events) ||
			       billboards_is_loading(&world->billboards),
		.wave_height_m = world->waves.sea.height_m,
		.is_gliding = animator_is_in_transition(animator) || !world->sky.clouds.is_on_schedule ||
			      cross_fade_get_outgoing_weight(ocean->update.geometry.fade, animator->now.caller_s) > 0,
	};
	if (ocean->has_rendered) {
		const DerivedFrameConstants *constants =
			&((const FrameUniforms *)ocean->renderer.uniforms->mapped)->derived_constants;
		stats.eye_height_m = constants->eye_height_m;
		stats.metered_ev100 = constants->metered_ev100;
	}
	for (size_t i = 0; i < timers->count; i++) {
		stats.passes[i] = timers->totals[i];
		stats.passes[i].ms = ocean->pass_ms[i];
	}
	for (int test = 0; test < FFT_TEST_COUNT; test++)
		stats.fft_error = fmax(stats.fft_error, world->fft_report.errors[test]);
	return stats;
}
