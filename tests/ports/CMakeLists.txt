# What ci/ports builds for each platform: Cubby as a subproject, and the program that prints a level's answers.
cmake_minimum_required(VERSION 3.21)
project(cubby_port C)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
add_subdirectory(${root} cubby)

file(GLOB survey_sources CONFIGURE_DEPENDS ${root}/tests/support/survey*.c)
add_executable(answers ${root}/tests/compatibility/answers.c ${survey_sources})
cubby_target_options(answers)
target_link_libraries(answers PRIVATE cubby::runtime)
if(NOT CUBBY_ZSTD_LIBRARY)
    target_compile_definitions(answers PRIVATE ANSWERS_WITHOUT_ZSTD)
endif()

# A game's own build may allow fused multiply-add, which the sources must then switch off themselves.
if(PORT_ALLOWS_CONTRACTION)
    foreach(target IN ITEMS cubby_runtime cubby_cook cubby_tools answers)
        target_compile_options(${target} PRIVATE -ffp-contract=fast)
    endforeach()
endif()

if(WIN32)
    add_executable(utf8_path utf8_path.c)
    cubby_target_options(utf8_path)
    target_link_libraries(utf8_path PRIVATE cubby::runtime)
endif()
