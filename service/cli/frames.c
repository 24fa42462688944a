#include "api/frames/frames.h"
#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/pack/compile.h"
#include "api/table/table.h"
#include "service/cli/cli.h"
#include "service/cli/options.h"

static const Usage usage = {
    "PACK... [OPTION...]",
    "Measures every skill's frame data, by casting it at a dummy.",
    "  spar frames examples/starter\n"
    "  spar frames examples/action --character colossus --dodger duelist\n",
    1,
    -1,
};

/* The owner of each skill. With a `character`, only that one's skills have one. */
static json_t *owners_among(const json_t *pack, const char *character)
{
    if (!character)
        return frames_owners(pack, NULL, NULL);
    json_auto_t *alone = json_copy((json_t *)pack);
    json_object_set_new(
        alone, "characters",
        json_pack("{sO}", character, pack_definition(pack, KIND_CHARACTERS, character)));
    return frames_owners(alone, NULL, NULL);
}

/* By id, for the skills that can be measured. `request` has all but the skill and its caster. */
static json_t *measure_all(const Packs *packs, const char *character, FramesRequest request,
                           Problems *problems)
{
    json_auto_t *owners = owners_among(packs->merged, character);
    json_t *all = json_object();
    FOR_EACH_MEMBER (id, skill, json_object_get(packs->merged, "skills")) {
        const json_t *owner = json_object_get(owners, id);
        request.skill = id;
        request.character = owner ? owner : json_null();
        if (owner || !character)
            json_object_set_new(all, id, frames_measure(&request, &packs->library, problems));
    }
    return all;
}

static bool has_character(const Packs *packs, const char *option, const char *id)
{
    if (!id || pack_definition(packs->merged, KIND_CHARACTERS, id))
        return true;
    Suggestion near = {.given = id};
    FOR_EACH_MEMBER (known, character, json_object_get(packs->merged, "characters"))
        suggestion_offer(&near, known);
    if (near.best)
        cli_fail("%s: there is no character \"%s\"; did you mean \"%s\"?", option, id, near.best);
    else
        cli_fail("%s: there is no character \"%s\"", option, id);
    return false;
}

static void print_table(const json_t *all)
{
    static const TableColumn columns[] = {
        {"skill", "skill", .type = CELL_TEXT},
        {"fps", "fps", .type = CELL_NUMBER},
        {"startup", "startup", .type = CELL_NUMBER},
        {"first active", "first_active", .type = CELL_NUMBER},
        {"active", "active", .type = CELL_NUMBER},
        {"recovery", "recovery", .type = CELL_NUMBER},
        {"total", "total", .type = CELL_NUMBER},
        {"free", "free", .type = CELL_NUMBER, .blank = "", .optional = true},
        {"on hit", "on_hit", .type = CELL_SIGNED},
        {"on block", "on_block", .type = CELL_SIGNED},
        {"on hit at end", "on_hit_at_end", .type = CELL_SIGNED, .blank = "", .optional = true},
        {"on block at end", "on_block_at_end", .type = CELL_SIGNED, .blank = "", .optional = true},
        {"damage", "damage", .type = CELL_NUMBER},
        {"note", "note", .blank = ""},
        {0},
    };
    json_t *rows = members_as_items(all, "skill");
    FOR_EACH_ITEM (i, row, rows) {
        json_t *note = json_object_iter_value(json_object_iter(json_object_get(row, "notes")));
        json_auto_t *assumed = value_text(json_object_get(row, "assumed"));
        if (note)
            json_object_set(row, "note", note);
        else if (json_object_size(json_object_get(row, "assumed")) > 0)
            json_object_set_new(row, "note",
                                json_sprintf("assumes %s", json_string_value(assumed)));
    }
    tables_add(&(TableWriter){TABLES_TEXT, .out = stdout},
               &(TableForm){"Frame data", .columns = columns}, rows);
}

/* Such as "left, right", or "3 to 9, 14". */
static json_t *listed(const json_t *items)
{
    json_t *text = json_string("");
    FOR_EACH_ITEM (i, item, items) {
        const json_int_t first = json_integer_value(json_array_get(item, 0)),
                         last = json_integer_value(json_array_get(item, 1));
        json_auto_t *before = text;
        json_auto_t *part = json_is_string(item) ? json_incref(item)
                            : first == last      ? json_sprintf("%lld", first)
                                                 : json_sprintf("%lld to %lld", first, last);
        text = json_sprintf("%s%s%s", json_string_value(before), i ? ", " : "",
                            json_string_value(part));
    }
    return text;
}

