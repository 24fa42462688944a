/* One page of a list, found by its last key, so that changes between pages skip and repeat nothing.
 */
#pragma once

#include "service/store/transaction.h"

typedef struct Page {
    const char *after; /* Null for the first. */
    int64_t limit;
} Page;

/* For a list that goes from the highest number down. */
int64_t page_below(Page page);

/* {"items", "next", "total"}. `rows` has its key in the first column, and one row more than the
 * page's limit if there is another page. */
json_t *page_collect(Page page, SqlRows rows, json_t *(*item_of)(SqlRows rows), int64_t total);
