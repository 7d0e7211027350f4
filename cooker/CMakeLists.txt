# The cooker's files do not keep their static names apart, as the runtime's do.
set(CMAKE_UNITY_BUILD OFF)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
    base/*.c text/*.c source/*.c import/*.c space2d/*.c space3d/*.c nav/*.c write/*.c library/*.c
    generate/*.c inspect/*.c)
cubby_add_library(cook cubby_cook ${library_sources})
target_include_directories(cubby_cook SYSTEM PUBLIC
    "$<BUILD_INTERFACE:${CUBBY_XXHASH_INCLUDE_DIR};${CUBBY_ZSTD_INCLUDE_DIR};${CUBBY_CJSON_INCLUDE_DIR}>")
target_include_directories(cubby_cook SYSTEM PRIVATE ${CUBBY_PCRE2_INCLUDE_DIR})
target_link_libraries(cubby_cook
    PUBLIC cubby_runtime
    PRIVATE $<BUILD_INTERFACE:${CUBBY_CJSON_LIBRARY}> $<INSTALL_INTERFACE:cubby::cjson>
            $<BUILD_INTERFACE:${CUBBY_ZSTD_LIBRARY}> $<INSTALL_INTERFACE:cubby::zstd>
            $<BUILD_INTERFACE:${CUBBY_PCRE2_LIBRARY}> $<INSTALL_INTERFACE:cubby::pcre2>
            ZLIB::ZLIB EXPAT::EXPAT PNG::PNG Threads::Threads)
# It calls parts of the runtime that are not exported, so it has a hidden copy of those.
cubby_add_shared_library(cook "cubby_cook_*" "cubby_inspect*" "cubby_prove_*" "cubby_proof_*" "cubby_outline_*")
if(TARGET cubby_cook_shared)
    target_link_libraries(cubby_cook_shared INTERFACE cubby_runtime_shared)
endif()

# Everything behind the command but main(), so that tests can call it.
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS cli/*.c)
list(FILTER tool_sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(cubby_tools STATIC ${tool_sources})
cubby_target_options(cubby_tools)
target_link_libraries(cubby_tools PUBLIC cubby_cook PNG::PNG)

add_executable(cubby_command cli/main.c)
add_executable(cubby::cubby ALIAS cubby_command)
cubby_target_options(cubby_command)
set_target_properties(cubby_command PROPERTIES
    OUTPUT_NAME cubby EXPORT_NAME cubby RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cubby_command PRIVATE cubby_tools)
