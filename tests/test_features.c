/* Geometry of seafloor objects, ripples and roughness. */
#include "harness.h"

#include "gpu/transfers.h"
#include "render/ocean_internal.h"
#include "seafloor/wreck.h"

#include <cglm/vec3.h>

#include <cglm/ray.h>
#include <complex.h>
#include <fftw3.h>
#include <stdio.h>

/* With this grid, each sample is at the centre of a texel of the finest level. */
static constexpr int grid_size = 256;
static constexpr int cell_count = grid_size * grid_size;
static constexpr double cell_size_m = 0.08;
static constexpr double extent_m = grid_size * 0.08;

static struct ocean_settings *set_seafloor_features(struct ocean_settings *settings, const char *features_json)
{
	char *json = allocate_scratch(strlen(features_json) + 32);
	sprintf(json, "{\"floor_features\": [%s]}", features_json);
	for (char *quote = json; (quote = strchr(quote, '\''));)
		*quote = '"';
	assert_ok(ocean_settings_read_json(settings, json, &error));
	return settings;
}

static double get_cell_x_m(int cell)
{
	return (cell % grid_size + 0.5) * cell_size_m - 0.5 * extent_m;
}

static double get_cell_z_m(int cell)
{
	return get_cell_x_m(cell / grid_size);
}

struct shape {
	double area_m2, max_height_m, mean_drop_m; /* the drop is measured from max_height_m */
	double span_m[2];                          /* along x and z */
};

/* Measures everything that rises above a flat seafloor within the given bounds. */
static struct shape measure_shape(const float *height, double min_x_m, double min_z_m, double max_x_m, double max_z_m)
{
	double covered_count = 0, sum_m = 0, max_height_m = 0, min_m[2] = {99, 99}, max_m[2] = {-99, -99};
	for (int i = 0; i < cell_count; i++) {
		const double position_m[2] = {get_cell_x_m(i), get_cell_z_m(i)};
		if (height[i] < 1e-3 || position_m[0] < min_x_m || position_m[0] > max_x_m || position_m[1] < min_z_m ||
		    position_m[1] > max_z_m)
			continue;
		covered_count++;
		sum_m += height[i];
		max_height_m = fmax(max_height_m, height[i]);
		for (int axis = 0; axis < 2; axis++) {
			min_m[axis] = fmin(min_m[axis], position_m[axis] - 0.5 * cell_size_m);
			max_m[axis] = fmax(max_m[axis], position_m[axis] + 0.5 * cell_size_m);
		}
	}
	struct shape shape = {covered_count * square(cell_size_m),
			      max_height_m,
			      max_height_m - sum_m / covered_count,
			      {max_m[0] - min_m[0], max_m[1] - min_m[1]}};
	return shape;
}

/* Returns the height at which a vertical ray first hits the mesh, or 0 if it misses. */
static double raycast_mesh_height_m(Feature *triangles, int triangle_count, double x_m, double z_m)
{
	double max_height_m = 0;
	for (Feature *triangle = triangles; triangle < triangles + triangle_count; triangle++) {
		vec3 origin = {(float)x_m - triangle->position[0], 10, (float)z_m - triangle->position[1]};
		float distance_m;
		if (glm_ray_triangle(origin, (vec3){0, -1, 0}, triangle->corners[0], triangle->corners[1],
				     triangle->corners[2], &distance_m))
			max_height_m = fmax(max_height_m, 10 - distance_m);
	}
	return max_height_m;
}

