#include "tests/support/selecting.h"

#include "tests/support/files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const CrowdSelect CROWD_SELECTS[] = {
    {"no filter", .select = ""},
    {"no filter, teams apart", "", .apart = 2},
    {"nobody passes", .select = "filter: target.stunned"},
    {"five pass", .select = "filter: target.rank > 0"},
    {"five pass, by hp", .select = "order: lowest_hp, filter: target.rank > 0"},
    {"five pass, farthest", .select = "order: farthest, filter: target.rank > 0"},
    {"five pass, chain", .select = "chain: true, count: 2, filter: target.rank > 0"},
    {"the far half passes", .select = "filter: target.position.x < 0"},
    {"luck", .select = "filter: chance(0.5)"},
    {"luck, and five pass", .select = "filter: chance(0.5) and target.rank > 0"},
    {"a division", .select = "filter: target.hp / target.max_hp < 0.3"},
    {"the caster fails", .select = "filter: self.rank > 0 and target.hp <= self.hp"},
    {"both, and a distance", .select = "filter: target.hp < self.hp and distance < 4"},
    {"both, within a range", .select = "within: 4, filter: target.hp / self.hp < 0.5"},
    {"a count of enemies", "", .when = "count(enemies where target.hp > 1) > 0"},
    {"a sum over all", "", .when = "sum(all, target.hp / target.max_hp) > 0"},
    {"a count of casts", "", .when = "count(allies where target.using(\"s\")) < 900"},
    {0},
};

const char *selecting_crowd(const CrowdSelect *select, int actors)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    const char *when = select->when ? select->when : "true";
    fprintf(
        out,
        "skills: {s: {frames: 1, timeline: [{type: heal, frame: 1, amount: 1, select: {%s}}]}}\n"
        "characters:\n"
        "  c0: {attributes: {hp: 9, rank: 0}, policy: [{cast: s, when: '%s'}]}\n"
        "  c1: {attributes: {hp: 9, rank: 1}, policy: [{cast: s, when: '%s'}]}\n"
        "scenarios: {s: {duration: 3, actors: [\n",
        select->select, when, when);
    const int side = (int)ceil(sqrt(actors));
    for (int i = 0; i < actors; i++) {
        const int column = i % side - side / 2, row = i / side;
        const int team = select->apart > 0 ? column < 0 : (column + row) & 1;
        fprintf(out, "  {id: a%d, character: c%d, team: t%d, position: [%g, 0, %d]},\n", i, i < 5,
                team, 2 * column - (column < 0) * select->apart, 2 * row);
    }
    fputs("]}}\n", out);
    fclose(out);
    const char *pack = text_printf("%s", text);
    free(text);
    return pack;
}
