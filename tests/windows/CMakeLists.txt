# The core's suites as Windows programs, and one for Direct3D. tests/platforms/wine builds and runs them.
add_compile_options(-Wno-float-conversion -Wno-format -include ${CMAKE_CURRENT_SOURCE_DIR}/posix.h)

# add_shaders looks only under the current directory.
set(copy_directory ${CMAKE_CURRENT_BINARY_DIR}/copy)
file(COPY ../support DESTINATION ${copy_directory})
file(WRITE ${copy_directory}/CMakeLists.txt "add_shaders(test-shaders)")
add_subdirectory(${copy_directory} shaders)

add_library(harness OBJECT ../support/harness.c ../support/frame_sequence.c ../support/faults.c loader_windows.c)
set_source_files_properties(../support/faults.c PROPERTIES COMPILE_OPTIONS -Wno-attributes)
target_include_directories(harness PUBLIC ../support ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(harness PUBLIC SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}")
find_library(CHECK_LIBRARY libcheck.a REQUIRED)
find_library(FFTW_LIBRARY fftw3 REQUIRED)
target_link_libraries(harness PUBLIC ocean-core shaders test-shaders ${CHECK_LIBRARY} ${FFTW_LIBRARY})
target_link_options(harness PUBLIC -Wl,--wrap=volkInitialize)

file(GLOB suites CONFIGURE_DEPENDS ../test_*.c test_*.c)
foreach(file ${suites})
	# Suites that need the real libobs or libebur128 run only on Linux.
	file(STRINGS ${file} needs_obs REGEX "#include .(obs|output_capture|interop_fixture|ebur128)")
	if(NOT needs_obs)
		cmake_path(GET file STEM suite)
		add_executable(${suite} ${file})
		target_link_libraries(${suite} PRIVATE harness)
		add_test(NAME ${suite} COMMAND wine $<TARGET_FILE:${suite}>)
	endif()
endforeach()

set(plugin_directory ${PROJECT_SOURCE_DIR}/plugin)
target_link_options(test_memory PRIVATE -Wl,--wrap=calloc)
find_sources(interop_sources ${plugin_directory}/interop/*.c)
target_sources(test_d3d11_windows PRIVATE mock_libobs_windows.c mock_d3d11_windows.c mock_vulkan_windows.c
	${interop_sources})
target_include_directories(test_d3d11_windows PRIVATE ${plugin_directory})
target_include_directories(test_d3d11_windows SYSTEM PRIVATE ${OBS_INCLUDE})
target_link_libraries(test_d3d11_windows PRIVATE d3d11 dxgi dxguid)
target_link_options(test_d3d11_windows PRIVATE -Wl,--wrap=ocean_target_create_with_options)
