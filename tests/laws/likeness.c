#include "tests/laws/likeness.h"

#include "api/report/report.h"
#include "core/base/hash.h"
#include "core/pack/traits.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#define ROUNDING 1e-6
/* Shapes on bones are swept in steps, so where they first touch is known only to so many metres. */
#define BLADE_STEP 0.01

Vec isometry_direction(const Isometry *isometry, Vec direction)
{
    direction.x *= isometry->mirrored ? -1 : 1;
    return vec_to_world(direction, heading_from_yaw(isometry->turn));
}

Vec isometry_point(const Isometry *isometry, Vec point)
{
    return vec_add(isometry_direction(isometry, point), isometry->shift);
}

typedef struct FightComparison {
    World *world, *twin;
    const Likeness *likeness;
    const int32_t *twin_attributes; /* A pack numbers its attributes as it meets them. */
    double drift;
} FightComparison;

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static bool same_vector(Vec one, Vec other)
{
    return vec_distance_squared(one, other) < ROUNDING * ROUNDING;
}

static bool same_point(const FightComparison *comparison, Vec one, Vec other)
{
    return same_vector(isometry_point(&comparison->likeness->isometry, one), other);
}

/* A summon has the id of the actor that it goes back to. */
static const char *actor_id(const World *world, int32_t actor)
{
    const Match *match = world_match(world);
    return match->actors
        .items[actor < match->actors.count ? actor : world_actor(world, actor).summoner]
        .id;
}

static bool same_actor(const FightComparison *comparison, int32_t one, int32_t other)
{
    if (one == NONE || other == NONE)
        return one == other;
    const bool summon = one >= world_match(comparison->world)->actors.count;
    return same_text(actor_id(comparison->world, one), actor_id(comparison->twin, other)) &&
           summon == (other >= world_match(comparison->twin)->actors.count) &&
           (!summon || world_actor(comparison->world, one).serial ==
                           world_actor(comparison->twin, other).serial);
}

/* Serial numbers and running totals follow the order in which a tick lists its events. */
static bool follows_the_listing(const EventMember *member)
{
    static const char *const names[] = {"cast", "hit", "instance", "input", "hp", "value"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(member->name, names[i]) == 0)
            return true;
    return false;
}

static HitSide side_in_twin(const FightComparison *comparison, HitSide side)
{
    if (!comparison->likeness->isometry.mirrored || side == HIT_SIDE_FRONT || side == HIT_SIDE_BACK)
        return side;
    return side == HIT_SIDE_LEFT ? HIT_SIDE_RIGHT : HIT_SIDE_LEFT;
}

static bool same_member(const FightComparison *comparison, const EventMember *member,
                        const Event *event, const Event *twin)
{
    const void *one = (const char *)event + member->offset;
    const void *other = (const char *)twin + member->offset;
    switch (member->kind) {
    case MEMBER_FLAG:
        return MEMBER_AS(FLAG, one) == MEMBER_AS(FLAG, other);
    case MEMBER_INTEGER:
    case MEMBER_INDEX:
        return MEMBER_AS(INTEGER, one) == MEMBER_AS(INTEGER, other);
    case MEMBER_AMOUNT:
        return MEMBER_AS(AMOUNT, one) == MEMBER_AS(AMOUNT, other);
    case MEMBER_NUMBER:
        return fabs(MEMBER_AS(NUMBER, one) - MEMBER_AS(NUMBER, other)) < 1000 * ROUNDING;
    case MEMBER_ACTOR:
        return same_actor(comparison, MEMBER_AS(ACTOR, one), MEMBER_AS(ACTOR, other));
    case MEMBER_VECTOR:
        if (strcmp(member->name, "offset") == 0)
            return same_vector(
                isometry_direction(&(Isometry){.mirrored = comparison->likeness->isometry.mirrored},
                                   MEMBER_AS(VECTOR, one)),
                MEMBER_AS(VECTOR, other));
        if (one == &event->position && event->type == EVENT_HIT &&
            (world_pack(comparison->world)->traits->hurtboxes_on_bones ||
             (event->skill && event->skill->schedule->blades)))
            return vec_length(
                       vec_sub(isometry_point(&comparison->likeness->isometry, event->position),
                               twin->position)) < BLADE_STEP;
        if (one != &event->hit.direction || event->type != EVENT_HIT)
            return same_point(comparison, MEMBER_AS(VECTOR, one), MEMBER_AS(VECTOR, other));
        return same_vector(
            isometry_direction(&comparison->likeness->isometry, event->hit.direction),
            twin->hit.direction);
    default:
        if (one == &event->hit.side && event->type == EVENT_HIT)
            return side_in_twin(comparison, event->hit.side) == twin->hit.side;
        return same_text(event_member_text(event, member), event_member_text(twin, member));
    }
}

