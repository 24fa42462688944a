/* Walks a world beside a portable snapshot. Each count comes before what it counts, so the two stay
 * in step up to their first difference. */
#include "core/snapshot/wire.h"

#include <stdio.h>

enum { VALUE_TEXT_SIZE = 128 };

typedef struct DiffWalk {
    StateWalk walk;
    WireReader reader;
    SnapshotReason *reason;
    SnapshotVerdict verdict;
} DiffWalk;

static bool has_named_bits(const StateField *field)
{
    return field->kind == STATE_BITS && field->label && !field->item;
}

static void describe(const WalkLevel *level, uint64_t word, char text[VALUE_TEXT_SIZE])
{
    const StateField *field = level->field;
    const long long number = (long long)word;
    const void *target = field->kind == STATE_REFERENCE && number >= 0
                             ? field->targets->at(&level->cursor, (int32_t)number)
                             : NULL;
    const char *id = target && field->targets->named ? *(const char *const *)target : NULL;
    if (id)
        snprintf(text, VALUE_TEXT_SIZE, "\"%s\"", id);
    else if (field->kind == STATE_REFERENCE && !target)
        snprintf(text, VALUE_TEXT_SIZE, "none");
    else if (field->kind == STATE_FLAG || has_named_bits(field))
        snprintf(text, VALUE_TEXT_SIZE, "%s", word ? "true" : "false");
    else if (field->kind == STATE_REAL)
        snprintf(text, VALUE_TEXT_SIZE, "%.17g", word_as_real(word));
    else if (field->kind == STATE_BITS)
        snprintf(text, VALUE_TEXT_SIZE, "0x%llx", (unsigned long long)word);
    else if (field->table)
        snprintf(text, VALUE_TEXT_SIZE, "a list of %lld", number);
    else
        snprintf(text, VALUE_TEXT_SIZE, "%lld", number);
}

static bool is_unhashed(const StateWalk *walk)
{
    for (int32_t i = 0; i < walk->depth; i++)
        if (walk->path[i].field->role == ROLE_UNHASHED)
            return true;
    return false;
}

static bool compare_word(StateWalk *walk, const StateField *field, uint64_t *word)
{
    DiffWalk *diff = (DiffWalk *)walk;
    /* The forecasts come last, and only a watched world has them. */
    if (walk->path[0].field->role == ROLE_UNHASHED)
        return false;
    uint64_t theirs = 0;
    const bool ended = !wire_take(&diff->reader, field, &theirs);
    if (!ended &&
        (is_unhashed(walk) || word_comparable(field, theirs) == word_comparable(field, *word)))
        return true;

    uint64_t ours = *word, differing = ours ^ theirs;
    WalkLevel *level = &walk->path[walk->depth - 1];
    if (has_named_bits(field) && differing) {
        level->index = bits_take(&differing);
        ours &= bit(level->index);
        theirs &= bit(level->index);
    }
    char place[sizeof diff->reason->text / 2], here[VALUE_TEXT_SIZE], there[VALUE_TEXT_SIZE];
    state_walk_place(walk, place, sizeof place);
    describe(level, ours, here);
    describe(level, theirs, there);
    diff->verdict =
        ended ? snapshot_verdict(SNAPSHOT_DAMAGED, diff->reason, "the export ends before %s", place)
              : snapshot_verdict(SNAPSHOT_DIFFERS, diff->reason,
                                 "%s is %s here, and %s in the export", place, here, there);
    return false;
}

SnapshotVerdict world_diff(const World *world, uint64_t stamp, const void *bytes, size_t size,
                           SnapshotReason *reason)
{
    DiffWalk diff = {.walk = {.with_unhashed = true, .visit = compare_word}, .reason = reason};
    diff.verdict = wire_open(&diff.reader, stamp, bytes, size, reason);
    if (diff.verdict == SNAPSHOT_OK)
        state_walk(&diff.walk, world);
    return diff.verdict;
}
