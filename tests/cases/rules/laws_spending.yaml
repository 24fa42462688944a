# What is used up is used once, and the cookbook's recipes hold against crowds.
# b, c and d stand 1.5, 2 and 2.5 m from a. `pellets` lands three hits on its target in one tick.
common:
  duration: 100
  actors: {c: {team: b, position: [2, 0, 0]}, d: {team: b, position: [0, 0, -2.5]}}
  skills:
    sweep: {tags: [attack], timeline: [{type: hit, damage: 100, shape: {kind: sphere, radius: 3}}]}
    pellets: {tags: [attack], timeline: [{type: hit, damage: 100}, {type: hit, damage: 100}, {type: hit, damage: 100}]}
    poke: {tags: [attack], timeline: [{type: hit, damage: 100}]}

an empowered attack goes to the nearest of three victims:
  recipe: An empowered next attack
  inputs: [0 a cast sharpen, 10 a cast sweep]
  end: {b: {hp: 840}, c: {hp: 900}, d: {hp: 900}}

an empowered attack goes to one of three pellets:
  recipe: An empowered next attack
  inputs: [0 a cast sharpen, 10 a cast pellets]
  end: {b: {hp: 640}}

an empowered attack is not spent again by the hit that another trigger makes:
  recipe: An empowered next attack
  fighter: {triggers: [{on: hit, do: [{type: hit, tags: [attack], damage: 1}]}]}
  inputs: [0 a cast sharpen, 10 a cast poke]
  end: {b: {hp: 839}}

every third hit counts each victim of a sweep:
  recipe: Every third hit
  inputs: [0 a cast sweep, 10 a cast sweep]
  events: {damage amount=50 .tick .target: [[0, d], [10, d]]}

every third hit counts each pellet:
  recipe: Every third hit
  inputs: [0 a cast poke, 10 a cast pellets, 20 a cast pellets]
  events: {damage amount=50: [10, 20]}
  ticks: {21: {a: {buffs: [{buff: rhythm, stacks: 1}]}}}

a mark goes off once under three pellets:
  recipe: A mark that another skill sets off
  inputs: [0 a cast brand, 10 a cast pellets]
  end: {b: {hp: 630}}

each attacker sets off its own mark:
  recipe: A mark that another skill sets off
  inputs: [0 b cast brand, 0 c cast brand, 10 b cast poke, 10 c cast poke, 10 d cast poke]
  end: {a: {hp: 560}}

a mark that anyone can set off goes to the nearest attacker:
  buffs: {mark: {}}
  skills: {brand: [{type: buff, who: target, buff: mark}]}
  fighter:
    triggers: [{on: hit, when: target.has("mark"), do: [{type: damage, amount: 70}, {type: remove_buff, who: target, buff: mark}]}]
  inputs: [0 d cast brand, 10 b cast poke, 10 c cast poke, 10 d cast poke]
  events: {damage amount=70 .actor: [b]}

a hit that reads a mark and takes it off does so once:
  buffs: {mark: {}}
  skills:
    brand: [{type: buff, who: target, buff: mark}]
    reap: [{type: hit, damage: 10 + 70 * target.stacks("mark"), effects: [{type: remove_buff, buff: mark}]}]
  inputs: [0 d cast brand, 10 b cast reap, 10 c cast reap, 10 d cast reap]
  events: {damage .tick .actor .amount: [[10, b, 80], [10, c, 10], [10, d, 10]]}

a hit that waits for its turn asks its filter again:
  buffs: {mark: {}}
  skills:
    brand: [{type: buff, who: target, buff: mark}]
    reap: [{type: hit, damage: 70, filter: target.has("mark"), effects: [{type: remove_buff, buff: mark}]}]
  inputs: [0 d cast brand, 10 c cast reap, 10 d cast reap]
  events: {damage .actor: [c]}

two timelines set one mark off once:
  buffs: {mark: {}}
  skills:
    brand: [{type: buff, who: target, buff: mark}]
    reap: [{type: damage, who: target, amount: 70, when: target.has("mark")}, {type: remove_buff, who: target, buff: mark}]
  inputs: [0 d cast brand, 10 c cast reap, 10 d cast reap]
  events: {damage .actor: [c]}

a hit and a removal on the same frame spend a mark once:
  buffs: {mark: {}}
  skills:
    brand: [{type: buff, who: target, buff: mark}]
    reap: [{type: hit, damage: 10 + 70 * target.stacks("mark")}, {type: remove_buff, who: target, buff: mark}]
  inputs: [0 d cast brand, 10 c cast reap, 10 d cast reap]
  events: {damage .actor .amount: [[c, 80], [d, 10]]}

