/* Wine loads no Windows layers, so this inserts the statically linked fault layer between volk and the driver. */
#include <volk.h>

#include <string.h>
#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr driver_get_instance_proc_addr;
static VkNegotiateLayerInterface layer;
static VkInstance last_instance;

/* A layer may look up vkCreateDevice with a null instance. */
static PFN_vkVoidFunction get_driver_proc_addr(VkInstance instance, const char *name)
{
	return driver_get_instance_proc_addr(instance || strcmp(name, "vkCreateDevice") != 0 ? instance : last_instance,
					     name);
}

static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
				VkInstance *instance)
{
	VkInstanceCreateInfo linked_info = *info;
	linked_info.pNext = &(VkLayerInstanceCreateInfo){
		VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, info->pNext, VK_LAYER_LINK_INFO,
		.u.pLayerInfo = &(VkLayerInstanceLink){.pfnNextGetInstanceProcAddr = get_driver_proc_addr}};
	VkResult result = ((PFN_vkCreateInstance)layer.pfnGetInstanceProcAddr(nullptr, "vkCreateInstance"))(
		&linked_info, allocator, instance);
	last_instance = *instance;
	return result;
}

static VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo *info,
			      const VkAllocationCallbacks *allocator, VkDevice *device)
{
	VkLayerDeviceLink link = {
		nullptr, get_driver_proc_addr,
		(PFN_vkGetDeviceProcAddr)driver_get_instance_proc_addr(last_instance, "vkGetDeviceProcAddr")};
	VkDeviceCreateInfo linked_info = *info;
	linked_info.pNext = &(VkLayerDeviceCreateInfo){VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, info->pNext,
						       VK_LAYER_LINK_INFO, .u.pLayerInfo = &link};
	return ((PFN_vkCreateDevice)layer.pfnGetInstanceProcAddr(nullptr, "vkCreateDevice"))(
		physical_device, &linked_info, allocator, device);
}

static PFN_vkVoidFunction get_layer_proc_addr(VkInstance instance, const char *name)
{
	if (strcmp(name, "vkCreateInstance") == 0)
		return (PFN_vkVoidFunction)create_instance;
	if (strcmp(name, "vkCreateDevice") == 0)
		return (PFN_vkVoidFunction)create_device;
	return instance ? layer.pfnGetInstanceProcAddr(instance, name) : driver_get_instance_proc_addr(nullptr, name);
}

VkResult __real_volkInitialize(void);
VkResult __wrap_volkInitialize(void);

VkResult __wrap_volkInitialize(void)
{
	VkResult result = __real_volkInitialize();
	if (result != VK_SUCCESS)
		return result;
	driver_get_instance_proc_addr = vkGetInstanceProcAddr;
	volkInitializeCustom(get_layer_proc_addr);
	return vkNegotiateLoaderLayerInterfaceVersion(&layer);
}
