# Buffs. The skill `give` puts the buff x on its target, and `wear` on its caster. `show` deals its
# caster's attack as damage.
common:
  skills:
    give: {frames: 1, timeline: [{type: buff, buff: x, who: target}]}
    wear: {frames: 1, timeline: [{type: buff, buff: x}]}
    show: {frames: 1, timeline: [{type: damage, amount: self.attack}]}

a buff without a duration lasts for ever:
  buffs: {x: {}}
  inputs: [3 a cast give]
  events: {buff_start .tick .actor .source .buff .stacks: [[3, b, a, x, 1]], buff_end: []}
  ticks: {299: {b: {buffs: [{buff: x, stacks: 1}]}}}

a buff's fps is 30 by default:
  buffs: {x: {fps: null, duration: 10}}
  inputs: [0 a cast give]
  events: {buff_end .tick .reason: [[20, expired]]}

pulses are rounded up one by one, and the last falls on the end:
  buffs: {x: {fps: 24, duration: 4, period: 1, damage: 1}}
  inputs: [1 a cast give]
  events:
    damage .tick .actor .cause .buff: [[4, a, buff, x], [6, a, buff, x], [9, a, buff, x], [11, a, buff, x]]
    buff_end: [11]

a period shorter than a tick loses no pulse:
  buffs: {x: {fps: 120, duration: 10, period: 1, damage: 1}}
  inputs: [0 a cast give]
  end: {b: {hp: 990}}

a pulse heals:
  buffs: {x: {duration: 20, period: 10, heal: 30}}
  inputs: [0 b cast show, 0 a cast wear]
  events: {heal .tick .hp .buff: [[10, 930, x], [20, 960, x]]}

in a buff self is the bearer and source who applied it:
  actors: {b: {attributes: {attack: 7}}}
  buffs: {x: {duration: 10, period: 10, damage: source.attack + self.attack / 10}}
  inputs: [0 a cast give]
  events: {damage .amount: [100.7]}

a pulse reads attributes as they are then:
  buffs: {x: {duration: 20, period: 10, damage: source.attack}, y: {modifiers: [{attribute: attack, add: 50}]}}
  skill: [{type: buff, buff: y}]
  inputs: [0 a cast give, 15 a cast s]
  events: {damage .amount: [100, 150]}

a buff remembers the hit that last applied it:
  rules: {damage: 'raw * (if event.counter then 2 else 1)'}
  buffs:
    x:
      duration: event.amount
      period: 10
      damage: 'event.amount / 10 + (if event.crit then 100 else 0)'
      triggers: [{on: end, do: [{type: heal, amount: event.amount}]}]
  skills:
    slow: {startup: 30, active: 1}
    s:
      frames: 20
      timeline:
        - {type: hit, damage: 10, effects: [{type: buff, buff: x}]}
        - {type: hit, frame: 16, damage: 3, crit: {chance: 1}, effects: [{type: buff, buff: x}]}
  inputs: [0 a cast s, 0 b cast slow]
  events: {damage cause=buff .tick .amount: [[10, 2], [20, 101.2]], heal .tick .amount: [[27, 12]]}

refresh restarts the duration and keeps the pulse:
  buffs: {x: {duration: 25, period: 10, damage: 1, stacking: refresh}}
  inputs: [0 a cast give, 7 a cast give, 14 a cast give]
  events: {buff_start: [0], buff_refresh .tick .stacks: [[7, 1], [14, 1]], damage: [10, 20, 30], buff_end: [39]}

stack adds a stack, up to max_stacks, and restarts the duration:
  buffs: {x: {duration: 25, period: 10, damage: 2, stacking: stack, max_stacks: 3}}
  inputs: [0 a cast give, 5 a cast give, 15 a cast give, 16 a cast give]
  events:
    buff_refresh .stacks: [2, 3, 3]
    damage .tick .amount: [[10, 4], [20, 6], [30, 6], [40, 6]]
    buff_end: [41]

