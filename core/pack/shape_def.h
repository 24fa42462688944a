/* The shapes of hits, areas and bodies, as a pack gives them. */
#pragma once

#include "core/base/list.h"
#include "core/geometry/shape.h"
#include "core/pack/clip.h"

/* Sizes are read when the window opens, the area spawns or the actor enters the fight. */
typedef struct ShapeDef {
    ShapeKind kind;
    Axis axis;         /* A capsule's: "x", "y" (default) or "z". */
    BoneName bone;     /* The offset and the axes are then the bone's. */
    double bone_reach; /* A hurtbox's: the largest Bone.reach of that bone in any clip. */
    Vec offset;
    Expr radius, inner, angle;
    Expr height; /* Required of a capsule; a sector or a ring without it has no top or bottom. */
    Expr size[3];

    /* From pack_finish. */
    bool constant;
    Shape fixed; /* The shape itself, where its sizes are constant. */
} ShapeDef;

typedef struct Hurtbox {
    const char *part;  /* Default "body". */
    ShapeDef shape;    /* Constant sizes only. */
    double multiplier; /* Default 1. */
} Hurtbox;
typedef LIST(Hurtbox) Hurtboxes;
