#include "billboards.h"

#include "billboards/geometry.h"
#include "gpu/transfers.h"
#include "scene/camera.h"
#include "scene/frustum.h"
#include "settings/billboard_list.h"
#include "target.h"

/* The largest width of any billboard with this content, as if its nearer part faced the camera at the image's edge. */
static double estimate_width_px(const struct frame_context *context, const struct ocean_settings *requested,
				double content_id)
{
	const Camera camera = compute_camera(&context->params.settings, (int)context->width, (int)context->height);
	double max_width_px = 0;
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(requested, i)); i++) {
		const struct billboard_slot slot = create_billboard_slot(billboard);
		const struct billboard_pose pose = compute_billboard_pose(&slot, &context->params.settings);
		vec3s offset = glms_vec3_sub(make_vec3s(pose.x_m, pose.y_m, pose.z_m), copy_vec3s(camera.position));
		double depth_m = fmax(glms_vec3_dot(offset, copy_vec3s(camera.forward)), 0.5 * glms_vec3_norm(offset));
		if (slot.content_id == content_id)
			max_width_px = fmax(max_width_px, pose.width_m / (fmax(depth_m, 0.1) * camera.pixel_rad));
	}
	return max_width_px;
}

[[nodiscard]] static bool validate_frame(const char *source, const struct ocean_billboard_frame *frame,
					 struct ocean_error *error)
{
	const struct ocean_target *target = frame->target;
	if (frame->width > OCEAN_MAX_BILLBOARD_SIZE || frame->height > OCEAN_MAX_BILLBOARD_SIZE)
		return set_error(error, OCEAN_BAD_INPUT, "%.80s: %u x %u pixels exceed the limit of %d on each side",
				 source, frame->width, frame->height, OCEAN_MAX_BILLBOARD_SIZE);
	return frame->width == 0 || frame->height == 0 || frame->rgba ||
	       (target && target->shared_image && target->shared_image->layout == VK_IMAGE_LAYOUT_GENERAL &&
		target->hdr_peak == 0 && target->image->desc.width >= frame->width &&
		target->image->desc.height >= frame->height) ||
	       set_error(error, OCEAN_BAD_INPUT,
			 "%.80s: a frame needs rgba, or a shared SDR target of its size that has been drawn into",
			 source);
}

[[nodiscard]] static bool read_content(struct billboards *billboards, const struct frame_context *context,
				       const struct ocean_settings *requested, const struct ocean_billboard *billboard,
				       bool is_blocking, struct ocean_error *error)
{
	struct billboard_texture *texture =
		billboard_textures_add(&billboards->textures, get_billboard_content_id(billboard), error);
	if (!texture || texture->is_used)
		return texture;
	texture->is_used = true;
	if (billboard->is_image)
		return billboard_texture_read_image(texture, billboard->name, context->animator.now.caller_s,
						    is_blocking, error) &&
		       (billboards->read_frame || !texture->error.status || copy_error(error, &texture->error));
	if (!billboards->read_frame)
		return true;
	struct ocean_billboard_frame frame = {};
	double width_px = estimate_width_px(context, requested, texture->content_id);
	return !billboards->read_frame(billboards->reader_context, billboard->name, width_px, &frame) ||
	       (validate_frame(billboard->name, &frame, error) &&
		billboard_texture_set_frame(texture, &frame, width_px, error));
}

static struct billboard_texture *find_slot_texture(const struct billboards *billboards,
						   const struct billboard_slot *slot)
{
	struct billboard_texture *texture = billboard_textures_find(&billboards->textures, slot->content_id);
	return texture && texture->has_frame
		       ? texture
		       : billboard_textures_find(&billboards->textures, slot->previous_content_id);
}

bool billboards_read_contents(struct billboards *billboards, const struct frame_context *context,
			      const struct ocean_settings *requested, bool is_blocking, struct ocean_error *error)
{
	if (requested->billboards != 0 && !is_blocking && !billboards->textures.first &&
	    !billboard_uploads_compile_async(context->commands.device))
		return true;
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(requested, i)); i++)
		if (!read_content(billboards, context, requested, billboard, is_blocking, error))
			return false;
	/* A removed billboard keeps its last frame until its transition ends. */
	for (size_t i = 0; i < BILLBOARD_SLOT_COUNT; i++) {
		struct billboard_texture *texture = find_slot_texture(billboards, &context->animator.billboards[i]);
		if (texture)
			texture->is_used = true;
	}
	billboard_textures_free_unused(&billboards->textures);
	return true;
}

void billboards_upload_contents(struct billboards *billboards, struct frame_context *context)
{
	struct gpu_commands *commands = &context->commands;
	struct gpu_image *shared_images[OCEAN_MAX_BILLBOARDS];
	size_t shared_count = 0;
	for (struct billboard_texture *texture = billboards->textures.first; texture; texture = texture->next)
		if (texture->target)
			shared_images[shared_count++] = texture->target->shared_image;
	gpu_acquire_external_contents(commands, shared_images, shared_count);
	bool has_new_texture = false;
	for (struct billboard_texture *texture = billboards->textures.first; texture; texture = texture->next) {
		has_new_texture |= texture->is_new;
		if (texture->needs_upload)
			billboard_texture_upload(texture, commands,
						 texture->target ? target_read_shared_image(texture->target, commands)
								 : nullptr,
						 get_lamp_weight(&context->params.settings) > 0);
		texture->target = nullptr;
	}
	gpu_release_external(commands, shared_images, shared_count);
	/* The CPU reads its mean colour. For later frames, that of the previous one will do. */
	if (has_new_texture)
		gpu_submit_and_wait(commands);
}

