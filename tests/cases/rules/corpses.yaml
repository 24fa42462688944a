# The dead play out the blow that killed them. c keeps the fight going.
common:
  fighter: {attributes: {gravity: 16}}
  actors: {b: {position: [0, 0, 2], team: x}, c: {position: [0, 0, -20], team: x}}
  anchors: [&slay {type: hit, damage: 5000, reaction: {kind: fly, height: 2, distance: 4, down_time: 30, get_up_time: 20}}]

a killing launch flies and lands, and nobody gets up:
  skill: [*slay]
  events:
    state .tick .state: [[0, launched], [0, dead]]
    death: [0]
    move_start .tick .end: [[0, [0, 0, 6]]]
    land|move_end: [60, 60]
    move_update|stun_end: []
  ticks: {30: {b: {state: dead, airborne: true, position: [0, 2, 4]}}}
  end: {b: {position: [0, 0, 6]}}

a corpse waits for the killing blow's hitstop:
  skill: [{type: hit, damage: 5000, hitstop: 10, pushback: {distance: 2, duration: 10}}]
  ticks: {10: {b: {position: [0, 0, 2]}}, 15: {b: {position: [0, 0, 3]}}}
  events: {move_end: [20]}

the last kill ends the fight at once, and move_start tells the flight:
  actors: {c: {team: a}}
  skill: [*slay]
  events: {move_start .end: [[0, 0, 6]], state .state: [launched, dead]}
  result: {ticks: 1, winner: a}

a corpse is no body and no victim:
  actors: {c: [0, 0, 4]}
  skill:
    frames: 60
    timeline:
      - {type: hit, damage: 5000, reaction: {kind: back, distance: 4, duration: 40}}
      - {type: hit, from: 2, to: 60, damage: 1, shape: {kind: sphere, radius: 1, offset: [0, 1, 6]}}
  events: {hit: [0]}
  end: {b: {position: [0, 0, 6]}, c: {position: [0, 0, 4]}}

a wall stops a corpse, and does not push its killer back:
  arena: {solids: [{kind: box, min: [-9, 0, 3], max: [9, 9, 4]}]}
  skill: [{type: hit, damage: 5000, pushback: {distance: 4, duration: 10}}]
  end: {a: {position: [0, 0, 0]}, b: {position: [0, 0, 2.59]}}

one who dies in the air falls:
  actors: {b: {position: [0, 2, 2]}}
  skill: [{type: damage, amount: 5000}]
  events: {land: [29]}
  end: {b: {position: [0, 0, 2]}}

one whom poison kills in flight flies on:
  buffs: {poison: {duration: 100, period: 20, damage: 5000}}
  skill: [{type: hit, reaction: {kind: fly, height: 2, distance: 4}, effects: [{type: buff, buff: poison}]}]
  events: {death: [20], land: [60], move_update: []}
  end: {b: {position: [0, 0, 6]}}

a trigger on death acts where the blow fell:
  fighter: {triggers: [{on: death, do: [{type: area, area: blast}]}]}
  areas: {blast: {shape: {kind: sphere, radius: 1}, hit: {damage: 1}}}
  skill: [*slay]
  events: {area_start .tick .position: [[0, [0, 0, 2]]]}

a thrown body that dies flies on, and hurts nobody:
  actors: {c: [0, 0, 4]}
  skill:
    - {type: grab, offset: [0, 0, 1]}
    - {type: throw, frame: 3, reaction: {kind: back, distance: 6, duration: 30}, hit: {damage: 7}}
    - {type: damage, frame: 4, amount: 5000}
  end: {b: {position: [0, 0, 7]}, c: {hp: 1000}}

a dead summon stays in the ticks until it has landed:
  actors: {b: {position: [0, 0, 30]}}
  characters: {pet: {attributes: {hp: 1, gravity: 16}}}
  skill:
    - {type: summon, character: pet, offset: [0, 0, 2]}
    - {type: hit, frame: 3, targets: allies, shape: {kind: sphere, radius: 3}, damage: 9, reaction: {kind: fly, height: 2, distance: 4}}
  events: {land .tick .position: [[62, [0, 0, 6]]]}
  ticks: {62: {actors: {count: 4}}, 63: {actors: {count: 3}}}

a corpse over nothing is left once it falls at 30 m/s:
  arena: {ground: false, solids: [{kind: box, min: [-9, -1, -30], max: [9, 0, 3]}]}
  skill: [*slay]
  # It is back at its height at 7.87 m/s, and gains 16 m/s each second.
  events: {move_end .tick: [{between: [143, 144]}]}
