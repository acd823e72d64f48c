/* Events: their placement, motion, flashes, sound and frames. */
#include "faults.h"
#include "harness.h"

#include "events/motion.h"
#include "events/strikes.h"
#include "life/cetacean_meshes.h"
#include "render/events.h"
#include "render/ocean_internal.h"
#include "scene/frustum.h"
#include "waves/sea_state.h"

#include <unistd.h>

static constexpr uint32_t image_width = 160;
static constexpr uint32_t image_height = 90;
static constexpr size_t pixel_count = (size_t)image_width * image_height;
static constexpr double standard_gravity_mps2 = 9.81;
static constexpr double air_sound_speed_mps = 343;

static struct event_view create_view(const struct ocean_settings *settings)
{
	struct animator animator = {};
	animator_set_settings(&animator, settings);
	const struct frame_params params = animator_get_frame_params(&animator, 0, 0);
	const struct static_geometry geometry = get_static_geometry(&params);
	const struct scene scene = compose_scene(&params, &geometry, false);
	const struct sea_settings sea = get_sea_settings(&params.settings);
	return get_event_view(&scene, nullptr, compute_sea_state(&sea, (struct wave_grid){128, 3}).height_m, 1920,
			      1080);
}

static struct ocean_event create_event(const char *assignments, enum ocean_event_type type)
{
	const struct event_view view = create_view(parse_settings("%s", assignments));
	return place_event(&view, type, 1, 0);
}

static bool is_in_view(Camera camera, vec3s position)
{
	const struct frustum frustum = compute_frustum(camera);
	glm_vec3_sub(position.raw, camera.position, position.raw);
	return frustum_intersects_box(&frustum, position.raw, (vec3){});
}

/* Returns whether any animal shows. */
static bool check_animals(const struct event_view *view, const struct ocean_event *event, double time_s,
			  const char *name)
{
	bool is_any_visible = false, is_on_land = false, is_in_air = false;
	for (uint32_t i = 0; i < count_event_animals(event); i++) {
		const struct animal animal = compute_event_animal(event, i, time_s);
		if (animal.opacity == 0)
			continue;
		is_any_visible |= is_in_view(view->camera, animal.position);
		is_in_air |= animal.position.y > 0;
		is_on_land |=
			view->coast.kind != SHORE_NONE &&
			compute_ground_height_m(view->coast, convert_to_shore_point(view->coast, animal.position.x,
										    animal.position.z)) > -0.5;
	}
	ck_assert_msg(!is_on_land, "%s: event %d is on land at %g s", name, event->type, time_s);
	ck_assert_msg(!is_in_air || view->camera.position[1] > -1, "%s: event %d leaves the water", name, event->type);
	return is_any_visible;
}

static void check_placement(const struct event_view *view, const struct ocean_event *event, const char *name)
{
	const vec3s position = make_vec3s(event->x_m, event->y_m, event->z_m);
	/* From below, lightning lights the whole view. */
	if (event->type != OCEAN_EVENT_LIGHTNING || view->camera.position[1] > -1)
		ck_assert_msg(is_in_view(view->camera, position), "%s: event %d is out of view", name, event->type);
	if (count_event_animals(event) == 0)
		return;
	/* At least 8 of 1080 rows. */
	double distance_m = glm_vec3_distance((float *)position.raw, (float *)view->camera.position);
	ck_assert_msg(event->size_m / distance_m > 8 * view->camera.pixel_rad, "%s: event %d is small", name,
		      event->type);
	for (int step = 0; step < 2 * ocean_event_get_duration_s(event->type); step++)
		ck_assert_msg(check_animals(view, event, 0.5 * step, name) || step < 3 || step > 10,
			      "%s: event %d is out of view at %g s", name, event->type, 0.5 * step);
}

START_TEST(test_events_are_in_view_and_in_the_water)
{
	const struct ocean_param *param = ocean_param_find(_i ? "camera" : "preset");
	for (const char *const *name = param->names; *name; name++) {
		const struct event_view view = create_view(parse_settings("%s=%s", param->key, *name));
		for (enum ocean_event_type type = OCEAN_EVENT_BIG_WAVE; type < OCEAN_EVENT_COUNT; type++) {
			for (uint32_t seed = 1; seed <= 6; seed++) {
				const struct ocean_event event = place_event(&view, type, seed, 0);
				check_placement(&view, &event, *name);
			}
		}
	}
}
END_TEST

