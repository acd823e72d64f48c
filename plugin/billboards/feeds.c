#include "feeds.h"

#include "interop/backend.h"

#include <graphics/vec4.h>
#include <math.h>

/* A text source changes size with its text, which should not need a new ring each time. */
static constexpr double ring_granularity_px = 64;
static constexpr double max_ring_area_ratio = 3;
static constexpr int max_wait_frame_count = 8;
static constexpr double retry_delay_s = 5;

struct feed {
	char name[OCEAN_BILLBOARD_NAME_BYTES];
	uint32_t ring_width, ring_height;
	struct input_ring *ring;
	gs_texrender_t *render_target; /* a texture that Direct3D shares cannot be rendered into through libobs */
	atomic_bool is_halved;
	bool has_captured; /* guarded by the graphics context */
	bool is_requested, has_delivered;
	struct feed *next;
};

static struct feed *find_feed(const struct feeds *feeds, const char *name)
{
	struct feed *feed = feeds->first;
	while (feed && strcmp(feed->name, name) != 0)
		feed = feed->next;
	return feed;
}

static void destroy_feed(struct feeds *feeds, struct feed *feed)
{
	struct feed **link = &feeds->first;
	while (*link != feed)
		link = &(*link)->next;
	obs_enter_graphics();
	*link = feed->next;
	gs_texrender_destroy(feed->render_target);
	obs_leave_graphics();
	input_ring_destroy(feed->ring);
	bfree(feed);
}

void feeds_clear(struct feeds *feeds)
{
	while (feeds->first)
		destroy_feed(feeds, feeds->first);
	feeds->is_verified = feeds->is_cpu_copy = false;
}

/* A failure only hides the billboard for a time, since the ocean matters more. */
static struct input_ring *create_ring(struct feeds *feeds, uint32_t width, uint32_t height)
{
	if (get_monotonic_time_s() < feeds->retry_time_s)
		return nullptr;
	struct ocean_error error;
	struct input_ring *ring = nullptr;
	if (feeds->job.method.mode != SHARING_CPU_COPY && !feeds->is_cpu_copy) {
		ring = input_ring_create(feeds->job.device, feeds->job.method, width, height, feeds->is_verified,
					 &error);
		feeds->is_verified |= ring != nullptr;
		feeds->is_cpu_copy = !feeds->is_verified;
		if (!ring && log_limiter_take(&feeds->log_limiter))
			log_message(LOG_WARNING, "a billboard uses the CPU copy: %s", error.message);
	}
	if (!ring)
		ring = input_ring_create(feeds->job.device,
					 (struct interop_method){&cpu_copy_backend, SHARING_CPU_COPY}, width, height,
					 true, &error);
	if (ring)
		return ring;
	feeds->retry_time_s = get_monotonic_time_s() + retry_delay_s;
	if (log_limiter_take(&feeds->log_limiter))
		log_message(LOG_ERROR, "a billboard is hidden, and will try again: %s", error.message);
	return nullptr;
}

static struct feed *create_feed(struct feeds *feeds, const char *name, uint32_t width, uint32_t height)
{
	struct input_ring *ring = create_ring(feeds, width, height);
	if (!ring)
		return nullptr;
	struct feed *feed = bmalloc(sizeof(*feed));
	*feed = (struct feed){.ring_width = width, height, ring, .next = feeds->first};
	snprintf(feed->name, sizeof(feed->name), "%s", name);
	obs_enter_graphics();
	feed->render_target = gs_texrender_create(GS_RGBA, GS_ZS_NONE);
	feeds->first = feed;
	obs_leave_graphics();
	return feed;
}

static double get_capture_scale(uint32_t width, uint32_t height, bool is_halved, double max_width, double max_height)
{
	return fmin(is_halved ? 0.5 : 1, fmin(max_width / width, max_height / height));
}

static uint32_t round_up_side(double side_px)
{
	return (uint32_t)fmin(ring_granularity_px * ceil(side_px / ring_granularity_px), OCEAN_MAX_BILLBOARD_SIZE);
}

/* Returns a feed whose ring suits the source, or nullptr after an error. */
static struct feed *ensure_feed(struct feeds *feeds, const char *name, struct content_status status, double width_px)
{
	struct feed *feed = find_feed(feeds, name);
	/* Drawing at half size is exact with bilinear filtering, and drawing any smaller is not. */
	bool is_halved = ocean_billboard_can_halve(status.width, width_px, feed && feed->is_halved);
	double scale = get_capture_scale(status.width, status.height, is_halved, OCEAN_MAX_BILLBOARD_SIZE,
					 OCEAN_MAX_BILLBOARD_SIZE);
	uint32_t width = round_up_side(scale * status.width), height = round_up_side(scale * status.height);
	if (feed && (width > feed->ring_width || height > feed->ring_height || input_ring_is_lost(feed->ring) ||
		     (double)feed->ring_width * feed->ring_height > max_ring_area_ratio * width * height)) {
		destroy_feed(feeds, feed);
		feed = nullptr;
	}
	feed = feed ? feed : create_feed(feeds, name, width, height);
	if (feed)
		feed->is_halved = is_halved;
	return feed;
}

