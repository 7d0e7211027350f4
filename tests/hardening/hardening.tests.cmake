if(APPLE)
    # Its linker cannot wrap a symbol.
    set_target_properties(hardening_allocation PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(hardening.allocation PROPERTIES DISABLED ON)
else()
    target_link_options(hardening_allocation PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()

if(CUBBY_SANITIZE)
    target_compile_definitions(hardening_limits PRIVATE IS_SANITIZED=1)
else()
    target_compile_definitions(hardening_limits PRIVATE IS_SANITIZED=0)
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Elsewhere `ulimit -v` may not be enforced.
    set_tests_properties(hardening.limits PROPERTIES DISABLED ON)
endif()
