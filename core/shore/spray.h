/* The spray that breakers throw, as sprites in the particles' target. */
#pragma once

#include "particles/sprites.h"

void surf_spray_draw(struct gpu_commands *commands, struct sprite_target *target, uint32_t sprite_count);
