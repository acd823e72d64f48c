#include "pipeline_cache.h"

#include <stdlib.h>

/* Each combination of features has variants of its own, which take up to a megabyte each in NVIDIA's driver. */
static constexpr size_t max_variant_count = 160;

struct gpu_cache_entry {
	const struct gpu_pass *pass;
	uint32_t variant;
	enum : uint8_t {
		ENTRY_IDLE, /* with no pipeline, compilation has failed */
		ENTRY_QUEUED,
		ENTRY_COMPILING
	} state;
	struct gpu_pipeline pipeline;
	uint64_t last_use_serial;
	struct gpu_cache_entry *next;
};

/* Caller holds cache->mutex. A new entry is queued. Returns nullptr when memory runs out. */
static struct gpu_cache_entry *find_or_add_entry(struct gpu_pipeline_cache *cache, const struct gpu_pass *pass,
						 uint32_t variant, struct ocean_error *error)
{
	struct gpu_cache_entry **link = &cache->entries;
	while (*link && ((*link)->pass != pass || (*link)->variant != variant))
		link = &(*link)->next;
	if (!*link) {
		*link = allocate_zeroed(sizeof(**link), error);
		if (!*link)
			return nullptr;
		**link = (struct gpu_cache_entry){pass, variant, ENTRY_QUEUED};
		cache->variant_count += variant != 0;
	}
	(*link)->last_use_serial = ++cache->use_serial;
	return *link;
}

static void remove_entry(struct ocean_device *device, struct gpu_cache_entry **link)
{
	struct gpu_cache_entry *entry = *link;
	*link = entry->next;
	device->pipeline_cache.variant_count -= entry->variant != 0;
	gpu_pipeline_destroy(device, &entry->pipeline);
	free(entry);
}

/* Caller holds cache->mutex. It is released meanwhile, so that a compilation never delays another source's frame. */
static void compile_entry(struct ocean_device *device, struct gpu_cache_entry *entry, struct ocean_error *error)
{
	struct gpu_pipeline_cache *cache = &device->pipeline_cache;
	struct gpu_pipeline pipeline;
	entry->state = ENTRY_COMPILING;
	pthread_mutex_unlock(&cache->mutex);
	bool ok = gpu_pipeline_create(device, entry->pass, entry->variant, &pipeline, error);
	pthread_mutex_lock(&cache->mutex);
	if (ok)
		entry->pipeline = pipeline;
	entry->state = ENTRY_IDLE;
	pthread_cond_broadcast(&cache->entry_compiled);
}

struct gpu_pipeline gpu_get_pipeline(struct ocean_device *device, const struct gpu_pass *pass, uint32_t variant,
				     struct ocean_error *error)
{
	struct gpu_pipeline_cache *cache = &device->pipeline_cache;
	pthread_mutex_lock(&cache->mutex);
	struct gpu_cache_entry *entry = find_or_add_entry(cache, pass, variant, error);
	while (entry && entry->state == ENTRY_COMPILING)
		pthread_cond_wait(&cache->entry_compiled, &cache->mutex);
	if (entry && !entry->pipeline.handle)
		compile_entry(device, entry, error);
	const struct gpu_pipeline pipeline = entry ? entry->pipeline : (struct gpu_pipeline){};
	pthread_mutex_unlock(&cache->mutex);
	return pipeline;
}

static size_t get_code_bytes(const struct gpu_pass *pass)
{
	return pass->compute ? pass->compute->size_bytes
			     : pass->vertex->size_bytes + (pass->fragment ? pass->fragment->size_bytes : 0);
}

/* Caller holds cache->mutex. A batch finishes soonest if its longest compilation starts first. */
static struct gpu_cache_entry *find_largest_queued_entry(const struct gpu_pipeline_cache *cache)
{
	struct gpu_cache_entry *largest = nullptr;
	for (struct gpu_cache_entry *entry = cache->entries; entry; entry = entry->next)
		if (entry->state == ENTRY_QUEUED &&
		    (!largest || get_code_bytes(entry->pass) > get_code_bytes(largest->pass)))
			largest = entry;
	return largest;
}

