/* `combos`: a task for each of the plan's "openers", on the document that it has as "stage". */
#include "api/document/members.h"
#include "api/report/report.h"
#include "api/study/kinds/combo_warnings.h"
#include "api/study/kinds/findings.h"
#include "api/study/kinds/usual_rules.h"
#include "api/study/planner.h"

#include <inttypes.h>

enum { TRIES_MAX = 100000000, WALL_SIZE = 100 };

typedef struct CombosRequest {
    StudyRequest study;
    const char *character, *opponent;
    const json_t *rules;
    bool corner;
    int32_t max_length, max_tries;
} CombosRequest;

static const Field fields[] = {
    {"character", &FIELD_ID, AT(CombosRequest, character), "Whose skills are searched.", REQUIRED,
     .kind = KIND_CHARACTERS},
    {"opponent", &FIELD_ID, AT(CombosRequest, opponent),
     "Takes the hits, and punishes; the same character by default.", .kind = KIND_CHARACTERS},
    {"rules", &FIELD_ID_OR_DEFINITION, AT(CombosRequest, rules),
     "For combo scaling and the like; by default those of the character's scenarios.",
     .kind = KIND_RULES},
    {"corner", &FIELD_BOOLEAN, AT(CombosRequest, corner), "Puts a wall behind the opponent.",
     .fallback = "false"},
    {"max_length", &FIELD_WHOLE, AT(CombosRequest, max_length), "The most skills in a combo.",
     .fallback = "8", RANGE(2, COMBO_LENGTH_MAX)},
    {"max_tries", &FIELD_WHOLE, AT(CombosRequest, max_tries),
     "The most casts tried after each opener.", .fallback = "50000", RANGE(1, TRIES_MAX)},
    {OVERRIDES_ROW(StudyRequest)},
    {INCLUDE(study_pack_record)},
};

/* Gives the actor a copy of its character, as a training mode has it: with no policy, and with
 * full resources. */
static json_t *train(const Stage *stage, json_t *actor)
{
    json_t *character = json_deep_copy(
        pack_definition(stage->document, KIND_CHARACTERS, member_text(actor, "character")));
    json_object_set_new(actor, "character", character);
    character_remove_player(character);
    FOR_EACH_MEMBER (name, resource, json_object_get(character, "resources"))
        json_object_del(resource, "start");
    return character;
}

/* The opponent gets the attributes and resources that were assumed for the spare actor. Its hp is
 * restored after every hit, so that a knock-out cannot hide a loop. */
static void prepare(const Stage *stage)
{
    train(stage, stage->attacker);
    json_t *opponent = train(stage, stage->defender);
    json_t *actors = json_object_get(stage->scenario, "actors");
    const json_t *spare = json_object_get(json_array_get(actors, 2), "character");
    json_object_update_missing(member_object(opponent, "attributes"),
                               json_object_get(spare, "attributes"));
    json_object_update_missing(member_object(opponent, "resources"),
                               json_object_get(spare, "resources"));
    json_array_remove(actors, 2);

    json_t *triggers = json_pack("[{ss s[{ss ss}]}]", "on", "struck", "do", "type", "heal",
                                 "amount", "self.max_hp - self.hp");
    json_array_extend(triggers, json_object_get(opponent, "triggers"));
    json_object_set_new(opponent, "triggers", triggers);
}

/* Fills in the plan's request, so that it shows what was searched. */
static bool complete_request(Planner *planner)
{
    const CombosRequest *request = (const CombosRequest *)planner->request;
    json_t *shown = planner->shown;
    const int errors_before = planner->problems->errors;
    json_object_update_new(
        shown, json_pack("{si si sb ss}", "max_length", request->max_length, "max_tries",
                         request->max_tries, "corner", request->corner, "opponent",
                         request->opponent ? request->opponent : request->character));
    Overlay overlay;
    overlay_begin(&overlay, json_object_get(shown, "pack"), &planner->library);
    overlay_has(&overlay, shown, "character", KIND_CHARACTERS, planner->problems);
    if (request->opponent)
        overlay_has(&overlay, shown, "opponent", KIND_CHARACTERS, planner->problems);
    if (json_is_string(request->rules))
        overlay_has(&overlay, shown, "rules", KIND_RULES, planner->problems);
    else if (!request->rules)
        usual_rules_choose(planner);
    return planner->problems->errors == errors_before;
}

/* Warns of the definitions as they were written, since the stage's characters are altered copies.
 */
static void warn_of_pack(Planner *planner, const Stage *stage)
{
    json_auto_t *used = json_copy(stage->document);
    json_object_del(used, "scenarios");
    planner_warn_of_definitions(planner, used, &planner->whole_library, used);
}

