#include "tests/service/support/costly.h"

#include "service/base/buffer.h"
#include "tests/service/support/client.h"
#include "tests/service/support/folder.h"

#include <ctype.h>

const char *repeated(const char *item, int count)
{
    const char *mark = strstr(item, "%d");
    const size_t before = mark ? (size_t)(mark - item) : strlen(item);
    Buffer list = {0};
    buffer_add_text(&list, "");
    for (int i = 0; i < count; i++) {
        buffer_add_text(&list, i ? "," : "");
        buffer_add(&list, item, before);
        if (mark) {
            char number[16];
            snprintf(number, sizeof number, "%d", i);
            buffer_add_text(&list, number);
            buffer_add_text(&list, mark + 2);
        }
    }
    const char *text = text_printf("%s", list.bytes);
    buffer_free(&list);
    return text;
}

const char *crowd_of(int actors, const char *duration)
{
    json_t *list = json_array();
    for (int i = 0; i < actors; i++)
        json_array_append_new(list, json_pack("{so ss ss s[iii]}", "id", json_sprintf("a%d", i),
                                              "team", i % 2 ? "odd" : "even", "character", "c",
                                              "position", i % 64 * 2, 0, i / 64 * 2));
    return text_printf("{'duration': %s, 'actors': %s}", duration, dumped(kept(list)));
}

static const char *fight_of(int actors, const char *duration, const char *character)
{
    return text_printf("'scenario': %s, 'pack': {'characters': {'c': %s}}",
                       crowd_of(actors, duration), character);
}

#define WANDERER                                                                                   \
    "{'attributes': {'hp': 100}, 'policy': [{'move': 'toward_target', 'when': 'chance(0.5)'}, "    \
    "{'move': 'away_from_target'}]}"

const char *fight_of_hours(void)
{
    return fight_of(200, "'86400s'", WANDERER);
}

const char *diff_of_hours(void)
{
    return text_printf("{'runs': 1000, 'old': {'characters': {'c': {'attributes': {'hp': 9}}}, "
                       "'scenarios': {'s': %s}}, 'new': {'characters': {'c': " WANDERER "}, "
                       "'scenarios': {'s': %s}}}",
                       crowd_of(200, "'86400s'"), crowd_of(200, "'86400s'"));
}

/* An entry of a policy, which reads a long expression for every actor and chooses nobody. */
static const char *slow_entry(void)
{
    return text_printf("{'move': 'toward_target', 'select': {'from': 'all', 'filter': "
                       "'max(%s) < 0'}}",
                       repeated("target.hp*distance+target.hp*distance+target.hp*distance", 60));
}

const char *fight_of_one_long_tick(void)
{
    return fight_of_one_tick(1000);
}

const char *fight_of_one_tick(int actors)
{
    return fight_of(
        actors, "1",
        text_printf("{'attributes': {'hp': 100}, 'policy': [%s]}", repeated(slow_entry(), 64)));
}

const char *fight_of_a_huge_world(void)
{
    return fight_of(
        4096, "2",
        text_printf("{'attributes': {'hp': 100, %s, %s}, 'reaction_time': 600, 'policy': "
                    "[{'move': 'toward_target', 'when': 'max(%s) + max(%s) < 0'}]}",
                    repeated("'x%d': 1", 64), repeated("'y%d': 1", 64), repeated("target.x%d", 64),
                    repeated("target.y%d", 64)));
}

const char *fight_of_loud_ticks(int size)
{
    char *name = (char *)text_printf("%*s", size, "");
    memset(name, 'x', (size_t)size);
    return text_printf("'pack': {'skills': {'s': {'frames': 1, 'timeline': [{'type': 'sound', "
                       "'frame': 1, 'name': '%s'}]}}}, 'scenario': {'duration': '600s', 'actors': "
                       "[{'id': 'a', 'character': {'attributes': {'hp': 1}, 'skills': ['s'], "
                       "'policy': [{'cast': 's'}]}}]}",
                       name);
}

static const char *slow_pack(const char *meta)
{
    return text_printf(
        "{'skills': {'slow': {'frames': 9000, 'meta': %s, 'timeline': [%s]}}, 'characters': "
        "{'minion': {'attributes': {'hp': 10}, 'policy': [%s]}}}",
        meta,
        repeated("{'type': 'summon', 'frame': 1, 'character': 'minion', 'offset': [%d, 0, 5]}", 64),
        repeated(slow_entry(), 8));
}

const char *slow_skill(void)
{
    return text_printf("'skill': 'slow', 'pack': %s", slow_pack("0"));
}

/* An empty object takes the most memory for its three bytes. */
static const char *filler(int values)
{
    return text_printf("[%s]", repeated("{}", values));
}

static const char *model_with(const char *meta)
{
    return text_printf("{'asset': {'version': '2.0'}, 'extras': %s}", meta);
}

void costly_stock(const Instance *instance, int values)
{
    const char *meta = filler(values);
    EXPECT(200, instance, "POST", "/v1/packs", slow_pack(meta));
    EXPECT(201, instance, "PUT", "/v1/models/large", model_with(meta));
    const char *fight = text_printf(
        "{%s}", fight_of(1000, "20",
                         text_printf("{'attributes': {'hp': 100}, "
                                     "'meta': %s, 'policy': [{'move': 'toward_target'}]}",
                                     meta)));
    instance_simulate(instance, fight);
    instance_simulate(instance, text_printf("{%s, 'overrides': {'/scenario/duration': 100}}",
                                            fight_of_loud_ticks(values / 2)));
    instance_study_result(instance,
                          instance_begin_study(instance, text_printf("{'runs': 1, %s", fight + 1)));
    /* Through the API, each of these would wait for the disk. */
    folder_run_sql(
        instance->data,
        "CREATE TEMP VIEW page AS " COUNT_TO(
            1000) "SELECT n FROM numbers;"
                  "INSERT INTO revisions SELECT 'buffs', 'old', n, '', NULL, NULL, NULL FROM page;"
                  "INSERT INTO models SELECT 'small' || n, '', '{}', NULL FROM page;"
                  "INSERT INTO studies SELECT NULL, FALSE, summary, '', '', NULL FROM studies, "
                  "page");
}

