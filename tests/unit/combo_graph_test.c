#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/routes/graph.h"
#include "tests/support/fight.h"
#include "tests/support/random_pack.h"
#include "tests/unit/studying.h"

/* Frame n is tick n - 1. The jab hits on tick 5, and the dummy acts again on tick 18, or on 14
 * after a block. The strong hits 8 ticks after it starts, so from frame f its gap is f - 10, or f
 * - 6. */
#define JAB_HIT "{type: hit, frame: 6, damage: 1, hitstun: 13, blockstun: 9}"
#define STRONG "frames: 24, timeline: [{type: hit, frame: 9, damage: 3, hitstun: 20, blockstun: 5}]"

/* A boxer whose jab has these fields and this item, and whose strong has those fields. */
static const char *boxer(const char *jab, const char *item, const char *strong)
{
    return text_printf("skills:\n"
                       "  jab: {fps: 60, frames: 15, buttons: [a], %s timeline: [" JAB_HIT
                       ", %s]}\n"
                       "  strong: {fps: 60, %s " STRONG "}\n"
                       "  sway: {fps: 60, frames: 9, buttons: [c]}\n"
                       "characters: {boxer: {facing: target, attributes: {hp: 9, move_speed: 0},\n"
                       "                     skills: [jab, strong, sway]}}\n",
                       jab, item, strong);
}

#define LINK(more) "{type: link, from: 6, to: 14, skill: strong, " more "}"

typedef json_t *Answer(const RoutesRequest *request, const Library *library, Problems *problems);

static json_t *ask(Answer *answer, const json_t *pack, RoutesRequest request, const char **error)
{
    const Library library = library_of(pack);
    Problems problems = {0};
    json_t *reply = answer(&request, &library, &problems);
    *error = problems.count ? text_printf("%s", problems.items[0].detail) : "";
    problems_free(&problems);
    return reply ? kept(reply) : NULL;
}

static json_t *answer_to(Answer *answer, const char *pack, RoutesRequest request)
{
    const char *error;
    request.character = "boxer";
    json_t *reply = ask(answer, kept(fight_parse(pack)), request, &error);
    assert_string_equal(error, "");
    return reply;
}

static json_t *edges_of(const char *pack)
{
    return found_at(answer_to(combo_graph, pack, (RoutesRequest){0}), "edges");
}

static json_t *edge_named(const json_t *edges, const char *id)
{
    FOR_EACH_ITEM (i, edge, edges)
        if (strcmp(text_at(edge, "id"), id) == 0)
            return edge;
    fail_msg("no %s in %.3000s", id, dumped(edges));
    return NULL;
}

/* Each frame's gap, or the first letter of why it has none. */
static const char *gaps_of(const json_t *edge, const char *measure)
{
    const char *text = "";
    FOR_EACH_ITEM (i, timing, found_at(found_at(edge, measure), "timings"))
        text = value_at(timing, "gap") ? text_printf("%s%g", text, number_at(timing, "gap"))
                                       : text_printf("%s%c", text, text_at(timing, "result")[0]);
    return text;
}

static void a_link_has_its_gap_on_each_frame(void **state)
{
    (void)state;
    const json_t *edges = edges_of(boxer("", LINK("button: b"), ""));
    assert_json(edges,
                "[{id: jab/link1/strong, kind: link, from: jab, to: strong, input: b, window: "
                "{from: 6, to: 14}, pointer: /skills/jab/timeline/1, on_hit: {gap: 0, frame: "
                "7}, on_block: {gap: 1, frame: 7}}]");
    assert_string_equal(gaps_of(found_at(edges, "0"), "on_hit"), "e00001234");
    assert_string_equal(gaps_of(found_at(edges, "0"), "on_block"), "e12345678");
}

static void a_gap_is_in_frames_and_without_hitstop(void **state)
{
    (void)state;
    const char *pack = boxer("", LINK("button: b"), "");
    RoutesRequest request = {.overrides = flow("{/skills/jab/timeline/0/hitstop: 7}")};
    assert_string_equal(
        gaps_of(found_at(answer_to(combo_graph, pack, request), "edges.0"), "on_hit"), "e00001234");
    /* Frame 6 now has a second tick, which comes after the hit. Only that one beats a guard. */
    request.overrides = flow("{/skills/jab/fps: 30, /skills/strong/fps: 30}");
    const json_t *edge = found_at(answer_to(combo_graph, pack, request), "edges.0");
    assert_string_equal(gaps_of(edge, "on_hit"), "000001234");
    assert_string_equal(gaps_of(edge, "on_block"), "012345678");
}

