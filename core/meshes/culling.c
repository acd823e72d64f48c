#include "culling.h"

#include "scene/frustum.h"

static constexpr uint64_t max_triangle_count = 1000000;
static constexpr uint32_t max_new_vertex_count = 12000; /* in a list that may defer meshes */
static constexpr float lod_ratio = 2.6f;
/* The shadow map's texels grow faster with distance than pixels do. */
static constexpr float shadow_falloff_m = 60;
/* From below, the surface mirrors what is above this depth. Deeper reflections are attenuated. */
static constexpr float max_reflected_depth_m = 2.5f;

/* The layers and the shadows are blurred, so they need less detail. */
static const struct {
	float detail, min_size_px;
} path_details[PATH_COUNT] = {
	[PATH_DIRECT] = {1, 0.8f},
	[PATH_REFRACTED] = {0.45f, 2},
	[PATH_REFLECTED] = {0.2f, 3},
	[PATH_SHADOW] = {0.25f, 11},
};

static constexpr float position_step_m = 0.25f;
static constexpr float direction_step = 1.0f / 64;

static void quantize_vector(vec3 vector, float step)
{
	for (int axis = 0; axis < 3; axis++)
		vector[axis] = step * roundf(vector[axis] / step);
}

/* To the next of eight steps in each octave. */
static float round_up_logarithmically(float value)
{
	return exp2f(ceilf(8 * log2f(value + 0.01f)) / 8);
}

struct mesh_view quantize_mesh_view(struct mesh_view view)
{
	view.wave_height_m = round_up_logarithmically(view.wave_height_m);
	view.visibility_m = round_up_logarithmically(view.visibility_m);
	quantize_vector(view.camera.position, position_step_m);
	float *const directions[] = {view.camera.right, view.camera.up, view.camera.forward, view.light_direction};
	for (size_t i = 0; i < COUNT_OF(directions); i++)
		quantize_vector(directions[i], direction_step);
	return view;
}

struct culler {
	const struct mesh_view *view;
	const struct instance_list *instances;
	struct frustum frustum;
	float crest_m, eye_lift_m;
	float px_per_rad;
	bool is_eye_in_air, is_eye_in_water; /* both, at the waterline */
	vec2 shadow_slope;                   /* at most */
	uint32_t max_library_vertex_count;   /* beyond which no mesh is built */
};

struct box {
	float x_m, z_m, radius_m, min_y_m, max_y_m;
};

static bool is_box_visible(const struct culler *culler, struct box box)
{
	const float *eye = culler->view->camera.position;
	box.min_y_m -= culler->eye_lift_m;
	/* The eye follows the waves. */
	const vec3 center = {box.x_m - eye[0], 0.5f * (box.min_y_m + box.max_y_m) - eye[1], box.z_m - eye[2]};
	float margin_m =
		position_step_m + 1.5f * direction_step * (fabsf(center[0]) + fabsf(center[1]) + fabsf(center[2]));
	const vec3 half_extent = {box.radius_m + margin_m,
				  0.5f * (box.max_y_m - box.min_y_m) + culler->crest_m + margin_m,
				  box.radius_m + margin_m};
	return frustum_intersects_box(&culler->frustum, center, half_extent);
}

/* Refraction moves an image vertically: up to the surface from above, and towards the zenith from below. */
static struct box get_refracted_box(const struct culler *culler, struct box box, float distance_m)
{
	box.radius_m += 0.05f * distance_m;
	box.max_y_m = fmaxf(box.max_y_m, 0) + (culler->is_eye_in_water ? 1.5f * distance_m : 0);
	return box;
}

static struct box get_shadow_box(const struct culler *culler, struct box box)
{
	float drop_m = fminf(box.max_y_m + culler->view->depth_m, fmaxf(box.max_y_m, 0) + 20);
	box.radius_m +=
		0.5f + culler->shadow_slope[0] * fmaxf(box.max_y_m, 0) + culler->shadow_slope[1] * fmaxf(drop_m, 0);
	box.min_y_m = fminf(box.min_y_m, box.max_y_m - drop_m);
	return box;
}

static int8_t select_lod(const struct mesh_definition *definition, float size_px)
{
	int8_t lod = 0;
	while (lod + 1 < definition->lod_count && size_px < definition->detail_px) {
		size_px *= lod_ratio;
		lod++;
	}
	return lod;
}

/* Sediment and foam hide what is under the surf, unless the view is steep. */
static bool is_visible_through_surf(const struct culler *culler, const struct instance_bounds *bounds, float distance_m)
{
	return culler->instances->coast.kind == SHORE_NONE || culler->is_eye_in_water ||
	       bounds->rise_m < 0.2f * culler->view->depth_m || distance_m < 10 + 5 * culler->view->camera.position[1];
}