START_TEST(test_animals_stay_offshore_when_the_camera_faces_inland)
{
	const struct event_view view = create_view(parse_settings("preset=tropical-beach camera_yaw_deg=180"));
	const struct ocean_event event = place_event(&view, (enum ocean_event_type)_i, 1, 0);
	for (int time_s = 0; time_s < ocean_event_get_duration_s(event.type); time_s++)
		check_animals(&view, &event, time_s, "inland");
}
END_TEST

START_TEST(test_any_settings_give_finite_events)
{
	for (uint32_t seed = 0; seed < 100; seed++) {
		const struct event_view view = create_view(create_random_settings());
		for (enum ocean_event_type type = OCEAN_EVENT_BIG_WAVE; type < OCEAN_EVENT_COUNT; type++) {
			const struct ocean_event event = place_event(&view, type, seed, 0);
			ck_assert_double_finite(event.x_m + event.y_m + event.z_m + event.bearing_deg + event.size_m);
			ck_assert_double_gt(event.size_m, 0);
			if (count_event_animals(&event) > 0)
				ck_assert_double_finite(compute_event_animal(&event, 0, 0.1 * seed).pitch_rad);
		}
	}
}
END_TEST

static void find_nearest_splash(void *context, Splash splash)
{
	vec3s *query = context; /* the point, with the distance in y */
	if (splash.age_s < 0.6)
		query->y = fminf(query->y, hypotf(splash.position[0] - query->x, splash.position[1] - query->z));
}

START_TEST(test_leaps_are_ballistic_and_splash)
{
	constexpr double step_s = 0.05;
	const struct ocean_event event = create_event("camera=deck", (enum ocean_event_type)_i);
	int airborne_count = 0, crossing_count = 0;
	for (int step = 1; step * step_s < ocean_event_get_duration_s(event.type); step++) {
		vec3s points[3];
		for (int i = 0; i < 3; i++)
			points[i] = compute_event_animal(&event, 0, (step + i - 1) * step_s).position;
		if (points[0].y > 0 && points[1].y > 0 && points[2].y > 0) {
			const vec3s acceleration = scale_vec3s(
				offset_vec3s(glms_vec3_add(points[0], points[2]), points[1], -2), 1 / square(step_s));
			assert_within(acceleration.y, -standard_gravity_mps2, 0.005);
			ck_assert_float_lt(hypotf(acceleration.x, acceleration.z), 0.05f);
			airborne_count++;
		}
		if (points[0].y * points[1].y < 0) {
			vec3s query = {{points[1].x, INFINITY, points[1].z}};
			visit_event_splashes(&event, (step + 1) * step_s, 0, find_nearest_splash, &query);
			ck_assert_double_lt(query.y, event.size_m);
			crossing_count++;
		}
	}
	ck_assert_int_gt(airborne_count, 20);
	ck_assert_int_ge(crossing_count, 2);
}
END_TEST

START_TEST(test_a_schools_splashes_all_fit)
{
	struct visible_events visible = {};
	visible.events[OCEAN_EVENT_FISH_SCHOOL] =
		create_event(_i ? "camera=aerial" : "camera=deck", OCEAN_EVENT_FISH_SCHOOL);
	for (int step = 0; step < 90; step++) {
		Events uniforms = {};
		compute_event_uniforms(&uniforms, &visible, false, 1, 0.1 * step);
		ck_assert_uint_lt(uniforms.splash_count, MAX_SPLASHES);
	}
}
END_TEST

START_TEST(test_motion_is_continuous_and_fades_at_both_ends)
{
	constexpr double step_s = 1 / 120.0;
	const struct ocean_event event = create_event(_i % 2 ? "camera=diver" : "camera=deck",
						      (enum ocean_event_type)(OCEAN_EVENT_FISH_SCHOOL + _i / 2));
	for (uint32_t i = 0; i < count_event_animals(&event); i += 3) {
		struct animal previous = compute_event_animal(&event, i, 0);
		ck_assert_double_eq(previous.opacity, 0);
		double max_speed_mps = 0, max_turn_rad = 0, max_fade = 0;
		for (int step = 1; step * step_s < ocean_event_get_duration_s(event.type) + step_s; step++) {
			const struct animal animal = compute_event_animal(&event, i, step * step_s);
			max_speed_mps =
				fmax(max_speed_mps, glms_vec3_distance(animal.position, previous.position) / step_s);
			max_turn_rad = fmax(max_turn_rad, fabs(animal.pitch_rad - previous.pitch_rad) +
								  fabs(animal.bearing_rad - previous.bearing_rad));
			max_fade = fmax(max_fade, fabs(animal.opacity - previous.opacity));
			previous = animal;
		}
		/* A dolphin's top speed. */
		ck_assert_double_lt(max_speed_mps, 11);
		ck_assert_double_lt(max_turn_rad, 0.2);
		ck_assert_double_lt(max_fade, 0.05);
		ck_assert_double_eq(previous.opacity, 0);
	}
}
END_TEST

