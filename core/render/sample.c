/* Reads the sea's fields back from the GPU. */
#include "ocean_internal.h"

#include "frame_uniforms.h"
#include "render/sample.comp.h"
#include "render/seafloor_sample.comp.h"

#include <string.h>

static const struct gpu_pass sea_pass = {.compute = &render_sample_comp};
static const struct gpu_pass seafloor_pass = {.compute = &render_seafloor_sample_comp};

static const char *const field_names[] = {
#define FIELD(number, id, name) [number] = (name),
#include "render/fields.def"
#undef FIELD
};

const char *ocean_field_name(size_t index)
{
	return index < COUNT_OF(field_names) ? field_names[index] : nullptr;
}

static bool read_request(const struct ocean_sample_desc *desc, SamplePush *push, struct ocean_error *error)
{
	const double max_extent_m = 1e5;
	if (desc->samples < 1 || desc->samples > OCEAN_MAX_SAMPLES)
		return set_error(error, OCEAN_BAD_INPUT, "samples: use a whole number from 1 to %d", OCEAN_MAX_SAMPLES);
	if (!(desc->extent_m > 0 && desc->extent_m <= max_extent_m))
		return set_error(error, OCEAN_BAD_INPUT, "extent: use a number above 0, up to %g m", max_extent_m);
	for (size_t field = 0; field < COUNT_OF(field_names); field++) {
		*push = (SamplePush){(int)field, (int)desc->samples, (float)desc->extent_m};
		if (strcmp(field_names[field], desc->field) == 0)
			return true;
	}
	set_error(error, OCEAN_BAD_INPUT, "unknown field \"%.80s\"; use one of: ", desc->field);
	for (size_t field = 0; field < COUNT_OF(field_names); field++)
		append_error(error, "%s%s", field ? ", " : "", field_names[field]);
	return false;
}

static void prepare_sea(struct ocean *ocean, bool needs_foam)
{
	struct world *world = &ocean->world;
	struct frame_context *context = &ocean->context;
	struct gpu_commands *commands = &context->commands;
	world_update_spectrum(world, context);
	noise_textures_generate(&world->noise, commands);
	if (needs_foam)
		waves_advance_foam(&world->waves, commands, context->animator.now.sea_s, FOAM_WARMUP_TICKS);
	const struct scene scene = compose_scene(&context->params, &ocean->update.geometry.current, false);
	((Frame *)ocean->renderer.uniforms->mapped)->shore_uniforms =
		compute_shore_uniforms(world, &scene, context->animator.now.sea_s);
	commands->frame_variant = scene.has_shore ? FRAME_VARIANT_SHORE : 0;
	gpu_bind_frame_uniform(commands, FRAME_UNIFORMS, ocean->renderer.uniforms);
	noise_textures_bind(&world->noise, commands);
	waves_step(&world->waves, commands, context->animator.now.sea_s);
}

static void prepare_seafloor(struct ocean *ocean)
{
	pending_update_build_seafloor(&ocean->update, &ocean->world, &ocean->context, true);
	seafloor_bind(&ocean->world.seafloor.current, &ocean->context.commands);
}

bool ocean_sample(struct ocean *ocean, const struct ocean_sample_desc *desc, float *values, struct ocean_error *error)
{
	struct gpu_commands *commands = &ocean->context.commands;
	SamplePush push;
	if (!read_request(desc, &push, error))
		return false;
	bool is_seafloor = strncmp(desc->field, "floor-", 6) == 0;
	if (is_seafloor && !has_seafloor(&ocean->context.animator.target_settings))
		return set_error(error, OCEAN_BAD_INPUT, "%s: there is no floor; set floor or floor_zones",
				 desc->field);
	ocean->update.has_sampled_seafloor |= is_seafloor;

	struct gpu_pool pool = {.device = commands->device};
	struct gpu_buffer *result =
		gpu_buffer_create(&pool, sizeof(float) * desc->samples * desc->samples, GPU_READBACK);
	bool ok = gpu_pool_check(&pool, error) &&
		  pending_update_advance(&ocean->update, &ocean->world, &ocean->context, desc->time_s, error);
	if (ok) {
		gpu_begin(commands);
		if (is_seafloor)
			prepare_seafloor(ocean);
		else
			prepare_sea(ocean, strcmp(desc->field, "foam") == 0);
		uint32_t tile_count = gpu_count_tiles(desc->samples);
		gpu_dispatch(commands, is_seafloor ? &seafloor_pass : &sea_pass,
			     (struct gpu_groups){tile_count, tile_count},
			     &(struct gpu_arguments){
				     .bindings = {{"values", .buffer = result},
						  {"seafloor", .buffer = ocean->world.seafloor.current.plan}},
				     GPU_PUSH(push)});
		ok = ocean_finish_commands(ocean, error);
	}
	if (ok)
		memcpy(values, result->mapped, result->bytes);
	gpu_pool_clear(&pool);
	return ok;
}
