/* Fish, plants and birds, from the poses that the GPU computes. */
#include "harness.h"

#include "life/animal_meshes.h"
#include "life/plant_meshes.h"
#include "render/ocean_internal.h"

#include <stdio.h>

static const char *const scene_prefix = "quality=low cloud_cover=0 cirrus=0";
static constexpr double frame_s = 1.0 / 60;

/* The direct path's poses of one mesh definition. */
struct pose_set {
	size_t count;
	const Pose **poses;
	uint32_t *sources;
	const Instance *instances;
};

static struct pose_set read_poses(struct ocean *ocean, const struct mesh_definition *definition, double time_s)
{
	render_frame(ocean, 480, 270, time_s);
	const struct meshes *meshes = &ocean->world.meshes;
	const struct mesh_set *mesh_set = &meshes->workspace->sets[ocean->world.mesh_scenes.last_index];
	const struct instance_list *list = &mesh_set->instances;
	const Pose *poses = read_buffer(&ocean->context.commands, meshes->poses);
	const struct mesh_batches *direct = &mesh_set->draws.paths[PATH_DIRECT];
	uint32_t pose_count = direct->count ? direct->draws[direct->count - 1].firstInstance +
						      direct->draws[direct->count - 1].instanceCount
					    : 0;
	struct pose_set set = {0, allocate_scratch((pose_count + 1) * sizeof(Pose *)),
			       allocate_scratch((pose_count + 1) * sizeof(uint32_t)), list->buffer->mapped};
	for (uint32_t i = 0; i < pose_count; i++) {
		uint32_t source = ((const uint32_t *)mesh_set->draws.sources->mapped)[i];
		if (list->library->slots[list->bounds[source >> MEMBER_BITS].slot].definition == definition) {
			set.poses[set.count] = &poses[i];
			set.sources[set.count++] = source;
		}
	}
	return set;
}

static const Instance *get_instance(const struct pose_set *set, size_t index)
{
	return &set->instances[set->sources[index] >> MEMBER_BITS];
}

static vec3s get_origin(const Pose *pose)
{
	return make_vec3s(pose->origin[0], pose->origin[1], pose->origin[2]);
}

static vec3s get_axis(const Pose *pose, int axis)
{
	return make_vec3s(pose->axes[axis][0], pose->axes[axis][1], pose->axes[axis][2]);
}

/* The nearest value of a field that sample_field returned. */
static double look_up_field(const float *field, double extent_m, int size, vec3s position)
{
	return field[(int)((position.z / extent_m + 0.5) * size) * size + (int)((position.x / extent_m + 0.5) * size)];
}

START_TEST(test_fish_stay_between_seafloor_and_surface)
{
	static const char *const scenes[] = {"preset=wreck depth_m=7", "preset=kelp-forest depth_m=5 plants=0",
					     "preset=coral-reef plants=0 swell_height_m=1.2"};
	constexpr double extent_m = 60;
	constexpr int size = 512;
	struct ocean *ocean = create_test_ocean(
		parse_settings("%s %s fish=1 seed=%d", scene_prefix, scenes[_i], (int)(1000 * get_random_fraction())));
	const float *floor_m = sample_field(ocean, "floor-height", 0, extent_m, size);
	size_t checked_count = 0;
	for (int frame = 0; frame < 4; frame++) {
		double time_s = frame < 3 ? 500 * get_random_fraction() : 40 * 86400.0;
		const struct pose_set fish = read_poses(ocean, &fish_mesh, time_s);
		const float *surface_m = sample_field(ocean, "height", time_s, extent_m, size);
		for (size_t i = 0; i < fish.count; i++) {
			vec3s origin = get_origin(fish.poses[i]);
			if (fish.poses[i]->opacity == 0 || fmaxf(fabsf(origin.x), fabsf(origin.z)) > 0.49 * extent_m)
				continue;
			double half_height_m = 0.2 * glms_vec3_norm(get_axis(fish.poses[i], 2));
			ck_assert_double_gt(origin.y - half_height_m, look_up_field(floor_m, extent_m, size, origin) -
									      ocean->world.waves.sea.depth_m);
			ck_assert_double_lt(origin.y + half_height_m, look_up_field(surface_m, extent_m, size, origin));
			checked_count++;
		}
	}
	ck_assert_uint_gt(checked_count, 400);
}
END_TEST

