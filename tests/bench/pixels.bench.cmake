target_sources(cubby_bench PRIVATE pixels.c)
target_compile_definitions(cubby_bench PRIVATE
    BENCH_HAS_PIXELS BENCH_PYGAME_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/pixels_pygame.py")
target_link_libraries(cubby_bench PRIVATE ZLIB::ZLIB)
