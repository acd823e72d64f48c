/* Shades each pixel of the G-buffer once, or draws a diagnostic view in its place. */
#pragma once

#include "gbuffer.h"
#include "scene.h"
#include "seafloor/seafloor.h"

struct shading_job {
	const struct scene *scene;
	const struct gbuffer *gbuffer;
	const struct waves *waves;
	const struct seafloor_maps *seafloor;
	struct gpu_image *material_textures;
	struct gpu_image *target; /* of the G-buffer's size */
	uint32_t encoding;        /* SHADE_LINEAR, SHADE_HDR or 0 */
	bool has_glitter;         /* in view; otherwise there is nothing to bloom */
};

uint32_t count_bloom_rows(bool has_bloom, uint32_t height);
bool is_glitter_in_view(const Camera *camera, const vec3 light_direction, double slope_variance);
void shade_scene(struct gpu_commands *commands, const struct shading_job *job);
