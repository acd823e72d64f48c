#include "passes.h"

#include "gpu/mips.comp.h"
#include "pipeline_cache.h"

static const struct gpu_pass mips_pass = {.compute = &gpu_mips_comp};

/* Returns nullptr, and sets the commands' error, if there is no resource for it. */
static const struct gpu_binding *find_binding(struct gpu_commands *commands, const struct gpu_arguments *arguments,
					      const struct gpu_shader_binding *declaration)
{
	const struct gpu_binding *binding =
		declaration->set == GPU_FRAME_SET ? &commands->frame_bindings[declaration->index] : nullptr;
	for (size_t i = 0; !binding && i < GPU_MAX_PASS_BINDINGS && arguments->bindings[i].name; i++)
		if (strcmp(arguments->bindings[i].name, declaration->name) == 0)
			binding = &arguments->bindings[i];
	bool is_image = declaration->type == GPU_TEXTURE || declaration->type == GPU_STORAGE_IMAGE;
	if (binding && (is_image ? binding->image != nullptr : binding->buffer != nullptr))
		return binding;
	set_error(&commands->error, OCEAN_MACHINE_FAILED, "internal error: no %s is bound to the shader variable %s",
		  is_image ? "image" : "buffer", declaration->name);
	return nullptr;
}

static bool bind_frame_set(struct gpu_commands *commands, VkPipelineBindPoint point, VkPipelineLayout layout)
{
	if (!commands->frame_set)
		commands->frame_set = gpu_create_frame_set(commands->device, commands->submission->frame_sets,
							   commands->frame_bindings, &commands->error);
	if (commands->frame_set && commands->frame_set != commands->bound_frame_sets[point])
		commands->device->vk.vkCmdBindDescriptorSets(commands->buffer, point, layout, GPU_FRAME_SET, 1,
							     &commands->frame_set, 0, nullptr);
	commands->bound_frame_sets[point] = commands->frame_set;
	return commands->frame_set;
}

/* The descriptors of a pass's own set. */
struct pass_set {
	struct gpu_descriptor descriptors[GPU_MAX_SHADER_BINDINGS];
	VkWriteDescriptorSet writes[GPU_MAX_SHADER_BINDINGS];
	uint32_t count;
};

/* Finds each binding's resource, and adds its access to `operation`. */
static bool resolve_bindings(struct gpu_commands *commands, const struct gpu_pass *pass,
			     const struct gpu_arguments *arguments, struct gpu_operation *operation,
			     struct pass_set *set)
{
	struct gpu_shader_binding declarations[GPU_MAX_SHADER_BINDINGS];
	set->count = 0;
	for (uint32_t i = 0, count = gpu_list_bindings(pass, declarations); i < count; i++) {
		const struct gpu_binding *binding = find_binding(commands, arguments, &declarations[i]);
		if (!binding)
			return false;
		gpu_operation_add_binding(operation, &declarations[i], binding);
		if (declarations[i].set == GPU_PASS_SET)
			set->writes[set->count++] =
				gpu_describe_binding(commands->device, declarations[i].index, declarations[i].type,
						     binding, &set->descriptors[i]);
	}
	return true;
}

static uint32_t add_frame_variant(const struct gpu_commands *commands, const struct gpu_pass *pass, uint32_t variant)
{
	const struct gpu_shader *const shaders[] = {pass->compute, pass->vertex, pass->fragment};
	for (size_t stage = 0; stage < COUNT_OF(shaders); stage++)
		if (shaders[stage] && shaders[stage]->uses_frame_variant)
			return variant | (uint32_t)commands->frame_variant << GPU_FRAME_VARIANT_SHIFT;
	return variant;
}

/* Returns whether the pass is to be recorded. */
static bool prepare_pass(struct gpu_commands *commands, const struct gpu_pass *pass,
			 const struct gpu_arguments *arguments)
{
	uint32_t variant = add_frame_variant(commands, pass, arguments->variant);
	if (commands->is_dry_run)
		commands->has_pending_pipelines |= !gpu_compile_pipeline_async(commands->device, pass, variant);
	if (gpu_is_recording(commands) && arguments->is_skipped)
		(void)gpu_get_pipeline(commands->device, pass, variant, &commands->error);
	return gpu_is_recording(commands) && !arguments->is_skipped;
}

