#include "descriptors.h"

/* A steady frame takes one set. Building a cloud keyframe, a spectrum or a seafloor takes one more each. */
static constexpr uint32_t max_sets_per_submission = 16;

static const struct {
	enum gpu_binding_type type;
	enum gpu_sampler sampler;
} frame_layout[] = {
#define BINDING(index, name, type, sampler) [index] = {GPU_##type, GPU_##sampler},
#include "gpu/frame_set.def"
#undef BINDING
};

VkDescriptorType gpu_get_descriptor_type(enum gpu_binding_type type)
{
	static const VkDescriptorType types[] = {
		[GPU_UNIFORM] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
		[GPU_TEXTURE] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
		[GPU_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
		[GPU_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
	};
	return types[type];
}

VkImageLayout gpu_get_shader_layout(const struct gpu_image *image)
{
	return image->desc.use == GPU_ATTACHMENT ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_GENERAL;
}

VkWriteDescriptorSet gpu_describe_binding(const struct ocean_device *device, uint32_t index, enum gpu_binding_type type,
					  const struct gpu_binding *binding, struct gpu_descriptor *descriptor)
{
	const struct gpu_image *image = binding->image;
	bool has_all_levels = type == GPU_TEXTURE && !binding->is_single_level;
	if (image)
		descriptor->image = (VkDescriptorImageInfo){
			type == GPU_TEXTURE ? device->samplers[image->desc.sampler] : VK_NULL_HANDLE,
			has_all_levels ? image->view : image->level_views[binding->level],
			gpu_get_shader_layout(image)};
	else
		descriptor->buffer = (VkDescriptorBufferInfo){binding->buffer->handle, 0, VK_WHOLE_SIZE};
	return (VkWriteDescriptorSet){
		.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
		.dstBinding = index,
		.descriptorCount = 1,
		.descriptorType = gpu_get_descriptor_type(type),
		.pImageInfo = image ? &descriptor->image : nullptr,
		.pBufferInfo = image ? nullptr : &descriptor->buffer,
	};
}

/* The samplers are immutable, since Mesa 22.3's CPU driver crashes on an unwritten descriptor that has none. */
bool gpu_create_frame_set_layout(struct ocean_device *device, struct ocean_error *error)
{
	VkDescriptorSetLayoutBinding bindings[FRAME_BINDING_COUNT];
	for (uint32_t index = 0; index < FRAME_BINDING_COUNT; index++)
		bindings[index] =
			(VkDescriptorSetLayoutBinding){index, gpu_get_descriptor_type(frame_layout[index].type), 1,
						       GPU_STAGES, &device->samplers[frame_layout[index].sampler]};
	const VkDescriptorSetLayoutCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
		.bindingCount = FRAME_BINDING_COUNT,
		.pBindings = bindings,
	};
	return GPU_CALL(device, error, vkCreateDescriptorSetLayout, &info, nullptr, &device->frame_set_layout);
}

bool gpu_create_frame_set_pool(struct ocean_device *device, VkDescriptorPool *pool, struct ocean_error *error)
{
	const VkDescriptorPoolSize sizes[] = {
		{gpu_get_descriptor_type(GPU_UNIFORM), max_sets_per_submission * FRAME_UNIFORM_COUNT},
		{gpu_get_descriptor_type(GPU_TEXTURE), max_sets_per_submission * FRAME_TEXTURE_COUNT},
	};
	const VkDescriptorPoolCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
		.maxSets = max_sets_per_submission,
		.poolSizeCount = COUNT_OF(sizes),
		.pPoolSizes = sizes,
	};
	return GPU_CALL(device, error, vkCreateDescriptorPool, &info, nullptr, pool);
}

VkDescriptorSet gpu_create_frame_set(struct ocean_device *device, VkDescriptorPool pool,
				     const struct gpu_binding bindings[FRAME_BINDING_COUNT], struct ocean_error *error)
{
	const VkDescriptorSetAllocateInfo info = {
		.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
		.descriptorPool = pool,
		.descriptorSetCount = 1,
		.pSetLayouts = &device->frame_set_layout,
	};
	VkDescriptorSet set;
	if (!GPU_CALL(device, error, vkAllocateDescriptorSets, &info, &set))
		return VK_NULL_HANDLE;
	struct gpu_descriptor descriptors[FRAME_BINDING_COUNT];
	VkWriteDescriptorSet writes[FRAME_BINDING_COUNT];
	uint32_t write_count = 0;
	for (uint32_t index = 0; index < FRAME_BINDING_COUNT; index++) {
		if (!bindings[index].image && !bindings[index].buffer)
			continue;
		writes[write_count] = gpu_describe_binding(device, index, frame_layout[index].type, &bindings[index],
							   &descriptors[index]);
		writes[write_count++].dstSet = set;
	}
	device->vk.vkUpdateDescriptorSets(device->handle, write_count, writes, 0, nullptr);
	return set;
}
