# Writes STEM.h: the SPIR-V of STEM.spv and the bindings that it uses, as the gpu_shader NAME.
cmake_minimum_required(VERSION 4.4)

# glslang lists every declared resource as part of the interface, whether or not it is used.
execute_process(COMMAND ${SPIRV_OPT} --scalar-block-layout --remove-unused-interface-variables --eliminate-dead-variables
		${STEM}.spv -o ${STEM}.used.spv COMMAND_ERROR_IS_FATAL ANY)
# Removing unused constants also removes a specialized work group size, so that result is only for reflection.
execute_process(COMMAND ${SPIRV_OPT} --scalar-block-layout --eliminate-dead-const ${STEM}.used.spv -o -
	COMMAND ${SPIRV_CROSS} - --reflect --remove-unused-variables
	OUTPUT_VARIABLE reflection COMMAND_ERROR_IS_FATAL ANY)

set(reflected_kinds ubos textures ssbos images)
set(binding_types GPU_UNIFORM GPU_TEXTURE GPU_STORAGE_BUFFER GPU_STORAGE_IMAGE)
foreach(kind type IN ZIP_LISTS reflected_kinds binding_types)
	string(JSON count ERROR_VARIABLE is_absent LENGTH "${reflection}" ${kind})
	if(is_absent)
		continue()
	endif()
	math(EXPR last_index "${count} - 1")
	set(pass_binding_count 0)
	foreach(index RANGE ${last_index})
		string(JSON resource GET "${reflection}" ${kind} ${index})
		foreach(field name set binding)
			string(JSON ${field} GET "${resource}" ${field})
		endforeach()
		string(REGEX REPLACE "_block$" "" name ${name})
		set(is_written false)
		if(type MATCHES STORAGE AND NOT resource MATCHES "\"readonly\"")
			set(is_written true)
		endif()
		string(APPEND bindings "\t{\"${name}\", ${binding}, ${type}, ${set}, ${is_written}},\n")
		math(EXPR pass_binding_count "${pass_binding_count} + ${set}")
	endforeach()
	string(APPEND assertions "static_assert(${pass_binding_count} <= ${type}_PASS_LIMIT);\n")
endforeach()

set(uses_frame_variant false)
if(reflection MATCHES "\"FRAME_VARIANT\"")
	set(uses_frame_variant true)
endif()

file(READ ${STEM}.used.spv bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words ${bytes})
file(WRITE ${STEM}.h "#include \"gpu/shader.h\"
${assertions}static const uint32_t ${NAME}_words[] = {\n${words}};
static const struct gpu_shader_binding ${NAME}_bindings[] = {\n${bindings}\t{},\n};
static const struct gpu_shader ${NAME} = {${NAME}_words, sizeof(${NAME}_words), ${NAME}_bindings, ${uses_frame_variant}};
")