/* The piles stand every 4 m, 1.85 m to each side of a pier that runs north from z = 8. */
START_TEST(test_fish_keep_clear_of_piles)
{
	struct ocean *ocean = create_test_ocean(parse_settings(
		"%s preset=under-the-pier pier_x_m=0 pier_z_m=-22 pier_bearing_deg=0 fish=1 plants=0", scene_prefix));
	size_t near_count = 0;
	for (int frame = 0; frame < 6; frame++) {
		const struct pose_set fish = read_poses(ocean, &fish_mesh, 300 * get_random_fraction());
		for (size_t i = 0; i < fish.count; i++) {
			vec3s origin = get_origin(fish.poses[i]);
			double distance_m =
				hypot(fabsf(origin.x) - 1.85, origin.z - clamp(4 * round(origin.z / 4.0), -52, 8));
			ck_assert_double_gt(distance_m, 0.25 + 0.5 * glms_vec3_norm(get_axis(fish.poses[i], 2)));
			near_count += distance_m < 3;
		}
	}
	ck_assert_uint_gt(near_count, 20);
}
END_TEST

/* Bainbridge (1958) gives the speed as length * (3 f - 4) / 4 above 5 Hz. Below that, efficient swimming has a Strouhal
 * number of 0.25 to 0.35, and animals span 0.15 to 0.8 (Eloy, 2012). */
START_TEST(test_fish_face_their_motion_and_beat_tails_by_speed)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("%s preset=%s fish=1 plants=0 swell_height_m=0 wind_speed_mps=0",
						 scene_prefix, _i ? "coral-reef" : "bait-ball"));
	double time_s = 100 * get_random_fraction();
	const struct pose_set before = read_poses(ocean, &fish_mesh, time_s),
			      after = read_poses(ocean, &fish_mesh, time_s + frame_s);
	ck_assert(before.count > 300 && before.count == after.count);
	double strouhal_sum = 0, bainbridge_sum = 0, fast_count = 0, outlier_count = 0, sliding_count = 0;
	for (size_t i = 0; i < before.count; i++) {
		vec3s velocity = scale_vec3s(glms_vec3_sub(get_origin(after.poses[i]), get_origin(before.poses[i])),
					     1 / frame_s);
		double length_m = glms_vec3_norm(get_axis(before.poses[i], 2)), speed_mps = glms_vec3_norm(velocity);
		double beat_hz = remainder(after.poses[i]->parameters[0][0] - before.poses[i]->parameters[0][0], TAU) /
				 (TAU * frame_s);
		double strouhal = beat_hz * TAIL_AMPLITUDE_LENGTHS * length_m / speed_mps;
		/* No fish jumps: ten lengths a second is a burst. */
		ck_assert_double_lt(speed_mps, 10 * length_m);
		sliding_count +=
			glms_vec3_dot(velocity, get_axis(before.poses[i], 2)) < cos(radians(25)) * speed_mps * length_m;
		outlier_count += strouhal < 0.15 || strouhal > 0.8;
		strouhal_sum += strouhal;
		fast_count += beat_hz > 5;
		bainbridge_sum += beat_hz > 5 ? length_m * (3 * beat_hz - 4) / 4 / speed_mps : 0;
	}
	double count = (double)before.count;
	printf("Strouhal number %.3f, outliers %.3f, sliding %.3f, Bainbridge ratio %.3f\n", strouhal_sum / count,
	       outlier_count / count, sliding_count / count, bainbridge_sum / fast_count);
	ck_assert_double_eq_tol(strouhal_sum / count, 0.3, 0.05);
	ck_assert_double_lt(outlier_count / count, 0.02);
	ck_assert_double_lt(sliding_count / count, 0.03);
	assert_within(bainbridge_sum / fast_count, 1, 0.15);
}
END_TEST

