file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/runtime/bindings/")
if(NOT CUBBY_ZSTD_LIBRARY)
    message(STATUS "zstd was not found, so the runtime is built without cubby_unpack()")
    list(FILTER sources EXCLUDE REGEX "/unpack\\.c$")
endif()

include(Optimization.cmake)

cubby_add_library(runtime cubby ${sources})
target_include_directories(cubby_runtime SYSTEM PRIVATE ${CUBBY_XXHASH_INCLUDE_DIR})
if(CUBBY_ZSTD_LIBRARY)
    target_include_directories(cubby_runtime SYSTEM PRIVATE ${CUBBY_ZSTD_INCLUDE_DIR})
    target_link_libraries(cubby_runtime PRIVATE $<BUILD_INTERFACE:${CUBBY_ZSTD_LIBRARY}> $<INSTALL_INTERFACE:cubby::zstd>)
endif()
if(CUBBY_MATH_LIBRARY)
    target_link_libraries(cubby_runtime PUBLIC m)
endif()
cubby_add_shared_library(runtime "cubby_*")

# The runtime as one header and one source, in single/.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ../formats/*.h)
set(single ${PROJECT_BINARY_DIR}/single)
set(script ${PROJECT_SOURCE_DIR}/cooker/cmake/CubbySingleFile.cmake)
add_custom_command(OUTPUT ${single}/cubby.h ${single}/cubby.c
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${single} -DXXHASH=${CUBBY_XXHASH_INCLUDE_DIR}/xxhash.h -P ${script}
    DEPENDS ${sources} ${headers} ${script} families.txt
    COMMENT "Joining the runtime into one file"
    VERBATIM)
set(in_default_build "")
if(CUBBY_INSTALL)
    set(in_default_build ALL)
endif()
add_custom_target(cubby_single_file ${in_default_build} DEPENDS ${single}/cubby.h ${single}/cubby.c)