static void an_outcome_decides_what_is_measured(void **state)
{
    (void)state;
    const json_t *edge = found_at(edges_of(boxer("", LINK("button: b, outcome: hit"), "")), "0");
    assert_string_equal(gaps_of(edge, "on_hit"), "f00001234");
    assert_json(edge, "{outcome: [hit], on_block: null}");
    assert_json(edges_of(boxer("", LINK("button: b, outcome: block"), "")),
                "[{on_hit: null, on_block: {gap: 1}}]");
}

/* Both follow-ups wait for `free` on frame 12. A late press goes on counting past the end. */
static void a_rhythm_combo_is_pressed_early_and_late(void **state)
{
    (void)state;
    const json_t *edges =
        edges_of(boxer("markers: {branch: 9, free: 12}, combo: {button: a, early: strong, late: "
                       "strong, open_for: 3},",
                       "{type: sound, frame: 1, name: x}", ""));
    assert_json(edges, "[{kind: early, window: {from: 1, to: 8}, pointer: /skills/jab/combo/early},"
                       " {kind: late, window: {from: 9, to: 18}}]");
    assert_string_equal(gaps_of(found_at(edges, "0"), "on_hit"), "2222222");
    assert_string_equal(gaps_of(found_at(edges, "1"), "on_hit"), "2222345678");
}

static void cancels_afters_and_casts_are_edges(void **state)
{
    (void)state;
    const char *cue = "{type: sound, frame: 1, name: x}";
    const json_t *edges = edges_of(boxer("", cue, "buttons: [b], cancels: [{from: 9, to: 12}],"));
    assert_string_equal(gaps_of(edge_named(edges, "jab/cancels0/strong"), "on_hit"), "0012");
    assert_json(edge_named(edges, "sway/cancels0/strong"),
                "{pointer: /skills/strong/cancels/0, on_hit: {gap: null, note: sway has no hit.}}");

    edges = edges_of(boxer("", cue, "buttons: [b], after: [jab], after_within: 3,"));
    assert_json(edges, "[{kind: after, window: {from: 16, to: 18}}]");
    assert_string_equal(gaps_of(found_at(edges, "0"), "on_hit"), "678");

    edges = edges_of(boxer("", "{type: cast, frame: 12, skill: strong}", "after: [jab],"));
    assert_json(edges, "[{kind: cast, input: null, on_hit: {gap: 2}}]");
    edges = edges_of(boxer("", "{type: cast, frame: 1, skill: strong}", ""));
    assert_json(edges, "[{kind: cast, on_hit: {gap: null}}]");
}

/* The jab's own next hit is 5 ticks after its start, so from frame f its gap is f - 13. */
static void what_needs_no_link_is_listed_for_one_skill_only(void **state)
{
    (void)state;
    const char *pack =
        boxer("markers: {free: 10},", "{type: sound, frame: 1, name: x}", "buttons: [b],");
    assert_json(edges_of(pack), "[]");
    const json_t *edges =
        found_at(answer_to(combo_graph, pack, (RoutesRequest){.skill = "jab"}), "edges");
    assert_json(edges,
                "[{id: jab/free/jab, pointer: null, window: {from: 10, to: null}}, {to: strong}, "
                "{to: sway}]");
    assert_string_equal(gaps_of(found_at(edges, "0"), "on_hit"), "00001");
    assert_string_equal(gaps_of(found_at(edges, "1"), "on_hit"), "01");
}

/* After the first hit the strong is late at once. The second, on tick 11, holds until tick 31. */
static void a_later_hit_may_close_the_gap(void **state)
{
    (void)state;
    const char *pack =
        boxer("cancelable: true,", "{type: hit, frame: 12, hitstun: 20}", "buttons: [b],");
    const RoutesRequest request = {.skill = "jab",
                                   .overrides = flow("{/skills/jab/timeline/0/hitstun: 7}")};
    assert_json(edge_named(found_at(answer_to(combo_graph, pack, request), "edges"),
                           "jab/cancelable/strong"),
                "{on_hit: {gap: 0, frame: 13}}");
}

