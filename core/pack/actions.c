#include "core/pack/actions.h"

#include <string.h>

#define DIAGONAL 0.70710678118654752

const char *const bearing_names[BEARING_COUNT] = {
    "", "toward", "away", "left", "right", "toward_left", "toward_right", "away_left", "away_right",
};

const Heading bearing_turns[BEARING_COUNT] = {
    {0, 0},
    {0, 1},
    {0, -1},
    {-1, 0},
    {1, 0},
    {-DIAGONAL, DIAGONAL},
    {DIAGONAL, DIAGONAL},
    {-DIAGONAL, -DIAGONAL},
    {DIAGONAL, -DIAGONAL},
};

static const char *const verb_names[VERB_COUNT] = {
    "stand",        "move", "sprint", "guard",   "crouch",
    "crouch_guard", "cast", "press",  "release", "target",
};

static const char *const enemy_names[SEEN_ENEMIES + 1] = {"nearest", "enemy1", "enemy2", "enemy3"};

bool name_take(const char **name, const char *word, const char *ends)
{
    const size_t length = strlen(word);
    if (strncmp(*name, word, length) != 0 || !strchr(ends, (*name)[length]))
        return false;
    *name += length + ((*name)[length] != '\0');
    return true;
}

const char *name_join(const char *const *parts, Region *region)
{
    size_t length = 0;
    for (const char *const *part = parts; *part; part++)
        length += strlen(*part);
    char *text = region_take(region, length + 1, 1), *end = text;
    for (; text && *parts; end += strlen(*parts++))
        memcpy(end, *parts, strlen(*parts));
    return text;
}

static int32_t place_among(const char *const *names, int32_t count, const char *name)
{
    while (count-- > 0 && strcmp(names[count], name) != 0)
        continue;
    return count;
}

bool action_parse(const char *name, const Pack *pack, BotAction *action)
{
    *action = (BotAction){.button = NONE};
    const char *colon = strchr(name, ':'), *object = colon ? colon + 1 : "";
    while (action->verb < VERB_COUNT && !name_take(&name, verb_names[action->verb], " :"))
        action->verb++;
    for (Bearing bearing = BEARING_TOWARD; bearing < BEARING_COUNT; bearing++)
        if (name != object && !action->bearing && name_take(&name, bearing_names[bearing], ":"))
            action->bearing = bearing;
    action->leads = action->verb == VERB_CAST && name != object && name_take(&name, "ahead", ":");
    if (action->verb == VERB_COUNT || strcmp(name, object) != 0)
        return false;
    if (action->verb == VERB_CAST && pack)
        action->skill = pack_find_skill(pack, object);
    if (action->verb == VERB_PRESS && pack)
        action->button = place_among(pack->buttons.items, pack->buttons.count, object);
    if (action->verb == VERB_TARGET) {
        action->enemy = place_among(enemy_names, SEEN_ENEMIES + 1, object);
        return action->enemy != NONE;
    }
    return (*object != '\0') == (action->verb == VERB_CAST || action->verb == VERB_PRESS);
}

const char *action_name(const BotAction *action, const Pack *pack, Region *region)
{
    const char *manner = action->leads ? "ahead" : bearing_names[action->bearing];
    const char *object = action->verb == VERB_CAST     ? action->skill->id
                         : action->verb == VERB_PRESS  ? pack->buttons.items[action->button]
                         : action->verb == VERB_TARGET ? enemy_names[action->enemy]
                                                       : "";
    const char *const parts[] = {
        verb_names[action->verb], *manner ? " " : "", manner, *object ? ":" : "", object, NULL};
    return name_join(parts, region);
}

const char *action_name_skill(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon && name_take(&name, verb_names[VERB_CAST], " :") ? colon + 1 : NULL;
}
