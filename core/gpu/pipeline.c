#include "pipeline.h"

uint32_t gpu_list_bindings(const struct gpu_pass *pass, struct gpu_shader_binding bindings[GPU_MAX_SHADER_BINDINGS])
{
	const struct gpu_shader *const shaders[] = {pass->compute, pass->vertex, pass->fragment};
	uint32_t count = 0;
	for (size_t stage = 0; stage < COUNT_OF(shaders); stage++)
		for (size_t i = 0; shaders[stage] && shaders[stage]->bindings[i].name; i++)
			bindings[count++] = shaders[stage]->bindings[i];
	return count;
}

static bool create_layouts(struct ocean_device *device, const struct gpu_pass *pass, struct gpu_pipeline *pipeline,
			   struct ocean_error *error)
{
	struct gpu_shader_binding declarations[GPU_MAX_SHADER_BINDINGS];
	VkDescriptorSetLayoutBinding bindings[GPU_MAX_SHADER_BINDINGS];
	VkDescriptorSetLayoutCreateInfo set = {
		.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
		.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
		.pBindings = bindings,
	};
	for (uint32_t i = 0, count = gpu_list_bindings(pass, declarations); i < count; i++)
		if (declarations[i].set == GPU_PASS_SET)
			bindings[set.bindingCount++] = (VkDescriptorSetLayoutBinding){
				declarations[i].index, gpu_get_descriptor_type(declarations[i].type), 1, GPU_STAGES};
	if (!GPU_CALL(device, error, vkCreateDescriptorSetLayout, &set, nullptr, &pipeline->pass_set_layout))
		return false;
	const VkPipelineLayoutCreateInfo layout = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
		.setLayoutCount = 2,
		.pSetLayouts = (VkDescriptorSetLayout[]){device->frame_set_layout, pipeline->pass_set_layout},
		.pushConstantRangeCount = 1,
		.pPushConstantRanges = &(VkPushConstantRange){GPU_STAGES, 0, GPU_MAX_PUSH_BYTES},
	};
	return GPU_CALL(device, error, vkCreatePipelineLayout, &layout, nullptr, &pipeline->layout);
}

static bool create_stage(struct ocean_device *device, const struct gpu_shader *shader, VkShaderStageFlagBits kind,
			 const VkSpecializationInfo *constants, VkPipelineShaderStageCreateInfo *stage,
			 struct ocean_error *error)
{
	*stage = (VkPipelineShaderStageCreateInfo){
		.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
		.stage = kind,
		.pName = "main",
		.pSpecializationInfo = constants,
	};
	const VkShaderModuleCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
		.codeSize = shader->size_bytes,
		.pCode = shader->words,
	};
	return GPU_CALL(device, error, vkCreateShaderModule, &info, nullptr, &stage->module);
}

static bool create_compute_pipeline(struct ocean_device *device, const struct gpu_pass *pass,
				    const VkPipelineShaderStageCreateInfo *stage, struct gpu_pipeline *pipeline,
				    struct ocean_error *error)
{
	const VkComputePipelineCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
		.flags = pass->is_banded ? VK_PIPELINE_CREATE_DISPATCH_BASE_BIT : 0,
		.stage = *stage,
		.layout = pipeline->layout,
	};
	return GPU_CALL(device, error, vkCreateComputePipelines, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline->handle);
}