stacks have no limit by default, and an effect may give several:
  buffs: {x: {stacking: stack}}
  skill: [{type: buff, buff: x, stacks: 500}, {type: buff, frame: 2, buff: x, stacks: self.attack}]
  events: {buff_start|buff_refresh .stacks: [500, 600]}

extend adds the durations:
  buffs: {x: {duration: 25, period: 20, damage: 1, stacking: extend}}
  inputs: [0 a cast give, 5 a cast give]
  events: {buff_end: [50], damage: [20, 40]}

independent applications have their own timers:
  buffs: {x: {duration: 20, period: 10, damage: 1, stacking: independent}}
  inputs: [0 a cast give, 3 a cast give]
  events: {buff_start: [0, 3], buff_refresh: [], damage: [10, 13, 20, 23], buff_end: [20, 23]}

past max_stacks the oldest independent application ends:
  buffs: {x: {duration: 20, stacking: independent, max_stacks: 2}}
  inputs: [0 a cast give, 3 a cast give, 6 a cast give]
  events: {buff_end .tick .reason: [[6, replaced], [23, expired], [26, expired]]}

ignore leaves the first alone:
  buffs: {x: {duration: 20, stacking: ignore}}
  inputs: [0 a cast give, 10 a cast give, 20 a cast give]
  events: {buff_start: [0, 20], buff_end: [20, 40]}

each source has an instance of its own:
  actors: {c: {position: [0, 0, 3], team: a}}
  buffs: {x: {duration: 10, period: 10, damage: 1}}
  inputs: [0 a cast give, 4 c cast give]
  events: {damage .tick .actor: [[10, a], [14, c]], buff_refresh: []}

sources share a shared buff:
  actors: {c: {position: [0, 0, 3], team: a}}
  buffs: {x: {duration: 10, period: 10, damage: 1, shared: true, stacking: stack}}
  inputs: [0 a cast give, 4 c cast give]
  events: {damage .tick .amount: [[10, 2]], buff_refresh: [4], buff_end: [14]}

modifiers add, then take percent, then multiply:
  # (100 + 10 + 10) x (1 + 0.3 + 0.2) x 2 x 1.5
  buffs:
    x:
      modifiers:
        - {attribute: attack, multiply: 2}
        - {attribute: attack, percent: 30}
        - {attribute: attack, add: 10}
    y:
      modifiers:
        - {attribute: attack, add: 10}
        - {attribute: attack, multiply: 1.5}
        - {attribute: attack, percent: 20}
  skill: [{type: buff, buff: y}]
  inputs: [0 a cast wear, 1 a cast s, 20 a cast show]
  events: {damage .amount: [540]}

the latest set wins, and the earlier comes back:
  buffs:
    x: {duration: 50, modifiers: [{attribute: attack, set: 7}]}
    y: {duration: 20, modifiers: [{attribute: attack, set: 3}]}
    z: {modifiers: [{attribute: attack, add: 11}]}
  skill: [{type: buff, buff: y}, {type: buff, frame: 2, buff: z}]
  inputs: [0 a cast wear, 1 a cast s, 20 a cast show, 21 a cast show, 50 a cast show]
  events: {damage .amount: [3, 7, 111]}

a modifier counts once for each stack:
  # (100 + 20) x 1.2 x 4
  buffs:
    x:
      stacking: stack
      duration: 10
      modifiers: [{attribute: attack, add: 10}, {attribute: attack, percent: 10}, {attribute: attack, multiply: 2}]
  inputs: [0 a cast wear, 1 a cast wear, 2 a cast show, 11 a cast show]
  events: {damage .amount: [576, 100]}

a modifier is worked out when it is applied, and anew on a refresh:
  buffs: {x: {modifiers: [{attribute: attack, add: time}]}}
  inputs: [5 a cast wear, 20 a cast show, 30 a cast wear, 40 a cast show]
  events: {damage .amount: [105, 130]}

