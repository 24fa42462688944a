# Triggers, and the effects that kits are made of.
common:
  anchors: [&front {kind: sphere, radius: 1, offset: [0, 1, 1]}]
  skills:
    poke: [{type: hit, damage: 100}]
    wear: {frames: 1, timeline: [{type: buff, buff: x}]}
  buffs: {x: {}}

a character's triggers hear of casts, hits and blocks:
  fighter:
    triggers:
      - {on: start, do: [{type: sound, name: start}]}
      - {on: cast, do: [{type: sound, name: cast}]}
      - {on: hit, do: [{type: sound, name: hit}]}
      - {on: struck, do: [{type: sound, name: struck}]}
      - {on: block, do: [{type: sound, name: block}]}
      - {on: blocked, do: [{type: sound, name: blocked}]}
  inputs: [5 a cast poke, 20 b guard true, 25 a cast poke]
  events:
    sound actor=a .tick .name: [[0, start], [5, cast], [5, hit], [25, cast], [25, blocked]]
    sound actor=b .tick .name: [[0, start], [5, struck], [25, block]]

damage effects and pulses fire only kill and death:
  actors: {c: [0, 0, 5], d: [0, 0, 50]}
  fighter:
    triggers:
      - {on: hit, do: [{type: sound, name: hit}]}
      - {on: struck, do: [{type: sound, name: struck}]}
      - {on: kill, do: [{type: sound, name: kill}]}
      - {on: death, do: [{type: sound, name: death}]}
  buffs: {x: {period: 5, damage: 1000}}
  skills: {s: [{type: damage, amount: 1000}], curse: [{type: buff, buff: x, who: target}]}
  inputs: [0 a cast s, 10 a cast curse]
  events:
    sound actor=a .tick .name: [[0, kill], [15, kill]]
    sound name=death .tick .actor: [[0, b], [15, c]]
    sound name=struck: []

a death trigger strikes back at the killer:
  fighter: {triggers: [{on: death, do: [{type: damage, amount: 1000}]}]}
  skill: [{type: damage, amount: 1000}]
  result: {ticks: 1, winner: null, reason: elimination}

triggers run after the step's damage, and read its amount:
  rules: {damage: raw / 2}
  fighter: {triggers: [{on: hit, do: [{type: heal, amount: event.amount * 0.2}]}]}
  inputs: [0 a cast poke, 0 b cast poke]
  end: {a: {hp: 960}, b: {hp: 960}}

lifesteal does not save one who is at zero:
  fighter: {attributes: {hp: 100}, triggers: [{on: hit, do: [{type: heal, amount: event.amount}]}]}
  inputs: [0 a cast poke, 0 b cast poke]
  end: {a: {hp: 0}, b: {hp: 0}}

a trigger's when sees the cause:
  fighter:
    triggers:
      - {on: hit, when: event.crit, do: [{type: sound, name: crit}]}
      - {on: hit, when: event.has("fire"), do: [{type: sound, name: fire}]}
      - {on: cast, when: event.has("spell"), do: [{type: sound, name: spell}]}
  skill: {tags: [spell], timeline: [{type: hit, frame: 2, damage: 1, crit: {chance: 1}}, {type: hit, frame: 3, tags: [fire]}]}
  inputs: [0 a cast s, 10 a cast poke]
  events: {sound .tick .name: [[0, spell], [1, crit], [2, fire]]}

each bearer's trigger has its own cooldown:
  fighter: {triggers: [{on: hit, cooldown: 20, do: [{type: sound, name: x}]}]}
  inputs: [0 a cast poke, 5 b cast poke, 10 a cast poke, 20 a cast poke]
  events: {sound .tick .actor: [[0, a], [5, b], [20, a]]}

a trigger fires for each victim:
  actors: {c: [1, 0, 1]}
  fighter: {triggers: [{on: hit, do: [{type: damage, amount: 3}]}]}
  skill: [{type: hit, shape: *front}]
  end: {b: {hp: 997}, c: {hp: 997}}

a trigger does not fire from its own chain:
  fighter: {triggers: [{on: hit, do: [{type: hit, damage: 1}]}]}
  inputs: [0 a cast poke, 10 a cast poke]
  events: {damage .amount: [100, 1, 100, 1]}

a buff hears of its own start, pulses and end:
  buffs:
    x:
      duration: 20
      period: 10
      triggers:
        - {on: start, do: [{type: sound, name: start}]}
        - {on: pulse, do: [{type: sound, name: pulse}]}
        - {on: end, do: [{type: damage, who: self, amount: source.attack}]}
  actors: {a: {attributes: {attack: 33}}}
  skill: [{type: buff, buff: x, who: target}]
  events:
    sound .tick .actor .name: [[0, b, start], [10, b, pulse], [20, b, pulse]]
    damage .tick .target .amount: [[20, b, 33]]

