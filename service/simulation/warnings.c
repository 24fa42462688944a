#include "service/simulation/warnings.h"

#include "api/report/report.h"

json_t *warnings_of_pack(const Problems *problems)
{
    json_t *warnings = problems_json(problems, SEVERITY_WARNING);
    const int unlisted = problems->warnings - (int)json_array_size(warnings);
    if (unlisted > 0)
        json_array_append_new(warnings,
                              json_pack("{ss so}", "pointer", "", "detail",
                                        json_sprintf("the pack has %d more warnings", unlisted)));
    return warnings;
}

void warnings_add_events(json_t *warnings, const World *world)
{
    int32_t count;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count; i++) {
        if (events[i].type != EVENT_WARNING)
            continue;
        const WarningEvent *met = &events[i].warning;
        json_t *warning = json_pack("{ss so ss si}", "pointer", "", "detail",
                                    report_warning_text(world, &events[i]), "code",
                                    warning_texts[met->code].code, "tick", events[i].tick);
        json_object_set_new(warning, "pointer",
                            report_fault_source((FaultSource){met->skill, met->buff}));
        json_array_append_new(warnings, warning);
    }
}

void warnings_add_other_rules(json_t *warnings, const char *original, int rules_version)
{
    json_t *detail = json_sprintf("this fight may differ from %s, which followed version %d of "
                                  "the rules; this release of Spar plays by version %d",
                                  original, rules_version, RULES_VERSION);
    json_array_insert_new(
        warnings, 0,
        json_pack("{ss so ss}", "pointer", "", "detail", detail, "code", "other_rules"));
}

void warnings_add_cut_off(json_t *warnings)
{
    json_array_append_new(
        warnings, json_pack("{ss ss ss}", "pointer", "", "detail",
                            "the service stopped before it had stored this fight whole, so the "
                            "fight ends where it was last saved",
                            "code", "cut_off"));
}
