/* A page of a list starts after a key, so changes between pages skip and repeat nothing. */
#pragma once

#include "service/store/transaction.h"

typedef struct Page {
    const char *after; /* Null for the first page. */
    int64_t limit;
} Page;

/* Gives the row number below which a page starts, in a list that goes from the newest down. */
int64_t page_below(Page page);

/* Gives {"items", "next", "total"}. The first column of `rows` is the key. A row beyond the limit
 * shows that another page follows. */
json_t *page_collect(Page page, SqlRows rows, json_t *(*item_of)(SqlRows rows), int64_t total);
