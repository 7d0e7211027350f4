target_sources(cubby_bench PRIVATE load.c load_json.c)
target_compile_definitions(cubby_bench PRIVATE BENCH_HAS_LOAD)
