/* The public functions that relate a billboard to the image, with no GPU. */
#include "billboards/geometry.h"
#include "scene.h"
#include "scene/animator.h"
#include "scene/camera.h"

/* From the air, what is under water appears at about this fraction of its depth. */
static constexpr double apparent_depth_fraction = 0.5;
static constexpr double default_aspect_ratio = 16.0 / 9;
static constexpr double underwater_distance_m = 3.5;

struct layout {
	struct scene scene;
	Camera camera;
	vec3s eye;
	double aspect_ratio;
};

static struct layout create_layout(const struct ocean_billboard_view *view)
{
	struct animator animator = {.target_settings = settings_strip_text(view->settings)};
	animator_set_clock(&animator, &view->clock);
	const struct frame_params params = animator_get_frame_params(&animator, view->clock.sea_s, 0);
	const struct static_geometry geometry = get_static_geometry(&params);
	struct layout layout = {compose_scene(&params, &geometry, false),
				.aspect_ratio = view->aspect_ratio > 0 ? view->aspect_ratio : default_aspect_ratio};
	layout.camera =
		compute_camera(&layout.scene.params.settings, (int)view->settings->width, (int)view->settings->height);
	layout.eye = copy_vec3s(layout.camera.position);
	return layout;
}

static struct billboard_rectangle get_rectangle(const struct layout *layout, const struct ocean_billboard *billboard)
{
	const struct billboard_slot slot = create_billboard_slot(billboard);
	const struct billboard_pose pose = compute_billboard_pose(&slot, &layout->scene.params.settings);
	return compute_billboard_rectangle(&pose, (enum ocean_mount)slot.values[OCEAN_BILLBOARD_MOUNT],
					   layout->aspect_ratio, &layout->scene.coast, 0);
}

/* Returns the image coordinates, and the distance along the view's axis. */
static vec3s project_point(const struct layout *layout, vec3s point)
{
	Camera camera = layout->camera;
	vec3s offset = glms_vec3_sub(point, layout->eye);
	double depth_m = fmax(glm_vec3_dot(offset.raw, camera.forward), 1e-3);
	return make_vec3s(0.5 + 0.5 * glm_vec3_dot(offset.raw, camera.right) / (depth_m * camera.half_extent[0]),
			  0.5 - 0.5 * glm_vec3_dot(offset.raw, camera.up) / (depth_m * camera.half_extent[1]), depth_m);
}

/* Its length along the view's axis is 1. */
static vec3s get_ray(const struct layout *layout, double x, double y)
{
	Camera camera = layout->camera;
	vec3s ray =
		offset_vec3s(copy_vec3s(camera.forward), copy_vec3s(camera.right), (2 * x - 1) * camera.half_extent[0]);
	return offset_vec3s(ray, copy_vec3s(camera.up), (1 - 2 * y) * camera.half_extent[1]);
}

/* The distance along the view's axis at which `ray` reaches `height_m`, or `max_depth_m` if that is nearer. */
static double intersect_horizontal_plane(const struct layout *layout, vec3s ray, double height_m, double max_depth_m)
{
	double depth_m = (height_m - layout->eye.y) / ray.y;
	return depth_m > 0 ? fmin(depth_m, max_depth_m) : max_depth_m;
}

static void set_length(struct ocean_billboard *billboard, enum ocean_billboard_field field, double length_m)
{
	const struct ocean_param *param = ocean_billboard_get_field(field);
	billboard->values[field] = clamp(round(100 * length_m) / 100, param->min, param->max);
}

static void translate_billboard(struct ocean_billboard *billboard, vec3s offset_m)
{
	static const enum ocean_billboard_field fields[] = {OCEAN_BILLBOARD_X, OCEAN_BILLBOARD_Y, OCEAN_BILLBOARD_Z};
	for (int axis = 0; axis < 3; axis++)
		if (offset_m.raw[axis] != 0)
			set_length(billboard, fields[axis],
				   ocean_billboard_get_value(billboard, fields[axis]) + offset_m.raw[axis]);
}

static enum ocean_mount choose_mount(const struct layout *layout)
{
	if (layout->eye.y <= 0)
		return OCEAN_MOUNT_SUBMERGED;
	return layout->scene.params.settings.camera_pitch_deg < -40 ? OCEAN_MOUNT_FLOATING : OCEAN_MOUNT_STANDING;
}

