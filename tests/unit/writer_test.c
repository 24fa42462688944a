#include "api/report/writer.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

static void assert_written(Writer *writer, const char *expected)
{
    assert_string_equal(text_printf("%.*s", (int)writer->size, writer->bytes), expected);
    free(writer->bytes);
}

static void writes_numbers_as_short_as_they_are(void **state)
{
    (void)state;
    static const int64_t thousandths[] = {0, 1, -1, 10, 100, 1000, -1500, 1001, 120000, INT64_MIN};
    Writer writer = {0};
    for (size_t i = 0; i < sizeof thousandths / sizeof *thousandths; i++)
        write_decimal(&writer, NULL, thousandths[i], 3);
    assert_written(&writer, "0,0.001,-0.001,0.01,0.1,1,-1.5,1.001,120,-9223372036854775.808");
}

static void escapes_a_users_text_in_keys_and_values(void **state)
{
    (void)state;
    Writer writer = {0};
    write_open(&writer, NULL, '{');
    write_key(&writer, "a\"b");
    write_open(&writer, NULL, '[');
    write_text(&writer, NULL, "ends in [");
    write_text(&writer, NULL, "\\\n\x1b旋");
    write_text(&writer, NULL, "");
    write_text(&writer, NULL, NULL);
    write_close(&writer, ']');
    write_flag(&writer, "on", true);
    write_close(&writer, '}');
    assert_written(&writer,
                   "{\"a\\\"b\":[\"ends in [\",\"\\\\\\n\\u001B旋\",\"\",null],\"on\":true}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_numbers_as_short_as_they_are),
        cmocka_unit_test(escapes_a_users_text_in_keys_and_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