static void a_long_window_is_tried_to_its_end(void **state)
{
    (void)state;
    const char *pack =
        boxer("", "{type: link, from: 1, to: 300, skill: strong, button: b, outcome: hit}", "");
    const RoutesRequest request = {
        .overrides = flow("{/skills/jab/frames: 300, /skills/jab/timeline/0/frame: 250}")};
    assert_json(found_at(answer_to(combo_graph, pack, request), "edges"),
                "[{on_hit: {gap: 0, frame: 251}}]");
}

static void a_mark_before_the_blow_hides_no_gap(void **state)
{
    (void)state;
    const RoutesRequest request = {
        .pack = flow("{buffs: {mark: {duration: 9s}}}"),
        .overrides =
            flow("{/skills/strong/timeline/-: {type: buff, frame: 1, buff: mark, who: target}}")};
    const json_t *graph = answer_to(combo_graph, boxer("", LINK("button: b"), ""), request);
    assert_string_equal(gaps_of(found_at(graph, "edges.0"), "on_hit"), "e00001234");
}

static void a_condition_that_fails_on_the_dummy_is_assumed(void **state)
{
    (void)state;
    const json_t *edge =
        found_at(edges_of(boxer("", LINK("button: b, when: target.airborne"), "")), "0");
    assert_json(edge, "{when: target.airborne, on_hit: {gap: 0}}");
    assert_contains(text_at(edge, "on_hit.assumes"), "the conditions hold");
    edge = found_at(edges_of(boxer("", LINK("button: b, when: target.stunned"), "")), "0");
    assert_null(value_at(edge, "on_hit.assumes"));
}

static void a_request_chooses_the_distance_and_the_rules(void **state)
{
    (void)state;
    const char *pack = boxer("", LINK("button: b"), "");
    const double far = 5;
    RoutesRequest request = {.distance = &far,
                             .overrides =
                                 flow("{/skills/jab/timeline/0/shape: {kind: sphere, radius: 2}}")};
    assert_json(found_at(answer_to(combo_graph, pack, request), "edges.0.on_hit"),
                "{gap: null, distance: 5, note: jab does not reach the dummy.}");
    request = (RoutesRequest){.rules = flow("{hitstun: raw - 4}")};
    assert_string_equal(
        gaps_of(found_at(answer_to(combo_graph, pack, request), "edges.0"), "on_hit"), "e12345678");
}

static void armor_opens_the_gap_unless_it_is_broken(void **state)
{
    (void)state;
    const char *pack = boxer("", LINK("button: b"), "");
    RoutesRequest request = {
        .opponent = "ogre",
        .pack = flow("{characters: {ogre: {attributes: {hp: 2, super_armor: 2}}}}")};
    assert_json(found_at(answer_to(combo_graph, pack, request), "edges.0"), "{on_hit: {gap: 9}}");
    request.overrides = flow("{/skills/jab/timeline/0/armor_break: 2}");
    assert_json(found_at(answer_to(combo_graph, pack, request), "edges.0"), "{on_hit: {gap: 0}}");
}

/* The charge begins before the jab. After a jab with a motion of its own, there is no time for it.
 */
static void motions_take_their_time(void **state)
{
    (void)state;
    const char *charged = "buttons: [b], motion: '[4]6', charge_time: 40,";
    const char *pack = boxer("", LINK(""), charged);
    assert_json(edges_of(pack), "[{input: '[4]6 b', on_hit: {gap: 0}}]");
    const char *edge = "jab/link1/strong";
    const json_t *played = answer_to(combo_route, pack, (RoutesRequest){.edges = {&edge, 1}});
    assert_null(strstr(dumped(found_at(played, "run.pack.scenarios.inline.inputs")), "cast"));
    assert_json(events_like(replay_of(found_at(played, "run")), "{type: skill_start}"),
                "[{skill: jab, tick: 40}, {skill: strong, tick: 46}]");
    assert_json(edges_of(boxer("motion: '236',", LINK(""), charged)),
                "[{problem: There is no time to make the input for strong by then.}]");
}

