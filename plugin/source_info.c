/* The source's libobs callbacks. Those on OBS's graphics thread only signal other threads and draw a texture. */
#include "source_info.h"

#include "billboards/children.h"
#include "billboards/references.h"
#include "interop/texture.h"
#include "origin_fallback.h"
#include "ui/billboard_properties.h"
#include "ui/controls.h"
#include "ui/cue_properties.h"
#include "ui/hotkeys.h"
#include "ui/properties.h"
#include "ui/remote.h"

#include <math.h>

static constexpr uint64_t repeat_report_period_ns = 5000000000;
static constexpr uint64_t clock_write_period_ns = 1000000000;

static const char *get_name(void *unused)
{
	return obs_module_text("source");
}

static void get_defaults(obs_data_t *data)
{
	for_each_param (param) {
		double value = get_initial_value(param);
		if (param->type == OCEAN_PARAM_NUMBER)
			obs_data_set_default_double(data, param->key, value);
		else if (param->type == OCEAN_PARAM_INTEGER)
			obs_data_set_default_int(data, param->key, (long long)value);
		else if (param->type == OCEAN_PARAM_SWITCH)
			obs_data_set_default_bool(data, param->key, value != 0);
		else if (param->type != OCEAN_PARAM_LIST)
			obs_data_set_default_string(data, param->key, param->names ? param->names[(int)value] : "");
	}
}

static void *create_source(obs_data_t *data, obs_source_t *handle)
{
	struct source *source = source_create(handle);
	if (source) {
		set_cue_editor_defaults(data);
		set_billboard_editor_defaults(data);
		hotkeys_register_for_source(handle);
		remote_add_procedures(source);
	}
	return source;
}

static void destroy_source(void *source)
{
	children_stop(source);
	source_destroy(source);
}

static void update_source(void *context, obs_data_t *data)
{
	store_request_update(((struct source *)context)->store);
}

static void load_source(void *context, obs_data_t *data)
{
	sound_handle_load(((struct source *)context)->sound);
}

static void save_source(void *context, obs_data_t *data)
{
	struct source *source = context;
	/* An open dialog would take a new clock for an unsaved edit. */
	store_prepare_save(source->store, source->dialog.open_count == 0);
	sound_prepare_save(source->sound);
}

static uint32_t get_width(void *context)
{
	return ((struct source *)context)->width;
}

static uint32_t get_height(void *context)
{
	return ((struct source *)context)->height;
}

static bool is_awaiting_first_frame(const struct source *source)
{
	return source->fallback.origin && !worker_get_renderer(source->worker)->has_frame;
}

static enum gs_color_space get_color_space(void *context, size_t count, const enum gs_color_space *preferred)
{
	struct source *source = context;
	bool is_hdr =
		is_awaiting_first_frame(source) ? source->fallback.is_hdr : worker_get_renderer(source->worker)->is_hdr;
	return is_hdr ? GS_CS_709_EXTENDED : GS_CS_SRGB;
}

static float get_hdr_peak(void)
{
	struct obs_video_info video;
	bool is_hdr = obs_get_video_info(&video) &&
		      (video.colorspace == VIDEO_CS_2100_PQ || video.colorspace == VIDEO_CS_2100_HLG);
	return is_hdr ? fmaxf(obs_get_video_hdr_nominal_peak_level() / obs_get_video_sdr_white_level(), 1) : 0;
}

/* OBS's frames for each of ours, so that the pace is even. */
static int get_frame_stride(double max_fps)
{
	return max_fps > 0 ? (int)ceil(0.999e9 / (double)obs_get_frame_interval_ns() / max_fps) : 1;
}

static void report_changes(struct source *source, unsigned status_revision, uint64_t now_ns)
{
	unsigned report_revision =
			 store_get_report_revision(source->store) + sequence_get_report_revision(source->sequence),
		 revision = status_revision + report_revision;
	long repeat_count = source->repeated_frame_count;
	if (revision != source->reported_revision || (repeat_count != source->reported_repeat_count &&
						      now_ns - source->reported_ns >= repeat_report_period_ns)) {
		remote_emit_status_event(source);
		source->reported_revision = revision;
		source->reported_repeat_count = repeat_count;
		source->reported_ns = now_ns;
	}
	if (dialog_state_needs_rebuild(&source->dialog, status_revision, report_revision))
		obs_source_update_properties(source->handle);
}

/* OBS's frame times are exact multiples of its interval, unlike the tick's float. */
static void tick_source(void *context, float seconds)
{
	struct source *source = context;
	uint64_t now_ns = obs_get_video_frame_time();
	bool is_drawn_by_duplicate = atomic_exchange(&source->is_drawn_by_duplicate, false);
	source->is_first_draw = source->is_showing = is_drawn_by_duplicate || obs_source_showing(source->handle);
	source->is_frame_pending &= source->is_showing;
	if (source->is_showing)
		timeline_advance(source->timeline, source->last_tick_ns, now_ns);
	bool is_on_program = timeline_update_activity(source->timeline, obs_source_active(source->handle),
						      source->last_tick_ns, now_ns);
	source->last_tick_ns = now_ns;
	sound_tick(source->sound, timeline_get_time_s(source->timeline), now_ns, obs_source_active(source->handle));

	const struct tick_output output =
		worker_tick(source->worker, (struct tick_input){timeline_get_time_s(source->timeline), get_hdr_peak(),
								source->is_showing});
	int stride = get_frame_stride(output.max_fps),
	    off_program_stride = is_drawn_by_duplicate || obs_source_active(source->handle)
					 ? 1
					 : get_frame_stride(output.off_program_fps);
	source->frame_stride = stride > off_program_stride ? stride : off_program_stride;

	/* An open dialog would take a new clock for an unsaved change. */
	if (source->is_showing && source->dialog.open_count == 0 &&
	    now_ns - source->clock_written_ns >= clock_write_period_ns) {
		store_request_clock_write(source->store);
		source->clock_written_ns = now_ns;
	}
	store_tick(source->store);
	sequence_tick(source->sequence, output.shown_revision, is_on_program);
	for (struct ocean_trigger_notification notification;
	     sequence_pop_notification(source->sequence, &notification);)
		remote_emit_trigger_notification(source, &notification);
	children_tick(source);
	report_changes(source, output.status_revision + source->contents->revision, now_ns);
}

static void render_source(void *context, gs_effect_t *effect)
{
	struct source *source = context;
	bool needs_fallback = is_awaiting_first_frame(source);
	gs_texture_t *texture = source_advance_frame(source);
	if (!(needs_fallback && origin_fallback_draw(&source->fallback, source->width, source->height)) && texture)
		texture_draw(texture, source->width, source->height);
}

struct obs_source_info ocean_source_info = {
	.id = SOURCE_ID,
	.type = OBS_SOURCE_TYPE_INPUT,
	.output_flags = OBS_SOURCE_VIDEO | OBS_SOURCE_AUDIO | OBS_SOURCE_SRGB | OBS_SOURCE_INTERACTION,
	.icon_type = OBS_ICON_TYPE_IMAGE,
	.get_name = get_name,
	.create = create_source,
	.destroy = destroy_source,
	.update = update_source,
	.load = load_source,
	.save = save_source,
	.missing_files = references_list_missing_files,
	.get_defaults = get_defaults,
	.get_properties = properties_create,
	.get_width = get_width,
	.get_height = get_height,
	.video_get_color_space = get_color_space,
	.video_tick = tick_source,
	.video_render = render_source,
	.mouse_click = controls_handle_click,
	.mouse_move = controls_handle_move,
	.mouse_wheel = controls_handle_wheel,
};
