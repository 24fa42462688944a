#include "api/pack/outgrown.h"

#include "api/pack/kit.h"
#include "api/pack/records/scenario.h"
#include "core/pack/bot_fit.h"

#include <string.h>

#define TRAIN_FURTHER "`spar learn` trains it further"

typedef struct OutgrownCheck {
    Reader *reader;
    Moveset moveset;
} OutgrownCheck;

static bool fill(OutgrownCheck *check, const Bot *bot, const Character *character)
{
    if (!bot || !character || !kit_is_whole(character) || !bot->network.size)
        return false;
    moveset_fill(&check->moveset, character);
    reader_charge(check->reader, (size_t)check->moveset.skills.count *
                                     (size_t)(bot->does.count + bot->sees.count));
    return true;
}

/* `node` is the actor or the character that names the bot. */
static bool check_fit(OutgrownCheck *check, const Player *player, const Character *character,
                      const Node *node)
{
    bool is_new;
    if (!fill(check, player->bot, character))
        return false;
    const char *skill = bot_misfit(player->bot, &check->moveset, &is_new);
    if (skill)
        WARN(check->reader, node_at(check->reader, node, "bot"),
             "the bot \"%s\" does not fit its character: %s \"%.200s\", so %s; " TRAIN_FURTHER,
             player->bot->id,
             is_new ? "it never learned the skill" : "the character no longer has the skill", skill,
             player->policy ? "the policy plays in its place" : "nothing plays the actor");
    return !skill;
}

static const char *unmet_skill(OutgrownCheck *check, const Bot *bot, const Character *enemy)
{
    static const char sense[] = "target.using:";
    if (!bot->sees.count || !fill(check, bot, enemy))
        return NULL;
    for (int32_t i = 0; i < check->moveset.skills.count; i++) {
        const char *id = check->moveset.skills.items[i]->id;
        bool met = false;
        for (int32_t k = 0; !met && k < bot->sees.count; k++)
            met = strncmp(bot->sees.items[k], sense, strlen(sense)) == 0 &&
                  strcmp(bot->sees.items[k] + strlen(sense), id) == 0;
        if (!met)
            return id;
    }
    return NULL;
}

static void check_enemies(OutgrownCheck *check, const ActorDraft *actor, ActorDrafts cast)
{
    Reader *reader = check->reader;
    bool *seen = SCRATCH(reader, bool, (size_t)pack_reader(reader)->built[KIND_CHARACTERS].count);
    for (int32_t i = 0; actor->team && i < cast.count; i++) {
        const ActorDraft *other = cast.items[i];
        const Character *enemy = other->def.character;
        if (!enemy || enemy->object || seen[enemy->index] || !other->team ||
            strcmp(other->team, actor->team) == 0)
            continue;
        seen[enemy->index] = true;
        const char *skill = unmet_skill(check, actor->def.player.bot, enemy);
        if (skill)
            WARN(reader, node_at(reader, actor->node, "bot"),
                 "the bot \"%s\" has never met the skill \"%s\" of \"%s\", and may answer it "
                 "badly; " TRAIN_FURTHER,
                 actor->def.player.bot->id, skill, other->def.id);
    }
}

static void check_scenario(OutgrownCheck *check, ActorDrafts cast)
{
    const ActorDraft *last = NULL;
    for (int32_t i = 0; i < cast.count; i++) {
        const ActorDraft *actor = cast.items[i];
        const ActorDef *def = &actor->def;
        const bool repeats = last && last->def.player.bot == def->player.bot &&
                             last->def.character == def->character;
        if (!def->player.bot || !def->character || repeats)
            continue;
        last = actor;
        const Definitions characters = pack_reader(check->reader)->built[KIND_CHARACTERS];
        const Node *node = node_has(actor->node, "bot")
                               ? actor->node
                               : characters.items[def->character->index]->node;
        if (check_fit(check, &def->player, def->character, node))
            check_enemies(check, actor, cast);
    }
}

void outgrown_check(Reader *reader)
{
    const Definitions *built = pack_reader(reader)->built;
    OutgrownCheck check = {.reader = reader};
    if (!moveset_create(&check.moveset, built[KIND_SKILLS].count, &reader->scratch))
        reader_give_up(reader);
    for (int32_t i = 0; i < built[KIND_CHARACTERS].count; i++) {
        const Character *character = built[KIND_CHARACTERS].items[i]->compiled;
        check_fit(&check, &character->player, character, built[KIND_CHARACTERS].items[i]->node);
    }
    for (int32_t i = 0; i < built[KIND_SCENARIOS].count; i++)
        check_scenario(&check, ((const Scenario *)built[KIND_SCENARIOS].items[i]->compiled)->cast);
}

bool outgrown_warning_is_of(const char *detail, const char *bot)
{
    json_auto_t *start = json_sprintf("the bot \"%s\" ", bot);
    return start && strncmp(detail, json_string_value(start), json_string_length(start)) == 0 &&
           strstr(detail, TRAIN_FURTHER);
}
