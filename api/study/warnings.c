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
    "same_fight", "Luck was drawn, but every run was the same fight, so there is no interval. A "
                  "rare turn of luck may need more runs to show."};

/* Some runs of one point that met a warning. */
typedef struct Meeting {
    int32_t point;
    int64_t runs, first_run;
} Meeting;

/* A warning, and where it was met. */
typedef struct Gathered {
    json_t *warning;
    int64_t runs, points;
    Meeting most[PLACES_NAMED]; /* By the share of their point's runs, the greatest first. */
    bool in_search;             /* Only points that are `searching` have met it. */
} Gathered;

typedef struct Gathering {
    const Study *study;
    json_t *places; /* By a warning's text, its place in `items`. */
    Gathered *items;
    size_t count, capacity;
} Gathering;

static Gathered *find_or_add(Gathering *gathering, json_t *warning)
{
    json_t *key =
        json_sprintf("%s\n%s", member_text(warning, "detail"),
                     json_object_get(warning, "pointer") ? member_text(warning, "pointer") : "");
    const json_t *known = json_object_get(gathering->places, json_string_value(key));
    const size_t place = known ? (size_t)json_integer_value(known) : gathering->count;
    if (!known && place < gathering->capacity) {
        json_object_set_new(gathering->places, json_string_value(key),
                            json_integer((json_int_t)place));
        gathering->items[gathering->count++] = (Gathered){.warning = json_incref(warning)};
    }
    json_decref(key);
    return place < gathering->count ? &gathering->items[place] : NULL;
}

static double share_of(const Study *study, Meeting meeting)
{
    return (double)meeting.runs / (double)study->points[meeting.point].outcomes.runs;
}

static void gather(Gathering *gathering, json_t *warning, Meeting meeting)
{
    const Study *study = gathering->study;
    const bool searching = study->points[meeting.point].searching;
    Gathered *gathered = find_or_add(gathering, warning);
    if (!gathered || meeting.runs == 0 || (searching && gathered->runs && !gathered->in_search))
        return;
    gathered->in_search = searching;
    gathered->runs += meeting.runs;
    int64_t place = gathered->points++;
    place = place < PLACES_NAMED ? place : PLACES_NAMED;
    for (; place > 0 && share_of(study, gathered->most[place - 1]) < share_of(study, meeting);
         place--)
        if (place < PLACES_NAMED)
            gathered->most[place] = gathered->most[place - 1];
    if (place < PLACES_NAMED)
        gathered->most[place] = meeting;
}

static void gather_text(Gathering *gathering, const WarningText *text, Meeting meeting)
{
    json_t *warning = json_pack("{ss ss}", "code", text->code, "detail", text->message);
    gather(gathering, warning, meeting);
    json_decref(warning);
}

/* A search may well try values at which fights stall, so only its faults count. */
static void gather_runs(Gathering *gathering, int32_t index)
{
    const Point *point = &gathering->study->points[index];
    const Outcomes *outcomes = &point->outcomes;
    for (Doubt doubt = point->searching ? DOUBT_FIRST_WARNING : 0; doubt < DOUBT_COUNT; doubt++) {
        const Group *met = &outcomes->doubts[doubt];
        if (met->count > 0)
            gather_text(gathering,
                        doubt < DOUBT_FIRST_WARNING ? &outcome_texts[doubt]
                                                    : &warning_texts[doubt - DOUBT_FIRST_WARNING],
                        (Meeting){index, met->count, met->first.run});
    }
    if (!point->searching && outcomes_are_one_fight(outcomes))
        gather_text(gathering, outcomes->drew_luck ? &idle_luck : &no_luck,
                    (Meeting){index, outcomes->runs, outcomes->shortest.run});
}

/* Null where there is nothing to tell it from. `label` may be null. */
static json_t *place_in_words(const Part *part, json_t *label)
{
    if (!part->reaction_time)
        return json_incref(label);
    json_t *time = value_text(part->reaction_time);
    json_t *words = json_sprintf("%s%sa reaction time of %s", label ? json_string_value(label) : "",
                                 label ? ", with " : "", json_string_value(time));
    json_decref(time);
    return words;
}

static json_t *write_watch(const Study *study, Meeting meeting)
{
    const uint64_t seed =
        point_run_seed(study->plan, study->points[meeting.point].setup, meeting.first_run);
    return json_pack("{si sI sI}", "point", meeting.point, "run", (json_int_t)meeting.first_run,
                     "seed", (json_int_t)seed);
}

