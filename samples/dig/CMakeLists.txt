add_executable(sample_dig main.c)
cubby_target_options(sample_dig)
target_link_libraries(sample_dig PRIVATE cubby::cook)

add_test(NAME samples.dig COMMAND sample_dig)
set_tests_properties(samples.dig PROPERTIES
    PASS_REGULAR_EXPRESSION "ray stops at y = 10, and the ball rests at y = 5\n.*ray stops at y = 17, and the ball rests at y = 12\n")
