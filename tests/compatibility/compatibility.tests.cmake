add_executable(compatibility_answers compatibility/answers.c)
cubby_target_options(compatibility_answers)
target_link_libraries(compatibility_answers PRIVATE cubby_test_support)
add_dependencies(compatibility_formats compatibility_answers)
target_compile_definitions(compatibility_formats PRIVATE ANSWERS_PROGRAM="$<TARGET_FILE:compatibility_answers>")

# Each release's programs, flags, settings and keys, against this build's shared libraries and command.
find_package(Python3 COMPONENTS Interpreter)
find_package(SDL2 CONFIG QUIET)
if(Python3_FOUND AND SDL2_FOUND AND CUBBY_BUILD_SHARED AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND NOT CMAKE_CROSSCOMPILING AND NOT CUBBY_SANITIZE)
    file(GLOB releases CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/release-*.tar.xz)
    foreach(release IN LISTS releases)
        string(REGEX REPLACE ".*/(.*)\\.tar\\.xz" "compatibility.\\1" name ${release})
        add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_LIST_DIR}/promises.py check
            ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${release})
        set_tests_properties(${name} PROPERTIES LABELS project ENVIRONMENT "CC=${CMAKE_C_COMPILER}")
    endforeach()
endif()
