file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
    base/*.c source/*.c settings/*.c import/*.c space2d/*.c space3d/*.c nav/*.c write/*.c library/*.c
    generate/*.c)
add_library(cubby_cook STATIC ${library_sources})
add_library(cubby::cook ALIAS cubby_cook)
cubby_target_options(cubby_cook)
set_target_properties(cubby_cook PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(cubby_cook PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(cubby_cook SYSTEM PUBLIC
    "$<BUILD_INTERFACE:${CUBBY_XXHASH_INCLUDE_DIR};${CUBBY_ZSTD_INCLUDE_DIR};${CUBBY_CJSON_INCLUDE_DIR}>")
target_link_libraries(cubby_cook
    PUBLIC cubby_runtime
    PRIVATE ${CUBBY_CJSON_LIBRARY} ${CUBBY_ZSTD_LIBRARY} ZLIB::ZLIB EXPAT::EXPAT PNG::PNG Threads::Threads)

# Everything behind the command but main(), so that tests can call it.
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS cli/*.c check/*.c view/*.c export/*.c)
list(FILTER tool_sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(cubby_tools STATIC ${tool_sources})
cubby_target_options(cubby_tools)
target_link_libraries(cubby_tools PUBLIC cubby_cook PNG::PNG)

add_executable(cubby_command cli/main.c)
add_executable(cubby::cubby ALIAS cubby_command)
cubby_target_options(cubby_command)
set_target_properties(cubby_command PROPERTIES OUTPUT_NAME cubby RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cubby_command PRIVATE cubby_tools)