static json_t *opponents_armor(const Stage *stage)
{
    world_step(stage->world);
    return report_number(world_attribute(stage->world, DEFENDER, ATTRIBUTE_SUPER_ARMOR));
}

static void plan(Planner *planner)
{
    if (!complete_request(planner))
        return;
    const json_t *request = planner->shown;
    json_t *scenario =
        json_pack("{si so* sO* s[{ss sO} {ss sO} {ss s{s{si}}}]}", "duration", PACK_TICKS_MAX,
                  "tick_rate", usual_tick_rate(planner), "rules", json_object_get(request, "rules"),
                  "actors", "id", "attacker", "character", json_object_get(request, "character"),
                  "id", "opponent", "character", json_object_get(request, "opponent"), "id",
                  "spare", "character", "attributes", "hp", 1);
    Stage stage;
    if (stage_open(&stage, request, scenario, NULL, &planner->library, planner->problems)) {
        warn_of_pack(planner, &stage);
        prepare(&stage);
        json_t *skills = json_object_get(json_object_get(stage.attacker, "character"), "skills");
        if (json_array_size(skills) == 0)
            planner_refuse(planner, "/character", "\"%s\" has no skills",
                           member_text(request, "character"));
        else if (stage_compile(&stage))
            json_object_update_new(
                planner->plan, json_pack("{so so so sO sO si}", "attacks", combo_attacks(&stage),
                                         "no_input", combo_skills_without_input(&stage), "armor",
                                         opponents_armor(&stage), "stage", stage.document,
                                         "openers", skills, "tick_rate", stage.pack->tick_rate));
    }
    stage_free(&stage);
}

static void schedule(Study *study, StudyPart *part)
{
    FOR_EACH_ITEM (i, opener, part->rounds == 0 ? json_object_get(study->plan, "openers") : NULL)
        study_add_task(study, json_pack("{sO}", "opener", opener), 1);
}

static bool add_wall_behind(Stage *stage, Vec place)
{
    const double back =
        place.z + stage->pack->match->actors.items[DEFENDER].character->radius + 0.02;
    json_object_set_new(stage->scenario, "arena",
                        json_pack("{s[{ss s[iio] s[iio]}]}", "solids", "kind", "box", "min",
                                  -WALL_SIZE, 0, report_number(back), "max", WALL_SIZE, WALL_SIZE,
                                  report_number(back + 1)));
    return stage_compile(stage);
}

static json_t *do_task(const json_t *plan, const StudyRequest *study, const json_t *task,
                       Problems *problems)
{
    const CombosRequest *request = (const CombosRequest *)study;
    ComboSearch search = {.max_length = request->max_length, .max_tries = request->max_tries};
    Stage stage;
    stage_copy(&stage, json_object_get(plan, "stage"), problems);
    stage.skill_id = member_text(task, "opener");
    json_t *finding = NULL;
    Vec place;
    Trial trial;
    const bool compiled = stage_compile(&stage);
    const bool sets_up = compiled && skill_sets_up(stage.skill);
    if (sets_up)
        place = stage_nearest_place(&stage);
    const bool opens = sets_up ? stage_try(&stage, place, &trial)
                               : compiled && skill_first_threat(stage.skill) != NONE &&
                                     stage_try_ahead(&stage, &place, &trial);
    if (!opens)
        finding = problems->errors > 0 ? NULL : json_object();
    else if (!request->corner || add_wall_behind(&stage, place))
        finding = findings_search(&stage, &search);
    /* A set-up reports only its infinites, since the attacks that follow it open their own combos.
     */
    if (sets_up || !opens) {
        json_object_del(finding, "combos");
        json_object_del(finding, "on_block");
        json_object_set_new(finding, "not_opening", json_string(stage.skill_id));
    }
    stage_free(&stage);
    return finding;
}

static size_t length_of(const json_t *combo)
{
    return json_array_size(json_object_get(combo, "skills")) +
           json_array_size(json_object_get(combo, "loop"));
}

/* Ranks by most damage, and then by fewest skills. Equal combos keep their order. */
static void insert_ranked(json_t *list, json_t *combo)
{
    size_t place = json_array_size(list);
    for (; place > 0; place--) {
        const json_t *before = json_array_get(list, place - 1);
        const double lead = member_number(before, "damage") - member_number(combo, "damage");
        if (lead > 0 || (lead == 0 && length_of(before) <= length_of(combo)))
            break;
    }
    json_array_insert(list, place, combo);
}

