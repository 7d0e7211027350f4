add_executable(cubby_demo demo.c)
cubby_target_options(cubby_demo)
set_target_properties(cubby_demo PROPERTIES OUTPUT_NAME demo)
target_link_libraries(cubby_demo PRIVATE cubby::runtime)
