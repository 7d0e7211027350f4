// A host program may set any locale. Pashto's decimal separator is two bytes long, which cJSON cannot cope with.
#define _XOPEN_SOURCE 700
#include "tests/support/suite.h"

#include <locale.h>
#include <stdlib.h>

static void use_pashto(void)
{
    const command_result made = run_shell(NULL, "localedef -i ps_AF -f UTF-8 ./ps_AF.UTF-8");
    ck_assert_msg(made.status == 0, "localedef and its sources are needed: %s", made.errors);
    setenv("LOCPATH", scratch_path("."), 1);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "ps_AF.UTF-8"));
    ck_assert_str_ne(test_format("%.1f", 0.5), "0.5");
}

START_TEST(numbers_are_read_and_written_with_a_point)
{
    const char *sources[] = {
        write_quoted("a.tmj", "{'type':'map','orientation':'orthogonal','width':1,'height':1,'tilewidth':16,'"
                              "tileheight':16,'layers':[{'type':'objectgroup',"
                              "'name':'solid','objects':[{'id':1,'x':0.5,'y':1.25,'width':7.5,'height':2.5e0}]}]}"),
        write_quoted("a.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='16' "
                              "tileheight='16'><objectgroup name='solid'>"
                              "<object id='1' x='0.5' y='1.25' width='7.5' height='2.5'/></objectgroup></map>"),
        write_text("a.obj", "v 0.5 0 0\nv 2.5 0 0\nv 0 2.5 0\nv 0 0 2.5\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n"),
    };
    const cubby_cook_result *plain[COOK_LENGTH(sources)];
    for (size_t i = 0; i < COOK_LENGTH(sources); i++) {
        plain[i] = keep_result(cubby_cook_file(sources[i], NULL));
        open_result(plain[i]);
    }
    use_pashto();
    for (size_t i = 0; i < COOK_LENGTH(sources); i++) {
        const cubby_cook_result *result = keep_result(cubby_cook_file(sources[i], NULL));
        ck_assert_uint_eq(result->blob_size, plain[i]->blob_size);
        ck_assert_mem_eq(result->blob, plain[i]->blob, result->blob_size);
    }
    const char *bad = write_quoted("bad.cubs.json", "{'format':'cubs','version':1.5}");
    assert_contains(expect_diagnostic(keep_result(cubby_cook_file(bad, NULL)), "bad-value")->message, "but is 1.5");
    ck_assert_str_ne(test_format("%.1f", 0.5), "0.5");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_are_read_and_written_with_a_point);
}
