/* Keeps an ocean or its sound on the playlist's entry for each time. */
#pragma once

#include "cli.h"

struct playlist_player {
	const struct request *request;
	struct ocean_playlist *playlist;
	struct ocean_settings *settings;   /* with `entry` applied */
	struct ocean_playlist_entry entry; /* its times are also the command's */
	double time_s;                     /* of the last frame */
};

/* Selects the entry at the request's time, and warns of skipped ones. Close the player even if this fails. */
[[nodiscard]] bool playlist_player_open(struct playlist_player *player, const struct request *request,
					struct ocean_error *error);
void playlist_player_close(struct playlist_player *player);

/* Before each frame. */
[[nodiscard]] bool playlist_player_seek_ocean(struct playlist_player *player, struct session *session, double time_s,
					      struct ocean_error *error);
/* Restarts `audio` at the request's time. */
void playlist_player_seek_audio(struct playlist_player *player, struct ocean_audio *audio);
/* Starts the transition to the next entry if `time_s` has reached it. */
void playlist_player_advance_audio(struct playlist_player *player, struct ocean_audio *audio, double time_s);