/* Each may take under half of what the other built-in meshes leave of the library. */
START_TEST(test_meshes_fit_their_bounds_and_the_library)
{
	struct gpu_pool pool = {.device = get_test_device()};
	struct mesh_library *library = allocate_scratch(sizeof(*library));
	mesh_library_create(library, &pool);
	const struct mesh_definition *mesh = _i ? &humpback_mesh : &dolphin_mesh;
	for (int lod = 0; lod < mesh->lod_count; lod++)
		ck_assert_uint_gt(
			mesh_library_get_draw(library, mesh_library_get_slot(library, mesh, 0), lod).indexCount, 0);
	ck_assert_uint_lt(library->vertex_count, 15000);
	bool is_inside = true;
	for (uint32_t i = 0; i < library->vertex_count; i++) {
		const float *position = ((const Vertex *)library->vertices->mapped)[i].position;
		is_inside &= hypotf(position[0], position[2]) <= mesh->radius && position[1] >= mesh->min_y &&
			     position[1] <= mesh->max_y;
	}
	ck_assert(is_inside);
	gpu_pool_clear(&pool);
}
END_TEST

/* Strikes are requested and stopped at random, as often as the list accepts them, during the densest natural storm. */
START_TEST(test_all_lightning_together_stays_within_three_flashes_a_second)
{
	constexpr double step_s = 1 / 240.0;
	int triggered_count = 0, natural_count = 0;
	for (int trial = 0; trial < 40; trial++) {
		double time_scale = trial % 2 ? 1 : ocean_param_find("time_scale")->max * get_random_fraction();
		const struct lightning_params params = {
			{ocean_param_find("lightning_per_min")->max}, .cloud_base_m = 700, .seed = trial};
		struct lightning lightning = {};
		lightning_set_clock(&lightning, 0, time_scale, 0);
		struct event_list list = {};
		double peak_times_s[3] = {-2, -2, -2}, previous = 0;
		bool was_rising = false;
		for (int step = 0, peak_count = 0; step < 60 * 240; step++) {
			double time_s = step * step_s, sea_s = time_s * time_scale;
			if (get_random_fraction() < 0.002)
				event_list_stop(&list, OCEAN_EVENT_LIGHTNING, time_s);
			event_list_advance(&list, time_s);
			if (get_random_fraction() < 0.01 &&
			    can_trigger_strike(&list, &lightning, &params, time_s, sea_s))
				event_list_start(&list, (struct ocean_event){OCEAN_EVENT_LIGHTNING, 1, time_s, INFINITY,
									     .z_m = -500, .size_m = 200});
			const Lightning flash = compute_lightning_uniforms(&list, &lightning, &params, time_s, sea_s);
			if (was_rising && flash.brightness < previous) {
				ck_assert_double_gt(time_s - peak_times_s[peak_count % 3], 1);
				peak_times_s[peak_count++ % 3] = time_s;
				*(flash.channel_height_m > 0 ? &triggered_count : &natural_count) += 1;
			}
			was_rising = flash.brightness > previous;
			previous = flash.brightness;
		}
	}
	ck_assert_int_gt(triggered_count, 500);
	ck_assert_int_gt(natural_count, 500);
}
END_TEST

struct sound_summary {
	double onset_s;     /* of the first difference from the sound without the event */
	double energies[2]; /* that the event adds to each channel */
	double peak;
};

