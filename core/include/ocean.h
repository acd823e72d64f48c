/* Spectral Ocean: a real-time ocean, rendered on its own Vulkan device.
 *
 *     device = ocean_device_create(&(struct ocean_device_desc){.log = NULL}, &error);
 *     settings = ocean_settings_create();
 *     ocean = ocean_create(device, settings, &error);
 *     target = ocean_target_create(device, &(struct ocean_target_desc){.width = 1920, .height = 1080}, &error);
 *     ocean_render(ocean, target, 12.5, &error);
 *     rgba = ocean_target_pixels(target);
 *
 * A call that can fail returns false or NULL and sets `error`, which may be NULL. Nothing aborts or prints.
 * Every destroy function accepts NULL. Destroy a device after all objects created from it.
 * Threads may share a device; calls on any other object must be serialized.
 *
 * The world is in metres: +x east, +y up, +z south, with mean sea level at y = 0. */
#ifndef OCEAN_H
#define OCEAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef OCEAN_API
#define OCEAN_API
#endif

OCEAN_API const char *ocean_version(void);

/* Errors */

enum ocean_status {
	OCEAN_OK,
	OCEAN_MACHINE_FAILED,
	OCEAN_BAD_INPUT,
};

struct ocean_error {
	enum ocean_status status;
	char message[768];
	bool is_out_of_memory; /* a smaller workload may still succeed */
};

/* The parameter table */

#define OCEAN_SETTINGS_FORMAT 1
#define OCEAN_MAX_PARAMS 256

enum ocean_param_type {
	OCEAN_PARAM_NUMBER,
	OCEAN_PARAM_INTEGER,
	OCEAN_PARAM_SWITCH,
	OCEAN_PARAM_CHOICE, /* its value is an index into `names` */
	OCEAN_PARAM_TEXT,
	OCEAN_PARAM_LIST, /* text that is a JSON array of objects */
};

/* What a change of a setting invalidates. */
enum ocean_effect {
	OCEAN_EFFECT_FRAME,    /* only the next frame */
	OCEAN_EFFECT_SPECTRUM, /* the waves and their foam */
	OCEAN_EFFECT_SKY,
	OCEAN_EFFECT_STRUCTURES, /* and plants and animals */
	OCEAN_EFFECT_FLOOR,
	OCEAN_EFFECT_SETTINGS, /* a preset, camera or floor: it sets other settings */
	OCEAN_EFFECT_COURSE,   /* how other settings are resolved or rendered; never interpolated */
	OCEAN_EFFECT_AUDIO,    /* only the sound */
};

struct ocean_param {
	const char *key, *group, *unit, *help;
	enum ocean_param_type type;
	enum ocean_effect effect;
	double min, max, step, initial;
	const char *const *names; /* a choice's values; NULL-terminated */
};

/* Returns NULL if `index` is out of range. Rows are in order of application: preset, camera, floor, then the rest. */
OCEAN_API const struct ocean_param *ocean_param_at(size_t index);
/* Returns NULL for an unknown key. */
OCEAN_API const struct ocean_param *ocean_param_find(const char *key);
/* Whether selecting a preset sets `param`. */
OCEAN_API bool ocean_param_is_in_preset(const struct ocean_param *param);
/* Whether a preset file stores `param`: all that a preset sets, plus appearance settings such as defocus and
 * time_scale. */
OCEAN_API bool ocean_param_is_in_preset_file(const struct ocean_param *param);
/* Returns the parameter whose key is most similar to an unknown `key`, or NULL. */
OCEAN_API const struct ocean_param *ocean_param_suggest(const char *key);
OCEAN_API bool ocean_param_check(const struct ocean_param *param, double value, struct ocean_error *error);
/* Parses a number, `true`, `false` or a choice's name, and validates it. */
OCEAN_API bool ocean_param_parse(const struct ocean_param *param, const char *text, double *value,
				 struct ocean_error *error);

/* Settings. They are always valid: a call that fails changes nothing. */

struct ocean_settings;

/* Returns the defaults, or NULL if allocation fails. */
OCEAN_API struct ocean_settings *ocean_settings_create(void);
/* Returns settings that hold no value: each reads as NaN until it is set. They suit only a trigger or a preset reader.
 */
OCEAN_API struct ocean_settings *ocean_settings_create_partial(void);
OCEAN_API void ocean_settings_destroy(struct ocean_settings *settings);
OCEAN_API void ocean_settings_copy(struct ocean_settings *destination, const struct ocean_settings *source);

