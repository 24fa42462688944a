#include "tests/support/joining.h"

#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <glob.h>

void document_join(json_t *into, json_t *more)
{
    const char *key;
    json_t *member;
    json_object_foreach (more, key, member) {
        json_t *present = json_object_get(into, key);
        if (!json_is_object(present) && !json_is_array(present)) {
            json_object_set(into, key, member);
            continue;
        }
        json_t *merged = json_copy(present);
        if (json_is_object(present))
            document_join(merged, member);
        else
            json_array_extend(merged, member);
        json_object_set_new(into, key, merged);
    }
}

json_t *documents_joined(const char *folder)
{
    glob_t files;
    assert_int_equal(glob(text_printf("%s/*.yaml", folder), 0, NULL, &files), 0);
    json_t *whole = json_object();
    for (size_t i = 0; i < files.gl_pathc; i++) {
        json_t *part = fight_parse(file_read(files.gl_pathv[i], NULL));
        document_join(whole, part);
        json_decref(part);
    }
    globfree(&files);
    return whole;
}
