if(APPLE)
    # Its linker cannot wrap a symbol.
    set_target_properties(check_failed_queries PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(check.failed_queries PROPERTIES DISABLED ON)
else()
    target_link_options(check_failed_queries PRIVATE LINKER:--wrap=cubby_build_field2,--wrap=cubby_find_path2)
endif()
