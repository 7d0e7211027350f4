if(CUBBY_INSTALL AND CUBBY_BUILD_SHARED AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING
   AND NOT CUBBY_SANITIZE)
    foreach(way IN ITEMS find_package fetch_content runtime_alone single_file packages)
        add_test(NAME install.${way}
            COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/outside.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
        set_tests_properties(install.${way} PROPERTIES LABELS project TIMEOUT 600
            ENVIRONMENT "CC=${CMAKE_C_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
    endforeach()
    # The longest test of all, so it should start first.
    set_tests_properties(install.fetch_content PROPERTIES COST 100)
endif()
