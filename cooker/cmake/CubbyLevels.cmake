# cubby_add_levels(): cooks levels as part of a build. docs/build-integration.md describes it.
#
#   cubby_add_levels(<target> SOURCES <file>...
#                    [OUTPUT_DIRECTORY <folder>]  # by default, CMAKE_CURRENT_BINARY_DIR
#                    [BASE_DIRECTORY <folder>]    # keep each source's path from here; by default, only its name
#                    [SETTINGS <file>] [COMPRESS auto|all|none] [PATH_TABLES | NO_PATH_TABLES]
#                    [EMBED]                      # write C arrays, and make <target> a static library of them
#                    [CHECK]                      # fail the build on an error of `cubby check`
#                    [OUTPUTS <variable>])        # receives the paths of the outputs
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

set(CUBBY_HOST_COOKER "" CACHE FILEPATH "A cubby command that runs on this machine, for cross-compiling")

function(_cubby_find_cooker result)
    if(CUBBY_HOST_COOKER)
        set(${result} "${CUBBY_HOST_COOKER}" PARENT_SCOPE)
    elseif(TARGET cubby::cubby AND NOT CMAKE_CROSSCOMPILING)
        get_target_property(aliased cubby::cubby ALIASED_TARGET)
        if(aliased)
            set(${result} ${aliased} PARENT_SCOPE)
        else()
            set(${result} cubby::cubby PARENT_SCOPE)
        endif()
    else()
        find_program(CUBBY_FOUND_COOKER cubby NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH)
        if(NOT CUBBY_FOUND_COOKER)
            message(FATAL_ERROR "cubby_add_levels() needs a cubby command that runs on this machine. "
                                "Put one on the PATH, or pass -DCUBBY_HOST_COOKER=/path/to/cubby.")
        endif()
        set(${result} "${CUBBY_FOUND_COOKER}" PARENT_SCOPE)
    endif()
endfunction()

# A name as a C identifier, as the command makes it: a script other than Latin is spelt as its bytes in hexadecimal.
function(_cubby_symbol name result)
    string(HEX "${name}" digits)
    string(REGEX MATCHALL ".." bytes "${digits}")
    set(spelt "")
    set(is_other_script OFF)
    foreach(byte IN LISTS bytes)
        if(byte MATCHES "^(c[ef]|[d-f].)$" OR (is_other_script AND byte MATCHES "^[89ab]"))
            set(is_other_script ON)
            string(APPEND spelt ${byte})
        else()
            set(is_other_script OFF)
            math(EXPR code "0x${byte}")
            string(ASCII ${code} character)
            string(APPEND spelt "${character}")
        endif()
    endforeach()
    string(MAKE_C_IDENTIFIER "${spelt}" symbol)
    set(${result} ${symbol} PARENT_SCOPE)
endfunction()

# The nearest files that match a pattern, at or above a source. A depfile cannot name a file that does not exist yet,
# so CMake watches each place where one could appear.
function(_cubby_watch_upwards source pattern result)
    cmake_path(GET source PARENT_PATH folder)
    set(previous "")
    set(found "")
    while(NOT found AND NOT folder STREQUAL previous)
        string(REGEX REPLACE "([[*?])" "[\\1]" literal "${folder}")
        cmake_path(APPEND literal "${pattern}")
        file(GLOB found CONFIGURE_DEPENDS "${literal}")
        set(previous "${folder}")
        cmake_path(GET folder PARENT_PATH folder)
    endwhile()
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

# The output's path from the output folder, without an extension. It follows `cubby cook DIR`.
function(_cubby_output_stem file member base result)
    if(base)
        cmake_path(IS_PREFIX base "${file}" NORMALIZE is_inside)
        if(NOT is_inside)
            message(FATAL_ERROR "cubby_add_levels(): ${file} is not inside BASE_DIRECTORY, ${base}.")
        endif()
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${base}" OUTPUT_VARIABLE stem)
    else()
        cmake_path(GET file FILENAME stem)
    endif()
    set(extension "(\\.cubs)?\\.[^./]*$")
    string(REGEX REPLACE "${extension}" "" stem "${stem}")
    if(member)
        string(REGEX REPLACE "^#" "/" member "${member}")
        string(REGEX REPLACE "${extension}" "" member "${member}")
    endif()
    set(${result} "${stem}${member}" PARENT_SCOPE)
