#include "service/store/page.h"

int64_t page_below(Page page)
{
    return page.after ? stored_row(page.after) : INT64_MAX;
}

json_t *page_collect(Page page, SqlRows rows, json_t *(*item_of)(SqlRows rows), int64_t total)
{
    json_t *items = json_array();
    json_t *next = NULL;
    for (int64_t count = 1; count <= page.limit && rows_next(rows); count++) {
        json_array_append_new(items, item_of(rows));
        if (count == page.limit)
            next = json_string(rows_text(rows, 0));
    }
    if (next && !rows_next(rows)) {
        json_decref(next);
        next = NULL;
    }
    return json_pack("{so so? sI}", "items", items, "next", next, "total", (json_int_t)total);
}
