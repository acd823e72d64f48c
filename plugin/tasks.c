#include "tasks.h"

#include "globals.h"

struct task {
	obs_weak_source_t *source;
	void (*run)(obs_source_t *source, void *context);
	void *context;
};

void tasks_start_thread(void)
{
	globals.task_queue = os_task_queue_create();
}

void tasks_stop_thread(void)
{
	os_task_queue_destroy(globals.task_queue);
	globals.task_queue = nullptr;
}

static void free_task(struct task *task)
{
	obs_weak_source_release(task->source);
	bfree(task);
}

static void run_task(void *context)
{
	struct task *task = context;
	obs_source_t *source = obs_weak_source_get_source(task->source);
	if (source || !task->source)
		task->run(source, task->context);
	obs_source_release(source);
	free_task(task);
}

void queue_task(obs_source_t *source, void (*run)(obs_source_t *source, void *context), void *context)
{
	struct task *task = bmemdup(&(struct task){obs_source_get_weak_source(source), run, context}, sizeof(*task));
	if (!os_task_queue_queue_task(globals.task_queue, run_task, task))
		free_task(task);
}
