# The WebAssembly modules of the npm package. ci/web configures this with Emscripten's toolchain, and gives it
# the folder that the generator wrote as GENERATED, and zstd's sources and macros as ZSTD_SOURCE and ZSTD_FLAGS.
cmake_minimum_required(VERSION 3.21)
project(cubby_web C)

# Every engine that has SIMD has the other three, which make the code smaller.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
add_subdirectory(../../.. cubby)

set(memory -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sWASM_BIGINT)

# node-system.js stands in for four calls of the C library. Only the command ever makes them.
set_source_files_properties(../../../cooker/base/system_posix.c TARGET_DIRECTORY cubby_cook PROPERTIES
    COMPILE_DEFINITIONS "realpath=node_realpath;getcwd=node_getcwd;isatty=node_isatty;nanosleep=node_nanosleep")
target_link_options(cubby_cook INTERFACE "SHELL:--js-library ${CMAKE_CURRENT_SOURCE_DIR}/node-system.js")

# zstd is optimized at link time, which drops what the runtime never asks of it.
file(GLOB decoder_sources ${ZSTD_SOURCE}/common/*.c ${ZSTD_SOURCE}/decompress/*.c)
add_library(decoder STATIC ${decoder_sources})
set_target_properties(decoder PROPERTIES UNITY_BUILD OFF)
target_include_directories(decoder PUBLIC ${CUBBY_ZSTD_INCLUDE_DIR})
target_compile_options(decoder PRIVATE -w "SHELL:${ZSTD_FLAGS}" -Oz -flto)

# The runtime needs nothing from JavaScript, so it has no glue.
set(single ${cubby_BINARY_DIR}/single/cubby.c)
set_source_files_properties(${single} PROPERTIES GENERATED ON)
foreach(dimensions IN ITEMS 2 3)
    set(runtime runtime${dimensions})
    add_executable(${runtime} ${single} batches.c ${GENERATED}/layout.c)
    add_dependencies(${runtime} cubby_single_file)
    set_target_properties(${runtime} PROPERTIES SUFFIX .wasm UNITY_BUILD OFF LINK_DEPENDS ${GENERATED}/${runtime}.exports)
    target_compile_definitions(${runtime} PRIVATE CUBBY_DIMENSIONS=${dimensions} CUBBY_WITH_ZSTD)
    target_compile_options(${runtime} PRIVATE -fno-math-errno -fno-unroll-loops)
    target_include_directories(${runtime} PRIVATE ../../include ../../../cooker/include)
    target_link_libraries(${runtime} PRIVATE decoder)
    target_link_options(${runtime} PRIVATE ${memory} -Oz -flto
        -Wl,-mllvm,-inline-threshold=-20,-mllvm,-enable-pre=false,-mllvm,-enable-load-pre=false
        -sBINARYEN_EXTRA_PASSES=--traps-never-happen,-Oz,--converge --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc
        -sTOTAL_STACK=262144 -sINITIAL_MEMORY=1048576 -sEXPORTED_FUNCTIONS=@${GENERATED}/${runtime}.exports)
endforeach()

# A page waits for these. The 3D one is too large unless it too is optimized at link time, and for size, which passes
# its vectors in registers. That would slow the 2D rays by 7%, so that one only inlines less than usual.
target_compile_options(runtime3 PRIVATE -Oz -flto)
target_compile_options(runtime2 PRIVATE "SHELL:-mllvm -inline-threshold=15" "SHELL:-mllvm -inlinehint-threshold=50")

# Emscripten takes -Os and -Oz to mean that nothing is inlined, and most of the time then goes in calling one-line functions.
foreach(target IN ITEMS cubby_cook cubby_runtime runtime2 runtime3)
    target_compile_options(${target} PRIVATE -finline-functions)
endforeach()

# The cooker reads through a callback, and has no file system.
add_executable(cooker ${GENERATED}/layout.c)
set_target_properties(cooker PROPERTIES SUFFIX .mjs)
target_link_libraries(cooker PRIVATE cubby::cook)
target_link_options(cooker PRIVATE ${memory} -O1 --no-entry -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_TABLE_GROWTH
    -sASSERTIONS=0 -sUSE_ES6_IMPORT_META=0 -sEXPORTED_RUNTIME_METHODS=addFunction
    -sEXPORTED_FUNCTIONS=@${GENERATED}/cooker.exports)

target_link_options(cubby_command PRIVATE ${memory} -O1 -sENVIRONMENT=node -sNODERAWFS -sMODULARIZE -sEXIT_RUNTIME
    -sASSERTIONS=0)
