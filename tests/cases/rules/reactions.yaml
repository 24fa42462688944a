# Hit reactions and pushback.
common:
  anchors: [&wall {solids: [{kind: box, min: [-20, 0, 3], max: [20, 10, 4]}]}]

a knock goes the way the attacker faces, from the next tick:
  actors: {b: [1, 0, 1]}
  skill: [{type: hit, reaction: {kind: back, style: knock, distance: 3, duration: 10}}]
  events:
    hit .reaction .direction: [[back, [0, 0, 1]]]
    move_start .actor .mode .end: [[b, reaction, [1, 0, 4]]]
    stun_end: [10]
  ticks: {0: {b: {position: [1, 0, 1]}}, 5: {b: {state: knocked_back, stun: reaction}}, 10: {b: {position: [1, 0, 4]}}}
  end: {b: {position: [1, 0, 4], yaw: 180}}

a shock goes away from the shape's centre:
  actors: {b: [1, 0, 3], c: [-1, 0, 3]}
  skill:
    - {type: hit, shape: {kind: sphere, radius: 2, offset: [0, 1, 3]},
       reaction: {kind: back, style: shock, distance: 3, duration: 10}}
  end: {b: {position: [4, 0, 3]}, c: {position: [-4, 0, 3]}}

a reaction waits for hitstop:
  skill: [{type: hit, hitstop: 5, reaction: {kind: back, distance: 3, duration: 10}}]
  events: {stun_end: [15]}
  ticks: {5: {b: {position: [0, 0, 1.5]}}, 15: {b: {position: [0, 0, 4.5]}}}

a reaction interrupts, and the longer of it and hitstun counts:
  skills: {s: [{type: hit, frame: 3, hitstun: 20, reaction: {kind: back, distance: 1, duration: 5}}], rest: {}}
  inputs: [0 a cast s, 0 b cast rest]
  events: {skill_end actor=b .tick .reason: [[2, interrupted]], stun_end: [22]}

a knock stops at a wall:
  arena: *wall
  skill: [{type: hit, reaction: {kind: back, distance: 30, duration: 4}}]
  events: {rebound: []}
  end: {b: {position: [0, 0, 2.59]}}

a shock rebounds off a wall:
  # 1.09 m to the wall, and half of the other 3.91 m back.
  arena: *wall
  actors: {a: [0, 0, -5]}
  skill: [{type: hit, reaction: {kind: back, style: shock, distance: 5, duration: 100}}]
  events: {rebound .surface .position: [[wall, [0, 0, 2.59]]]}
  end: {b: {position: [0, 0, 0.635]}}

a rebound keeps what the wall has cut off its step:
  arena: *wall
  actors: {a: [0, 0, -5]}
  skill: [{type: hit, reaction: {kind: back, style: shock, distance: 5, duration: 1}}]
  end: {b: {position: [0, 0, 0.635]}}

rebound is the share of speed that a bounce keeps:
  arena: *wall
  actors: {a: [0, 0, -5]}
  skill: [{type: hit, reaction: {kind: back, style: shock, distance: 5, duration: 100, rebound: 1}}]
  end: {b: {position: [0, 0, -1.32]}}

a new reaction replaces the old:
  skill:
    - {type: hit, reaction: {kind: back, distance: 0, duration: 100}}
    - {type: hit, frame: 5, reaction: {kind: back, distance: 1, duration: 5}}
  events: {stun_end: [9]}
  end: {b: {position: [0, 0, 2.5]}}

a projectile knocks the way it flies:
  actors: {b: [5, 0, 0]}
  skill:
    - {type: projectile, yaw: 90, offset: [0, 1, 0],
       projectile: {speed: 60, hit: {reaction: {kind: back, distance: 2, duration: 5}}}}
  end: {b: {position: [7, 0, 0]}}

fly is an arc of its height, distance and duration:
  skill: [{type: hit, reaction: {kind: fly, distance: 4, height: 2, duration: 40}}]
  events: {stun_end: [{tick: {between: [40, 41]}}], land: [40]}
  ticks: {10: {b: {position: [0, 1.5, 2.5], state: launched, airborne: true}}, 20: {b: {position: [0, 2, 3.5]}}}
  end: {b: {position: [0, 0, 5.5]}}

without a duration gravity decides:
  # Up and down 5 m at 10 m/s² take 2 s.
  fighter: {attributes: {gravity: 10}}
  skill: [{type: hit, reaction: {kind: fly, distance: 4, height: 5}}]
  events: {land: [120]}
  ticks: {60: {b: {position: [0, 5, 3.5]}}}
  end: {b: {position: [0, 0, 5.5]}}

