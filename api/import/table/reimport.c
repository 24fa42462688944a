/* Imports a row over a stored skill. The table's values change, and the rest stays. */
#include "api/import/table/draft.h"

#include "api/import/table/provenance.h"
#include "api/pack/records/retime.h"

#include <assert.h>
#include <string.h>

typedef struct SkillUpdate {
    MoveDraft *draft;
    const json_t *fresh;
    json_t *skill, *timeline;
    Provenance before, after;
    /* The items that stand for the table's hits. A hit that the user deleted is null. */
    json_t *hits[HITS_MAX];
    int hit_count;
    int own_hits; /* How many other hits the timeline has. */
    bool remarked[COLUMN_COUNT];
} SkillUpdate;

static const char *const PLACE_KEYS[] = {"during", "frame", "from", "to"};
enum { PLACE_KEY_COUNT = sizeof PLACE_KEYS / sizeof *PLACE_KEYS };

static bool has_column(const SkillUpdate *update, MoveColumn column)
{
    const int *places = update->draft->table->places;
    return places[column] >= 0 || (column == COLUMN_HITSTUN && places[COLUMN_ON_HIT] >= 0) ||
           (column == COLUMN_BLOCKSTUN && places[COLUMN_ON_BLOCK] >= 0);
}

/* A blank cell takes away only a value that the table gave. `holder` is the skill or a hit. */
static void update_field(SkillUpdate *update, json_t *holder, const json_t *fresh,
                         MoveColumn column)
{
    MoveDraft *draft = update->draft;
    const char *name = column_name(column), *remark = NULL;
    json_t *value = json_object_get(fresh, name);
    const json_t *old = json_object_get(holder, name);
    const bool was_given = update->before.fields[column];
    if (value) {
        if (old && json_is_number(value) && !json_is_number(old))
            remark = "was not a plain number, and is replaced by the table's";
        json_object_set(holder, name, value);
    } else if (old && was_given && has_column(update, column) && !draft->unread[column]) {
        remark = "is taken away, since the table no longer gives it";
        json_object_del(holder, name);
    } else if (old) {
        const bool was_bracketed =
            column == COLUMN_CHIP && was_given && has_column(update, COLUMN_DAMAGE);
        if (column != COLUMN_DESCRIPTION && (has_column(update, column) || was_bracketed))
            remark = "stays as it was, since the table does not give it";
        update->after.fields[column] = was_given;
    }
    if (remark && !update->remarked[column])
        draft_remark(draft, "its %s %s", name, remark);
    update->remarked[column] |= remark != NULL;
}

static bool is_hit(const json_t *item)
{
    return member_is(item, "type", "hit") && !member_is(item, "who", "self");
}

static bool starts_at(const json_t *item, int32_t startup, int32_t offset)
{
    const json_t *from = json_object_get(item, json_object_get(item, "from") ? "from" : "frame");
    return member_is(item, "during", "active") ? offset == 0
                                               : json_number_value(from) == startup + 1.0 + offset;
}

static bool is_claimed(const SkillUpdate *update, const json_t *item)
{
    for (int i = 0; i < update->hit_count; i++)
        if (update->hits[i] == item)
            return true;
    return false;
}

/* The table's hits are the items where the last import put them, or else the first hits. */
static void find_hits(SkillUpdate *update, int32_t startup)
{
    const Provenance *expected = update->before.hit_count ? &update->before : &update->after;
    update->hit_count = expected->hit_count;
    for (int anywhere = 0; anywhere <= 1; anywhere++)
        for (int i = 0; i < update->hit_count; i++)
            FOR_EACH_ITEM (place, item, update->timeline)
                if (!update->hits[i] && is_hit(item) && !is_claimed(update, item) &&
                    (anywhere || starts_at(item, startup, expected->hit_offsets[i])))
                    update->hits[i] = item;
    FOR_EACH_ITEM (place, item, update->timeline)
        update->own_hits += is_hit(item) && !is_claimed(update, item);

    /* If the last import recorded no hits, a missing hit is a new one. But a skill that was written
     * by hand without any hit has something else in its place, such as a projectile. */
    const bool replaced =
        !update->before.exists && !update->hits[0] && json_array_size(update->timeline) > 0;
    if (expected != &update->after || replaced)
        return;
    int found = 0;
    for (int i = 0; i < update->hit_count; i++)
        if (update->hits[i])
            update->hits[found++] = update->hits[i];
    update->hit_count = found;
}

