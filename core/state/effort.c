/* Asks the pack's Stop in the middle of a tick. */
#include "core/state/state.h"

/* This much takes some microseconds in a usual fight, and well under a second in any. */
enum { EFFORT_PER_QUESTION = 1024 };

/* A tick owns nothing but the world's memory, so it can be left from anywhere. */
void world_ask_stop(World *world)
{
    world->effort_left = EFFORT_PER_QUESTION;
    if (world->escape && stop_wanted(world->pack->stop))
        longjmp(*world->escape, 1);
}
