# find_package(cubby [COMPONENTS runtime cook command]) gives:
#
#   runtime   cubby::runtime and cubby::runtime_shared
#   cook      cubby::cook and cubby::cook_shared, where cJSON, PCRE2, zstd, zlib, expat and libpng can be found
#   command   cubby::cubby
#
# and cubby_add_levels(). The targets that end in _shared exist if shared libraries were built.
if(CMAKE_VERSION VERSION_LESS 3.21)
    set(cubby_FOUND FALSE)
    set(cubby_NOT_FOUND_MESSAGE "Cubby needs CMake 3.21 or later.")
    return()
endif()

function(_cubby_import_library target path)
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED)
    endif()
    if(path)
        set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${path}")
    endif()
endfunction()

# Only cubby_unpack() calls zstd, so a game that does not can link without it.
find_library(CUBBY_ZSTD_LIBRARY NAMES libzstd.a zstd_static zstd)
_cubby_import_library(cubby::zstd "${CUBBY_ZSTD_LIBRARY}")
include("${CMAKE_CURRENT_LIST_DIR}/cubbyRuntimeTargets.cmake")
set(cubby_runtime_FOUND TRUE)

set(cubby_command_FOUND FALSE)
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/cubbyCommandTargets.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/cubbyCommandTargets.cmake")
    set(cubby_command_FOUND TRUE)
endif()

set(cubby_cook_FOUND FALSE)
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/cubbyCookTargets.cmake"
   AND (NOT cubby_FIND_COMPONENTS OR ";${cubby_FIND_COMPONENTS};" MATCHES ";cook;"))
    find_library(CUBBY_CJSON_LIBRARY cjson)
    find_library(CUBBY_PCRE2_LIBRARY NAMES pcre2-8 pcre2-8-static)
    find_package(ZLIB QUIET)
    find_package(EXPAT QUIET)
    find_package(PNG QUIET)
    find_package(Threads QUIET)
    if(CUBBY_ZSTD_LIBRARY AND CUBBY_CJSON_LIBRARY AND CUBBY_PCRE2_LIBRARY
       AND ZLIB_FOUND AND EXPAT_FOUND AND PNG_FOUND AND Threads_FOUND)
        _cubby_import_library(cubby::cjson "${CUBBY_CJSON_LIBRARY}")
        _cubby_import_library(cubby::pcre2 "${CUBBY_PCRE2_LIBRARY}")
        include("${CMAKE_CURRENT_LIST_DIR}/cubbyCookTargets.cmake")
        set(cubby_cook_FOUND TRUE)
    endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/CubbyLevels.cmake")

foreach(_cubby_component IN LISTS cubby_FIND_COMPONENTS)
    if(cubby_FIND_REQUIRED_${_cubby_component} AND NOT cubby_${_cubby_component}_FOUND)
        set(cubby_FOUND FALSE)
        string(CONCAT cubby_NOT_FOUND_MESSAGE "The component ${_cubby_component} is missing. The components are "
            "runtime, command and cook, and cook needs the development files of cJSON, PCRE2, zstd, zlib, expat and libpng.")
    endif()
endforeach()
unset(_cubby_component)
