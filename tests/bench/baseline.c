/* The duel written straight in C, on a line and with no data to read: every tick, as a game would
 * run it. Its timings and figures are those of fights.json, but it has no shapes, events, hashes or
 * statistics, and so it marks the least that such a fight can cost. */
#include "core/base/hash.h"
#include "service/base/clock.h"
#include "tests/support/bench.h"

enum { RUNS = 30000, SECOND = 60, TICKS_MAX = 90 * SECOND, SHOTS_MAX = 4 };

typedef enum Act { STRIKE, CLEAVE, CHARGE, RAGE, BOLT, FIREBALL, FROST, BACKSTEP, ACTS } Act;

/* In ticks from the cast. */
static const struct {
    int lands, ends, cooldown;
    double mana;
} acts[ACTS] = {
    [STRIKE] = {16, 58, 0, 0},   [CLEAVE] = {24, 74, 360, 0},  [CHARGE] = {26, 44, 540, 0},
    [RAGE] = {8, 20, 1200, 0},   [BOLT] = {20, 60, 0, 0},      [FIREBALL] = {40, 72, 300, 60},
    [FROST] = {12, 34, 600, 50}, [BACKSTEP] = {2, 28, 480, 0},
};

typedef struct Fighter {
    double z, hp, armor, mana;
    Act act; /* ACTS for none. */
    int since, stunned_until, ready[ACTS];
    int pulses, next_pulse;
    double pulse;
} Fighter;

typedef struct Shot {
    double z, speed, damage; /* No speed is no shot. */
    bool burns;
} Shot;

typedef struct Duel {
    Fighter warrior, mage;
    Shot shots[SHOTS_MAX];
    int tick, rage_until, chill_until, frost_until;
    double frost_z;
    uint64_t luck;
} Duel;

static double draw(Duel *duel, double low, double high)
{
    duel->luck += HASH_GOLDEN;
    return low + (high - low) * (double)(hash_scramble(duel->luck) >> 11) * 0x1p-53;
}

static void hurt(const Duel *duel, Fighter *victim, double raw, int stun, int pulses, double pulse)
{
    victim->hp -= raw * 100 / (100 + victim->armor);
    if (stun > 0) {
        victim->stunned_until = duel->tick + stun;
        victim->act = ACTS;
    }
    if (pulses > 0) {
        victim->pulses = pulses;
        victim->pulse = pulse;
        victim->next_pulse = duel->tick + SECOND;
    }
}

static void cast(const Duel *duel, Fighter *fighter, Act act, bool wanted)
{
    if (!wanted || fighter->act != ACTS || duel->tick < fighter->stunned_until ||
        duel->tick < fighter->ready[act] || fighter->mana < acts[act].mana)
        return;
    fighter->act = act;
    fighter->since = duel->tick;
    fighter->ready[act] = duel->tick + acts[act].cooldown;
    fighter->mana -= acts[act].mana;
}

static void think(Duel *duel)
{
    Fighter *warrior = &duel->warrior;
    Fighter *mage = &duel->mage;
    const double gap = mage->z - warrior->z;
    const bool chilled = duel->tick < duel->chill_until;
    cast(duel, warrior, RAGE, warrior->hp < 700);
    cast(duel, warrior, CHARGE, gap > 4 && gap < 7);
    cast(duel, warrior, CLEAVE, gap <= 2.2);
    cast(duel, warrior, STRIKE, gap <= 2);
    if (warrior->act == ACTS && duel->tick >= warrior->stunned_until)
        warrior->z += (chilled ? 3.3 : 5.5) / SECOND;
    cast(duel, mage, FROST, gap < 3);
    cast(duel, mage, BACKSTEP, gap < 2 && chilled);
    cast(duel, mage, FIREBALL, gap <= 12);
    cast(duel, mage, BOLT, gap <= 12);
}

