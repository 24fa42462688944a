/* Fights whose true win rates are known. */
#pragma once

/* a shoots on tick 0 and kills with the chance (40 + bonus) / 100. If b lives, it kills a on tick 2
 * with the chance 1/2. So a wins 40% + bonus, and b half of the rest. */
static const char coin[] =
    "skills:\n"
    "  shot: {frames: 1, timeline: [{type: hit, frame: 1, damage: 'random(0, 100) + "
    "self.bonus'}]}\n"
    "  reply: {frames: 1, timeline: [{type: hit, frame: 1, damage: 'if chance(0.5) then 999 else "
    "0'}]}\n"
    "characters:\n"
    "  shooter: {attributes: {hp: 60, bonus: 0}, skills: [shot]}\n"
    "  target: {attributes: {hp: 60}, skills: [reply]}\n"
    "scenarios:\n"
    "  coin:\n"
    "    duration: 5\n"
    "    actors: [{id: a, character: shooter}, {id: b, character: target, position: [0, 0, 2]}]\n"
    "    inputs: [{tick: 0, actor: a, cast: shot}, {tick: 2, actor: b, cast: reply}]\n";

#define BONUS "/characters/shooter/attributes/bonus"

/* Each hits once a second, so the one with the most power wins, and without luck. */
static const char ladder[] =
    "skills:\n"
    "  poke: {frames: 30, timeline: [{type: hit, frame: 1, damage: self.power}]}\n"
    "characters:\n"
    "  weak: {attributes: {hp: 60, power: 10}, skills: [poke], policy: [{cast: poke}]}\n"
    "  fair: {attributes: {hp: 60, power: 20}, skills: [poke], policy: [{cast: poke}]}\n"
    "  best: {attributes: {hp: 60, power: 30}, skills: [poke], policy: [{cast: poke}]}\n"
    "scenarios:\n"
    "  bout:\n"
    "    actors: [{id: west, character: weak}, {id: east, character: fair, position: [0, 0, 2]}]\n";
