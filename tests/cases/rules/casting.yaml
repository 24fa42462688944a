# What starts a skill, what it costs, and what cuts it short.
common:
  anchors: [&front {kind: sphere, radius: 1, offset: [0, 1, 1]}]
  fighter: {resources: {mana: {max: 100}}}

a button starts its skill:
  skill: {buttons: [x]}
  inputs: [3 a press x, 4 a release x]
  events: {skill_start .tick .button: [[3, x]]}

a held button starts it once:
  skill: {buttons: [x]}
  inputs: [0 a press x]
  events: {skill_start: [0]}

the longest sequence wins:
  skills: {short: {buttons: [y]}, long: {buttons: [x, y]}}
  inputs: [0 a press y, 1 a release y, 20 a press x, 21 a release x, 22 a press y]
  events: {skill_start .tick .skill: [[0, short], [22, long]]}

a sequence must be in order:
  skills: {long: {buttons: [x, y]}}
  inputs: [0 a press y, 1 a press x]
  events: {skill_start: []}

the order of the character's skills breaks a tie:
  skills: {one: {buttons: [x]}, two: {buttons: [x]}}
  fighter: {skills: [two, one]}
  inputs: [0 a press x]
  events: {skill_start .skill: [two]}

a button passes over a skill that cannot start:
  skills: {one: {buttons: [x], cooldown: 100}, two: {buttons: [x]}}
  inputs: [0 a press x, 1 a release x, 20 a press x]
  events: {skill_start .skill: [one, two], cast_refused: []}

a press is used up by what it starts:
  skills: {one: {buttons: [x]}, two: {buttons: [x, y]}}
  inputs: [0 a press x, 20 a press y]
  events: {skill_start .skill: [one]}

one press does not set off a skill and its follow-up:
  rules: {input_buffer: 20}
  skills:
    one: {buttons: [x], timeline: [{type: link, from: 1, to: 10, button: x, skill: two}]}
    two: {}
  inputs: [0 a press x]
  events: {skill_start .skill: [one]}

input_window limits a sequence:
  skill: {buttons: [x, y], input_window: 10}
  inputs: [0 a press x, 1 a release x, 15 a press y, 16 a release y, 30 a press x, 35 a press y]
  events: {skill_start: [35]}

cost is paid at the cast:
  skill: {cost: {mana: 50}}
  inputs: [0 a cast s, 10 a cast s, 20 a cast s]
  events: {skill_start: [0, 10], cast_refused .tick .reason: [[20, cost]]}
  ticks: {0: {a: {resources: {mana: 50}}}, 20: {a: {resources: {mana: 0}}}}

a cost of two resources is paid whole or not at all:
  fighter: {resources: {rage: {max: 10, start: 0}}}
  skill: {cost: {mana: 50, rage: 1}}
  events: {cast_refused .reason: [cost]}
  ticks: {0: {a: {resources: {mana: 100, rage: 0}}}}

a cost in hp may not kill:
  skill: {cost: {hp: 500}}
  inputs: [0 a cast s, 10 a cast s]
  events: {cast_refused .tick .reason: [[10, cost]]}
  end: {a: {hp: 500}}

a resource regenerates from tick 1 and stops at its maximum:
  fighter: {resources: {mana: {max: 10, regen: 6, start: 0}}}
  ticks:
    0: {a: {resources: {mana: 0}}}
    1: {a: {resources: {mana: 0.1}}}
    100: {a: {resources: {mana: 10}}}
    200: {a: {resources: {mana: 10}}}

regeneration is not saved up at the maximum:
  fighter: {resources: {mana: {max: 10, regen: 6}}}
  skill: {cost: {mana: 10}}
  inputs: [100 a cast s]
  ticks: {110: {a: {resources: {mana: 1}}}}

a resource may drain, and stops at zero:
  fighter: {resources: {mana: {max: 10, regen: -6}}}
  ticks: {10: {a: {resources: {mana: 9}}}, 200: {a: {resources: {mana: 0}}}}

a policy casts on the tick on which it can first pay:
  fighter: {resources: {mana: {max: 10, regen: 7, start: 0}}}
  actors: {a: {policy: [{cast: s}]}}
  skill: {cost: {mana: 7}}
  inputs: []
  events: {skill_start: [60, 120, 180, 240]}

a resource's maximum and regeneration follow attributes:
  fighter: {resources: {mana: {max: self.attack, regen: self.attack * 0.6, start: 0}}}
  buffs: {x: {modifiers: [{attribute: attack, multiply: 2}]}}
  skill: [{type: buff, buff: x}]
  inputs: [10 a cast s]
  ticks:
    10: {a: {resources: {mana: 10}}}
    20: {a: {resources: {mana: 30}}}
    200: {a: {resources: {mana: 200}}, b: {resources: {mana: 100}}}

