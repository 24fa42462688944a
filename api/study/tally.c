#include "api/study/tally.h"

#include "api/document/members.h"
#include "api/pack/records/common.h"
#include "api/report/players.h"
#include "api/report/report.h"

#include <stdlib.h>
#include <string.h>

#define FIGURE(member, unit, total)                                                                \
    {                                                                                              \
#member, offsetof(SourceTally, member), unit, total                                        \
    }

const SourceFigure source_figures[] = {
    FIGURE(damage, AMOUNT_ONE, "damage_dealt"),
    FIGURE(overkill, AMOUNT_ONE, "overkill"),
    FIGURE(self_harm, AMOUNT_ONE, "self_harm"),
    FIGURE(healing, AMOUNT_ONE, "healing"),
    FIGURE(overheal, AMOUNT_ONE, "overheal"),
    FIGURE(casts, 1, NULL),
    FIGURE(hits, 1, NULL),
    FIGURE(whiffs, 1, NULL),
    FIGURE(evades, 1, NULL),
    FIGURE(blocks, 1, NULL),
    FIGURE(attacks, 1, NULL),
    FIGURE(misses, 1, NULL),
    FIGURE(kills, 1, NULL),
    {0},
};

static json_t *write_action(const Pack *pack, const PolicyEntry *entry)
{
    switch (entry->action) {
    case POLICY_CAST:
        return json_sprintf("cast %s", entry->skill->id);
    case POLICY_PRESS:
        return json_sprintf("press %s", pack->buttons.items[entry->button]);
    case POLICY_RELEASE:
        return json_sprintf("release %s", pack->buttons.items[entry->button]);
    case POLICY_MOVE:
        return json_sprintf("move %s", direction_choices[entry->direction].name);
    default:
        return json_string(entry->guard ? "guard" : "stop guarding");
    }
}

static json_t *write_policy(const Pack *pack, const Policy *policy, const ActorTally *tally)
{
    json_t *entries = json_array();
    for (int32_t i = 0; policy && i < policy->entries.count; i++)
        json_array_append_new(entries, json_pack("{so sI}", "action",
                                                 write_action(pack, &policy->entries.items[i]),
                                                 "taken", (json_int_t)tally->policy_entries[i]));
    return entries;
}

static void write_source(json_t *sources, const char *kind, const char *id, const SourceTally *did)
{
    static const SourceTally nothing;
    if (memcmp(did, &nothing, sizeof nothing) == 0)
        return;
    json_t *source = json_pack("{ss ss?}", "kind", kind, "id", id);
    for (const SourceFigure *figure = source_figures; figure->name; figure++)
        json_object_set_new(source, figure->name,
                            json_integer(*(const int64_t *)((const char *)did + figure->offset)));
    json_auto_t *key = json_sprintf("%s/%s", kind, id ? id : "");
    json_object_set_new(sources, json_string_value(key), source);
}

static json_t *write_sources(const Pack *pack, const ActorTally *tally)
{
    json_t *sources = json_object();
    const SourceTally *source = tally->sources;
    for (int32_t i = 0; i < pack->skills.count; i++)
        write_source(sources, "skill", pack->skills.items[i]->id, source++);
    for (int32_t i = 0; i < pack->buffs.count; i++)
        write_source(sources, "buff", pack->buffs.items[i]->id, source++);
    write_source(sources, "triggers", NULL, source);
    return sources;
}

static json_t *write_actor(const Batch *batch, int32_t index)
{
    const Pack *pack = world_pack(batch->world);
    const ActorDef *actor = &pack->match->actors.items[index];
    const ActorTally *tally = world_tally(batch->world, index);
    const ActorOutcome *outcome = &batch->actor_outcomes[index];

    json_t *survivals = json_array();
    for (int i = 0; i < HP_TENTHS; i++)
        json_array_append_new(survivals, json_integer(outcome->survivals[i]));
    json_t *buffs = json_object();
    for (int32_t i = 0; i < pack->buffs.count; i++)
        if (tally->buff_ticks[i] > 0)
            json_object_set_new(buffs, pack->buffs.items[i]->id,
                                json_integer(tally->buff_ticks[i]));
    json_t *control =
        json_pack("{sI sI sI sI}", "hitstun", (json_int_t)tally->stunned_ticks, "stun",
                  (json_int_t)tally->control_ticks[0], "root", (json_int_t)tally->control_ticks[1],
                  "silence", (json_int_t)tally->control_ticks[2]);
    return json_pack("{ss? sI so sI sI so so so so}", "team",
                     actor->team == NONE ? NULL : pack->match->teams.items[actor->team], "hp_share",
                     (json_int_t)outcome->hp_share, "survivals", survivals, "damage_taken",
                     (json_int_t)outcome->damage_taken, "absorbed", (json_int_t)tally->absorbed,
                     "sources", write_sources(pack, tally), "buffs", buffs, "control", control,
                     "policy",
                     write_policy(pack, actor->player.fit ? NULL : actor->player.policy, tally));
}

static json_t *write_group(RunGroup group)
{
    return json_pack("[iiii]", group.count, group.first.run, group.first.ticks, group.first.winner);
}