a trigger that sets off all marks around does so once for a sweep:
  buffs: {mark: {}}
  skills: {brand: [{type: buff, buff: mark, select: {count: 3}}]}
  fighter:
    triggers:
      - on: hit
        do:
          - {type: damage, amount: 70, select: {count: 3, filter: target.has("mark")}}
          - {type: remove_buff, buff: mark, select: {count: 3}}
  inputs: [0 a cast brand, 10 a cast sweep]
  end: {b: {hp: 830}, c: {hp: 830}, d: {hp: 830}}

two charges stop two of three pellets:
  buffs: {bubble: {stacking: stack, triggers: [{on: struck, do: [{type: remove_buff, buff: bubble, stacks: 1}]}]}}
  skills: {ward: [{type: buff, buff: bubble, stacks: 2}]}
  rules: {damage: 'if target.has("bubble") then 0 else raw'}
  inputs: [0 b cast ward, 10 a cast pellets]
  end: {b: {hp: 900}}

a bonus that a hit takes off helps one hit:
  buffs: {keen: {modifiers: [{attribute: strength, add: 25}], triggers: [{on: hit, do: [{type: remove_buff, buff: keen}]}]}}
  fighter: {attributes: {strength: 50, attack: 2 * self.strength}}
  skills:
    sharpen: [{type: buff, buff: keen}]
    swing: [{type: hit, damage: self.attack, shape: {kind: sphere, radius: 3}}]
  inputs: [0 a cast sharpen, 10 a cast swing]
  end: {b: {hp: 850}, c: {hp: 900}, d: {hp: 900}}

a bonus that a hit puts on helps no hit of its tick:
  buffs: {fury: {stacking: stack, modifiers: [{attribute: attack, add: 50}]}}
  fighter: {triggers: [{on: hit, do: [{type: buff, buff: fury}]}]}
  skill: [{type: hit, damage: self.attack, shape: {kind: sphere, radius: 3}}]
  end: {b: {hp: 900}, c: {hp: 900}, d: {hp: 900}}

a resource pays for as many bonuses as it can:
  fighter:
    resources: {mana: {max: 50}}
    triggers: [{on: hit, when: self.mana >= 20, do: [{type: damage, amount: 5}, {type: resource, resource: mana, amount: -20}]}]
  inputs: [0 a cast sweep]
  end: {b: {hp: 895}, c: {hp: 895}, d: {hp: 900}}

a buff that bars a second bonus does so on its own tick:
  buffs: {spent: {duration: 1s}}
  fighter:
    triggers: [{on: hit, when: not target.has("spent"), do: [{type: damage, amount: 5}, {type: buff, who: target, buff: spent}]}]
  inputs: [0 a cast pellets]
  end: {b: {hp: 695}}

a ready skill gives one bonus:
  skills: {echo: {cooldown: 5s}}
  fighter: {triggers: [{on: hit, when: self.ready("echo"), do: [{type: damage, amount: 5}, {type: cast, skill: echo}]}]}
  inputs: [0 a cast sweep]
  events: {damage amount=5 .target: [b], cast_refused: []}

a guard gauge blocks two of three pellets:
  recipe: High, low and a guard gauge
  inputs: [0 b guard true, 10 a cast pellets]
  events: {hit .blocked: [true, true, false]}

a hit that waits for its turn still trades:
  buffs: {count: {stacking: stack}}
  skills:
    twice:
      - &counted {type: hit, damage: 10 + target.stacks("count"), hitstun: 20, effects: [{type: buff, buff: count}]}
      - *counted
  inputs: [0 a cast twice, 0 b cast twice]
  end: {a: {hp: 979}, b: {hp: 979}}

lifesteal and thorns answer each of three victims:
  # a takes 300, and then heals 3 x 20 before it takes 3 x 30.
  recipe: Lifesteal and thorns
  skill: [{type: damage, who: self, amount: 300}]
  inputs: [0 a cast s, 10 a cast sweep]
  end: {a: {hp: 670}}

a cleave follows each pellet:
  recipe: A cleave
  actors: {c: {position: [1, 0, 3]}}
  inputs: [0 a cast pellets]
  end: {b: {hp: 700}, c: {hp: 880}}

each pellet leaves its own burn:
  recipe: A burn for a share of the hit
  duration: 200
  inputs: [0 a cast pellets]
  end: {b: {hp: 520}}

