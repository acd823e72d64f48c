#include "renderer.h"

#include "events.h"
#include "frame_uniforms.h"
#include "gpu/transfers.h"
#include "tiers.h"

#include <cglm/vec2.h>

/* The secondary scene of a cross-fade has this resolution, so that two cost little more than one. */
static constexpr double secondary_scale = 0.5;
/* Below this weight a missing mesh does not show, so an incoming scene builds its meshes over several frames. */
static constexpr double max_invisible_weight = 0.02;

bool renderer_create(struct renderer *renderer, struct ocean_device *device, struct ocean_error *error)
{
	struct gpu_pool *pool = &renderer->pool;
	pool->device = renderer->intermediate_targets.pool.device = device;
	renderer->gbuffer.pool.device = renderer->secondary_gbuffer.pool.device = device;
	surface_meshes_create(&renderer->meshes, pool);
	renderer->uniforms = gpu_buffer_create(pool, sizeof(FrameUniforms), GPU_UPLOAD);
	renderer->legend = gpu_buffer_create(pool, (size_t)LEGEND_WIDTH * LEGEND_HEIGHT, GPU_UPLOAD);
	return gpu_pool_check(pool, error);
}

void renderer_destroy(struct renderer *renderer)
{
	surface_meshes_destroy(&renderer->meshes);
	gpu_pool_clear(&renderer->intermediate_targets.pool);
	gpu_pool_clear(&renderer->gbuffer.pool);
	gpu_pool_clear(&renderer->secondary_gbuffer.pool);
	gpu_pool_clear(&renderer->pool);
}

size_t renderer_get_memory_bytes(const struct renderer *renderer)
{
	return renderer->pool.local_bytes + renderer->gbuffer.pool.local_bytes +
	       renderer->secondary_gbuffer.pool.local_bytes + renderer->intermediate_targets.pool.local_bytes;
}

/* Linear output has no post-processing, and so no cross-fade. */
static double get_outgoing_weight(const struct render_request *request)
{
	return request->target ? cross_fade_get_outgoing_weight(request->geometry->fade,
								request->context->animator.now.caller_s)
			       : 0;
}

static struct intermediate_desc get_intermediate_desc(const struct render_request *request, bool has_billboards)
{
	const struct frame_context *context = request->context;
	uint32_t billboard_width = has_billboards * context->width, billboard_height = has_billboards * context->height;
	if (!request->target)
		return (struct intermediate_desc){context->width, context->height, GPU_HALF_FORMAT,
						  .billboard_width = billboard_width, billboard_height};
	const struct ocean_settings *settings = &context->params.settings;
	double scale = get_tier(settings)->scene_scale * settings->render_scale;
	double fade_scale = get_outgoing_weight(request) > 0 ? secondary_scale * scale : 0;
	bool is_needed = scale < 1 || fade_scale > 0 || context->hdr_peak > 0 || has_post_effects(settings);
	return (struct intermediate_desc){
		.width = (uint32_t)ceil(context->width * scale),
		.height = (uint32_t)ceil(context->height * scale),
		.format = is_needed ? request->target->image->desc.format : VK_FORMAT_UNDEFINED,
		.secondary_width = (uint32_t)ceil(context->width * fade_scale),
		.secondary_height = (uint32_t)ceil(context->height * fade_scale),
		.billboard_width = billboard_width,
		.billboard_height = billboard_height,
		.has_defocus = settings->defocus > 0,
	};
}

static struct surf_buffer_desc get_surf_buffer_desc(const struct tier *tier, uint32_t height, bool has_shore)
{
	return has_shore ? (struct surf_buffer_desc){(uint32_t)ceil(height / tier->surf_density[0]),
						     (uint32_t)ceil(height / tier->surf_density[1])}
			 : (struct surf_buffer_desc){};
}

