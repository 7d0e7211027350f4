# A project that is not Cubby's. outside.sh copies it elsewhere, and builds it in each way that docs/install.md gives.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(CUBBY_URL)
    include(FetchContent)
    FetchContent_Declare(cubby GIT_REPOSITORY ${CUBBY_URL} GIT_TAG main)
    FetchContent_MakeAvailable(cubby)
else()
    find_package(cubby 1.0 REQUIRED COMPONENTS ${COMPONENTS})
endif()

cubby_add_levels(levels SOURCES room.cubs.json)

foreach(form IN ITEMS "" _shared)
    if(TARGET cubby::runtime${form})
        add_executable(game${form} game.c)
        target_link_libraries(game${form} PRIVATE cubby::runtime${form})
    endif()
    if(TARGET cubby::cook${form})
        add_executable(tool${form} tool.c)
        target_link_libraries(tool${form} PRIVATE cubby::cook${form})
    endif()
endforeach()
