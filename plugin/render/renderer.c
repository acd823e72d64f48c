#include "renderer.h"

#include "clock.h"
#include "globals.h"
#include "interop/texture.h"
#include "plugin.h"

int get_ocean_count(void)
{
	return globals.ocean_count;
}

void source_renderer_init(struct source_renderer *renderer, struct contents *contents, struct ocean_clock clock)
{
	*renderer = (struct source_renderer){.clock = clock, .feeds = {contents}};
	pthread_mutex_init(&renderer->ocean_mutex, nullptr);
}

static void replace_ocean(struct source_renderer *renderer, struct ocean *ocean)
{
	pthread_mutex_lock(&renderer->ocean_mutex);
	struct ocean *old_ocean = renderer->ocean;
	renderer->ocean = ocean;
	pthread_mutex_unlock(&renderer->ocean_mutex);
	globals.ocean_count += (ocean != nullptr) - (old_ocean != nullptr);
	ocean_destroy(old_ocean);
}

void source_renderer_cancel(struct source_renderer *renderer)
{
	pthread_mutex_lock(&renderer->ocean_mutex);
	renderer->is_cancelled = true;
	if (renderer->ocean)
		ocean_cancel(renderer->ocean);
	pthread_mutex_unlock(&renderer->ocean_mutex);
}

static void replace_output(struct source_renderer *renderer, struct swapchain *swapchain, gs_texture_t *kept_frame,
			   bool is_hdr)
{
	struct swapchain *old_swapchain = renderer->swapchain;
	if (!old_swapchain && !renderer->kept_frame && !swapchain && !kept_frame)
		return;
	obs_enter_graphics();
	gs_texture_destroy(renderer->kept_frame);
	renderer->swapchain = swapchain;
	renderer->kept_frame = kept_frame;
	renderer->is_hdr = is_hdr;
	obs_leave_graphics();
	swapchain_destroy(old_swapchain);
}

void source_renderer_set_kept_frame(struct source_renderer *renderer, gs_texture_t *texture)
{
	replace_output(renderer, nullptr, texture, false);
}

static bool create_ocean(struct source_renderer *renderer, const struct ocean_settings *settings,
			 struct ocean_error *error)
{
	if (!renderer->shared_device)
		renderer->shared_device = shared_device_acquire(error);
	if (renderer->shared_device && !renderer->is_cancelled)
		replace_ocean(renderer, ocean_create(renderer->shared_device->device, settings, error));
	return renderer->ocean;
}

static bool update_ocean(struct source_renderer *renderer, const struct render_job *job, struct ocean_error *error)
{
	if (renderer->ocean && job->update_mode != UPDATE_IMMEDIATE) {
		if (job->update_mode == UPDATE_TRANSITION)
			ocean_start_transition(
				renderer->ocean, job->settings,
				&(struct ocean_transition_desc){job->transition_s, &job->automation_clock});
		return true;
	}
	if (!(renderer->ocean ? ocean_configure(renderer->ocean, job->settings, error)
			      : create_ocean(renderer, job->settings, error)))
		return false;
	ocean_set_clock(renderer->ocean,
			merge_clocks(renderer->clock, job->automation_clock, job->settings, job->time_s));
	return true;
}

/* An event for a hidden source is dropped, or it would show whenever the source next does. */
static void apply_event_requests(struct ocean *ocean, const struct render_job *job)
{
	for (enum ocean_event_type type = OCEAN_EVENT_NONE + 1; type < OCEAN_EVENT_COUNT; type++) {
		if (job->events.stops[type])
			ocean_stop_event(ocean, type);
		if (job->events.seeds[type] > 0 && job->update_mode != UPDATE_IMMEDIATE)
			ocean_start_event(ocean, type, job->events.seeds[type]);
	}
}

static enum render_result render_into(struct source_renderer *renderer, struct swapchain *swapchain,
				      const struct render_job *job, struct ocean_error *error)
{
	struct ocean_target *target = swapchain_acquire(swapchain);
	if (!target)
		return RENDER_DEFERRED;
	/* After a kept frame, the billboards would otherwise vanish until their sources' first frames. */
	const struct feed_job feed_job = {renderer->shared_device->device, swapchain_get_method(swapchain),
					  .is_live = job->update_mode != UPDATE_IMMEDIATE,
					  .is_blocking = !renderer->swapchain};
	if (!feeds_render_frame(&renderer->feeds, feed_job, renderer->ocean, target, job->time_s, error)) {
		swapchain_discard(swapchain);
		return RENDER_FAILED;
	}
	contents_record_images(renderer->feeds.contents, renderer->ocean, job->settings);
	renderer->clock = ocean_get_clock(renderer->ocean);
	return swapchain_present(swapchain, error) ? RENDER_DONE : RENDER_FAILED;
}