/* Copies only `param`, even if it is `preset`, `camera` or `floor`. */
OCEAN_API void ocean_settings_copy_value(struct ocean_settings *destination, const struct ocean_settings *source,
					 const struct ocean_param *param);

/* Whether a change from `a` to `b` has this effect. */
OCEAN_API bool ocean_settings_differ(const struct ocean_settings *a, const struct ocean_settings *b,
				     enum ocean_effect effect);

OCEAN_API double ocean_settings_get(const struct ocean_settings *settings, const struct ocean_param *param);
/* For a TEXT or LIST setting, whose numeric value is only a digest. Valid until `settings` changes. */
OCEAN_API const char *ocean_settings_get_text(const struct ocean_settings *settings, const struct ocean_param *param);
/* Validates and stores `text` for a TEXT or LIST setting; for any other type, parses the value from it. */
OCEAN_API bool ocean_settings_set_text(struct ocean_settings *settings, const struct ocean_param *param,
				       const char *text, struct ocean_error *error);
/* Setting `preset`, `camera` or `floor` also applies that choice's values. */
OCEAN_API bool ocean_settings_set(struct ocean_settings *settings, const struct ocean_param *param, double value,
				  struct ocean_error *error);

/* Each of these applies `preset`, then `camera` and `floor`, then the other keys, regardless of input order. */
OCEAN_API bool ocean_settings_read_json(struct ocean_settings *settings, const char *json, struct ocean_error *error);
/* A settings file, or an OBS scene collection. */
OCEAN_API bool ocean_settings_read_file(struct ocean_settings *settings, const char *path, struct ocean_error *error);
/* Strings of the form KEY=VALUE. */
OCEAN_API bool ocean_settings_assign(struct ocean_settings *settings, const char *const *assignments, size_t count,
				     struct ocean_error *error);

/* Atomically writes a settings file with the values for which ocean_param_is_in_preset_file is true. */
OCEAN_API bool ocean_settings_write_preset(const struct ocean_settings *settings, const char *path,
					   struct ocean_error *error);
/* Fails unless `key` is a setting or a saved scene's metadata key. `error` suggests the most similar key. */
OCEAN_API bool ocean_key_check(const char *key, struct ocean_error *error);

/* Quantities derived from the settings. Requires no device. */
struct ocean_forecast {
	int beaufort;           /* from 0 to 12 */
	double wave_height_m;   /* significant, wind sea and swell together */
	double shortest_loop_s; /* the minimum loop_s that keeps energetic waves' periods within 5 % */
};

OCEAN_API struct ocean_forecast ocean_forecast(const struct ocean_settings *settings);
/* Returns day_length_s, adjusted to divide loop_s. */
OCEAN_API double ocean_settings_get_day_length_s(const struct ocean_settings *settings);
/* Fails, naming the item in `error`, if some members of a group in floor_features cannot be placed. Such settings are
 * still valid. It places every feature, so it can take a few tenths of a second. */
OCEAN_API bool ocean_settings_check_groups(const struct ocean_settings *settings, struct ocean_error *error);
/* Returns the wind speed at the middle of Beaufort force `force`. */
OCEAN_API double ocean_beaufort_wind_mps(int force);

/* Clocks: the state that an ocean accumulates over time. Another ocean can resume from a clock with the same waves,
 * clouds and hour. A new ocean's clock is all zeros. */

struct ocean_clock {
	double time_s; /* as passed to ocean_render */
	double sea_s;  /* time_s integrated over time_scale */
	/* The days completed since a cycle started at this time_of_day_h. Any other time_of_day_h restarts it. */
	double cycle_start_h, day_cycles;
	double weather_cycles;          /* in periods of weather_period_s */
	double playlist_s, countdown_s; /* since each started, without pauses */
	double camera_cycles;           /* of a drift or an orbit */
	double cloud_x_m, cloud_z_m;    /* the clouds' advection offset */
};

/* Returns the clock at `time_s`, assuming constant `settings` since clock.time_s. Requires no device. */
OCEAN_API struct ocean_clock ocean_clock_advance(struct ocean_clock clock, const struct ocean_settings *settings,
						 double time_s);
/* Returns the hour from 0 to 24: mean solar time at `unix_s` if day_mode is clock, and NaN if it is manual or there is
 * a countdown. */
OCEAN_API double ocean_clock_get_hour(struct ocean_clock clock, const struct ocean_settings *settings, double unix_s);

/* Devices */

#define OCEAN_UUID_BYTES 16
#define OCEAN_LUID_BYTES 8

