# Writes data/KIND/NAME.json into KIND.def, in the order that menus show them. The first is the default.
function(embed_choices kind)
	foreach(name ${ARGN})
		set(path ${PROJECT_SOURCE_DIR}/data/${kind}/${name}.json)
		set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
		file(READ ${path} json)
		string(REPLACE "\n" "" json "${json}")
		string(REPLACE "\"" "\\\"" json "${json}")
		string(APPEND entries "ENTRY(\"${name}\", \"${json}\")\n")
	endforeach()
	file(GENERATE OUTPUT ${kind}.def CONTENT "${entries}")
endfunction()
embed_choices(presets open-ocean golden-hour glassy-dawn trade-winds overcast storm moonlit
	snell-window deep-blue waterline under-the-pier lagoon sand-ripples rock-garden wreck
	sunrise sea-fog squall thunderstorm coral-reef kelp-forest bait-ball
	tropical-beach sunset-beach surf-break rocky-coast beach-from-above)
embed_choices(cameras overview deck wave-level aerial top-down waterline diver snell seafloor)
embed_choices(floors none sand rippled-sand rock-garden pockmarks patchwork wreck)

find_file(VOLK_SOURCE volk.c REQUIRED)
set_source_files_properties(${VOLK_SOURCE} PROPERTIES COMPILE_OPTIONS -w)

# Built once, then linked into the shared library and the plugin.
find_sources(sources *.c */*.c)
list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
add_library(ocean-core STATIC ${sources} ${VOLK_SOURCE})
target_compile_definitions(ocean-core PRIVATE OCEAN_VERSION="${PROJECT_VERSION}")
# So that the compiler can inline sqrt, and share repeated calls of sin.
target_compile_options(ocean-core PRIVATE -fno-math-errno)
target_include_directories(ocean-core PUBLIC include PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(ocean-core SYSTEM PRIVATE ${STB_INCLUDE})
target_link_libraries(ocean-core PRIVATE shaders PkgConfig::jansson ${DEFLATE_LIBRARY} Threads::Threads m ${CMAKE_DL_LIBS})

find_sources(sources cli/*.c)
add_executable(cli ${sources})
set_target_properties(cli PROPERTIES OUTPUT_NAME spectral-ocean RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cli PRIVATE ocean-core PkgConfig::jansson Threads::Threads m)
install(TARGETS cli)
if(WIN32)
	target_link_options(cli PRIVATE -municode)
	return()
endif()

target_compile_definitions(ocean-core PRIVATE "OCEAN_API=__attribute__((visibility(\"default\")))")
add_library(ocean SHARED $<TARGET_OBJECTS:ocean-core>)
set_target_properties(ocean PROPERTIES OUTPUT_NAME spectral-ocean VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(ocean INTERFACE include)
target_link_libraries(ocean PRIVATE ocean-core)
target_link_options(ocean PRIVATE -Wl,--exclude-libs,ALL)

file(RELATIVE_PATH pkgconfig_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(spectral-ocean.pc.in spectral-ocean.pc @ONLY)
install(TARGETS ocean)
install(FILES include/ocean.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/spectral-ocean)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/spectral-ocean.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
