#include "playlist_player.h"

#include <math.h>
#include <string.h>

/* Frames that are further apart than this are independent, as in a contact sheet. */
static constexpr double max_frame_interval_s = 1;

/* As in OBS, a user's preset takes precedence over a built-in one of its name. */
static bool read_preset(void *context, const char *name, struct ocean_settings *settings, struct ocean_error *error)
{
	const char *directory = ((const struct request *)context)->preset_directory;
	const struct ocean_param *param = ocean_param_find("preset");
	char path[4096];
	snprintf(path, sizeof(path), "%s/%s.json", directory ? directory : "", name);
	set_cli_error(error, OCEAN_BAD_INPUT, "\"%s\" is not built in; name its directory with --presets.", name);
	return (directory && !strpbrk(name, "/\\") && ocean_settings_set(settings, param, 0, error) &&
		ocean_settings_read_file(settings, path, error)) ||
	       ocean_settings_set_text(settings, param, name, nullptr);
}

static void select_entry(struct playlist_player *player, double time_s)
{
	const struct ocean_settings *settings = player->request->settings;
	ocean_settings_copy(player->settings, settings);
	player->entry = ocean_playlist_apply(player->playlist,
					     ocean_clock_advance((struct ocean_clock){}, settings, time_s).playlist_s,
					     player->settings);
	/* A paused playlist stays on its first entry. */
	if (get_setting(player->request, "paused") != 0 || get_setting(player->request, "time_scale") == 0)
		player->entry.end_s = INFINITY;
}

bool playlist_player_open(struct playlist_player *player, const struct request *request, struct ocean_error *error)
{
	*player = (struct playlist_player){
		request, ocean_playlist_create(request->settings, read_preset, (void *)request, error),
		ocean_settings_create(), .time_s = -INFINITY};
	if (!player->playlist || !player->settings)
		return set_cli_error(error, OCEAN_MACHINE_FAILED, "out of memory");
	struct ocean_error warning;
	if (!ocean_playlist_check(player->playlist, &warning))
		print_warning("%s", warning.message);
	select_entry(player, request->time_s);
	return true;
}

void playlist_player_close(struct playlist_player *player)
{
	ocean_playlist_destroy(player->playlist);
	ocean_settings_destroy(player->settings);
}

/* Selects the entry to restart from for `time_s`: the one before, if the transition from it is still in progress.
 * Returns the time to restart at. */
static double select_restart_entry(struct playlist_player *player, double time_s)
{
	select_entry(player, time_s);
	double start_s = player->entry.start_s;
	if (start_s == 0 || time_s >= start_s + get_setting(player->request, "transition_s"))
		return time_s;
	select_entry(player, start_s - 1);
	return start_s;
}

static struct ocean_clock get_clock(const struct playlist_player *player, double time_s)
{
	return ocean_clock_advance((struct ocean_clock){}, player->settings, time_s);
}

/* A transition starts with the first frame for which it is built, so frames at its start are discarded until then. */
[[nodiscard]] static bool start_next_entry(struct playlist_player *player, struct session *session,
					   struct ocean_error *error)
{
	select_entry(player, player->entry.end_s);
	if (!session->target)
		session->target = ocean_target_create(
			session->device, &(struct ocean_target_desc){session->width, session->height}, error);
	bool ok = session->target && ocean_render(session->ocean, session->target, player->entry.start_s, error);
	ocean_glide(session->ocean, player->settings);
	while (ok && ocean_stats(session->ocean).is_building)
		ok = ocean_render(session->ocean, session->target, player->entry.start_s, error);
	return ok;
}

bool playlist_player_seek_ocean(struct playlist_player *player, struct session *session, double time_s,
				struct ocean_error *error)
{
	bool is_automated = player->entry.preset || get_setting(player->request, "weather_mode") != 0;
	if (is_automated && time_s - player->time_s > max_frame_interval_s) {
		double restart_s = select_restart_entry(player, time_s);
		if (!ocean_configure(session->ocean, player->settings, error))
			return false;
		ocean_set_clock(session->ocean, get_clock(player, restart_s));
	}
	player->time_s = time_s;
	return time_s < player->entry.end_s || start_next_entry(player, session, error);
}

void playlist_player_seek_audio(struct playlist_player *player, struct ocean_audio *audio)
{
	double time_s = player->request->time_s, restart_s = select_restart_entry(player, time_s);
	ocean_audio_restart(audio, player->settings, get_clock(player, restart_s), nullptr);
	playlist_player_advance_audio(player, audio, restart_s);
	for (long long count = llround((time_s - restart_s) * OCEAN_AUDIO_RATE); count > 0; count--)
		ocean_audio_render(audio, (float[2]){}, 1);
}

void playlist_player_advance_audio(struct playlist_player *player, struct ocean_audio *audio, double time_s)
{
	if (time_s < player->entry.end_s)
		return;
	select_entry(player, time_s);
	ocean_audio_start_transition(audio, player->settings, 0);
}
