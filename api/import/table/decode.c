/* Converts a table's bytes to UTF-8. */
#include "api/import/table/sheet.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* One byte of TSCII can become four characters of three bytes each, and no encoding grows more. */
enum { GROWTH_MAX = 12 };

/* Returns the first line that is not UTF-8 or holds a null character, or else the last line. */
static int last_valid_line(const char *text, size_t size, bool *valid)
{
    int line = 1;
    for (const char *at = text, *end = text + size;; line++) {
        const size_t length = strcspn(at, "\r\n");
        json_auto_t *checked = json_stringn(at, length);
        at += length;
        *valid = checked && (at == end || *at);
        if (!*valid || at == end)
            return line;
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
}

char *sheet_decode(const ImportSource *source, size_t *size)
{
    const char *encoding = source->options->encoding ? source->options->encoding : "UTF-8";
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        import_fail(source, IMPORT_BAD_OPTION, 0,
                    "encoding is a name such as GBK, BIG5, CP932, CP1252 or UTF-16, not \"%s\"",
                    encoding);
        return NULL;
    }
    size_t unread = source->size, room = source->size * GROWTH_MAX;
    char *text = malloc(room + 1), *in = (char *)source->bytes, *out = text;
    if (!text) {
        iconv_close(converter);
        import_fail_for_memory(source);
        return NULL;
    }
    iconv(converter, &in, &unread, &out, &room);
    iconv(converter, NULL, NULL, &out, &room);
    iconv_close(converter);
    *out = '\0';
    *size = (size_t)(out - text);

    bool valid;
    const int line = last_valid_line(text, *size, &valid);
    if (valid && unread == 0)
        return text;
    import_fail(source, IMPORT_BAD_SYNTAX, line,
                "this is not %s text%s; name the table's encoding with the option encoding (Excel "
                "saves Chinese as GBK, Japanese as CP932, Western languages as CP1252 and "
                "\"Unicode Text\" as UTF-16), or save it as \"CSV UTF-8\"",
                encoding, strlen(text) < *size ? ", since it holds a null character" : "");
    free(text);
    return NULL;
}
