# What `cmake --install` and CPack give. Everything installed finds the rest by relative paths, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cubby)
set(data_folder ${CMAKE_INSTALL_DATADIR}/cubby)
set(staging ${PROJECT_BINARY_DIR}/package)

# Each part has its own file of targets, so that a game that wants only the runtime needs none of the cooker's libraries.
function(_cubby_install_part part)
    foreach(target IN LISTS ARGN)
        if(TARGET ${target})
            install(TARGETS ${target} EXPORT ${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        endif()
    endforeach()
    install(EXPORT ${part} NAMESPACE cubby:: DESTINATION ${package_folder})
endfunction()

function(_cubby_install_pkg_config name library description requires private_libraries)
    file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
    file(RELATIVE_PATH libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    # With no shared library, every link is a static one.
    set(public_libraries "")
    if(NOT TARGET cubby_runtime_shared)
        set(public_libraries "${private_libraries}")
    endif()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cubby.pc.in ${staging}/${name}.pc @ONLY)
    install(FILES ${staging}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The command writes its own manual page and completions, from the tables that it parses with.
function(_cubby_install_manual format name destination)
    add_custom_command(OUTPUT ${staging}/${format}/${name}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${staging}/${format}
        COMMAND cubby_command manual --format ${format} -o ${staging}/${format}/${name}
        DEPENDS cubby_command
        VERBATIM)
    target_sources(cubby_manual PRIVATE ${staging}/${format}/${name})
    install(FILES ${staging}/${format}/${name} DESTINATION ${destination})
endfunction()

_cubby_install_part(cubbyRuntimeTargets cubby_runtime cubby_runtime_shared)
set(runtime_flags "")
# -lzstd would pick the shared library, which makes no promise about the calls that decode in a caller's memory.
if(CUBBY_ZSTD_LIBRARY MATCHES "/libzstd\\.a$" AND NOT APPLE)
    string(APPEND runtime_flags "-l:libzstd.a ")
elseif(CUBBY_ZSTD_LIBRARY)
    string(APPEND runtime_flags "-lzstd ")
endif()
if(CUBBY_MATH_LIBRARY)
    string(APPEND runtime_flags "-lm")
endif()
_cubby_install_pkg_config(cubby cubby "Cubby's runtime: rays, sweeps and paths on cooked levels" ""
    "${runtime_flags}")
install(DIRECTORY runtime/include/cubby TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/single/cubby.h ${PROJECT_BINARY_DIR}/single/cubby.c
    DESTINATION ${data_folder}/single)
install(DIRECTORY formats/schemas DESTINATION ${data_folder})
install(FILES LICENSE README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)

if(CUBBY_BUILD_COOKER)
    _cubby_install_part(cubbyCookTargets cubby_cook cubby_cook_shared)
    _cubby_install_part(cubbyCommandTargets cubby_command)
    _cubby_install_pkg_config(cubby-cook cubby_cook "Cubby's cooker, as a library" cubby
        "-lcjson -lpcre2-8 -lpng -lexpat -lz -pthread")
    install(DIRECTORY cooker/include/cubby TYPE INCLUDE)
    install(DIRECTORY cooker/extensions/tiled DESTINATION ${data_folder})
    # ci/web builds it, with tools that this build does without.
    set(CUBBY_EDITOR_PAGE ${PROJECT_SOURCE_DIR}/build/web/editor.html CACHE FILEPATH "The editor, installed if it exists")
    install(FILES ${CUBBY_EDITOR_PAGE} DESTINATION ${data_folder} RENAME editor.html OPTIONAL)
    if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
        add_custom_target(cubby_manual ALL)
        _cubby_install_manual(man cubby.1 ${CMAKE_INSTALL_MANDIR}/man1)
        _cubby_install_manual(bash cubby ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
        _cubby_install_manual(zsh _cubby ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
    endif()
endif()

write_basic_package_version_file(${staging}/cubbyConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/cubbyConfig.cmake ${staging}/cubbyConfigVersion.cmake
    cooker/cmake/CubbyLevels.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    find_program(CUBBY_SHLIBDEPS dpkg-shlibdeps)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    elseif(CUBBY_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_CONTACT "The Cubby maintainers" CACHE STRING "Who a package names as its maintainer")
    set(CPACK_PACKAGE_VENDOR "Cubby")
    set(CPACK_PACKAGE_DESCRIPTION "Cubby cooks Tiled maps, painted masks and 3D levels into blobs that a game maps\n"
        "and queries in place. This package has the command, the libraries and their headers.")
    string(CONCAT CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
    set(CPACK_PACKAGE_FILE_NAME cubby-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|\\.git)/")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libzstd-dev, libcjson-dev, zlib1g-dev, libexpat1-dev, libpng-dev, libpcre2-dev")
    include(CPack)
endif()