/* Takes over `where`. */
static json_t *write_gathered(const Study *study, const Gathered *gathered, int64_t of,
                              json_t *where)
{
    json_t *warning = json_copy(gathered->warning);
    if (gathered->runs &&
        strcmp(member_text(warning, "code"), warning_texts[WARN_DIVISION_BY_ZERO].code) == 0)
        json_object_set(warning, "pointer", study->points[gathered->most[0].point].divider);
    json_object_update_new(
        warning, json_pack("{sI sI sI so so?}", "runs", (json_int_t)gathered->runs, "of",
                           (json_int_t)of, "points", (json_int_t)gathered->points, "where", where,
                           "watch", gathered->runs ? write_watch(study, gathered->most[0]) : NULL));
    return warning;
}

static json_t *places_of(const Study *study, const Gathered *gathered)
{
    json_t *where = json_array();
    for (int i = 0; i < gathered->points && i < PLACES_NAMED; i++) {
        const int32_t point = gathered->most[i].point;
        json_array_append_new(where,
                              place_in_words(&study->parts[point / study->parts->point_count],
                                             study->points[point].label));
    }
    return where;
}

static Gathering begin_gathering(const Study *study, size_t pack_warnings)
{
    const size_t capacity = pack_warnings + DOUBT_COUNT + 2;
    Gathered *items = calloc(capacity, sizeof *items);
    return (Gathering){study, json_object(), items, 0, items ? capacity : 0};
}

/* `runs` has how many there are in the answer, and in the search for it. */
static json_t *end_gathering(Gathering *gathering, const int64_t runs[2], bool with_places)
{
    json_t *warnings = json_array();
    for (size_t i = 0; i < gathering->count; i++) {
        const Gathered *gathered = &gathering->items[i];
        json_array_append_new(
            warnings,
            write_gathered(gathering->study, gathered, runs[gathered->in_search],
                           with_places ? places_of(gathering->study, gathered) : json_array()));
        json_decref(gathered->warning);
    }
    json_decref(gathering->places);
    free(gathering->items);
    return warnings;
}

json_t *doubts_of_point(const Study *study, int32_t index)
{
    Gathering gathering = begin_gathering(study, 0);
    gather_runs(&gathering, index);
    return end_gathering(&gathering, (int64_t[2]){study->points[index].outcomes.runs}, false);
}

json_t *doubts_of_study(const Study *study)
{
    const json_t *planned = json_object_get(study->plan, "warnings");
    Gathering gathering = begin_gathering(study, json_array_size(planned) + PROBLEMS_MAX);
    size_t i;
    json_t *warning;
    json_array_foreach (planned, i, warning)
        find_or_add(&gathering, warning);
    for (int32_t index = 0; index < study->point_count; index++) {
        const Point *point = &study->points[index];
        json_array_foreach (point->warnings, i, warning)
            gather(&gathering, warning, (Meeting){index, point->outcomes.runs, 0});
    }
    int64_t runs[2] = {0};
    for (int searching = 0; searching < 2; searching++)
        for (int32_t index = 0; index < study->point_count; index++)
            if (study->points[index].searching == searching) {
                gather_runs(&gathering, index);
                runs[searching] += study->points[index].outcomes.runs;
            }
    json_t *warnings = end_gathering(&gathering, runs, true);
    for (int32_t part = 0; study->kind->add_doubts && part < study->part_count; part++)
        study->kind->add_doubts(study, &study->parts[part], warnings);
    return warnings;
}

void doubts_add_to_part(const Study *study, const Part *part, const char *code, json_t *detail,
                        json_t *warnings)
{
    Gathered all = {.warning = json_pack("{ss so}", "code", code, "detail", detail),
                    .most = {{.point = part->first_point}}};
    for (int32_t i = 0; i < part->point_count; i++) {
        const Point *point = &study->points[part->first_point + i];
        all.runs += point->searching ? 0 : point->outcomes.runs;
        all.points += !point->searching;
    }
    json_t *where = json_array();
    json_array_append_new(where, place_in_words(part, NULL));
    json_array_append_new(warnings, write_gathered(study, &all, all.runs, where));
    json_decref(all.warning);
}

void doubts_add_general(const char *code, json_t *detail, json_t *warnings)
{
    const Gathered none = {.warning = json_pack("{ss so}", "code", code, "detail", detail)};
    json_array_append_new(warnings, write_gathered(NULL, &none, 0, json_array()));
    json_decref(none.warning);
}
