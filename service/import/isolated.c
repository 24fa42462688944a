/* The parent sends each option as a message, and then the file. The child asks for the library's
 * clips and for the files beside the model as it needs them, and ends with its result. */
#include "service/import/isolated.h"

#include "api/document/work.h"
#include "service/base/budget.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum MessageTag {
    TAG_FPS,
    TAG_SCALE,
    TAG_ROOT,
    TAG_STARTUP,
    TAG_ENCODING, /* These are texts, */
    TAG_BONE,
    TAG_CLIP,
    TAG_COLUMN, /* and these are items of lists. */
    TAG_NAME,
    TAG_META,
    TAG_HAS_LIBRARY,
    TAG_HAS_FOLDER,
    TAG_FILE,
    TAG_FIND_CLIP,
    TAG_READ_BESIDE,
    TAG_FOUND,
    TAG_ABSENT,
    TAG_RESULT,
} MessageTag;
enum { TEXT_COUNT = TAG_BONE, LIST_COUNT = TAG_NAME - TAG_BONE };

typedef struct OptionPlaces {
    const char **texts[TEXT_COUNT];
    const char *const **lists[LIST_COUNT];
    int *counts[LIST_COUNT];
} OptionPlaces;

static OptionPlaces places_in(ImportOptions *options)
{
    return (OptionPlaces){
        {&options->fps, &options->scale, &options->root, &options->startup, &options->encoding},
        {&options->bones, &options->clips, &options->columns},
        {&options->bone_count, &options->clip_count, &options->column_count}};
}

static bool send_text(Child *child, MessageTag tag, const char *text)
{
    return !text || child_send(child, (char)tag, text, strlen(text));
}

static bool send_json(Child *child, MessageTag tag, const json_t *value)
{
    Buffer text = buffer_of_json(value);
    const bool sent = child_send(child, (char)tag, text.bytes, text.size);
    buffer_free(&text);
    return sent;
}

static bool send_options(Child *child, ImportOptions options)
{
    const OptionPlaces places = places_in(&options);
    bool sent = true;
    for (int tag = 0; tag < TEXT_COUNT; tag++)
        sent = sent && send_text(child, tag, *places.texts[tag]);
    for (int list = 0; list < LIST_COUNT; list++)
        for (int i = 0; i < *places.counts[list]; i++)
            sent = sent && send_text(child, TAG_BONE + list, (*places.lists[list])[i]);
    return sent &&
           (!options.meta || child_send(child, TAG_META, options.meta, options.meta_size)) &&
           send_text(child, TAG_HAS_LIBRARY, options.library ? "" : NULL) &&
           send_text(child, TAG_HAS_FOLDER, options.read_beside ? "" : NULL);
}

static bool answer(Child *child, const ImportOptions *options, char tag, const char *name)
{
    const Library *library = options->library;
    json_auto_t *clip =
        tag == TAG_FIND_CLIP && library ? library->find(library->context, KIND_CLIPS, name) : NULL;
    size_t size = 0;
    char *bytes = tag == TAG_READ_BESIDE && options->read_beside
                      ? options->read_beside(options->context, name, &size)
                      : NULL;
    const bool sent = clip ? send_json(child, TAG_FOUND, clip)
                           : child_send(child, bytes ? TAG_FOUND : TAG_ABSENT, bytes, size);
    free(bytes);
    return sent;
}

/* Gives the child's result, or null. */
static json_t *await_result(Child *child, const ImportOptions *options)
{
    json_t *result = NULL;
    char tag = 0;
    for (bool going = true; going && tag != TAG_RESULT;) {
        Buffer message = {0};
        going = child_receive(child, &tag, &message);
        if (going && tag == TAG_RESULT)
            result = work_load(message.bytes, message.size, 0, NULL);
        else if (going)
            going = answer(child, options, tag, message.bytes);
        buffer_free(&message);
    }
    return result;
}

/* JSON has no NaN and no infinity, so the height goes as a text. */
static json_t *result_json(const Import *import)
{
    return json_pack("[i O? O O O O i i o]", (int)import->status, import->pack, import->errors,
                     import->warnings, import->joints, import->animations, import->left_out,
                     import->root.node, json_sprintf("%a", import->root.bob_height));
}

static bool read_result(json_t *result, Import *import)
{
    int status;
    json_t *pack, *errors, *warnings, *joints, *animations;
    const char *bob_height;
    if (json_unpack(result, "[i o o o o o i i s]", &status, &pack, &errors, &warnings, &joints,
                    &animations, &import->left_out, &import->root.node, &bob_height) != 0)
        return false;
    import->status = (ImportStatus)status;
    import->pack = status == IMPORT_DONE ? json_incref(pack) : NULL;
    import->root.bob_height = strtod(bob_height, NULL);
    json_array_extend(import->errors, errors);
    json_array_extend(import->warnings, warnings);
    json_array_extend(import->joints, joints);
    json_array_extend(import->animations, animations);
    return true;
}

