/* Writes a draft as a skill. */
#include "api/import/table/draft.h"

#include "api/import/table/provenance.h"

#include <string.h>

enum { META_KEY_BYTES_MAX = 200 };

static bool is_used(const MoveTable *table, int place)
{
    for (MoveColumn column = 0; column < COLUMN_COUNT; column++)
        if (table->places[column] == place)
            return true;
    return false;
}

static json_t *meta_key(const MoveTable *table, int place, json_t *taken)
{
    /* The published advantage is kept, since the skill has only the stun that follows from it. */
    for (MoveColumn column = COLUMN_ON_HIT; column <= COLUMN_ON_BLOCK; column++)
        if (table->places[column] == place)
            return json_string(column_name(column));
    if (is_used(table, place))
        return json_null();
    const char *header = row_cell(&table->grid.header, place);
    if (!*header || strlen(header) > META_KEY_BYTES_MAX || json_object_get(taken, header))
        return json_sprintf("column %d", place + 1);
    json_object_set_new(taken, header, json_true());
    return json_string(header);
}

json_t *table_meta_keys(const MoveTable *table)
{
    json_t *keys = json_array();
    json_auto_t *unused = json_array();
    json_auto_t *taken = json_pack("{sbsbsb}", column_name(COLUMN_ON_HIT), 1,
                                   column_name(COLUMN_ON_BLOCK), 1, PROVENANCE_KEY, 1);
    for (int place = 0; place < row_length(&table->grid.header); place++) {
        json_t *key = meta_key(table, place, taken);
        if (!is_used(table, place))
            json_array_append(unused, key);
        json_array_append_new(keys, key);
    }
    json_auto_t *list = items_join(unused, "\", \"");
    if (json_array_size(unused) > 0)
        import_warn(table->source, table->grid.header.line,
                    "these columns have no effect, and are kept in each skill's meta: \"%s\"",
                    json_string_value(list));
    return keys;
}

static json_t *provenance_for(const MoveDraft *draft)
{
    Provenance provenance = {.first_active = draft->conventions->first_active,
                             .hit_count = draft->hits.count};
    memcpy(provenance.fields, draft->gives, sizeof provenance.fields);
    provenance.fields[COLUMN_DESCRIPTION] = *draft_cell(draft, COLUMN_DESCRIPTION) != '\0';
    memcpy(provenance.hit_offsets, draft->hits.offsets, sizeof provenance.hit_offsets);
    return provenance_json(&provenance);
}

static json_t *meta_of(const MoveDraft *draft)
{
    json_t *meta = json_object();
    for (int place = 0; place < row_length(draft->row); place++) {
        const char *key = json_string_value(json_array_get(draft->meta_keys, (size_t)place));
        if (key && *row_cell(draft->row, place))
            json_object_set(meta, key, json_array_get(draft->row->cells, (size_t)place));
    }
    /* Names that are not in the id would otherwise be lost. */
    for (MoveColumn column = COLUMN_CHARACTER; column <= COLUMN_MOVE; column++) {
        const char *name = draft_cell(draft, column);
        if (*name && (*draft_cell(draft, COLUMN_ID) || !strstr(draft->id, name)))
            json_object_set_new(meta, column_name(column), json_string(name));
    }
    json_object_set_new(meta, PROVENANCE_KEY, provenance_for(draft));
    return meta;
}

static json_t *hit_of(const MoveDraft *draft, int index)
{
    const int32_t from = draft->startup + 1 + draft->hits.offsets[index];
    const int32_t length = draft->hits.lengths[index];
    json_t *hit = length == draft->active
                      ? json_pack("{ssss}", "type", "hit", "during", "active")
                      : json_pack("{sssisi}", "type", "hit", "from", from, "to", from + length - 1);
    for (MoveColumn column = COLUMN_DAMAGE; column <= COLUMN_HITSTOP; column++)
        if (draft->gives[column])
            json_object_set_new(hit, column_name(column),
                                import_number(draft->figures[column].values[index]));
    return hit;
}

json_t *draft_skill(const MoveDraft *draft)
{
    const double fps = draft->table->source->fps > 0 ? draft->table->source->fps : TABLE_FPS;
    json_t *timeline = json_array();
    for (int i = 0; i < draft->hits.count; i++)
        json_array_append_new(timeline, hit_of(draft, i));
    const char *description = draft_cell(draft, COLUMN_DESCRIPTION);
    return json_pack("{so si si si so ss* so}", "fps", import_number(fps), "startup",
                     draft->startup, "active", draft->active, "recovery", draft->recovery,
                     "timeline", timeline, "description", *description ? description : NULL, "meta",
                     meta_of(draft));
}