the resource effect takes either sign and stays within bounds:
  skill:
    - {type: resource, frame: 1, resource: mana, amount: -30}
    - {type: resource, frame: 2, resource: mana, amount: 50}
    - {type: resource, frame: 3, resource: mana, amount: -500, who: target}
  events:
    resource .tick .actor .resource .value: [[0, a, mana, 70], [1, a, mana, 100], [2, b, mana, 0]]

a cooldown starts at the cast:
  skill: {cooldown: 1s}
  inputs: [5 a cast s, 64 a cast s, 65 a cast s]
  events: {skill_start: [5, 65], cast_refused .tick .reason: [[64, cooldown]]}

each actor has its own cooldown:
  skill: {cooldown: 1s}
  inputs: [0 a cast s, 1 b cast s]
  events: {skill_start: [0, 1]}

charges come back one after another:
  actors: {a: {policy: [{cast: s}]}}
  skill: {cooldown: 100, charges: 3}
  inputs: []
  events: {skill_start: [0, 10, 20, 100, 200]}

each charge reads the cooldown when its turn begins:
  # The first turn begins on tick 0 at 100, and the second on tick 100 at 50.
  actors: {a: {policy: [{cast: s}]}}
  buffs: {x: {modifiers: [{attribute: attack, set: 50}]}}
  skill: {cooldown: self.attack, charges: 2, timeline: [{type: buff, frame: 5, buff: x}]}
  inputs: []
  events: {skill_start: [0, 10, 100, 150, 200, 250]}

the rules' cooldown changes every cooldown:
  rules: {cooldown: 'if event.has("spell") then raw * 100 / (100 + self.attack) else raw'}
  skills: {spell: {cooldown: 2s, tags: [spell]}, kick: {cooldown: 2s}}
  actors: {a: {policy: [{cast: spell}]}, b: {policy: [{cast: kick}]}}
  events: {skill_start actor=a: [0, 60, 120, 180, 240], skill_start actor=b: [0, 120, 240]}

range is measured centre to centre:
  skills: {near: {range: 1.499}, far: {range: 1.5}}
  inputs: [0 a cast near, 1 a cast far]
  events: {cast_refused .skill .reason: [[near, range]], skill_start .skill: [far]}

when reads self and target:
  actors: {b: {attributes: {attack: 50}}}
  skill: {when: self.attack > target.attack}
  inputs: [0 a cast s, 0 b cast s]
  events: {skill_start .actor: [a], cast_refused .actor .reason: [[b, condition]]}

after asks for the last skill:
  skills: {one: {}, other: {}, two: {after: [one]}}
  inputs: [0 a cast two, 10 a cast one, 50 a cast two, 60 a cast one, 70 a cast other, 80 a cast two]
  events: {skill_start skill=two: [50], cast_refused .tick .reason: [[0, condition], [80, condition]]}

after asks for the running skill:
  skills: {one: {cancelable: true}, two: {after: [one]}}
  inputs: [0 a cast one, 5 a cast two]
  events: {skill_start: [0, 5]}

a refusal gives the first reason that applies:
  actors: {c: [0, 0, 9]}
  buffs: {mute: {duration: 20, control: silence}}
  skills:
    s: {cooldown: 100, cost: {mana: 100}, range: 'if time < 1 then 5 else 1', when: time < 1}
    rest: {frames: 50}
    hush: [{type: buff, buff: mute, who: target}, {type: hit, frame: 5, hitstun: 5}]
    refill: [{type: resource, resource: mana, amount: 100}]
    slay: [{type: damage, amount: 1000}]
  inputs: [0 a cast s, 10 b cast hush, 15 a cast s, 25 a cast s, 30 a cast rest, 35 a cast s,
           90 a cast s, 110 a cast s, 120 a cast refill, 140 a cast s, 150 b cast slay, 160 a cast s]
  events:
    cast_refused .reason: [stunned, silenced, busy, cooldown, cost, range, dead]

any other skill cuts a cancelable one short:
  skills: {one: {cancelable: true}, two: {}}
  inputs: [0 a cast one, 2 a cast one, 4 a cast two]
  events:
    skill_end .tick .skill .reason: [[4, one, cancelled], [14, two, finished]]
    cast_refused .tick .reason: [[2, busy]]

a cancelled skill does not fire the frame that it had just entered:
  skills:
    one: {cancelable: true, timeline: [{type: sound, frame: 4, name: x}, {type: sound, frame: 5, name: y}]}
    two: [{type: sound, name: z}]
  inputs: [0 a cast one, 4 a cast two]
  events: {sound .tick .name: [[3, x], [4, z]]}

a refused cast cancels nothing:
  skills: {one: {cancelable: true}, two: {cost: {mana: 60}}}
  inputs: [0 a cast two, 10 a cast one, 14 a cast two]
  events: {skill_end skill=one .tick .reason: [[20, finished]], cast_refused .reason: [cost]}

a link takes its button only while it is open:
  skills: {one: [{type: link, from: 4, to: 6, button: x, skill: two}], two: {}}
  inputs: [0 a cast one, 2 a press x, 20 a cast one, 23 a press x, 40 a cast one, 45 a press x,
           60 a cast one, 66 a press x]
  events: {skill_start skill=two: [23, 45], skill_end reason=cancelled: [23, 45]}

