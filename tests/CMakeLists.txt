find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

# The suites spend their time in the libraries, and would take longer to optimize further than to run.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(cubby_test_support STATIC ${support_sources})
cubby_target_options(cubby_test_support)
target_link_libraries(cubby_test_support PUBLIC cubby_tools PkgConfig::CHECK)
target_compile_definitions(cubby_test_support PRIVATE
    CUBBY_COMMAND="$<TARGET_FILE:cubby_command>" CUBBY_PROJECT="${PROJECT_SOURCE_DIR}")

# FOLDER/test_NAME.c is the suite FOLDER.NAME, and the program FOLDER_NAME.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(suite IN LISTS suites)
    string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1.\\2" name ${suite})
    string(REPLACE "." "_" program ${name})
    add_executable(${program} ${suite})
    cubby_target_options(${program})
    # Check's assertion macros convert and promote freely.
    target_compile_options(${program} PRIVATE -Wno-conversion -Wno-pedantic -Wno-format-extra-args
        -Wno-missing-field-initializers)
    target_link_libraries(${program} PRIVATE cubby_test_support)
    add_dependencies(${program} cubby_command)
    add_test(NAME ${name} COMMAND ${program})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

# FOLDER/NAME.tests.cmake adds tests that are not Check suites, or adjusts one that is.
file(GLOB extras CONFIGURE_DEPENDS */*.tests.cmake)
foreach(extra IN LISTS extras)
    include(${extra})
endforeach()