static struct sound_summary measure_sound(const char *assignments, struct ocean_event event)
{
	constexpr int block_frame_count = OCEAN_AUDIO_RATE / 100;
	const struct ocean_settings *settings = parse_settings("wind_speed_mps=0 swell_height_m=0 %s", assignments);
	struct ocean_audio *audios[] = {ocean_audio_create(settings, &error), ocean_audio_create(settings, &error)};
	ocean_audio_synchronize(audios[0], (struct ocean_phases){});
	ocean_audio_synchronize(audios[1], (struct ocean_phases){.events = {event}});
	struct sound_summary summary = {INFINITY};
	for (int block = 0; block < 900; block++) {
		float samples[2][2 * block_frame_count];
		for (int i = 0; i < 2; i++)
			ocean_audio_render(audios[i], samples[i], block_frame_count);
		for (int i = 0; i < 2 * block_frame_count; i++) {
			if (samples[1][i] != samples[0][i])
				summary.onset_s = fmin(summary.onset_s, 0.01 * block);
			summary.energies[i % 2] += square(samples[1][i]) - square(samples[0][i]);
			summary.peak = fmax(summary.peak, fabsf(samples[1][i]));
		}
	}
	for (int i = 0; i < 2; i++)
		ocean_audio_destroy(audios[i]);
	return summary;
}

START_TEST(test_sound_arrives_after_its_travel_time_from_its_side)
{
	struct ocean_event event = create_event("camera=deck", (enum ocean_event_type)_i);
	event.bearing_deg = event.z_m = 0;
	event.x_m = 200;
	const struct sound_summary right = measure_sound("camera=deck", event);
	event.x_m = -200 - air_sound_speed_mps;
	const struct sound_summary left = measure_sound("camera=deck", event);
	ck_assert_double_ge(right.onset_s, 200 / air_sound_speed_mps - 0.03);
	ck_assert_double_eq_tol(left.onset_s - right.onset_s, 1, 0.06);
	ck_assert_double_gt(right.energies[1], 3 * right.energies[0]);
	ck_assert_double_gt(left.energies[0], 3 * left.energies[1]);
}
END_TEST

START_TEST(test_sound_follows_the_levels)
{
	enum ocean_event_type type = (enum ocean_event_type)_i;
	const struct ocean_event event = create_event("camera=deck", type);
	const struct sound_summary normal = measure_sound("camera=deck", event),
				   gentle = measure_sound("camera=deck audio_gentle=true", event),
				   submerged = measure_sound("camera=diver", create_event("camera=diver", type));
	ck_assert_double_ge(fmin(normal.onset_s, submerged.onset_s), 0.14);
	ck_assert_double_gt(normal.peak, 0.1);
	ck_assert_double_lt(normal.peak, 0.63);
	ck_assert_double_lt(gentle.peak, normal.peak);
	ck_assert_double_gt(submerged.energies[0], 0);
	ck_assert(isinf(measure_sound(type == OCEAN_EVENT_LIGHTNING ? "camera=deck audio_rain=0"
								    : "camera=deck audio_waves=0 audio_wildlife=0",
				      event)
				.onset_s));
}
END_TEST

static void wait_until_built(struct ocean *ocean, double time_s)
{
	ck_assert(ocean_stats(ocean).is_building);
	while (ocean_stats(ocean).is_building) {
		render_frame(ocean, image_width, image_height, time_s);
		usleep(ocean_stats(ocean).is_building ? 500000 : 0);
	}
}

static void start_event(struct ocean *ocean, enum ocean_event_type type, double time_s)
{
	ocean_start_event(ocean, type, 1);
	wait_until_built(ocean, time_s);
}

/* The fraction of the pixels that differ clearly. */
static double measure_changed_fraction(const uint8_t *a, const uint8_t *b)
{
	int count = 0;
	for (size_t i = 0; i < pixel_count; i++)
		count += compute_max_difference(a + 4 * i, b + 4 * i, 3) > 20;
	return (double)count / pixel_count;
}