a link takes a cast of its skill, and no other:
  skills: {one: [{type: link, from: 4, to: 6, skill: two}], two: {}, three: {}}
  inputs: [0 a cast one, 3 a cast three, 4 a cast two]
  events: {skill_start .skill: [one, two], cast_refused .skill .reason: [[three, busy]]}

a link takes the buttons of its skill:
  skills: {one: [{type: link, from: 4, to: 6, skill: two}], two: {buttons: [y]}}
  inputs: [0 a cast one, 4 a press y]
  events: {skill_start: [0, 4]}

a link's outcome says what the skill must have done:
  skills:
    one:
      - {type: hit, frame: 2, damage: 1, shape: *front}
      - {type: link, from: 4, to: 9, button: x, skill: on_hit, outcome: [hit]}
      - {type: link, from: 4, to: 9, button: x, skill: on_block, outcome: [block]}
      - {type: link, from: 4, to: 9, button: x, skill: on_whiff, outcome: [whiff]}
    on_hit: {}
    on_block: {}
    on_whiff: {}
  inputs: [0 a cast one, 5 a press x, 20 b guard true, 20 a cast one, 25 a press x,
           40 b guard false, 40 b stick 0 1, 100 a cast one, 105 a press x]
  events: {skill_start .skill: [one, on_hit, one, on_block, one, on_whiff]}

a link's when is read on each use:
  skills: {one: [{type: link, from: 1, to: 10, skill: two, when: time > 4}], two: {}}
  inputs: [0 a cast one, 3 a cast two, 6 a cast two]
  events: {skill_start: [0, 6], cast_refused: [3]}

a skill may link into itself:
  skill: [{type: link, from: 5, to: 10, skill: s}]
  inputs: [0 a cast s, 5 a cast s]
  events: {skill_end .tick .reason: [[5, cancelled], [15, finished]]}

a buffered cast is tried on each of the next ticks:
  rules: {input_buffer: 3}
  skill: {}
  inputs: [0 a cast s, 7 a cast s, 16 a cast s]
  events: {skill_start: [0, 10], cast_refused .tick .reason: [[19, busy]]}

a buffered press waits for a link to open:
  rules: {input_buffer: 3}
  skills: {one: [{type: link, from: 6, to: 9, button: x, skill: two}], two: {}}
  inputs: [0 a cast one, 2 a press x, 3 a release x]
  events: {skill_start: [0, 5]}

input made during hitstop is kept for the tick after it:
  skills: {one: [{type: hit, damage: 1, hitstop: 8}, {type: link, from: 1, to: 3, skill: two}], two: {}}
  inputs: [0 a cast one, 2 a cast two]
  events: {skill_start: [0, 9], cast_refused: []}

hitstop freezes the input buffer:
  # Tried on tick 7 and on three more; ticks 9 to 13 do not count, so the last is tick 15.
  rules: {input_buffer: 3}
  skill: [{type: hit, frame: 9, damage: 1, hitstop: 5}]
  inputs: [0 a cast s, 7 a cast s]
  events: {skill_start: [0, 15]}

hitstun interrupts, and what was spawned lives on:
  actors: {b: [0, 0, 10]}
  skills:
    shoot:
      - {type: projectile, offset: [0, 1, 0], projectile: {speed: 60, hit: {damage: 5}}}
      - {type: hit, frame: 6, damage: 50}
    jab: [{type: hit, hitstun: 5}]
  inputs: [0 a cast shoot, 3 b cast jab]
  events:
    skill_end actor=a .tick .reason: [[3, interrupted]]
    damage .tick .amount: [[10, 5]]

damage without hitstun does not interrupt:
  skills: {s: {}, jab: [{type: hit, damage: 5}]}
  inputs: [0 a cast s, 3 b cast jab]
  events: {skill_end actor=a .reason: [finished], stun_end: []}

turn faces the target by default, and max_angle limits it:
  actors: {b: [5, 0, 0]}
  skill: [{type: turn, frame: 1, max_angle: 30}, {type: turn, frame: 3}, {type: turn, frame: 5, direction: away_from_target}]
  ticks: {0: {a: {yaw: 30}}, 2: {a: {yaw: 90}}, 4: {a: {yaw: -90}}}

turn follows the stick, the camera and the aim:
  skill:
    - {type: turn, frame: 2, direction: stick}
    - {type: turn, frame: 3, direction: camera}
    - {type: turn, frame: 4, direction: aim}
    - {type: turn, frame: 5, direction: facing}
  inputs: [0 a cast s, 0 a stick 1 1, 0 a camera 120, 0 a aim 7 0 0, 5 a stick 0 0]
  ticks: {1: {a: {yaw: 45}}, 2: {a: {yaw: 120}}, 3: {a: {yaw: 90}}, 4: {a: {yaw: 90}}}
