# Each NAME.bench.cmake here adds the sources of a suite, and whichever of its peers are installed.
add_executable(cubby_bench main.c bench.c)
cubby_target_options(cubby_bench)
set_target_properties(cubby_bench PROPERTIES OUTPUT_NAME cubby-bench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cubby_bench PRIVATE cubby_tools ${CUBBY_CJSON_LIBRARY})

# Most peers are C++.
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
endif()

file(GLOB suites CONFIGURE_DEPENDS *.bench.cmake)
foreach(suite IN LISTS suites)
    include(${suite})
endforeach()