/* All objects are in one test because a seafloor build is slow. */
START_TEST(test_objects_match_analytic_solids)
{
	const struct ocean_settings *settings = set_seafloor_features(
		parse_settings("quality=low depth_m=10 floor_roughness=0"),
		"{'type': 'cylinder', 'x_m': -7, 'z_m': -7, 'length_m': 4, 'diameter_m': 1.6, 'bearing_deg': 30},"
		"{'type': 'mine', 'z_m': -7, 'diameter_m': 3, 'height_m': 1},"
		"{'type': 'rock', 'x_m': 7, 'z_m': -7, 'length_m': 4, 'width_m': 3, 'height_m': 1, 'exponent': 4, 'bearing_deg': 90},"
		"{'type': 'cable', 'z_m': -2, 'length_m': 16, 'diameter_m': 0.4, 'bearing_deg': 90},"
		"{'type': 'wreck', 'z_m': 5, 'length_m': 12, 'bearing_deg': 90}");
	const float *height = sample_field(create_test_ocean(settings), "floor-height", 0, extent_m, grid_size);

	/* The cylinder is horizontal and partly buried, so its upper cross-section is a semicircle. */
	struct shape cylinder = measure_shape(height, -10, -10, -4, -4);
	assert_within(cylinder.area_m2, 4 * 1.6, 0.02);
	assert_within(cylinder.mean_drop_m, 0.8 * (1 - PI / 4), 0.03);
	ck_assert(cylinder.max_height_m > 0.8 && cylinder.max_height_m <= 1.6);

	/* A cone truncated at half its diameter has 7 / 12 of the volume of its bounding cylinder. */
	struct shape mine = measure_shape(height, -3, -10, 3, -4);
	assert_within(mine.area_m2, PI * square(1.5), 0.02);
	assert_within(mine.max_height_m, 1, 0.01);
	assert_within(mine.mean_drop_m, 5.0 / 12, 0.03);

	/* Dirichlet's integrals give the fraction of its bounding box that a superellipsoid fills. */
	struct shape rock = measure_shape(height, 4, -10, 10, -4);
	double area_m2 = 4 * 3 * pow(tgamma(1.25), 2) / tgamma(1.5),
	       volume_m3 = 4 * 3 * pow(tgamma(1.25), 3) / tgamma(1.75);
	assert_within(rock.area_m2, area_m2, 0.02);
	assert_within(rock.max_height_m, 1, 0.01);
	assert_within(rock.area_m2 * (rock.max_height_m - rock.mean_drop_m), volume_m3, 0.02);
	assert_within(rock.span_m[0], 4, 0.03);

	/* The cable has the same cross-section as the cylinder, along a curved path. */
	struct shape cable = measure_shape(height, -10, -4, 10, 0);
	assert_within(cable.area_m2, 16 * 0.4, 0.02);
	assert_within(cable.mean_drop_m, 0.2 * (1 - PI / 4), 0.03);
	assert_within(cable.span_m[0], 16, 0.01);
	ck_assert_double_gt(cable.span_m[1], 2 * 0.4);

	assert_within(measure_shape(height, -10, 0, 10, 10).span_m[0], 12, 0.04);
	Feature *triangles = allocate_scratch(MAX_FEATURES * sizeof(Feature));
	int triangle_count =
		    build_wreck_triangles(&(Feature){.position = {0, 5}, .heading = {1, 0}, .size_m = {6}}, triangles),
	    mismatch_count = 0, covered_count = 0;
	for (int i = cell_count / 2; i < cell_count; i += 3) {
		double max_height_m =
			raycast_mesh_height_m(triangles, triangle_count, get_cell_x_m(i), get_cell_z_m(i));
		covered_count += max_height_m > 0;
		mismatch_count += fabs(height[i] - max_height_m) > 0.01;
	}
	ck_assert_msg(covered_count > 1000 && mismatch_count < covered_count / 100,
		      "%d of the wreck's %d samples differ from its mesh", mismatch_count, covered_count);
}
END_TEST

START_TEST(test_group_density_is_feathered_at_bounds)
{
	const struct ocean_settings *settings = set_seafloor_features(
		parse_settings("floor_seed=%d", _i),
		"{'type': 'mine', 'count': 20000, 'x_min_m': -2, 'x_max_m': 2, 'z_min_m': -2, 'z_max_m': 2}");
	Seafloor plan;
	Feature *mines = allocate_scratch(MAX_FEATURES * sizeof(Feature));
	const struct seafloor_recipe recipe = get_seafloor_recipe(settings);
	assert_ok(seafloor_create_plan(&recipe, 512, &plan, mines, &error));
	/* Histogram of the distance to the nearer bound on axis `_i`, in strips 0.1 m wide. */
	double strip_counts[20] = {};
	for (int i = 0; i < plan.feature_count; i++)
		strip_counts[(int)fmin(10 * (2 - fabsf(mines[i].position[_i])), 19)]++;
	double interior_count = 0;
	for (int strip = 10; strip < 20; strip++)
		interior_count += strip_counts[strip] / 10;
	ck_assert_double_lt(strip_counts[0], 0.15 * interior_count);
	assert_within(strip_counts[2], 0.5 * interior_count, 0.2);
	assert_within(strip_counts[5], interior_count, 0.12);
}
END_TEST

