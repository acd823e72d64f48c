#include "notes.h"

#include "text.h"

#include <math.h>
#include <util/dstr.h>

void add_note(obs_properties_t *group, const char *name, enum obs_text_info_type type, char *text)
{
	/* The dialog renders anything that looks like markup as markup. */
	struct dstr plain = {};
	dstr_init_move_array(&plain, text);
	dstr_replace(&plain, "<", "‹");
	dstr_replace(&plain, "&lt;", "& lt;");
	obs_property_text_set_info_type(obs_properties_add_text(group, name, plain.array, OBS_TEXT_INFO), type);
	dstr_free(&plain);
}

void add_button(obs_properties_t *group, struct source *source, const char *name, obs_property_clicked_t handler,
		bool is_visible)
{
	obs_property_set_visible(obs_properties_add_button2(group, name, obs_module_text(name), handler, source),
				 source && is_visible);
}

static void append_line(struct dstr *lines, char *line)
{
	dstr_catf(lines, "%s%s", lines->len ? "\n" : "", line);
	bfree(line);
}

static void append_sharing(struct dstr *lines, const struct render_status *status)
{
	static const char *const locale_keys[] = {
		[SHARING_ZERO_COPY] = "status.zero_copy",
		[SHARING_GPU_COPY] = "status.gpu_copy",
		[SHARING_CPU_COPY] = "status.cpu_copy",
	};
	const struct sharing_report *sharing = &status->sharing;
	append_line(lines, format_localized_text(locale_keys[sharing->mode], status->gpu_name, sharing->errors));
	/* Only Direct3D has a choice of handles. */
	if (strcmp(sharing->handle_type, "nt") == 0 || strcmp(sharing->handle_type, "kmt") == 0)
		append_line(lines,
			    format_localized_text("status.handle_type", *sharing->handle_type == 'n' ? "NT" : "KMT"));
	if (sharing->mode == SHARING_ZERO_COPY && *sharing->errors)
		append_line(lines, format_localized_text("status.refused", sharing->errors));
}

char *format_status(const struct render_status *status)
{
	if (status->failure.status)
		return format_localized_text("status.failed", status->failure.message);
	if (status->sharing.mode == SHARING_NONE)
		return format_localized_text("status.starting");

	char cost[32], scale[32], rate[32];
	snprintf(cost, sizeof(cost), "%.2f", status->frame_ms);
	snprintf(scale, sizeof(scale), "%.0f", 100 * status->render_scale);
	snprintf(rate, sizeof(rate), "%.0f", status->max_fps);
	const char *const arguments[4] = {get_display_name("quality", get_quality_name(status)), cost, scale, rate};
	struct dstr lines = {};
	append_sharing(&lines, status);
	append_line(&lines, format_localized_array(status->frame_ms > 0 ? "status.cost" : "status.tier", arguments));
	if (status->render_scale < 1)
		append_line(&lines, format_localized_array("status.scaled", arguments));
	if (status->max_fps > 0)
		append_line(&lines, format_localized_array("status.slowed", arguments));
	if (status->is_short_of_memory)
		append_line(&lines, format_localized_text("status.short_of_memory"));
	if (status->is_cpu_driver)
		append_line(&lines, format_localized_text("status.cpu_driver"));
	return lines.array;
}

char *format_loop_day_warning(const struct ocean_settings *settings)
{
	if (get_setting(settings, "loop_s") > 0 && has_choice(settings, "day_mode", "clock"))
		return format_localized_text("note.loop_clock");
	double day_length_s = ocean_settings_get_day_length_s(settings);
	if (!has_choice(settings, "day_mode", "cycle") ||
	    fabs(day_length_s - get_setting(settings, "day_length_s")) < 0.5)
		return nullptr;
	char length[32];
	snprintf(length, sizeof(length), "%.0f", day_length_s);
	return format_localized_text("note.loop_day", length);
}