/* Returns one bit for each path on which the instance may show. `top_m` is its nominal highest point. */
static unsigned find_visible_paths(const struct culler *culler, const struct instance_bounds *bounds, struct box box,
				   float top_m, float distance_m)
{
	bool is_in_air = !bounds->is_submerged && box.max_y_m > -culler->crest_m;
	float water_path_m = culler->is_eye_in_water ? distance_m - 0.4f * bounds->radius_m : -box.max_y_m;
	bool is_in_water = box.min_y_m < culler->crest_m && water_path_m < culler->view->visibility_m;
	bool is_direct = (culler->is_eye_in_air && is_in_air) || (culler->is_eye_in_water && is_in_water);
	bool is_refracted =
		(culler->is_eye_in_air && is_in_water && is_visible_through_surf(culler, bounds, distance_m)) ||
		(culler->is_eye_in_water && is_in_air);
	const struct box mirrored = {box.x_m, box.z_m, box.radius_m, -box.max_y_m - culler->crest_m,
				     culler->crest_m - box.min_y_m};
	return (unsigned)(is_direct && is_box_visible(culler, box)) << PATH_DIRECT |
	       (unsigned)(is_refracted && is_box_visible(culler, get_refracted_box(culler, box, distance_m)))
		       << PATH_REFRACTED |
	       (unsigned)(is_direct && top_m > -max_reflected_depth_m && is_box_visible(culler, mirrored))
		       << PATH_REFLECTED |
	       (unsigned)((is_direct || is_refracted) && is_box_visible(culler, get_shadow_box(culler, box)))
		       << PATH_SHADOW;
}

static struct instance_visibility cull_instance(const struct culler *culler, const struct instance_bounds *bounds)
{
	const struct mesh_view *view = culler->view;
	const float *eye = view->camera.position;
	float horizontal_m = sqrtf((float)(square(bounds->x_m - eye[0]) + square(bounds->z_m - eye[2])));
	if (horizontal_m > bounds->range_m + (bounds->is_moving ? bounds->radius_m : position_step_m))
		return (struct instance_visibility){};
	float level_m = bounds->is_on_seafloor ? bounds->rise_m - view->depth_m : 0;
	float bottom_m = level_m + bounds->min_y_m, top_m = level_m + bounds->max_y_m;
	const struct box box = {bounds->x_m, bounds->z_m, bounds->radius_m, bottom_m - bounds->vertical_margin_m,
				top_m + bounds->vertical_margin_m};
	/* A group's members are seldom at its nearest point. */
	float vertical_m = fmaxf(fmaxf(bottom_m - eye[1], eye[1] - top_m), 0),
	      gap_m = fmaxf(horizontal_m - 0.6f * bounds->radius_m, 0);
	float distance_m = sqrtf(gap_m * gap_m + vertical_m * vertical_m + (bounds->is_moving ? 6.0f : 0.25f));
	return (struct instance_visibility){distance_m,
					    (uint8_t)find_visible_paths(culler, bounds, box, top_m, distance_m)};
}

/* A group's members appear one by one as it grows past a path's minimum size, or a school's shadow would pop. */
static struct instance_selection select_detail(const struct culler *culler, const struct instance_bounds *bounds,
					       struct instance_visibility visibility)
{
	const struct mesh_view *view = culler->view;
	struct instance_selection selection = {};
	float extent_m =
		bounds->is_moving ? bounds->size_m : fmaxf(bounds->size_m, 0.5f * (bounds->max_y_m - bounds->min_y_m));
	for (int path = 0; path < PATH_COUNT; path++) {
		if (!(visibility.path_mask >> path & 1))
			continue;
		float px_per_m = culler->px_per_rad / visibility.distance_m;
		float size_ratio =
			extent_m * px_per_m * (path == PATH_SHADOW ? view->detail : 1) / path_details[path].min_size_px;
		if (size_ratio <= 1)
			continue;
		selection.member_counts[path] =
			(uint16_t)ceilf((float)bounds->member_count * fminf(2 * (size_ratio - 1), 1));
		selection.lods[path] = select_lod(
			culler->instances->library->slots[bounds->slot].definition,
			bounds->size_m * bounds->detail * px_per_m * view->detail * path_details[path].detail /
				(path == PATH_SHADOW ? 1 + visibility.distance_m / shadow_falloff_m : 1));
	}
	return selection;
}

/* The number of poses for each slot and level of detail. */
typedef uint32_t pose_counts[MESH_MAX_SLOTS][MESH_MAX_LODS];

/* Slots in order of their first instance. The library's own order depends on earlier frames, and the order of drawing
 * decides ties in depth. */
struct slot_order {
	uint32_t count;
	uint16_t slots[MESH_MAX_SLOTS];
};

static struct slot_order order_slots(const struct instance_list *instances)
{
	struct slot_order order = {};
	bool is_listed[MESH_MAX_SLOTS] = {};
	for (uint32_t i = 0; i < instances->count; i++) {
		uint16_t slot = instances->bounds[i].slot;
		if (!is_listed[slot])
			order.slots[order.count++] = slot;
		is_listed[slot] = true;
	}
	return order;
}

