# Where hits land, what they deal, and how they stun. A body is a capsule of radius 0.4 whose axis
# goes from y = 0.4 to y = 1.4. A shape meets its victims nearest first.
common:
  anchors:
    - &front {kind: sphere, radius: 1, offset: [0, 1, 1]}
    - &around {kind: sphere, radius: 5, offset: [0, 1, 0]}

a sphere reaches a body's surface:
  actors: {b: [0, 0, 2.39], c: [1.41, 0, 1], d: [-1.39, 0, 1]}
  skill: [{type: hit, shape: *front}]
  events: {hit .target: [d, b]}

a box has its full size:
  actors: {b: [0, 0, 4.39], c: [1.41, 0, 2], d: [-1.39, 0, 2], e: [0, 0, -1]}
  skill: [{type: hit, shape: {kind: box, size: [2, 1, 4], offset: [0, 1, 2]}}]
  events: {hit .target: [d, b]}

a box's corner is not its bounding square:
  actors: {b: [1.3, 0, 4.3], c: [-1.25, 0, 4.25]}
  skill: [{type: hit, shape: {kind: box, size: [2, 1, 4], offset: [0, 1, 2]}}]
  events: {hit .target: [c]}

a box above the head misses:
  skill:
    - {type: hit, frame: 1, shape: {kind: box, size: [2, 1, 4], offset: [0, 2.31, 2]}}
    - {type: hit, frame: 2, shape: {kind: box, size: [2, 1, 4], offset: [0, 2.29, 2]}}
  events: {hit: [1]}

a capsule has its full height along its axis:
  actors: {b: [0, 0, 4.39], c: [2.39, 0, 2], d: [-2.41, 0, 2]}
  skill:
    - {type: hit, frame: 1, shape: {kind: capsule, radius: 0.5, height: 4, axis: z, offset: [0, 1, 2]}}
    - {type: hit, frame: 2, shape: {kind: capsule, radius: 0.5, height: 4, axis: x, offset: [0, 1, 2]}}
    - {type: hit, frame: 3, shape: {kind: capsule, radius: 0.5, height: 4, offset: [0, 1, 2]}}
    - {type: hit, frame: 4, shape: {kind: capsule, radius: 0.5, height: 4, axis: y, offset: [0, 3.79, 4.39]}}
  events: {hit .tick .target: [[0, b], [1, c], [3, b]]}

a sector has its full angle:
  # c is 0.354 m from the edge at 45 degrees, and d is 0.424 m from the other.
  actors: {b: [0, 0, 4.39], c: [2.5, 0, 2], d: [-2.6, 0, 2], e: [0, 0, -1], f: [1.5, 0, 4.2]}
  skill: [{type: hit, shape: {kind: sector, radius: 4, angle: 90, height: 1, offset: [0, 1, 0]}}]
  events: {hit .target: [c, b]}

a sector may be wider than a half circle:
  actors: {b: [2, 0, -1], c: [0, 0, -2]}
  skill: [{type: hit, shape: {kind: sector, radius: 4, angle: 270}}]
  events: {hit .target: [b]}

a sector's height limits it:
  skill:
    - {type: hit, frame: 1, shape: {kind: sector, radius: 4, angle: 90, height: 1, offset: [0, 2.31, 0]}}
    - {type: hit, frame: 2, shape: {kind: sector, radius: 4, angle: 90, offset: [0, 20, 0]}}
  events: {hit: [1]}

a ring spares its middle:
  actors: {b: [0, 0, 1.59], c: [1.61, 0, 0], d: [0, 0, -4.39], e: [-4.41, 0, 0]}
  skill: [{type: hit, shape: {kind: ring, inner: 2, radius: 4, height: 1, offset: [0, 1, 0]}}]
  events: {hit .target: [c, d]}

a shape turns with its owner, and right is the first of an offset:
  actors: {a: {yaw: 90}, b: [1, 0, -3], c: [1, 0, 3], d: [3, 0, 1]}
  skill: [{type: hit, shape: {kind: sphere, radius: 0.5, offset: [3, 1, 1]}}]
  events: {hit .target: [b]}

a shape's size may be an expression:
  actors: {b: [0, 0, 10.3], c: [0, 0, -10.5]}
  skill: [{type: hit, shape: {kind: sphere, radius: self.attack / 10, offset: [0, 1, 0]}}]
  events: {hit .target: [b]}