static size_t place_of(const json_t *timeline, const json_t *item)
{
    size_t place = 0;
    while (place < json_array_size(timeline) && json_array_get(timeline, place) != item)
        place++;
    return place;
}

/* A new hit copies the shape of the hit before it, but not that hit's effects or reaction. */
static void add_hit(SkillUpdate *update)
{
    const json_t *previous = update->hit_count ? update->hits[update->hit_count - 1] : NULL;
    json_t *hit = previous ? json_deep_copy(previous) : json_pack("{ss}", "type", "hit");
    json_object_del(hit, "effects");
    json_object_del(hit, "reaction");
    if (previous)
        json_array_insert_new(update->timeline, place_of(update->timeline, previous) + 1, hit);
    else
        json_array_append_new(update->timeline, hit);
    assert(update->hit_count < HITS_MAX);
    update->hits[update->hit_count++] = hit;
}

/* Whether the user has added fields to a hit. */
static bool has_own_fields(const SkillUpdate *update, const json_t *hit)
{
    size_t given = 1; /* Every hit has a type. */
    for (int i = 0; i < PLACE_KEY_COUNT; i++)
        given += json_object_get(hit, PLACE_KEYS[i]) != NULL;
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        given += update->before.fields[column] && json_object_get(hit, column_name(column));
    return json_object_size(hit) > given;
}

static void fit_hit_count(SkillUpdate *update, int count)
{
    const int before = update->hit_count;
    bool loses_work = false;
    while (update->hit_count < count)
        add_hit(update);
    while (update->hit_count > count) {
        const json_t *hit = update->hits[--update->hit_count];
        loses_work |= hit && has_own_fields(update, hit);
        json_array_remove(update->timeline, place_of(update->timeline, hit));
    }
    if (count > before && before > 0)
        draft_remark(update->draft,
                     "its hits go from %d to %d; a new hit is a copy of the one before, without "
                     "its effects and its reaction",
                     before, count);
    else if (count < before)
        draft_remark(update->draft, "its hits go from %d to %d%s", before, count,
                     loses_work ? "; what was added by hand to the later ones goes with them" : "");
}

static void place_hit(json_t *hit, const json_t *fresh)
{
    /* A hit that selects its victims lands on one frame, and has no range of frames. */
    const bool instant = json_object_get(hit, "select") && !json_object_get(fresh, "during");
    for (int i = 0; i < PLACE_KEY_COUNT; i++) {
        const char *key = PLACE_KEYS[i];
        json_t *value = !instant                    ? json_object_get(fresh, key)
                        : strcmp(key, "frame") == 0 ? json_object_get(fresh, "from")
                                                    : NULL;
        if (value)
            json_object_set(hit, key, value);
        else
            json_object_del(hit, key);
    }
}

/* Whether the row says how many hits there are. A table of frames alone does not, and a row whose
 * cells about hits were all emptied does not take away hits that the user has added to. */
static bool counts_hits(const SkillUpdate *update)
{
    bool has_columns = false, worked_on = false;
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        has_columns |= has_column(update, column);
    for (int i = 0; i < update->hit_count; i++)
        worked_on |= update->hits[i] && has_own_fields(update, update->hits[i]);
    const int count = update->after.hit_count;
    return count > 1 || update->hit_count <= count || (has_columns && (count == 1 || !worked_on));
}

