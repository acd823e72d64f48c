# Each shader becomes a header: waves/rows.comp gives "waves/rows.comp.h", with the gpu_shader waves_rows_comp.
find_program(GLSLANG glslangValidator REQUIRED)
find_program(SPIRV_OPT spirv-opt REQUIRED)
find_program(SPIRV_CROSS spirv-cross REQUIRED)

function(add_shaders target)
	set(embed_script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
	file(GLOB_RECURSE stages RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.comp *.vert *.frag)
	foreach(stage ${stages})
		set(output ${CMAKE_CURRENT_BINARY_DIR}/${stage})
		string(MAKE_C_IDENTIFIER ${stage} name)
		cmake_path(GET output PARENT_PATH directory)
		file(MAKE_DIRECTORY ${directory})
		# The two stages of a pass are numbered separately, so a fragment shader's own textures start at 8.
		add_custom_command(OUTPUT ${output}.spv DEPENDS ${stage} DEPFILE ${output}.d VERBATIM
			COMMAND ${GLSLANG} --quiet --target-env vulkan1.2 -I${PROJECT_SOURCE_DIR}/shaders
				--auto-map-bindings --shift-texture-binding frag 8 1 --shift-ssbo-binding frag 8 1
				--depfile ${output}.d -o ${output}.spv ${CMAKE_CURRENT_SOURCE_DIR}/${stage})
		add_custom_command(OUTPUT ${output}.h DEPENDS ${output}.spv ${embed_script} VERBATIM
			COMMAND ${CMAKE_COMMAND} -DSPIRV_OPT=${SPIRV_OPT} -DSPIRV_CROSS=${SPIRV_CROSS}
				-DSTEM=${output} -DNAME=${name} -P ${embed_script})
		list(APPEND headers ${output}.h)
	endforeach()
	add_library(${target} INTERFACE ${headers})
	target_include_directories(${target} SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

add_shaders(shaders)
target_include_directories(shaders INTERFACE .)
