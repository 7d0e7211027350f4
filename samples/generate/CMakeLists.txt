add_executable(sample_generate main.c)
cubby_target_options(sample_generate)
target_link_libraries(sample_generate PRIVATE cubby::cook)

add_test(NAME samples.generate COMMAND sample_generate dungeon moria)
set_tests_properties(samples.generate PROPERTIES PASS_REGULAR_EXPRESSION "#.*@.*px from the spawn to the goal")