a buff empowers the next hit and is used up:
  buffs: {x: {triggers: [{on: hit, do: [{type: damage, amount: 40}, {type: remove_buff, buff: x}]}]}}
  inputs: [0 a cast wear, 5 a cast poke, 20 a cast poke]
  events: {damage .amount: [100, 40, 100], buff_end .tick .reason: [[5, removed]]}

a buff's death trigger fires before the buff ends:
  actors: {c: [0, 0, 50]}
  buffs: {x: {triggers: [{on: death, do: [{type: damage, amount: 5}]}]}}
  skill: [{type: damage, amount: 1000}]
  inputs: [0 b cast wear, 5 a cast s]
  end: {a: {hp: 995}}

a trigger window listens only while it is open, and reads when on each use:
  skill:
    frames: 50
    timeline: [{type: trigger, from: 5, to: 35, on: struck, when: time > 15, cooldown: 1, do: [{type: sound, name: x}]}]
  inputs: [0 b cast s, 0 a cast poke, 10 a cast poke, 20 a cast poke, 30 a cast poke, 40 a cast poke]
  events: {sound: [20, 30]}

evade fires once for a hit that stays open:
  fighter: {triggers: [{on: evade, do: [{type: damage, amount: 3}]}]}
  skills: {s: [{type: hit, from: 1, to: 5, shape: *front}], dodge: [{type: invulnerable, from: 1, to: 9}]}
  inputs: [0 a cast s, 0 b cast dodge]
  events: {damage .tick .target: [[0, a]]}

what a projectile's trigger spawns starts where it is:
  actors: {b: [0, 0, 10], c: [2, 0, 10]}
  skill:
    - type: projectile
      offset: [0, 1, 0]
      projectile:
        speed: 60
        hit: {damage: 1}
        triggers:
          - {on: start, do: [{type: sound, name: start}]}
          - {on: hit, do: [{type: heal, amount: 2}]}
          - {on: end, do: [{type: area, area: {shape: {kind: sphere, radius: 3}, hit: {damage: 10}}}]}
  events: {sound: [0], heal .target: [a], area_start .tick .position: [[10, [0, 1, 9.6]]]}
  end: {b: {hp: 989}, c: {hp: 990}}

an area's triggers:
  skill:
    - type: area
      offset: [0, 0, 2]
      area:
        shape: {kind: sphere, radius: 1}
        duration: 20
        period: 10
        hit: {damage: 1}
        triggers:
          - {on: hit, do: [{type: sound, name: hit}]}
          - {on: pulse, do: [{type: sound, name: pulse}]}
          - {on: end, do: [{type: projectile, offset: [0, 1, 0], projectile: {speed: 1, range: 1}}]}
  events:
    sound .tick .name: [[0, hit], [10, pulse], [20, pulse]]
    projectile_start .tick .position: [[20, [0, 1, 2]]]

a kill resets a cooldown:
  actors: {c: [0, 0, 5], d: [0, 0, 50]}
  fighter: {triggers: [{on: kill, do: [{type: cooldown, skill: s}]}]}
  skill: {cooldown: 60s, timeline: [{type: damage, amount: 1000}]}
  inputs: [0 a cast s, 10 a cast s]
  events: {death: [0, 10]}

cooldown takes tags:
  skills:
    one: {cooldown: 100, tags: [spell]}
    two: {cooldown: 100}
    s: [{type: cooldown, tags: [spell], reduce: 50}]
  inputs: [0 a cast one, 10 a cast two, 20 a cast s, 49 a cast one, 50 a cast one, 60 a cast two]
  events: {cast_refused .tick .skill: [[49, one], [60, two]]}

a cast effect cancels the running skill, and pays:
  fighter: {resources: {mana: {max: 10}}}
  skills:
    s: [{type: cast, frame: 4, skill: next}, {type: sound, frame: 6, name: never}]
    next: {cost: {mana: 4}, cooldown: 100, timeline: [{type: sound, name: first}]}
  inputs: [0 a cast s, 50 a cast next]
  events:
    skill_start .tick .skill .cause: [[0, s, input], [3, next, effect]]
    skill_end .tick .reason: [[3, cancelled], [13, finished]]
    sound .tick .name: [[3, first]]
    cast_refused .reason: [cooldown]
  ticks: {3: {a: {resources: {mana: 6}}}}

a trigger casts a riposte:
  skills:
    stance: [{type: invulnerable, from: 1, to: 9}, {type: trigger, from: 1, to: 9, on: evade, do: [{type: cast, skill: poke}]}]
  inputs: [0 b cast stance, 3 a cast poke]
  events: {skill_start actor=b .tick .skill: [[0, stance], [3, poke]], damage .target: [a]}

