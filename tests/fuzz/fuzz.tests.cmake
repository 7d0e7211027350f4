set(fuzz_sources fuzz/mutations.c fuzz/targets.c fuzz/tools.c)
target_sources(fuzz_seeded PRIVATE ${fuzz_sources})

# The libFuzzer program, which ci/fuzz builds.
if(CUBBY_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(fuzzer fuzz/fuzzer.c ${fuzz_sources})
    cubby_target_options(fuzzer)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzzer PRIVATE cubby_test_support)
else()
    # Compiled in every build, so that the compiler and the linter see it.
    add_library(fuzzer_entry OBJECT fuzz/fuzzer.c)
    cubby_target_options(fuzzer_entry)
endif()