static bool same_event(const FightComparison *comparison, const Event *event, const Event *twin)
{
    if (event->type != twin->type)
        return false;
    /* A run gives each warning once, and names the first listed of its causes. */
    if (event->type == EVENT_WARNING)
        return event->warning.code == twin->warning.code;
    const EventPayload *payload = event_payload(event->type);
    for (int32_t i = 0; i < payload->members.count; i++)
        if (!same_member(comparison, &payload->members.items[i], event, twin) &&
            !follows_the_listing(&payload->members.items[i]))
            return false;
    return true;
}

static bool is_extra_actor(const FightComparison *comparison, int32_t actor)
{
    const Match *match = world_match(comparison->world);
    const char *id = actor_id(comparison->twin, actor);
    for (int32_t i = 0; i < match->actors.count; i++)
        if (strcmp(match->actors.items[i].id, id) == 0)
            return false;
    return true;
}

static bool is_extra_event(const FightComparison *comparison, const Event *event)
{
    const char *harmless = comparison->likeness->harmless;
    if (event->actor != NONE && is_extra_actor(comparison, event->actor))
        return true;
    if (!harmless)
        return false;
    if (event->type == EVENT_HIT)
        return !event->skill && !event->hit.attack;
    const EventPayload *payload = event_payload(event->type);
    const EventMember *buff = event_member(payload, "buff"), *area = event_member(payload, "area");
    return (buff || area) && same_text(event_member_text(event, buff ? buff : area), harmless);
}

static const char *event_text(const World *world, const Event *event)
{
    json_t *written = report_event(world, event);
    const char *text = fight_text(written);
    json_decref(written);
    return text;
}

static const char *events_difference(const FightComparison *comparison)
{
    int32_t count, twin_count;
    const Event *events = world_events(comparison->world, &count);
    const Event *twins = world_events(comparison->twin, &twin_count);
    bool paired[twin_count + 1];
    memset(paired, 0, sizeof paired);
    const Event *lost = NULL, *gained = NULL;
    for (int32_t i = 0; i < count; i++) {
        int32_t k = 0;
        while (k < twin_count && (paired[k] || !same_event(comparison, &events[i], &twins[k])))
            k++;
        paired[k] = true;
        lost = lost || k < twin_count ? lost : &events[i];
    }
    for (int32_t k = 0; !gained && k < twin_count; k++)
        if (!paired[k] && !is_extra_event(comparison, &twins[k]))
            gained = &twins[k];
    if (!lost && !gained)
        return NULL;
    return text_printf("the events differ:\n  %s\n  %s",
                       lost ? event_text(comparison->world, lost) : "nothing",
                       gained ? event_text(comparison->twin, gained) : "nothing");
}

/* Stands for an actor's buffs and their stacks, in any order. */
static uint64_t buffs_digest(const World *world, int32_t actor, const char *harmless)
{
    uint64_t digest = 0;
    BuffView view;
    for (int32_t i = 0; world_buff(world, actor, i, &view); i++)
        if (!same_text(view.buff->id, harmless))
            digest += hash_text((uint64_t)view.stacks, view.buff->id);
    return digest;
}

static const char *figures_difference(const FightComparison *comparison, int32_t one, int32_t other)
{
    const World *world = comparison->world, *twin = comparison->twin;
    const Pack *pack = world_pack(world);
    if (buffs_digest(world, one, NULL) != buffs_digest(twin, other, comparison->likeness->harmless))
        return "buffs";
    for (int32_t i = 0; i < pack->attributes.count; i++)
        if (world_attribute(world, one, i) !=
            world_attribute(twin, other, comparison->twin_attributes[i]))
            return pack->attributes.items[i];
    for (int32_t i = 0; i < pack->resources.count; i++)
        if (world_resource(world, one, i) != world_resource(twin, other, i))
            return pack->resources.items[i];
    return NULL;
}