endfunction()

# Adds the rule for one source. It reads the arg_ variables and `cooker` of cubby_add_levels().
function(_cubby_add_level source result)
    string(REGEX MATCH "\\.[Hh][Oo][Gg](#[^/]+)$" unused "${source}")
    set(member "${CMAKE_MATCH_1}")
    string(REGEX REPLACE "(\\.[Hh][Oo][Gg])#[^/]+$" "\\1" file "${source}")
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    _cubby_output_stem("${file}" "${member}" "${arg_BASE_DIRECTORY}" stem)

    set(settings "${arg_SETTINGS}")
    if(NOT settings)
        _cubby_watch_upwards("${file}" cubby.json settings)
    endif()
    _cubby_watch_upwards("${file}" *.tiled-project project)
    set(shared "")
    if(settings)
        list(APPEND shared --settings "${settings}")
    endif()
    if(arg_PATH_TABLES)
        list(APPEND shared --path-tables)
    endif()
    if(arg_NO_PATH_TABLES)
        list(APPEND shared --no-path-tables)
    endif()
    set(options --quiet ${shared})
    if(arg_COMPRESS)
        list(APPEND options --compress ${arg_COMPRESS})
    endif()
    set(output "${arg_OUTPUT_DIRECTORY}/${stem}.cubby")
    if(arg_EMBED)
        set(output "${arg_OUTPUT_DIRECTORY}/${stem}.c")
        _cubby_symbol("${stem}_cubby" symbol)
        list(APPEND options --embed --symbol ${symbol})
    endif()
    set(level "${file}${member}")
    set(check "")
    if(arg_CHECK)
        set(check COMMAND "${cooker}" check "${level}" ${shared})
    endif()

    cmake_path(GET output PARENT_PATH folder)
    add_custom_command(OUTPUT "${output}"
        ${check}
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${cooker}" cook "${level}" -o "${output}" --depfile "${output}.d" ${options}
        DEPENDS "${cooker}" "${file}" ${settings} ${project}
        DEPFILE "${output}.d"
        COMMENT "Cooking ${stem}"
        VERBATIM)
    set(${result} "${output}" PARENT_SCOPE)
endfunction()

function(cubby_add_levels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg
        "EMBED;CHECK;PATH_TABLES;NO_PATH_TABLES" "OUTPUT_DIRECTORY;BASE_DIRECTORY;SETTINGS;COMPRESS;OUTPUTS" "SOURCES")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "Usage: cubby_add_levels(<target> SOURCES <file>... [OUTPUT_DIRECTORY <folder>] ...)")
    endif()
    if(NOT arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    string(REGEX REPLACE "/$" "" arg_OUTPUT_DIRECTORY "${arg_OUTPUT_DIRECTORY}")
    foreach(path IN ITEMS arg_BASE_DIRECTORY arg_SETTINGS)
        if(${path})
            cmake_path(ABSOLUTE_PATH ${path} NORMALIZE)
        endif()
    endforeach()
    _cubby_find_cooker(cooker)

    set(outputs "")
    foreach(source IN LISTS arg_SOURCES)
        _cubby_add_level("${source}" output)
        if(output IN_LIST outputs)
            message(FATAL_ERROR "cubby_add_levels(): two sources would be cooked to ${output}. "
                                "Rename one, or give BASE_DIRECTORY.")
        endif()
        list(APPEND outputs "${output}")
    endforeach()

    if(arg_EMBED)
        add_library(${target} STATIC ${outputs})
        # The arrays are C++ too, for a project that has not enabled C.
        if(NOT CMAKE_C_COMPILER_LOADED)
            set_source_files_properties(${outputs} PROPERTIES LANGUAGE CXX)
        endif()
    else()
        add_custom_target(${target} ALL DEPENDS ${outputs})
    endif()
    if(arg_OUTPUTS)
        set(${arg_OUTPUTS} "${outputs}" PARENT_SCOPE)
    endif()
endfunction()

cmake_policy(POP)
