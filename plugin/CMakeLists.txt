find_path(OBS_INCLUDE obs-module.h PATH_SUFFIXES obs REQUIRED)

find_sources(sources *.c */*.c)
add_library(plugin MODULE ${sources})
set_target_properties(plugin PROPERTIES PREFIX "" OUTPUT_NAME spectral-ocean)
target_include_directories(plugin PRIVATE .)
target_include_directories(plugin SYSTEM PRIVATE ${OBS_INCLUDE})
target_link_libraries(plugin PRIVATE ocean-core PkgConfig::jansson Threads::Threads m)
target_link_options(plugin PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(WIN32)
	find_library(OBS_LIBRARY obs REQUIRED)
	target_link_libraries(plugin PRIVATE ${OBS_LIBRARY} dxguid)
	# The version script then restricts the exports.
	target_link_options(plugin PRIVATE -Wl,--export-all-symbols)
else()
	# Not linked to libobs, whose soname differs between builds: OBS has already loaded it.
	pkg_check_modules(egl REQUIRED IMPORTED_TARGET GLOBAL egl)
	target_link_libraries(plugin PRIVATE PkgConfig::egl)
endif()

install(TARGETS plugin DESTINATION ${CMAKE_INSTALL_LIBDIR}/obs-plugins)

configure_file(../data/manifest.json manifest.json @ONLY)
# Arguments: the destination, and any other options of `install`.
function(install_plugin_data)
	install(DIRECTORY ${PROJECT_SOURCE_DIR}/locale ${PROJECT_SOURCE_DIR}/data/scenes DESTINATION ${ARGN})
	install(FILES ${PROJECT_BINARY_DIR}/plugin/manifest.json DESTINATION ${ARGN})
endfunction()
install_plugin_data(${CMAKE_INSTALL_DATADIR}/obs/obs-plugins/spectral-ocean)