/* The combo has the button until frame 45. A jab from frame f has a gap of f - 13. */
static void a_skill_follows_itself_once_its_combo_has_closed(void **state)
{
    (void)state;
    const char *pack =
        boxer("markers: {branch: 8, free: 10}, combo: {button: a, late: strong, open_for: 30},",
              "{type: sound, frame: 1, name: x}", "");
    const json_t *graph = answer_to(combo_graph, pack, (RoutesRequest){.skill = "jab"});
    assert_json(edge_named(found_at(graph, "edges"), "jab/free/jab"),
                "{window: {from: 46}, on_hit: {gap: 33, frame: 46}}");
}

static void a_lasting_area_leaves_the_best_frame_among_the_timings(void **state)
{
    (void)state;
    const char *pack = boxer(
        "", "{type: area, frame: 1, area: {shape: {kind: sphere, radius: 1}, duration: 5s}}", "");
    const json_t *graph = answer_to(combo_graph, pack, (RoutesRequest){.skill = "jab"});
    const json_t *edge = edge_named(found_at(graph, "edges"), "jab/end/jab");
    assert_json(edge, "{on_hit: {gap: 3, frame: 16}}");
    assert_json(found_at(edge, "on_hit.timings.0"), "{frame: 16, gap: 3}");
    assert_json(found_at(edge, "on_hit.timings.119"), "{frame: 135, gap: 122}");
}

static const char *warnings_of(const char *pack)
{
    Problems problems = {0};
    assert_true(pack_check(kept(fight_parse(pack)), NULL, &problems));
    const char *lines = "";
    for (int i = 0; i < problems.count; i++)
        lines =
            text_printf("%s%s: %s\n", lines, problems.items[i].pointer, problems.items[i].detail);
    problems_free(&problems);
    return lines;
}

static void a_route_that_no_input_takes_is_named(void **state)
{
    (void)state;
    static const char cue[] = "{type: sound, frame: 1, name: x}";
    static const struct {
        const char *jab, *item, *strong, *place, *why;
    } dead[] = {
        {"", LINK(""), "", "jab/timeline/1", "no button starts it"},
        {"", cue, "after: [jab],", "strong/after/0", "no button starts it"},
        {"", cue, "cancels: [{skills: [jab]}],", "strong/cancels/0", "no button starts it"},
        {"", LINK("button: b"), "buttons: [b], after: [sway],", "jab/timeline/1", "does not have"},
        {"", LINK("button: b, when: 1 > 2"), "", "jab/timeline/1", "always false"},
        {"", "{type: link, from: 2, to: 5, skill: strong, button: b, outcome: hit}", "",
         "jab/timeline/1", "has none by frame 5"},
        {"markers: {branch: 1}, combo: {button: a, early: strong},", cue, "", "jab/combo/early",
         "no press is early"},
        {"markers: {branch: 3}, combo: {button: b, late: sway},", LINK("button: b"), "",
         "jab/timeline/1", "takes a press of \"b\" first"},
        {"", "{type: link, from: 6, to: 9, skills: [sway, strong], button: b}", "",
         "jab/timeline/1", "always starts \"sway\""},
        {"", cue, "buttons: [a], after: [jab],", "strong/after/0", "always starts \"jab\""},
    };
    for (size_t i = 0; i < sizeof dead / sizeof *dead; i++) {
        const char *pack = boxer(dead[i].jab, dead[i].item, dead[i].strong);
        assert_contains(
            warnings_of(pack),
            text_printf("/skills/%s: no input takes the route from \"jab\" to \"strong\"",
                        dead[i].place));
        assert_contains(warnings_of(pack), dead[i].why);
        const char *problems = "";
        FOR_EACH_ITEM (k, edge, edges_of(pack))
            if (member_text(edge, "problem"))
                problems = text_printf("%s%s", problems, member_text(edge, "problem"));
        assert_contains(problems, dead[i].why);
    }
    assert_string_equal(warnings_of(boxer("", LINK("button: b"), "")), "");
}

/* Only playing shows that the hit comes after the input of the window's last frame. */
static void playing_finds_more_of_them(void **state)
{
    (void)state;
    const char *pack =
        boxer("", "{type: link, frame: 6, skill: strong, button: b, outcome: hit}", "");
    assert_string_equal(warnings_of(pack), "");
    assert_json(edges_of(pack), "[{problem: No input starts strong on any frame of the window.}]");
    pack = boxer("", "{type: link, from: 6, to: 14, skills: [sway, strong]}", "buttons: [c],");
    assert_json(edge_named(edges_of(pack), "jab/link1/strong"),
                "{problem: The input for strong starts sway instead.}");
}

