cmake_minimum_required(VERSION 4.4)
project(spectral-ocean VERSION 0.3.0 LANGUAGES C)

if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 13)
	message(FATAL_ERROR "GCC ${CMAKE_C_COMPILER_VERSION} lacks C23. Set CC to GCC 16 (at least 13) or to Debian's clang-22, "
		"and configure again with --fresh.")
endif()
if(NOT CMAKE_BUILD_TYPE)
	set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(OCEAN_TESTS "Build the tests and benchmarks, and treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
include(GNUInstallDirs)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
find_path(STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
# Static if possible, so that a package does not depend on it.
find_library(DEFLATE_LIBRARY NAMES libdeflate.a deflate REQUIRED)

# mingw declares localtime_r only with the second.
add_compile_definitions(_GNU_SOURCE $<$<PLATFORM_ID:Windows>:_POSIX_THREAD_SAFE_FUNCTIONS=200112L>)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
	-Wno-unused-parameter -Wno-missing-field-initializers $<$<BOOL:${OCEAN_TESTS}>:-Werror>)

# A choice setting holds its enumerator in a double.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)

if(WIN32)
	add_compile_definitions(VK_USE_PLATFORM_WIN32_KHR)
endif()

# Globs C files, excluding NAME_linux.c on Windows and NAME_windows.c elsewhere.
function(find_sources output_variable)
	file(GLOB paths CONFIGURE_DEPENDS ${ARGN})
	if(WIN32)
		list(FILTER paths EXCLUDE REGEX "_linux\\.c$")
		# mingw's isnan and printf declarations cause false positives for these warnings. The Linux build keeps them.
		set(portable_paths ${paths})
		list(FILTER portable_paths EXCLUDE REGEX "_windows\\.c$")
		set_source_files_properties(${portable_paths} PROPERTIES COMPILE_OPTIONS "-Wno-float-conversion;-Wno-format")
	else()
		list(FILTER paths EXCLUDE REGEX "_windows\\.c$")
	endif()
	set(${output_variable} ${paths} PARENT_SCOPE)
endfunction()

add_subdirectory(shaders)
add_subdirectory(core)
add_subdirectory(plugin)
add_subdirectory(packaging)
if(OCEAN_TESTS)
	enable_testing()
	if(WIN32)
		add_subdirectory(tests/windows)
	else()
		add_subdirectory(tests)
	endif()
endif()
