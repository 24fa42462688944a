/* Sweeps and sight agree with a brute-force search, on random shapes and solids. */
#include "core/base/hash.h"
#include "core/geometry/sight.h"
#include "tests/support/random_pack.h"
#include "tests/support/test.h"

static double draw(uint64_t *luck, double low, double high)
{
    return low + (high - low) * hash_share(hash_scramble(*luck += HASH_GOLDEN));
}

static Vec draw_point(uint64_t *luck, Vec low, Vec high)
{
    const double x = draw(luck, low.x, high.x), y = draw(luck, low.y, high.y);
    return (Vec){x, y, draw(luck, low.z, high.z)};
}

static Shape draw_shape(uint64_t *luck)
{
    Shape shape = {.kind = (ShapeKind)draw(luck, 0, SHAPE_RING + 1)};
    shape.axis = (Axis)draw(luck, 0, AXIS_Z + 1);
    shape.offset = draw_point(luck, (Vec){-0.5, 0, -0.5}, (Vec){0.5, 1, 0.5});
    shape.size = draw_point(luck, (Vec){0.1, 0.1, 0.1}, (Vec){2, 2, 2});
    shape.radius = draw(luck, 0.2, 1.5);
    shape.inner = shape.kind == SHAPE_RING ? shape.radius * draw(luck, 0, 0.9) : 0;
    shape.height = draw(luck, 0.5, 4);
    shape.angle = draw(luck, 10, 350);
    shape_prepare(&shape);
    return shape;
}

static Pose draw_pose(uint64_t *luck)
{
    const Vec position = draw_point(luck, (Vec){-2, -1, -2}, (Vec){2, 1, 2});
    return (Pose){position, heading_from_yaw(draw(luck, -180, 180))};
}

static void a_gap_is_never_wider_than_the_room(void **state)
{
    (void)state;
    const SeedRange seeds = random_pack_seeds(5000);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        uint64_t luck = hash_scramble(seed);
        const Shape a = draw_shape(&luck), b = draw_shape(&luck);
        const Pose here = draw_pose(&luck), there = draw_pose(&luck);
        const double gap = shapes_gap(&a, &here, &b, &there);
        assert_true((gap <= TOUCH) == shapes_touch(&a, &here, &b, &there));
        const Vec way = vec_sub(shape_centre(&b, &there), shape_centre(&a, &here));
        const Pose moved = {vec_add(here.position, vec_scale(way, 0.999 * gap / vec_length(way))),
                            here.facing};
        assert_true(gap < 1e-3 || !shapes_touch(&a, &moved, &b, &there));
    }
}

static double distance_to(const Shape *shape, const Pose *pose, Vec point)
{
    return vec_length(vec_sub(shape_nearest(shape, pose, point), point));
}

static void a_ball_stops_where_it_first_touches(void **state)
{
    (void)state;
    const SeedRange seeds = random_pack_seeds(2000);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        uint64_t luck = hash_scramble(seed);
        const Shape shape = draw_shape(&luck);
        const Pose pose = draw_pose(&luck);
        const Vec from = draw_pose(&luck).position;
        Vec to = draw_pose(&luck).position;
        to.y = seed % 2 ? from.y : to.y;
        const double radius = draw(&luck, 0, 0.5);
        double share;
        if (shape_sweep(&shape, &pose, from, to, radius, &share))
            assert_true(distance_to(&shape, &pose, vec_lerp(from, to, share)) < radius + 1e-6);
        else
            share = 1;
        for (int i = 0; i < 100 && share > 0; i++)
            assert_true(distance_to(&shape, &pose, vec_lerp(from, to, share * i / 100)) >
                        radius - 1e-3);
    }
}

static bool line_is_open(const Terrain *terrain, Vec from, Vec to)
{
    for (int i = 1; i < 500; i++)
        if (!terrain_is_open(terrain, vec_lerp(from, to, i / 500.0)))
            return false;
    return true;
}

/* The share of the points in a body that the eye sees. */
static double share_seen(uint64_t *luck, const Terrain *terrain, Vec eye, const Shape *body,
                         const Pose *pose)
{
    int seen = 0;
    for (int i = 0; i < 200; i++) {
        const Vec near = draw_point(luck, (Vec){-0.5, -0.1, -0.5}, (Vec){0.5, 1.9, 0.5});
        seen +=
            line_is_open(terrain, eye, shape_nearest(body, pose, vec_add(pose->position, near)));
    }
    return seen / 200.0;
}

static void only_a_body_that_is_all_but_wholly_covered_is_hidden(void **state)
{
    (void)state;
    Shape body = {
        .kind = SHAPE_CAPSULE, .axis = AXIS_Y, .offset.y = 0.9, .radius = 0.4, .height = 1.8};
    shape_prepare(&body);
    const SeedRange seeds = random_pack_seeds(300);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        uint64_t luck = hash_scramble(seed);
        Solid solids[2] = {{.kind = SOLID_BOX}, {.kind = SOLID_RAMP, .rises = (Rise)(seed % 4)}};
        for (int i = 0; i < 2; i++) {
            solids[i].min = draw_point(&luck, (Vec){-2, -1, 1}, (Vec){0, 0.5, 2});
            solids[i].max =
                vec_add(solids[i].min, draw_point(&luck, (Vec){0.5, 1, 0.5}, (Vec){4, 4, 1}));
        }
        const Terrain terrain = {.solids = solids, .solid_count = 2};
        const Viewpoint eye = {draw_point(&luck, (Vec){-2, 0, -1}, (Vec){2, 2, 0.9}), 0};
        const Pose pose = {draw_point(&luck, (Vec){-1, 0, 3.5}, (Vec){1, 0, 5}), {0, 1}};
        if (shape_in_view(&terrain, &eye, &body, &pose)) {
            /* A wall that fills the view hides it. */
            solids[0].min = (Vec){-9, -9, solids[0].min.z};
            solids[0].max = (Vec){9, 9, solids[0].max.z};
            assert_false(shape_in_view(&terrain, &eye, &body, &pose));
        } else if (share_seen(&luck, &terrain, eye.foot, &body, &pose) > 0.25) {
            fail_msg("seed %d hides a body of which a quarter is in view", (int)seed);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_never_wider_than_the_room),
        cmocka_unit_test(a_ball_stops_where_it_first_touches),
        cmocka_unit_test(only_a_body_that_is_all_but_wholly_covered_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