an attribute is exactly its base again afterwards:
  buffs: {x: {duration: 3, stacking: independent, modifiers: [{attribute: attack, multiply: 1 / 3}]}}
  skill: [{type: damage, amount: (self.attack - 100) * 1000000 + 1}]
  inputs: [0 a cast wear, 1 a cast wear, 2 a cast wear, 10 a cast s]
  events: {damage .amount: [1]}

a rise in hp does not heal:
  buffs: {x: {duration: 20, modifiers: [{attribute: hp, add: 500}]}}
  skill: [{type: heal, amount: 300}]
  inputs: [0 a cast wear, 5 a cast s]
  ticks: {0: {a: {hp: 1000, max_hp: 1500}}, 5: {a: {hp: 1300}}, 20: {a: {hp: 1000, max_hp: 1000}}}

a fall in hp cuts it, and its end does not heal:
  buffs: {x: {duration: 20, modifiers: [{attribute: hp, percent: -40}]}}
  inputs: [0 a cast give]
  ticks: {0: {b: {hp: 600, max_hp: 600}}, 20: {b: {hp: 600, max_hp: 1000}}}

of a group only the strongest counts:
  buffs:
    x: {duration: 60, group: slow, modifiers: [{attribute: attack, percent: -20}]}
    y: {duration: 20, group: slow, modifiers: [{attribute: attack, percent: -50}]}
    z: {modifiers: [{attribute: attack, percent: -10}]}
  skill: [{type: buff, buff: y}, {type: buff, buff: z}]
  inputs: [0 a cast s, 10 a cast wear, 15 a cast show, 20 a cast show]
  events: {damage .amount: [40, 70]}

the strongest multiplier of a group is the farthest from 1:
  buffs:
    x: {group: slow, modifiers: [{attribute: attack, multiply: 0.8}]}
    y: {group: slow, modifiers: [{attribute: attack, multiply: 0.3}]}
  skill: [{type: buff, buff: y}]
  inputs: [0 a cast s, 10 a cast wear, 15 a cast show]
  events: {damage .amount: [30]}

a modifier window lasts while it is open:
  buffs: {x: {}}
  skill:
    - {type: modifier, from: 3, to: 5, attribute: attack, add: 5}
    - {type: modifier, from: 4, to: 5, attribute: attack, percent: 100}
    - {type: modifier, frame: 5, attribute: attack, multiply: 0.5}
    - {type: modifier, frame: 7, attribute: attack, set: 1}
    - {type: hit, from: 2, to: 8, every: 1, damage: self.attack}
  events: {damage .amount: [100, 105, 210, 105, 100, 1, 100]}

an interrupted skill takes its modifier along:
  buffs: {x: {}}
  skills: {s: [{type: modifier, from: 1, to: 10, attribute: attack, add: 5}], jab: [{type: hit, hitstun: 1}]}
  inputs: [0 a cast s, 2 b cast jab, 3 a cast show]
  events: {damage .amount: [100]}

buffs land after the step's damage:
  rules: {damage: raw * target.attack / 100}
  buffs: {x: {modifiers: [{attribute: attack, multiply: 2}]}}
  skill: [{type: buff, buff: x, who: target}, {type: hit, damage: 10}, {type: hit, frame: 2, damage: 10}]
  events: {damage .amount: [10, 20]}

a stun interrupts, and stops casts and walking:
  buffs: {x: {duration: 12, control: stun}}
  skill: {}
  inputs: [0 b cast s, 2 a cast give, 2 b stick 1 0, 13 b cast s, 26 b stick 0 0]
  events:
    skill_end actor=b .tick .reason: [[2, interrupted]]
    cast_refused .tick .reason: [[13, stunned]]
    stun_end: []
  ticks: {5: {b: {stun: control}}}
  end: {b: {position: [1, 0, 1.5]}}