one who is launched off a cliff cannot act until it lands:
  arena: {solids: [{kind: box, min: [-5, 0, -5], max: [5, 20, 2]}]}
  actors: {a: [0, 20, 0], b: [0, 20, 1.5]}
  skill: [{type: hit, reaction: {kind: fly, distance: 4, height: 1, duration: 30}}]
  ticks: {50: {b: {stun: reaction, airborne: true}}, 299: {b: {stun: null, airborne: null}}}

it lies down and gets up, out of reach:
  skills:
    s: [{type: hit, reaction: {kind: down, distance: 1, duration: 10, down_time: 20, get_up_time: 15}}]
    poke: [{type: hit, damage: 1}]
  inputs: [0 a cast s, 20 a cast poke, 35 a cast poke, 45 a cast poke]
  events: {damage: [20, 45], stun_end: [45]}
  ticks: {20: {b: {state: down}}, 35: {b: {state: get_up}}, 46: {b: {state: idle}}}
  end: {b: {position: [0, 0, 2.5]}}

rise lifts, and then the victim falls:
  skill: [{type: hit, reaction: {kind: rise, height: 3, duration: 20}}]
  events: {land: {count: 1}}
  ticks: {10: {b: {state: lifted}}, 20: {b: {position: [0, 3, 1.5]}}}
  end: {b: {position: [0, 0, 1.5]}}

fall slams to the ground in its duration:
  skill:
    frames: 30
    timeline:
      - {type: hit, reaction: {kind: rise, height: 3, duration: 20}}
      - {type: hit, frame: 21, reaction: {kind: fall, distance: 1, duration: 5}}
  events: {land: [25], rebound: []}
  ticks: {22: {b: {state: slammed}}}
  end: {b: {position: [0, 0, 2.5]}}

a shock rebounds off the ground:
  skill:
    frames: 30
    timeline:
      - {type: hit, reaction: {kind: rise, height: 3, duration: 20}}
      - {type: hit, frame: 21, reaction: {kind: fall, style: shock, duration: 20}}
  events: {rebound tick=40 .surface: [ground]}
  ticks: {45: {b: {airborne: true}}}
  end: {b: {position: [0, 0, 1.5]}}

juggle_hits counts hits in the air until it stands again:
  skill:
    frames: 200
    timeline:
      - {type: hit, damage: 1 + target.juggle_hits, reaction: {kind: fly, height: 2, duration: 40}}
      - {type: hit, frame: 11, damage: 1 + target.juggle_hits, reaction: {kind: fly, height: 1, duration: 30}}
      - {type: hit, frame: 21, damage: 1 + target.juggle_hits}
      - {type: hit, frame: 22, damage: 1 + target.juggle_hits}
      - {type: hit, frame: 200, damage: 1 + target.juggle_hits}
  events: {damage .amount: [1, 1, 2, 3, 1]}

a hit gives its point of contact and its force:
  skill:
    - {type: hit, shape: {kind: sphere, radius: 0.11, offset: [0, 1, 1]}, pushback: {distance: 1, duration: 10}}
  events:
    hit .side .point .force: [[front, [0, 1, {between: [1.1, 1.11]}], {between: [6, 12]}]]

pushback neither stuns nor interrupts:
  skills: {s: [{type: hit, pushback: {distance: 2, duration: 4}}], rest: {}}
  inputs: [0 a cast s, 0 b cast rest]
  events: {stun_end: [], skill_end actor=b .reason: [finished], move_start .mode: [pushback]}
  ticks: {4: {b: {position: [0, 0, 3.5]}}}

a block has its own pushback:
  skill: [{type: hit, pushback: {distance: 2}, block_pushback: {distance: 0.5}}]
  inputs: [0 b guard true, 0 a cast s]
  ticks: {1: {b: {position: [0, 0, 2]}}}

pushback that a wall stops moves the attacker:
  arena: *wall
  skill: [{type: hit, pushback: {distance: 2, duration: 4}}]
  end: {a: {position: [0, 0, -0.91]}, b: {position: [0, 0, 2.59]}}

corner_pushback can be turned off:
  arena: *wall
  rules: {corner_pushback: false}
  skill: [{type: hit, pushback: {distance: 2, duration: 4}}]
  end: {a: {position: [0, 0, 0]}}

a projectile's pushback does not move its owner:
  arena: *wall
  skill: [{type: projectile, offset: [0, 1, 0], projectile: {speed: 60, hit: {pushback: {distance: 2, duration: 4}}}}]
  end: {a: {position: [0, 0, 0]}, b: {position: [0, 0, 2.59]}}