const CostlyRoute *costly_routes(int values)
{
    const char *meta = filler(values);
    const char *pack = requoted(slow_pack(meta));
    const char *skill = requoted(text_printf("{'frames': 1, 'meta': %s}", meta));
    const char *trial = requoted(text_printf("{'skill': 'slow', 'pack': %s}", pack));
    const char *model = requoted(model_with(meta));
    /* The process that reads a model has 16 MiB beside its budget. */
    const char *larger_model = requoted(model_with(filler(values + 300000)));
    const char *fight = requoted(text_printf("{%s, 'overrides': {'/characters/c/meta': %s}}",
                                             fight_of_one_long_tick(), meta));
    const char *diff = requoted(
        text_printf("{'pack': {'buffs': {'large': {'meta': %s}}}, %s", meta, diff_of_hours() + 1));
    const char *changes = text_printf(
        "{\"changes\": [{\"kind\": \"skills\", \"id\": \"large\", \"definition\": %s}]}", skill);
    const CostlyRoute routes[] = {
        {"get /healthz", "/healthz", .status = 200},
        {"get /metrics", "/metrics", .status = 200},
        {"get /v1/openapi.json", "/v1/openapi.json", .status = 200},
        {"get /v1/schema.json", .path = "/v1/schema.json"},
        {"get /v1/feed", "/v1/feed", .status = 101},
        {"get /v1/{kind}", .path = "/v1/skills?full=true"},
        {"get /v1/{kind}/{id}", .path = "/v1/skills/slow"},
        {"put /v1/{kind}/{id}", "/v1/skills/large", .body = skill},
        {"delete /v1/{kind}/{id}", "/v1/skills/slow", .status = 204},
        {"get /v1/{kind}/{id}/revisions", .path = "/v1/buffs/old/revisions?limit=1000"},
        {"delete /v1/revisions", "/v1/revisions?keep=0", .status = 200},
        {"post /v1/packs", "/v1/packs",
         .body = text_printf("{\"skills\": {\"large\": %s}}", skill)},
        {"post /v1/changes", "/v1/changes", .body = changes},
        {"get /v1/export", .path = "/v1/export"},
        {"post /v1/references", "/v1/references", .body = "{}"},
        {"post /v1/import", "/v1/import?name=large.gltf", .body = larger_model},
        {"get /v1/models", .path = "/v1/models?limit=1000"},
        {"get /v1/models/{name}", .path = "/v1/models/large"},
        {"get /v1/models/{name}/root", .path = "/v1/models/large/root"},
        {"put /v1/models/{name}", "/v1/models/other", .body = model},
        {"delete /v1/models/{name}", "/v1/models/large", .status = 204},
        {"get /v1/skills/{id}/frame-data", .path = "/v1/skills/slow/frame-data"},
        {"get /v1/frame-data", .path = "/v1/frame-data"},
        {"post /v1/frame-data", "/v1/frame-data", .body = trial},
        {"post /v1/layout", "/v1/layout", .body = skill},
        {"post /v1/combo-graph", "/v1/combo-graph", .body = trial},
        {"post /v1/combo-route", "/v1/combo-route",
         .body = text_printf("{\"edges\": [\"slow/end/slow\"], %s", trial + 1)},
        {"post /v1/previews", "/v1/previews", .body = trial},
        {"get /v1/simulations", .path = "/v1/simulations"},
        {"post /v1/simulations", "/v1/simulations", .body = fight},
        {"delete /v1/simulations", "/v1/simulations?before=2", .status = 204},
        {"get /v1/simulations/{id}", .path = "/v1/simulations/1"},
        {"delete /v1/simulations/{id}", "/v1/simulations/2", .status = 204},
        {"get /v1/simulations/{id}/events", .path = "/v1/simulations/2/events"},
        {"get /v1/simulations/{id}/pack", .path = "/v1/simulations/1/pack"},
        {"post /v1/simulations/{id}/scenario", "/v1/simulations/1/scenario",
         .body = "{\"id\": \"copy\"}"},
        {"get /v1/simulations/{id}/stream", .path = "/v1/simulations/1/stream"},
        {"get /v1/studies", .path = "/v1/studies?limit=1000"},
        {"post /v1/studies", "/v1/studies", .body = fight},
        {"get /v1/studies/{id}", .path = "/v1/studies/1"},
        {"delete /v1/studies/{id}", "/v1/studies/1", .status = 204},
        {"post /v1/studies/{id}/cancel", .path = "/v1/studies/1/cancel"},
        {"get /v1/studies/{id}/csv", .path = "/v1/studies/1/csv"},
        {"get /v1/studies/{id}/tables", .path = "/v1/studies/1/tables"},
        {"post /v1/diff", "/v1/diff", .body = diff},
        {0},
    };
    return memcpy((char *)text_printf("%*s", (int)sizeof routes, ""), routes, sizeof routes);
}

Call costly_call(const CostlyRoute *route)
{
    static const char *const handshake[] = {HANDSHAKE, NULL};
    char *method =
        (char *)text_printf("%.*s", (int)strcspn(route->operation, " "), route->operation);
    for (char *at = method; *at; at++)
        *at = (char)toupper(*at);
    return (Call){method, route->path, route->body, route->body ? strlen(route->body) : 0,
                  strstr(route->path, "/stream") || route->status == 101 ? handshake : NULL};
}
