#include "api/study/played.h"

#include "api/document/members.h"
#include "api/report/players.h"

/* A new text that is the same for the same way of playing. */
static json_t *key_of(const json_t *manner)
{
    json_auto_t *bare = json_copy((json_t *)manner);
    json_object_del(bare, "actors");
    return value_text(bare);
}

/* `roles` has, for each player and level, each actor's least and greatest reaction time. */
static void note_group(json_t *roles, const json_t *group)
{
    json_auto_t *manner = json_copy((json_t *)group);
    json_object_del(manner, "reaction_ms");
    json_auto_t *key = key_of(manner);
    json_t *role = member_object(roles, json_string_value(key));
    json_object_set(role, "manner", manner);
    json_t *time = json_object_get(group, "reaction_ms");
    FOR_EACH_ITEM (i, actor, json_object_get(group, "actors")) {
        json_t *times = member_object(member_object(role, "actors"), json_string_value(actor));
        if (!json_object_get(times, "reaction_ms") ||
            json_integer_value(time) < member_whole(times, "reaction_ms"))
            json_object_set(times, "reaction_ms", time);
        if (json_integer_value(time) > member_whole(times, "reaction_ms_max"))
            json_object_set(times, "reaction_ms_max", time);
    }
}

json_t *played_at(const StudyPoint *points, int32_t count)
{
    json_auto_t *roles = json_object(), *by_key = json_object();
    const json_t *last = NULL;
    for (const StudyPoint *point = points; point < points + count; point++) {
        if (!point->players || point->players == last ||
            (count > 1 && (point->searching || point_is_aside(point))))
            continue;
        last = point->players;
        FOR_EACH_ITEM (i, group, point->players)
            note_group(roles, group);
    }
    json_t *groups = last ? json_array() : NULL;
    FOR_EACH_MEMBER (unused, role, roles)
        FOR_EACH_MEMBER (actor, times, json_object_get(role, "actors")) {
            if (member_whole(times, "reaction_ms_max") == member_whole(times, "reaction_ms"))
                json_object_del(times, "reaction_ms_max");
            json_auto_t *group =
                members_with(json_object_get(role, "manner"), json_pack("{s[]}", "actors"));
            json_object_update(group, times);
            json_auto_t *key = key_of(group);
            if (!json_object_get(by_key, json_string_value(key))) {
                json_object_set(by_key, json_string_value(key), group);
                json_array_append(groups, group);
            }
            json_array_append_new(
                json_object_get(json_object_get(by_key, json_string_value(key)), "actors"),
                json_string(actor));
        }
    return players_shorten(groups);
}