radius and height size the body:
  characters:
    ogre: {attributes: {hp: 10}, radius: 1, height: 4}
  actors: {b: {character: ogre, position: [0, 0, 5]}}
  skill:
    - {type: hit, frame: 1, shape: {kind: sphere, radius: 0.1, offset: [0, 3, 3.91]}}
    - {type: hit, frame: 2, shape: {kind: sphere, radius: 0.1, offset: [0, 4.11, 5]}}
  events: {hit: [0]}

without a shape a hit lands on the target at any distance:
  actors: {b: [0, 0, -900], c: [0, 0, 950]}
  skill: [{type: hit, damage: 3}]
  events: {damage .target .amount: [[b, 3]]}

one item lands once, and two land twice:
  skill: [{type: hit, from: 1, to: 9, damage: 1, shape: *front}, {type: hit, from: 3, to: 9, damage: 2, shape: *front}]
  events: {damage .tick .amount: [[0, 1], [2, 2]]}

a victim who walks into an open window is hit:
  # It reaches 2.4 m after 8 steps of 5/60 m.
  actors: {b: [0, 0, 3]}
  skill: [{type: hit, from: 1, to: 10, damage: 1, shape: *front}]
  inputs: [0 a cast s, 0 b stick 0 -1]
  events: {damage: [7]}

every hits again:
  skill: {frames: 20, timeline: [{type: hit, from: 2, to: 14, damage: 1, every: 4, shape: *front}]}
  events: {damage: [1, 5, 9, 13]}

the touched hurtbox with the highest multiplier counts:
  fighter:
    hurtboxes:
      - {part: legs, shape: {kind: box, size: [0.6, 1, 0.6], offset: [0, 0.5, 0]}, multiplier: 0.5}
      - {part: head, shape: {kind: sphere, radius: 0.2, offset: [0, 1.7, 0]}, multiplier: 3}
      - {shape: {kind: box, size: [0.6, 0.5, 0.6], offset: [0, 1.25, 0]}}
  skill:
    - {type: hit, frame: 1, damage: 10, shape: *around}
    - {type: hit, frame: 2, damage: 10, shape: {kind: sphere, radius: 0.2, offset: [0, 1, 1.5]}}
    - {type: hit, frame: 3, damage: 10, shape: {kind: sphere, radius: 0.2, offset: [0, 0.2, 1.5]}}
  events:
    hit .part: [head, body, legs]
    damage .base .part_multiplier .amount: [[10, 3, 30], [10, 1, 10], [10, 0.5, 5]]

a hurtbox window replaces the character's:
  actors: {b: [0, 0, 3]}
  skills:
    poke: [{type: hurtbox, from: 3, to: 4, part: arm, multiplier: 2, shape: *front}]
    duck: [{type: hurtbox, from: 1, to: 5, hurtboxes: [{shape: {kind: sphere, radius: 0.2}}]}]
    near: [{type: hit, from: 1, to: 10, damage: 5, shape: {kind: sphere, radius: 0.5, offset: [0, 1, 1]}}]
    far: [{type: hit, from: 1, to: 10, damage: 5, shape: {kind: sphere, radius: 0.5, offset: [0, 1, 3]}}]
  inputs: [0 b cast poke, 0 a cast near, 20 b cast duck, 20 a cast far]
  events: {hit .tick .part: [[2, arm], [25, body]], damage .amount: [10, 5]}
  ticks: {2: {b: {hurtboxes: [{part: arm, multiplier: 2}]}}, 4: {b: {hurtboxes: null}}}

targets chooses sides, and never the owner:
  actors: {c: {position: [2, 0, 0], team: a}}
  skill:
    - {type: hit, frame: 1, shape: *around, targets: enemies}
    - {type: hit, frame: 2, shape: *around, targets: allies}
    - {type: hit, frame: 3, shape: *around, targets: all}
    - {type: hit, frame: 4, shape: *around}
  events: {hit .tick .target: [[0, b], [1, c], [2, b], [2, c], [3, b]]}

max_targets takes the nearest, and counts over the window:
  actors: {b: [0, 0, 4], c: [3, 0, 0], d: [-2, 0, 0]}
  skill: [{type: hit, from: 1, to: 9, damage: 1, max_targets: 2, shape: *around}]
  end: {b: {hp: 1000}, c: {hp: 999}, d: {hp: 999}}

the dead are not hit:
  actors: {c: [0, 0, 50]}
  skill: [{type: hit, damage: 1000, shape: *front}, {type: hit, frame: 2, damage: 1, shape: *front}]
  events: {hit: [0], death .tick .actor .killer: [[0, b, a]]}
  ticks: {1: {b: {state: dead, hp: 0}}}

