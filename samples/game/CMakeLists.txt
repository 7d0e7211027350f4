find_package(SDL2 2.0.18 CONFIG QUIET)
if(NOT SDL2_FOUND)
    message(STATUS "SDL2 was not found, so the game sample is left out")
    return()
endif()

# Image paths are relative to the map, so the picture goes beside the blob.
cubby_add_levels(sample_game_level SOURCES ../levels/keep.tmj NO_PATH_TABLES OUTPUTS blob)
configure_file(../levels/keep.png keep.png COPYONLY)

add_executable(sample_game main.c draw.c game.c)
cubby_target_options(sample_game)
target_link_libraries(sample_game PRIVATE cubby::runtime SDL2::SDL2 PNG::PNG)
add_dependencies(sample_game sample_game_level)

add_test(NAME samples.game COMMAND sample_game ${blob} --frames 1200 --screenshot game.bmp)
set_tests_properties(samples.game PROPERTIES
    ENVIRONMENT SDL_VIDEODRIVER=dummy
    PASS_REGULAR_EXPRESSION "^1200 frames, won, 1 door opened, [1-9] imps slain, up to 10000 embers, 0 faults\n$")