static json_t *ranked(const json_t *findings, const char *key)
{
    json_t *all = json_array();
    FOR_EACH_ITEM (i, finding, findings)
        FOR_EACH_ITEM (k, combo, json_object_get(finding, key))
            insert_ranked(all, combo);
    return all;
}

/* Keeps the shortest way into each loop. */
static json_t *distinct_infinites(json_t *infinites)
{
    json_auto_t *seen = json_array();
    for (size_t i = 0; i < json_array_size(infinites);) {
        const json_t *infinite = json_array_get(infinites, i);
        const json_t *loop = json_object_get(infinite, "loop");
        const json_t *skills = json_object_get(infinite, "skills");
        json_t *key = json_array_size(loop) > 0
                          ? json_deep_copy(loop)
                          : json_pack("[O]", json_array_get(skills, json_array_size(skills) - 1));
        items_sort(key, items_by_bytes);
        if (items_find(seen, key) >= 0)
            json_array_remove(infinites, i);
        else
            i++;
        json_array_append_new(seen, key);
    }
    return infinites;
}

static json_t *result(const Study *study, const StudyPart *part)
{
    (void)part;
    json_t *on_block = json_array();
    json_t *not_opening = json_array();
    json_int_t tries = 0;
    bool exhaustive = true;
    FOR_EACH_ITEM (i, finding, study->findings) {
        tries += member_whole(finding, "tries");
        exhaustive &=
            json_is_object(finding) && !json_is_false(json_object_get(finding, "exhaustive"));
        json_array_append(not_opening, json_object_get(finding, "not_opening"));
        if (json_is_object(json_object_get(finding, "on_block")))
            json_array_append(on_block, json_object_get(finding, "on_block"));
    }
    json_t *combos = ranked(study->findings, "combos");
    while (json_array_size(combos) > COMBOS_KEPT)
        json_array_remove(combos, json_array_size(combos) - 1);

    json_t *pack = json_copy(json_object_get(study->plan, "stage"));
    json_object_del(pack, "scenarios");
    const CombosRequest *request = (const CombosRequest *)study->request;
    json_t *found = json_pack("{ss ss sb si si}", "character", request->character, "opponent",
                              request->opponent, "corner", request->corner, "max_length",
                              request->max_length, "max_tries", request->max_tries);
    json_object_update_new(
        found, json_pack("{sb sI so so so so sO? sb so}", "exhaustive", exhaustive, "tries", tries,
                         "combos", combos, "infinites",
                         distinct_infinites(ranked(study->findings, "infinites")), "on_block",
                         on_block, "not_opening", not_opening, "rules", request->rules, "cut_short",
                         any_finding_has(study, "cut_short", json_true()), "pack", pack));
    if (member_number(study->plan, "armor") > 0)
        json_object_set(found, "opponent_armor", json_object_get(study->plan, "armor"));
    return found;
}

/* A new list of rows for the "combos" or the "infinites", each with its replay. */
static json_t *finding_rows(const json_t *result, const char *list, const char *finding)
{
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, found, json_object_get(result, list)) {
        json_auto_t *skills = json_copy(json_object_get(found, "skills"));
        json_array_extend(skills, json_object_get(found, "loop"));
        json_auto_t *chain = items_join(skills, " › ");
        json_t *title = json_sprintf("%s's %s: %s", member_text(result, "character"), finding,
                                     json_string_value(chain));
        const bool walks = json_is_true(json_object_get(found, "walks"));
        json_array_append_new(
            rows,
            members_with(found, json_pack("{ss ss* s[{so sO}]}", "finding", finding, "how",
                                          walks ? "walking forward" : NULL, "replays", "title",
                                          title, "scenario", json_object_get(found, "scenario"))));
    }
    return rows;
}

/* A new list with a row for each punish, and for each move that has none. */
static json_t *on_block_rows(const json_t *moves)
{
    json_t *rows = json_array();
    FOR_EACH_ITEM (i, move, moves) {
        const char *skill = member_text(move, "skill");
        const json_t *punishes = json_object_get(move, "punishes");
        json_t *replays = json_array();
        json_auto_t *row = json_pack(
            "{ss s[s] so sO so}", "finding", "on_block", "skills", skill, "blocked",
            json_sprintf("%s%s", skill,
                         json_is_true(json_object_get(move, "crouching")) ? " (crouching)" : ""),
            "advantage", json_object_get(move, "advantage"), "replays", replays);
        FOR_EACH_ITEM (k, punish, punishes) {
            const char *answer = member_text(punish, "skill");
            json_t *damage = json_object_get(punish, "damage");
            json_array_append_new(replays,
                                  json_pack("{so ss so sO}", "title",
                                            json_sprintf("%s punishes %s", answer, skill), "label",
                                            answer, "note", value_text(damage), "scenario",
                                            json_object_get(punish, "scenario")));
            json_array_append_new(rows, members_with(row, json_pack("{ss sO}", "punished_by",
                                                                    answer, "damage", damage)));
        }
        if (json_array_size(punishes) == 0)
            json_array_append(rows, row);
    }
    return rows;
}