/* Both G-buffers suit both scenes of a cross-fade, since they swap halfway. */
bool renderer_allocate(struct renderer *renderer, const struct render_request *request, struct ocean_error *error)
{
	const struct frame_params *params = &request->context->params;
	const struct tier *tier = get_tier(&params->settings);
	const struct scene current = compose_scene(params, &request->geometry->current, true);
	const struct intermediate_desc desc = get_intermediate_desc(request, current.has_billboards);
	const struct scene outgoing =
		desc.secondary_width > 0 ? compose_scene(params, &request->geometry->outgoing, true) : current;
	bool needs_full_shading = current.needs_full_shading || outgoing.needs_full_shading;
	/* A shore can keep the camera out of the water in only one of them. */
	bool has_bloom = current.has_bloom || outgoing.has_bloom;
	bool has_meshes = current.has_meshes || outgoing.has_meshes,
	     has_shore = current.has_shore || outgoing.has_shore;
	struct mesh_targets_desc mesh_targets =
		has_meshes || current.has_billboards ? tier->mesh_targets : (struct mesh_targets_desc){};
	mesh_targets.occlusion_texel_px *= has_meshes;
	const struct gbuffer_desc primary = {desc.width,
					     desc.height,
					     needs_full_shading ? tier->light_shaft_texel_px : 0,
					     mesh_targets,
					     count_bloom_rows(has_bloom, desc.height),
					     get_surf_buffer_desc(tier, desc.height, has_shore),
					     current.has_billboards};
	struct gbuffer_desc secondary = {desc.secondary_width,
					 desc.secondary_height,
					 primary.light_shaft_texel_px,
					 primary.meshes,
					 count_bloom_rows(has_bloom, desc.secondary_height),
					 get_surf_buffer_desc(tier, desc.secondary_height, has_shore),
					 current.has_billboards};
	secondary.meshes.shadow_texels /= 2;
	uint32_t caustic_size = (uint32_t)fmax(current.caustic_size, outgoing.caustic_size);
	return caustics_resize(&request->world->caustics, caustic_size, error) &&
	       world_set_meshes_enabled(request->world, current.has_materials || outgoing.has_materials, error) &&
	       gbuffer_resize(&renderer->gbuffer, primary, error) &&
	       gbuffer_resize(&renderer->secondary_gbuffer, secondary, error) &&
	       intermediate_targets_resize(&renderer->intermediate_targets, desc, error);
}

/* One side of a cross-fade. */
struct weighted_scene {
	struct scene scene;
	const struct seafloor_maps *seafloor;
	double weight;
};

static struct weighted_scene compose_weighted_scene(const struct render_request *request, bool is_outgoing)
{
	const struct seafloor *seafloor = &request->world->seafloor;
	const struct seafloor_maps *maps =
		is_outgoing && seafloor->outgoing.maps ? &seafloor->outgoing : &seafloor->current;
	return (struct weighted_scene){
		compose_scene(&request->context->params,
			      is_outgoing ? &request->geometry->outgoing : &request->geometry->current,
			      maps->has_seafloor),
		maps, is_outgoing ? get_outgoing_weight(request) : 1 - get_outgoing_weight(request)};
}

/* A scene with no meshes takes a placeholder. */
static struct gpu_image *get_material_textures(const struct world *world)
{
	return world->meshes.textures ? world->meshes.textures : world->noise.image;
}

/* `resolution_gain` scales the resolution that the levels of detail are chosen for. */
static struct mesh_view get_mesh_view(const struct world *world, const struct scene *scene, const Frame *frame,
				      float resolution_gain)
{
	const float *light = world->sky.atmosphere.built_from.key.direction,
		    *extinction_per_m = frame->water.extinction_per_m;
	struct mesh_view view = {frame->camera,
				 {light[0], light[1], light[2]},
				 scene->has_shore ? scene->coast.depth_m : world->waves.sea.depth_m,
				 world->waves.sea.height_m,
				 5 / fminf(extinction_per_m[1], extinction_per_m[2]),
				 /* Above 1080 rows, more triangles would not be worth their cost. */
				 get_tier(&scene->params.settings)->mesh_detail *
					 fminf(1080.0f / (resolution_gain * (float)frame->height), 1)};
	view.camera.pixel_rad /= resolution_gain;
	return view;
}

static void set_surf_buffer_uniforms(Frame *frame, const struct gbuffer *gbuffer)
{
	const struct gpu_image_desc size = gbuffer->surf.fields->desc;
	glm_vec2_copy((vec2){(float)gbuffer->desc.surf.texel_width_px, (float)gbuffer->desc.surf.texel_height_px},
		      frame->surf_texel_px);
	glm_vec2_div(GLM_VEC2_ONE, frame->surf_texel_px, frame->surf_texels_per_pixel);
	glm_vec2_div(GLM_VEC2_ONE, (vec2){(float)size.width, (float)size.height}, frame->surf_texel_uv);
}

