#include "api/pack/references.h"

#include "api/document/members.h"
#include "api/pack/definition_set.h"
#include "api/pack/request.h"
#include "api/pack/run.h"

#include <string.h>

static void read_key(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    const char *path = json_string_value(node->value);
    char kind[POINTER_BYTES_MAX], id[POINTER_BYTES_MAX];
    if (path && pointer_take_step(&path, kind) && pointer_take_step(&path, id) && !*path &&
        kind_named(kind) != KIND_COUNT && !id_fault(id))
        *(DefinitionKey *)member = (DefinitionKey){kind_named(kind), reader_keep_text(reader, id)};
    else
        value_refuse(reader, node, "a pointer with a kind and an id, such as \"/skills/slash\"");
}

static const FieldType key_type = {
    .schema = JSON({"type" : "string"}), .read = read_key, .size = sizeof(DefinitionKey)};

static const Field request_fields[] = {
    {"to", &key_type, AT(ReferencesRequest, to),
     "Lists only the references to this definition, such as `/skills/slash`.", .form = AS_POINTER},
    {"from", &key_type, AT(ReferencesRequest, from),
     "Searches only these definitions, and all that they lead to.", .form = AS_LIST, .fewest = 1},
    {"in_bots", &FIELD_BOOLEAN, AT(ReferencesRequest, in_bots),
     "Also lists the ids in the names of what bots see and do.", .fallback = "false"},
    {PACK_ROW(ReferencesRequest)},
    {LIBRARY_ROW(ReferencesRequest)},
};

const Record references_request_record = {"ReferencesRequest", "the request",
                                          "Which references to list.", FIELDS(request_fields)};

typedef struct ReferenceSearch {
    const ReferencesRequest *request;
    const Library *library;
    Problems *problems;
    json_t *found;
    DefinitionSet searched;
} ReferenceSearch;

static void add_reference(ReferenceSearch *search, const Reference *reference)
{
    const DefinitionKey *wanted = search->request->to;
    if (search->request->from.count > 0)
        definition_set_add(&search->searched, reference->kind, reference->id);
    if (wanted && (wanted->kind != reference->kind || strcmp(wanted->id, reference->id) != 0))
        return;
    const Pointer pointer = node_pointer(reference->node);
    const Pointer to = definition_place(reference->kind, reference->id);
    json_array_append_new(search->found,
                          json_pack("{ss ss so* so* so* so*}", "pointer", pointer.text, "to",
                                    to.text, "column",
                                    reference->column ? json_integer(reference->column) : NULL,
                                    "in_key", reference->in_key ? json_true() : NULL, "or_tag",
                                    reference->or_tag ? json_true() : NULL, "after_colon",
                                    reference->after_colon ? json_true() : NULL));
}

/* Fills the `references` of a new reader, which the caller frees. Each definition has a reader to
 * itself, so that memory does not grow with the library. */
static bool survey(PackReader *pack, Kind kind, const char *id, const json_t *definition,
                   bool in_bots, Problems *problems)
{
    json_t *document = json_pack("{s{sO}}", pack_kinds[kind].key, id, definition);
    *pack = pack_reader_for(document, NULL, problems);
    pack->lists_references = true;
    pack->lists_bot_names = in_bots;
    pack->reader.held = json_pack("[o]", document); /* The references' nodes point into it. */
    const bool finished = reader_guard(&pack->reader, definitions_survey);
    if (!finished)
        pack->references.count = 0;
    return finished;
}

json_t *references_of(Kind kind, const json_t *definition, ReferenceUse least)
{
    Problems ignored = {0};
    PackReader pack;
    json_t *named =
        survey(&pack, kind, "surveyed", definition, false, &ignored) ? json_object() : NULL;
    for (int32_t i = 0; i < pack.references.count; i++) {
        const Reference *reference = &pack.references.items[i];
        if (reference->use >= least)
            json_object_set_new(member_object(named, pack_kinds[reference->kind].key),
                                reference->id, json_true());
    }
    pack_reader_free(&pack);
    problems_free(&ignored);
    return named;
}

json_t *references_reached(Kind start, const json_t *definition, const json_t *pack)
{
    json_t *reached = json_object();
    json_auto_t *queue = json_pack("[o]", references_of(start, definition, USE_BRINGS));
    FOR_EACH_ITEM (i, named, queue) {
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            json_t *known = member_object(reached, pack_kinds[kind].key);
            FOR_EACH_MEMBER (id, mark, json_object_get(named, pack_kinds[kind].key)) {
                if (json_object_get(known, id))
                    continue;
                json_object_set(known, id, mark);
                json_array_append_new(
                    queue, references_of(kind, pack_definition(pack, kind, id), USE_BRINGS));
            }
        }
    }
    return reached;
}

static void search_definition(ReferenceSearch *search, Kind kind, const char *id)
{
    json_auto_t *value = search->library->find(search->library->context, kind, id);
    PackReader pack;
    survey(&pack, kind, id, value, search->request->in_bots, search->problems);
    for (int32_t i = 0; i < pack.references.count; i++)
        add_reference(search, &pack.references.items[i]);
    pack_reader_free(&pack);
}

/* Adds the definitions that the search starts from. */
static void add_starts(ReferenceSearch *search, const Library *library)
{
    const ReferencesRequest *request = search->request;
    for (int32_t i = 0; i < request->from.count; i++)
        definition_set_add(&search->searched, request->from.items[i].kind,
                           request->from.items[i].id);
    if (request->from.count > 0)
        return;
    /* A library does not count a bot among the users of what it names. */
    json_auto_t *users = request->to && !request->in_bots && library && library->users
                             ? library->users(library->context, request->to->kind, request->to->id)
                             : NULL;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_auto_t *ids = users ? NULL : search->library->list(search->library->context, kind);
        definition_set_add_kind(&search->searched, kind, request->pack);
        definition_set_add_kind(&search->searched, kind, users);
        FOR_EACH_ITEM (i, id, ids)
            definition_set_add(&search->searched, kind, json_string_value(id));
    }
}

json_t *references_find(const ReferencesRequest *request, const Library *library,
                        Problems *problems)
{
    if (request->pack && !library_check_keys(request->pack, "/pack", problems))
        return NULL;
    Overlay both;
    overlay_begin(&both, request->pack, library);
    json_auto_t *found = json_array();
    ReferenceSearch search = {request, &both.library, problems, found, definition_set()};
    add_starts(&search, library);
    for (DefinitionKey next; !problems->errors && definition_set_next(&search.searched, &next);)
        search_definition(&search, next.kind, next.id);
    definition_set_free(&search.searched);
    return problems->errors ? NULL : json_incref(found);
}
