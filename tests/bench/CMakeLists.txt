add_executable(cubby_bench
    arena.c bench.c cook.c cook_levels.c frame.c jumps.c load.c load_json.c main.c paths.c paths3.c pixels.c
    carved_levels.c rays2.c rays2_dda.c rays2_scale.c rays3.c sweeps.c crowd.c sight.c)
cubby_target_options(cubby_bench)
set_target_properties(cubby_bench PROPERTIES OUTPUT_NAME cubby-bench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cubby_bench PRIVATE cubby_tools ${CUBBY_CJSON_LIBRARY} ZLIB::ZLIB)
target_compile_definitions(cubby_bench PRIVATE BENCH_PYGAME_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/pixels_pygame.py")

# Each peer that is installed adds its sources, and defines BENCH_HAS_<NAME>.
function(add_peer name)
    cmake_parse_arguments(PARSE_ARGV 1 peer "" "" "SOURCES;INCLUDES;LIBRARIES")
    target_sources(cubby_bench PRIVATE ${peer_SOURCES})
    target_compile_definitions(cubby_bench PRIVATE BENCH_HAS_${name})
    target_include_directories(cubby_bench SYSTEM PRIVATE ${peer_INCLUDES})
    target_link_libraries(cubby_bench PRIVATE ${peer_LIBRARIES})
endfunction()

find_path(CUBBY_EMBREE_INCLUDE embree3/rtcore.h)
find_library(CUBBY_EMBREE_LIBRARY embree3)
if(CUBBY_EMBREE_INCLUDE AND CUBBY_EMBREE_LIBRARY)
    add_peer(EMBREE SOURCES rays2_embree.c rays3_embree.c
        INCLUDES ${CUBBY_EMBREE_INCLUDE} LIBRARIES ${CUBBY_EMBREE_LIBRARY})
endif()

# The other peers are C++.
include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
    return()
endif()
enable_language(CXX)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(BENCH_BOX2D QUIET IMPORTED_TARGET box2d>=2.4 box2d<3)
    pkg_check_modules(BENCH_BULLET QUIET IMPORTED_TARGET bullet)
endif()
if(BENCH_BOX2D_FOUND)
    add_peer(BOX2D SOURCES rays2_box2d.cpp sweeps_box2d.cpp LIBRARIES PkgConfig::BENCH_BOX2D)
endif()
if(BENCH_BULLET_FOUND)
    add_peer(BULLET SOURCES rays3_bullet.cpp sweeps_bullet.cpp LIBRARIES PkgConfig::BENCH_BULLET)
endif()

find_path(CUBBY_DETOUR_INCLUDE DetourNavMeshQuery.h PATH_SUFFIXES recastnavigation)
find_library(CUBBY_DETOUR_LIBRARY Detour)
find_library(CUBBY_RECAST_LIBRARY Recast)
if(CUBBY_DETOUR_INCLUDE AND CUBBY_DETOUR_LIBRARY AND CUBBY_RECAST_LIBRARY)
    add_peer(DETOUR SOURCES detour.cpp recast.cpp
        INCLUDES ${CUBBY_DETOUR_INCLUDE} LIBRARIES ${CUBBY_DETOUR_LIBRARY} ${CUBBY_RECAST_LIBRARY})
    find_library(CUBBY_DETOUR_CROWD_LIBRARY DetourCrowd)
    if(CUBBY_DETOUR_CROWD_LIBRARY)
        add_peer(DETOUR_CROWD SOURCES crowd_detour.cpp LIBRARIES ${CUBBY_DETOUR_CROWD_LIBRARY})
    endif()
endif()
