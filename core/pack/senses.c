#include "core/pack/senses.h"

#include <stdio.h>
#include <string.h>

static const float distances[] = {0.7F, 0.95F, 1.15F, 1.35F, 1.55F, 1.8F,  2.1F, 2.5F, 3,
                                  3.7F, 4.6F,  5.7F,  7,     8.5F,  10.5F, 13,   18,   30};
static const float times[] = {-0.2F, -0.05F, 0,     0.05F, 0.1F, 0.15F,
                              0.22F, 0.3F,   0.45F, 0.7F,  1.2F, 3};
static const float leads[] = {-0.6F, -0.25F, -0.12F, -0.05F, 0, 0.05F, 0.12F, 0.25F, 0.6F};
static const float shares[] = {0, 0.15F, 0.32F, 0.5F, 0.68F, 0.85F, 1};

#define KNOTS(array)                                                                               \
    {                                                                                              \
        array, sizeof(array) / sizeof(float)                                                       \
    }
const Knots sense_knots[RANGE_KNOTTED_COUNT] = {KNOTS(distances), KNOTS(times), KNOTS(leads),
                                                KNOTS(shares)};

static const char *const subject_names[SUBJECT_COUNT] = {
    "self",  "target", "enemy1", "enemy2", "enemy3",   "ally1", "ally2",
    "shot1", "shot2",  "area1",  "area2",  "own_area", "fight", "arena",
};

#define SUBJECTS(first, end) ((1U << (end)) - (1U << (first)))
enum {
    SELF = 1U << SUBJECT_SELF,
    RIVALS = SUBJECTS(SUBJECT_SELF, SUBJECT_ENEMY),
    BYSTANDERS = SUBJECTS(SUBJECT_ENEMY, SUBJECT_SHOT),
    OTHERS = SUBJECTS(SUBJECT_TARGET, SUBJECT_SHOT),
    ACTORS = SELF | OTHERS,
    SHOTS = SUBJECTS(SUBJECT_SHOT, SUBJECT_AREA),
    AREAS = SUBJECTS(SUBJECT_AREA, SUBJECT_FIGHT),
    THINGS = SHOTS | AREAS,
    FIGHT = 1U << SUBJECT_FIGHT,
    ARENA = 1U << SUBJECT_ARENA,
};

static const struct {
    const char *name;
    SenseRange range;
    unsigned subjects;
} kinds[SENSE_COUNT] = {
#define SENSE(id, name, range, subjects) {#name, RANGE_##range, subjects},
#include "core/pack/senses.def"
};

SenseRange sense_range(SenseKind kind)
{
    return kinds[kind].range;
}

bool subject_has_sense(SenseSubject subject, SenseKind kind)
{
    return kinds[kind].subjects & 1U << subject;
}

int32_t sense_range_size(SenseRange range, const Pack *pack, const Character *character)
{
    switch (range) {
    case RANGE_ONE:
        return 1;
    case RANGE_BEARINGS:
        return BEARING_COUNT;
    case RANGE_SKILLS:
        return pack->skills.count;
    case RANGE_BUFFS:
        return pack->buffs.count;
    case RANGE_RESOURCES:
        return pack->resources.count;
    case RANGE_CHARACTERS:
        return pack->characters.count;
    case RANGE_EXPRESSIONS:
        return character->training.sees.count;
    default:
        return sense_knots[range].count + 1;
    }
}

typedef struct KnotText {
    char text[12];
} KnotText;

static const char *member_name(SenseRange range, int32_t index, const Pack *pack,
                               const Character *character, KnotText *room)
{
    switch (range) {
    case RANGE_ONE:
        return "";
    case RANGE_BEARINGS:
        return bearing_names[index];
    case RANGE_SKILLS:
        return pack->skills.items[index]->id;
    case RANGE_BUFFS:
        return pack->buffs.items[index]->id;
    case RANGE_RESOURCES:
        return pack->resources.items[index];
    case RANGE_CHARACTERS:
        return pack->characters.items[index]->id;
    case RANGE_EXPRESSIONS:
        return character->training.sees.items[index].name;
    default:
        snprintf(room->text, sizeof room->text, "%d", (int)index + 1);
        return index == sense_knots[range].count ? "" : room->text;
    }
}

bool sense_parse(const char *name, const Pack *pack, const Character *character, Sense *sense)
{
    *sense = (Sense){0};
    while (sense->subject < SUBJECT_COUNT && !name_take(&name, subject_names[sense->subject], "."))
        sense->subject++;
    while (sense->kind < SENSE_COUNT && !name_take(&name, kinds[sense->kind].name, ":"))
        sense->kind++;
    if (sense->subject == SUBJECT_COUNT || sense->kind == SENSE_COUNT ||
        !subject_has_sense(sense->subject, sense->kind))
        return false;
    const SenseRange range = kinds[sense->kind].range;
    const bool fixed = range < RANGE_SKILLS;
    sense->index = fixed || pack ? sense_range_size(range, pack, character) - 1 : NONE;
    for (KnotText room; sense->index >= 0; sense->index--) {
        const char *member = member_name(range, sense->index, pack, character, &room);
        if (member && strcmp(member, name) == 0)
            return true;
    }
    return !fixed && *name;
}

const char *sense_name(Sense sense, const Pack *pack, const Character *character, Region *region)
{
    KnotText room;
    const char *member = member_name(kinds[sense.kind].range, sense.index, pack, character, &room);
    const char *const parts[] = {subject_names[sense.subject], ".",    kinds[sense.kind].name,
                                 member && *member ? ":" : "", member, NULL};
    return member ? name_join(parts, region) : NULL;
}