static void update_hits(SkillUpdate *update)
{
    const json_t *fresh_hits = json_object_get(update->fresh, "timeline");
    const bool counted = counts_hits(update);
    /* A lone hit may have been narrowed by hand, to make room for others. */
    const bool shares_frames =
        update->own_hits > 0 && update->hit_count == 1 && update->after.hit_count == 1;
    if (counted) {
        fit_hit_count(update, update->after.hit_count);
    } else {
        update->after.hit_count = update->before.hit_count;
        memcpy(update->after.hit_offsets, update->before.hit_offsets,
               sizeof update->after.hit_offsets);
    }
    int missing = 0;
    for (int i = 0; i < update->hit_count; i++) {
        json_t *hit = update->hits[i];
        const json_t *fresh = json_array_get(fresh_hits, (size_t)i);
        missing += !hit;
        if (hit && counted && !shares_frames)
            place_hit(hit, fresh);
        for (MoveColumn column = COLUMN_DAMAGE; hit && column <= COLUMN_HITSTOP; column++)
            update_field(update, hit, fresh, column);
    }
    if (missing)
        draft_remark(update->draft,
                     "its timeline lacks %d of the table's hits, whose figures are not used; add a "
                     "hit item to take them",
                     missing);
    if (update->own_hits && !update->before.exists)
        draft_remark(update->draft, "it keeps %d more hit%s than the table has", update->own_hits,
                     update->own_hits == 1 ? "" : "s");
}

static void update_phases(SkillUpdate *update, const PhaseLengths *before)
{
    const PhaseLengths after = retime_lengths(update->fresh, NULL);
    for (int phase = 0; phase < PLAIN_PHASES; phase++)
        FOR_EACH_ITEM (place, item, update->timeline)
            if (after.frames[phase] == 0 && member_is(item, "during", plain_phase_names[phase]))
                retime_untie(item, update->skill, NULL);
    retime_frames(update->skill, before, &after);
    json_object_del(update->skill, "frames");
    for (int phase = 0; phase < PLAIN_PHASES; phase++)
        json_object_set_new(update->skill, plain_phase_names[phase],
                            json_integer(after.frames[phase]));
}

/* A table has no rate of its own, so only the fps option changes a skill's rate. */
static void update_rate(SkillUpdate *update)
{
    if (update->draft->table->source->fps > 0)
        json_object_set(update->skill, "fps", json_object_get(update->fresh, "fps"));
    else if (!update->before.exists &&
             json_number_value(json_object_get(update->skill, "fps")) != TABLE_FPS)
        draft_remark(update->draft, "it keeps its own fps, which is not %d; the option fps sets it",
                     TABLE_FPS);
}

static void update_meta(SkillUpdate *update)
{
    json_t *fresh = json_object_get(update->fresh, "meta");
    if (!json_is_object(json_object_get(update->skill, "meta")))
        json_object_set_new(update->skill, "meta", json_object());
    json_t *meta = json_object_get(update->skill, "meta");
    FOR_EACH_ITEM (place, key, update->draft->meta_keys)
        if (json_is_string(key) && !json_object_get(fresh, json_string_value(key)))
            json_object_del(meta, json_string_value(key));
    json_object_update(meta, fresh);
    json_object_set_new(meta, PROVENANCE_KEY, provenance_json(&update->after));
}

json_t *draft_reimport(MoveDraft *draft, const json_t *fresh)
{
    const json_t *stored = draft->stored;
    const PhaseLengths lengths = retime_lengths(stored, NULL);
    if (json_object_get(stored, "phases") || retime_follows_clip(stored) || !lengths.count) {
        draft_refuse(draft, "the skill of that id is timed by its own phases or by a clip, which a "
                            "table cannot change; rename the move, or delete the skill");
        return NULL;
    }
    SkillUpdate update = {.draft = draft,
                          .fresh = fresh,
                          .skill = json_deep_copy(stored),
                          .before = provenance_of(stored),
                          .after = provenance_of(fresh)};
    if (!json_is_array(json_object_get(update.skill, "timeline")))
        json_object_set_new(update.skill, "timeline", json_array());
    update.timeline = json_object_get(update.skill, "timeline");

    find_hits(&update, lengths.frames[0]);
    update_phases(&update, &lengths);
    update_hits(&update);
    update_rate(&update);
    update_field(&update, update.skill, fresh, COLUMN_DESCRIPTION);
    update_meta(&update);
    return update.skill;
}
