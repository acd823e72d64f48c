#include "seafloor.h"

#include "gpu/transfers.h"
#include "seafloor/compose.comp.h"
#include "seafloor/detail.comp.h"
#include "seafloor/distance.comp.h"
#include "seafloor/envelope.comp.h"
#include "seafloor/mask.comp.h"
#include "seafloor/shape.comp.h"
#include "seafloor/spectrum.comp.h"

#include <stdlib.h>
#include <string.h>

static const struct gpu_pass spectrum_pass = {"rebuilds", &seafloor_spectrum_comp};
static const struct gpu_pass detail_pass = {"rebuilds", &seafloor_detail_comp};
static const struct gpu_pass mask_pass = {"rebuilds", &seafloor_mask_comp};
static const struct gpu_pass distance_pass = {"rebuilds", &seafloor_distance_comp};
static const struct gpu_pass compose_pass = {"rebuilds", &seafloor_compose_comp};
static const struct gpu_pass shape_pass = {"rebuilds", &seafloor_shape_comp};
static const struct gpu_pass envelope_pass = {"rebuilds", &seafloor_envelope_comp};

/* Each step of a build is one submission: the roughness, or one band of a level's rows in one pass. */
enum {
	BAND_COUNT = 8,
	DISTANCE_PASS_COUNT = 3,
	STEP_ROUGHNESS = 0,
	STEP_DISTANCES,
	STEP_COMPOSE = STEP_DISTANCES + SEAFLOOR_LEVELS * DISTANCE_PASS_COUNT * BAND_COUNT,
	STEP_SHAPE = STEP_COMPOSE + SEAFLOOR_LEVELS * BAND_COUNT,
	STEP_FILTER = STEP_SHAPE + SEAFLOOR_LEVELS * BAND_COUNT,
	STEP_DONE,
	/* In steps of the cheaper kinds. A build then takes 13 frames. */
	COMPOSE_COST = 4,
	FRAME_COST = 16
};

struct map_pass {
	const struct gpu_pass *pass;
	uint32_t variant;
};

/* The size of the maps with no seafloor: the smallest that has every mip level. */
static constexpr uint32_t placeholder_size = GPU_MIP_TILE;
static const struct wave_grid roughness_grid = {SEAFLOOR_DETAIL_TEXELS, 3};

static struct gpu_image *create_levels(struct gpu_pool *pool, uint32_t size)
{
	return gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, size, size, .layers = SEAFLOOR_LEVELS});
}

static void free_maps(struct seafloor_maps *maps)
{
	gpu_pool_clear(&maps->pool);
	free(maps->layout);
	*maps = (struct seafloor_maps){maps->pool};
}

static void create_maps(struct seafloor_maps *maps, uint32_t size)
{
	maps->has_seafloor = size > placeholder_size;
	uint32_t detail_size = maps->has_seafloor ? SEAFLOOR_DETAIL_TEXELS : placeholder_size;
	maps->plan = gpu_buffer_create(&maps->pool, sizeof(Seafloor), GPU_UPLOAD);
	maps->envelope = create_levels(&maps->pool, maps->has_seafloor ? ENVELOPE_TEXELS : 1);
	maps->maps =
		gpu_image_create(&maps->pool, (struct gpu_image_desc){GPU_HALF_FORMAT, size, size,
								      .layers = 2 * SEAFLOOR_LEVELS, .mips = true});
	maps->detail = gpu_image_create(&maps->pool, (struct gpu_image_desc){GPU_HALF_FORMAT, detail_size, detail_size,
									     .layers = 1, .mips = true});
}

bool seafloor_create(struct seafloor *seafloor, struct ocean_device *device, struct ocean_error *error)
{
	*seafloor = (struct seafloor){.current.pool.device = device,
				      .next.pool.device = device,
				      .scratch_pool.device = device,
				      .next_step = -1};
	create_maps(&seafloor->current, placeholder_size);
	return gpu_pool_check(&seafloor->current.pool, error);
}

static void stop_building(struct seafloor *seafloor)
{
	free_maps(&seafloor->next);
	gpu_pool_clear(&seafloor->scratch_pool);
	gpu_pool_clear(&seafloor->roughness.pool);
	seafloor->next_step = -1;
}

void seafloor_destroy(struct seafloor *seafloor)
{
	stop_building(seafloor);
	free_maps(&seafloor->current);
	seafloor_free_outgoing_maps(seafloor);
}

size_t seafloor_get_memory_bytes(const struct seafloor *seafloor)
{
	return seafloor->current.pool.local_bytes + seafloor->outgoing.pool.local_bytes +
	       seafloor->next.pool.local_bytes + seafloor->scratch_pool.local_bytes +
	       seafloor->roughness.pool.local_bytes;
}

void seafloor_invalidate(struct seafloor *seafloor)
{
	stop_building(seafloor);
	seafloor->planned_size = -1;
}

