target_sources(fuzz_seeded PRIVATE fuzz/targets.c)

# One libFuzzer program for each folder of seeds, and one for blobs. ci/fuzz builds them.
if(CUBBY_SANITIZE MATCHES "fuzzer-no-link")
    file(GLOB fuzz_targets RELATIVE ${CMAKE_CURRENT_LIST_DIR}/seeds ${CMAKE_CURRENT_LIST_DIR}/seeds/*)
    add_custom_target(fuzzers)
    foreach(target IN LISTS fuzz_targets ITEMS blob)
        add_executable(fuzzer_${target} fuzz/fuzzer.c fuzz/targets.c)
        cubby_target_options(fuzzer_${target})
        target_compile_definitions(fuzzer_${target} PRIVATE FUZZ_TARGET="${target}")
        target_link_options(fuzzer_${target} PRIVATE -fsanitize=fuzzer)
        target_link_libraries(fuzzer_${target} PRIVATE cubby_test_support)
        add_dependencies(fuzzers fuzzer_${target})
    endforeach()
else()
    # Compiled in every build, so that the compiler and the linter see it.
    add_library(fuzzer_entry OBJECT fuzz/fuzzer.c)
    cubby_target_options(fuzzer_entry)
endif()