/* The sea is paused, so that every difference is the event's. */
START_TEST(test_events_show_and_leave_the_frame_unchanged)
{
	const double peak_ages_s[] = {0, 6.5, 0.27, 3.5, 3.5, _i ? 7.5 : 3.5};
	struct ocean *ocean = create_test_ocean(
		parse_settings("quality=low wind_speed_mps=4 swell_height_m=0.5 cloud_cover=0 time_scale=0 camera=%s",
			       _i ? "diver" : "deck"));
	const uint8_t *expected = render_frame(ocean, image_width, image_height, 0);
	size_t memory_bytes = ocean_stats(ocean).memory_bytes;
	for (enum ocean_event_type type = OCEAN_EVENT_BIG_WAVE; type < OCEAN_EVENT_COUNT; type++) {
		double start_s = 100.0 * type, end_s = start_s + ocean_event_get_duration_s(type);
		start_event(ocean, type, start_s);
		ck_assert_int_eq(ocean_get_phases(ocean).events[0].type, type);
		long pipeline_count = faults.pipeline_request_count;
		const double times_s[] = {start_s, start_s + peak_ages_s[type], end_s - 0.01, end_s};
		double fractions[3];
		for (int i = 0; i < 3; i++)
			fractions[i] = measure_changed_fraction(
				expected, render_frame(ocean, image_width, image_height, times_s[i]));
		ck_assert_msg(fractions[0] < 0.001 && fractions[1] > 0.008 && fractions[2] < 0.001,
			      "event %d changes %g, %g and %g of the image", type, fractions[0], fractions[1],
			      fractions[2]);
		ck_assert_mem_eq(render_frame(ocean, image_width, image_height, times_s[3]), expected, 4 * pixel_count);
		ck_assert_uint_eq(ocean_stats(ocean).memory_bytes, memory_bytes);
		ck_assert_int_eq(faults.pipeline_request_count, pipeline_count);
	}

	/* A second request waits for the first event, and a stop ends an event within a second. */
	start_event(ocean, OCEAN_EVENT_WHALE, 984);
	start_event(ocean, OCEAN_EVENT_WHALE, 986);
	ck_assert_int_eq(ocean_get_phases(ocean).events[1].type, OCEAN_EVENT_NONE);
	render_frame(ocean, image_width, image_height, 1000);
	ck_assert_double_eq(ocean_get_phases(ocean).events[1].start_s, 1000);
	const uint8_t *before_stop = render_frame(ocean, image_width, image_height, 1002);
	ocean_stop_event(ocean, OCEAN_EVENT_WHALE);
	ck_assert_mem_eq(render_frame(ocean, image_width, image_height, 1002), before_stop, 4 * pixel_count);
	ck_assert_mem_eq(render_frame(ocean, image_width, image_height, 1003), expected, 4 * pixel_count);

	ocean_start_event(ocean, OCEAN_EVENT_DOLPHINS, 1);
	ocean_stop_event(ocean, OCEAN_EVENT_DOLPHINS);
	ocean_start_event(ocean, OCEAN_EVENT_COUNT, 1);
	ck_assert(!ocean_stats(ocean).is_building);
}
END_TEST

START_TEST(test_a_transition_during_an_event_compiles_no_pipeline_once_started)
{
	const char *scene = "quality=low wind_speed_mps=4 cloud_cover=0 camera=deck transition_s=4";
	struct ocean *ocean = create_test_ocean(parse_settings("%s", scene));
	start_event(ocean, OCEAN_EVENT_LIGHTNING, 0);
	ocean_glide(ocean, parse_settings("%s rain_mm_per_h=5", scene));
	wait_until_built(ocean, 0);
	long pipeline_count = faults.pipeline_request_count;
	/* The event ends before the transition does. */
	for (int time_s = 1; time_s <= 5; time_s++)
		render_frame(ocean, image_width, image_height, time_s);
	ck_assert_int_eq(faults.pipeline_request_count, pipeline_count);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_events_are_in_view_and_in_the_water, 0, 2);
	tcase_add_loop_test(tests, test_animals_stay_offshore_when_the_camera_faces_inland, OCEAN_EVENT_FISH_SCHOOL,
			    OCEAN_EVENT_COUNT);
	tcase_add_test(tests, test_any_settings_give_finite_events);
	tcase_add_loop_test(tests, test_leaps_are_ballistic_and_splash, OCEAN_EVENT_FISH_SCHOOL, OCEAN_EVENT_COUNT);
	tcase_add_loop_test(tests, test_a_schools_splashes_all_fit, 0, 2);
	tcase_add_loop_test(tests, test_motion_is_continuous_and_fades_at_both_ends, 0, 6);
	tcase_add_loop_test(tests, test_meshes_fit_their_bounds_and_the_library, 0, 2);
	tcase_add_test(tests, test_all_lightning_together_stays_within_three_flashes_a_second);
	tcase_add_loop_test(tests, test_sound_arrives_after_its_travel_time_from_its_side, OCEAN_EVENT_BIG_WAVE,
			    OCEAN_EVENT_COUNT);
	tcase_add_loop_test(tests, test_sound_follows_the_levels, OCEAN_EVENT_BIG_WAVE, OCEAN_EVENT_COUNT);
	tcase_add_loop_test(tests, test_events_show_and_leave_the_frame_unchanged, 0, has_gpu() ? 2 : 1);
	tcase_add_test(tests, test_a_transition_during_an_event_compiles_no_pipeline_once_started);
}
