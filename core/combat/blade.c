/* Sweeps a blade, which is a hitbox on a bone, along the arc that its clip gives it. The arc
 * belongs to the window's frames and not to ticks, so the same victims are met at every tick rate.
 */
#include "core/combat/combat.h"
#include "core/state/bones.h"

/* A search steps by at least the largest of these: a length in metres, a share of the two shapes'
 * reach, and a share of the arc. */
#define STEP_LEAST 0.005
#define STEP_OF_REACH_LEAST (1.0 / 1024)
#define STEP_SHARE_LEAST (1.0 / 65536)

/* In frames. It keeps rounding from putting a moment before the key or the phase that it is on. */
#define NUDGE 1e-7

#define RADIANS_PER_DEGREE 0.017453292519943295

/* A quantity that goes evenly from one end of an arc to the other. */
typedef struct Ramp {
    double from, to;
} Ramp;

/* A blade's way through one stretch of the clock. A share of 0 is its start, and 1 its end. */
typedef struct Arc {
    const Skill *skill;
    const Item *item;
    Shape shape; /* In the bone's axes. */
    double extent;
    HitSweep sweep; /* The wielder as it ends the tick, with the facing that it began it with. */

    Ramp frame, moment;
    Ramp travelled;  /* Shares of the wielder's stride. */
    Ramp turn;       /* Degrees, apart from what the root turns within the arc. */
    double root_yaw; /* At its start. */
    bool opens, closes;
} Arc;

/* The blade at one share of its arc. */
typedef struct BladePlace {
    Shape shape;
    HitSweep sweep; /* It stands still, at that moment. */
    double pace;    /* No point of it moves faster, in metres for the whole arc, */
    double until;   /* up to this share. */
} BladePlace;