static bool create_graphics_pipeline(struct ocean_device *device, const struct gpu_pass *pass,
				     const VkPipelineShaderStageCreateInfo stages[2], struct gpu_pipeline *pipeline,
				     struct ocean_error *error)
{
	bool has_depth = pass->depth_format != VK_FORMAT_UNDEFINED, is_opaque = has_depth && !pass->is_translucent;
	VkBlendFactor destination_factor =
		pass->is_translucent ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE;
	const VkPipelineRenderingCreateInfo formats = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
		.colorAttachmentCount = pass->second_color_format ? 2u : pass->color_format != VK_FORMAT_UNDEFINED,
		.pColorAttachmentFormats = (VkFormat[]){pass->color_format, pass->second_color_format},
		.depthAttachmentFormat = pass->depth_format,
	};
	const VkPipelineVertexInputStateCreateInfo input = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
	};
	const VkPipelineInputAssemblyStateCreateInfo assembly = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
		.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
	};
	const VkPipelineViewportStateCreateInfo viewport = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
		.viewportCount = 1,
		.scissorCount = 1,
	};
	const VkPipelineRasterizationStateCreateInfo raster = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
		.cullMode = pass->culls_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
		.lineWidth = 1,
	};
	const VkPipelineMultisampleStateCreateInfo samples = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
		.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
	};
	const VkPipelineDepthStencilStateCreateInfo depth = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
		.depthTestEnable = has_depth,
		.depthWriteEnable = is_opaque,
		.depthCompareOp = VK_COMPARE_OP_GREATER,
	};
	const VkPipelineColorBlendAttachmentState attachment_blend = {
		.blendEnable = !is_opaque,
		.srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
		.dstColorBlendFactor = destination_factor,
		.srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
		.dstAlphaBlendFactor = destination_factor,
		.colorWriteMask = 0xf,
	};
	const VkPipelineColorBlendStateCreateInfo blend = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
		.attachmentCount = formats.colorAttachmentCount,
		.pAttachments = (VkPipelineColorBlendAttachmentState[]){attachment_blend, attachment_blend},
	};
	const VkPipelineDynamicStateCreateInfo dynamic = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
		.dynamicStateCount = 2,
		.pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR},
	};
	const VkGraphicsPipelineCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
		.pNext = &formats,
		.stageCount = pass->fragment ? 2 : 1,
		.pStages = stages,
		.pVertexInputState = &input,
		.pInputAssemblyState = &assembly,
		.pViewportState = &viewport,
		.pRasterizationState = &raster,
		.pMultisampleState = &samples,
		.pDepthStencilState = &depth,
		.pColorBlendState = &blend,
		.pDynamicState = &dynamic,
		.layout = pipeline->layout,
	};
	return GPU_CALL(device, error, vkCreateGraphicsPipelines, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline->handle);
}

bool gpu_pipeline_create(struct ocean_device *device, const struct gpu_pass *pass, uint32_t variant,
			 struct gpu_pipeline *pipeline, struct ocean_error *error)
{
	const uint32_t values[] = {variant % (1u << GPU_FRAME_VARIANT_SHIFT), variant >> GPU_FRAME_VARIANT_SHIFT};
	const VkSpecializationInfo constants = {
		.mapEntryCount = COUNT_OF(values),
		.pMapEntries =
			(VkSpecializationMapEntry[]){{0, 0, sizeof(variant)}, {1, sizeof(variant), sizeof(variant)}},
		.dataSize = sizeof(values),
		.pData = values,
	};
	VkPipelineShaderStageCreateInfo stages[2] = {};
	*pipeline = (struct gpu_pipeline){};
	bool ok = create_layouts(device, pass, pipeline, error);
	if (pass->compute)
		ok = ok &&
		     create_stage(device, pass->compute, VK_SHADER_STAGE_COMPUTE_BIT, &constants, &stages[0], error) &&
		     create_compute_pipeline(device, pass, stages, pipeline, error);
	else
		ok = ok &&
		     create_stage(device, pass->vertex, VK_SHADER_STAGE_VERTEX_BIT, &constants, &stages[0], error) &&
		     (!pass->fragment || create_stage(device, pass->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &constants,
						      &stages[1], error)) &&
		     create_graphics_pipeline(device, pass, stages, pipeline, error);
	for (size_t i = 0; i < COUNT_OF(stages); i++)
		device->vk.vkDestroyShaderModule(device->handle, stages[i].module, nullptr);
	if (!ok)
		gpu_pipeline_destroy(device, pipeline);
	return ok;
}

void gpu_pipeline_destroy(struct ocean_device *device, struct gpu_pipeline *pipeline)
{
	device->vk.vkDestroyPipeline(device->handle, pipeline->handle, nullptr);
	device->vk.vkDestroyPipelineLayout(device->handle, pipeline->layout, nullptr);
	device->vk.vkDestroyDescriptorSetLayout(device->handle, pipeline->pass_set_layout, nullptr);
	*pipeline = (struct gpu_pipeline){};
}
