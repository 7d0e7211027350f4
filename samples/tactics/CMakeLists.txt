find_package(SDL2 2.0.18 CONFIG QUIET)
if(NOT SDL2_FOUND)
    message(STATUS "SDL2 was not found, so the tactics sample is left out")
    return()
endif()

# Image paths are relative to the map, so the picture goes beside the blob.
cubby_add_levels(sample_tactics_level SOURCES valley.tmj NO_PATH_TABLES OUTPUTS blob)
configure_file(tiles.png tiles.png COPYONLY)

add_executable(sample_tactics main.c)
cubby_target_options(sample_tactics)
target_link_libraries(sample_tactics PRIVATE cubby::runtime SDL2::SDL2 PNG::PNG)
add_dependencies(sample_tactics sample_tactics_level)

add_test(NAME samples.tactics COMMAND sample_tactics ${blob} --screenshot tactics.bmp 5 6)
set_tests_properties(samples.tactics PROPERTIES
    ENVIRONMENT SDL_VIDEODRIVER=dummy
    PASS_REGULAR_EXPRESSION "^262 tiles, 28 squares to move to, 46 more to attack\n$")