static double ramp_at(Ramp ramp, double share)
{
    return share >= 1 ? ramp.to : ramp.from + (ramp.to - ramp.from) * share;
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

/* Gives the metres that the blade covers in a frame of the clip, and brings `until` forward to the
 * time at which that changes. */
static double clip_pace(const Arc *arc, const Clip *clip, const Bone *bone, double time,
                        double *until)
{
    const BoneKey *key = bone_key_at(bone, time);
    double pace = 0;
    if (time < key->time) {
        *until = key->time;
    } else if (key + 1 < bone->keys.items + bone->keys.count) {
        *until = key[1].time;
        pace = (vec_length(vec_sub(key[1].placement.position, key->placement.position)) +
                key->swing.degrees * RADIANS_PER_DEGREE * arc->extent) /
               (key[1].time - key->time);
    }
    if (!clip->root_yaw)
        return pace;
    const int32_t frame = (int32_t)number_clamp(time, 0, clip->frames - 1);
    *until = *until < frame + 1 ? *until : frame + 1;
    return pace + fabs(clip->root_yaw[frame + 1] - clip->root_yaw[frame]) * RADIANS_PER_DEGREE *
                      (bone->reach + arc->extent);
}

static void place_blade(const Arc *arc, double share, BladePlace *place)
{
    const double frame = ramp_at(arc->frame, share), frames = arc->frame.to - arc->frame.from;
    const double last = (arc->closes ? arc->frame.to : arc->item->to) - NUDGE;
    const double inside = frame + NUDGE < last ? frame + NUDGE : last;
    const ClipSpan span = skill_clip_span(arc->skill, inside);
    const Bone *bone = clip_bone(span.clip, arc->item->hit->shape->bone);
    assert(bone);
    const Placement placement =
        bone_in_clip(span.clip, bone, span_time(&span, frame), arc->skill->root_motion);
    place->shape = shape_on_bone(&arc->shape, &placement);

    const double turn =
        ramp_at(arc->turn, share) + skill_root_yaw(arc->skill, frame) - arc->root_yaw;
    HitSweep *sweep = &place->sweep;
    *sweep = arc->sweep;
    sweep->shape = &place->shape;
    sweep->pose.position =
        vec_sub(sweep->pose.position, vec_scale(sweep->stride, 1 - ramp_at(arc->travelled, share)));
    if (turn != 0)
        sweep->pose.facing = heading_turned(sweep->pose.facing, heading_from_yaw(turn));
    sweep->stride = (Vec){0, 0, 0};
    sweep->begins = sweep->ends = ramp_at(arc->moment, share);

    double until = span.clip->frames;
    const double clip_frames = frames / span.frames * span.clip->frames;
    place->pace =
        clip_pace(arc, span.clip, bone, span_time(&span, inside), &until) * clip_frames +
        fabs(arc->turn.to - arc->turn.from) * RADIANS_PER_DEGREE * (bone->reach + arc->extent);
    place->until = frames > 0 ? share + (until - span_time(&span, frame)) / clip_frames : 1;
}

static bool reaches_at(const World *world, const Arc *arc, double share, Candidate *victim)
{
    BladePlace place;
    place_blade(arc, share, &place);
    return sweep_reaches(world, &place.sweep, 1, victim);
}

/* As sweep_until. Each step goes as far as the present gap proves to be empty. */
static bool arc_until(const World *world, const Arc *arc, bool reaches, Candidate *victim)
{
    const Vec its_stride =
        exposed_stride(world, victim->actor, arc->sweep.hit, arc->sweep.inherited);
    const double drift =
        vec_length(vec_sub(vec_scale(arc->sweep.stride, arc->travelled.to - arc->travelled.from),
                           vec_scale(its_stride, arc->moment.to - arc->moment.from)));
    const double least =
        larger(STEP_LEAST, (arc->extent + world->traits->hurtbox_reach) * STEP_OF_REACH_LEAST);
    for (double share = victim->share;;) {
        BladePlace place;
        place_blade(arc, share, &place);
        world_spend(world, 16);
        Pose seen = place.sweep.pose;
        seen.position = vec_add(seen.position, sweep_lag(world, &place.sweep, 1, victim->actor));
        const double gap = hurtbox_gap(world, &place.shape, &seen, victim->actor);
        victim->share = share;
        if ((gap <= TOUCH && sweep_reaches(world, &place.sweep, 1, victim)) == reaches)
            return true;
        if (share >= 1)
            return false;
        const double pace = place.pace + drift;
        const double step = pace > 0 ? larger(larger(gap, least) / pace, STEP_SHARE_LEAST) : 1;
        share =
            number_clamp(share + step, 0, place.until > share && place.until < 1 ? place.until : 1);
    }
}

/* One whom the blade had already met as the arc began is met again only if it is still touched at
 * the end, or is left and touched anew. */
static bool find(const Attack *attack, const Arc *arc, Candidate *victim)
{
    const World *world = attack->scope->world;
    const bool met =
        !arc->opens && (*attack->evaded || hit_record_find(world, *attack->records, victim->actor));
    victim->share = 0;
    if (!arc_until(world, arc, true, victim))
        return false;
    if (victim->share > 0 || !met)
        return true;
    if (!arc->closes && reaches_at(world, arc, 1, victim)) {
        victim->share = 1;
        return true;
    }
    return arc_until(world, arc, false, victim) && arc_until(world, arc, true, victim);
}

/* How far from its wielder's feet the blade can be on this arc. */
static double arc_reach(const Arc *arc)
{
    double reach = 0;
    for (double frame = arc->frame.from + NUDGE;;) {
        const ClipSpan span = skill_clip_span(arc->skill, frame);
        const Bone *bone = clip_bone(span.clip, arc->item->hit->shape->bone);
        reach = bone ? larger(reach, bone->reach) : reach;
        frame = span.start + span.frames;
        if (frame > arc->frame.to + NUDGE || frame >= arc->skill->frames)
            return reach + arc->extent;
    }
}

/* Victims go in the order in which the blade comes to them, and those that it starts in go nearest
 * first. */
static void strike(Attack *attack, const Arc *arc)
{
    World *world = attack->scope->world;
    const Actor *wielder = attack->scope->self;
    Candidate *found = candidates_take(world);
    if (!found)
        return;
    const Vec here = arc->sweep.pose.position;
    const double reach = arc_reach(arc) + world->traits->hurtbox_reach +
                         vec_level_length(arc->sweep.stride) + WALL_GAP;
    const ActorSpan near =
        victims_near(world, wielder, attack->hit->targets, here, reach + longest_stride(world));
    int32_t count = 0;
    FOR_NEAR (near, other) {
        if (other == wielder || !side_includes(attack->hit->targets, wielder, other) ||
            !level_within(here, other->body.pose.position,
                          reach + vec_level_length(actor_stride(world, other))) ||
            !attack_may_hit(attack, other))
            continue;
        Candidate *victim = &found[count];
        victim->actor = other;
        count += find(attack, arc, victim);
        victim->rank = victim->share > 0
                           ? victim->share
                           : -1 / (1 + vec_distance_squared(here, other->body.pose.position));
    }
    candidates_sort(world, found, count);
    for (const Candidate *victim = found; victim < found + count; victim++) {
        BladePlace place;
        place_blade(arc, victim->share, &place);
        Pose seen = place.sweep.pose;
        seen.position = vec_add(seen.position, sweep_lag(world, &place.sweep, 1, victim->actor));
        attack->from = seen.position;
        attack->heading = seen.facing;
        attack->centre = shape_centre(&place.shape, &seen);
        attack_hit(attack, victim);
    }
    candidates_give_back(world);
}

/* What a run's clock has covered on this tick. A loop makes several stretches of it. */
typedef struct ClockPath {
    const ClockStretch *first, *last;
    ClockStretch still;
    double units;    /* That make up the whole tick. 0 where the path takes no time. */
    double root_yaw; /* What the root has turned along it. */
    Ramp other_turn; /* Over the whole tick. */

    /* The stretch that is being swept, and the units and the root's turn before it. */
    const ClockStretch *stretch;
    double gone, turned;
} ClockPath;

static double frames_of(const SkillRun *run, int64_t position)
{
    return (double)position / (double)run->skill->schedule->frame_units;
}

static double root_turn(const SkillRun *run, int64_t from, int64_t to)
{
    return skill_root_yaw(run->skill, frames_of(run, to)) -
           skill_root_yaw(run->skill, frames_of(run, from));
}

static void find_path(const World *world, const Actor *actor, const SkillRun *run, ClockPath *path)
{
    *path = (ClockPath){.still = {run->cast, run->position, run->position}};
    world_spend(world, world->now.stretches);
    for (const ClockStretch *stretch = world->stretches;
         stretch < world->stretches + world->now.stretches; stretch++) {
        if (stretch->cast != run->cast)
            continue;
        path->first = path->first ? path->first : stretch;
        path->last = stretch;
        path->units += (double)(stretch->to - stretch->from);
        path->root_yaw += root_turn(run, stretch->from, stretch->to);
    }
    if (!path->first)
        path->first = path->last = &path->still;
    if (run->started == run->time)
        path->units = 0;
    else if (run != &actor->skills.run)
        path->units = larger(path->units, (double)run->rate);
}

/* What the wielder has turned since the window last looked, apart from its root's turn. An exact
 * about-turn has no way round, so it is not swept. Neither is a turn on the tick on which the
 * window opens or closes, since that may have come before or after the window. */
static Ramp other_turn(const Actor *actor, const SkillRun *run, const Item *item,
                       const HitWindow *window, double root_yaw)
{
    const Heading rooted = heading_turned(window->facing, heading_from_yaw(root_yaw));
    const Vec left = vec_to_local(vec_along(actor->body.pose.facing, 1), rooted);
    const double turn = heading_yaw((Heading){left.x, left.z});
    if (run != &actor->skills.run || (!window->fresh && window_is_past(run, item)) ||
        fabs(turn) < TOUCH)
        return (Ramp){0, 0};
    const bool at_once = window->fresh || heading_opposes(rooted, actor->body.pose.facing);
    return (Ramp){at_once ? turn : 0, turn};
}

/* Gives the arc the part of the tick in which the clock covers a part of the present stretch. */
static void time_arc(const Attack *attack, const SkillRun *run, const ClockPath *path,
                     ClockStretch part, Arc *arc)
{
    const World *world = attack->scope->world;
    const Actor *actor = attack->scope->self;
    const int64_t start = path->stretch->from;
    arc->frame = (Ramp){frames_of(run, part.from), frames_of(run, part.to)};
    arc->moment = (Ramp){arc->opens ? 1 : 0, 1};
    if (path->units > 0)
        arc->moment = (Ramp){(path->gone + (double)(part.from - start)) / path->units,
                             (path->gone + (double)(part.to - start)) / path->units};
    arc->travelled = arc->moment;
    if (path->units > 0 && path->first == path->last && RUN_OPEN(run, moves))
        arc->travelled =
            (Ramp){part.from > start ? stride_share(world, actor, run, start, part.from) : 0,
                   part.to < run->position ? stride_share(world, actor, run, start, part.to) : 1};
    const double root = path->turned + root_turn(run, start, part.from);
    arc->turn = (Ramp){root + ramp_at(path->other_turn, arc->moment.from),
                       root + ramp_at(path->other_turn, arc->moment.to)};
    arc->root_yaw = skill_root_yaw(run->skill, arc->frame.from);
}

/* Each stretch that meets the window is an arc. The first may go on from the tick before, and each
 * of the others is a new pass, unless the window's `when` has refused it. */
void blade_attack(Attack *attack, SkillRun *run, const Item *item, HitWindow *window)
{
    World *world = attack->scope->world;
    Actor *actor = attack->scope->self;
    const int64_t opens = frame_start(run, item->from), closes = frame_start(run, item->to + 1);
    ClockPath path;
    find_path(world, actor, run, &path);
    window->fresh = window->fresh && window->passes;
    path.other_turn = other_turn(actor, run, item, window, path.root_yaw);
    Arc arc = {
        .skill = run->skill,
        .item = item,
        .shape = hitbox_shape(world, actor, run, item),
        .sweep = {.pose = {actor->body.pose.position, window->facing},
                  .stride = actor_stride(world, actor),
                  .hit = item->hit,
                  .inherited = inherited_tags(attack->scope),
                  .wielder = actor},
    };
    arc.extent = shape_extent(&arc.shape);
    window->facing = actor->body.pose.facing;

    bool swept = false, unbroken = !window->fresh;
    for (path.stretch = path.first; path.stretch <= path.last; path.stretch++) {
        const ClockStretch *whole = path.stretch;
        const ClockStretch part = {run->cast, whole->from > opens ? whole->from : opens,
                                   whole->to < closes ? whole->to : closes};
        unbroken = unbroken && part.from == whole->from;
        arc.opens = window->passes && !(unbroken && whole == path.first);
        arc.closes = part.to == closes || whole < path.last;
        swept = (part.from < part.to || (part.from == part.to && !arc.closes)) &&
                (arc.opens || unbroken);
        if (swept) {
            if (arc.opens)
                hit_window_rearm(world, window);
            time_arc(attack, run, &path, part, &arc);
            strike(attack, &arc);
        }
        unbroken = swept && part.to == whole->to;
        path.gone += (double)(whole->to - whole->from);
        path.turned += root_turn(run, whole->from, whole->to);
    }
    window->passes = 0;
    if (!swept && !window_is_past(run, item))
        windows_close(world, actor, run, bit(item->window));
}