/* A failure here recurs at the pipeline's first use, which reports it. */
static void *run_compiler(void *context)
{
	struct ocean_device *device = context;
	struct gpu_pipeline_cache *cache = &device->pipeline_cache;
	pthread_mutex_lock(&cache->mutex);
	while (!cache->is_stopping) {
		struct gpu_cache_entry *entry = find_largest_queued_entry(cache);
		if (entry)
			compile_entry(device, entry, nullptr);
		else
			pthread_cond_wait(&cache->entry_queued, &cache->mutex);
	}
	pthread_mutex_unlock(&cache->mutex);
	return nullptr;
}

void gpu_init_pipeline_cache(struct ocean_device *device)
{
	struct gpu_pipeline_cache *cache = &device->pipeline_cache;
	pthread_mutex_init(&cache->mutex, nullptr);
	pthread_cond_init(&cache->entry_queued, nullptr);
	pthread_cond_init(&cache->entry_compiled, nullptr);
	while (cache->compiler_count < GPU_MAX_COMPILERS &&
	       pthread_create(&cache->compilers[cache->compiler_count], nullptr, run_compiler, device) == 0)
		cache->compiler_count++;
}

bool gpu_compile_pipeline_async(struct ocean_device *device, const struct gpu_pass *pass, uint32_t variant)
{
	struct gpu_pipeline_cache *cache = &device->pipeline_cache;
	pthread_mutex_lock(&cache->mutex);
	const struct gpu_cache_entry *entry = find_or_add_entry(cache, pass, variant, nullptr);
	bool is_pending = entry && entry->state != ENTRY_IDLE && cache->compiler_count > 0;
	if (is_pending && entry->state == ENTRY_QUEUED)
		pthread_cond_signal(&cache->entry_queued);
	pthread_mutex_unlock(&cache->mutex);
	return !is_pending;
}

void gpu_pin_pipelines(struct ocean_device *device)
{
	pthread_mutex_lock(&device->pipeline_cache.mutex);
	device->pipeline_cache.pin_count++;
	pthread_mutex_unlock(&device->pipeline_cache.mutex);
}

/* Caller holds cache->mutex. Variant 0 is kept: those pipelines are few, and some have no dry run. */
static struct gpu_cache_entry **find_least_recent_variant(struct gpu_pipeline_cache *cache)
{
	struct gpu_cache_entry **oldest = nullptr;
	for (struct gpu_cache_entry **link = &cache->entries; *link; link = &(*link)->next)
		if ((*link)->variant != 0 && (*link)->state == ENTRY_IDLE &&
		    (!oldest || (*link)->last_use_serial < (*oldest)->last_use_serial))
			oldest = link;
	return oldest;
}

/* A lost device may still be running a submission. */
void gpu_unpin_pipelines(struct ocean_device *device)
{
	struct gpu_pipeline_cache *cache = &device->pipeline_cache;
	pthread_mutex_lock(&cache->mutex);
	bool may_evict = --cache->pin_count == 0 && !device->is_lost;
	for (struct gpu_cache_entry **link;
	     may_evict && cache->variant_count > max_variant_count && (link = find_least_recent_variant(cache));)
		remove_entry(device, link);
	pthread_mutex_unlock(&cache->mutex);
}

void gpu_destroy_pipeline_cache(struct ocean_device *device)
{
	struct gpu_pipeline_cache *cache = &device->pipeline_cache;
	pthread_mutex_lock(&cache->mutex);
	cache->is_stopping = true;
	pthread_cond_broadcast(&cache->entry_queued);
	pthread_mutex_unlock(&cache->mutex);
	for (size_t i = 0; i < cache->compiler_count; i++)
		pthread_join(cache->compilers[i], nullptr);
	while (cache->entries)
		remove_entry(device, &cache->entries);
	pthread_cond_destroy(&cache->entry_compiled);
	pthread_cond_destroy(&cache->entry_queued);
	pthread_mutex_destroy(&cache->mutex);
}