/* Measures rock coverage in strips parallel to the zone boundary. The strip width is the feather's standard
 * deviation. */
START_TEST(test_rock_density_is_feathered_at_zone_boundary)
{
	constexpr int sample_count = 750;
	constexpr int strip_count = 16;
	const double step_m = 0.2, strip_m = 1.5;
	struct ocean_settings *settings =
		parse_settings("quality=low depth_m=10 floor_zone_size_m=100 floor_roughness=0");
	assert_ok(ocean_settings_read_json(settings, "{\"floor_zones\": \"sand rock\"}", &error));
	struct ocean *ocean = create_test_ocean(settings);
	const float *zone = sample_field(ocean, "floor-zone", 0, sample_count * step_m, sample_count),
		    *height = sample_field(ocean, "floor-height", 0, sample_count * step_m, sample_count);
	double rock_counts[strip_count] = {}, total_counts[strip_count] = {};
	for (int row = 0; row < sample_count; row++) {
		int boundary_column = 0;
		while (boundary_column < sample_count && zone[row * sample_count + boundary_column] == BOTTOM_SAND)
			boundary_column++;
		for (int column = 0; column < sample_count; column++) {
			int strip = (int)floor((column + 0.5 - boundary_column) * step_m / strip_m) + strip_count / 2;
			if (strip >= 0 && strip < strip_count) {
				total_counts[strip]++;
				rock_counts[strip] += height[row * sample_count + column] > 0.03;
			}
		}
	}
	double interior_coverage = 0;
	for (int strip = strip_count - 4; strip < strip_count; strip++)
		interior_coverage += rock_counts[strip] / total_counts[strip] / 4;
	ck_assert(interior_coverage > 0.1 && rock_counts[0] == 0);
	for (int strip = 1; strip < strip_count - 4; strip++)
		ck_assert_double_eq_tol(rock_counts[strip] / total_counts[strip] / interior_coverage,
					0.5 * erfc((0.5 * strip_count - strip - 0.5) / sqrt(2)), 0.12);
}
END_TEST

/* Returns the power of each DFT bin. get_bin_cycles gives a bin's wavenumber. */
static double *compute_power_spectrum(const float *values, int stride)
{
	double complex *bins = allocate_scratch(cell_count * sizeof(double complex));
	double *power = allocate_scratch(cell_count * sizeof(double));
	fftw_plan plan = fftw_plan_dft_2d(grid_size, grid_size, bins, bins, FFTW_FORWARD, FFTW_ESTIMATE);
	for (int i = 0; i < cell_count; i++)
		bins[i] = values[i * stride];
	fftw_execute(plan);
	fftw_destroy_plan(plan);
	for (int i = 0; i < cell_count; i++)
		power[i] = square(cabs(bins[i]));
	return power;
}

/* Returns the wavenumber in cycles per field, as x + iz. */
static double complex get_bin_cycles(int bin)
{
	int x = (bin % grid_size + grid_size / 2) % grid_size - grid_size / 2,
	    z = (bin / grid_size + grid_size / 2) % grid_size - grid_size / 2;
	return (double)x + I * (double)z;
}

START_TEST(test_ripples_have_expected_wavelength_bearing_and_skewness)
{
	const double wavelength_m = _i ? 0.8 : 0.3, bearing_deg = _i ? 70 : 160;
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=low depth_m=10 floor_zones=ripples-%s floor_ripple_deg=%f",
						 _i ? "coarse" : "fine", bearing_deg));
	const float *height = sample_field(ocean, "floor-height", 0, extent_m, grid_size);
	const double *power = compute_power_spectrum(height, 1);
	/* Squaring the wavenumber makes k and -k equal. Weighting by the squared power suppresses the crests'
	 * harmonics. */
	double complex sum = 0;
	double weight_sum = 0, mean_m = compute_mean(height, cell_count), moments[2] = {};
	for (int i = 1; i < cell_count; i++) {
		sum += square(power[i]) * get_bin_cycles(i) * get_bin_cycles(i);
		weight_sum += square(power[i]);
		moments[0] += pow(height[i] - mean_m, 2) / cell_count;
		moments[1] += pow(height[i] - mean_m, 3) / cell_count;
	}
	double complex cycles = csqrt(sum / weight_sum);
	assert_within(extent_m / cabs(cycles), wavelength_m, 0.05);
	ck_assert_double_lt(fabs(remainder(atan2(creal(cycles), -cimag(cycles)) / radians(1) - bearing_deg, 180)), 6);
	/* The skewness of a sine is 0, and that of the cusped profile 1 - |sin| is 0.5. */
	ck_assert_double_gt(moments[1] / pow(moments[0], 1.5), 0.25);
}
END_TEST

