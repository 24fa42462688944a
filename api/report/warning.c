/* A run's warnings in words. */
#include "api/report/values.h"

static json_t *name_of(const Match *match, ActorName name)
{
    const char *id = match->actors.items[name.actor].id;
    return name.serial ? json_sprintf("\"%s/%d\"", id, name.serial) : json_sprintf("\"%s\"", id);
}

static double rounded(double metres)
{
    return amount_value(amount_of(metres * 0.1)) * 10;
}

json_t *report_lost_walker(const Match *match, LostWalker lost)
{
    json_auto_t *walker = name_of(match, lost.actor);
    json_auto_t *sought = lost.target.actor == NONE ? NULL : name_of(match, lost.target);
    return json_sprintf(
        "No path leads %s to %s%s [%.10g, %.10g, %.10g]. It goes as near as it can.",
        json_string_value(walker), sought ? json_string_value(sought) : "the point",
        sought ? " at" : "", rounded(lost.goal.x), rounded(lost.goal.y), rounded(lost.goal.z));
}

json_t *report_warning_text(const World *world, const Event *event)
{
    if (event->warning.code != WARN_NO_PATH)
        return json_string(event->warning.message);
    return report_lost_walker(world_match(world),
                              (LostWalker){actor_name(world, event->actor),
                                           actor_name(world, event->target), event->warning.goal});
}
