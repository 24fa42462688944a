#include "tests/laws/transform.h"

#include "tests/laws/pairs.h"

#include <string.h>

static double number_at(const json_t *list, size_t index)
{
    return json_number_value(json_array_get(list, index));
}

static Vec vector_of(const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    return (Vec){number_at(list, 0), number_at(list, 1), number_at(list, 2)};
}

static void set_vector(json_t *object, const char *key, Vec vector)
{
    json_object_set_new(object, key, json_pack("[fff]", vector.x, vector.y, vector.z));
}

static double yaw_of(const json_t *actor)
{
    return json_number_value(json_object_get(actor, "yaw"));
}

static void negate(json_t *list, size_t index)
{
    json_array_set_new(list, index, json_real(-number_at(list, index)));
}

static void swap_left_and_right(json_t *value)
{
    const char *key;
    size_t index;
    json_t *member;
    json_array_foreach (value, index, member)
        swap_left_and_right(member);
    json_object_foreach (value, key, member) {
        if (strcmp(key, "offset") == 0 ||
            (strcmp(key, "position") == 0 && json_object_get(value, "time")))
            negate(member, 0);
        const char *text = json_string_value(member);
        if (text && strncmp(text, "strafe_", strlen("strafe_")) == 0)
            json_string_set(member, strcmp(text, "strafe_left") ? "strafe_left" : "strafe_right");
        if (strcmp(key, "rotation") == 0) {
            negate(member, 1);
            negate(member, 2);
        }
        if (strcmp(key, "yaw") == 0 || strcmp(key, "camera") == 0) {
            json_object_set_new(value, key, json_real(-json_number_value(member)));
            continue;
        }
        for (index = 0; index < json_array_size(member); index++) {
            if (strcmp(key, "root") == 0 || strcmp(key, "points") == 0)
                negate(json_array_get(member, index), 0);
            else if (strcmp(key, "root_yaw") == 0)
                negate(member, index);
        }
        swap_left_and_right(member);
    }
}

static void transform_bounds(json_t *box, const Isometry *isometry)
{
    const Vec one = isometry_point(isometry, vector_of(box, "min"));
    const Vec other = isometry_point(isometry, vector_of(box, "max"));
    set_vector(box, "min", (Vec){fmin(one.x, other.x), one.y, fmin(one.z, other.z)});
    set_vector(box, "max", (Vec){fmax(one.x, other.x), other.y, fmax(one.z, other.z)});
}

static void transform_rise(json_t *ramp, const char *rises, const Isometry *isometry)
{
    const double sign = rises[0] == '+' ? 1 : -1;
    const Vec way =
        isometry_direction(isometry, rises[1] == 'x' ? (Vec){sign, 0, 0} : (Vec){0, 0, sign});
    json_object_set_new(ramp, "rises",
                        json_sprintf("%c%c", way.x + way.z > 0 ? '+' : '-', way.x ? 'x' : 'z'));
}

/* Each height goes to where the isometry takes its place, counted from the grid's middle. */
static json_t *transformed_heights(const json_t *rows, const Isometry *isometry)
{
    const size_t depth = json_array_size(rows), width = json_array_size(json_array_get(rows, 0));
    const Vec middle = {(double)(width - 1) / 2, 0, (double)(depth - 1) / 2};
    const Vec corner = isometry_direction(isometry, middle);
    const Vec new_middle = {fabs(corner.x), 0, fabs(corner.z)};
    json_t *new_rows = json_array();
    for (size_t row = 0; row <= (size_t)(2 * new_middle.z); row++) {
        json_array_append_new(new_rows, json_array());
        for (size_t column = 0; column <= (size_t)(2 * new_middle.x); column++)
            json_array_append_new(json_array_get(new_rows, row), json_null());
    }
    for (size_t row = 0; row < depth; row++) {
        for (size_t column = 0; column < width; column++) {
            const Vec offset = vec_sub((Vec){(double)column, 0, (double)row}, middle);
            const Vec place = vec_add(isometry_direction(isometry, offset), new_middle);
            json_array_set(json_array_get(new_rows, (size_t)place.z), (size_t)place.x,
                           json_array_get(json_array_get(rows, row), column));
        }
    }
    return new_rows;
}