/* Records everything before the dispatch or the draw itself. */
static bool begin_pass(struct gpu_commands *commands, const struct gpu_pass *pass,
		       const struct gpu_arguments *arguments, struct gpu_operation *operation)
{
	const struct VolkDeviceTable *vk = &commands->device->vk;
	const struct gpu_pipeline pipeline = gpu_get_pipeline(
		commands->device, pass, add_frame_variant(commands, pass, arguments->variant), &commands->error);
	struct pass_set set;
	if (!pipeline.handle || !resolve_bindings(commands, pass, arguments, operation, &set))
		return false;
	/* First, since binding takes GPU time that belongs to this pass. */
	gpu_begin_operation(commands, operation, arguments->timer_name ? arguments->timer_name : pass->timer_name);
	VkPipelineBindPoint point = pass->compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
	vk->vkCmdBindPipeline(commands->buffer, point, pipeline.handle);
	if (!bind_frame_set(commands, point, pipeline.layout))
		return false;
	if (set.count)
		vk->vkCmdPushDescriptorSetKHR(commands->buffer, point, pipeline.layout, GPU_PASS_SET, set.count,
					      set.writes);
	if (arguments->push)
		vk->vkCmdPushConstants(commands->buffer, pipeline.layout, GPU_STAGES, 0, arguments->push_bytes,
				       arguments->push);
	return true;
}

static bool begin_compute_pass(struct gpu_commands *commands, const struct gpu_pass *pass,
			       const struct gpu_arguments *arguments)
{
	return prepare_pass(commands, pass, arguments) &&
	       begin_pass(commands, pass, arguments, &(struct gpu_operation){VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT});
}

void gpu_dispatch(struct gpu_commands *commands, const struct gpu_pass *pass, struct gpu_groups groups,
		  const struct gpu_arguments *arguments)
{
	if (begin_compute_pass(commands, pass, arguments))
		commands->device->vk.vkCmdDispatch(commands->buffer, groups.x ? groups.x : 1, groups.y ? groups.y : 1,
						   groups.z ? groups.z : 1);
}

/* A dry run may have no image. */
static struct gpu_image_desc get_image_desc(const struct gpu_image *image)
{
	return image ? image->desc : (struct gpu_image_desc){};
}

void gpu_dispatch_over_image(struct gpu_commands *commands, const struct gpu_pass *pass,
			     const struct gpu_arguments *arguments)
{
	const struct gpu_image_desc desc = get_image_desc(arguments->bindings[0].image);
	gpu_dispatch(commands, pass,
		     (struct gpu_groups){gpu_count_tiles(desc.width), gpu_count_tiles(desc.height), desc.depth},
		     arguments);
}

void gpu_dispatch_in_bands(struct gpu_commands *commands, const struct gpu_pass *pass, uint32_t band_count,
			   const struct gpu_arguments *arguments)
{
	const struct gpu_image_desc desc = get_image_desc(arguments->bindings[0].image);
	uint32_t row_count = gpu_count_tiles(desc.height);
	for (uint32_t band = 0; band < band_count; band++) {
		uint32_t first_row = band * row_count / band_count, end_row = (band + 1) * row_count / band_count;
		gpu_submit_and_wait(commands);
		if (begin_compute_pass(commands, pass, arguments))
			commands->device->vk.vkCmdDispatchBase(commands->buffer, 0, first_row, 0,
							       gpu_count_tiles(desc.width), end_row - first_row,
							       desc.depth ? desc.depth : 1);
	}
	gpu_submit_and_wait(commands);
}

void gpu_dispatch_over_mips(struct gpu_commands *commands, const struct gpu_pass *pass, struct gpu_image *image,
			    uint32_t layer_count, const struct gpu_arguments *arguments)
{
	static const char *const names[GPU_MIP_LEVELS] = {"level0", "level1", "level2", "level3", "level4", "level5"};
	struct gpu_arguments extended = *arguments;
	struct gpu_binding *binding = extended.bindings;
	while (binding->name)
		binding++;
	for (uint32_t level = 0; level < GPU_MIP_LEVELS; level++)
		binding[level] = (struct gpu_binding){names[level], image, .level = level};
	const struct gpu_image_desc desc = get_image_desc(image);
	gpu_dispatch(commands, pass,
		     (struct gpu_groups){desc.width / GPU_MIP_TILE, desc.height / GPU_MIP_TILE, layer_count},
		     &extended);
}

