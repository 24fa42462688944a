/* The table of the state's fields is complete, and the hash follows it. */
#include "core/snapshot/walk.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"
#include "tests/support/twin.h"

#define FOR_ROWS(table, field)                                                                     \
    for (const StateField *field = (table)->fields;                                                \
         field < (table)->fields + (table)->field_count; field++)

#if __has_builtin(__builtin_clear_padding)
// clang-format off
#define STATE_TYPES(X) \
    X(World) X(FightState) X(FaultSource) X(Status) X(CombatState) X(ThrownBody) X(Resource) \
    X(Body) X(ReactionState) X(PushbackState) X(Shove) X(Pusher) X(Grab) X(MotionForecast) \
    X(SkillState) X(SkillRun) X(SkillMotion) X(HitWindow) X(MoveWindow) X(ModifierWindow) \
    X(Aftermath) X(ClipFade) X(Cooldown) X(InputState) X(Controls) X(InputBuffers) X(BufferedInput) \
    X(ButtonPress) X(StickSample) X(Controller) X(Input) X(Projectile) X(Area) X(EventFacts) \
    X(TriggerChain) X(TriggerLink) X(HitRecord) X(Origin) X(CastRef) X(Vec) X(Heading) X(Pose) \
    X(Deadline) X(Struck) X(Corpse) X(Navigation) X(Errand) X(Waypoints) X(Stumbles) X(Stumble) \
    X(LostWalker) X(ActorName) X(BotHands)
// clang-format on

/* The compiler cannot find the padding of a struct that ends in an open array. */
#define OPEN_ENDED_TYPES(X) X(Actor) X(BuffInstance)

