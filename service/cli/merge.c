#include "service/cli/merge.h"

#include "api/document/members.h"
#include "service/cli/cli.h"
#include "service/cli/paths.h"
#include "service/store/definitions.h"
#include "service/store/mentions.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EVERYTHING "all"

static bool is_examples(const char *source)
{
    return strcmp(source, SOURCE_EXAMPLES) == 0;
}

static const char *name_of(const char *source)
{
    return is_examples(source) ? "the examples" : source;
}

/* Gives the length of `item` if a list of items between commas starts with it, or else 0. An id may
 * hold a comma, so a list cannot simply be split. */
static size_t starts_with_item(const char *list, const char *item)
{
    const size_t length = strlen(item);
    return strncmp(list, item, length) == 0 && (!list[length] || list[length] == ',') ? length : 0;
}

/* Gives the length of the longest name of a definition that the list starts with, or 0. */
static size_t starts_with_definition(const LibraryMerge *merge, const char *list)
{
    size_t longest = starts_with_item(list, EVERYTHING);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const size_t start = strlen(pack_kinds[kind].key) + 1;
        if (strncmp(list, pack_kinds[kind].key, start - 1) != 0 || list[start - 1] != '/')
            continue;
        FOR_EACH_MEMBER (source, pack, merge->sources) {
            FOR_EACH_MEMBER (id, unused, json_object_get(pack, pack_kinds[kind].key)) {
                const size_t length = starts_with_item(list + start, id);
                longest = length && start + length > longest ? start + length : longest;
            }
        }
    }
    return longest;
}

const char *merge_prefer(LibraryMerge *merge, const char *list)
{
    for (const char *rest = list; *rest; rest += *rest == ',') {
        const size_t length = starts_with_definition(merge, rest);
        if (length == 0)
            return rest;
        json_object_setn_new(merge->preferred, rest, length, json_true());
        rest += length;
    }
    return NULL;
}

static bool is_preferred(const LibraryMerge *merge, Kind kind, const char *id)
{
    json_auto_t *name = json_sprintf("%s/%s", pack_kinds[kind].key, id);
    return json_object_get(merge->preferred, EVERYTHING) ||
           json_object_get(merge->preferred, json_string_value(name));
}

static void put(const LibraryMerge *merge, Kind kind, const char *id, const json_t *definition)
{
    json_auto_t *change = definitions_put(merge->transaction, kind, id, definition);
    if (strcmp(member_text(change, "change"), "unchanged") != 0)
        json_object_set_new(member_object(merge->changed, pack_kinds[kind].key), id, json_true());
}

static void take(const LibraryMerge *merge, const char *source, Kind kind, const char *id,
                 const json_t *offered)
{
    put(merge, kind, id, offered);
    preloaded_note(merge->transaction, kind, id, source, offered);
}

static void replace_edit(const LibraryMerge *merge, const char *source, Kind kind, const char *id,
                         const json_t *offered)
{
    const long long revision = definitions_revision(merge->transaction, kind, id);
    if (revision)
        cli_print_line(
            merge->notes,
            "spar: --prefer-files replaces the edit of the %s \"%s\" with the version in "
            "%s; the edit remains as revision %lld",
            pack_kinds[kind].noun, id, name_of(source), revision);
    else
        cli_print_line(merge->notes,
                       "spar: --prefer-files brings back the deleted %s \"%s\" from %s",
                       pack_kinds[kind].noun, id, name_of(source));
    take(merge, source, kind, id, offered);
}

static void keep_edit(const LibraryMerge *merge, const char *source, Kind kind, const char *id,
                      const json_t *offered, Standing standing)
{
    /* A file's change is reported at every start until the two agree, so its note stays as it was.
     * Nobody can make an example agree, and a version that the library has had is no news. */
    const bool once =
        is_examples(source) ||
        (!standing.is_noted && preloaded_is_in_history(merge->transaction, kind, id, offered));
    if (once || !standing.is_example)
        preloaded_note(merge->transaction, kind, id, source, once ? offered : NULL);
    cli_print_line(
        merge->notes,
        "spar: warning: the %s \"%s\" %s, and %s %s; to take that version, start once with "
        "--prefer-files '%s/%s'",
        pack_kinds[kind].noun, id,
        standing.is_stored ? "keeps its edit in the library" : "stays deleted",
        standing.is_noted ? "has also changed in" : "has another version in", name_of(source),
        pack_kinds[kind].key, id);
}

static void merge_offered(const LibraryMerge *merge, const char *source, Kind kind, const char *id,
                          const json_t *offered)
{
    const Standing standing = preloaded_standing(merge->transaction, kind, id, offered);
    const bool preferred = is_preferred(merge, kind, id);
    const bool meets_users_own = is_examples(source) && standing.was_stored && !standing.is_example;
    if (meets_users_own && !preferred)
        return;
    const bool replaces_example = standing.is_example && !is_examples(source);
    const bool is_free = !standing.was_stored || (replaces_example && !standing.is_stored);
    if (is_free || standing.agrees || (standing.is_untouched && !meets_users_own))
        take(merge, source, kind, id, offered);
    else if (preferred)
        replace_edit(merge, source, kind, id, offered);
    else if (!standing.source_changed)
        preloaded_note(merge->transaction, kind, id, source, offered);
    else
        keep_edit(merge, source, kind, id, offered, standing);
}

static bool is_offered(const LibraryMerge *merge, Kind kind, const char *id)
{
    FOR_EACH_MEMBER (source, pack, merge->sources)
        if (pack_definition(pack, kind, id))
            return true;
    return false;
}

