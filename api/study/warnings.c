#include "api/study/warnings.h"

#include "api/document/members.h"

#include <stdlib.h>
#include <string.h>

enum { PLACES_NAMED = 5 };

static const WarningText outcome_texts[DOUBT_FIRST_WARNING] = {
    [DOUBT_ALL_FELL] = {"draw", "The last fighters fell together, which is a draw."},
    [DOUBT_TIMEOUT_DRAWN] = {"timeout", "Time ran out with no winner. Such a draw is a win for "
                                        "nobody, so it lowers every win rate."},
    [DOUBT_TIMEOUT_DECIDED] = {"timeout", "Time ran out, and the team with the most hp left won."},
    [DOUBT_UNHURT] = {"unhurt", "Nobody was hurt. The fighters may be out of each other's reach, "
                                "or have no policy that attacks."},
};

static const WarningText no_luck = {
    "same_fight", "Nothing in this fight is random, so every run is the same fight. It counts as "
                  "one, and has no interval."};
static const WarningText idle_luck = {
    "same_fight", "Luck was drawn or settled a tie, but every run was the same fight, so there is "
                  "no interval. A rare turn of luck may need more runs to show."};

/* Some runs of one point that met a warning. */
typedef struct Occurrence {
    int32_t point;
    int64_t runs, first_run;
} Occurrence;

/* A warning, and where it was met. */
typedef struct CountedWarning {
    json_t *warning;
    int64_t runs, points;
    Occurrence most[PLACES_NAMED]; /* By the share of their point's runs, the greatest first. */
    bool in_search;                /* Only points that are `searching` have met it. */
} CountedWarning;

typedef struct WarningList {
    const Study *study;
    json_t *places; /* By a warning's text, its place in `items`. */
    CountedWarning *items;
    size_t count, capacity;
} WarningList;

static CountedWarning *find_or_add(WarningList *list, json_t *warning)
{
    json_auto_t *key =
        json_sprintf("%s\n%s", member_text(warning, "detail"),
                     json_object_get(warning, "pointer") ? member_text(warning, "pointer") : "");
    const json_t *known = json_object_get(list->places, json_string_value(key));
    const size_t place = known ? (size_t)json_integer_value(known) : list->count;
    if (!known && place < list->capacity) {
        json_object_set_new(list->places, json_string_value(key), json_integer((json_int_t)place));
        list->items[list->count++] = (CountedWarning){.warning = json_incref(warning)};
    }
    return place < list->count ? &list->items[place] : NULL;
}

static double share_of(const Study *study, Occurrence occurrence)
{
    return (double)occurrence.runs / (double)study->points[occurrence.point].outcomes.runs;
}

static void gather(WarningList *list, json_t *warning, Occurrence occurrence)
{
    const Study *study = list->study;
    const bool searching = study->points[occurrence.point].searching;
    CountedWarning *counted = find_or_add(list, warning);
    if (!counted || occurrence.runs == 0 || (searching && counted->runs && !counted->in_search))
        return;
    counted->in_search = searching;
    counted->runs += occurrence.runs;
    int64_t place = counted->points++;
    place = place < PLACES_NAMED ? place : PLACES_NAMED;
    for (; place > 0 && share_of(study, counted->most[place - 1]) < share_of(study, occurrence);
         place--)
        if (place < PLACES_NAMED)
            counted->most[place] = counted->most[place - 1];
    if (place < PLACES_NAMED)
        counted->most[place] = occurrence;
}

static void gather_text(WarningList *list, const WarningText *text, Occurrence occurrence)
{
    json_auto_t *warning = json_pack("{ss ss}", "code", text->code, "detail", text->message);
    gather(list, warning, occurrence);
}

/* A search often tries values at which fights stall, so its probes warn only of faults. */
static void gather_runs(WarningList *list, int32_t index)
{
    const StudyPoint *point = &list->study->points[index];
    const Outcomes *outcomes = &point->outcomes;
    for (Doubt doubt = point->searching ? DOUBT_FIRST_WARNING : 0; doubt < DOUBT_COUNT; doubt++) {
        const RunGroup *met = &outcomes->doubts[doubt];
        if (met->count > 0)
            gather_text(list,
                        doubt < DOUBT_FIRST_WARNING ? &outcome_texts[doubt]
                                                    : &warning_texts[doubt - DOUBT_FIRST_WARNING],
                        (Occurrence){index, met->count, met->first.run});
    }
    if (!point->searching && outcomes_are_one_fight(outcomes))
        gather_text(list, outcomes->drew_luck ? &idle_luck : &no_luck,
                    (Occurrence){index, outcomes->runs, outcomes->shortest.run});
}

/* Names a point by its label and its part's reaction time. Gives null if it has neither. */
static json_t *place_in_words(const StudyPart *part, json_t *label)
{
    if (!part->reaction_time)
        return json_incref(label);
    json_auto_t *time = value_text(part->reaction_time);
    return json_sprintf("%s%sa reaction time of %s", label ? json_string_value(label) : "",
                        label ? ", with " : "", json_string_value(time));
}