void gpu_generate_mips(struct gpu_commands *commands, struct gpu_image *image, uint32_t layer_count)
{
	gpu_dispatch_over_mips(commands, &mips_pass, image, layer_count, &(struct gpu_arguments){});
}

static VkRenderingAttachmentInfo add_attachment(struct gpu_operation *operation, struct gpu_image *image,
						VkAttachmentLoadOp load_op)
{
	gpu_operation_add_image(operation,
				(struct gpu_transition){image, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
							.discards_contents = load_op != VK_ATTACHMENT_LOAD_OP_LOAD},
				true);
	return (VkRenderingAttachmentInfo){
		.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
		.imageView = image->view,
		.imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
		.loadOp = load_op,
		.storeOp = VK_ATTACHMENT_STORE_OP_STORE,
	};
}

static void record_draw(struct gpu_commands *commands, struct gpu_draw draw, const VkRenderingAttachmentInfo colors[2],
			const VkRenderingAttachmentInfo *depth)
{
	const struct VolkDeviceTable *vk = &commands->device->vk;
	VkCommandBuffer buffer = commands->buffer;
	const struct gpu_image_desc target =
		get_image_desc(draw.attachments.color ? draw.attachments.color : draw.attachments.depth);
	uint32_t width = target.width, height = target.height;
	const VkRenderingInfo info = {
		.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
		.renderArea = {{0, (int32_t)draw.first_row}, {width, height - draw.first_row}},
		.layerCount = 1,
		.colorAttachmentCount = draw.attachments.second_color ? 2u : draw.attachments.color != nullptr,
		.pColorAttachments = colors,
		.pDepthAttachment = depth,
	};
	vk->vkCmdBeginRendering(buffer, &info);
	vk->vkCmdSetViewport(buffer, 0, 1,
			     &(VkViewport){.width = (float)width, .height = (float)height, .maxDepth = 1});
	vk->vkCmdSetScissor(buffer, 0, 1, &info.renderArea);
	if (draw.indices) {
		vk->vkCmdBindIndexBuffer(buffer, draw.indices->handle, 0, VK_INDEX_TYPE_UINT16);
		if (!draw.batches)
			vk->vkCmdDrawIndexed(buffer, draw.vertex_count, draw.instance_count, 0, 0, draw.first_instance);
		for (uint32_t i = 0; draw.batches && i < draw.batch_count; i++)
			vk->vkCmdDrawIndexed(buffer, draw.batches[i].indexCount, draw.batches[i].instanceCount,
					     draw.batches[i].firstIndex, draw.batches[i].vertexOffset,
					     draw.batches[i].firstInstance);
	} else {
		vk->vkCmdDraw(buffer, draw.vertex_count, draw.instance_count, 0, 0);
	}
	vk->vkCmdEndRendering(buffer);
}

void gpu_draw(struct gpu_commands *commands, const struct gpu_pass *pass, struct gpu_draw draw,
	      const struct gpu_arguments *arguments)
{
	if (!prepare_pass(commands, pass, arguments))
		return;
	struct gpu_operation operation = {VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT};
	static const VkAttachmentLoadOp load_ops[][2] = {
		[GPU_LOAD_CLEAR] = {VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_LOAD_OP_CLEAR},
		[GPU_LOAD_CLEAR_DEPTH] = {VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_LOAD_OP_CLEAR},
		[GPU_LOAD_KEEP] = {VK_ATTACHMENT_LOAD_OP_LOAD, VK_ATTACHMENT_LOAD_OP_LOAD},
	};
	constexpr size_t depth_index = 2;
	struct gpu_image *const images[] = {draw.attachments.color, draw.attachments.second_color,
					    draw.attachments.depth};
	VkRenderingAttachmentInfo attachments[COUNT_OF(images)];
	for (size_t i = 0; i < COUNT_OF(images); i++)
		if (images[i])
			attachments[i] =
				add_attachment(&operation, images[i], load_ops[draw.load_op][i == depth_index]);
	if (draw.indices)
		gpu_operation_add_buffer(&operation, draw.indices, false);
	if (begin_pass(commands, pass, arguments, &operation))
		record_draw(commands, draw, attachments, images[depth_index] ? &attachments[depth_index] : nullptr);
	gpu_barriers_defer_transition(&commands->barriers, images[0] ? images[0] : images[depth_index]);
}
