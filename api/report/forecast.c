#include "api/report/values.h"

void report_write_forecast(Writer *out, const Match *match, const Forecast *forecast)
{
    write_open(out, NULL, '{');
    write_text(out, "type", forecast->tick == forecast->cast_tick ? "forecast" : "correction");
    write_integer(out, "tick", forecast->tick);
    write_integer(out, "cast_tick", forecast->cast_tick);
    write_actor_name(out, "actor", match, forecast->caster);
    write_text(out, "skill", forecast->skill->id);
    write_open(out, "hits", '[');
    for (int32_t i = 0; i < forecast->hits.count; i++) {
        const ForecastHit *hit = &forecast->hits.items[i];
        write_open(out, NULL, '{');
        write_integer(out, "tick", hit->tick);
        write_actor_name(out, "target", match, hit->target);
        write_flag(out, "blocked", hit->blocked);
        write_amount(out, "damage", hit->damage);
        write_close(out, '}');
    }
    write_close(out, ']');
    write_close(out, '}');
}