/* Roughness at wavelengths below 0.32 m is stored as slopes for shading. With a K^-3.25 spectrum, each octave has
 * 2^0.75 times the slope variance of the previous one. */
START_TEST(test_fine_roughness_continues_sand_power_law)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low depth_m=10 floor_zones=sand"));
	sample_field(ocean, "floor-height", 0, 1, 1);
	ck_assert_uint_eq(ocean->world.seafloor.current.detail->desc.width, grid_size);
	float *slopes = allocate_scratch(sizeof(float) * 2 * cell_count);
	assert_ok(gpu_read_image(&ocean->context.commands, ocean->world.seafloor.current.detail, 0, 2, slopes, &error));
	const double *power_x = compute_power_spectrum(slopes, 2), *power_z = compute_power_spectrum(slopes + 1, 2);
	double octave_powers[5] = {};
	for (int i = 1; i < cell_count; i++) {
		double octave = log2(cabs(get_bin_cycles(i)) * 0.32 / ROUGHNESS_FINE_PATCH_M);
		if (octave < 4)
			octave_powers[(int)fmax(octave + 1, 0)] += power_x[i] + power_z[i];
	}
	/* Longer wavelengths are stored in the height map levels. */
	ck_assert_double_lt(octave_powers[0], 1e-3 * octave_powers[1]);
	ck_assert_double_eq_tol(4 - log2(octave_powers[4] / octave_powers[1]) / 3, 3.25, 0.1);
}
END_TEST

START_TEST(test_tall_object_is_visible_with_base_outside_frustum)
{
	const char *scene =
		"quality=low floor=sand depth_m=30 camera_height_m=-23.5 camera_z_m=5 camera_pitch_deg=5 camera_fov_deg=10";
	struct ocean *ocean = create_test_ocean(set_seafloor_features(parse_settings("%s", scene), ""));
	const float *water = render_linear(ocean, 9, 9, 0);
	assert_ok(ocean_configure(ocean,
				  set_seafloor_features(parse_settings("%s", scene),
							"{'type': 'box', 'length_m': 3, 'width_m': 3, 'height_m': 8}"),
				  &error));
	const float *box = render_linear(ocean, 9, 9, 0);
	/* The rust-coloured box, 3.5 m away, has less blue than open water. */
	const size_t centre_blue_index = 3 * (4 * 9 + 4) + 2;
	ck_assert_double_lt(box[centre_blue_index], 0.7 * water[centre_blue_index]);
}
END_TEST

START_TEST(test_seafloor_beyond_visibility_allocates_no_memory)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	render_frame(ocean, 9, 9, 0);
	size_t expected_bytes = ocean_stats(ocean).memory_bytes;
	assert_ok(ocean_configure(ocean, parse_settings("quality=low floor=wreck depth_m=500"), &error));
	render_frame(ocean, 9, 9, 0);
	ck_assert_uint_eq(ocean_stats(ocean).memory_bytes, expected_bytes);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_objects_match_analytic_solids);
	tcase_add_loop_test(tests, test_group_density_is_feathered_at_bounds, 0, 2);
	tcase_add_test(tests, test_rock_density_is_feathered_at_zone_boundary);
	tcase_add_loop_test(tests, test_ripples_have_expected_wavelength_bearing_and_skewness, 0, 2);
	tcase_add_test(tests, test_fine_roughness_continues_sand_power_law);
	tcase_add_test(tests, test_tall_object_is_visible_with_base_outside_frustum);
	tcase_add_test(tests, test_seafloor_beyond_visibility_allocates_no_memory);
}