a stunned actor does not block:
  buffs: {x: {duration: 12, control: stun}}
  skill: [{type: hit, damage: 1}]
  inputs: [0 b guard true, 0 a cast give, 2 a cast s, 12 a cast s]
  events: {hit .blocked: [false, true]}

a silence interrupts and stops casts, and not walking:
  buffs: {x: {duration: 12, control: silence}}
  skill: {}
  inputs: [0 b cast s, 2 a cast give, 3 b stick 1 0, 13 b cast s, 15 b stick 0 0]
  events: {skill_end actor=b .reason: [interrupted], cast_refused .reason: [silenced]}
  end: {b: {position: [1, 0, 1.5]}}

a root stops walking and a skill's motion, and not the skill:
  buffs: {x: {duration: 100, control: root}}
  skill: [{type: move, from: 1, to: 5, distance: -3}, {type: move, frame: 8, mode: instant, distance: -3}]
  inputs: [0 a cast give, 1 b stick 1 0, 20 b cast s, 50 b stick 0 0]
  events: {skill_end actor=b .reason: [finished]}
  end: {b: {position: [0, 0, 1.5]}}

a root does not stop a reaction or a fall:
  buffs: {x: {control: root}}
  actors: {b: [0, 3, 1.5]}
  skill: [{type: hit, reaction: {kind: back, distance: 2, duration: 10}}]
  inputs: [0 a cast give, 100 a cast s]
  end: {b: {position: [0, 0, 3.5]}}

a buff may have several controls:
  buffs: {x: {control: [root, silence]}}
  inputs: [0 a cast give, 1 b stick 1 0, 2 b cast show]
  events: {cast_refused .reason: [silenced]}
  end: {b: {position: [0, 0, 1.5]}}

the rules' buff_duration gives tenacity:
  rules: {buff_duration: 'if event.has("control") then raw * self.attack / source.attack else raw'}
  actors: {b: {attributes: {attack: 25}}}
  buffs: {x: {duration: 1s, tags: [control]}, y: {duration: 1s}}
  skill: [{type: buff, buff: x, who: target}, {type: buff, buff: y, who: target}]
  events: {buff_end .tick .buff: [[15, x], [60, y]]}

a dead actor's own buffs end, and those on others run on:
  actors: {c: [0, 0, 50]}
  buffs: {x: {duration: 30, period: 10, damage: source.attack / 10}}
  skill: [{type: damage, amount: 5000}]
  inputs: [0 a cast give, 0 b cast give, 15 b cast s]
  events:
    buff_end .tick .actor .reason: [[15, a, death], [30, b, expired]]
    damage actor=a .tick .amount: [[10, 10], [20, 10], [30, 10]]
  end: {a: {damage_dealt: 30}}

whoever a pulse leaves at zero dies before it can act:
  actors: {c: [0, 0, 50]}
  buffs: {x: {period: 10, damage: 1000}}
  inputs: [0 a cast give, 10 b cast show]
  events: {death .tick .killer: [[10, a]], cast_refused .reason: [dead]}

healing on the same tick comes before a poison:
  buffs: {x: {duration: 10, period: 10, damage: 950}, y: {duration: 10, period: 10, heal: 60}}
  skill: [{type: buff, buff: y}]
  inputs: [0 a cast give, 0 b cast s, 1 a cast show]
  end: {b: {hp: 10}}

the dead stay dead:
  actors: {c: [0, 0, 50]}
  buffs: {x: {period: 10, damage: 2000}, y: {period: 1, heal: 500}}
  skills: {s: [{type: buff, buff: y}], cure: [{type: heal, frame: 10, who: target, amount: 50}]}
  inputs: [0 a cast give, 0 b cast s, 1 a cast cure]
  events: {death: [10], heal tick=11: [], heal actor=a: []}
  end: {b: {hp: 0}}

