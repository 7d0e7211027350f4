target_sources(cubby_bench PRIVATE cook.c cook_levels.c)
target_compile_definitions(cubby_bench PRIVATE BENCH_HAS_COOK)
