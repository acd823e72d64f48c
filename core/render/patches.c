#include "patches.h"

#include "events/motion.h"
#include "scene/camera.h"
#include "scene/frustum.h"
#include "shore/terrain.h"

/* Under this range a patch could meet one two levels coarser, and crack. */
static const float min_lod_range = 3;
static const float underwater_visibility_m = 150;
static const float coast_radius_m = 16000;

void get_patch_indices(uint16_t indices[PATCH_INDICES])
{
	const int row = PATCH_CELLS + 1, corners[6] = {0, row, row + 1, 0, row + 1, 1};
	for (int i = 0; i < PATCH_INDICES; i++)
		indices[i] = (uint16_t)(i / 6 / PATCH_CELLS * row + i / 6 % PATCH_CELLS + corners[i % 6]);
}

struct traversal {
	Mesh *mesh;
	float level_m;
	float horizontal_margin_m, vertical_margin_m; /* how far a vertex can be from its rest position on that level:
							 sideways, and up or down */
	vec2 surf_margins_m;                   /* the same for breakers, which move across the shore: along x and z */
	const Coast *coast;                    /* nullptr without a shore */
	double min_offshore_m, max_offshore_m; /* the part of a coast that the mesh covers */
	double max_sand_offshore_m;            /* the same, away from cliffs */
	bool is_ground;
	BigWave big_wave;
	struct patch_list *list;

	vec3 eye;
	struct frustum frustum;
	uint32_t first_index;
	bool has_overflowed;
};

static bool is_in_frustum(struct traversal *traversal, vec3 center, float half_m, float margin_m)
{
	float drop_m = (center[0] * center[0] + center[2] * center[2] + 2 * half_m * half_m) / (float)EARTH_RADIUS_M;
	float sink_m = 0.5f * drop_m;
	vec3 box_center = {center[0], center[1] - sink_m, center[2]};
	vec3 extent = {half_m + traversal->horizontal_margin_m + traversal->surf_margins_m[0],
		       traversal->vertical_margin_m + margin_m + sink_m,
		       half_m + traversal->horizontal_margin_m + traversal->surf_margins_m[1]};
	if (traversal->big_wave.weight > 0)
		glm_vec3_adds(extent,
			      (float)estimate_big_wave_displacement_m(traversal->big_wave,
								      center[0] + traversal->eye[0],
								      center[2] + traversal->eye[2], half_m),
			      extent);
	return frustum_intersects_box(&traversal->frustum, box_center, extent);
}

/* `center` is relative to the eye, at the mesh's level. */
static bool is_node_visible(struct traversal *traversal, vec3 center, float half_m)
{
	const Coast *coast = traversal->coast;
	if (!coast)
		return is_in_frustum(traversal, center, half_m, 0);
	const ShorePoint point =
		convert_to_shore_point(*coast, center[0] + traversal->eye[0], center[2] + traversal->eye[2]);
	double reach_m = 1.7 * half_m + traversal->horizontal_margin_m +
			 hypotf(traversal->surf_margins_m[0], traversal->surf_margins_m[1]);
	if (point.offshore_m + reach_m < traversal->min_offshore_m ||
	    point.offshore_m - reach_m > traversal->max_offshore_m)
		return false;
	if (!traversal->is_ground)
		return is_in_frustum(traversal, center, half_m, coast->berm_height_m);
	bool has_cliffs =
		coast->kind == SHORE_ROCKY && compute_headland_distance_m(*coast, point) > -1.5 * reach_m - 20;
	if (!has_cliffs && point.offshore_m - reach_m > traversal->max_sand_offshore_m)
		return false;
	double max_slope = has_cliffs                                                          ? 4
			   : point.offshore_m - reach_m < -coast->berm_height_m / coast->slope ? 0.7
											       : 2 * coast->slope;
	vec3 ground = {center[0], center[1] + (float)compute_ground_height_m(*coast, point), center[2]};
	return is_in_frustum(traversal, ground, half_m, (float)(max_slope * reach_m + 3 * has_cliffs));
}

