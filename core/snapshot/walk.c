#include "core/snapshot/walk.h"

#include "core/snapshot/rows.h"

#include <stdio.h>

static bool walk_record(StateWalk *walk, const StateTable *table, StateCursor cursor);

static int32_t reference_index(const StateField *field, const StateCursor *cursor, const void *at)
{
    const void *target;
    memcpy((void *)&target, at, sizeof target);
    if (!target)
        return NONE;
    if (field->targets->index_of)
        return field->targets->index_of(cursor, target);
    const void *candidate;
    for (int32_t index = 0; (candidate = field->targets->at(cursor, index)); index++)
        if (candidate == target)
            return index;
    return NONE;
}

static uint64_t load(const StateField *field, const StateCursor *cursor, const void *at)
{
    const size_t size = field->size;
    switch (field->kind) {
    case STATE_REFERENCE:
        return (uint64_t)(int64_t)reference_index(field, cursor, at);
    case STATE_REAL:
        return real_as_word(size == sizeof(float) ? *(const float *)at : *(const double *)at);
    case STATE_INTEGER:
        return (uint64_t)(size == 1   ? *(const int8_t *)at
                          : size == 4 ? *(const int32_t *)at
                                      : *(const int64_t *)at);
    default:
        return size == 1   ? *(const uint8_t *)at
               : size == 4 ? *(const uint32_t *)at
                           : *(const uint64_t *)at;
    }
}

static bool store_reference(const StateField *field, const StateCursor *cursor, void *at,
                            int64_t index)
{
    const void *target = index >= 0 ? field->targets->at(cursor, (int32_t)index) : NULL;
    memcpy(at, (const void *)&target, sizeof target);
    return target || index == NONE;
}

/* False where the field cannot hold the word. */
static bool store(const StateField *field, const StateCursor *cursor, void *at, uint64_t word)
{
    if (field->kind == STATE_REFERENCE)
        return store_reference(field, cursor, at, (int64_t)word);
    const double value = field->kind == STATE_REAL      ? word_as_real(word)
                         : field->kind == STATE_INTEGER ? (double)(int64_t)word
                                                        : (double)word;
    const bool in_range = value >= field->low && value <= field->high; /* False for NaN. */
    if (!in_range || (field->limit && value >= field->limit(cursor)))
        return false;
    if (field->kind == STATE_REAL && field->size == sizeof(float))
        *(float *)at = (float)value;
    else if (field->kind == STATE_REAL)
        *(double *)at = value;
    else if (field->size == 1)
        *(uint8_t *)at = (uint8_t)word;
    else if (field->size == 4)
        *(uint32_t *)at = (uint32_t)word;
    else
        *(uint64_t *)at = word;
    return true;
}

/* The pool that a list's records come from. Each record starts with the index of the next. */
typedef struct ListStore {
    Pool *pool;
    char *records;
    size_t record_size;
    int32_t capacity;
} ListStore;

static ListStore list_store(World *world, StateKind kind)
{
    if (kind == STATE_BUFF_LIST)
        return (ListStore){&world->fight.buff_pool, (char *)world->buffs, world->layout.buff_size,
                           world->layout.buffs};
    return (ListStore){&world->fight.record_pool, (char *)world->hit_records, sizeof(HitRecord),
                       world->layout.hit_records};
}

static int32_t *list_record(const ListStore *list, int32_t index)
{
    return (int32_t *)(list->records + (size_t)index * list->record_size);
}

static bool make_list(const ListStore *list, int32_t *link, uint64_t length)
{
    for (; length > 0; length--) {
        *link = pool_take(list->pool, list->records, list->record_size, list->capacity);
        if (*link == NONE)
            return false;
        link = memset(list_record(list, *link), 0, list->record_size);
    }
    *link = NONE;
    return true;
}

