set_tests_properties(cli.builds PROPERTIES LABELS project)
