#pragma once

#include "gbuffer.h"
#include "render/uniforms.h"
#include "scene.h"
#include "world.h"

/* Everything but the meshes, the cross-fade's weight and the alpha mode. */
Frame compute_frame_uniforms(const struct frame_context *context, const struct world *world, const struct scene *scene,
			     struct gbuffer_desc size);
struct lightning_params get_lightning_params(const struct ocean_settings *settings);
/* All zero without a shore. */
Shore compute_shore_uniforms(const struct world *world, const struct scene *scene, double sea_s);
