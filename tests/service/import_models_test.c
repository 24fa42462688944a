/* Models through the command and the route, where a child process reads them. */
#include "tests/service/support/costly.h"
#include "tests/support/fbx.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static const char *example(void)
{
    return file_read(FBX_EXAMPLE, NULL);
}

/* assimp follows this circle of parents until its stack is full. */
static const char *crashing(void)
{
    return text_replaced(example(), "C: \"OO\",2,1", "C: \"OO\",2,1\nC: \"OO\",1,2");
}

/* assimp cuts this turn into steps of 179 degrees, and never gets to its end. */
static const char *endless(void)
{
    return text_replaced(example(), "22.5", "1e30");
}

static void the_command_reads_the_meta_beside_the_model(void **state)
{
    (void)state;
    const Outcome paired =
        SPAR("import", FBX_EXAMPLE, "--bone", "hand.R", "--clip", "follow*", "--scale", "2");
    assert_string_equal(paired.err, "1 clip imported, 0 left out\n");
    assert_contains(paired.out, "\"follow_through\"");
    assert_contains(paired.out, "2.8,");
    const char *pack = temp_file("pack.json", paired.out);
    assert_int_equal(SPAR("validate", pack).status, 0);
    assert_contains(SPAR("import", FBX_EXAMPLE, "--bone", "hand.L", "--into", pack).out,
                    "\"hand.R\"");

    const Outcome alone = SPAR("import", temp_file("cut.fbx", example()));
    assert_contains(alone.out, "\"cut\"");
    assert_null(strstr(alone.out, "\"Hit\""));
    const Outcome only_meta = SPAR("import", FBX_EXAMPLE ".meta");
    assert_contains(only_meta.out, "\"Hit\"");
    assert_null(strstr(only_meta.out, "\"root\""));
    assert_int_equal(SPAR("import", FBX_EXAMPLE, "--bone", "hand").status, 2);
}

static void the_command_outlives_a_crash_of_assimp(void **state)
{
    (void)state;
    const Outcome outcome = SPAR("import", temp_file("a.fbx", crashing()));
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "a.fbx: it is damaged in a way that crashed the model reader");
}

static const char *field(const char *name, const char *content)
{
    return text_printf(
        "--edge\r\nContent-Disposition: form-data; name=\"%s\"; filename=\"x\"\r\n\r\n%s\r\n", name,
        content);
}

static json_t *post_form(long status, const Instance *instance, const char *query, const char *body)
{
    return EXPECT(status, instance, "POST", text_printf("/v1/import?name=slash.fbx%s", query), body,
                  strlen(body), LIST_OF("Content-Type: multipart/form-data; boundary=edge"));
}

static void the_route_takes_the_pair_and_keeps_what_a_clip_has(void **state)
{
    const char *file = field("file", example()),
               *meta = field("meta", file_read(FBX_EXAMPLE ".meta", NULL));
    json_t *reply = post_form(200, *state, "&bone=hand.R&clip=slash",
                              text_printf("%s%s--edge--\r\n", meta, file));
    assert_has(reply, "{'animations': ['slash', 'follow_through'], 'warnings': []}");
    assert_string_equal(json_string_value(json_array_get(json_object_get(reply, "joints"), 0)),
                        "root");
    EXPECT(404, *state, "GET", "/v1/clips/follow_through");

    reply = EXPECT(200, *state, "POST", "/v1/import?name=slash.fbx&bone=hand.L", example(),
                   strlen(example()));
    const json_t *clip =
        json_object_get(json_object_get(json_object_get(reply, "pack"), "clips"), "slash");
    assert_has(clip, "{'events': [{'frame': 3, 'name': 'Hit'}]}");
    assert_int_equal(json_object_size(json_object_get(clip, "bones")), 2);

    post_form(400, *state, "", text_printf("%s--edge--\r\n", meta));
    post_form(400, *state, "", text_printf("%s%s--edge--\r\n", file, file));
    post_form(400, *state, "", text_printf("%s%s--edge--\r\n", file, field("other", "x")));
    post_form(400, *state, "", text_printf("%s%.300s", file, meta));
}

static Answer post_model(const Instance *instance, const char *name, const char *bytes, size_t size)
{
    return instance_call(
        instance, CALL("POST", text_printf("/v1/import?store=false&name=%s", name), bytes, size));
}

static void a_model_that_crashes_or_swells_assimp_leaves_the_service_whole(void **state)
{
    (void)state;
    Instance instance = instance_with_limits("work_bytes=67108864");
    const Answer swollen = post_model(&instance, "a.fbx", endless(), strlen(endless()));
    assert_int_equal(swollen.status, 413);
    assert_has(swollen.json, "{'limit': 'work_bytes'}");
    /* The circle may use up the memory before the stack. */
    const Answer circular = post_model(&instance, "a.fbx", crashing(), strlen(crashing()));
    assert_true(circular.status == 413 || circular.status == 422);
    assert_int_equal(post_model(&instance, "a.fbx", example(), strlen(example())).status, 200);
    instance_stop(&instance);
}

/* assimp searches all the nodes for each channel of a node that has a matrix. */
static void a_model_that_keeps_assimp_busy_meets_the_limit_on_time(void **state)
{
    (void)state;
    const char *text = file_read("examples/import/lunge.gltf", NULL);
    text = text_replaced(text, "{\"name\": \"hips\"}",
                         text_printf("%s, {\"matrix\": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}",
                                     repeated("{}", 19997)));
    text = text_replaced(
        text, "\"channels\": [",
        text_printf("\"channels\": [%s,",
                    repeated("{\"sampler\": 0, \"target\": {\"node\": 19999, \"path\": \"scale\"}}",
                             50000)));
    Instance instance = instance_with_limits("work_seconds=1");
    EXPECT_LIMIT("work_seconds", &instance, "POST", "/v1/import?name=a.gltf", text, strlen(text));
    instance_stop(&instance);
}

static void every_damaged_fbx_gets_an_answer(void **state)
{
    (void)state;
    enum { TRIES = 10 };
    Instance instance = instance_with_limits("work_bytes=67108864,work_seconds=5");
    size_t sizes[2] = {strlen(example())};
    const char *const forms[] = {example(), fbx_binary(example(), &sizes[1])};
    uint64_t random = 1;
    for (size_t i = 0; i < TRIES; i++) {
        const size_t size = sizes[i % 2];
        const Answer cut =
            post_model(&instance, "a.fbx", forms[i % 2], 1 + (size - 20) * i / TRIES);
        assert_true(cut.status == 400 || cut.status == 422);
        char *bytes = memcpy((char *)text_printf("%*s", (int)size, ""), forms[i % 2], size);
        for (int k = 0; k < 3; k++) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            bytes[(random >> 33) % size] = (char)(random >> 24);
        }
        const long status = post_model(&instance, "a.fbx", bytes, size).status;
        assert_true(status == 200 || status == 400 || status == 413 || status == 422);
    }
    instance_stop(&instance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_reads_the_meta_beside_the_model),
        cmocka_unit_test(the_command_outlives_a_crash_of_assimp),
        TEST_WITH_SERVICE(the_route_takes_the_pair_and_keeps_what_a_clip_has),
        cmocka_unit_test(a_model_that_crashes_or_swells_assimp_leaves_the_service_whole),
        cmocka_unit_test(a_model_that_keeps_assimp_busy_meets_the_limit_on_time),
        cmocka_unit_test(every_damaged_fbx_gets_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
