/* What the program prints stays text, and a log that nobody reads blocks nothing. */
#include "api/table/table.h"
#include "api/table/visible.h"
#include "service/base/buffer.h"
#include "tests/service/support/instance.h"
#include "tests/support/program.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* ESC, the C1 code CSI, a right-to-left override, a carriage return and a line feed, in YAML. */
#define CONTROLS "\\e[2J\\x9b\\u202e\\r\\n!"
#define SHOWN "\\u001b[2J\\u009b\\u202e\\u000d\\u000a!"
#define OVERRIDE "\xe2\x80\xae" // NOLINT(misc-misleading-bidirectional)

static const char *filtered(const char *text)
{
    VisibleFilter filter = {.keeps_layout = true};
    char out[256] = "";
    int length = 0;
    for (; *text; text++)
        length += visible_put(&filter, (unsigned char)*text, out + length);
    return text_printf("%.*s", length, out);
}

static void only_controls_and_stray_bytes_are_changed(void **state)
{
    (void)state;
    const char *plain = "a\t\\ é 斬 שלום 🗡\r\n\n";
    assert_string_equal(filtered(plain), plain);
    assert_string_equal(filtered("a\rb\r\r\n\b\x7f"), "a\\u000db\\u000d\r\n\\u0008\\u007f");
    assert_string_equal(filtered("\xc2\x85\xd8\x9c\xe2\x80\xa8\xe2\x81\xa9"),
                        "\\u0085\\u061c\\u2028\\u2069");
    assert_string_equal(filtered("\x9b \xc0\x9b \xe2\x80\x1b \r\x80 \xf8\x90\x80\x80"),
                        "\\x9b \\xc0\\x9b \\xe2\\x80\\u001b \\u000d\\x80 \\xf8\\x90\\x80\\x80");
    assert_string_equal(json_string_value(kept(visible_line("a\n\t\xe2"))), "a\\u000a\\u0009\\xe2");
}

static void assert_harmless(Outcome outcome)
{
    const char *all = text_printf("%s%s", outcome.out, outcome.err);
    assert_null(strpbrk(all, "\033\r"));
    assert_null(strstr(all, "\xc2\x9b"));
    assert_null(strstr(all, OVERRIDE));
    assert_null(strstr(all, "\n!"));
    assert_contains(all, "u202e");
}

static const char *pack_described_as(const char *description)
{
    return temp_file(
        "pack.yaml",
        text_printf("skills: {\"cut\\u202e\": {frames: 3, description: \"%s\"}}\n"
                    "characters: {c: {attributes: {hp: 9}, skills: [\"cut\\u202e\"]}}\n"
                    "scenarios: {bout: {duration: 9, actors: [{id: \"a\\u202e\", character: c},"
                    " {id: b, character: c, position: [0, 0, 2]}]}}\n",
                    description));
}

static void no_command_prints_a_packs_controls(void **state)
{
    (void)state;
    const char *old = pack_described_as("plain"), *new = pack_described_as(CONTROLS);
    const char *wrong = temp_file("wrong.yaml", "skills: {s: {frames: 3, \"" CONTROLS "\": 1}}");
    assert_contains(SPAR("validate", wrong).err, SHOWN);
    assert_contains(SPAR("diff", old, new).out, SHOWN);
    assert_harmless(SPAR("validate", wrong));
    assert_harmless(SPAR("serve", "--port", "0", "--data", temp_folder(), wrong));
    assert_harmless(SPAR("diff", old, new));
    assert_harmless(SPAR("diff", old, new, "--markdown"));
    assert_harmless(SPAR("frames", new));
    assert_harmless(SPAR("run", new));
    assert_harmless(SPAR("balance", new, "--runs", "1"));
    assert_harmless(
        SPAR("import", temp_file("moves.csv", "move,startup,total\nx,\033" OVERRIDE ",9\n")));
}

static void json_keeps_its_meaning(void **state)
{
    (void)state;
    const Outcome outcome =
        SPAR("diff", pack_described_as("plain"), pack_described_as(CONTROLS), "--json");
    assert_harmless(outcome);
    assert_string_equal(
        text_at(kept(json_loads(outcome.out, 0, NULL)), "definitions.0.fields.0.new"),
        "\033[2J\xc2\x9b" OVERRIDE "\r\n!");
}

static void markdown_has_no_markup_of_a_packs(void **state)
{
    (void)state;
    Buffer text = {0};
    TableWriter writer = {TABLES_MARKDOWN, .out = buffer_open(&text)};
    tables_heading(&writer, "<b>");
    tables_say(&writer, "- [a](http://www.b) @c\n# d");
    tables_say(&writer, "    1. e");
    tables_say(&writer, "1.5 s");
    fclose(writer.out);
    assert_string_equal(text.bytes, "### \\<b\\>\n\n"
                                    "\\- \\[a\\](http\\://www\\.b) \\@c\\\\u000a\\# d\n"
                                    "1\\. e\n1.5 s\n");
    buffer_free(&text);
}

/* Gives the end of a pipe from which the service's standard error can be read. */
static int start_with_pipe(Instance *spar)
{
    const char *path = text_printf("%s/pipe", temp_folder());
    assert_int_equal(mkfifo(path, 0600), 0);
    const int pipe = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(fcntl(pipe, F_SETPIPE_SZ, 4096) > 0);
    const char *script = "exec \"$0\" serve --port 0 --no-examples --data \"$1\" 2>\"$2\"";
    spar->process =
        process_start(LIST_OF("sh", "-c", script, program_path(), temp_folder(), path), NULL);
    spar->port = (int)strtol(strrchr(process_await(&spar->process, "http://"), ':') + 1, NULL, 10);
    return pipe;
}

static void make_long_lines(const Instance *spar, int count)
{
    for (int i = 0; i < count; i++)
        EXPECT(404, spar, "GET", text_printf("/%0400d", i));
}

static void an_unread_log_blocks_nothing_and_counts_what_it_drops(void **state)
{
    (void)state;
    enum { REQUESTS = 1400 }; /* Their lines are more than the queue holds. */
    Instance spar = {0};
    const int pipe = start_with_pipe(&spar);
    make_long_lines(&spar, REQUESTS);

    Buffer log = {0};
    buffer_add_text(&log, "");
    for (int waited = 0; !strstr(log.bytes, "being read\n"); wait_a_little(&waited, "the log")) {
        char block[4096];
        for (ssize_t size; (size = read(pipe, block, sizeof block)) > 0;)
            buffer_add(&log, block, (size_t)size);
    }
    const long dropped = strtol(strstr(log.bytes, " log: ") + strlen(" log: "), NULL, 10);
    long written = 0;
    for (const char *at = log.bytes; (at = strstr(at, " GET /0")); at++)
        written++;
    assert_int_equal(written + dropped, REQUESTS);
    assert_contains(instance_call(&spar, CALL("GET", "/metrics")).body,
                    text_printf("\nspar_log_dropped_lines_total %ld\n", dropped));
    buffer_free(&log);

    make_long_lines(&spar, 200);
    instance_stop(&spar);
    close(pipe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_controls_and_stray_bytes_are_changed),
        cmocka_unit_test(no_command_prints_a_packs_controls),
        cmocka_unit_test(json_keeps_its_meaning),
        cmocka_unit_test(markdown_has_no_markup_of_a_packs),
        cmocka_unit_test(an_unread_log_blocks_nothing_and_counts_what_it_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