/* Only animals fade. */
static enum batch_group get_batch_group(const struct mesh_definition *definition)
{
	return definition->deformation > DEFORMATION_SWAY ? BATCH_FADING
	       : definition->is_two_sided                 ? BATCH_TWO_SIDED
							  : BATCH_ONE_SIDED;
}

/* Replaces each pose count with the index of its first pose. Finer levels are nearer, and so are drawn first. */
static void add_batches(struct draw_list *draws, struct mesh_batches *batches, const struct culler *culler,
			const struct slot_order *order, pose_counts counts)
{
	struct mesh_library *library = culler->instances->library;
	batches->count = 0;
	for (enum batch_group group = 0; group < BATCH_GROUP_COUNT; group++) {
		for (uint32_t i = 0; i < order->count * MESH_MAX_LODS; i++) {
			uint32_t slot = order->slots[i % order->count], lod = i / order->count;
			if (get_batch_group(library->slots[slot].definition) != group || counts[slot][lod] == 0)
				continue;
			VkDrawIndexedIndirectCommand *draw = &batches->draws[batches->count++];
			bool may_build = library->vertex_count < culler->max_library_vertex_count;
			*draw = may_build ? mesh_library_get_draw(library, slot, (int)lod)
					  : library->slots[slot].lods[lod];
			draws->has_deferred_meshes |= !may_build && draw->indexCount == 0;
			draw->instanceCount = counts[slot][lod];
			counts[slot][lod] = draw->firstInstance = draws->pose_count;
			draws->pose_count += draw->instanceCount;
			draws->triangle_count += (uint64_t)draw->instanceCount * draw->indexCount / 3;
		}
		batches->group_offsets[group + 1] = batches->count;
	}
}

static void select_batches(struct draw_list *draws, const struct culler *culler, pose_counts counts[PATH_COUNT])
{
	const struct instance_list *instances = culler->instances;
	memset(counts, 0, PATH_COUNT * sizeof(pose_counts));
	for (uint32_t i = 0; i < instances->count; i++) {
		const struct instance_bounds *bounds = &instances->bounds[i];
		const struct instance_selection selection = draws->selections[i] =
			select_detail(culler, bounds, draws->visibilities[i]);
		for (int path = 0; path < PATH_COUNT; path++)
			counts[path][bounds->slot][selection.lods[path]] += selection.member_counts[path];
	}
	const struct slot_order order = order_slots(instances);
	draws->pose_count = 0;
	draws->triangle_count = 0;
	draws->has_deferred_meshes = false;
	for (int path = 0; path < PATH_COUNT; path++)
		add_batches(draws, &draws->paths[path], culler, &order, counts[path]);
}

void draw_list_build(struct draw_list *draws, const struct instance_list *instances, const struct mesh_view *view,
		     bool may_defer)
{
	const float *light = view->light_direction;
	float horizontal = hypotf(light[0], light[2]), eye_m = view->camera.position[1];
	/* The GPU lifts an eye that would be inside the seafloor or one of its objects. */
	float max_eye_m =
		fmaxf(eye_m, fminf((float)(instances->relief_m + instances->max_object_height_m) + 0.5f - view->depth_m,
				   0.2f));
	struct culler culler = {
		view,
		instances,
		compute_frustum(view->camera),
		.crest_m = 1.1f * view->wave_height_m + 0.1f,
		.eye_lift_m = max_eye_m - eye_m,
		.px_per_rad = 1 / view->camera.pixel_rad,
		.is_eye_in_air = max_eye_m > -WATERLINE_HEIGHT_M - 0.5 * position_step_m,
		.is_eye_in_water = eye_m < WATERLINE_HEIGHT_M + 0.5 * position_step_m,
		.shadow_slope = {horizontal / fmaxf(light[1], (float)MIN_SHADOW_SINE),
				 1.14f * horizontal * horizontal + 0.2f},
		.max_library_vertex_count =
			may_defer ? instances->library->vertex_count + max_new_vertex_count : UINT32_MAX,
	};
	for (uint32_t i = 0; i < instances->count; i++)
		draws->visibilities[i] = cull_instance(&culler, &instances->bounds[i]);
	/* A crowded scene loses detail, and then its smallest instances, until it fits. */
	pose_counts counts[PATH_COUNT];
	do {
		select_batches(draws, &culler, counts);
		culler.px_per_rad *= 0.6f;
	} while (draws->pose_count > MAX_POSES || draws->triangle_count > max_triangle_count);
	uint32_t *sources = draws->sources->mapped;
	for (uint32_t i = 0; i < instances->count; i++) {
		const struct instance_selection *selection = &draws->selections[i];
		for (int path = 0; path < PATH_COUNT; path++)
			for (uint32_t member = 0; member < selection->member_counts[path]; member++)
				sources[counts[path][instances->bounds[i].slot][selection->lods[path]]++] =
					i << MEMBER_BITS | member;
	}
}
