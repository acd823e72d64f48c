#include "remote.h"

#include "globals.h"
#include "reports.h"
#include "requests.h"
#include "text.h"
#include "trigger_requests.h"

static const char *get_request_argument(const calldata_t *arguments)
{
	const char *request = calldata_string(arguments, "request");
	return request ? request : "";
}

static void set_error_argument(calldata_t *arguments, bool ok, struct ocean_error *error)
{
	if (ok)
		*error->message = '\0';
	sanitize_text(error->message);
	calldata_set_string(arguments, "error", error->message);
}

static void handle_set_settings_call(void *source, calldata_t *arguments)
{
	struct ocean_error error;
	set_error_argument(arguments, request_set_settings(get_request_argument(arguments), source, &error), &error);
}

static void handle_trigger_call(void *source, calldata_t *arguments)
{
	struct ocean_error error;
	uint64_t id = 0;
	set_error_argument(arguments, request_trigger(get_request_argument(arguments), source, true, &id, &error),
			   &error);
	calldata_set_int(arguments, "id", (long long)id);
}

static void handle_cancel_trigger_call(void *source, calldata_t *arguments)
{
	struct ocean_error error;
	set_error_argument(arguments, request_cancel_trigger(get_request_argument(arguments), source, &error), &error);
}

static void handle_get_catalog_call(void *source, calldata_t *arguments)
{
	obs_data_t *data = create_catalog_data();
	calldata_set_string(arguments, "response", obs_data_get_json(data));
	obs_data_release(data);
}

static void set_response(calldata_t *arguments, struct source *source, obs_data_t *(*create_data)(struct source *))
{
	store_prepare_read(source->store);
	obs_data_t *data = create_data(source);
	calldata_set_string(arguments, "response", obs_data_get_json(data));
	obs_data_release(data);
}

static void handle_get_status_call(void *source, calldata_t *arguments)
{
	set_response(arguments, source, create_status_data);
}

static void handle_get_settings_call(void *source, calldata_t *arguments)
{
	set_response(arguments, source, create_settings_data);
}

void remote_add_procedures(struct source *source)
{
	proc_handler_t *procedures = obs_source_get_proc_handler(source->handle);
	proc_handler_add(procedures, "void set_settings(in string request, out string error)", handle_set_settings_call,
			 source);
	proc_handler_add(procedures, "void get_settings(out string response)", handle_get_settings_call, source);
	proc_handler_add(procedures, "void get_status(out string response)", handle_get_status_call, source);
	proc_handler_add(procedures, "void trigger(in string request, out string error, out int id)",
			 handle_trigger_call, source);
	proc_handler_add(procedures, "void cancel_trigger(in string request, out string error)",
			 handle_cancel_trigger_call, source);
	proc_handler_add(procedures, "void get_catalog(out string response)", handle_get_catalog_call, source);
	signal_handler_t *signals = obs_source_get_signal_handler(source->handle);
	signal_handler_add(signals, "void trigger_started(ptr source, int id, string preset, string event)");
	signal_handler_add(signals,
			   "void trigger_ended(ptr source, int id, string preset, string event, bool cancelled)");
}

static void append_status(struct source *source, obs_data_array_t *list)
{
	if (obs_obj_is_private(source->handle))
		return;
	store_prepare_read(source->store);
	obs_data_t *data = create_status_data(source);
	obs_data_array_push_back(list, data);
	obs_data_release(data);
}

static void handle_get_status_request(obs_data_t *request, obs_data_t *response, void *unused)
{
	obs_data_array_t *list = obs_data_array_create();
	struct source_list sources = list_ocean_sources();
	for (size_t i = 0; i < sources.count; i++)
		append_status(sources.items[i], list);
	source_list_free(&sources);
	obs_data_set_array(response, "sources", list);
	obs_data_array_release(list);
}

static const char *get_request_json(obs_data_t *request)
{
	const char *json = obs_data_get_json(request);
	return json ? json : "{}";
}

static void handle_set_settings_request(obs_data_t *request, obs_data_t *response, void *unused)
{
	struct ocean_error error;
	if (!request_set_settings(get_request_json(request), nullptr, &error))
		set_sanitized_string(response, "error", error.message);
}

