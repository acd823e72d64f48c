/* Vulkan has no parameter for this, and VK_LOADER_LAYERS_DISABLE has no effect in an elevated process or before loader
 * 1.3.234. Every loader honours the variable that a layer's manifest names under "disable_environment". */
#include "implicit_layers.h"

#include "base/environment.h"
#include "base/platform.h"
#include "layer_manifests.h"

#include <jansson.h>
#include <string.h>

static bool should_keep_layer(const char *name)
{
	/* The first two apply the user's choice of GPU on a hybrid system, and the third is Vulkan Configurator's. */
	static const char *const kept_layers[] = {"VK_LAYER_MESA_device_select", "VK_LAYER_NV_optimus",
						  "VK_LAYER_LUNARG_override"};
	for (size_t i = 0; i < sizeof(kept_layers) / sizeof(kept_layers[0]); i++)
		if (strcmp(name, kept_layers[i]) == 0)
			return true;
	const char *requested_layers = getenv("VK_INSTANCE_LAYERS");
	char *list = requested_layers ? strdup(requested_layers) : nullptr, *remainder;
	const char *item = list ? strtok_r(list, ":;", &remainder) : nullptr;
	while (item && strcmp(item, name) != 0)
		item = strtok_r(nullptr, ":;", &remainder);
	bool is_requested = item;
	free(list);
	return is_requested;
}

/* A variable that exists already disables its layer, and is the user's to keep. */
static void disable_layer(struct environment_flags *flags, const char *name, const char *variable)
{
	if (!name || !variable || should_keep_layer(name) || platform_has_environment_variable(variable) ||
	    !*variable || strchr(variable, '=') || strlen(variable) >= MAX_ENVIRONMENT_NAME_BYTES)
		return;
	for (size_t i = 0; i < flags->count; i++)
		if (strcmp(flags->names[i], variable) == 0)
			return;
	if (flags->count < MAX_ENVIRONMENT_FLAGS)
		snprintf(flags->names[flags->count++], MAX_ENVIRONMENT_NAME_BYTES, "%s", variable);
}

/* jansson's accessors return nullptr for a missing or mistyped value. */
static void disable_described_layer(struct environment_flags *flags, const json_t *layer)
{
	disable_layer(flags, json_string_value(json_object_get(layer, "name")),
		      json_object_iter_key(json_object_iter(json_object_get(layer, "disable_environment"))));
}

static json_t *load_manifest(const char *path)
{
	FILE *file = platform_open_file(path, "rb");
	if (!file)
		return nullptr;
	/* Skips a byte order mark, which jansson rejects. */
	int byte = fgetc(file);
	for (int i = 0; i < 3 && byte >= 0x80; i++)
		byte = fgetc(file);
	json_t *manifest =
		byte == EOF || ungetc(byte, file) == EOF ? nullptr : json_loadf(file, JSON_DISABLE_EOF_CHECK, nullptr);
	fclose(file);
	return manifest;
}

static void disable_manifest_layers(const char *path, void *flags)
{
	json_t *manifest = load_manifest(path);
	disable_described_layer(flags, json_object_get(manifest, "layer"));
	const json_t *layers = json_object_get(manifest, "layers");
	for (size_t i = 0; i < json_array_size(layers); i++)
		disable_described_layer(flags, json_array_get(layers, i));
	json_decref(manifest);
}

VkResult gpu_create_instance_without_implicit_layers(const VkInstanceCreateInfo *info, VkInstance *instance)
{
	struct environment_flags flags = {};
	gpu_visit_implicit_layer_manifests(disable_manifest_layers, &flags);
#ifdef _WIN32
	/* It can hide GPUs, and AMD's driver registers it where the search above does not look. */
	disable_layer(&flags, "VK_LAYER_AMD_switchable_graphics", "DISABLE_LAYER_AMD_SWITCHABLE_GRAPHICS_1");
#endif
	platform_set_environment_flags(&flags);
	VkResult result = vkCreateInstance(info, nullptr, instance);
	platform_unset_environment_flags(&flags);
	return result;
}