/* A file has moved if it is gone, and most of its definitions are in other files. */
static bool has_moved(const LibraryMerge *merge, const char *source, const json_t *noted)
{
    if (access(source, F_OK) == 0 || json_object_get(merge->sources, SOURCE_EXAMPLES))
        return false;
    int64_t balance = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_MEMBER (id, unused, json_object_get(noted, pack_kinds[kind].key))
            balance += is_offered(merge, kind, id) ? 1 : -1;
    return balance > 0;
}

/* Takes over `real_path`, which may be null. */
static bool is_named(const LibraryMerge *merge, char *real_path)
{
    const bool named = real_path && json_object_get(merge->named, real_path);
    free(real_path);
    return named;
}

/* A source that this start does not name has not dropped its definitions. */
static bool is_in_view(const LibraryMerge *merge, const char *source, const json_t *noted)
{
    return json_object_get(merge->sources, source) ||
           (!is_examples(source) &&
            (is_named(merge, path_real_file(source)) || is_named(merge, path_real_folder(source)) ||
             has_moved(merge, source, noted)));
}

/* Notes a definition that its source has dropped: in `dropped` if it is untouched. */
static void note_dropped(const LibraryMerge *merge, const char *source, Kind kind, const char *id,
                         json_t *dropped)
{
    const Standing standing = preloaded_standing(merge->transaction, kind, id, NULL);
    if (standing.is_stored && standing.is_untouched) {
        json_object_set_new(member_object(dropped, pack_kinds[kind].key), id,
                            json_string_nocheck(source));
        return;
    }
    if (!standing.is_stored && (standing.is_untouched || standing.is_example))
        return;
    /* The edit or the deletion is now the user's own, and holds even if the file changes back. */
    preloaded_forget(merge->transaction, kind, id);
    if (standing.is_stored)
        cli_print_line(merge->notes,
                       "spar: warning: the %s \"%s\" is no longer in %s, and keeps its "
                       "edit in the library; delete it there if it should go",
                       pack_kinds[kind].noun, id, name_of(source));
}

/* Gives a pack document of the untouched definitions that have left their sources, with the source
 * in place of each. */
static json_t *find_dropped(const LibraryMerge *merge, const json_t *noted_by_source)
{
    json_t *dropped = json_object();
    FOR_EACH_MEMBER (source, noted, noted_by_source) {
        if (!is_in_view(merge, source, noted))
            continue;
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            FOR_EACH_MEMBER (id, unused, json_object_get(noted, pack_kinds[kind].key))
                if (!is_offered(merge, kind, id))
                    note_dropped(merge, source, kind, id, dropped);
    }
    return dropped;
}

static bool is_as_offered(const LibraryMerge *merge, Kind kind, const char *id)
{
    return is_offered(merge, kind, id) &&
           preloaded_standing(merge->transaction, kind, id, NULL).is_untouched;
}

/* Gives a new text that names a definition which stays in the library by the user's choice and
 * uses this one, or null. */
static json_t *find_dependant(const LibraryMerge *merge, const json_t *dropped, Kind kind,
                              const char *id)
{
    json_auto_t *users = mentions_users(merge->transaction, kind, id);
    for (Kind other = 0; other < KIND_COUNT; other++)
        FOR_EACH_MEMBER (user, unused, json_object_get(users, pack_kinds[other].key))
            if (!pack_definition(dropped, other, user) && !is_as_offered(merge, other, user))
                return json_sprintf("%s \"%s\"", pack_kinds[other].noun, user);
    return NULL;
}

/* Takes from `dropped` what the user's own work depends on. Gives false if there is nothing. */
static bool spare_needed(const LibraryMerge *merge, json_t *dropped)
{
    bool spared = false;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *ids = json_object_get(dropped, pack_kinds[kind].key);
        json_auto_t *before = json_copy(ids);
        FOR_EACH_MEMBER (id, source, before) {
            json_auto_t *dependant = find_dependant(merge, dropped, kind, id);
            if (!dependant)
                continue;
            spared = true;
            json_object_del(ids, id);
            cli_print_line(
                merge->notes,
                "spar: warning: the %s \"%s\" is no longer in %s, and stays in the library "
                "because the %s uses it",
                pack_kinds[kind].noun, id, name_of(json_string_value(source)),
                json_string_value(dependant));
        }
    }
    return spared;
}

static void remove_dropped(const LibraryMerge *merge, const json_t *dropped)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH_MEMBER (id, source, json_object_get(dropped, pack_kinds[kind].key)) {
            put(merge, kind, id, NULL);
            preloaded_note_absent(merge->transaction, kind, id);
            cli_print_line(
                merge->notes,
                "spar: the %s \"%s\" is no longer in %s, so it is removed from the library",
                pack_kinds[kind].noun, id, name_of(json_string_value(source)));
        }
    }
}

void merge_into_library(const LibraryMerge *merge)
{
    json_auto_t *noted_by_source = preloaded_by_source(merge->transaction);
    FOR_EACH_MEMBER (source, pack, merge->sources)
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            FOR_EACH_MEMBER (id, offered, json_object_get(pack, pack_kinds[kind].key))
                merge_offered(merge, source, kind, id, offered);
    json_auto_t *dropped = find_dropped(merge, noted_by_source);
    while (spare_needed(merge, dropped))
        continue;
    remove_dropped(merge, dropped);
}
