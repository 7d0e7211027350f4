# The two libraries. Each is compiled once: its shared form is linked from the objects of the static one.

# Adds cubby_<name>, known outside as cubby::<name>, whose public headers are in the current folder's include/.
function(cubby_add_library name file_name)
    add_library(cubby_${name} STATIC ${ARGN})
    add_library(cubby::${name} ALIAS cubby_${name})
    cubby_target_options(cubby_${name})
    set_target_properties(cubby_${name} PROPERTIES
        OUTPUT_NAME ${file_name} EXPORT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        POSITION_INDEPENDENT_CODE ON)
    target_include_directories(cubby_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    # Without this, position-independent code would keep GCC from inlining one public function into another.
    target_compile_options(cubby_${name} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# A module definition file that lists the functions which the current folder's public headers declare.
function(_cubby_write_definitions path)
    file(GLOB headers CONFIGURE_DEPENDS include/cubby/*.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(names "")
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nCUBBY_API [^(;]*" declarations "${text}")
        list(TRANSFORM declarations REPLACE "^.*[ *\n]" "")
        list(APPEND names ${declarations})
    endforeach()
    if(NOT CUBBY_ZSTD_LIBRARY)
        list(REMOVE_ITEM names cubby_unpack)
    endif()
    list(JOIN names "\n" lines)
    file(CONFIGURE OUTPUT ${path} CONTENT "EXPORTS\n${lines}\n")
endfunction()

# Adds cubby::<name>_shared, which exports only the names that match the patterns that follow. Call it once the
# static library has all its dependencies.
function(cubby_add_shared_library name)
    get_property(is_supported GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    if(NOT CUBBY_BUILD_SHARED OR CUBBY_SANITIZE OR NOT is_supported)
        return()
    endif()
    set(target cubby_${name}_shared)
    add_library(${target} SHARED $<TARGET_OBJECTS:cubby_${name}>)
    add_library(cubby::${name}_shared ALIAS ${target})
    add_dependencies(${target} cubby_${name})
    get_target_property(file_name cubby_${name} OUTPUT_NAME)
    get_target_property(libraries cubby_${name} LINK_LIBRARIES)
    # A folder of their own keeps `-L build -lcubby` meaning the static library.
    set(folder ${PROJECT_BINARY_DIR}/shared)
    set_target_properties(${target} PROPERTIES
        LINKER_LANGUAGE C OUTPUT_NAME ${file_name} EXPORT_NAME ${name}_shared
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
        LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder} ARCHIVE_OUTPUT_DIRECTORY ${folder})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    if(libraries)
        target_link_libraries(${target} PRIVATE ${libraries})
    endif()

    set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports)
    if(WIN32)
        _cubby_write_definitions(${exports}.def)
        target_sources(${target} PRIVATE ${exports}.def)
        # The import library would otherwise have the static library's name.
        set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_NAME ${file_name}$<$<BOOL:${MSVC}>:_shared>)
    elseif(APPLE)
        list(TRANSFORM ARGN PREPEND LINKER:-exported_symbol,_ OUTPUT_VARIABLE options)
        target_link_options(${target} PRIVATE ${options} LINKER:-dead_strip)
    else()
        file(CONFIGURE OUTPUT ${exports}.map CONTENT "{ global: ${ARGN}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${exports}.map,--gc-sections,--no-undefined)
        set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports}.map)
    endif()
endfunction()