static void handle_trigger_request(obs_data_t *request, obs_data_t *response, void *unused)
{
	struct ocean_error error;
	uint64_t id;
	if (request_trigger(get_request_json(request), nullptr, true, &id, &error))
		obs_data_set_int(response, "triggerId", (long long)id);
	else
		set_sanitized_string(response, "error", error.message);
}

static void handle_cancel_trigger_request(obs_data_t *request, obs_data_t *response, void *unused)
{
	struct ocean_error error;
	if (!request_cancel_trigger(get_request_json(request), nullptr, &error))
		set_sanitized_string(response, "error", error.message);
}

static void handle_get_catalog_request(obs_data_t *request, obs_data_t *response, void *unused)
{
	obs_data_t *data = create_catalog_data();
	obs_data_apply(response, data);
	obs_data_release(data);
}

static void call_websocket(const char *procedure, const char *type, const char *key, void *value)
{
	calldata_t arguments = {};
	calldata_set_ptr(&arguments, "vendor", globals.vendor);
	calldata_set_string(&arguments, "type", type);
	calldata_set_ptr(&arguments, key, value);
	proc_handler_call(globals.websocket_procedures, procedure, &arguments);
	calldata_free(&arguments);
}

static void register_request(const char *type, void (*handler)(obs_data_t *, obs_data_t *, void *))
{
	struct {
		void (*function)(obs_data_t *, obs_data_t *, void *);
		void *context;
	} callback = {handler};
	call_websocket("vendor_request_register", type, "callback", &callback);
}

void remote_register_vendor(void)
{
	if (globals.vendor)
		return;
	calldata_t arguments = {};
	proc_handler_call(obs_get_proc_handler(), "obs_websocket_api_get_ph", &arguments);
	globals.websocket_procedures = calldata_ptr(&arguments, "ph");
	calldata_set_string(&arguments, "name", "spectral-ocean");
	if (globals.websocket_procedures)
		proc_handler_call(globals.websocket_procedures, "vendor_register", &arguments);
	globals.vendor = calldata_ptr(&arguments, "vendor");
	calldata_free(&arguments);
	if (!globals.vendor)
		return;
	register_request("GetStatus", handle_get_status_request);
	register_request("SetSettings", handle_set_settings_request);
	register_request("Trigger", handle_trigger_request);
	register_request("CancelTrigger", handle_cancel_trigger_request);
	register_request("GetCatalog", handle_get_catalog_request);
}

void remote_clear_vendor(void)
{
	globals.vendor = nullptr;
}

void remote_emit_status_event(struct source *source)
{
	if (!globals.vendor || obs_obj_is_private(source->handle))
		return;
	obs_data_t *data = create_status_data(source);
	call_websocket("vendor_event_emit", "StatusChanged", "data", data);
	obs_data_release(data);
}

void remote_emit_trigger_notification(struct source *source, const struct ocean_trigger_notification *notification)
{
	int event = (int)notification->cue.values[OCEAN_CUE_EVENT];
	const char *event_name = event == OCEAN_EVENT_NONE ? "" : get_trigger_field(OCEAN_CUE_EVENT)->names[event];
	calldata_t arguments = {};
	calldata_set_ptr(&arguments, "source", source->handle);
	calldata_set_int(&arguments, "id", (long long)notification->id);
	calldata_set_string(&arguments, "preset", notification->cue.preset);
	calldata_set_string(&arguments, "event", event_name);
	calldata_set_bool(&arguments, "cancelled", notification->was_cancelled);
	signal_handler_signal(obs_source_get_signal_handler(source->handle),
			      notification->has_ended ? "trigger_ended" : "trigger_started", &arguments);
	calldata_free(&arguments);
	if (!globals.vendor || obs_obj_is_private(source->handle))
		return;
	obs_data_t *data = obs_data_create();
	obs_data_set_string(data, "inputName", get_source_name(source->handle));
	obs_data_set_int(data, "triggerId", (long long)notification->id);
	set_sanitized_string(data, "preset", notification->cue.preset);
	obs_data_set_string(data, "event", event_name);
	if (notification->has_ended)
		obs_data_set_bool(data, "cancelled", notification->was_cancelled);
	call_websocket("vendor_event_emit", notification->has_ended ? "TriggerEnded" : "TriggerStarted", "data", data);
	obs_data_release(data);
}
