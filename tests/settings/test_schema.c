#include "tests/support/suite.h"

#include "tests/settings/examples.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_SKIPPED = 77,
};

START_TEST(the_schema_agrees_with_the_reader)
{
    const char *files = full_settings;
    const char *expected = "True\n";
    for (size_t i = 0; i < COOK_LENGTH(faults) - BEYOND_THE_SCHEMA; i++) {
        files = test_format("%s\n%s", files, faults[i][0]);
        expected = test_format("%sFalse\n", expected);
    }
    write_text("validate.py", "import json, jsonschema, sys\n"
                              "schema = json.load(open(sys.argv[1]))\n"
                              "jsonschema.Draft202012Validator.check_schema(schema)\n"
                              "for line in open(sys.argv[2]):\n"
                              "    print(jsonschema.Draft202012Validator(schema).is_valid(json.loads(line)))\n");
    const command_result result =
        run_shell(NULL, "/usr/bin/python3 validate.py '%s' '%s'", project_path("formats/schemas/cubby.schema.json"),
                  write_quoted("files", files));
    ck_assert_str_eq(result.output, expected);
}
END_TEST

void add_tests(TCase *tests)
{
    if (system("/usr/bin/python3 -c 'import jsonschema' 2> /dev/null") != 0) { // NOLINT(cert-env33-c)
        fputs("Skipped: python3-jsonschema is not installed.\n", stderr);
        exit(EXIT_SKIPPED);
    }
    tcase_add_test(tests, the_schema_agrees_with_the_reader);
}
