#include "api/report/players.h"

#include "api/document/members.h"
#include "core/state/host.h"

#include <inttypes.h>

enum { ACTORS_LISTED = 8, ACTORS_SAID = 2, GROUPS_SAID = 4 };

static bool play_alike(const Player *one, const Player *other)
{
    const ControllerKind kind = player_controller(one);
    return kind == player_controller(other) &&
           (kind == CONTROLLER_INPUT ||
            (one->level == other->level && one->reaction_time == other->reaction_time &&
             (kind != CONTROLLER_BOT || one->bot == other->bot)));
}

static json_t *group_of(const Player *player, int32_t tick_rate)
{
    if (player_controller(player) == CONTROLLER_INPUT)
        return json_pack("{s[] ss}", "actors", "played_by", "input");
    return json_pack("{s[] ss ss* ss? sI}", "actors", "played_by", player->fit ? "bot" : "policy",
                     "bot", player->fit ? player->bot->id : NULL, "level",
                     player_levels[player->level].name, "reaction_ms",
                     (json_int_t)round(1000.0 * player->reaction_time / tick_rate));
}

json_t *players_of_match(const Match *match)
{
    json_t *groups = json_array();
    const Player *firsts[PACK_ACTORS_MAX];
    size_t count = 0;
    for (int32_t i = 0; i < match->actors.count; i++) {
        const ActorDef *actor = &match->actors.items[i];
        if (actor->character->object && player_controller(&actor->player) == CONTROLLER_INPUT)
            continue;
        size_t place = 0;
        while (place < count && !play_alike(firsts[place], &actor->player))
            place++;
        if (place == count) {
            firsts[count++] = &actor->player;
            json_array_append_new(groups, group_of(&actor->player, match->pack->tick_rate));
        }
        json_array_append_new(json_object_get(json_array_get(groups, place), "actors"),
                              json_string(actor->id));
    }
    return groups;
}

json_t *players_shorten(json_t *groups)
{
    FOR_EACH_ITEM (i, group, groups) {
        json_t *actors = json_object_get(group, "actors");
        json_object_set_new(group, "count", json_integer((json_int_t)json_array_size(actors)));
        while (json_array_size(actors) > ACTORS_LISTED)
            json_array_remove(actors, json_array_size(actors) - 1);
    }
    return groups;
}

static json_t *actors_in_words(const json_t *group)
{
    const json_t *actors = json_object_get(group, "actors");
    const int64_t count = member_whole(group, "count");
    return count <= ACTORS_SAID
               ? items_join(actors, " and ")
               : json_sprintf("%s and %" PRId64 " more",
                              json_string_value(json_array_get(actors, 0)), count - 1);
}

static json_t *delay_in_words(const json_t *group)
{
    const int64_t least = member_whole(group, "reaction_ms");
    if (json_object_get(group, "reaction_ms_max"))
        return json_sprintf("%" PRId64 " to %" PRId64 " ms", least,
                            member_whole(group, "reaction_ms_max"));
    return least ? json_sprintf("%" PRId64 " ms", least) : json_string("no delay");
}

static json_t *group_in_words(const json_t *group)
{
    json_auto_t *actors = actors_in_words(group), *delay = delay_in_words(group);
    const char *bot = member_text(group, "bot"), *level = member_text(group, "level");
    if (!json_object_get(group, "reaction_ms"))
        return json_sprintf("%s by input", json_string_value(actors));
    return json_sprintf("%s by %s%s (%s%s%s)", json_string_value(actors),
                        bot ? "the bot " : member_text(group, "played_by"), bot ? bot : "",
                        level ? level : "", level ? ", " : "", json_string_value(delay));
}

json_t *players_in_words(const json_t *groups)
{
    json_auto_t *parts = json_array();
    const size_t count = json_array_size(groups);
    const size_t said = count <= GROUPS_SAID ? count : GROUPS_SAID - 1;
    for (size_t i = 0; i < said; i++)
        json_array_append_new(parts, group_in_words(json_array_get(groups, i)));
    if (said < count)
        json_array_append_new(parts, json_sprintf("and %zu more groups", count - said));
    return items_join(parts, "; ");
}