a crit doubles by default:
  skill:
    - {type: hit, frame: 1, damage: 10, crit: {chance: 1}}
    - {type: hit, frame: 2, damage: 10, crit: {chance: 0, multiplier: 9}}
    - {type: damage, frame: 3, amount: 10, crit: {chance: 1, multiplier: self.attack / 40}}
  events: {damage .amount .crit .crit_multiplier: [[20, true, 2], [10, false, 1], [25, true, 2.5]]}

crits come as often as their chance says:
  # 2,000 draws at 0.25: 500, with a deviation of 19.
  duration: 2000
  skill: {frames: 2000, timeline: [{type: hit, from: 1, to: 2000, every: 1, damage: 0.01, crit: {chance: 0.25}}]}
  events: {damage crit=true: {count: {between: [420, 580]}}}

all damage passes through the rules, where self is the attacker:
  rules: {damage: raw * self.attack / target.attack}
  actors: {b: {attributes: {attack: 400}}}
  buffs: {burn: {duration: 10, period: 10, damage: 20}}
  skill:
    - {type: hit, frame: 1, damage: 4, effects: [{type: buff, buff: burn}]}
    - {type: damage, frame: 2, amount: 8}
    - {type: area, frame: 3, area: {shape: *front, hit: {damage: 12}}}
    - {type: projectile, frame: 4, offset: [0, 1, 0], projectile: {speed: 120, hit: {damage: 16}}}
  events:
    damage .cause .raw .amount: [[hit, 4, 1], [effect, 8, 2], [area, 12, 3], [projectile, 16, 4], [buff, 20, 5]]

the rules see the tags of the skill, the hit and the effect:
  rules: {damage: 'raw * (if event.has("fire") then 2 else 1) * (if event.has("heavy") then 10 else 1)'}
  skills:
    s: {tags: [fire], timeline: [{type: hit, damage: 1}, {type: hit, frame: 2, damage: 1, tags: [heavy]}]}
    t: [{type: damage, amount: 1, tags: [heavy]}, {type: damage, frame: 2, amount: 1}]
  inputs: [0 a cast s, 10 a cast t]
  events: {damage .amount: [2, 20, 10, 1]}

negative armour neither divides by zero nor heals:
  rules: {damage: raw * 100 / (100 + target.armor)}
  actors: {b: {attributes: {armor: -100}}, c: {position: [2, 0, 0], attributes: {armor: -200}}}
  fighter: {attributes: {armor: 0}}
  skill: [{type: hit, damage: 10, shape: *around}, {type: hit, frame: 2, damage: 10, shape: *around}]
  events: {damage|heal: [], warning: [0]}
  end: {b: {hp: 1000}, c: {hp: 1000}}

an event's amount is not cut at zero or full hp:
  actors: {c: [0, 0, 50]}
  skill:
    - {type: damage, frame: 1, amount: 10}
    - {type: heal, frame: 2, who: target, amount: 50}
    - {type: damage, frame: 3, amount: 1500}
  events:
    heal .actor .target .amount .overheal .hp: [[a, b, 50, 40, 1000]]
    damage .amount .hp_lost .overkill .hp: [[10, 10, 0, 990], [1500, 1000, 500, 0]]
  end: {a: {damage_dealt: 1010, damage_taken: 0}, b: {damage_taken: 1010}}

harm to one's own side is taken, but not dealt:
  actors: {a: {team: t}, c: {team: t, position: [0, 0, -1]}}
  skill:
    - {type: damage, frame: 1, who: self, amount: 30}
    - {type: hit, frame: 2, damage: 7, targets: all, shape: {kind: sphere, radius: 3}}
  end: {a: {damage_dealt: 7, damage_taken: 30}, b: {damage_taken: 7}, c: {damage_taken: 7}}

damage goes to the target and healing to self by default:
  skill: [{type: damage, amount: 10}, {type: damage, frame: 2, who: self, amount: 30}, {type: heal, frame: 3, amount: 5}]
  end: {a: {hp: 975}, b: {hp: 990}}

a hit's effects go to the victim by default:
  buffs: {x: {}, y: {}}
  skill: [{type: hit, effects: [{type: buff, buff: x}, {type: buff, buff: y, who: self}]}]
  events: {buff_start buff=x .actor .source: [[b, a]], buff_start buff=y .actor: [a]}

the rules' heal changes all healing:
  rules: {heal: raw * target.attack / 200}
  skill: [{type: damage, who: self, amount: 100}, {type: heal, frame: 2, amount: 50}]
  events: {heal .amount .hp: [[25, 925]]}