/* Pitcher and Partridge (1979) measured 0.7 to 1.4 cubed body lengths for each fish. The volume is estimated from the
 * distance to the 30th neighbour, at the median, so that the school's edge does not count. */
START_TEST(test_school_of_thousands_keeps_its_spacing)
{
	constexpr int neighbor_count = 30;
	constexpr int sample_count = 201;
	struct ocean *ocean = create_test_ocean(parse_settings("%s preset=bait-ball", scene_prefix));
	const struct pose_set fish = read_poses(ocean, &fish_mesh, _i ? 40 * 86400.0 : 0);
	vec3s *origins = allocate_scratch(fish.count * sizeof(vec3s));
	size_t count = 0;
	for (size_t i = 0; i < fish.count; i++)
		if (get_instance(&fish, i)->anchor == ANCHOR_MILL && fish.poses[i]->opacity == 1 &&
		    fabsf(fish.poses[i]->origin[2]) < 20)
			origins[count++] = scale_vec3s(get_origin(fish.poses[i]), 1 / get_instance(&fish, i)->scale[2]);
	ck_assert_uint_ge(count, 5000);
	int dense_count = 0, sparse_count = 0, touching_count = 0;
	for (int sample = 0; sample < sample_count; sample++) {
		size_t center = (size_t)(get_random_fraction() * (double)count);
		int counts[3] = {};
		const double radii[] = {cbrt(0.7 * neighbor_count * 3 / (4 * PI)),
					cbrt(1.4 * neighbor_count * 3 / (4 * PI)), 0.2};
		for (size_t i = 0; i < count; i++)
			for (int k = 0; k < 3; k++)
				counts[k] += i != center && glms_vec3_distance(origins[i], origins[center]) < radii[k];
		dense_count += counts[0] > neighbor_count;
		sparse_count += counts[1] < neighbor_count;
		touching_count += counts[2] > 0;
	}
	printf("of %d: %d too dense, %d too sparse, %d touching\n", sample_count, dense_count, sparse_count,
	       touching_count);
	ck_assert(2 * dense_count < sample_count && 2 * sparse_count < sample_count);
	ck_assert_int_le(touching_count, sample_count / 50);
}
END_TEST

/* In a coordinated turn, the lift is along gravity plus the centripetal acceleration. */
START_TEST(test_gulls_bank_into_turns_above_structures)
{
	constexpr double interval_s = 0.25;
	struct ocean *ocean = create_test_ocean(
		parse_settings("%s camera=deck camera_pitch_deg=20 birds=1 wind_speed_mps=0", scene_prefix));
	struct pose_set gulls[3];
	for (int i = 0; i < 3; i++)
		gulls[i] = read_poses(ocean, &gull_mesh, 30 + interval_s * i);
	ck_assert_uint_gt(gulls[1].count, 5);
	for (size_t i = 0; i < gulls[1].count; i++) {
		const Pose *pose = gulls[1].poses[i];
		vec3s difference =
			offset_vec3s(glms_vec3_add(get_origin(gulls[0].poses[i]), get_origin(gulls[2].poses[i])),
				     get_origin(pose), -2);
		vec3s lift = make_vec3s(difference.x / square(interval_s), 9.81, difference.z / square(interval_s));
		ck_assert_double_lt(fabs(0.5 * PI - glms_vec3_angle(lift, get_axis(pose, 0))), radians(4));
		ck_assert_double_gt(pose->origin[1], 7);
		/* A herring gull's span is 1.2 to 1.55 m, and a common gull's 1.1 m. */
		ck_assert_double_eq_tol(glms_vec3_norm(get_axis(pose, 0)), 1.33, 0.23);
	}
}
END_TEST