struct ocean_device_desc {
	/* Prefer the GPU with these UUIDs, as OpenGL reports them. All zeros selects the fastest device type. */
	uint8_t device_uuid[OCEAN_UUID_BYTES], driver_uuid[OCEAN_UUID_BYTES];
	/* Receives the Vulkan loader's and layers' warnings and errors, on any thread. Optional. */
	void (*log)(void *context, const char *message);
	void *log_context;
	/* On Windows, prefer the adapter with this LUID, as DXGI reports it. */
	uint8_t luid[OCEAN_LUID_BYTES];
};

struct ocean_device_info {
	char name[256], driver[520];
	bool is_cpu;
	bool is_preferred; /* the GPU and the driver match those in ocean_device_desc */
	bool can_export;   /* on Linux */
	bool can_import;   /* on Windows */
};

struct ocean_device;

/* Loads no implicit Vulkan layers, except those that select a GPU and those named in VK_INSTANCE_LAYERS. To that end it
 * sets each layer's disabling variable in the environment while the instance is created, and then removes it. */
OCEAN_API struct ocean_device *ocean_device_create(const struct ocean_device_desc *desc, struct ocean_error *error);
OCEAN_API void ocean_device_destroy(struct ocean_device *device);
OCEAN_API const struct ocean_device_info *ocean_device_info(const struct ocean_device *device);
/* True after a GPU reset or a timeout. Destroy and recreate the device and all objects created from it. */
OCEAN_API bool ocean_device_is_lost(const struct ocean_device *device);

/* Targets: RGBA8 images in sRGB, with straight alpha by default and the top row first. */

#define OCEAN_MAX_SIZE 8192

struct ocean_target_desc {
	uint32_t width, height;
	bool exported; /* stays on the GPU for another API to import; otherwise each frame is read back */
	/* 0 for SDR. Otherwise the pixels are linear half floats, with SDR white at 1 and this peak value. */
	float hdr_peak;
};

/* A dedicated, optimally tiled, mutable-format image in the general layout. */
struct ocean_export {
	int fd; /* opaque; the caller owns it */
	uint64_t size_bytes;
};

enum ocean_handle_type {
	OCEAN_HANDLE_D3D11_NT,  /* the caller may close it after the import */
	OCEAN_HANDLE_D3D11_KMT, /* its texture must outlive the target */
};

/* A Direct3D 11 texture on the same adapter, of the target's size and format, with one level and no keyed mutex,
 * bindable as a shader resource, as a render target and, unless the target is `copied`, for unordered access. */
struct ocean_import {
	enum ocean_handle_type type;
	void *handle;
};

struct ocean_target_options {
	/* Multiplies the colour by alpha in linear light, before any sRGB encoding. */
	bool premultiplied;
	/* For an exported or imported target: renders into a private image and copies that on the GPU, so that Vulkan
	 * uses the shared image only in transfers. For drivers that cannot share a storage image. */
	bool copied;
	const struct ocean_import *import; /* optional; as for ocean_target_import */
};

struct ocean_target;

OCEAN_API struct ocean_target *ocean_target_create(struct ocean_device *device, const struct ocean_target_desc *desc,
						   struct ocean_error *error);
/* Renders into another API's texture, and otherwise behaves like an exported target. */
OCEAN_API struct ocean_target *ocean_target_import(struct ocean_device *device, const struct ocean_target_desc *desc,
						   const struct ocean_import *import, struct ocean_error *error);
OCEAN_API struct ocean_target *ocean_target_create_with_options(struct ocean_device *device,
								const struct ocean_target_desc *desc,
								const struct ocean_target_options *options,
								struct ocean_error *error);
OCEAN_API void ocean_target_destroy(struct ocean_target *target);
OCEAN_API bool ocean_target_export(struct ocean_target *target, struct ocean_export *out, struct ocean_error *error);
/* Returns the last frame in packed rows, valid until the next render, or NULL for an exported target. */
OCEAN_API const uint8_t *ocean_target_pixels(const struct ocean_target *target);
OCEAN_API size_t ocean_target_memory_bytes(const struct ocean_target *target);

/* To verify sharing: draw the pattern, sample it through the other API without filtering or blending, and compare. */
OCEAN_API bool ocean_target_draw_pattern(struct ocean_target *target, struct ocean_error *error);
OCEAN_API bool ocean_target_matches_pattern(const struct ocean_target *target, const uint8_t *rgba, size_t row_bytes);
/* For the opposite direction: fails unless the other API has written the pattern into this shared SDR target. */
OCEAN_API bool ocean_target_check_pattern(struct ocean_target *target, struct ocean_error *error);

/* The ocean */

struct ocean;