static void explain(const ImportSource *source, ChildEnd end, ChildLimits limits)
{
    if (end == CHILD_CRASHED) {
        import_fail(source, IMPORT_BAD_CONTENT, 0,
                    "it is damaged in a way that crashed the model reader; export it again");
        return;
    }
    const bool slow = end == CHILD_OUT_OF_TIME;
    budget_spend(slow ? LIMIT_WORK_SECONDS : LIMIT_WORK_BYTES);
    import_fail(source, IMPORT_BAD_CONTENT, 0,
                "reading it takes more than %" PRId64
                " %s; it is damaged, or else export it without its meshes",
                slow ? limits.seconds : limits.bytes >> 20, slow ? "seconds" : "MiB");
}

ChildLimits import_service_limits(void)
{
    return (ChildLimits){limit_value(LIMIT_WORK_SECONDS), limit_value(LIMIT_WORK_BYTES)};
}

Import import_isolated(const char *name, const char *bytes, size_t size,
                       const ImportOptions *options, ChildLimits limits)
{
    if (!import_is_model(name))
        return import_file(name, bytes, size, options);
    Import import = import_begin();
    const ImportSource source = {.result = &import};
    Child child;
    const int error = child_start(&child, MODEL_READER_COMMAND, limits);
    if (error) {
        import_fail(&source, IMPORT_UNAVAILABLE, 0, "the model reader cannot be started: %s",
                    strerror(error));
        return import;
    }
    const bool sent = send_options(&child, *options) && send_text(&child, TAG_NAME, name) &&
                      child_send(&child, TAG_FILE, bytes, size);
    json_auto_t *result = sent ? await_result(&child, options) : NULL;
    const ChildEnd end = child_finish(&child);
    if (!read_result(result, &import))
        explain(&source, end, limits);
    return import;
}

/* The child's question. The answer has no bytes if the parent has found nothing. */
static Buffer ask(Child *parent, MessageTag question, const char *name)
{
    Buffer reply = {0};
    char tag;
    if (!send_text(parent, question, name) || !child_receive(parent, &tag, &reply))
        _exit(EXIT_FAILURE);
    if (tag != TAG_FOUND)
        buffer_free(&reply);
    return reply;
}

static json_t *ask_for_clip(void *parent, Kind kind, const char *id)
{
    Buffer text = kind == KIND_CLIPS ? ask(parent, TAG_FIND_CLIP, id) : (Buffer){0};
    json_t *clip = text.bytes ? work_load(text.bytes, text.size, 0, NULL) : NULL;
    buffer_free(&text);
    return clip;
}

static char *ask_for_file(void *parent, const char *name, size_t *size)
{
    const Buffer file = ask(parent, TAG_READ_BESIDE, name);
    *size = file.size;
    return file.bytes;
}

/* The process ends with the import, so nothing here is freed. */
void import_for_parent(int argc, const char **argv)
{
    Child parent;
    if (!child_begin(&parent, argc, argv))
        return;
    Budget budget = {.scope = BUDGET_NOTHING}; /* It stops the work once memory is refused. */
    budget_enter(&budget);
    const Library library = {.find = ask_for_clip, .context = &parent};
    ImportOptions options = {.context = &parent};
    const OptionPlaces places = places_in(&options);
    Buffer lists[LIST_COUNT] = {0}, last[TAG_FILE + 1] = {0};
    for (char tag = 0; tag != TAG_FILE;) {
        Buffer message = {0};
        if (!child_receive(&parent, &tag, &message) || (unsigned char)tag > TAG_FILE)
            _exit(!child_send(&parent, TAG_ABSENT, "", 0));
        last[(int)tag] = message;
        if (tag >= TAG_BONE && tag < TAG_NAME)
            buffer_add(&lists[tag - TAG_BONE], &message.bytes, sizeof message.bytes);
    }
    for (int tag = 0; tag < TEXT_COUNT; tag++)
        *places.texts[tag] = last[tag].bytes;
    for (int list = 0; list < LIST_COUNT; list++) {
        *places.lists[list] = (const void *)lists[list].bytes;
        *places.counts[list] = (int)(lists[list].size / sizeof(char *));
    }
    options.meta = last[TAG_META].bytes;
    options.meta_size = last[TAG_META].size;
    options.library = last[TAG_HAS_LIBRARY].bytes ? &library : NULL;
    options.read_beside = last[TAG_HAS_FOLDER].bytes ? ask_for_file : NULL;
    const Import import =
        import_file(last[TAG_NAME].bytes, last[TAG_FILE].bytes, last[TAG_FILE].size, &options);
    _exit(!send_json(&parent, TAG_RESULT, result_json(&import)));
}