static void print_dodges_of(TableWriter *writer, const char *skill, const json_t *dodges)
{
    static const TableColumn columns[] = {
        {"dodge", "dodge", .grouped = true},
        {"stick", "stick", .type = CELL_TEXT},
        {"works from frames", "frames", .type = CELL_TEXT},
        {0},
    };
    tables_heading(writer, "%s lands on frame %d, from %g m", skill,
                   (int)member_whole(dodges, "lands"), member_number(dodges, "distance"));
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, way, json_object_get(dodges, "ways")) {
        const json_t *frames = json_object_get(way, "frames");
        const char *own = member_text(way, "skill");
        if (json_array_size(frames) > 0)
            json_array_append_new(rows, json_pack("{ss so so}", "dodge",
                                                  own ? own : member_text(way, "by"), "stick",
                                                  listed(json_object_get(way, "directions")),
                                                  "frames", listed(frames)));
    }
    tables_add(writer, &(TableForm){"Dodges", .columns = columns}, rows);
    if (json_is_true(json_object_get(dodges, "undodgeable")))
        tables_say(writer, "It cannot be dodged: no one walk, roll, jump or skill of %s gets away.",
                   member_text(dodges, "dodger"));
    else
        tables_say(writer, "The last dodge that works leaves %.0f ms to react.",
                   1000 * member_number(dodges, "time_to_react"));
}

static void print_dodges(const json_t *all)
{
    TableWriter writer = {TABLES_TEXT, .out = stdout};
    FOR_EACH_MEMBER (id, data, all) {
        const json_t *dodges = json_object_get(data, "dodges");
        if (json_is_object(dodges)) {
            print_dodges_of(&writer, id, dodges);
        } else if (!json_is_null(json_object_get(data, "damage"))) {
            tables_heading(&writer, "%s", id);
            tables_say(&writer, "No dodge was tried: %s.",
                       member_text(json_object_get(data, "notes"), "dodges"));
        }
    }
}

/* Those of the packs, and then those that the casts met. */
static void print_warnings(json_t *all, const Packs *packs)
{
    Problems problems = {0};
    pack_check(packs->merged, NULL, &problems);
    FOR_EACH_MEMBER (id, data, all) {
        const Pointer skill = definition_place(KIND_SKILLS, id);
        FOR_EACH_ITEM (i, message, json_object_get(data, "warnings"))
            problems_add(&problems, SEVERITY_WARNING, skill.text, "%s", json_string_value(message));
    }
    fflush(stdout);
    packs_print_problems(packs, &problems, SEVERITY_WARNING, stderr);
    problems_free(&problems);
}

int command_frames(int argc, const char **argv)
{
    static int as_json;
    static const char *character, *dodger, *distance_text;
    static struct poptOption options[] = {
        {"character", 0, POPT_ARG_STRING, &character, 0,
         "Only this character's skills, as it casts them", "ID"},
        {"dodger", 0, POPT_ARG_STRING, &dodger, 0, "Also find when this character can dodge each",
         "ID"},
        {"distance", 0, POPT_ARG_STRING, &distance_text, 0, "How far away the dummy stands",
         "METRES"},
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "Print a JSON object by id", NULL},
        POPT_TABLEEND,
    };
    const Arguments paths = cli_parse(argc, argv, &usage, options);
    Packs packs;
    int status = EXIT_BAD_INPUT;
    const double distance =
        distance_text ? options_number("--distance", distance_text, 0, FRAMES_DISTANCE_MAX) : 0;
    const FramesRequest request = {.distance = distance_text ? &distance : NULL, .dodger = dodger};
    if (packs_load(&packs, paths.items, paths.count) &&
        has_character(&packs, "--character", character) &&
        has_character(&packs, "--dodger", dodger)) {
        Problems problems = {0};
        json_auto_t *all = measure_all(&packs, character, request, &problems);
        if (as_json)
            cli_print_json(all);
        else if (json_object_size(all) > 0)
            print_table(all);
        else if (problems.errors == 0)
            puts(character ? "That character has no skills." : "The packs have no skills.");
        if (dodger && !as_json)
            print_dodges(all);
        print_warnings(all, &packs);
        status = problems.errors > 0 ? options_refuse(&problems, &packs, NULL) : EXIT_OK;
        problems_free(&problems);
    }
    packs_free(&packs);
    return status;
}