json_t *tally_write(const Batch *batch, bool brief)
{
    const Outcomes *outcomes = &batch->outcomes;
    json_t *wins = json_array();
    for (int32_t team = 0; team < outcomes->team_count; team++)
        json_array_append_new(wins, write_group(outcomes->wins[team]));
    json_t *lengths = json_array();
    for (int32_t i = 0; i < outcomes->class_count; i++)
        if (outcomes->lengths[i].count > 0)
            json_array_append_new(lengths, write_group(outcomes->lengths[i]));

    json_t *doubts = json_array();
    for (Doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
        json_array_append_new(doubts, write_group(outcomes->doubts[doubt]));

    const Pack *pack = world_pack(batch->world);
    json_t *actors = brief ? NULL : json_object();
    for (int32_t i = 0; actors && i < pack->match->actors.count; i++)
        json_object_set_new(actors, pack->match->actors.items[i].id, write_actor(batch, i));
    return json_pack(
        "{so sI so so sb sb so so so si so so so so* so* so*}", "players",
        players_of_match(pack->match), "ticks", (json_int_t)outcomes->ticks, "digest",
        report_hash(outcomes->digest), "hash", report_hash(outcomes->hash), "varied",
        outcomes->varied, "drew_luck", outcomes->drew_luck, "shortest",
        write_group((RunGroup){1, outcomes->shortest}), "longest",
        write_group((RunGroup){1, outcomes->longest}), "closest", write_group(outcomes->closest),
        "least_lead", outcomes->least_lead, "doubts", doubts, "wins", wins, "lengths", lengths,
        "divider", report_fault_source(batch->division_by_zero), "lost",
        outcomes->doubts[DOUBT_NO_PATH].count ? report_lost_walker(pack->match, batch->lost) : NULL,
        "actors", actors);
}

static bool read_group(json_t *value, int32_t team_count, RunGroup *group)
{
    ExampleRun *first = &group->first;
    return json_unpack(value, "[iiii]", &group->count, &first->run, &first->ticks,
                       &first->winner) == 0 &&
           group->count >= 0 && first->ticks >= 0 && first->ticks <= PACK_TICKS_MAX &&
           (group->count == 0 || (first->winner >= NONE && first->winner < team_count));
}

static bool read_lengths(const json_t *lengths, Outcomes *outcomes)
{
    for (size_t i = 0; i < json_array_size(lengths); i++) {
        RunGroup group;
        if (!read_group(json_array_get(lengths, i), outcomes->team_count, &group) ||
            group.first.ticks < outcomes->shortest.ticks ||
            group.first.ticks > outcomes->longest.ticks)
            return false;
        outcomes->lengths[length_class(group.first.ticks) - outcomes->first_class] = group;
        outcomes->runs += group.count;
    }
    return true;
}

bool tally_read_outcomes(const json_t *tally, int32_t team_count, Outcomes *outcomes)
{
    const char *digest = member_text(tally, "digest");
    const char *hash = member_text(tally, "hash");
    RunGroup shortest;
    RunGroup longest;
    if (!digest || !hash ||
        !read_group(json_object_get(tally, "closest"), team_count, &outcomes->closest) ||
        !read_group(json_object_get(tally, "shortest"), team_count, &shortest) ||
        !read_group(json_object_get(tally, "longest"), team_count, &longest) ||
        shortest.first.ticks > longest.first.ticks ||
        !outcomes_reserve(outcomes, team_count, shortest.first.ticks, longest.first.ticks))
        return false;
    outcomes->ticks = json_integer_value(json_object_get(tally, "ticks"));
    outcomes->digest = strtoull(digest, NULL, 16);
    outcomes->hash = strtoull(hash, NULL, 16);
    outcomes->varied = json_is_true(json_object_get(tally, "varied"));
    outcomes->drew_luck = json_is_true(json_object_get(tally, "drew_luck"));
    outcomes->least_lead = (int32_t)json_integer_value(json_object_get(tally, "least_lead"));
    outcomes->shortest = shortest.first;
    outcomes->longest = longest.first;
    const json_t *wins = json_object_get(tally, "wins");
    for (int32_t team = 0; team < team_count; team++)
        if (!read_group(json_array_get(wins, team), team_count, &outcomes->wins[team]))
            return false;
    const json_t *doubts = json_object_get(tally, "doubts");
    for (Doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
        if (!read_group(json_array_get(doubts, doubt), team_count, &outcomes->doubts[doubt]))
            return false;
    return read_lengths(json_object_get(tally, "lengths"), outcomes);
}

static void add_to(json_t *sum, const json_t *more)
{
    if (json_is_integer(sum))
        json_integer_set(sum, counter_add(json_integer_value(sum), json_integer_value(more)));
    for (size_t i = 0; i < json_array_size(sum); i++)
        add_to(json_array_get(sum, i), json_array_get(more, i));
    FOR_EACH_MEMBER (key, value, more) {
        json_t *mine = json_object_get(sum, key);
        if (mine)
            add_to(mine, value);
        else
            json_object_set_new(sum, key, json_deep_copy(value));
    }
}

void tally_add(json_t **sum, const json_t *more)
{
    if (*sum)
        add_to(*sum, more);
    else
        *sum = json_deep_copy(more);
}