bool billboards_is_loading(const struct billboards *billboards)
{
	const struct billboard_texture *texture = billboards->textures.first;
	while (texture && (!texture->png || texture->has_frame))
		texture = texture->next;
	return texture;
}

static void add_lamp(Frame *frame, const struct scene *scene, const Billboard *billboard,
		     const struct billboard_texture *texture)
{
	double weight = get_lamp_weight(&scene->params.settings) * billboard->opacity *
			(1 - billboard->painted_weight) * saturate(billboard->center[1] / (billboard->up[1] + 1e-3));
	if (weight == 0 || billboard->is_floating)
		return;
	vec4 mean;
	billboard_texture_compute_mean(texture, mean);
	BillboardLamp *lamp = &frame->billboard_lamps[frame->billboard_lamp_count++];
	glm_vec3_copy((float *)billboard->center, lamp->position);
	glm_vec3_copy((float *)billboard->right, lamp->right);
	glm_vec3_cross((float *)billboard->right, (float *)billboard->up, lamp->normal);
	lamp->area_m2 = 4 * glm_vec3_norm(lamp->normal);
	glm_vec3_normalize(lamp->normal);
	for (int channel = 0; channel < 3; channel++)
		lamp->exposed_radiance[channel] =
			(float)(weight * mean[3] *
				compute_emission(pow(saturate(mean[channel] / (mean[3] + 1e-6)), 2.2)));
}

static bool is_in_view(const Camera *camera, const struct billboard_rectangle *rectangle, double margin_m)
{
	const struct frustum frustum = compute_frustum(*camera);
	vec3 offset, half_extent;
	for (int axis = 0; axis < 3; axis++) {
		offset[axis] = rectangle->center.raw[axis] - camera->position[axis];
		half_extent[axis] =
			fabsf(rectangle->right.raw[axis]) + fabsf(rectangle->up.raw[axis]) + (float)margin_m;
	}
	return frustum_intersects_box(&frustum, offset, half_extent);
}

static struct billboard_draw create_draw(const struct scene *scene, const struct billboard_pose *pose,
					 enum ocean_mount mount, const struct billboard_texture *texture,
					 const Camera *camera, double wave_height_m)
{
	struct billboard_rectangle rectangle = compute_billboard_rectangle(
		pose, mount, billboard_texture_get_aspect_ratio(texture), &scene->coast, wave_height_m);
	bool is_floating = mount == OCEAN_MOUNT_FLOATING, is_in_air = rectangle.center.y + rectangle.up.y > 0;
	struct billboard_draw draw = {
		{.content_texels = {(float)texture->width, (float)texture->height},
		 .inverse_texture_size = {1.0f / (float)texture->image->desc.width,
					  1.0f / (float)texture->image->desc.height},
		 .opacity = (float)rectangle.opacity,
		 .painted_weight = (float)pose->painted_weight,
		 .ground_m = (float)rectangle.ground_m,
		 .is_floating = is_floating,
		 .has_particles = scene->is_underwater || has_sprites_in_air(scene)},
		texture->image,
		glm_vec3_distance(rectangle.center.raw, (float *)camera->position),
		/* The eye and a floating billboard both move with the waves. */
		{[PATH_DIRECT] = is_in_view(camera, &rectangle, 2 * wave_height_m + 1 + fmax(rectangle.ground_m, 0)),
		 [PATH_REFRACTED] = !is_floating && (scene->is_underwater || is_billboard_in_water(pose)),
		 [PATH_REFLECTED] = !is_floating && (scene->is_underwater || is_in_air),
		 [PATH_SHADOW] = true},
		.is_lit = scene->is_underwater || pose->painted_weight > 0,
	};
	glm_vec3_copy(rectangle.center.raw, draw.billboard.center);
	glm_vec3_copy(rectangle.right.raw, draw.billboard.right);
	glm_vec3_copy(rectangle.up.raw, draw.billboard.up);
	return draw;
}

struct billboard_draws billboards_prepare_draws(const struct billboards *billboards,
						const struct frame_context *context, const struct scene *scene,
						double wave_height_m, Frame *frame)
{
	struct billboard_draws draws = {billboards->indices, billboards->placeholder_texture};
	for (size_t i = 0; scene->has_billboards && i < BILLBOARD_SLOT_COUNT; i++) {
		const struct billboard_slot *slot = &context->animator.billboards[i];
		const struct billboard_pose *pose = &scene->params.billboards[i];
		const struct billboard_texture *texture = find_slot_texture(billboards, slot);
		frame->billboard_presence = fmaxf(frame->billboard_presence, (float)pose->presence);
		if (!texture || !texture->image || pose->presence * pose->opacity == 0)
			continue;
		const struct billboard_draw draw =
			create_draw(scene, pose, (enum ocean_mount)slot->values[OCEAN_BILLBOARD_MOUNT], texture,
				    &frame->camera, wave_height_m);
		billboard_draws_insert(&draws, draw);
		if (frame->billboard_lamp_count < MAX_BILLBOARD_LAMPS)
			add_lamp(frame, scene, &draw.billboard, texture);
	}
	frame->has_refracted_layer |= billboard_draws_has_path(&draws, PATH_REFRACTED);
	frame->has_reflected_layer |= billboard_draws_has_path(&draws, PATH_REFLECTED);
	return draws;
}