static const char *actor_difference(FightComparison *comparison, int32_t one, int32_t other)
{
    const ActorView ours = world_actor(comparison->world, one);
    const ActorView theirs = world_actor(comparison->twin, other);
    if (ours.hp != theirs.hp || ours.alive != theirs.alive)
        return "hp";
    if (ours.damage_dealt != theirs.damage_dealt || ours.damage_taken != theirs.damage_taken)
        return "totals of damage";
    if (!same_text(ours.skill ? ours.skill->id : NULL, theirs.skill ? theirs.skill->id : NULL) ||
        ours.frame != theirs.frame)
        return "skill";
    if (ours.state != theirs.state || ours.stun != theirs.stun || ours.frozen != theirs.frozen)
        return "state";
    if (ours.combo_hits != theirs.combo_hits)
        return "combo";
    const Isometry *isometry = &comparison->likeness->isometry;
    const Vec place = isometry_point(isometry, ours.pose.position);
    const Vec ahead = isometry_direction(isometry, vec_along(ours.pose.facing, 1));
    const double moved = vec_length(vec_sub(place, theirs.pose.position));
    const double turned = vec_length(vec_sub(ahead, vec_along(theirs.pose.facing, 1)));
    comparison->drift = fmax(comparison->drift, fmax(moved, turned));
    if (comparison->drift >= ROUNDING)
        return moved > turned ? "place" : "facing";
    return figures_difference(comparison, one, other);
}

static const char *actors_difference(FightComparison *comparison)
{
    const int32_t count = world_actor_count(comparison->world);
    const int32_t twin_count = world_actor_count(comparison->twin);
    for (int32_t one = 0; one < count; one++) {
        const bool summon = one >= world_match(comparison->world)->actors.count;
        if (summon && !world_actor(comparison->world, one).character)
            continue;
        int32_t other = 0;
        while (other < twin_count && !same_actor(comparison, one, other))
            other++;
        const char *what =
            other < twin_count ? actor_difference(comparison, one, other) : "presence";
        if (what)
            return text_printf("%s%s differs in its %s", summon ? "a summon of " : "",
                               actor_id(comparison->world, one), what);
    }
    return NULL;
}

/* When a store is full, whatever comes last is dropped, and the run warns of that. */
static bool is_overfull(const World *world)
{
    return world_result(world).warnings &
           (1U << WARN_BUFFS | 1U << WARN_MARKS | 1U << WARN_PROJECTILES | 1U << WARN_AREAS |
            1U << WARN_SUMMONS | 1U << WARN_EFFECTS | 1U << WARN_EVENTS);
}

/* On the tick on which a side falls, its enemies may turn to one that only the twin has. */
static bool turns_to_extra_actor(const FightComparison *comparison)
{
    int32_t count;
    const Event *events = world_events(comparison->twin, &count);
    for (int32_t i = 0; world_result(comparison->world).elimination && i < count; i++)
        if (events[i].target != NONE && is_extra_actor(comparison, events[i].target) &&
            !is_extra_actor(comparison, events[i].actor))
            return true;
    return false;
}

Difference fights_difference(const Pack *pack, const Pack *twin, const Likeness *likeness)
{
    int32_t twin_attributes[ATTRIBUTES_MAX] = {0};
    assert_true(pack->attributes.count <= ATTRIBUTES_MAX);
    for (int32_t i = 0; i < pack->attributes.count; i++)
        twin_attributes[i] = fight_attribute(twin, pack->attributes.items[i]);
    FightComparison comparison = {world_create(pack->match, WORLD_WATCHED),
                                  world_create(twin->match, WORLD_WATCHED), likeness,
                                  twin_attributes, 0};
    assert_true(comparison.world && comparison.twin);
    Difference difference = {0};
    while (!difference.text && !world_over(comparison.world)) {
        difference.tick = world_ticks(comparison.world);
        difference.drift = comparison.drift;
        if (world_over(comparison.twin)) {
            difference.text = "the twin has ended";
            break;
        }
        world_step(comparison.world);
        world_step(comparison.twin);
        if (difference.tick < likeness->from)
            continue;
        difference.text = events_difference(&comparison);
        if (!difference.text)
            difference.text = actors_difference(&comparison);
    }
    if (difference.text && (is_overfull(comparison.world) || turns_to_extra_actor(&comparison)))
        difference.text = NULL;
    if (difference.text)
        difference.text = text_printf("on tick %d %s", difference.tick, difference.text);
    world_free(comparison.world);
    world_free(comparison.twin);
    return difference;
}

Difference documents_difference(const json_t *document, json_t *twin, const Likeness *likeness)
{
    Pack *pack = fight_compile(document, NULL), *twin_pack = fight_compile(twin, NULL);
    const Difference difference = fights_difference(pack, twin_pack, likeness);
    pack_free(pack);
    pack_free(twin_pack);
    json_decref(twin);
    return difference;
}