/* Fails if the device fails the FFT self-test. The settings are copied. */
OCEAN_API struct ocean *ocean_create(struct ocean_device *device, const struct ocean_settings *settings,
				     struct ocean_error *error);
OCEAN_API void ocean_destroy(struct ocean *ocean);
/* Any thread may call this while another is using the ocean. The call in progress fails at its next GPU submission, and
 * so does every later one. */
OCEAN_API void ocean_cancel(struct ocean *ocean);
/* Applies `settings` immediately, from the last frame's time, so a rate change causes no discontinuity. On failure the
 * previous settings remain. A new seafloor is built incrementally over several frames while the previous one is
 * rendered; the calls that read values back complete it first. */
OCEAN_API bool ocean_configure(struct ocean *ocean, const struct ocean_settings *settings, struct ocean_error *error);

/* Starts a transition to `settings` over their transition_s, from the current state of any earlier transition. It is
 * deferred until the pipelines, a new seafloor and a new quality tier are ready, so no frame stalls. */
OCEAN_API void ocean_glide(struct ocean *ocean, const struct ocean_settings *settings);

struct ocean_transition_desc {
	double duration_s; /* for the values that change; 0 selects transition_s, and ends earlier changes within it */
	/* Optional. The day, the weather and the countdown move to this clock's, and a new camera motion starts there.
	 */
	const struct ocean_clock *automation_clock;
};

/* ocean_glide with options. */
OCEAN_API void ocean_start_transition(struct ocean *ocean, const struct ocean_settings *settings,
				      const struct ocean_transition_desc *desc);

/* Builds what `settings` need during the next frames, so that a later transition to them starts at once. It is ignored
 * while a transition is pending or in progress. */
OCEAN_API void ocean_prepare_transition(struct ocean *ocean, const struct ocean_settings *settings);

/* At the last frame's time. */
OCEAN_API struct ocean_clock ocean_get_clock(const struct ocean *ocean);
/* The next frame continues from `clock`, with no transition. */
OCEAN_API void ocean_set_clock(struct ocean *ocean, struct ocean_clock clock);
/* Sets the Unix time at a `time_s` of 0, for a day_mode of clock and for countdown_uses_clock. The default is the
 * ocean's creation time. */
OCEAN_API void ocean_set_date(struct ocean *ocean, double unix_s);

/* Renders the frame at `time_s`, at the target's size, and returns once the GPU has finished it. The call acquires an
 * exported target, which no importer may be reading, and releases it on return. */
OCEAN_API bool ocean_render(struct ocean *ocean, struct ocean_target *target, double time_s, struct ocean_error *error);
/* Renders linear RGB after exposure and before tone mapping, with no upscaling: `width` x `height` x 3 floats. */
OCEAN_API bool ocean_render_linear(struct ocean *ocean, uint32_t width, uint32_t height, double time_s, float *rgb,
				   struct ocean_error *error);

#define OCEAN_MAX_SAMPLES 4096

/* A field on a grid centred on the origin, unfiltered: one sample at the centre of each cell. */
struct ocean_sample_desc {
	const char *field;
	double time_s, extent_m;
	uint32_t samples; /* along each side */
};

/* Returns NULL if `index` is out of range. */
OCEAN_API const char *ocean_field_name(size_t index);
/* Fills `samples` x `samples` floats, as [z][x]. */
OCEAN_API bool ocean_sample(struct ocean *ocean, const struct ocean_sample_desc *desc, float *values,
			    struct ocean_error *error);

/* Both write the file at `path` atomically. */
OCEAN_API bool ocean_write_png(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height,
			       struct ocean_error *error);
/* With 1 channel the array has two dimensions; with 3, three. */
OCEAN_API bool ocean_write_npy(const char *path, const float *values, uint32_t width, uint32_t height,
			       uint32_t channels, struct ocean_error *error);

#define OCEAN_MAX_PASSES 16

struct ocean_pass_time {
	const char *name;
	double ms;          /* zero if the last frame did not run it */
	bool is_graphics;   /* otherwise compute */
	bool is_simulation; /* the wave step */
};

struct ocean_stats {
	struct ocean_pass_time passes[OCEAN_MAX_PASSES];
	size_t pass_count;
	size_t memory_bytes;  /* on the GPU, without targets */
	bool is_building;     /* a pending transition, a seafloor or an image needs more frames */
	double wave_height_m; /* significant, wind sea and swell together */
	double fft_error;     /* the maximum error in the FFT self-test */
	bool is_gliding;      /* a transition is in progress */
	double eye_height_m;  /* above mean sea level */
	double metered_ev100; /* the locked_ev100 that matches the current exposure */
};

