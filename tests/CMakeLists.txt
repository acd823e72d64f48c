pkg_check_modules(check REQUIRED IMPORTED_TARGET check)
pkg_check_modules(ebur128 REQUIRED IMPORTED_TARGET libebur128)
pkg_check_modules(fftw REQUIRED IMPORTED_TARGET fftw3)

add_library(faults SHARED support/faults.c)
configure_file(support/faults.json layers/faults.json COPYONLY)
set_target_properties(faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY layers)

add_library(internals INTERFACE)
target_include_directories(internals INTERFACE support ../core)
target_link_libraries(internals INTERFACE ocean-core shaders m)

add_library(harness STATIC support/harness.c support/frame_sequence.c)
target_link_libraries(harness PUBLIC internals faults PkgConfig::check PkgConfig::fftw)
add_library(output-capture STATIC support/output_capture.c)
target_link_libraries(output-capture PUBLIC internals obs-host)

add_library(obs-fixture STATIC support/obs_fixture.c)
target_link_libraries(obs-fixture PUBLIC harness output-capture)
target_compile_definitions(obs-fixture PUBLIC SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}")

set(layers
	VK_ADD_LAYER_PATH=${CMAKE_CURRENT_BINARY_DIR}/layers
	VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation:VK_LAYER_OCEAN_faults
	VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
set(in_obs obs frame_pacing controls faults lifecycle model releases updates presets on_air sound triggers
	billboard_sources billboard_dialog)
set(interop_suites interop compositing)
set(core_suites undefined)

file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS test_*.c)
list(TRANSFORM suites REPLACE "test_(.*)\\.c" "\\1")
foreach(suite ${suites})
	add_executable(test_${suite} test_${suite}.c)
	target_link_libraries(test_${suite} PRIVATE harness)
	set(launcher "")
	if(suite IN_LIST in_obs)
		target_link_libraries(test_${suite} PRIVATE obs-fixture)
	endif()
	if(suite IN_LIST in_obs OR suite IN_LIST interop_suites)
		set(launcher xvfb-run -a -s "-screen 0 640x480x24 -noreset")
	else()
		list(APPEND core_suites ${suite})
	endif()
	add_test(NAME ${suite} COMMAND ${launcher} $<TARGET_FILE:test_${suite}>)
	set_tests_properties(${suite} PROPERTIES ENVIRONMENT "${layers}" TIMEOUT 900)
