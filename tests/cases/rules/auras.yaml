# An area's aura. The field reaches 3 m around a's place, and a body is 0.4 m wide of its feet. c is
# a's ally. Stepping out, it covers 0.1 m a tick from 2 m, and so leaves on its 15th step.
common:
  duration: 130
  fighter: {attributes: {move_speed: 6}}
  actors: {c: {team: a, position: [2.05, 0, 0]}}
  buffs: {cheer: {modifiers: [{attribute: attack, add: source.attack}]}}
  areas: {field: {shape: {kind: sphere, radius: 3, offset: [0, 1, 0]}, duration: 100, aura: {buff: cheer}}}
  skill: [{type: area, area: field}]
  skills: {show: [{type: damage, who: target, amount: self.attack}]}

an aura holds its buff on its owner and allies until its area ends:
  events: {buff_start .tick .actor: [[0, a], [0, c]], buff_end .tick .reason: [[100, expired], [100, expired]], hit: []}

one who leaves loses the buff, and has it again on coming back:
  # c passes 3.4 m on its 14th step, turns after 20, and is back inside after 7 more.
  inputs: [0 a cast s, 10 c stick 1 0, 30 c stick -1 0, 45 c stick 0 0]
  events: {buff_start|buff_end actor=c .tick: [0, 23, 36, 100]}

a buff with a duration lingers:
  buffs: {cheer: {duration: 20}}
  inputs: [0 a cast s, 30 c stick 1 0]
  events: {buff_end .tick .actor: [[63, c], [120, a]]}

an aura may leave its owner out:
  areas: {field: {aura: {include_self: false}}}
  events: {buff_start .actor: [c]}

an aura for enemies takes no notice of guards, dodges or objects:
  areas: {field: {aura: {targets: enemies}}}
  characters: &crate {crate: {attributes: {hp: 10}, object: {}}}
  actors: {d: [0, 0, -2], o: {character: crate, position: [-2, 0, 0]}}
  skills: {dodge: [{type: invulnerable, from: 1, to: 10}]}
  inputs: [0 b guard true, 0 d cast dodge, 2 a cast s]
  events: {buff_start .tick .actor: [[2, b], [2, d]], evade: []}

an aura for all:
  areas: {field: {aura: {targets: all}}}
  events: {buff_start .actor: [a, b, c]}

an aura for objects:
  areas: {field: {aura: {targets: objects}}}
  characters: *crate
  actors: {o: {character: crate, position: [-2, 0, 0]}}
  events: {buff_start .actor: [o]}

an aura for allies, said in so many words:
  areas: {field: {aura: {targets: allies, filter: target.position.x > 1}}}
  events: {buff_start .actor: [c]}

a wall keeps an aura out:
  arena: &wall {solids: [{kind: box, min: [1, 0, -9], max: [1.2, 9, 9]}]}
  events: {buff_start .actor: [a]}

unless the aura goes through walls:
  arena: *wall
  areas: {field: {aura: {through_walls: true}}}
  events: {buff_start .actor: [a, c]}

a buff that is taken off comes back on the next tick:
  skills: {shrug: [{type: hit, effects: [{type: remove_buff, who: self, buff: cheer}]}]}
  inputs: [0 a cast s, 20 c cast shrug]
  events: {buff_start actor=c: [0, 21]}

a shield comes once for each stay:
  buffs: {cheer: {absorb: 10}}
  skills: {hurt: [{type: damage, who: self, amount: 30}]}
  inputs: [0 a cast s, 20 c cast hurt, 40 c cast hurt]
  events: {damage .absorbed: [10, 0]}

an immune actor gets the buff when its immunity ends:
  buffs: {cheer: {tags: [song]}, deaf: {duration: 30, immune: [song]}}
  skills: {plug: [{type: buff, buff: deaf}]}
  inputs: [0 c cast plug, 5 a cast s]
  events: {buff_start actor=c buff=cheer: [30]}

two fields of one owner hold one stack until the later ends:
  buffs: {cheer: {stacking: stack}}
  inputs: [0 a cast s, 20 a cast s]
  events: {buff_start|buff_refresh|buff_end actor=c .tick .stacks: [[0, 1], [20, 1], [120, 1]]}

a shared buff takes the figures of the aura that remains:
  # a gives 100, and d gives 50 until tick 50.
  buffs: {cheer: {shared: true}}
  areas: {field: {aura: {include_self: false, filter: target.position.x > 1}, duration: 'if self.attack < 99 then 40 else 100'}}
  actors: {d: {team: a, position: [0.5, 0, -1], attributes: {attack: 50}}}
  inputs: [0 a cast s, 10 d cast s, 20 c cast show, 60 c cast show, 110 c cast show]
  events: {damage .amount: [150, 200, 100]}

an effect's application outlasts the aura, and does not cut it short:
  buffs: {cheer: {duration: 'if time < 5 then 1 else if time < 50 then 10 else 40'}}
  skills: {lend: [{type: buff, buff: cheer, select: {from: allies}}]}
  inputs: [0 a cast s, 20 a cast lend, 80 a cast lend]
  events: {buff_start|buff_end actor=c .tick: [0, 120]}

an aura holds one instance of an independent buff:
  buffs: {cheer: {stacking: independent}}
  inputs: [0 a cast s, 20 a cast s]
  events: {buff_start|buff_end actor=c .tick: [0, 120]}