/* Describes the last frame. Never blocks. */
OCEAN_API struct ocean_stats ocean_stats(const struct ocean *ocean);

/* Events. Each happens in view of the camera, and changes no setting. */

#define OCEAN_MAX_EVENTS 16

enum ocean_event_type {
	OCEAN_EVENT_NONE,
	OCEAN_EVENT_BIG_WAVE,
	OCEAN_EVENT_LIGHTNING,
	OCEAN_EVENT_FISH_SCHOOL,
	OCEAN_EVENT_DOLPHINS,
	OCEAN_EVENT_WHALE,
	OCEAN_EVENT_COUNT,
};

/* An event that can still be seen or heard. */
struct ocean_event {
	enum ocean_event_type type;
	uint32_t seed;
	double start_s, stop_s; /* as passed to ocean_render; stop_s is infinite unless it was stopped */
	double x_m, y_m, z_m, bearing_deg, size_m;
};

/* The time after its start at which the next event of the same type can start. */
OCEAN_API double ocean_event_get_duration_s(enum ocean_event_type type);
/* It starts with the first frame for which its pipelines are ready; until then ocean_stats.is_building is true. It
 * waits for another event of the same type to end, and replaces one that is waiting. */
OCEAN_API void ocean_start_event(struct ocean *ocean, enum ocean_event_type type, uint32_t seed);
/* Fades out the event of this type within a second, or discards one that has not started. */
OCEAN_API void ocean_stop_event(struct ocean *ocean, enum ocean_event_type type);

/* Sound. It needs no device, and only ocean_audio_create and ocean_audio_write_wav allocate. With constant settings it
 * is a function of the settings and the time, synchronized with the image. It plays whatever the `audio` setting is.
 * Use each object on one thread at a time. */

#define OCEAN_AUDIO_RATE 48000
#define OCEAN_MAX_WAV_S 3600

/* The phases of what is both seen and heard. They depend on when each live change took effect. */
struct ocean_phases {
	double time_s, sea_s;
	double camera_cycles, weather_cycles, lightning_cycles, surf_cycles[2];
	struct ocean_event events[OCEAN_MAX_EVENTS];
};

/* At the last frame's time. */
OCEAN_API struct ocean_phases ocean_get_phases(const struct ocean *ocean);

struct ocean_audio;

/* It starts at a time of 0. The settings are copied. */
OCEAN_API struct ocean_audio *ocean_audio_create(const struct ocean_settings *settings, struct ocean_error *error);
OCEAN_API void ocean_audio_destroy(struct ocean_audio *audio);
/* Jumps to `settings` and `clock`, and to `phases` unless that is NULL. For a time alone, pass a zeroed clock through
 * ocean_clock_advance. */
OCEAN_API void ocean_audio_restart(struct ocean_audio *audio, const struct ocean_settings *settings,
				   struct ocean_clock clock, const struct ocean_phases *phases);
/* A `duration_s` of 0 selects transition_s. */
OCEAN_API void ocean_audio_start_transition(struct ocean_audio *audio, const struct ocean_settings *settings,
					    double duration_s);
/* Writes the next `frame_count` pairs of left and right samples, each between -1 and 1. */
OCEAN_API void ocean_audio_render(struct ocean_audio *audio, float *samples, size_t frame_count);
/* Atomically writes the next `duration_s` as 32-bit floats. The optional `handle_block` is called before each block of
 * a few milliseconds, and may start a transition. */
OCEAN_API bool ocean_audio_write_wav(struct ocean_audio *audio, const char *path, double duration_s,
				     void (*handle_block)(void *context, double time_s), void *context,
				     struct ocean_error *error);
/* Any thread, or a signal handler, may call this. It makes ocean_audio_write_wav fail and leave no file. */
OCEAN_API void ocean_audio_cancel(struct ocean_audio *audio);
/* Keeps the sound synchronized with an ocean whose settings change live. */
OCEAN_API void ocean_audio_synchronize(struct ocean_audio *audio, struct ocean_phases phases);

/* Cues: the items of `playlist` and `triggers`. */

#define OCEAN_MAX_PLAYLIST_ENTRIES 256
#define OCEAN_MAX_TRIGGER_SLOTS 8
#define OCEAN_PRESET_NAME_BYTES 121
/* A cue's event is an ocean_event_type or this, which changes the settings instead. */
#define OCEAN_CUE_SQUALL OCEAN_EVENT_COUNT