a shield takes what the rules leave, and ends when it is spent:
  rules: {damage: raw / 2}
  buffs: {x: {absorb: 80}}
  inputs: [0 b cast wear, 1 a cast show, 2 a cast show]
  events:
    damage .amount .absorbed .hp_lost .hp: [[50, 50, 0, 1000], [50, 30, 20, 980]]
    damage tick=2 .influences: [[{actor: b, buff: x, absorbed: 30}]]
    buff_end .tick .reason: [[2, spent]]
  end: {b: {damage_taken: 100}}

a refresh fills a shield anew:
  buffs: {x: {absorb: 150}}
  inputs: [0 b cast wear, 1 a cast show, 2 b cast wear, 3 a cast show, 4 a cast show]
  events: {damage .absorbed: [100, 100, 50]}

two shields both take their part:
  buffs: {x: {absorb: 30}, y: {absorb: 45}}
  skill: [{type: buff, buff: x}, {type: buff, buff: y}]
  inputs: [0 b cast s, 1 a cast show]
  events: {damage .absorbed .hp: [[75, 975]], buff_end: [1, 1]}

absorb_tags narrows a shield:
  buffs: {x: {absorb: 500, absorb_tags: [magic]}}
  skill: [{type: damage, amount: 10, tags: [magic]}]
  inputs: [0 b cast wear, 1 a cast show, 2 a cast s]
  events: {damage .absorbed: [0, 10]}

immune stops buffs, hits and damage with its tags, and removes nothing:
  buffs: {x: {immune: [fire]}, burn: {tags: [fire], duration: 50}, chill: {duration: 50}}
  skill:
    - {type: buff, frame: 1, who: target, buff: burn}
    - {type: hit, frame: 2, damage: 1, hitstun: 1, tags: [fire]}
    - {type: damage, frame: 3, amount: 2, tags: [fire]}
    - {type: damage, frame: 4, amount: 3}
  inputs: [0 a cast s, 10 b cast wear, 20 a cast s]
  events: {damage .amount: [1, 2, 3, 3], stun_end: [2], buff_refresh: [], buff_end: [50]}

immune stops the pulses of a buff with its tags:
  buffs: {x: {immune: [fire], duration: 10}, burn: {tags: [fire], duration: 30, period: 10, damage: 1}}
  skill: [{type: buff, who: target, buff: burn}]
  inputs: [0 a cast s, 15 b cast wear]
  events: {damage: [10, 30]}

remove_buff takes some stacks or all:
  buffs: {x: {stacking: stack}}
  skill:
    - {type: buff, buff: x, stacks: 5}
    - {type: remove_buff, frame: 3, buff: x, stacks: 2}
    - {type: remove_buff, frame: 5, buff: x}
  events: {buff_end .tick .reason: [[4, removed]]}
  ticks: {2: {a: {buffs: [{buff: x, stacks: 3}]}}, 4: {a: {buffs: null}}}

remove_buff dispels by tag, and frees the stunned:
  actors: {c: {position: [0, 0, 3], team: b}}
  buffs: {x: {tags: [curse], control: stun}, y: {tags: [boon]}}
  skills: {s: [{type: buff, buff: y, who: target}], cleanse: [{type: remove_buff, who: target, tags: [curse, fire]}]}
  inputs: [0 a cast give, 1 a cast s, 5 c target b, 5 c cast cleanse, 6 b cast show]
  events: {buff_end .tick .buff: [[5, x]], skill_start actor=b: [6]}

damage names the buffs that changed it:
  rules: {damage: raw - target.armor}
  fighter: {attributes: {armor: 10}}
  buffs:
    x: {modifiers: [{attribute: attack, percent: 50}, {attribute: move_speed, add: 1}]}
    y: {modifiers: [{attribute: armor, add: 5}]}
  skill: [{type: buff, buff: y}]
  inputs: [0 a cast wear, 0 b cast s, 1 a cast show]
  events:
    damage:
      - base: 150
        amount: 135
        influences:
          - {actor: a, buff: x, attribute: attack, percent: 50}
          - {actor: b, buff: y, attribute: armor, add: 5}