static void transform_arena(const json_t *arena, const Isometry *isometry)
{
    size_t index;
    json_t *part;
    json_array_foreach (json_object_get(arena, "water"), index, part)
        transform_bounds(part, isometry);
    json_array_foreach (json_object_get(arena, "solids"), index, part) {
        const char *rises = json_string_value(json_object_get(part, "rises"));
        const json_t *heights = json_object_get(part, "heights");
        transform_bounds(part, isometry);
        if (rises)
            transform_rise(part, rises, isometry);
        if (heights)
            json_object_set_new(part, "heights", transformed_heights(heights, isometry));
    }
}

static void transform_yaw(json_t *object, const char *key, const Isometry *isometry)
{
    const double yaw = json_number_value(json_object_get(object, key));
    json_object_set_new(object, key, json_real(yaw + isometry->turn));
}

static void transform_input(json_t *input, const Isometry *isometry)
{
    const json_t *stick = json_object_get(input, "stick");
    if (stick) {
        const Vec way =
            isometry_direction(isometry, (Vec){number_at(stick, 0), 0, number_at(stick, 1)});
        json_object_set_new(input, "stick", json_pack("[ff]", way.x, way.z));
    }
    if (json_object_get(input, "aim"))
        set_vector(input, "aim", isometry_point(isometry, vector_of(input, "aim")));
    if (json_object_get(input, "camera"))
        transform_yaw(input, "camera", isometry);
}

static void transform_policy(const json_t *policy, const Isometry *isometry)
{
    size_t index;
    json_t *entry;
    json_array_foreach (policy, index, entry)
        if (json_object_get(entry, "aim"))
            set_vector(entry, "aim", isometry_point(isometry, vector_of(entry, "aim")));
}

json_t *pack_transformed(const json_t *document, const Isometry *isometry)
{
    json_t *twin = json_deep_copy(document), *member;
    const json_t *scenario = pair_scenario(twin);
    size_t index;
    const char *id;
    if (isometry->mirrored)
        swap_left_and_right(twin);
    json_object_foreach (json_object_get(twin, "characters"), id, member)
        transform_policy(json_object_get(member, "policy"), isometry);
    transform_arena(json_object_get(scenario, "arena"), isometry);
    json_array_foreach (json_object_get(scenario, "inputs"), index, member)
        transform_input(member, isometry);
    json_array_foreach (json_object_get(scenario, "actors"), index, member) {
        set_vector(member, "position", isometry_point(isometry, vector_of(member, "position")));
        transform_yaw(member, "yaw", isometry);
    }
    return twin;
}

static double draw_within(double size, uint64_t *state)
{
    return size * ((double)random_below(state, 2001) / 1000 - 1);
}

json_t *pack_nudged(const json_t *document, double size, uint64_t *state)
{
    json_t *twin = json_deep_copy(document), *actor;
    size_t index;
    json_array_foreach (json_object_get(pair_scenario(twin), "actors"), index, actor) {
        Vec position = vector_of(actor, "position");
        position.x += draw_within(size, state);
        position.z += draw_within(size, state);
        set_vector(actor, "position", position);
        json_object_set_new(actor, "yaw", json_real(yaw_of(actor) + draw_within(60 * size, state)));
    }
    return twin;
}

static void nudge_bounds(json_t *box, double size, uint64_t *state)
{
    Vec shift = {draw_within(size, state), 0, 0};
    shift.z = draw_within(size, state);
    set_vector(box, "min", vec_add(vector_of(box, "min"), shift));
    set_vector(box, "max", vec_add(vector_of(box, "max"), shift));
}

void arena_nudge(json_t *document, double size, uint64_t *state)
{
    json_t *arena = json_object_get(pair_scenario(document), "arena"), *box;
    size_t index;
    json_array_foreach (json_object_get(arena, "solids"), index, box)
        nudge_bounds(box, size, state);
    json_array_foreach (json_object_get(arena, "water"), index, box)
        nudge_bounds(box, size, state);
}