static json_t *write_watch(const Study *study, Occurrence occurrence)
{
    const uint64_t seed =
        point_run_seed(study->plan, study->points[occurrence.point].setup, occurrence.first_run);
    return json_pack("{si sI sI}", "point", occurrence.point, "run",
                     (json_int_t)occurrence.first_run, "seed", (json_int_t)seed);
}

/* Takes over `where`. */
static json_t *write_warning(const Study *study, const CountedWarning *counted, int64_t of,
                             json_t *where)
{
    json_t *warning = json_copy(counted->warning);
    if (counted->runs &&
        strcmp(member_text(warning, "code"), warning_texts[WARN_DIVISION_BY_ZERO].code) == 0)
        json_object_set(warning, "pointer", study->points[counted->most[0].point].division_by_zero);
    if (counted->runs &&
        strcmp(member_text(warning, "code"), warning_texts[WARN_NO_PATH].code) == 0 &&
        json_is_string(study->points[counted->most[0].point].lost))
        json_object_set(warning, "detail", study->points[counted->most[0].point].lost);
    json_object_update_new(
        warning, json_pack("{sI sI sI so so?}", "runs", (json_int_t)counted->runs, "of",
                           (json_int_t)of, "points", (json_int_t)counted->points, "where", where,
                           "watch", counted->runs ? write_watch(study, counted->most[0]) : NULL));
    return warning;
}

static json_t *places_of(const Study *study, const CountedWarning *counted)
{
    json_t *where = json_array();
    for (int i = 0; i < counted->points && i < PLACES_NAMED; i++) {
        const int32_t point = counted->most[i].point;
        json_array_append_new(where,
                              place_in_words(&study->parts[point / study->parts->point_count],
                                             study->points[point].label));
    }
    return where;
}

static WarningList begin_list(const Study *study, size_t pack_warnings)
{
    const size_t capacity = pack_warnings + DOUBT_COUNT + 2;
    CountedWarning *items = calloc(capacity, sizeof *items);
    return (WarningList){study, json_object(), items, 0, items ? capacity : 0};
}

/* `runs` has the number of runs in the answer, and then the number in the search's probes. */
static json_t *end_list(WarningList *list, const int64_t runs[2], bool with_places)
{
    json_t *warnings = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const CountedWarning *counted = &list->items[i];
        json_array_append_new(
            warnings, write_warning(list->study, counted, runs[counted->in_search],
                                    with_places ? places_of(list->study, counted) : json_array()));
        json_decref(counted->warning);
    }
    json_decref(list->places);
    free(list->items);
    return warnings;
}

json_t *warnings_of_point(const Study *study, int32_t index)
{
    WarningList list = begin_list(study, 0);
    gather_runs(&list, index);
    return end_list(&list, (int64_t[2]){study->points[index].outcomes.runs}, false);
}

json_t *warnings_of_study(const Study *study)
{
    const json_t *planned = json_object_get(study->plan, "warnings");
    WarningList list = begin_list(study, json_array_size(planned) + PROBLEMS_MAX);
    FOR_EACH_ITEM (i, warning, planned)
        find_or_add(&list, warning);
    for (int32_t index = 0; index < study->point_count; index++) {
        const StudyPoint *point = &study->points[index];
        FOR_EACH_ITEM (i, warning, point->warnings)
            gather(&list, warning, (Occurrence){index, point->outcomes.runs, 0});
    }
    int64_t runs[2] = {0};
    for (int searching = 0; searching < 2; searching++)
        for (int32_t index = 0; index < study->point_count; index++)
            if (study->points[index].searching == searching &&
                !point_is_aside(&study->points[index])) {
                gather_runs(&list, index);
                runs[searching] += study->points[index].outcomes.runs;
            }
    json_t *warnings = end_list(&list, runs, true);
    for (int32_t part = 0; study->kind->add_warnings && part < study->part_count; part++)
        study->kind->add_warnings(study, &study->parts[part], warnings);
    return warnings;
}

void warnings_add_to_part(const Study *study, const StudyPart *part, const char *code,
                          json_t *detail, json_t *warnings)
{
    CountedWarning all = {.warning = json_pack("{ss so}", "code", code, "detail", detail),
                          .most = {{.point = part->first_point}}};
    for (int32_t i = 0; i < part->point_count; i++) {
        const StudyPoint *point = &study->points[part->first_point + i];
        all.runs += point->searching ? 0 : point->outcomes.runs;
        all.points += !point->searching;
    }
    json_t *where = json_array();
    json_array_append_new(where, place_in_words(part, NULL));
    json_array_append_new(warnings, write_warning(study, &all, all.runs, where));
    json_decref(all.warning);
}

void warnings_add_general(const char *code, json_t *detail, json_t *warnings)
{
    const CountedWarning none = {.warning = json_pack("{ss so}", "code", code, "detail", detail)};
    json_array_append_new(warnings, write_warning(NULL, &none, 0, json_array()));
    json_decref(none.warning);
}