static bool read_frame(void *context, const char *name, double width_px, struct ocean_billboard_frame *frame)
{
	struct feeds *feeds = context;
	const struct content_status status = contents_get_status(feeds->contents, name, false);
	if (status.state > CONTENT_READY)
		return true;
	if (status.state == CONTENT_PENDING || !feeds->job.is_live) {
		feeds->is_frame_complete = false;
		return false;
	}
	struct feed *feed = ensure_feed(feeds, name, status, width_px);
	if (!feed)
		return true;
	feed->is_requested = true;
	bool has_frame = input_ring_acquire(feed->ring, frame);
	feed->has_delivered |= has_frame;
	feeds->is_frame_complete &= feed->has_delivered;
	return has_frame;
}

static bool render_with_frames(struct feeds *feeds, struct ocean *ocean, struct ocean_target *target, double time_s,
			       struct ocean_error *error)
{
	feeds->is_frame_complete = true;
	ocean_set_billboard_reader(ocean, read_frame, feeds);
	bool ok = ocean_render(ocean, target, time_s, error);
	for (struct feed *feed = feeds->first, *next; feed; feed = next) {
		next = feed->next;
		input_ring_release(feed->ring);
		if (feed->is_requested)
			feed->is_requested = false;
		else
			destroy_feed(feeds, feed);
	}
	return ok;
}

static bool has_pending_first_frame(const struct feeds *feeds)
{
	const struct feed *feed = feeds->first;
	while (feed && (feed->has_delivered || input_ring_has_frame(feed->ring)))
		feed = feed->next;
	return feed;
}

bool feeds_render_frame(struct feeds *feeds, struct feed_job job, struct ocean *ocean, struct ocean_target *target,
			double time_s, struct ocean_error *error)
{
	feeds->job = job;
	if (!render_with_frames(feeds, ocean, target, time_s, error))
		return false;
	if (!job.is_blocking || !feeds->first)
		return true;
	uint64_t deadline_ns = os_gettime_ns() + max_wait_frame_count * obs_get_frame_interval_ns();
	while (has_pending_first_frame(feeds) && os_gettime_ns() < deadline_ns)
		os_sleep_ms(1);
	return render_with_frames(feeds, ocean, target, time_s, error);
}

void feeds_poll(struct feeds *feeds)
{
	for (struct feed *feed = feeds->first; feed; feed = feed->next)
		input_ring_poll(feed->ring);
}

/* libobs blends a source in linear light only if the source supports that. */
static enum ocean_alpha_mode get_alpha_mode(obs_source_t *source)
{
	return obs_source_get_output_flags(source) & (OBS_SOURCE_SRGB | OBS_SOURCE_ASYNC) ||
			       obs_source_filter_count(source) > 0
		       ? OCEAN_ALPHA_PREMULTIPLIED
		       : OCEAN_ALPHA_PREMULTIPLIED_SRGB;
}

/* As a scene draws its items. */
static void draw_source(obs_source_t *source, float width, float height)
{
	gs_clear(GS_CLEAR_COLOR, &(struct vec4){}, 0, 0);
	gs_ortho(0, width, 0, height, -100, 100);
	bool was_linear = gs_set_linear_srgb(true);
	gs_blend_state_push();
	gs_reset_blend_state();
	obs_source_video_render(source);
	gs_blend_state_pop();
	gs_set_linear_srgb(was_linear);
}

void feeds_capture_source(struct feeds *feeds, const char *name, obs_source_t *source, bool is_due)
{
	struct feed *feed = find_feed(feeds, name);
	uint32_t width = obs_source_get_width(source), height = obs_source_get_height(source);
	if (!feed || (!is_due && feed->has_captured) || width == 0 || height == 0 ||
	    !input_ring_has_free_image(feed->ring))
		return;
	/* Until the worker has replaced a ring that the source has outgrown, the source is scaled down. */
	double scale = get_capture_scale(width, height, feed->is_halved, feed->ring_width, feed->ring_height);
	const struct ocean_billboard_frame frame = {(uint32_t)fmax(round(scale * width), 1),
						    (uint32_t)fmax(round(scale * height), 1), get_alpha_mode(source)};
	gs_texrender_reset(feed->render_target);
	if (!gs_texrender_begin(feed->render_target, feed->ring_width, feed->ring_height))
		return;
	draw_source(source, (float)width * (float)feed->ring_width / (float)frame.width,
		    (float)height * (float)feed->ring_height / (float)frame.height);
	gs_texrender_end(feed->render_target);
	input_ring_submit(feed->ring, gs_texrender_get_texture(feed->render_target), frame);
	feed->has_captured = true;
}