a summon fights for its summoner, and leaves:
  actors: {b: [0, 0, 10]}
  characters:
    wolf: {attributes: {hp: 50, attack: source.attack / 4}, skills: [bite], policy: [{cast: bite}]}
  skills:
    bite: {frames: 20, timeline: [{type: hit, frame: 5, damage: self.attack}]}
    s: [{type: summon, character: wolf, offset: [2, 0, 1], yaw: 90, duration: 50}]
  events:
    summon .tick .actor .target .character .position: [[0, a, a/1, wolf, [2, 0, 1]]]
    damage .tick .actor .target .amount: [[5, a/1, b, 25], [25, a/1, b, 25], [45, a/1, b, 25]]
  ticks: {10: {a/1: {team: a, character: wolf, yaw: 90, hp: 50}}, 52: {a/1: null}}

a summon may appear at the target, and can be killed:
  actors: {b: [0, 0, 10]}
  skill: [{type: summon, character: {attributes: {hp: 50}}, at: target, offset: [0, 0, 2]}]
  inputs: [0 a cast s, 5 b cast poke]
  events: {death .tick .actor .killer: [[5, a/1, b]]}
  result: {reason: timeout}

summons appear at the aim or the summoner, and are numbered:
  characters: {imp: {attributes: {hp: 1}}}
  skill: [{type: summon, character: imp, at: aim}, {type: summon, frame: 2, character: imp, at: self, offset: [1, 0, 0]}]
  inputs: [0 a aim 3 0 4, 0 a cast s]
  events: {summon .target .position: [[a/1, [3, 0, 4]], [a/2, [1, 0, 0]]]}

select orders its candidates:
  actors:
    b: {position: [0, 0, 2], attributes: {hp: 500}}
    c: {position: [0, 0, 4], attributes: {hp: 100}}
    d: {position: [0, 0, 6], attributes: {hp: 9000}}
    e: {position: [0, 0, 8], attributes: {hp: 800}}
  skill:
    - {type: damage, frame: 1, amount: 1, select: {order: nearest}}
    - {type: damage, frame: 2, amount: 400, select: {order: farthest}}
    - {type: damage, frame: 3, amount: 1, select: {order: lowest_hp}}
    - {type: damage, frame: 4, amount: 1, select: {order: highest_hp}}
    - {type: damage, frame: 5, amount: 1, select: {order: lowest_hp_share}}
  events: {damage .target: [b, e, c, d, e]}

select takes sides, a count, a reach and a condition:
  actors: {c: [0, 0, 4], d: [0, 0, 6], e: {position: [2, 0, 0], team: a}}
  skill:
    - {type: damage, frame: 1, amount: 1, select: {from: enemies, count: 9, within: 4}}
    - {type: damage, frame: 2, amount: 1, select: {from: allies, count: 9}}
    - {type: damage, frame: 3, amount: 1, select: {from: allies, include_self: true}}
    - {type: damage, frame: 4, amount: 1, select: {from: all, count: 2}}
    - {type: damage, frame: 5, amount: 1, select: {filter: target.hp == 1000}}
  events: {damage .tick .target: [[0, b], [0, c], [1, e], [2, a], [3, b], [3, e], [4, d]]}

select measures around the target or the aim:
  actors: {c: [0, 0, 20], d: [0, 0, 22], e: [30, 0, 0]}
  skill:
    - {type: damage, frame: 1, amount: 1, select: {around: target, within: 3, count: 9}}
    - {type: damage, frame: 2, amount: 1, select: {around: aim}}
    - {type: damage, frame: 3, amount: 1, select: {around: self}}
  inputs: [0 a target c, 0 a aim 25 0 0, 0 a cast s]
  events: {damage .tick .target: [[0, c], [0, d], [1, e], [2, b]]}

a chain goes from each to the next:
  actors: {b: [0, 0, 3], c: [0, 0, 6], d: [0, 0, 9], e: [0, 0, -3.5]}
  skill: [{type: hit, damage: 100 / event.order, select: {within: 4, count: 9, chain: true}}]
  end: {b: {hp: 900}, c: {hp: 950}, d: {hp: 966.667}, e: {hp: 1000}}

a skill selects its target, and is refused with nobody:
  actors: {c: {position: [0, 0, 4], team: a}}
  skill: {select: {from: allies, within: 5}, timeline: [{type: heal, who: target, amount: 5}]}
  inputs: [0 a cast s, 0 b cast s]
  events: {heal .target: [c], cast_refused .actor: [b]}

range cuts an aim short:
  skill: {aimed: true, range: 5, timeline: [{type: area, frame: 5, at: aim, area: {shape: {kind: sphere, radius: 1}}}]}
  actors: {b: [0, 0, -30]}
  inputs: [0 a aim 30 0 40, 0 a cast s, 2 a aim 0 0 1]
  events: {area_start .position: [[3, 0, 4]]}