/* Sets the bytes that belong to members, and leaves the padding zero. */
static void mark_members(const StateTable *table, unsigned char *bytes)
{
#define MARK(Type)                                                                                 \
    if (strcmp(table->name, #Type) == 0) {                                                         \
        static Type value;                                                                         \
        memset(&value, 0xff, sizeof value);                                                        \
        __builtin_clear_padding(&value);                                                           \
        memcpy(bytes, &value, sizeof value);                                                       \
        return;                                                                                    \
    }
    STATE_TYPES(MARK)
    fail_msg("add %s to STATE_TYPES", table->name);
}

/* Without the compiler's help, a gap counts as padding if the next row's alignment explains it. */
static void mark_wide_gaps(const StateTable *table, unsigned char *bytes)
{
    memset(bytes, 0xff, table->size);
    FOR_ROWS(table, field)
    {
        const size_t padding = (field->size < 8 ? field->size : 8) - 1;
        if (field->offset > padding)
            memset(bytes + field->offset - padding, 0, padding);
    }
}

static void check_covers_its_struct(const StateTable *table)
{
    unsigned char *bytes = calloc(table->size, 1);
    assert_non_null(bytes);
#define IS_NAMED(Type) || strcmp(table->name, #Type) == 0
    (false OPEN_ENDED_TYPES(IS_NAMED) ? mark_wide_gaps : mark_members)(table, bytes);
    FOR_ROWS(table, field)
    {
        memset(bytes + field->offset, 0, field->item ? field->reserved : field->size);
        /* gcc 12 overlooks the padding that follows a long array at the end of a struct. */
        if (!field->item && field->size > 64 && table->size - field->offset - field->size < 8)
            memset(bytes + field->offset, 0, table->size - field->offset);
        if (field->table)
            check_covers_its_struct(field->table);
    }
    const size_t size = table == &world_table ? offsetof(World, pack) : table->size;
    for (size_t i = 0; i < size; i++)
        if (bytes[i])
            fail_msg("the member of %s at byte %zu has no row", table->name, i);
    free(bytes);
}

static void every_member_of_the_state_has_a_row(void **state)
{
    (void)state;
    check_covers_its_struct(&world_table);
}
#else
static void every_member_of_the_state_has_a_row(void **state)
{
    (void)state;
    print_message("skipped: only gcc tells members from padding\n");
    skip();
}
#endif

/* Adds the path of every saved value, with whether the hash has to show it. */
static void list_paths(const StateTable *table, const char *above, bool hashed, json_t *paths)
{
    FOR_ROWS(table, field)
    {
        if (field->role == ROLE_DERIVED)
            continue;
        const char *path = text_printf("%s.%s", above, field->name);
        const bool in_hash = hashed && field->role == ROLE_STATE;
        if (field->kind != STATE_RECORD)
            json_object_set_new(paths, path, json_boolean(in_hash));
        if (field->table)
            list_paths(field->table, path, in_hash, paths);
    }
}

/* A count is only lowered, and a pointer only cleared, so that the state can still be walked. */
static bool disturb(const StateField *field, uint64_t word, unsigned char *value)
{
    if (field->kind == STATE_REFERENCE || field->table) {
        memset(value, field->table ? NONE : 0, field->size);
        return word != (field->table ? 0 : (uint64_t)NONE);
    }
    const bool shapes_state = strstr(field->name, "count") || strcmp(field->name, "open") == 0;
    if (field->kind == STATE_REAL) {
        value[field->size - 2] ^= 1;
    } else if (word && field->kind == STATE_BITS) {
        word &= word - 1;
        memcpy(value, &word, field->size);
    } else {
        word += word || shapes_state ? -1 : 1;
        memcpy(value, &word, field->size);
    }
    return !shapes_state || word != (uint64_t)NONE;
}

typedef struct Disturbance {
    StateWalk walk;
    const World *world;
    uint64_t hash;
    json_t *unproven;
} Disturbance;

static bool export_changes(const World *world, void *value, const void *original, size_t size)
{
    const Exported disturbed = twin_export(world);
    memcpy(value, original, size);
    const Exported plain = twin_export(world);
    const bool changed =
        plain.size != disturbed.size || memcmp(plain.bytes, disturbed.bytes, plain.size) != 0;
    free(plain.bytes);
    free(disturbed.bytes);
    return changed;
}

static bool try_value(StateWalk *walk, const StateField *field, uint64_t *word)
{
    Disturbance *trial = (Disturbance *)walk;
    char path[256];
    size_t length = 0;
    for (int32_t i = 0; i < walk->depth; i++)
        length +=
            (size_t)snprintf(path + length, sizeof path - length, ".%s", walk->path[i].field->name);
    const json_t *hashed = json_object_get(trial->unproven, path);
    if (!hashed)
        return true;
    unsigned char original[8], *value = walk->path[walk->depth - 1].value;
    memcpy(original, value, field->size);
    if (disturb(field, *word, value)) {
        const bool hash_changes = world_hash(trial->world) != trial->hash;
        if (json_is_false(hashed) && hash_changes)
            fail_msg("%s is marked UNHASHED, but changes the hash", path);
        if (hash_changes == json_is_true(hashed) &&
            export_changes(trial->world, value, original, field->size))
            json_object_del(trial->unproven, path);
    }
    memcpy(value, original, field->size);
    return true;
}

static void try_fight(const Pack *pack, json_t *unproven)
{
    World *world = world_create(pack->match, WORLD_WATCHED);
    assert_non_null(world);
    const Input waiting = {.kind = INPUT_CAST, .skill = pack->skills.items[0]};
    world_input(world, &waiting);
    for (Tick tick = 0; !world_over(world) && json_object_size(unproven); tick += 9) {
        world_run(world, tick);
        Disturbance trial = {{WALK_READ_RAW, .with_unhashed = true, .visit = try_value},
                             world,
                             world_hash(world),
                             unproven};
        state_walk(&trial.walk, world);
    }
    world_free(world);
}

/* It has what random packs seldom or never do: a thrown body that meets someone, a fading clip,
 * shapes of changing size, and a faulty expression. */
static const char rare_states[] =
    "skills:\n"
    "  toss: {frames: 9, blend_out: 30, timeline: [{type: grab, frame: 1},\n"
    "    {type: throw, frame: 3, hit: {damage: 1}, reaction: {kind: back, distance: 9, duration: "
    "60}},\n"
    "    {type: hit, from: 1, to: 9, shape: {kind: sphere, radius: self.zero}},\n"
    "    {type: area, frame: 1, area: {duration: 9, shape: {kind: sphere, radius: self.zero}}},\n"
    "    {type: heal, frame: 1, amount: 1 / self.zero}]}\n"
    "characters: {f: {attributes: {hp: 99, zero: 0}, skills: [toss]}}\n"
    "scenarios: {s: {duration: 99, actors: [{id: a, character: f},\n"
    "  {id: b, character: f, position: [0, 0, 1]}, {id: c, character: f, position: [0, 0, 3]}]}}";

static const char faulty_buff[] =
    "skills: {hex: {frames: 1, timeline: [{type: buff, frame: 1, buff: odd}]}}\n"
    "buffs: {odd: {period: 1, damage: 1 / self.zero}}\n"
    "characters: {f: {attributes: {hp: 9, zero: 0}, skills: [hex]}}\n"
    "scenarios: {s: {duration: 20, actors: [{id: a, character: f}]}}";

static void try_text(const char *text, json_t *unproven)
{
    Pack *pack = fight_compile_text(text);
    try_fight(pack, unproven);
    pack_free(pack);
}

static void every_field_changes_the_hash_unless_it_is_marked(void **state)
{
    (void)state;
    json_t *unproven = json_object();
    list_paths(&world_table, "", true, unproven);
    assert_true(json_object_size(unproven) > 300);
    try_text(rare_states, unproven);
    try_text(faulty_buff, unproven);
    for (uint64_t seed = 1; seed <= 1000 && json_object_size(unproven); seed++) {
        json_t *document = random_pack(seed, "");
        Pack *pack = fight_compile(document, NULL);
        try_fight(pack, unproven);
        pack_free(pack);
        json_decref(document);
    }
    if (json_object_size(unproven))
        fail_msg("no change to these showed: %s", fight_text(unproven));
    json_decref(unproven);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_the_state_has_a_row),
        cmocka_unit_test(every_field_changes_the_hash_unless_it_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