static void visit_quadrants(struct traversal *traversal, float center_x, float center_z, float side_m);

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the tree, some twenty levels */
static void visit_node(struct traversal *traversal, float x, float z, float side_m)
{
	float half_m = 0.5f * side_m;
	vec3 center = {x + half_m - traversal->eye[0], -traversal->eye[1], z + half_m - traversal->eye[2]};
	vec3 nearest = {glm_max(fabsf(center[0]) - half_m, 0), traversal->mesh->lod_height_m,
			glm_max(fabsf(center[2]) - half_m, 0)};
	float distance_m = glm_vec3_norm(nearest);
	if (traversal->has_overflowed || distance_m > traversal->mesh->radius_m ||
	    !is_node_visible(traversal, center, half_m))
		return;
	if (compute_lod_distance_m(*traversal->mesh, distance_m) < traversal->mesh->lod_range * side_m)
		visit_quadrants(traversal, x + half_m, z + half_m, half_m);
	else if (traversal->list->count - traversal->first_index < MAX_PATCHES)
		traversal->list->patches[traversal->list->count++] = (Patch){{x, z}, side_m / PATCH_CELLS};
	else
		traversal->has_overflowed = true;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void visit_quadrants(struct traversal *traversal, float center_x, float center_z, float side_m)
{
	int nearest = (traversal->eye[0] < center_x) | (traversal->eye[2] < center_z) << 1;
	for (int i = 0; i < 4; i++) {
		int quadrant = nearest ^ i;
		visit_node(traversal, quadrant & 1 ? center_x - side_m : center_x,
			   quadrant & 2 ? center_z - side_m : center_z, side_m);
	}
}

/* While no crest reaches the lens's height, the sea stays below the level. */
static int find_first_sea_row(const Frame *frame, float crest_m)
{
	const Camera *camera = &frame->camera;
	if (camera->position[1] < crest_m)
		return 0;
	double level = camera->forward[1] / fmax(camera->up[1], 1e-6) / camera->half_extent[1];
	return (int)clamp(0.5 * (1 + level) * frame->height - 2, 0, frame->height);
}

/* Adds a mesh's patches to the list, coarser if they would not fit. */
static void append_patches(Camera *camera, struct traversal traversal)
{
	glm_vec3_copy(camera->position, traversal.eye);
	traversal.eye[1] -= traversal.level_m;
	traversal.frustum = compute_frustum(*camera);
	traversal.first_index = traversal.list->count;
	float max_coarsening_gain = traversal.mesh->coarsening_gain;
	for (;;) {
		traversal.list->count = traversal.first_index;
		traversal.has_overflowed = false;
		traversal.mesh->coarsening_gain =
			glm_clamp(traversal.mesh->lod_range / min_lod_range, 1, max_coarsening_gain);
		visit_quadrants(&traversal, 0, 0, 0x1p17f);
		if (!traversal.has_overflowed || traversal.mesh->lod_range == min_lod_range)
			return;
		traversal.mesh->lod_range = fmaxf(0.8f * traversal.mesh->lod_range, min_lod_range);
	}
}

static double get_zoom(const Camera *camera)
{
	return tan(radians(27.5)) / camera->half_extent[1];
}

static const Coast *get_coast(const Frame *frame)
{
	return frame->shore_uniforms.coast.kind != SHORE_NONE ? &frame->shore_uniforms.coast : nullptr;
}

void select_sea_patches(Frame *frame, double cells, double wave_height_m, bool needs_full_shading,
			struct patch_list *list)
{
	Camera *camera = &frame->camera;
	double zoom = get_zoom(camera);
	float crest_m = (float)(1.1 * wave_height_m);
	const Coast *coast = get_coast(frame);
	/* Breakers need a finer mesh, which a long lens already has. */
	double density = coast ? fmax(zoom, 1.6 * fmin(zoom, 1)) : zoom;
	float heave_m = 0.8f * crest_m * frame->floating;
	float height_m = fabsf(camera->position[1]), clearance_m = height_m - crest_m - heave_m;
	frame->mesh = (Mesh){
		.lod_range = fmaxf((float)(cells * density / PATCH_CELLS), min_lod_range),
		.lod_height_m = (float)fmax(height_m - 0.5 * wave_height_m, 1.2 + 0.6 * wave_height_m),
		.coarsening_gain = 1,
		/* Further off, waves are under a pixel high, or too short for the cells. */
		.radius_m = (float)(fmin(1000 * wave_height_m, 8000) * zoom),
		.first_row = needs_full_shading ? 0 : find_first_sea_row(frame, crest_m + heave_m),
	};
	/* Only the mesh can hide the part of a structure that is in the other medium. */
	if (needs_full_shading)
		frame->mesh.radius_m = fmaxf(frame->mesh.radius_m, height_m + 1000);
	if (coast) {
		frame->mesh.radius_m = coast_radius_m;
		/* Further off, waves are a few pixels high. */
		frame->mesh.coarsening_m = (float)(zoom * fmax(200 * wave_height_m, 80)) + 2 * height_m;
		frame->mesh.coarsening_gain = 3;
	}
	/* Patches within the waves' reach of the camera cannot be culled, so they must not be small. */
	frame->mesh.lod_height_m =
		fmaxf(frame->mesh.lod_height_m, (float)smoothstep(WATERLINE_HEIGHT_M, 1.6, camera->position[1]) *
							(coast ? 2.5f + 4 * crest_m : crest_m * (float)(64 / cells)));
	if (camera->position[1] < -WATERLINE_HEIGHT_M)
		frame->mesh.radius_m = fminf(frame->mesh.radius_m, underwater_visibility_m);
	frame->mesh.far_m = 2 * frame->mesh.radius_m + height_m + heave_m + (needs_full_shading ? 3000.0f : 0);
	frame->mesh.depth_octaves =
		log2f(frame->mesh.far_m / fmaxf(needs_full_shading ? 0 : 0.5f * clearance_m, 0.05f));

	/* A camera that rides the waves moves by up to their height, either way. */
	float bob_m = 0.5f * crest_m * (float)saturate(1 - height_m / (1.2 * crest_m + 0.8));
	const float *seaward = coast ? coast->seaward : (vec2){};
	list->count = 0;
	append_patches(
		camera,
		(struct traversal){.mesh = &frame->mesh,
				   .horizontal_margin_m = crest_m,
				   .surf_margins_m = {4 * crest_m * fabsf(seaward[0]), 4 * crest_m * fabsf(seaward[1])},
				   .vertical_margin_m = crest_m + bob_m + heave_m,
				   .coast = coast,
				   /* Higher up, the swash is a sheet that the ground's mesh can show. */
				   .min_offshore_m = coast ? -2 * frame->shore_uniforms.setup_m / coast->slope : 0,
				   .max_offshore_m = INFINITY,
				   .big_wave = frame->events.wave,
				   .list = list});
	if (list->count == 0 && !needs_full_shading)
		frame->mesh.first_row = frame->height;
}

void select_ground_patches(Frame *frame, double cells, float depth_m, float relief_m, struct patch_list *list)
{
	const Coast *coast = get_coast(frame);
	/* The eye may be lifted over an object. */
	relief_m += 2;
	float height_m = frame->camera.position[1];
	frame->ground_mesh = (Mesh){
		.lod_range = fmaxf((float)(cells * get_zoom(&frame->camera) / PATCH_CELLS), min_lod_range),
		.lod_height_m =
			fmaxf(coast ? height_m - fmaxf(frame->shore_uniforms.min_eye_height_m, fminf(height_m, 0) - 40)
				    : height_m + depth_m - 1,
			      coast ? 5 : 2.2f),
		.coarsening_m = (float)(400 * get_zoom(&frame->camera)) + 2 * fabsf(height_m),
		.coarsening_gain = 2,
		.radius_m = coast ? frame->mesh.radius_m
				  : fminf(6 / frame->water.extinction_per_m[2], 0.7f * underwater_visibility_m),
	};
	/* From the air, the sea hides the bed, and its pixels show it. */
	double max_sand_offshore_m = 1;
	if (coast && is_camera_underwater(height_m)) {
		const ShorePoint camera =
			convert_to_shore_point(*coast, frame->camera.position[0], frame->camera.position[2]);
		max_sand_offshore_m = fmax(max_sand_offshore_m, underwater_visibility_m + camera.offshore_m);
	}
	append_patches(&frame->camera,
		       (struct traversal){.mesh = &frame->ground_mesh,
					  .level_m = coast ? 0 : -depth_m,
					  .vertical_margin_m = relief_m,
					  .coast = coast,
					  .min_offshore_m = -INFINITY,
					  .max_offshore_m = fmax(max_sand_offshore_m, MAX_ROCK_OFFSHORE_M),
					  .max_sand_offshore_m = max_sand_offshore_m,
					  .is_ground = true,
					  .list = list});
}