static enum render_result render_frame(struct source_renderer *renderer, const struct render_job *job,
				       struct ocean_error *error)
{
	if (!update_ocean(renderer, job, error) || renderer->is_cancelled)
		return RENDER_FAILED;
	ocean_set_date(renderer->ocean, job->date_s);
	apply_event_requests(renderer->ocean, job);
	if (job->next_settings)
		ocean_prepare_transition(renderer->ocean, job->next_settings);
	const struct ocean_target_desc desc = {(uint32_t)get_setting(job->settings, "width"),
					       (uint32_t)get_setting(job->settings, "height"),
					       .hdr_peak = job->hdr_peak};
	if (renderer->swapchain && swapchain_matches(renderer->swapchain, desc))
		return render_into(renderer, renderer->swapchain, job, error);

	/* What is on air stays until the new swapchain has a frame. */
	struct swapchain *swapchain =
		swapchain_create(renderer->shared_device->device, desc, &renderer->sharing, error);
	enum render_result result = swapchain ? render_into(renderer, swapchain, job, error) : RENDER_FAILED;
	if (result == RENDER_DONE)
		replace_output(renderer, swapchain, nullptr, desc.hdr_peak > 0);
	else
		swapchain_destroy(swapchain);
	return result;
}

enum render_result source_renderer_render(struct source_renderer *renderer, const struct render_job *job,
					  struct ocean_error *error)
{
	enum render_result result = render_frame(renderer, job, error);
	if (result == RENDER_DONE && renderer->feeds.is_frame_complete)
		renderer->has_frame = true;
	return result == RENDER_FAILED && renderer->is_cancelled ? RENDER_DEFERRED : result;
}

bool source_renderer_advance(struct source_renderer *renderer)
{
	return renderer->swapchain && swapchain_advance(renderer->swapchain);
}

gs_texture_t *source_renderer_get_texture(struct source_renderer *renderer)
{
	if (!renderer->swapchain)
		return renderer->kept_frame;
	if (!swapchain_get_texture(renderer->swapchain))
		swapchain_advance(renderer->swapchain);
	return swapchain_get_texture(renderer->swapchain);
}

bool source_renderer_has_lost_frame(const struct source_renderer *renderer)
{
	return renderer->swapchain && swapchain_is_lost(renderer->swapchain);
}

gs_texture_t *source_renderer_get_last_frame(struct source_renderer *renderer)
{
	if (!renderer->swapchain || source_renderer_has_lost_frame(renderer))
		return nullptr;
	obs_enter_graphics();
	if (gs_get_context())
		source_renderer_advance(renderer);
	gs_texture_t *texture = swapchain_get_texture(renderer->swapchain);
	obs_leave_graphics();
	return texture;
}

/* Through main memory, because libobs restores only a texture's initial data after a Direct3D reset. */
static gs_texture_t *copy_texture(gs_texture_t *texture)
{
	obs_enter_graphics();
	uint32_t width = gs_texture_get_width(texture), height = gs_texture_get_height(texture);
	enum gs_color_format format = gs_texture_get_color_format(texture);
	obs_leave_graphics();
	uint8_t *pixels = texture_read_pixels(texture, width, height, format);
	obs_enter_graphics();
	gs_texture_t *copy =
		pixels ? gs_texture_create(width, height, format, 1, (const uint8_t **)&pixels, 0) : nullptr;
	obs_leave_graphics();
	bfree(pixels);
	return copy;
}

static void release_resources(struct source_renderer *renderer, bool keeps_frame)
{
	replace_ocean(renderer, nullptr);
	feeds_clear(&renderer->feeds);
	gs_texture_t *frame = keeps_frame ? source_renderer_get_last_frame(renderer) : nullptr;
	if (renderer->swapchain || !keeps_frame)
		replace_output(renderer, nullptr, frame ? copy_texture(frame) : nullptr, renderer->is_hdr);
	shared_device_release(renderer->shared_device);
	renderer->shared_device = nullptr;
}

void source_renderer_release_gpu_resources(struct source_renderer *renderer)
{
	release_resources(renderer, true);
}

void source_renderer_destroy(struct source_renderer *renderer)
{
	release_resources(renderer, false);
	pthread_mutex_destroy(&renderer->ocean_mutex);
}