/* Wavelengths of 5 m down to 0.32 m for the levels, and on down to 1.5 cm for shading. */
static SeaState create_roughness_state(const struct wave_grid grid, uint32_t seed)
{
	static const double patches_m[] = {
		[ROUGHNESS_STEEP] = 19.7, [ROUGHNESS_FLAT] = 19.7, [ROUGHNESS_FINE] = ROUGHNESS_FINE_PATCH_M};
	SeaState state = {.size = grid.size, .layer_count = grid.layer_count, .seed = seed};
	for (int i = 0; i < grid.layer_count; i++) {
		double shortest_m = i == ROUGHNESS_FINE ? 0.0155 : 0.32;
		state.layers[i] = (Layer){
			.patch_m = (float)patches_m[i],
			.patches_per_m = (float)(1 / patches_m[i]),
			.metre_lod = (float)log2(grid.size / patches_m[i]),
			.band_low = (float)(TAU / (i == ROUGHNESS_FINE ? 0.32 : 5)),
			.band_high = (float)(TAU / shortest_m),
			.max_wave_index = (int)(patches_m[i] / shortest_m),
		};
	}
	return state;
}

static bool start_building(struct seafloor *seafloor, const struct seafloor_recipe *recipe, int size,
			   struct ocean_error *error)
{
	size_t texels = (size_t)size * (size_t)size;
	create_maps(&seafloor->next, (uint32_t)size);
	seafloor->features = gpu_buffer_create(&seafloor->scratch_pool, MAX_FEATURES * sizeof(Feature), GPU_UPLOAD);
	seafloor->scratch = gpu_buffer_create(
		&seafloor->scratch_pool,
		sizeof(uint32_t) * (2 * MAX_ZONES * MAX_ZONES + (SEAFLOOR_LEVELS + 1) * texels), GPU_LOCAL);
	seafloor->height_maps = create_levels(&seafloor->scratch_pool, (uint32_t)size);
	seafloor->envelope_scratch = create_levels(&seafloor->scratch_pool, ENVELOPE_TEXELS);
	waves_create(&seafloor->roughness, seafloor->scratch_pool.device, roughness_grid);

	/* Planned in main memory, since the GPU's is slow to read. */
	Seafloor plan;
	Feature *features = allocate_zeroed(MAX_FEATURES * sizeof(Feature), error);
	bool ok = features && gpu_pool_check(&seafloor->next.pool, error) &&
		  gpu_pool_check(&seafloor->scratch_pool, error) && gpu_pool_check(&seafloor->roughness.pool, error);
	if (ok) {
		/* A group with too few members is only a warning, from ocean_settings_check_groups. */
		seafloor_create_plan(recipe, size, &plan, features, nullptr);
		memcpy(seafloor->next.plan->mapped, &plan, sizeof(plan));
		memcpy(seafloor->features->mapped, features, (size_t)plan.feature_count * sizeof(Feature));
		seafloor->next.layout = seafloor_create_layout(&plan, features, ++seafloor->build_count, error);
		ok = seafloor->next.layout;
		seafloor->roughness.sea = create_roughness_state(roughness_grid, plan.seed);
		seafloor->next_step = STEP_ROUGHNESS;
	}
	free(features);
	return ok;
}

bool seafloor_is_building(const struct seafloor *seafloor)
{
	return seafloor->next_step >= 0 && seafloor->next_step < STEP_DONE;
}

bool seafloor_has_next_maps(const struct seafloor *seafloor)
{
	return seafloor->next_step == STEP_DONE;
}

void seafloor_free_outgoing_maps(struct seafloor *seafloor)
{
	free_maps(&seafloor->outgoing);
}

void seafloor_swap_maps(struct seafloor *seafloor)
{
	seafloor_free_outgoing_maps(seafloor);
	seafloor->outgoing = seafloor->current;
	seafloor->current = seafloor->next;
	seafloor->next = (struct seafloor_maps){.pool.device = seafloor->scratch_pool.device};
	stop_building(seafloor);
}

bool seafloor_configure(struct seafloor *seafloor, const struct seafloor_recipe *recipe, int size,
			struct ocean_error *error)
{
	size = recipe->settings.floor_zones != 0 || recipe->settings.floor_features != 0 ? size : 0;
	if (size == seafloor->planned_size &&
	    (size == 0 || are_bytes_equal(&recipe->settings, &seafloor->planned_settings, sizeof(recipe->settings))))
		return true;
	stop_building(seafloor);
	seafloor->planned_settings = recipe->settings;
	seafloor->planned_size = size;
	if (size == 0)
		create_maps(&seafloor->next, placeholder_size);
	if (size ? !start_building(seafloor, recipe, size, error) : !gpu_pool_check(&seafloor->next.pool, error)) {
		seafloor_invalidate(seafloor);
		return false;
	}
	if (size == 0)
		seafloor->next_step = STEP_DONE;
	return true;
}