static void land(Duel *duel, Act act)
{
    Fighter *mage = &duel->mage;
    const double gap = mage->z - duel->warrior.z;
    const double attack = duel->tick < duel->rage_until ? 62 * 1.3 : 62;
    Shot *shot = duel->shots;
    while (shot->speed > 0 && shot < duel->shots + SHOTS_MAX - 1)
        shot++;
    if (act == STRIKE && gap < 2.4) {
        hurt(duel, mage, attack * draw(duel, 0.9, 1.1) * (draw(duel, 0, 1) < 0.2 ? 1.75 : 1), 0, 0,
             0);
    } else if (act == CLEAVE && gap < 2.8) {
        hurt(duel, mage, 30 + attack * draw(duel, 1.1, 1.4), 30, 4, attack * 0.15);
        mage->z += 1.5;
    } else if (act == CHARGE && gap < 2) {
        hurt(duel, mage, attack * 0.8, 20, 0, 0);
    } else if (act == RAGE) {
        duel->rage_until = duel->tick + 6 * SECOND;
    } else if (act == BOLT) {
        *shot = (Shot){mage->z, 24.0 / SECOND,
                       69 * draw(duel, 0.8, 1.2) * (draw(duel, 0, 1) < 0.15 ? 2 : 1), false};
    } else if (act == FIREBALL) {
        *shot = (Shot){mage->z, 16.0 / SECOND, 60 + 69 * draw(duel, 1, 1.5), true};
    } else if (act == FROST) {
        duel->frost_until = duel->tick + 2 * SECOND;
        duel->frost_z = mage->z;
    }
}

static void advance(Duel *duel, Fighter *fighter)
{
    fighter->mana = fmin(300, fighter->mana + 8.0 / SECOND);
    if (fighter->pulses > 0 && duel->tick == fighter->next_pulse) {
        hurt(duel, fighter, fighter->pulse, 0, 0, 0);
        fighter->pulses--;
        fighter->next_pulse += SECOND;
    }
    if (fighter->act == ACTS)
        return;
    const int age = duel->tick - fighter->since;
    if ((fighter->act == CHARGE && age > 8 && age <= 28) || (fighter->act == BACKSTEP && age <= 20))
        fighter->z += 0.2;
    if (age == acts[fighter->act].lands)
        land(duel, fighter->act);
    else if (age == acts[fighter->act].ends)
        fighter->act = ACTS;
}

static void move_shots_and_frost(Duel *duel)
{
    Fighter *warrior = &duel->warrior;
    for (Shot *shot = duel->shots; shot < duel->shots + SHOTS_MAX; shot++) {
        shot->z -= shot->speed;
        if (shot->speed > 0 && shot->z < warrior->z + 0.9) {
            hurt(duel, warrior, shot->damage, shot->burns ? 16 : 0, shot->burns ? 3 : 0, 69 * 0.2);
            shot->speed = 0;
        }
    }
    const int left = duel->frost_until - duel->tick;
    if (left >= 0 && left < 2 * SECOND && left % 30 == 0 &&
        fabs(duel->frost_z - warrior->z) < 3.4) {
        hurt(duel, warrior, 69 * 0.15, 0, 0, 0);
        duel->chill_until = duel->tick + 2 * SECOND;
    }
}

static int fight(uint64_t seed)
{
    Duel duel = {.warrior = {.z = -6, .hp = 1400, .armor = 40, .act = ACTS},
                 .mage = {.z = 6, .hp = 1300, .armor = 15, .mana = 300, .act = ACTS},
                 .frost_until = NONE,
                 .luck = hash_scramble(seed)};
    for (; duel.tick < TICKS_MAX && duel.warrior.hp > 0 && duel.mage.hp > 0; duel.tick++) {
        advance(&duel, &duel.warrior);
        advance(&duel, &duel.mage);
        think(&duel);
        move_shots_and_frost(&duel);
    }
    return duel.tick;
}

int main(void)
{
    double ticks = 0;
    double seconds = INFINITY;
    for (int attempt = 0; attempt < 3; attempt++) {
        const double before = clock_thread_cpu();
        ticks = 0;
        for (int run = 0; run < RUNS; run++)
            ticks += fight((uint64_t)run + (uint64_t)attempt * RUNS);
        seconds = fmin(seconds, clock_thread_cpu() - before);
    }
    const Effort spar = bench_best_time(BENCH_FIGHTS, "duel");
    bench_print("hard-coded duel: mean length in seconds", ticks / RUNS / SECOND, NO_BOUND, 0);
    bench_print("hard-coded duel: ns per tick", 1e9 * seconds / ticks, NO_BOUND, 0);
    bench_print("Spar's duel: mean length in seconds", spar.simulated_seconds / spar.runs, NO_BOUND,
                0);
    bench_print("Spar's duel: ns per tick", 1e9 * spar.cpu_seconds / spar.ticks, NO_BOUND, 0);
    bench_print("Spar's time over the hard-coded duel's",
                spar.cpu_seconds / spar.ticks / (seconds / ticks), NO_BOUND, 0);
    return 0;
}