/* Where a new billboard may go, best first. */
static const struct placement {
	double x, size_fraction; /* of the image */
	double offset_y;         /* towards the bottom */
} placements[OCEAN_MAX_BILLBOARDS] = {{0.5, 0.44},       {0.14, 0.23, 0.15}, {0.86, 0.23, 0.15}, {0.5, 0.2, 0.6},
				      {0.28, 0.16, 0.6}, {0.72, 0.16, 0.6},  {0.09, 0.14, 0.6},  {0.91, 0.14, 0.6}};

static void apply_placement(struct ocean_billboard *billboard, const struct layout *layout, struct placement placement,
			    double wave_height_m)
{
	const float *half_extent = layout->camera.half_extent;
	double *values = billboard->values;
	bool is_standing = values[OCEAN_BILLBOARD_MOUNT] == OCEAN_MOUNT_STANDING,
	     is_in_water = layout->eye.y <= 0 && values[OCEAN_BILLBOARD_MOUNT] == OCEAN_MOUNT_SUBMERGED;
	double horizon_y =
		clamp(0.5 + 0.5 * tan(radians(layout->scene.params.settings.camera_pitch_deg)) / half_extent[1], 0, 1);
	double y = mix(horizon_y, 1, fmin((is_standing && horizon_y > 0 ? 0.3 : 0.55) + placement.offset_y, 0.9));
	const vec3s ray = get_ray(layout, placement.x, is_in_water ? 0.5 + 0.6 * placement.offset_y : y);
	/* From a low camera, a distant one is large beside the waves. */
	double min_depth_m = is_standing ? (6 + 14 * wave_height_m) * (1 - placement.offset_y) : 1;
	double depth_m =
		is_in_water
			? clamp(0.7 * intersect_horizontal_plane(layout, ray, 0, 1e3), 1, underwater_distance_m)
			: fmax(intersect_horizontal_plane(layout, ray, 0, 20 + 12 * fabsf(layout->eye.y)), min_depth_m);
	const vec3s point = offset_vec3s(layout->eye, ray, depth_m);
	double size_m = 2 * placement.size_fraction * depth_m;
	set_length(billboard, OCEAN_BILLBOARD_X, point.x);
	set_length(billboard, OCEAN_BILLBOARD_Z, point.z);
	set_length(billboard, OCEAN_BILLBOARD_WIDTH,
		   size_m * fmin(half_extent[0], half_extent[1] * layout->aspect_ratio));
	values[OCEAN_BILLBOARD_Y] = values[OCEAN_BILLBOARD_BEARING] = NAN;
	if (!isnan(values[OCEAN_BILLBOARD_MAX_HEIGHT]))
		set_length(billboard, OCEAN_BILLBOARD_MAX_HEIGHT, size_m * half_extent[1]);
	const struct billboard_rectangle rectangle = get_rectangle(layout, billboard);
	if (is_in_water)
		set_length(billboard, OCEAN_BILLBOARD_Y, point.y + rectangle.up.y);
	else if (is_standing) /* A camera that looks above the sea needs it in the air. */
		set_length(billboard, OCEAN_BILLBOARD_Y,
			   fmax(horizon_y == 1 ? point.y : 0, rectangle.ground_m > 0 ? 0 : 0.12 * wave_height_m));
}

static vec3s get_apparent_point(const struct layout *layout, vec3s point)
{
	if (layout->eye.y > 0 && point.y < 0)
		point.y *= (float)apparent_depth_fraction;
	return point;
}

/* Bounds in the coordinates of project_point. */
struct image_box {
	vec3s min, max;
};

static struct image_box compute_image_box(const struct layout *layout, const struct ocean_billboard *billboard)
{
	const struct billboard_rectangle rectangle = get_rectangle(layout, billboard);
	struct image_box box = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
	for (int corner = 0; corner < 4; corner++) {
		const vec3s point = offset_vec3s(offset_vec3s(rectangle.center, rectangle.right, corner & 1 ? 1 : -1),
						 rectangle.up, corner & 2 ? 1 : -1);
		const vec3s projected = project_point(layout, get_apparent_point(layout, point));
		box = (struct image_box){glms_vec3_minv(box.min, projected), glms_vec3_maxv(box.max, projected)};
	}
	return box;
}

