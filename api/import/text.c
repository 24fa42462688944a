#include "api/import/text.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* The most UTF-8 that one byte can become: in TSCII it is four characters of three bytes each. */
enum { GROWTH_MAX = 12 };

/* The line on which `text` stops being UTF-8 without a null character, or else its last line. */
static int last_sound_line(const char *text, size_t size, bool *sound)
{
    int line = 1;
    for (const char *at = text, *end = text + size;; line++) {
        const size_t length = strcspn(at, "\r\n");
        json_t *checked = json_stringn(at, length);
        at += length;
        *sound = checked && (at == end || *at);
        json_decref(checked);
        if (!*sound || at == end)
            return line;
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
}

char *text_decode(const Source *source, size_t *size)
{
    const char *encoding = source->options->encoding ? source->options->encoding : "UTF-8";
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        source_fail(source, IMPORT_BAD_OPTION, 0,
                    "encoding is a name such as GBK, BIG5, CP932, CP1252 or UTF-16, not \"%s\"",
                    encoding);
        return NULL;
    }
    size_t unread = source->size, room = source->size * GROWTH_MAX;
    char *text = malloc(room + 1), *in = (char *)source->bytes, *out = text;
    if (!text) {
        iconv_close(converter);
        source_fail(source, IMPORT_BAD_CONTENT, 0, "there is not enough memory to read it");
        return NULL;
    }
    iconv(converter, &in, &unread, &out, &room);
    iconv(converter, NULL, NULL, &out, &room);
    iconv_close(converter);
    *out = '\0';
    *size = (size_t)(out - text);

    bool sound;
    const int line = last_sound_line(text, *size, &sound);
    if (sound && unread == 0)
        return text;
    source_fail(source, IMPORT_BAD_SYNTAX, line,
                "this is not %s text; name the table's encoding with the option encoding (Excel "
                "saves Chinese as GBK, Japanese as CP932, Western languages as CP1252 and "
                "\"Unicode Text\" as UTF-16), or save it as \"CSV UTF-8\"",
                encoding);
    free(text);
    return NULL;
}
