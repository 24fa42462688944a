#include "core/geometry/cylinder.h"

static void narrow(double enters, double leaves, double *first, double *last)
{
    *first = enters > *first ? enters : *first;
    *last = leaves < *last ? leaves : *last;
}

bool cylinder_clip(const Cylinder *cylinder, Vec from, Vec way, double *first, double *last)
{
    const double squared = way.x * way.x + way.z * way.z;
    const bool crosses = squared > TOUCH * TOUCH;
    const double nearest = crosses ? -(from.x * way.x + from.z * way.z) / squared : 0;
    const Vec miss = vec_add(from, vec_scale(way, nearest));
    const double room = cylinder->radius * cylinder->radius - miss.x * miss.x - miss.z * miss.z;
    if (room < 0)
        return false;
    if (crosses)
        narrow(nearest - sqrt(room / squared), nearest + sqrt(room / squared), first, last);
    if (fabs(way.y) <= TOUCH)
        return from.y >= cylinder->bottom && from.y <= cylinder->top && *first <= *last;
    const double low = (cylinder->bottom - from.y) / way.y, high = (cylinder->top - from.y) / way.y;
    narrow(way.y > 0 ? low : high, way.y > 0 ? high : low, first, last);
    return *first <= *last;
}