static bool is_in_front(struct image_box box)
{
	return box.max.z > 0.01f;
}

/* The fraction of `billboard` that overlaps those in `settings`, apart from `original`, which it will replace. */
static double compute_overlap(struct layout layout, const struct ocean_settings *settings,
			      const struct ocean_billboard *billboard, const struct ocean_billboard *original)
{
	const struct image_box box = compute_image_box(&layout, billboard);
	layout.aspect_ratio = default_aspect_ratio;
	double area = 0;
	const struct ocean_billboard *other;
	for (size_t i = 0; (other = ocean_settings_get_billboard(settings, i)); i++) {
		const struct image_box other_box = compute_image_box(&layout, other);
		const vec3s size =
			glms_vec3_sub(glms_vec3_minv(box.max, other_box.max), glms_vec3_maxv(box.min, other_box.min));
		if (is_in_front(other_box) && !are_bytes_equal(other->values, original->values, sizeof(other->values)))
			area += fmaxf(size.x, 0) * fmaxf(size.y, 0);
	}
	return area / ((box.max.x - box.min.x) * (box.max.y - box.min.y) + 1e-9);
}

void ocean_billboard_place_in_view(struct ocean_billboard *billboard, const struct ocean_billboard_view *view)
{
	const struct layout layout = create_layout(view);
	const struct ocean_billboard original = *billboard;
	struct ocean_billboard candidate = original;
	if (isnan(candidate.values[OCEAN_BILLBOARD_MOUNT]))
		candidate.values[OCEAN_BILLBOARD_MOUNT] = choose_mount(&layout);
	/* Any value makes apply_placement limit the height. */
	if (!(view->aspect_ratio > 0))
		candidate.values[OCEAN_BILLBOARD_MAX_HEIGHT] = 1;
	double min_overlap = INFINITY, wave_height_m = ocean_forecast(view->settings).wave_height_m;
	for (size_t i = 0; i < COUNT_OF(placements) && min_overlap > 0.02; i++) {
		apply_placement(&candidate, &layout, placements[i], wave_height_m);
		double overlap = compute_overlap(layout, view->settings, &candidate, &original);
		if (overlap < min_overlap) {
			min_overlap = overlap;
			*billboard = candidate;
		}
	}
}

double ocean_billboard_pick(const struct ocean_billboard *billboard, const struct ocean_billboard_view *view, double x,
			    double y)
{
	constexpr double margin = 0.01;
	const struct layout layout = create_layout(view);
	const struct image_box box = compute_image_box(&layout, billboard);
	bool is_covered =
		x > box.min.x - margin && x < box.max.x + margin && y > box.min.y - margin && y < box.max.y + margin;
	return is_covered && is_in_front(box) && ocean_billboard_get_value(billboard, OCEAN_BILLBOARD_OPACITY) > 0
		       ? 0.5 * (box.min.z + box.max.z)
		       : INFINITY;
}

void ocean_billboard_drag(struct ocean_billboard *billboard, const struct ocean_billboard_view *view, double offset_x,
			  double offset_y, bool changes_height)
{
	const struct layout layout = create_layout(view);
	const struct billboard_rectangle rectangle = get_rectangle(&layout, billboard);
	/* A standing one slides on the point of the sea that is under it. */
	vec3s anchor = get_apparent_point(&layout, rectangle.center);
	changes_height |= layout.eye.y <= 0;
	if (!changes_height && ocean_billboard_get_value(billboard, OCEAN_BILLBOARD_MOUNT) == OCEAN_MOUNT_STANDING)
		anchor.y = 0;
	const vec3s start = project_point(&layout, anchor),
		    ray = get_ray(&layout, start.x + offset_x, start.y + offset_y);
	double depth_m = changes_height ? start.z : intersect_horizontal_plane(&layout, ray, anchor.y, 3 * start.z);
	vec3s offset_m = glms_vec3_sub(offset_vec3s(layout.eye, ray, depth_m), anchor);
	offset_m.y *= changes_height;
	translate_billboard(billboard, offset_m);
}
