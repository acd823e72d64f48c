#include "cli.h"

double get_setting(const struct request *request, const char *key)
{
	return ocean_settings_get(request->settings, ocean_param_find(key));
}

bool session_open(struct session *session, const struct request *request, enum session_target target,
		  struct ocean_error *error)
{
	*session = (struct session){
		.device = ocean_device_create(&(struct ocean_device_desc){.log = nullptr}, error),
		.width = (uint32_t)get_setting(request, "width"),
		.height = (uint32_t)get_setting(request, "height"),
	};
	session->ocean = session->device ? ocean_create(session->device, request->settings, error) : nullptr;
	if (!session->ocean || target == SESSION_TARGET_NONE)
		return session->ocean;
	bool is_exported = target == SESSION_TARGET_GPU_ONLY && ocean_device_info(session->device)->can_export;
	session->target = ocean_target_create(
		session->device, &(struct ocean_target_desc){session->width, session->height, is_exported}, error);
	return session->target;
}

void session_close(struct session *session)
{
	ocean_target_destroy(session->target);
	ocean_destroy(session->ocean);
	ocean_device_destroy(session->device);
}
