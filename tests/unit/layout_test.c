/* A skill's layout, as docs/api.md describes it. */
#include "api/document/members.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

#include <stdio.h>

static const char clips[] =
    "clips: {swing: {frames: 10, events: [{name: cut, frame: 2}, {name: cut, frame: 6},"
    "                                     {name: bs, frame: 9}]}}";

/* Each span on a line, as "kind pointer:name from-to [from_source to_source]". */
static void check_layout(const char *skill, bool follows_clip, const char *expected)
{
    const Library library = library_of(yaml(clips));
    Problems problems = {0};
    json_t *layout = pack_skill_layout(yaml(skill), &library, &problems);
    assert_string_equal(problems_listed(&problems), "");
    char text[4096] = "";
    size_t length = 0, i;
    const json_t *span;
    json_array_foreach (json_object_get(layout, "spans"), i, span)
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "%s %s%s%s %d-%d [%s %s]\n",
                             member_text(span, "kind"), member_text(span, "pointer"),
                             *member_text(span, "name") ? ":" : "", member_text(span, "name"),
                             (int)member_whole(span, "from"), (int)member_whole(span, "to"),
                             member_text(span, "from_source"), member_text(span, "to_source"));
    assert_string_equal(text, expected);
    assert_true(json_object_get(layout, "follows_clip") == json_boolean(follows_clip));
    json_decref(layout);
}

static void test_each_edge_names_its_source(void **state)
{
    (void)state;
    check_layout("{startup: 6, active: 3, frames: 21, markers: {a~b: hj, commit: 4, last: end},"
                 " timeline: [{type: hit, during: active}, {type: hit, during: active, who: self},"
                 "            {type: armor, from: start, to: a~b}, {type: armor, frame: 12}]}",
                 false,
                 "phase /startup:startup 1-6 [ /startup]\n"
                 "phase /active:active 7-9 [/startup /active]\n"
                 "phase /recovery:recovery 10-21 [/active /frames]\n"
                 "marker /markers/commit:commit 4-4 [/markers/commit /markers/commit]\n"
                 "marker /markers/a~0b:a~b 4-4 [/markers/commit /markers/commit]\n"
                 "marker /markers/last:last 21-21 [/frames /frames]\n"
                 "window /timeline/0 7-9 [/startup /active]\n"
                 "moment /timeline/1 7-7 [/startup /startup]\n"
                 "window /timeline/2 1-4 [ /markers/a~0b]\n"
                 "window /timeline/3 12-12 [/timeline/3/frame /timeline/3/frame]\n");
}

static void test_a_clip_gives_the_length_and_its_events(void **state)
{
    (void)state;
    check_layout("{clip: swing, drive: action, startup: 1, markers: {free: 8},"
                 " timeline: [{type: sound, name: a, frame: cut}]}",
                 true,
                 "phase /startup:startup 1-1 [ /startup]\n"
                 "phase /active:active 2-1 [/startup /active]\n"
                 "phase /recovery:recovery 2-10 [/active /clip]\n"
                 "event :cut 2-2 [ ]\n"
                 "event :cut 6-6 [ ]\n"
                 "marker /markers/free:free 8-8 [/markers/free /markers/free]\n"
                 "moment /timeline/0 2-2 [ ]\n"
                 "moment /timeline/0 6-6 [ ]\n");
}

static void test_the_events_of_a_phases_clip_count_from_that_phase(void **state)
{
    (void)state;
    check_layout("{drive: action, phases: [{name: wait, frames: 5}, {name: go, clip: swing}],"
                 " timeline: [{type: armor, from: free, to: end}]}",
                 false,
                 "phase /phases/0:wait 1-5 [ /phases/0/frames]\n"
                 "phase /phases/1:go 6-15 [/phases/0/frames /phases/1/clip]\n"
                 "event :cut 7-7 [/phases/0/frames /phases/0/frames]\n"
                 "event :cut 11-11 [/phases/0/frames /phases/0/frames]\n"
                 "event :free 14-14 [/phases/0/frames /phases/0/frames]\n"
                 "window /timeline/0 14-15 [/phases/0/frames /phases/1/clip]\n");
}

static void test_a_skill_with_errors_is_laid_out_as_far_as_it_can_be_read(void **state)
{
    (void)state;
    check_layout("{drive: action, clip: missing, frames: 3, speeed: 1, markers: {far: 40, odd: []},"
                 " phases: [7, {name: a, frames: soon}, {name: b, frames: 4}],"
                 " timeline: [{type: hit, during: b, damage: '2 +'}, {type: hit, during: a}, 5,"
                 "            {type: buff, buff: missing, frame: far}, {type: what, frame: 1},"
                 "            {type: armor, from: 2, to: nowhere}, {type: armor, frame: 1e30}]}",
                 false,
                 "phase /phases/0 1-0 [ /phases/0/frames]\n"
                 "phase /phases/1:a 1-0 [/phases/0/frames /phases/1/frames]\n"
                 "phase /phases/2:b 1-4 [/phases/1/frames /phases/2/frames]\n"
                 "marker /markers/far:far 40-40 [/markers/far /markers/far]\n"
                 "window /timeline/0 1-4 [/phases/1/frames /phases/2/frames]\n"
                 "moment /timeline/3 40-40 [/markers/far /markers/far]\n"
                 "window /timeline/5 2-2 [/timeline/5/from /phases/1/frames]\n");
    check_layout("{phases: none, timeline: [{type: sound, frame: end}]}", false,
                 "moment /timeline/0 1-1 [ ]\n");
}

static void test_only_an_object_is_a_skill(void **state)
{
    (void)state;
    Problems problems = {0};
    assert_null(pack_skill_layout(yaml("[1]"), NULL, &problems));
    assert_contains(problems_listed(&problems), "a skill is an object");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_edge_names_its_source),
        cmocka_unit_test(test_a_clip_gives_the_length_and_its_events),
        cmocka_unit_test(test_the_events_of_a_phases_clip_count_from_that_phase),
        cmocka_unit_test(test_a_skill_with_errors_is_laid_out_as_far_as_it_can_be_read),
        cmocka_unit_test(test_only_an_object_is_a_skill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