/* Uploads the scene's uniforms and meshes, which the GPU must not be reading. */
static struct scene_job prepare_scene(struct renderer *renderer, const struct render_request *request,
				      const struct weighted_scene *weighted, const struct gbuffer *gbuffer)
{
	const struct frame_context *context = request->context;
	const struct scene *scene = &weighted->scene;
	struct world *world = request->world;
	Frame frame = compute_frame_uniforms(context, world, scene, gbuffer->desc);
	frame.secondary_weight = (float)fmin(weighted->weight, 1 - weighted->weight);
	frame.is_premultiplied = request->target && request->target->is_premultiplied;
	frame.has_glitter =
		scene->has_bloom && is_glitter_in_view(&frame.camera, world->sky.atmosphere.built_from.key.direction,
						       world->waves.sea.slope_variance);
	if (scene->has_shore)
		set_surf_buffer_uniforms(&frame, gbuffer);
	const struct visible_events events = get_visible_events(&world->events, context->animator.now.caller_s);
	if (scene->has_events)
		set_event_uniforms(&frame, scene, &events, context->animator.now.caller_s);
	/* The meshes trade detail gradually, so that nothing changes shape when the scenes swap. */
	const struct surface_detail detail = {sqrt(mix(square(secondary_scale), 1, weighted->weight)),
					      world->waves.sea.height_m, world->waves.sea.depth_m,
					      scene->shows_seafloor ? weighted->seafloor->layout->relief_m : 0};
	surface_meshes_update(&renderer->meshes, scene, detail, &frame);
	const struct mesh_set *mesh_set = nullptr;
	if (scene->has_meshes) {
		/* In steps, since each needs a new draw list. */
		double resolution_gain =
			round(8 * detail.fraction) / 8 / (gbuffer == &renderer->gbuffer ? 1 : secondary_scale);
		const struct mesh_view view = get_mesh_view(world, scene, &frame, (float)resolution_gain);
		mesh_set = mesh_scenes_update(&world->mesh_scenes, &world->meshes, scene, weighted->seafloor->layout,
					      &events, &view, weighted->weight < max_invisible_weight);
		events_update_instances(&mesh_set->instances, &events, context->animator.now.caller_s);
		const struct mesh_batches *paths = mesh_set->draws.paths;
		frame.has_refracted_layer = paths[PATH_REFRACTED].count > 0;
		frame.has_reflected_layer = paths[PATH_REFLECTED].count > 0;
	}
	struct scene_job job = {
		.shading = {scene, gbuffer, &world->waves, weighted->seafloor, get_material_textures(world),
			    .encoding = !request->target        ? SHADE_LINEAR
					: context->hdr_peak > 0 ? SHADE_HDR
								: 0,
			    .has_glitter = frame.has_glitter},
		.world = world,
		.meshes = &renderer->meshes,
		.mesh_set = mesh_set,
		.has_mesh_path = {[PATH_REFRACTED] = frame.has_refracted_layer,
				  [PATH_REFLECTED] = frame.has_reflected_layer,
				  [PATH_SHADOW] = scene->has_meshes},
		.uniforms = renderer->uniforms,
		.event_sprite_count = frame.events.sprite_count,
		.sea_s = context->animator.now.sea_s,
	};
	job.billboards =
		billboards_prepare_draws(&world->billboards, context, scene, world->waves.sea.height_m, &frame);
	memcpy(renderer->uniforms->mapped, &frame, sizeof(frame));
	return job;
}

void renderer_record(struct renderer *renderer, const struct render_request *request)
{
	struct frame_context *context = request->context;
	const struct intermediate_targets *targets = &renderer->intermediate_targets;
	bool is_fading = targets->secondary, is_outgoing_primary = get_outgoing_weight(request) > 0.5;
	const struct weighted_scene primary = compose_weighted_scene(request, is_outgoing_primary),
				    secondary = compose_weighted_scene(request, !is_outgoing_primary);
	if (is_fading) {
		struct scene_job job = prepare_scene(renderer, request, &secondary, &renderer->secondary_gbuffer);
		job.shading.target = targets->secondary;
		record_frame_passes(&context->commands, &job);
		gpu_submit_and_wait(&context->commands);
	}

	struct scene_job job = prepare_scene(renderer, request, &primary, &renderer->gbuffer);
	job.has_wave_maps = is_fading;
	job.has_caustics = is_fading && secondary.scene.caustic_slice_count >= primary.scene.caustic_slice_count;
	job.shading.target = targets->primary;
	job.billboard_layer = targets->billboard_layer;
	if (request->target && targets->primary) {
		job.intermediate_targets = targets;
		job.output = (struct post_process_output){request->target->image, context->width, context->height};
		job.legend = renderer->legend;
		job.has_post_effects =
			is_fading || context->hdr_peak > 0 || has_post_effects(&context->params.settings);
	} else if (request->target) {
		job.shading.target = request->target->image;
	}
	if (request->target)
		gpu_acquire_external(&context->commands, request->target->image);
	record_frame_passes(&context->commands, &job);
	if (request->target)
		target_present(request->target, &context->commands);
}
