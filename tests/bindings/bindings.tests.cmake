# The C side of the bindings' benchmarks. ci/web and ci/python run their tests.
add_executable(native_batch ${CMAKE_CURRENT_LIST_DIR}/native_batch.c)
cubby_target_options(native_batch)
target_link_libraries(native_batch PRIVATE cubby::runtime)
