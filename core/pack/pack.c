#include "core/pack/traits.h"

#include <string.h>

Pack *pack_create(const Allocator *allocator)
{
    Region region = {.allocator = allocator ? *allocator : (Allocator){0}};
    Pack *pack = REGION_NEW(&region, Pack, 1);
    Match *match = REGION_NEW(&region, Match, 1);
    if (region.exhausted) {
        region_free(&region);
        return NULL;
    }
    match->pack = pack;
    *pack = (Pack){.region = region, .match = match};
    return pack;
}

void pack_free(Pack *pack)
{
    if (!pack)
        return;
    Region region = pack->region;
    region_free(&region);
}

void shape_def_sizes(const ShapeDef *def, const Expr *sizes[SHAPE_SIZES])
{
    sizes[0] = &def->radius;
    sizes[1] = &def->inner;
    sizes[2] = &def->angle;
    sizes[3] = &def->height;
    for (int axis = 0; axis < 3; axis++)
        sizes[4 + axis] = &def->size[axis];
}

Shape shape_def_sized(const ShapeDef *def, const double sizes[SHAPE_SIZES])
{
    double size[SHAPE_SIZES];
    for (int i = 0; i < SHAPE_SIZES; i++)
        size[i] = sizes[i] > 0 ? sizes[i] : 0;
    Shape shape = {
        .kind = def->kind,
        .axis = def->axis,
        .offset = def->offset,
        .radius = size[0],
        .inner = size[1] < size[0] ? size[1] : size[0],
        .angle = size[2],
        .height = expr_given(&def->height) ? size[3] : INFINITY,
        .size = {size[4], size[5], size[6]},
    };
    shape_prepare(&shape);
    return shape;
}

const Skill *pack_find_skill(const Pack *pack, const char *id)
{
    for (int32_t i = 0; id && i < pack->skills.count; i++)
        if (strcmp(pack->skills.items[i]->id, id) == 0)
            return pack->skills.items[i];
    return NULL;
}
