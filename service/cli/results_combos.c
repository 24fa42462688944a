#include "api/document/members.h"
#include "service/cli/results.h"
#include "service/cli/table.h"

#include <inttypes.h>

static void add_skills(Table *table, const json_t *skills, const char *otherwise)
{
    json_t *text = items_join(skills, " > ");
    table_cell(table, "%s", json_array_size(skills) > 0 ? json_string_value(text) : otherwise);
    json_decref(text);
}

static void print_on_block(const json_t *moves)
{
    Table table = table_begin("lrl");
    table_row(&table, "blocked\tadvantage\tpunished by");
    size_t i;
    json_t *move;
    json_array_foreach (moves, i, move) {
        json_t *answers = json_array();
        size_t k;
        json_t *punish;
        json_array_foreach (json_object_get(move, "punishes"), k, punish)
            json_array_append(answers, json_object_get(punish, "skill"));
        json_t *text = items_join(answers, ", ");
        table_row(&table, "%s%s\t%+g\t%s", member_text(move, "skill"),
                  json_is_true(json_object_get(move, "crouching")) ? " (crouching)" : "",
                  member_number(move, "advantage"),
                  json_array_size(answers) > 0 ? json_string_value(text) : "(safe)");
        json_decref(text);
        json_decref(answers);
    }
    table_print(&table, false);
}

void results_print_combos(const json_t *result)
{
    const json_t *combos = json_object_get(result, "combos");
    const json_t *infinites = json_object_get(result, "infinites");
    Table table = table_begin("rrl");
    table_row(&table, "damage\thits\tcombo");
    size_t i;
    json_t *found;
    json_array_foreach (combos, i, found) {
        table_row(&table, "%.15g\t%" PRId64, member_number(found, "damage"),
                  member_whole(found, "hits"));
        add_skills(&table, json_object_get(found, "skills"), "");
    }
    table_print(&table, false);

    table = table_begin("l");
    table_row(&table, "infinite loop\treached by\thow");
    json_array_foreach (infinites, i, found) {
        table_row(&table, "%s", "");
        add_skills(&table, json_object_get(found, "loop"), "(the opponent never recovers)");
        add_skills(&table, json_object_get(found, "skills"), "");
        table_cell(&table, "%s",
                   json_is_true(json_object_get(found, "walks")) ? "walking forward"
                                                                 : "on the spot");
    }
    table_drop_column_of(&table, "how", "on the spot");
    table_print(&table, false);
    print_on_block(json_object_get(result, "on_block"));

    json_t *others = items_join(json_object_get(result, "not_opening"), ", ");
    if (json_string_length(others) > 0)
        printf("No combo opens with %s.\n", json_string_value(others));
    json_decref(others);
    const json_t *rules = json_object_get(result, "rules");
    printf("Rules: %s. Place: %s.\n",
           json_is_string(rules) ? json_string_value(rules)
           : json_is_null(rules) ? "the default ones"
                                 : "inline",
           json_is_true(json_object_get(result, "corner"))
               ? "the corner"
               : "open ground; --corner searches at a wall");
    printf("%s%sThe search %s up to %" PRId64
           " skills, without jumps or held buttons. Casts tried: %" PRId64 ".\n",
           json_array_size(combos) + json_array_size(infinites) > 0 ? "" : "No true combo. ",
           json_array_size(infinites) > 0 ? "" : "No infinite was found. ",
           json_is_true(json_object_get(result, "exhaustive"))
               ? "was exhaustive"
               : "reached --max-tries, and was NOT exhaustive",
           member_whole(result, "max_length"), member_whole(result, "tries"));
}