static void a_follow_up_is_played_by_its_way_in(void **state)
{
    (void)state;
    const char *pack = boxer("", LINK("button: b"), "");
    RoutesRequest request = {.overrides = flow("{/skills/strong/timeline/-: {type: link, from: 20, "
                                               "to: 24, skill: jab}}")};
    /* The strong's stun ends on its tick 28, and the jab from frame f hits on tick f + 4. */
    const json_t *edge = found_at(answer_to(combo_graph, pack, request), "edges.1");
    assert_json(edge, "{from: strong, on_hit: {via: [jab]}}");
    assert_string_equal(gaps_of(edge, "on_hit"), "00001");
    const char *edges[] = {"jab/link1/strong", "strong/link1/jab"};
    request.edges = (Names){edges, 2};
    request.frame = 24;
    assert_json(
        answer_to(combo_route, pack, request),
        "{whole: true, steps: [{skill: jab, tick: 0, hit: 5, gap: null}, {skill: strong, tick: "
        "6, hit: 14, gap: 0}, {skill: jab, tick: 29, hit: 34, gap: 1}]}");

    const char *error;
    request.character = "boxer";
    edges[1] = edges[0];
    assert_null(ask(combo_route, kept(fight_parse(pack)), request, &error));
    assert_contains(error, "this edge leaves \"jab\", but the one before it leads to \"strong\"");
    edges[1] = "strong/link7/jab";
    assert_null(ask(combo_route, kept(fight_parse(pack)), request, &error));
    assert_contains(error, "the graph has no edge");
}

static const json_t *first_event(const json_t *replay, const char *like)
{
    return json_array_get(events_like(replay, like), 0);
}

/* The steps of a route must be what its scenario's events tell, and its gap the edge's. */
static const char *replays_alike(const json_t *document, RoutesRequest request, const json_t *edge)
{
    const char *error, *id = text_at(edge, "id");
    const json_t *measure = json_object_get(edge, request.guard ? "on_block" : "on_hit");
    request.edges = (Names){&id, 1};
    const json_t *played = measure && json_is_integer(json_object_get(measure, "gap"))
                               ? ask(combo_route, document, request, &error)
                               : NULL;
    if (!played)
        return NULL;
    const json_t *replay = replay_of(found_at(played, "run")), *last = NULL;
    FOR_EACH_ITEM (i, step, found_at(played, "steps")) {
        last = step;
        if (!first_event(replay,
                         text_printf("{type: skill_start, actor: attacker, tick: %g, skill: '%s'}",
                                     number_at(step, "tick"), text_at(step, "skill"))))
            return text_printf("%s does not start step %zu", id, i);
    }
    const bool lands =
        first_event(replay, text_printf("{tick: %g, skill: '%s'}", number_at(last, "hit"),
                                        text_at(last, "skill"))) ||
        first_event(replay, text_printf("{tick: %g, actor: dummy}", number_at(last, "hit")));
    const bool freed = first_event(
        replay, text_printf("{type: stun_end, actor: dummy, tick: %g}", number_at(last, "hit")));
    if (!lands || !json_equal(json_object_get(last, "gap"), json_object_get(measure, "gap")) ||
        (freed && number_at(last, "gap") == 0))
        return text_printf("%s has %s, but plays as %s", id, dumped(measure), dumped(last));
    return NULL;
}

static const char *every_route_replays(const json_t *document)
{
    FOR_EACH_MEMBER (id, character, json_object_get(document, "characters")) {
        const char *error;
        RoutesRequest request = {id, .skill = json_string_value(value_at(character, "skills.0"))};
        const json_t *graph = ask(combo_graph, document, request, &error);
        FOR_EACH_ITEM (i, edge, json_object_get(graph, "edges")) {
            request.guard = i % 3 == 2;
            const char *fault = replays_alike(document, request, edge);
            if (fault)
                return fault;
        }
    }
    return NULL;
}

static void the_routes_of_random_packs_replay(void **state)
{
    (void)state;
    random_pack_check(every_route_replays, "", 15);
}

/* Plays a route against a dummy that, once the first skill has landed, starts a skill on each tick
 * on which it can. Gives how many it starts between the two hits. */
