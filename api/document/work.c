#include "api/document/work.h"

#include "api/document/members.h"

#include <stdlib.h>
#include <string.h>

static bool (*supervisor)(size_t bytes);
static void (*run_timer)(void);

void work_supervise(bool (*allows)(size_t bytes), void (*begins_run)(void))
{
    supervisor = allows;
    run_timer = begins_run;
}

bool work_allows(size_t bytes)
{
    return !supervisor || supervisor(bytes);
}

bool work_stopped(void)
{
    return !work_allows(0);
}

void work_begin_run(void)
{
    if (run_timer)
        run_timer();
}

static void *allocate(void *context, size_t size)
{
    (void)context;
    return work_allows(size) ? malloc(size) : NULL;
}

static void release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

static bool is_stopped(void *context)
{
    (void)context;
    return work_stopped();
}

const Allocator WORK_ALLOCATOR = {allocate, release, NULL};
const Stop WORK_STOP = {is_stopped, NULL};

typedef struct UnreadText {
    const char *bytes;
    size_t size;
} UnreadText;

static size_t read_piece(void *piece, size_t room, void *context)
{
    UnreadText *unread = context;
    const size_t size = unread->size < room ? unread->size : room;
    if (size == 0 || work_stopped())
        return 0;
    memcpy(piece, unread->bytes, size);
    *unread = (UnreadText){unread->bytes + size, unread->size - size};
    return size;
}

json_t *work_load(const char *bytes, size_t size, size_t flags, json_error_t *error)
{
    UnreadText unread = {bytes, size};
    json_auto_t *value = json_load_callback(read_piece, &unread, flags, error);
    return unread.size == 0 ? json_incref(value) : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): documents have a limit on their depth.
json_t *work_copy(const json_t *value)
{
    if (!json_is_array(value) && !json_is_object(value))
        return json_deep_copy(value);
    json_auto_t *copy = work_stopped() ? NULL : json_is_array(value) ? json_array() : json_object();
    FOR_EACH_ITEM (i, item, value)
        if (json_array_append_new(copy, work_copy(item)) != 0)
            return NULL;
    FOR_EACH_MEMBER (key, member, value)
        if (json_object_set_new_nocheck(copy, key, work_copy(member)) != 0)
            return NULL;
    return json_incref(copy);
}
