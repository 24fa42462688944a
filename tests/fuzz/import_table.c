#include "tests/fuzz/import.h"

/* The input's second half, under its first line, is imported into what the whole of it gives. */
static void import_again(const char *text, size_t size)
{
    Import first = import_file("a.csv", text, size, &(ImportOptions){0});
    const char *line_end = memchr(text, '\n', size / 2);
    const char *half = line_end ? memchr(text + size / 2, '\n', size - size / 2) : NULL;
    char *changed = first.pack && half ? malloc(size) : NULL;
    if (changed) {
        const size_t header = (size_t)(line_end - text), rest = (size_t)(text + size - half);
        memcpy((char *)memcpy(changed, text, header) + header, half, rest);
        const Library library = library_of(first.pack);
        Import second =
            import_file("a.csv", changed, header + rest, &(ImportOptions){.library = &library});
        fuzz_check(&second);
        import_free(&second);
    }
    free(changed);
    import_free(&first);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    import_again((const char *)data, size);
    return fuzz_import("a.csv", data, size);
}