static void build_roughness(struct seafloor *seafloor, struct gpu_commands *commands)
{
	struct waves *waves = &seafloor->roughness;
	uint32_t tile_count = gpu_count_tiles((uint32_t)waves->grid.size);
	const struct gpu_arguments arguments = {
		.bindings = {{"detail", seafloor->next.detail}, {"modes", .buffer = waves->modes}}};
	gpu_clear_buffer(commands, seafloor->scratch);
	waves_reset(waves, commands);
	gpu_dispatch(commands, &spectrum_pass,
		     (struct gpu_groups){tile_count, tile_count, (uint32_t)waves->grid.layer_count}, &arguments);
	gpu_submit_and_wait(commands);
	waves_compute_static_maps(waves, commands);
	gpu_dispatch_over_image(commands, &detail_pass, &arguments);
	gpu_generate_mips(commands, seafloor->next.detail, 1);
	gpu_submit_and_wait(commands);
}

/* `band` continues through the levels. */
static void run_band(const struct seafloor *seafloor, struct gpu_commands *commands, struct map_pass run, int band)
{
	const struct seafloor_maps *maps = &seafloor->next;
	uint32_t size = maps->maps->desc.width;
	const SeafloorPush push = {band / BAND_COUNT, band % BAND_COUNT * (int)size / BAND_COUNT};
	gpu_dispatch(commands, run.pass, (struct gpu_groups){gpu_count_tiles(size), gpu_count_tiles(size / BAND_COUNT)},
		     &(struct gpu_arguments){run.variant,
					     {{"seafloor", .buffer = maps->plan},
					      {"features", .buffer = seafloor->features},
					      {"scratch", .buffer = seafloor->scratch},
					      {"height_maps", seafloor->height_maps},
					      {"seafloor_maps", maps->maps}},
					     GPU_PUSH(push)});
	gpu_submit_and_wait(commands);
}

static void filter_maps(const struct seafloor *seafloor, struct gpu_commands *commands)
{
	struct gpu_image *envelope = seafloor->next.envelope;
	struct gpu_image *const chain[] = {seafloor->height_maps, envelope, seafloor->envelope_scratch, envelope};
	uint32_t tile_count = gpu_count_tiles(ENVELOPE_TEXELS);
	for (int pass = 0; pass < 3; pass++)
		gpu_dispatch(
			commands, &envelope_pass, (struct gpu_groups){tile_count, tile_count, SEAFLOOR_LEVELS},
			&(struct gpu_arguments){.bindings = {{"source", chain[pass]}, {"envelope", chain[pass + 1]}},
						GPU_PUSH(pass)});
	gpu_generate_mips(commands, seafloor->next.maps, 2 * SEAFLOOR_LEVELS);
	gpu_submit_and_wait(commands);
}

/* A level's mask, its distances down the columns, and then along the rows. */
static void compute_band_distances(const struct seafloor *seafloor, struct gpu_commands *commands, int step)
{
	static const struct map_pass runs[DISTANCE_PASS_COUNT] = {
		{&mask_pass}, {&distance_pass, 0}, {&distance_pass, 1}};
	int level = step / BAND_COUNT / DISTANCE_PASS_COUNT;
	run_band(seafloor, commands, runs[step / BAND_COUNT % DISTANCE_PASS_COUNT],
		 level * BAND_COUNT + step % BAND_COUNT);
}

/* Returns its cost. */
static int run_step(struct seafloor *seafloor, struct gpu_commands *commands, int step)
{
	waves_bind(&seafloor->roughness, commands);
	if (step == STEP_ROUGHNESS)
		build_roughness(seafloor, commands);
	else if (step < STEP_COMPOSE)
		compute_band_distances(seafloor, commands, step - STEP_DISTANCES);
	else if (step < STEP_SHAPE)
		run_band(seafloor, commands, (struct map_pass){&compose_pass}, step - STEP_COMPOSE);
	else if (step < STEP_FILTER)
		run_band(seafloor, commands, (struct map_pass){&shape_pass}, step - STEP_SHAPE);
	else
		filter_maps(seafloor, commands);
	gpu_clear_frame_set(commands);
	return step == STEP_ROUGHNESS || (step >= STEP_COMPOSE && step < STEP_SHAPE) ? COMPOSE_COST : 1;
}

bool seafloor_compile_async(const struct seafloor *seafloor)
{
	struct gpu_commands dry_run = gpu_create_dry_run(seafloor->scratch_pool.device);
	struct seafloor copy = *seafloor;
	for (int step = seafloor->next_step; step < STEP_DONE; step++)
		run_step(&copy, &dry_run, step);
	return !dry_run.has_pending_pipelines;
}

void seafloor_build(struct seafloor *seafloor, struct gpu_commands *commands, bool completes)
{
	for (int cost = 0;
	     (completes || cost < FRAME_COST) && seafloor_is_building(seafloor) && !commands->error.status;)
		cost += run_step(seafloor, commands, seafloor->next_step++);
}

void seafloor_bind(const struct seafloor_maps *maps, struct gpu_commands *commands)
{
	gpu_bind_frame_texture(commands, FRAME_SEAFLOOR_MAPS, maps->maps);
	gpu_bind_frame_texture(commands, FRAME_SEAFLOOR_DETAIL, maps->detail);
}