static bool walk_list(StateWalk *walk, WalkLevel *level)
{
    const ListStore list = list_store(level->cursor.world, level->field->kind);
    int32_t *first = level->value;
    uint64_t length = 0;
    for (int32_t i = *first; walk->mode != WALK_OVERWRITE && i != NONE; i = *list_record(&list, i))
        length++;
    if (!walk->visit(walk, level->field, &length))
        return false;
    if (walk->mode == WALK_OVERWRITE && !make_list(&list, first, length)) {
        walk->out_of_range = true;
        return false;
    }
    StateCursor cursor = level->cursor;
    for (int32_t i = *first; i != NONE; i = *list_record(&list, i)) {
        level->index++;
        cursor.record = list_record(&list, i);
        if (!walk_record(walk, level->field->table, cursor))
            return false;
    }
    return true;
}

static bool walk_value(StateWalk *walk, WalkLevel *level)
{
    const StateField *field = level->field;
    if (field->kind == STATE_BUFF_LIST || field->kind == STATE_HIT_RECORD_LIST)
        return walk_list(walk, level);
    if (field->kind == STATE_RECORD) {
        StateCursor cursor = level->cursor;
        cursor.record = level->value;
        cursor.actor = field->table == &actor_table ? level->value : cursor.actor;
        return walk_record(walk, field->table, cursor);
    }
    uint64_t word = walk->mode == WALK_OVERWRITE ? 0 : load(field, &level->cursor, level->value);
    if (!walk->visit(walk, field, &word))
        return false;
    walk->out_of_range =
        walk->mode == WALK_OVERWRITE && !store(field, &level->cursor, level->value, word);
    return !walk->out_of_range;
}

static bool walk_field(StateWalk *walk, WalkLevel *level)
{
    const StateField *field = level->field;
    if (!field->item) {
        level->index = NONE;
        level->value = (char *)level->cursor.record + field->offset;
        return walk_value(walk, level);
    }
    for (level->index = 0; (level->value = field->item(&level->cursor, level->index));
         level->index++) {
        if (walk->mode == WALK_OVERWRITE)
            memset(level->value, 0, field->size);
        if (!walk_value(walk, level))
            return false;
    }
    return true;
}

static bool walk_record(StateWalk *walk, const StateTable *table, StateCursor cursor)
{
    SettledCopy copy;
    if (table->settle && walk->mode == WALK_READ) {
        assert(table->size <= sizeof copy);
        table->settle(&cursor, memcpy(&copy, cursor.record, table->size));
        cursor.record = &copy;
    }
    assert(walk->depth < WALK_DEPTH_MAX);
    WalkLevel *level = &walk->path[walk->depth++];
    level->cursor = cursor;
    for (int32_t i = 0; i < table->field_count; i++) {
        const StateField *field = level->field = &table->fields[i];
        const bool wanted =
            field->role == ROLE_STATE || (field->role == ROLE_UNHASHED && walk->with_unhashed);
        if (wanted && !walk_field(walk, level))
            return false;
    }
    walk->depth--;
    walk->out_of_range =
        walk->mode == WALK_OVERWRITE && table->possible && !table->possible(cursor.record);
    return !walk->out_of_range;
}

bool state_walk(StateWalk *walk, const World *world)
{
    walk->depth = 0;
    return walk_record(walk, &world_table, (StateCursor){(World *)world, NULL, (World *)world});
}

void state_walk_place(const StateWalk *walk, char *text, size_t size)
{
    size_t length = 0;
    for (int32_t i = 0; i < walk->depth && length < size; i++) {
        const WalkLevel *level = &walk->path[i];
        const char *dot = i ? "." : "", *name = level->field->name;
        const char *label = level->field->label && level->index != NONE
                                ? level->field->label(&level->cursor, level->index)
                                : NULL;
        char *end = text + length;
        const size_t room = size - length;
        length += (size_t)(label ? snprintf(end, room, "%s%s[%s]", dot, name, label)
                           : level->index == NONE
                               ? snprintf(end, room, "%s%s", dot, name)
                               : snprintf(end, room, "%s%s[%d]", dot, name, (int)level->index));
    }
}
