find_package(SDL2 2.0.18 CONFIG QUIET)
if(NOT SDL2_FOUND)
    message(STATUS "SDL2 was not found, so the platformer sample is left out")
    return()
endif()

cubby_add_levels(sample_platformer_level SOURCES crag.tmj NO_PATH_TABLES OUTPUTS blob)

# Only the replay needs the cooker's library, for the proof.
add_executable(sample_platformer main.c draw.c game.c)
cubby_target_options(sample_platformer)
target_link_libraries(sample_platformer PRIVATE cubby::cook SDL2::SDL2)
add_dependencies(sample_platformer sample_platformer_level)

add_test(NAME samples.platformer COMMAND sample_platformer ${blob} --replay platformer.bmp)
set_tests_properties(samples.platformer PROPERTIES
    ENVIRONMENT SDL_VIDEODRIVER=dummy
    PASS_REGULAR_EXPRESSION "^won in [0-9]+ ticks, [1-9][0-9]* of them on the lift; the hound jumped [1-9][0-9]* times\n$")