of several blows in one step the largest takes the kill:
  actors: {c: {position: [0, 0, 3], team: a}, d: {position: [2, 0, 1.5], team: a}}
  skills: {small: [{type: hit, damage: 400}], large: [{type: hit, damage: 401}]}
  inputs: [0 a cast small, 0 c cast large, 0 d cast small]
  events: {death .actor .killer: [[b, c]]}

a trade stuns both:
  skill: [{type: hit, frame: 3, damage: 10, hitstun: 20, shape: *front}]
  inputs: [0 a cast s, 0 b cast s]
  events: {damage: [2, 2], skill_end reason=interrupted: [2, 2], stun_end: [22, 22]}

a victim can act on the tick on which hitstun ends:
  skills: {s: [{type: hit, hitstun: 12}], reply: {}}
  inputs: [0 a cast s, 11 b cast reply, 12 b cast reply]
  events: {cast_refused .tick .reason: [[11, stunned]], skill_start actor=b: [12], stun_end: [12]}

a stunned actor does not walk:
  skill: [{type: hit, hitstun: 12}]
  inputs: [0 a cast s, 1 b stick 1 0, 24 b stick 0 0]
  end: {b: {position: [1, 0, 1.5]}}

a new stun replaces the old one, even a longer:
  skill: [{type: hit, hitstun: 50}, {type: hit, frame: 6, hitstun: 3}]
  events: {stun_end: [8]}

of several stuns on one tick the longest counts:
  skill: [{type: hit, hitstun: 5}, {type: hit, hitstun: 20}, {type: hit, hitstun: 7}]
  events: {stun_end: [20]}

a hit without hitstun leaves a stun alone:
  skill: [{type: hit, hitstun: 20}, {type: hit, frame: 6, damage: 1}]
  events: {stun_end: [20]}

hitstop freezes clocks, motion and stun:
  actors: {b: [0, 0, -5]}
  skill: [{type: move, from: 1, to: 10, distance: 10}, {type: hit, frame: 3, hitstun: 10, hitstop: 4}]
  events: {hit .hitstop: [4], skill_end: [14], stun_end: [16]}
  ticks:
    3: {a: {hitstop: true}, b: {hitstop: true}}
    6: {a: {frame: 3, position: [0, 0, 2]}}
    7: {a: {frame: 4, position: [0, 0, 3], hitstop: null}}

hitstop freezes a walker:
  skill: [{type: hit, hitstop: 6}]
  inputs: [0 a cast s, 0 b stick 1 0, 18 b stick 0 0]
  end: {b: {position: [1, 0, 1.5]}}

cooldowns and buffs run on through hitstop:
  buffs: {x: {duration: 6, period: 3, damage: 1}}
  skill: {cooldown: 30, timeline: [{type: hit, hitstop: 10, effects: [{type: buff, buff: x}]}]}
  inputs: [0 a cast s, 30 a cast s]
  events: {skill_start: [0, 30], damage: [3, 6, 33, 36]}

an attacker in hitstop touches a second victim:
  actors: {b: [-0.5, 0, 1.5], c: [0, 0, 3]}
  rules: {body_collision: false}
  skill: [{type: hit, frame: 1, damage: 1, hitstop: 10, shape: *front}]
  inputs: [0 a cast s, 0 c stick 0 -1]
  events: {damage .tick .target: [[0, b], [7, c]], skill_end: [27]}

overlapping hitstops end with the latest:
  actors: {c: {position: [0, 0, 3], team: a}}
  skills: {long: [{type: hit, hitstop: 10}], short: [{type: hit, hitstop: 2}], rest: {}}
  inputs: [0 b cast rest, 0 a cast long, 3 c cast short]
  events: {skill_end actor=b: [20], skill_end actor=c: [15]}

a projectile or an area freezes the victim alone:
  skills:
    s:
      frames: 30
      timeline:
        - {type: projectile, offset: [0, 1, 0], projectile: {speed: 120, hit: {hitstop: 3}}}
        - {type: area, frame: 10, area: {shape: *front, hit: {hitstop: 4}}}
    rest: {frames: 30}
  inputs: [0 a cast s, 0 b cast rest]
  events: {skill_end .tick .actor: [[30, a], [37, b]]}