static void say_coverage(const json_t *result, TableWriter *writer)
{
    json_auto_t *others = items_join(json_object_get(result, "not_opening"), ", ");
    if (json_string_length(others) > 0)
        tables_say(writer, "No combo opens with %s.", json_string_value(others));
    const json_t *rules = json_object_get(result, "rules");
    if (rules) /* Release 1.0.0 did not store them. */
        tables_say(writer, "Opponent: %s. Rules: %s. Place: %s.", member_text(result, "opponent"),
                   json_is_string(rules)          ? json_string_value(rules)
                   : json_object_size(rules) == 0 ? "the default ones"
                                                  : "inline",
                   json_is_true(json_object_get(result, "corner"))
                       ? "the corner"
                       : "open ground; the option `corner` searches at a wall");
    if (json_object_get(result, "opponent_armor"))
        tables_say(writer,
                   "The opponent has super armor of level %g, so only a hit with so much "
                   "`armor_break` stuns it.",
                   member_number(result, "opponent_armor"));
    const bool infinite = json_array_size(json_object_get(result, "infinites")) > 0;
    tables_say(
        writer,
        "%s%sThe search %s up to %" PRId64
        " skills, without jumps or held buttons. Casts tried: %" PRId64 ".",
        infinite || json_array_size(json_object_get(result, "combos")) > 0 ? "" : "No true combo. ",
        infinite ? "" : "No infinite was found. ",
        !json_is_true(json_object_get(result, "exhaustive"))
            ? "used up its tries, and was NOT exhaustive"
        : json_is_true(json_object_get(result, "cut_short"))
            ? "left longer combos unfinished, and looked only at those of"
            : "was exhaustive",
        member_whole(result, "max_length"), member_whole(result, "tries"));
}

static void tables(const json_t *result, TableWriter *writer)
{
    static const TableColumn combos[] = {
        {"damage", "damage", .type = CELL_BAR},
        {"hits", "hits", .type = CELL_NUMBER},
        {"combo", "skills", .type = CELL_SEQUENCE},
        {"", "replays", .type = CELL_REPLAYS},
        {0},
    };
    static const TableColumn infinites[] = {
        {"infinite loop", "loop", .type = CELL_SEQUENCE, .blank = "(the opponent never recovers)"},
        {"reached by", "skills", .type = CELL_SEQUENCE, .blank = ""},
        {"how", "how", .blank = "on the spot", .optional = true},
        {"", "replays", .type = CELL_REPLAYS},
        {0},
    };
    static const TableColumn on_block[] = {
        {"blocked", "blocked", .key = true},
        {"advantage", "advantage", .type = CELL_SIGNED},
        {"punished by", "replays", .type = CELL_REPLAYS, .blank = "(safe)"},
        {0},
    };
    static const TableColumn csv[] = {
        {"finding", "finding", .type = CELL_TEXT},
        {"skills", "skills", .type = CELL_SEQUENCE},
        {"hits", "hits", .type = CELL_NUMBER},
        {"loop", "loop", .type = CELL_SEQUENCE},
        {"advantage", "advantage", .type = CELL_NUMBER},
        {"punished_by", "punished_by", .type = CELL_TEXT},
        {"damage", "damage", .type = CELL_NUMBER},
        {0},
    };
    tables_add(writer,
               &(TableForm){"Combos", .columns = combos, .csv = csv,
                            .empty = "No skill leads into another before the opponent can act."},
               finding_rows(result, "combos", "combo"));
    tables_add(
        writer,
        &(TableForm){"Infinites", .columns = infinites, .csv = csv, .empty = "None was found."},
        finding_rows(result, "infinites", "infinite"));
    tables_add(writer,
               &(TableForm){"On block", .columns = on_block, .csv = csv,
                            .empty = "No skill can be blocked."},
               on_block_rows(json_object_get(result, "on_block")));
    say_coverage(result, writer);
}

const StudyKind study_combos = {
    .name = "combos",
    .request = {.help = "What are a character's best combos, its infinites and its unsafe moves?",
                FIELDS(fields),
                .size = sizeof(CombosRequest)},
    .plan = plan,
    .schedule = schedule,
    .result = result,
    .tables = tables,
    .do_task = do_task,
    .add_warnings = combo_add_warnings,
};