stacks that fall off stop at their most in one sweep:
  recipe: Stacks that fall off one by one
  inputs: [0 a cast sweep, 10 a cast sweep]
  events: {buff_start|buff_refresh buff=fervour .stacks: [1, 2, 3, 4, 4, 4]}

a low-health shield comes once under three pellets:
  recipe: A shield when health runs low
  skill: [{type: hit, damage: 500}]
  inputs: [0 a cast s, 10 a cast pellets]
  events: {buff_start|buff_refresh .type: [buff_start]}

meter counts each victim:
  recipe: Meter and a super
  skill: [{type: hit, damage: 20, shape: {kind: sphere, radius: 3}}]
  ticks: {1: {a: {resources: {meter: 30}}}}

a parry answers each of three attackers once:
  recipe: A parry
  inputs: [0 a cast deflect, 2 b cast poke, 2 c cast poke, 2 d cast poke]
  events: {hit actor=a .target: [b, c, d]}
  end: {a: {hp: 1000}}

a new stack of a shield refills no spent one:
  buffs: {plate: {absorb: 100, stacking: stack}}
  skills:
    five: [{type: buff, buff: plate, stacks: 5}]
    more: [{type: buff, buff: plate}]
    blow: [{type: hit, damage: 490}]
  inputs: [0 b cast five, 5 a cast blow, 10 b cast more, 15 a cast blow]
  events: {damage .absorbed .hp_lost: [[490, 0], [110, 380]]}

a shield at its most stacks gains one stack's worth, up to the whole:
  buffs: {plate: {absorb: 100, stacking: stack, max_stacks: 2}}
  skills:
    two: [{type: buff, buff: plate, stacks: 2}]
    more: [{type: buff, buff: plate}]
    blow: [{type: hit, damage: 150}]
    crush: [{type: hit, damage: 500}]
  inputs: [0 b cast two, 5 a cast blow, 10 b cast more, 20 b cast more, 30 a cast crush]
  events: {damage .absorbed: [150, 200]}

a stack that is taken off takes its shield along:
  buffs: {plate: {absorb: 100, stacking: stack}}
  skills:
    five: [{type: buff, buff: plate, stacks: 5}]
    rend: [{type: remove_buff, who: target, buff: plate, stacks: 3}, {type: hit, frame: 2, damage: 490}]
  inputs: [0 b cast five, 5 a cast rend]
  events: {damage .absorbed: [200]}

a bonus against a shield ends with the pellet that spends it:
  buffs: {ward: {absorb: 150}}
  skills: {ward: [{type: buff, buff: ward}]}
  rules: {damage: 'if target.has("ward") then 2 * raw else raw'}
  inputs: [0 b cast ward, 10 a cast pellets]
  events: {damage .amount: [200, 100, 100]}

a bonus against a sleeper goes to the hit that wakes it:
  buffs: {sleep: {control: stun, triggers: [{on: struck, do: [{type: remove_buff, buff: sleep}]}]}}
  skills:
    lull: [{type: buff, who: target, buff: sleep}]
    stab: [{type: hit, damage: if target.stunned then 150 else 100}]
  inputs: [0 d cast lull, 10 c cast stab, 10 d cast stab]
  events: {damage .actor .amount: [[c, 150], [d, 100]]}

an immunity that one pellet gives stops the next:
  buffs: {safe: {duration: 1s, immune: [attack]}}
  fighter: {triggers: [{on: struck, do: [{type: buff, buff: safe}]}]}
  inputs: [0 a cast pellets]
  end: {b: {hp: 900}}

an immunity that comes with a stun stops a second stun of its tick:
  buffs: {dazed: {duration: 1s, control: stun, tags: [control]}, steady: {duration: 5s, immune: [control]}}
  skills: {bash: [{type: hit, effects: [{type: buff, buff: dazed}, {type: buff, buff: steady}]}]}
  inputs: [0 c cast bash, 0 d cast bash]
  events: {buff_start buff=dazed .source: [c]}

a rule that spares the last point of health does so under any number of blows:
  rules: {damage: 'min(raw, target.hp - 1)'}
  skills: {crush: [{type: hit, damage: 600}, {type: damage, who: target, amount: 600}]}
  inputs: [0 c cast crush, 0 d cast crush]
  events: {damage .actor .amount: [[c, 600], [c, 399]]}

a spell shield stops as many hits as it has charges:
  recipe: A spell shield
  skills: {barrage: {tags: [spell], timeline: [&bolt {type: hit, damage: 100}, *bolt, *bolt]}}
  inputs: [0 b cast veil, 10 a cast poke, 20 a cast barrage]
  events: {damage .tick: [10, 20], buff_end: [20]}
