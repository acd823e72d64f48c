#include "spray.h"

#include "shore/spray.frag.h"
#include "shore/spray.vert.h"

static const struct sprite_pass spray_pass = SPRITE_PASS(shore_spray_vert, shore_spray_frag);

void surf_spray_draw(struct gpu_commands *commands, struct sprite_target *target, uint32_t sprite_count)
{
	sprites_draw(commands, &spray_pass, target, sprite_count);
}
