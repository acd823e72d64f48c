#include <dlfcn.h>

/* Disables unloading: the sanitizers can symbolize a report only while its library is loaded. */
__attribute__((visibility("default"))) int dlclose(void *library)
{
	return 0;
}
