/* A .meta with a sound FBX. The FBX itself is not fuzzed, because assimp crashes on bad ones:
 * tests/service/import_models_test.c sends those to the program, which reads them in a child. */
#include "tests/fuzz/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char model[8192];
    static size_t model_size;
    if (model_size == 0) {
        FILE *file = fopen("examples/import/slash.fbx", "rb");
        if (!file)
            abort();
        model_size = fread(model, 1, sizeof model, file);
        fclose(file);
    }
    const ImportOptions options = {.fps = size % 5 == 1 ? "59.94" : NULL,
                                   .bones = (const char *[]){"hand.R"},
                                   .bone_count = 1,
                                   .meta = (const char *)data,
                                   .meta_size = size};
    Import import = import_file("a.fbx", model, model_size, &options);
    fuzz_check(&import);
    import_free(&import);
    return 0;
}
