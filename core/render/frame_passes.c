#include "frame_passes.h"

#include "events/drawing.h"
#include "render/frame_constants.comp.h"
#include "shore/spray.h"
#include "tiers.h"
#include "underwater/uniforms.h"

static const struct gpu_pass frame_constants_pass = {"filter maps", &render_frame_constants_comp};

static void bind_frame_set(struct gpu_commands *commands, const struct scene_job *job)
{
	commands->frame_variant = (job->shading.scene->has_shore ? FRAME_VARIANT_SHORE : 0) |
				  (job->shading.scene->has_events ? FRAME_VARIANT_EVENTS : 0);
	gpu_bind_frame_uniform(commands, FRAME_UNIFORMS, job->uniforms);
	waves_bind(&job->world->waves, commands);
	noise_textures_bind(&job->world->noise, commands);
	caustics_bind(&job->world->caustics, commands);
	seafloor_bind(job->shading.seafloor, commands);
}

static void compute_frame_constants(struct gpu_commands *commands, const struct scene_job *job)
{
	gpu_dispatch(
		commands, &frame_constants_pass,
		(struct gpu_groups){job->shading.scene->geometry.structures.buoy != 0 ? 3 : 2},
		&(struct gpu_arguments){.bindings = {{"frame_uniforms", .buffer = job->uniforms},
						     {"sea_maps", job->world->waves.maps, .is_single_level = true}}});
}

static void draw_sprites(struct gpu_commands *commands, const struct scene_job *job)
{
	const struct scene *scene = job->shading.scene;
	const struct gbuffer *gbuffer = job->shading.gbuffer;
	struct sprite_target target = {gbuffer->particles, gbuffer->attachments.depth, scene->has_billboards};
	particles_draw(commands, &target, get_particle_params(scene));
	if (scene->has_surf_spray)
		surf_spray_draw(commands, &target, get_particle_params(scene).spray_sprite_count);
	if (scene->has_raindrops)
		rain_draw(commands, &target);
	if (scene->has_events)
		events_draw_spray(commands, &target, job->event_sprite_count);
}

void record_frame_passes(struct gpu_commands *commands, const struct scene_job *job)
{
	struct world *world = job->world;
	const struct scene *scene = job->shading.scene;
	const struct gbuffer *gbuffer = job->shading.gbuffer;
	if (scene->has_materials)
		meshes_generate_textures(&world->meshes, commands);
	bind_frame_set(commands, job);

	if (!job->has_wave_maps)
		waves_step(&world->waves, commands, job->sea_s);
	compute_frame_constants(commands, job);
	if (!job->has_wave_maps)
		waves_generate_mips(&world->waves, commands);

	if (scene->has_meshes)
		meshes_compute_poses(&world->meshes, commands, job->mesh_set, job->shading.seafloor->envelope,
				     scene->has_life);
	if (scene->caustic_slice_count > 0 && !job->has_caustics)
		caustics_render(&world->caustics, commands, scene->caustic_slice_count);

	/* Meshes hide more of the sea and the ground than those hide of them. */
	if (scene->has_meshes)
		meshes_draw(&world->meshes, commands, job->mesh_set, &gbuffer->meshes, gbuffer->attachments);
	if (scene->has_billboards)
		billboards_draw_indirect(&job->billboards, commands, &gbuffer->meshes, job->has_mesh_path);
	surface_meshes_draw(job->meshes, commands, scene, gbuffer->attachments);
	if (scene->caustic_slice_count > 0)
		caustics_clear_sums(&world->caustics, commands);

	draw_sprites(commands, job);
	bool draws_billboards = scene->has_billboards && (job->billboard_layer || commands->is_dry_run);
	if (draws_billboards)
		billboards_draw_direct(&job->billboards, commands, job->billboard_layer,
				       (struct billboard_occluders){gbuffer->attachments.depth, gbuffer->particles,
								    gbuffer->meshes.shadow_map});

	/* Passes with no dependency between them are adjacent, so that they run concurrently. */
	if (scene->is_underwater && !scene->is_submerged)
		lens_heights_render(&gbuffer->light_shafts, commands);
	if (scene->is_underwater)
		light_shafts_render(&gbuffer->light_shafts, commands, gbuffer->attachments.depth,
				    gbuffer->meshes.shadow_map,
				    get_tier(&scene->params.settings)->light_shaft_step_count |
					    (scene->has_layers ? SHAFTS_HAVE_SHADOWS : 0));
	if (scene->has_occlusion)
		meshes_compute_occlusion(commands, &gbuffer->meshes, gbuffer->attachments);
	if (scene->has_shore)
		surf_buffer_render(&gbuffer->surf, commands, gbuffer->attachments);
	if (scene->is_underwater)
		light_shafts_blur(&gbuffer->light_shafts, commands);
	if (scene->has_occlusion)
		meshes_blur_occlusion(commands, &gbuffer->meshes);
	shade_scene(commands, &job->shading);
	if (job->intermediate_targets)
		run_post_process(job->intermediate_targets, commands, job->output, job->legend, job->has_post_effects,
				 billboard_draws_has_path(&job->billboards, PATH_DIRECT));
	if (draws_billboards && (!job->intermediate_targets || commands->is_dry_run))
		billboards_composite(&job->billboards, commands, job->billboard_layer, job->shading.target,
				     job->shading.encoding == SHADE_LINEAR);
}

bool compile_frame_passes_async(const struct frame_context *context, const struct world *world,
				const struct scene *scene, bool is_cross_fading)
{
	const struct ocean_settings *settings = &scene->params.settings;
	struct gpu_commands dry_run = gpu_create_dry_run(context->commands.device);
	struct world future_world = *world;
	future_world.waves.grid = get_tier(settings)->grid;
	future_world.caustics.size = scene->caustic_size;
	const struct scene_job job = {
		.shading = {scene, &(struct gbuffer){}, &world->waves, &world->seafloor.current,
			    .encoding = context->hdr_peak > 0 ? SHADE_HDR : 0},
		.world = &future_world,
		.meshes = &(struct surface_meshes){},
		.intermediate_targets = &(struct intermediate_targets){.desc.has_defocus = settings->defocus > 0},
		.has_post_effects = is_cross_fading || context->hdr_peak > 0 || has_post_effects(settings),
	};
	record_frame_passes(&dry_run, &job);
	return (!scene->has_billboards || billboard_uploads_compile_async(dry_run.device)) &&
	       !dry_run.has_pending_pipelines;
}