a block takes chip and blockstun in place of everything else:
  buffs: {x: {}}
  skill:
    - {type: hit, damage: 50, chip: 5, hitstun: 30, blockstun: 8, shape: *front,
       reaction: {kind: back, distance: 2, duration: 5}, effects: [{type: buff, buff: x}]}
  inputs: [0 b guard true, 1 a cast s]
  events: {hit .blocked .stun: [[true, 8]], damage .amount: [5], stun_end: [9], buff_start: []}
  ticks: {0: {b: {guarding: true}}, 2: {b: {stun: blockstun}}}
  end: {b: {position: [0, 0, 1.5]}}

a block without chip deals nothing, and keeps its hitstop:
  skill: [{type: hit, damage: 50, blockstun: 8, hitstop: 3}]
  inputs: [0 b guard true, 0 a cast s]
  events: {damage: [], stun_end: [11], skill_end: [13]}

a guard covers the front half:
  actors: {a: {position: [1.5, 0, 1.4]}, c: {position: [-1.5, 0, 1.6], team: a}}
  skill: [{type: hit, damage: 1}]
  inputs: [0 b guard true, 0 a cast s, 1 c cast s]
  events: {hit .actor .blocked: [[a, true], [c, false]]}

an actor blocks in blockstun, and not in hitstun or a skill:
  skills: {s: [{type: hit, hitstun: 15, blockstun: 15}], rest: {}}
  inputs: [0 b guard true, 0 a cast s, 10 a cast s, 40 b cast rest, 41 a cast s, 51 a cast s,
           80 a cast s, 100 b guard false, 101 a cast s]
  events: {hit .blocked: [true, true, false, false, true, false]}

an unblockable hit goes through a guard:
  skill: [{type: hit, damage: 50, chip: 1, unblockable: true}]
  inputs: [0 b guard true, 0 a cast s]
  events: {hit .blocked: [false], damage .amount: [50]}

in blocks, self is the attacker:
  rules: {blocks: self.attack < target.attack}
  actors: {b: {attributes: {attack: 200}}}
  skill: [{type: hit, damage: 1}]
  inputs: [0 b guard true, 0 a guard true, 0 a cast s, 20 b cast s]
  events: {hit .actor .blocked: [[a, true], [b, false]]}

a guard blocks a projectile that comes from the front:
  actors: {b: [0, 0, 10], c: {position: [0, 0, 20], yaw: 180, team: a}}
  skill: [{type: projectile, offset: [0, 1, 0], projectile: {speed: 600, hit: {damage: 9, chip: 2}}}]
  inputs: [0 b guard true, 0 a cast s, 20 c cast s]
  events: {damage .amount: [2, 9]}

a hit that meets invulnerable is not used up:
  skills: {s: [{type: hit, from: 2, to: 9, damage: 1, shape: *front}], dodge: [{type: invulnerable, from: 1, to: 5}]}
  inputs: [0 a cast s, 0 b cast dodge]
  events: {damage: [5], evade .tick .actor .target: [[1, a, b]]}
  ticks: {4: {b: {invulnerable: true}}, 5: {b: {invulnerable: null}}}

tags narrow invulnerable:
  skills:
    s: [{type: hit, damage: 1, tags: [low]}, {type: hit, frame: 2, damage: 2}]
    hop: [{type: invulnerable, from: 1, to: 10, tags: [low, throw]}]
  inputs: [0 a cast s, 0 b cast hop]
  events: {damage .amount: [2]}

armor takes the damage and no stun or reaction:
  skills:
    s: [{type: hit, damage: 7, hitstun: 20, reaction: {kind: back, distance: 2, duration: 5}}]
    brace: [{type: armor, from: 1, to: 5}]
  inputs: [0 b cast brace, 4 a cast s]
  events: {damage .amount: [7], stun_end: [], skill_end actor=b .reason: [finished]}
  ticks: {4: {b: {armor: true}}}
  end: {b: {position: [0, 0, 1.5]}}

tags narrow armor:
  skills:
    s: [{type: hit, hitstun: 5, tags: [light]}, {type: hit, frame: 3, hitstun: 5}]
    brace: [{type: armor, from: 1, to: 10, tags: [light]}]
  inputs: [0 b cast brace, 0 a cast s]
  events: {skill_end actor=b .tick .reason: [[2, interrupted]]}

a hit says which side it struck:
  actors:
    b: {yaw: 0, position: [0, 0, 2]}
    c: {yaw: 90, position: [2, 0, 2]}
    d: {yaw: 180, position: [-2, 0, 2]}
    e: {yaw: 270, position: [0, 0, 4]}
  skill: [{type: hit, shape: {kind: box, size: [6, 2, 5], offset: [0, 1, 2]}}]
  events:
    hit target=b .side .direction: [[back, [0, 0, 1]]]
    hit target=e .side: [left]