enum ocean_cue_field {
	OCEAN_CUE_EVENT,
	OCEAN_CUE_ATTACK,
	OCEAN_CUE_HOLD,
	OCEAN_CUE_RELEASE,
	OCEAN_CUE_FIELD_COUNT,
};

struct ocean_cue {
	char preset[OCEAN_PRESET_NAME_BYTES]; /* may be empty in a trigger */
	double values[OCEAN_CUE_FIELD_COUNT]; /* durations are in seconds */
};

/* Returns a field's key, range and default in `list`, or NULL if that list lacks the field. */
OCEAN_API const struct ocean_param *ocean_cue_get_field(const struct ocean_param *list, enum ocean_cue_field field);
/* Returns NULL if `index` is out of range. Valid until `settings` changes. */
OCEAN_API const struct ocean_cue *ocean_settings_get_cue(const struct ocean_settings *settings,
							 const struct ocean_param *list, size_t index);

/* Billboards: the items of `billboards`. */

#define OCEAN_MAX_BILLBOARDS 8
#define OCEAN_BILLBOARD_NAME_BYTES 1024
#define OCEAN_MAX_BILLBOARD_SIZE 4096 /* of each side of an image or a frame, in pixels */

enum ocean_mount {
	OCEAN_MOUNT_STANDING,
	OCEAN_MOUNT_FLOATING,
	OCEAN_MOUNT_SUBMERGED,
};

enum ocean_billboard_field {
	OCEAN_BILLBOARD_MOUNT,
	OCEAN_BILLBOARD_LIGHTING,
	OCEAN_BILLBOARD_X,
	OCEAN_BILLBOARD_Z,
	OCEAN_BILLBOARD_Y,
	OCEAN_BILLBOARD_WIDTH,
	OCEAN_BILLBOARD_MAX_HEIGHT,
	OCEAN_BILLBOARD_BEARING,
	OCEAN_BILLBOARD_OPACITY,
	OCEAN_BILLBOARD_FIELD_COUNT,
};

struct ocean_billboard {
	char name[OCEAN_BILLBOARD_NAME_BYTES]; /* a source's name, or with is_image a PNG file's path */
	bool is_image;
	double values[OCEAN_BILLBOARD_FIELD_COUNT]; /* NaN for a field that is absent */
};

/* Returns a field's key and range, or NULL if `field` is out of range. */
OCEAN_API const struct ocean_param *ocean_billboard_get_field(enum ocean_billboard_field field);
/* Returns the default for an absent field. That of the bearing is NaN: the billboard faces the camera. */
OCEAN_API double ocean_billboard_get_value(const struct ocean_billboard *billboard, enum ocean_billboard_field field);
/* Returns NULL if `index` is out of range. Valid until `settings` changes. */
OCEAN_API const struct ocean_billboard *ocean_settings_get_billboard(const struct ocean_settings *settings,
								     size_t index);
/* Replaces the billboard at `index`, or with `billboard` NULL removes it. An `index` past the last one appends. */
OCEAN_API bool ocean_settings_set_billboard(struct ocean_settings *settings, size_t index,
					    const struct ocean_billboard *billboard, struct ocean_error *error);

/* For placing a billboard in the image. Coordinates are fractions of the image, from its top left. */
struct ocean_billboard_view {
	const struct ocean_settings *settings;
	struct ocean_clock clock;
	double aspect_ratio; /* the width of the billboard's content over its height; 0 if unknown */
};

/* Sets its position and width so that it is readable. If its mount is absent, sets the one that suits the camera. */
OCEAN_API void ocean_billboard_place_in_view(struct ocean_billboard *billboard,
					     const struct ocean_billboard_view *view);
/* Returns its distance in metres if it covers the point, and otherwise infinity. */
OCEAN_API double ocean_billboard_pick(const struct ocean_billboard *billboard, const struct ocean_billboard_view *view,
				      double x, double y);
/* Moves its image by an offset: along the sea, or with `changes_height` parallel to the image. */
OCEAN_API void ocean_billboard_drag(struct ocean_billboard *billboard, const struct ocean_billboard_view *view,
				    double offset_x, double offset_y, bool changes_height);

enum ocean_alpha_mode {
	OCEAN_ALPHA_STRAIGHT,
	OCEAN_ALPHA_PREMULTIPLIED,      /* in linear light, before the sRGB encoding */
	OCEAN_ALPHA_PREMULTIPLIED_SRGB, /* after it */
};

/* RGBA8 in sRGB, with the top row first. It must stay valid until the render returns. */
struct ocean_billboard_frame {
	uint32_t width, height; /* 0 hides the billboard */
	enum ocean_alpha_mode alpha_mode;
	const uint8_t *rgba; /* in packed rows; or else */
	/* an exported or imported SDR target of at least that size, which the other API has finished writing. It must
	 * have been drawn into once, as by ocean_target_draw_pattern. */
	struct ocean_target *target;
};