static int twitches_in(const json_t *played, int tick_rate)
{
    const int count = (int)count_at(played, "steps");
    const double landed = number_at(played, text_printf("steps.%d.hit", count - 2));
    const double end = number_at(played, text_printf("steps.%d.hit", count - 1));
    json_t *run = found_at(played, "run");
    json_object_set(found_at(run, "pack.skills"), "twitch",
                    flow(text_printf("{fps: %d, frames: 1}", tick_rate)));
    json_object_update(
        found_at(run, "pack.scenarios.inline.actors.1.character"),
        flow(text_printf("{skills: [twitch], policy: [{cast: twitch, when: time > %g}]}", landed)));
    const json_t *replay = replay_of(run);
    double start = landed;
    FOR_EACH_ITEM (i, hit, events_like(replay, "{type: hit, target: dummy}"))
        start = number_at(hit, "tick") < end ? number_at(hit, "tick") : start;
    int twitches = 0;
    FOR_EACH_ITEM (i, twitch, events_like(replay, "{type: skill_start, actor: dummy}"))
        twitches += number_at(twitch, "tick") > start && number_at(twitch, "tick") <= end;
    return twitches;
}

/* Gives how many gaps it has checked. */
static int check_gaps_by_twitching(const json_t *pack, RoutesRequest request, double fps)
{
    const char *error;
    const json_t *graph = ask(combo_graph, pack, request, &error);
    const int tick_rate = (int)number_at(graph, "tick_rate");
    int checked = 0;
    FOR_EACH_ITEM (i, edge, found_at(graph, "edges")) {
        const char *id = text_at(edge, "id");
        request.edges = (Names){&id, 1};
        FOR_EACH_ITEM (k, timing,
                       value_at(edge, request.guard ? "on_block.timings" : "on_hit.timings")) {
            if (!value_at(timing, "gap") || (i + k) % 3)
                continue;
            request.frame = (int32_t)number_at(timing, "frame");
            const int ticks = twitches_in(ask(combo_route, pack, request, &error), tick_rate);
            if (ceil(ticks * fps / tick_rate) != number_at(timing, "gap"))
                fail_msg("%s has %s, but the dummy acts on %d ticks", id, dumped(timing), ticks);
            checked++;
        }
    }
    return checked;
}

static void a_gap_is_the_time_in_which_the_dummy_can_start_a_skill(void **state)
{
    (void)state;
    const json_t *action = kept(fight_parse(file_read("examples/action/pack.yaml", NULL)));
    const json_t *fighter = kept(fight_parse(file_read("examples/fighter/pack.yaml", NULL)));
    for (int guard = 0; guard < 2; guard++) {
        const RoutesRequest duelist = {"duelist", "first_cut", .guard = guard};
        const RoutesRequest wren = {"wren", "wren.5L", .guard = guard};
        assert_true(check_gaps_by_twitching(action, duelist, 30) > 20);
        assert_true(check_gaps_by_twitching(fighter, wren, 60) > 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_has_its_gap_on_each_frame),
        cmocka_unit_test(a_gap_is_in_frames_and_without_hitstop),
        cmocka_unit_test(an_outcome_decides_what_is_measured),
        cmocka_unit_test(a_rhythm_combo_is_pressed_early_and_late),
        cmocka_unit_test(cancels_afters_and_casts_are_edges),
        cmocka_unit_test(what_needs_no_link_is_listed_for_one_skill_only),
        cmocka_unit_test(a_later_hit_may_close_the_gap),
        cmocka_unit_test(a_long_window_is_tried_to_its_end),
        cmocka_unit_test(a_skill_follows_itself_once_its_combo_has_closed),
        cmocka_unit_test(a_lasting_area_leaves_the_best_frame_among_the_timings),
        cmocka_unit_test(a_mark_before_the_blow_hides_no_gap),
        cmocka_unit_test(a_condition_that_fails_on_the_dummy_is_assumed),
        cmocka_unit_test(a_request_chooses_the_distance_and_the_rules),
        cmocka_unit_test(armor_opens_the_gap_unless_it_is_broken),
        cmocka_unit_test(motions_take_their_time),
        cmocka_unit_test(a_route_that_no_input_takes_is_named),
        cmocka_unit_test(playing_finds_more_of_them),
        cmocka_unit_test(a_follow_up_is_played_by_its_way_in),
        cmocka_unit_test(a_gap_is_the_time_in_which_the_dummy_can_start_a_skill),
        cmocka_unit_test(the_routes_of_random_packs_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
