# Attributes are a function of the present buffs. `show` deals b as much as a has `attack`.
common:
  duration: 130
  skills: {show: [{type: damage, who: target, amount: self.attack}]}

a refresh does not build on itself:
  buffs: {rage: {duration: 5s, modifiers: [{attribute: attack, add: 0.5 * self.attack}]}}
  skill: [{type: buff, buff: rage}, {type: damage, frame: 2, who: target, amount: self.attack}]
  inputs: [0 a cast s, 10 a cast s, 20 a cast s]
  events: {damage .amount: [150, 150, 150]}

nor does a stack:
  buffs: {rage: {stacking: stack, modifiers: [{attribute: attack, add: 0.5 * self.attack}]}}
  skill: [{type: buff, buff: rage}, {type: damage, frame: 2, who: target, amount: self.attack}]
  inputs: [0 a cast s, 10 a cast s, 20 a cast s]
  events: {damage .amount: [150, 200, 250]}

nor does an instance that replaces another:
  buffs: {rage: {stacking: independent, max_stacks: 1, modifiers: [{attribute: attack, add: 0.5 * self.attack}]}}
  skill: [{type: buff, buff: rage}, {type: damage, frame: 2, who: target, amount: self.attack}]
  inputs: [0 a cast s, 10 a cast s]
  events: {damage .amount: [150, 150]}

nor does a refresh through a derived attribute:
  # Attack is 100 without the buff, so strength is always 50 + 25.
  fighter: {attributes: {strength: 50, attack: 2 * self.strength}}
  buffs: {rage: {modifiers: [{attribute: strength, add: 0.25 * self.attack}]}}
  skill: [{type: buff, buff: rage}, {type: damage, frame: 2, who: target, amount: self.attack}]
  inputs: [0 a cast s, 10 a cast s]
  events: {damage .amount: [150, 150]}

a refresh sees the other buffs:
  buffs:
    rage: {modifiers: [{attribute: attack, add: 0.5 * self.attack}]}
    edge: {modifiers: [{attribute: attack, add: 100}]}
  skills: {hone: [{type: buff, buff: edge}]}
  skill: [{type: buff, buff: rage}]
  inputs: [0 a cast s, 10 a cast hone, 20 a cast show, 30 a cast s, 40 a cast show]
  events: {damage .amount: [250, 300]}

a refresh keeps the stacks:
  buffs: {edge: {modifiers: [{attribute: attack, add: 10}]}}
  skills: {three: [{type: buff, buff: edge, stacks: 3}], one: [{type: buff, buff: edge}]}
  inputs: [0 a cast three, 10 a cast one, 20 a cast show]
  events: {damage .amount: [130]}

a derived attribute follows its buffs and windows, down a chain and back:
  # (2 x 20 + 1) x 1.5 with both buffs, and 2 x 15 + 1 in the window.
  fighter: {attributes: {strength: 10, power: 2 * self.strength, attack: self.power + 1}}
  buffs:
    might: {duration: 20, modifiers: [{attribute: strength, add: 10}]}
    edge: {duration: 20, modifiers: [{attribute: attack, percent: 50}]}
  skills:
    flex: [{type: buff, buff: edge}, {type: buff, buff: might}]
    heave: [{type: modifier, from: 1, to: 5, attribute: strength, add: 5}, {type: hit, frame: 2, damage: self.attack}]
  inputs: [0 a cast flex, 10 a cast show, 30 a cast show, 50 a cast heave, 70 a cast show]
  events: {damage .amount: [61.5, 21, 31, 21]}

a derived speed moves the body:
  fighter: {attributes: {agility: 1, move_speed: 3 * self.agility}}
  buffs: {nimble: {duration: 1s, modifiers: [{attribute: agility, add: 1}]}}
  skill: {frames: 1, timeline: [{type: buff, buff: nimble}]}
  duration: 120
  inputs: [0 a cast s, 1 a stick 1 0]
  # 59 ticks at 6 m/s, and 60 at 3.
  end: {a: {position: [8.9, 0, 0]}}

a summon keeps what it took from its summoner:
  characters:
    pet: {attributes: {hp: 10, level: 1, attack: 0.5 * source.attack * self.level}, triggers: [{on: start, do: [{type: cast, skill: grow}]}], skills: [grow]}
  buffs: {edge: {modifiers: [{attribute: attack, add: 100}]}, grown: {modifiers: [{attribute: level, add: 2}]}}
  skills: {grow: [{type: buff, frame: 5, buff: grown}, {type: damage, frame: 6, who: target, amount: self.attack}]}
  skill: [{type: summon, character: pet, offset: [2, 0, 0]}, {type: buff, frame: 2, buff: edge}]
  events: {damage .amount: [150]}

in a group the strongest set counts, whichever came last:
  buffs:
    frozen: {group: slow, modifiers: [{attribute: attack, set: 10}]}
    chilled: {group: slow, modifiers: [{attribute: attack, set: 80}]}
  skills: {freeze: [{type: buff, buff: frozen}], chill: [{type: buff, buff: chilled}]}
  inputs: [0 a cast freeze, 10 a cast chill, 20 a cast show, 0 b cast chill, 10 b cast freeze, 20 b cast show]
  events: {damage .amount: [10, 10]}

in a group the lower of two equally strong modifiers counts, whichever came last:
  buffs:
    up: {group: mood, modifiers: [{attribute: attack, percent: 20}]}
    down: {group: mood, modifiers: [{attribute: attack, percent: -20}]}
  skills: {rise: [{type: buff, buff: up}], sink: [{type: buff, buff: down}]}
  inputs: [0 a cast rise, 10 a cast sink, 20 a cast show, 0 b cast sink, 10 b cast rise, 20 b cast show]
  events: {damage .amount: [80, 80]}

a replacement costs no health and no mana:
  fighter: {attributes: {wit: 10}, resources: {mana: {max: 10 * self.wit}}}
  buffs:
    vigour: {stacking: independent, max_stacks: 1, modifiers: [{attribute: hp, add: 500}, {attribute: wit, add: 10}]}
  skill: [{type: buff, buff: vigour}]
  skills: {fill: [{type: heal, who: self, amount: 500}, {type: resource, resource: mana, amount: 100}]}
  inputs: [0 a cast s, 10 a cast fill, 20 a cast s]
  ticks: {21: {a: {hp: 1500, resources: {mana: 200}}}}

two buffs that cancel out and end together cost no health:
  buffs:
    up: {duration: 20, modifiers: [{attribute: hp, add: 500}]}
    down: {duration: 20, modifiers: [{attribute: hp, add: -500}]}
  skill: [{type: buff, buff: up}, {type: buff, buff: down}]
  end: {a: {hp: 1000}}

a derived maximum cuts health and mana as it falls:
  fighter: {attributes: {strength: 10, hp: 100 * self.strength}, resources: {mana: {max: 10 * self.strength}}}
  buffs: {weak: {duration: 20, modifiers: [{attribute: strength, add: -4}]}}
  skill: [{type: buff, buff: weak}]
  ticks: {30: {a: {hp: 600, resources: {mana: 60}}}}

a buff does not build on itself through an ally:
  actors: {c: {team: a, position: [-5, 0, 0]}}
  buffs: {lent: {modifiers: [{attribute: attack, add: source.attack}]}}
  skills: {lend: [{type: buff, buff: lent, select: {from: allies}}]}
  inputs: [0 a cast lend, 10 c cast lend, 20 a cast show, 30 a cast lend, 40 c cast lend, 50 a cast show]
  events: {damage .amount: [200, 200]}