/* Supplies the newest frame of `source`, or returns false to keep the last. `width_px` estimates the width at which it
 * is displayed. */
typedef bool ocean_billboard_reader(void *context, const char *source, double width_px,
				    struct ocean_billboard_frame *frame);

/* Whether a frame can have half its size with no visible loss, which saves time and memory. */
OCEAN_API bool ocean_billboard_can_halve(uint32_t frame_width, double width_px, bool was_halved);

/* Each render calls `read_frame` once for each source that a billboard names. Without a reader, such billboards are
 * hidden, and an `image` that cannot be read fails the render. With one, that image is only hidden. */
OCEAN_API void ocean_set_billboard_reader(struct ocean *ocean, ocean_billboard_reader *read_frame, void *context);
/* Returns the aspect ratio of the billboard's content in the last frame, or 0 with none. Sets `error` only for an image
 * that cannot be read. */
OCEAN_API double ocean_get_billboard_aspect_ratio(const struct ocean *ocean, const struct ocean_billboard *billboard,
						  struct ocean_error *error);

/* Playlists. An ocean and its sound ignore the `playlist` setting: they take the settings that these produce. */

/* Sets the values of the preset `name` in partial `settings`. */
typedef bool ocean_preset_reader(void *context, const char *name, struct ocean_settings *settings,
				 struct ocean_error *error);

struct ocean_playlist;

/* Reads each preset once. A `read_preset` of NULL finds the built-in ones. An entry that it fails on is skipped. */
OCEAN_API struct ocean_playlist *ocean_playlist_create(const struct ocean_settings *settings,
						       ocean_preset_reader *read_preset, void *context,
						       struct ocean_error *error);
OCEAN_API void ocean_playlist_destroy(struct ocean_playlist *playlist);
/* Fails, naming them in `error`, if any entries are skipped. */
OCEAN_API bool ocean_playlist_check(const struct ocean_playlist *playlist, struct ocean_error *error);

struct ocean_playlist_entry {
	const char *preset;    /* NULL if nothing is playing; the playlist owns it */
	double start_s, end_s; /* on a clock's playlist_s */
};

/* Applies the entry at `playlist_s` to `settings`, which select the order. It sets what a built-in preset does, except
 * a day_mode other than manual. */
OCEAN_API struct ocean_playlist_entry ocean_playlist_apply(const struct ocean_playlist *playlist, double playlist_s,
							   struct ocean_settings *settings);

/* A sequencer layers a playlist and then triggers over the user's settings, and says when the result changes. It keeps
 * the result under three flashes a second. It allocates only when created, and to merge billboards. */

#define OCEAN_MAX_TRIGGERS 64       /* that have not ended */
#define OCEAN_MAX_TRIGGERS_PER_S 50 /* sustained, and in one burst */

struct ocean_sequencer;

/* It has no settings until ocean_sequencer_configure. */
OCEAN_API struct ocean_sequencer *ocean_sequencer_create(struct ocean_error *error);
OCEAN_API void ocean_sequencer_destroy(struct ocean_sequencer *sequencer);
/* After the first ocean_sequencer_configure: continues the countdown and the triggers of `origin`. */
OCEAN_API void ocean_sequencer_inherit(struct ocean_sequencer *sequencer, const struct ocean_sequencer *origin);
/* Sets the user's settings and their clock. `duration_s` is as in ocean_transition_desc. */
OCEAN_API void ocean_sequencer_configure(struct ocean_sequencer *sequencer, const struct ocean_settings *settings,
					 struct ocean_clock clock, double duration_s);
/* `playlist` may be NULL, and must outlive its use. */
OCEAN_API void ocean_sequencer_set_playlist(struct ocean_sequencer *sequencer, const struct ocean_playlist *playlist);
OCEAN_API void ocean_sequencer_restart_countdown(struct ocean_sequencer *sequencer, double time_s);
/* Returns the time left, which is negative after the end, or NaN without a countdown. */
OCEAN_API double ocean_sequencer_get_countdown_s(const struct ocean_sequencer *sequencer, double time_s, double unix_s);

struct ocean_trigger {
	uint64_t id;                           /* above 0; it also seeds the event */
	struct ocean_cue cue;                  /* its preset is only a label */
	const struct ocean_settings *settings; /* partial, or NULL; they are copied */
};

