/* Finds the sources that an ocean's billboards name, keeps them running, and draws them.
 *
 * They are not libobs's active children. libobs would then refuse to load a scene that holds the ocean if a billboard
 * shows that scene, and the user would lose the scene's item. They are drawn before OBS's main view rather than inside
 * the ocean's video_render, so one that contains the ocean in any way only draws its last frame. */
#pragma once

#include "source.h"

/* On every OBS frame. */
void children_tick(struct source *source);
/* Before the source is destroyed. */
void children_stop(struct source *source);

/* Whether a billboard can show `child`: an input or a scene with video that has not been removed. */
bool is_video_source(obs_source_t *child);
