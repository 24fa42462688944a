/* Chooses the senses of a new bot. One that can never be other than 0 would only take room. */
#include "core/pack/repertoire.h"
#include "core/pack/senses.h"
#include "core/pack/traits.h"

/* Who can be the subjects of one relation to the bot. */
typedef struct SeenCast {
    bool *skills, *characters;
    int32_t character_count;
} SeenCast;

typedef struct SenseChooser {
    const Match *match;
    const ActorDef *actor;
    SeenCast self, enemies, allies;
    bool strafes;
} SenseChooser;

static void add_character(SeenCast *cast, const Character *character, Moveset *moveset)
{
    if (cast->characters[character->index] || character->object)
        return;
    cast->characters[character->index] = true;
    cast->character_count++;
    moveset_fill(moveset, character);
    for (int32_t i = 0; i < moveset->skills.count; i++)
        cast->skills[moveset->skills.items[i]->index] = true;
}

static bool find_casts(SenseChooser *chooser, Region *region)
{
    const Match *match = chooser->match;
    const Pack *pack = match->pack;
    SeenCast *const casts[] = {&chooser->self, &chooser->enemies, &chooser->allies};
    for (size_t i = 0; i < sizeof casts / sizeof(SeenCast *); i++)
        *casts[i] = (SeenCast){REGION_NEW(region, bool, (size_t)pack->skills.count + 1),
                               REGION_NEW(region, bool, (size_t)pack->characters.count), 0};
    bool *placed = REGION_NEW(region, bool, (size_t)pack->characters.count);
    Moveset moveset;
    if (!moveset_create(&moveset, pack->skills.count, region))
        return false;
    for (const ActorDef *other = match->actors.items;
         other < match->actors.items + match->actors.count; other++) {
        placed[other->character->index] = true;
        add_character(other == chooser->actor               ? &chooser->self
                      : other->team == chooser->actor->team ? &chooser->allies
                                                            : &chooser->enemies,
                      other->character, &moveset);
    }
    for (int32_t i = 0; pack->traits->summons && i < pack->characters.count; i++)
        if (!placed[i]) {
            add_character(&chooser->enemies, pack->characters.items[i], &moveset);
            add_character(&chooser->allies, pack->characters.items[i], &moveset);
        }
    return true;
}

static bool subject_occurs(const SenseChooser *chooser, SenseSubject subject)
{
    const Match *match = chooser->match;
    const int32_t place = (int32_t)subject;
    if (subject >= SUBJECT_FIGHT || subject < SUBJECT_ENEMY)
        return subject != SUBJECT_ARENA || !match->flat;
    if (subject < SUBJECT_ALLY)
        return place - SUBJECT_ENEMY < match_fighters_with(match, chooser->actor, true) - 1;
    if (subject < SUBJECT_SHOT)
        return place - SUBJECT_ALLY < match_fighters_with(match, chooser->actor, false);
    return subject < SUBJECT_AREA ? match->pack->projectiles.count : match->pack->areas.count;
}

static bool skill_matters(const Skill *skill, SenseKind kind)
{
    if (kind == SENSE_COOLDOWN)
        return expr_given(&skill->cooldown);
    for (int32_t i = 0; kind == SENSE_FROM && i < skill->timeline.count; i++) {
        const Effects effects = item_effects(&skill->timeline.items[i]);
        for (int32_t k = 0; k < effects.count; k++)
            if (effects.items[k].projectile || effects.items[k].area)
                return true;
    }
    return kind != SENSE_FROM;
}

static bool sense_matters(const SenseChooser *chooser, Sense sense)
{
    const Match *match = chooser->match;
    const bool allied = sense.subject >= SUBJECT_ALLY && sense.subject < SUBJECT_SHOT;
    const SeenCast *cast = sense.subject == SUBJECT_SELF || sense.subject == SUBJECT_OWN_AREA
                               ? &chooser->self
                           : allied ? &chooser->allies
                                    : &chooser->enemies;
    const bool on_line = !chooser->strafes;
    switch (sense.kind) {
    case SENSE_IS:
        return cast->characters[sense.index] && cast->character_count > 1;
    case SENSE_STACKS:
        return match->pack->buffs.items[sense.index]->stacking == STACKING_STACK ||
               match->pack->buffs.items[sense.index]->stacking == STACKING_INDEPENDENT;
    case SENSE_ENEMIES:
    case SENSE_ALLIES:
        return subject_occurs(chooser, sense.kind == SENSE_ENEMIES ? SUBJECT_ENEMY : SUBJECT_ALLY);
    case SENSE_DROP:
    case SENSE_WALL:
        return (sense.kind == SENSE_WALL || !match->terrain.ground) && sense.index > BEARING_NONE &&
               sense.index <= (on_line ? BEARING_AWAY : BEARING_RIGHT);
    case SENSE_MOVES:
        return !on_line || sense.index <= BEARING_AWAY;
    default:
        /* A fight along a line is the same from either end. */
        if (sense.kind >= SENSE_X)
            return !on_line;
        return sense_range(sense.kind) != RANGE_SKILLS ||
               (cast->skills[sense.index] &&
                skill_matters(match->pack->skills.items[sense.index], sense.kind));
    }
}

Names senses_choose(const Match *match, const ActorDef *actor, Region *region)
{
    SenseChooser chooser = {match, actor,
                            .strafes = repertoire_controls(match, actor) & 1U << BOT_STRAFES};
    Names names = {REGION_NEW(region, const char *, BOT_SENSES_MAX + 1), 0};
    if (!find_casts(&chooser, region))
        return (Names){0};
    for (Sense sense = {0}; sense.subject < SUBJECT_COUNT; sense.subject++)
        for (sense.kind = 0; subject_occurs(&chooser, sense.subject) && sense.kind < SENSE_COUNT;
             sense.kind++) {
            const int32_t size =
                subject_has_sense(sense.subject, sense.kind)
                    ? sense_range_size(sense_range(sense.kind), match->pack, actor->character)
                    : 0;
            for (sense.index = 0; sense.index < size && names.count <= BOT_SENSES_MAX;
                 sense.index++) {
                const char *name = sense_matters(&chooser, sense)
                                       ? sense_name(sense, match->pack, actor->character, region)
                                       : NULL;
                if (name)
                    names.items[names.count++] = name;
            }
        }
    return names;
}
