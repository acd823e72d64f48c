#include "hooks.h"

/* NOLINTBEGIN(readability-redundant-parentheses): typeof requires them */
typeof(ocean_render) __real_ocean_render, __wrap_ocean_render;
typeof(ocean_target_export) __real_ocean_target_export, __wrap_ocean_target_export;

bool __wrap_ocean_render(struct ocean *ocean, struct ocean_target *target, double time_s, struct ocean_error *error)
{
	bool ok = __real_ocean_render(ocean, target, time_s, error);
	const struct ocean_stats stats = ocean_stats(ocean);
	hooks_record_frame(&stats, ocean_target_memory_bytes(target));
	return ok;
}

bool __wrap_ocean_target_export(struct ocean_target *target, struct ocean_export *out, struct ocean_error *error)
{
	*error = (struct ocean_error){OCEAN_MACHINE_FAILED, "the benchmark has disabled memory export"};
	return !hooks_should_fail_export && __real_ocean_target_export(target, out, error);
}
/* NOLINTEND(readability-redundant-parentheses) */