/* By linear theory, water near the surface moves along the swell's direction, and plants go with it. */
START_TEST(test_kelp_sways_along_swell)
{
	struct ocean *ocean = create_test_ocean(parse_settings(
		"%s preset=kelp-forest fish=0 wind_speed_mps=0 swell_height_m=1.5 swell_period_s=8 swell_direction_deg=%d",
		scene_prefix, 90 * _i));
	double squared_sums[2] = {};
	struct pose_set previous = read_poses(ocean, &kelp_mesh, 0);
	ck_assert_uint_gt(previous.count, 20);
	for (int frame = 1; frame <= 3; frame++) {
		const struct pose_set kelp = read_poses(ocean, &kelp_mesh, 2.0 * frame);
		for (size_t i = 0; i < 2 * kelp.count; i++)
			squared_sums[i % 2] += square(kelp.poses[i / 2]->parameters[0][i % 2] -
						      previous.poses[i / 2]->parameters[0][i % 2]);
		previous = kelp;
	}
	ck_assert_double_gt(squared_sums[1 - _i], 3 * squared_sums[_i]);
}
END_TEST

START_TEST(test_plants_suit_bottom_type_and_water)
{
	static const struct {
		const char *settings;
		bool has_kelp, has_coral, has_seagrass;
	} cases[] = {
		{"floor_zones=rock water=cold-sea", .has_kelp = true},
		{"floor_zones=rock water=tropical", .has_coral = true},
		{"floor_zones=sand water=tropical", .has_seagrass = true},
	};
	struct ocean *ocean = create_test_ocean(
		parse_settings("%s camera=seafloor depth_m=8 plants=1 %s", scene_prefix, cases[_i].settings));
	ck_assert_int_eq(read_poses(ocean, &kelp_mesh, 0).count > 0, cases[_i].has_kelp);
	ck_assert_int_eq(read_poses(ocean, &massive_coral_mesh, 0).count > 0, cases[_i].has_coral);
	ck_assert_int_eq(read_poses(ocean, &seagrass_mesh, 0).count > 0, cases[_i].has_seagrass);
}
END_TEST

START_TEST(test_life_costs_nothing_at_zero_abundance)
{
	struct ocean *ocean = create_test_ocean(parse_settings("preset=bait-ball quality=low fish=0"));
	render_frame(ocean, 64, 36, 0);
	size_t lifeless_bytes = ocean_stats(ocean).memory_bytes;
	ck_assert_ptr_null(ocean->world.meshes.workspace);
	for (int fish = 1; fish >= 0; fish--) {
		assert_ok(ocean_configure(ocean, parse_settings("preset=bait-ball quality=low fish=%d", fish), &error));
		render_frame(ocean, 64, 36, 0);
		ck_assert_int_eq(ocean_stats(ocean).memory_bytes > lifeless_bytes, fish);
		ck_assert_int_eq(gpu_timers_find(&ocean->context.commands.timers, "structures")->ms > 0, fish);
	}
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_fish_stay_between_seafloor_and_surface, 0, 3);
	tcase_add_test(tests, test_fish_keep_clear_of_piles);
	tcase_add_loop_test(tests, test_fish_face_their_motion_and_beat_tails_by_speed, 0, 2);
	tcase_add_loop_test(tests, test_school_of_thousands_keeps_its_spacing, 0, 2);
	tcase_add_test(tests, test_gulls_bank_into_turns_above_structures);
	tcase_add_loop_test(tests, test_kelp_sways_along_swell, 0, 2);
	tcase_add_loop_test(tests, test_plants_suit_bottom_type_and_water, 0, 3);
	tcase_add_test(tests, test_life_costs_nothing_at_zero_abundance);
}