endforeach()
# They count late frames and gaps in sound, so they need the machine to themselves.
set_tests_properties(frame_pacing sound PROPERTIES RUN_SERIAL ON)
# The validation layer cannot follow a driver that lies about its fences.
set_property(TEST faults APPEND PROPERTY ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_OCEAN_faults)
target_link_libraries(test_audio PRIVATE PkgConfig::ebur128 -Wl,--wrap=malloc,--wrap=calloc)
add_shaders(test-shaders)
target_link_libraries(test_underwater PRIVATE test-shaders)
target_sources(test_lifecycle PRIVATE support/keep_libraries.c)
target_sources(test_model PRIVATE support/keep_libraries.c)
set_target_properties(test_lifecycle test_model PROPERTIES ENABLE_EXPORTS ON)
find_sources(interop_sources ../plugin/interop/*.c)
add_library(interop-fixture STATIC support/interop_fixture.c ${interop_sources})
target_include_directories(interop-fixture PUBLIC ../plugin)
target_link_libraries(interop-fixture PUBLIC harness obs-host PkgConfig::egl)
target_link_libraries(test_compositing PRIVATE interop-fixture)
target_link_libraries(test_interop PRIVATE interop-fixture -Wl,--wrap=eglGetProcAddress)
target_sources(test_model PRIVATE support/settings_model.c)
target_link_libraries(test_model PRIVATE PkgConfig::jansson)
target_link_libraries(test_triggers PRIVATE PkgConfig::jansson)
target_link_libraries(test_releases PRIVATE PkgConfig::jansson)
target_link_libraries(test_updates PRIVATE PkgConfig::jansson)
target_link_libraries(test_memory PRIVATE PkgConfig::jansson -Wl,--wrap=calloc)
add_test(NAME cli COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_cli ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})

add_test(NAME locale COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_locale $<TARGET_FILE:cli> ${PROJECT_SOURCE_DIR})
add_test(NAME studio COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/offline /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_studio.py
	$<TARGET_FILE:plugin> ${PROJECT_SOURCE_DIR})
add_test(NAME fuzz COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run ${PROJECT_BINARY_DIR} -seed=1 -runs=10000 -max_total_time=3)
add_test(NAME undefined COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/undefined/run ${PROJECT_BINARY_DIR}
	preset=storm,quality=low preset=waterline,quality=low preset=kelp-forest,quality=low)
add_test(NAME sanitize-address COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sanitize address,undefined ${PROJECT_BINARY_DIR}/address)
add_test(NAME sanitize-thread COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/sanitize thread ${PROJECT_BINARY_DIR}/thread)
# The suites in libobs share memory with OpenGL, so they always use the system's driver. So does the cli suite,
# whose file size limit crashes Mesa 26.
set(OCEAN_TEST_DRIVER "$ENV{OCEAN_TEST_DRIVER}" CACHE FILEPATH "Vulkan driver manifest for the suites without libobs")
if(OCEAN_TEST_DRIVER)
	set_property(TEST ${core_suites} APPEND PROPERTY ENVIRONMENT VK_DRIVER_FILES=${OCEAN_TEST_DRIVER})
endif()
# Those two run these.
set_tests_properties(lifecycle model PROPERTIES DISABLED ON)
# So that clang-tidy knows how to read them.
find_sources(fuzz_sources fuzz/*.c)
add_library(fuzz-targets OBJECT ${fuzz_sources})
target_link_libraries(fuzz-targets PRIVATE internals obs-host)

add_executable(bench-game bench/game.c)
target_link_libraries(bench-game PRIVATE output-capture)

add_executable(bench-soak bench/soak.c)
target_link_libraries(bench-soak PRIVATE obs-host faults internals)

add_library(instrumented MODULE bench/hooks.c $<TARGET_OBJECTS:plugin>)
set_target_properties(instrumented PROPERTIES PREFIX "" OUTPUT_NAME spectral-ocean LIBRARY_OUTPUT_DIRECTORY instrumented)
target_link_libraries(instrumented PRIVATE $<TARGET_PROPERTY:plugin,LINK_LIBRARIES> -Wl,--wrap=ocean_render,--wrap=ocean_target_export)
add_executable(bench bench/main.c bench/api.c bench/obs.c bench/obs_automation.c bench/obs_live.c bench/scenes.c bench/video_sources.c ../core/cli/frame_profiler.c)
target_link_libraries(bench PRIVATE output-capture -Wl,--wrap=gpu_timers_collect)
set_target_properties(bench PROPERTIES ENABLE_EXPORTS ON)

# VkFFT compiles its shaders at run time. Debian's copy lists the limits of an older glslang, and writes `= {}` for
# handles, which GCC 12 takes only as C++.
find_file(VKFFT_HEADER vkFFT.h REQUIRED)
file(READ ${VKFFT_HEADER} vkfft)
string(REPLACE "commandBuffer = {}" "commandBuffer = 0" vkfft "${vkfft}")
string(REPLACE "&default_resource" "glslang_default_resource()" vkfft "${vkfft}")
file(GENERATE OUTPUT vkfft/vkFFT.h CONTENT "${vkfft}")
find_path(GLSLANG_INCLUDE glslang_c_interface.h PATH_SUFFIXES glslang/Include REQUIRED)
add_executable(bench-fft bench/fft.c ../core/cli/frame_profiler.c)
target_include_directories(bench-fft SYSTEM PRIVATE ${GLSLANG_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR}/vkfft)
target_compile_definitions(bench-fft PRIVATE VKFFT_BACKEND=0)
target_compile_options(bench-fft PRIVATE -O0)
target_link_libraries(bench-fft PRIVATE internals -Wl,--start-group glslang glslang-default-resource-limits MachineIndependent GenericCodeGen OSDependent
	OGLCompiler SPIRV SPIRV-Tools-opt SPIRV-Tools -Wl,--end-group stdc++)
