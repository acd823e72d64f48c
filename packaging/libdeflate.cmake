# The CMakeLists.txt for Debian 12's libdeflate 1.14, which has only a Makefile.
cmake_minimum_required(VERSION 4.4)
project(libdeflate LANGUAGES C)

file(GLOB sources lib/*.c lib/*/*.c)
add_library(deflate ${sources})
target_include_directories(deflate PRIVATE .)
install(TARGETS deflate)
install(FILES libdeflate.h TYPE INCLUDE)