/* Whether a trigger may set `param`: those of a preset file, the levels of sound, and billboards. */
OCEAN_API bool ocean_param_is_in_trigger(const struct ocean_param *param);
/* Whether ocean_sequencer_add_trigger would succeed. `now_s` is real time, which runs even while time_s stops. */
OCEAN_API bool ocean_sequencer_check_trigger(const struct ocean_sequencer *sequencer,
					     const struct ocean_trigger *trigger, double now_s,
					     struct ocean_error *error);
/* Where triggers set the same key, the later one wins. One whose event is already in progress waits for it. With
 * settings, its event follows its attack, when the camera has arrived. */
OCEAN_API bool ocean_sequencer_add_trigger(struct ocean_sequencer *sequencer, const struct ocean_trigger *trigger,
					   double now_s, struct ocean_error *error);
/* Starts the release of the trigger `id`, or of all with 0. Returns how many it found. */
OCEAN_API size_t ocean_sequencer_cancel_trigger(struct ocean_sequencer *sequencer, uint64_t id);

struct ocean_sequencer_input {
	double time_s, date_s;   /* as for ocean_render and ocean_set_date */
	double now_s;            /* as for a trigger */
	uint64_t shown_revision; /* the last whose transition has started; a trigger's attack counts from then */
};

struct ocean_sequencer_update {
	const struct ocean_settings *settings;      /* to start a transition to, or NULL; valid until the next call */
	const struct ocean_settings *next_settings; /* for ocean_prepare_transition; likewise */
	uint64_t revision;
	double duration_s; /* these two are for the ocean_transition_desc */
	struct ocean_clock clock;
	uint32_t event_seeds[OCEAN_EVENT_COUNT]; /* above 0 for each event to start */
	bool stops_event[OCEAN_EVENT_COUNT];     /* before those start */
};

/* Call it for each frame, and after any change. */
OCEAN_API struct ocean_sequencer_update ocean_sequencer_advance(struct ocean_sequencer *sequencer,
								struct ocean_sequencer_input input);

struct ocean_trigger_notification {
	uint64_t id;
	struct ocean_cue cue;
	bool has_ended, was_cancelled;
};

/* Returns each trigger's start and then its end, and false when there are no more. A trigger counts towards
 * OCEAN_MAX_TRIGGERS until its end is popped. One that is cancelled before it starts has only an end. */
OCEAN_API bool ocean_sequencer_pop_notification(struct ocean_sequencer *sequencer,
						struct ocean_trigger_notification *notification);

struct ocean_sequencer_status {
	size_t trigger_count;
	struct ocean_playlist_entry entry;
};

OCEAN_API struct ocean_sequencer_status ocean_sequencer_get_status(const struct ocean_sequencer *sequencer);

/* `quality: auto`. A governor chooses one level for several oceans, by what their frames cost together. Levels 0 to 2
 * are the tiers, and higher ones reduce the resolution and then the frame rate. It is not thread-safe. */

#define OCEAN_LEVEL_LOW 2
#define OCEAN_LEVEL_SMALLEST 4 /* in memory */

/* Read only `level`. */
struct ocean_governor {
	int level;
	bool has_measured;
	double last_auto_frame_s;
	struct ocean_cost_window {
		double start_s, last_frame_s, auto_ms, manual_ms, budget_fraction;
		int auto_frame_count, late_frame_count;
		bool is_unsettled;
	} window;
	int over_budget_count, under_budget_count; /* of consecutive windows */
	int failed_step_count;
	double stepped_up_s; /* 0 unless the last step was up */
};

/* It starts low, since the GPU may be weak, and goes to the best level that fits after its first measurement. */
#define OCEAN_GOVERNOR_INITIALIZER {OCEAN_LEVEL_LOW}

/* One frame of any ocean. */
struct ocean_frame_cost {
	double gpu_ms;
	bool is_auto;
	/* These count only under auto. */
	double budget_fraction; /* of the GPU's time */
	bool is_late;
	bool is_unsettled; /* it is not yet rendered at the governor's level */
};

OCEAN_API void ocean_governor_add_frame(struct ocean_governor *governor, struct ocean_frame_cost cost, double now_s);
/* An ocean has switched to auto from the tier at `level`. Unless others are showing, it never starts above that. */
OCEAN_API void ocean_governor_adopt_level(struct ocean_governor *governor, int level, double now_s);
/* Sets `quality`, and lowers `render_scale` and `max_fps`, to those of `level`, which is clamped to the valid range. */
OCEAN_API void ocean_settings_apply_level(struct ocean_settings *settings, int level);

#ifdef __cplusplus
}
#endif

#endif
