# The WebAssembly modules of the npm package. ci/web configures this with Emscripten's toolchain, and gives it
# the folder that the generator wrote as GENERATED.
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

# The runtime needs nothing from JavaScript, so it has no glue. As one file, it is optimized as a whole.
set(single ${cubby_BINARY_DIR}/single/cubby.c)
set_source_files_properties(${single} PROPERTIES GENERATED ON)
foreach(dimensions IN ITEMS 2 3)
    set(runtime runtime${dimensions})
    add_executable(${runtime} ${single} batches.c ${GENERATED}/layout.c)
    add_dependencies(${runtime} cubby_single_file)
    set_target_properties(${runtime} PROPERTIES SUFFIX .wasm UNITY_BUILD OFF LINK_DEPENDS ${GENERATED}/${runtime}.exports)
    target_compile_definitions(${runtime} PRIVATE CUBBY_DIMENSIONS=${dimensions} CUBBY_WITH_ZSTD)
    # A page waits for these, so they inline less than usual. That takes 5% off their size, and nothing off the rays.
    target_compile_options(${runtime} PRIVATE -fno-math-errno -fno-unroll-loops
        "SHELL:-mllvm -inline-threshold=15" "SHELL:-mllvm -inlinehint-threshold=50")
    target_include_directories(${runtime} PRIVATE ../../include ../../../cooker/include ${CUBBY_ZSTD_INCLUDE_DIR})
    target_link_libraries(${runtime} PRIVATE ${CUBBY_ZSTD_LIBRARY})
    target_link_options(${runtime} PRIVATE ${memory} -Oz --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc
        -sTOTAL_STACK=262144 -sINITIAL_MEMORY=1048576 -sEXPORTED_FUNCTIONS=@${GENERATED}/${runtime}.exports)
endforeach()

# Emscripten takes -Os to mean that nothing is inlined, and most of the time then goes in calling one-line functions.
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
