# Only an attack is treated as one, and every end fires its triggers. c is a's ally, and faces it.
common:
  duration: 130
  actors: {b: [0, 0, 30], c: {team: a, position: [0, 0, 2], yaw: 180}}
  buffs: {cheer: {duration: 600ms}, slow: {duration: 600ms}, dazed: {duration: 10, control: stun}}
  skills:
    rally: [{type: hit, targets: allies, shape: &around {kind: sphere, radius: 6}, effects: [{type: buff, buff: cheer}]}]
    dodge: {frames: 100, timeline: [{type: invulnerable, from: 1, to: 100}]}
    clutch: {frames: 15, timeline: [{type: grab, offset: [0, 0, 1]}, {type: hit, frame: 5, damage: 100, when: self.grabbing}]}

an ally's buff is not blocked:
  inputs: [0 c guard true, 2 a cast rally]
  events: {hit .attack .blocked: [[false, false]], buff_start .actor: [c]}

an ally's buff is not evaded:
  inputs: [0 c cast dodge, 2 a cast rally]
  events: {evade: [], buff_start .actor: [c]}

a pulsing aura sets off no passive and no thorns:
  fighter:
    triggers: [{on: hit, do: [{type: damage, amount: 50}]}, {on: struck, do: [{type: damage, amount: 10}]}]
  skill:
    - type: area
      area: {shape: *around, duration: 2s, hit_on: [spawn, period], period: 500ms, hit: {targets: allies, effects: [{type: buff, buff: cheer}]}}
  events: {hit: {count: 5}, damage: []}

an ally's buff is no part of a combo, and no counter hit:
  skills:
    jolt: [{type: hit, hitstun: 60, select: {from: enemies, order: nearest, filter: target.position.z > 1}}]
    count: [{type: damage, who: target, amount: target.combo_hits, select: {from: allies}}]
  inputs: [0 b cast jolt, 5 a cast rally, 20 a cast count]
  events: {damage .amount: [1]}

an ally's buff confirms no link:
  skills:
    rally: {timeline: [{type: hit, targets: allies, shape: *around}, {type: link, from: 2, to: 9, skill: dodge, outcome: hit}]}
  inputs: [0 a cast rally, 3 a cast dodge]
  events: {cast_refused .reason: [busy]}

a hit that heals allies and hurts enemies is an attack only on enemies:
  actors: {b: {position: [0, 0, -2], yaw: 0}}
  skill:
    - type: hit
      targets: all
      shape: *around
      damage: if target.position.z < 0 then 50 else 0
      effects: [{type: heal, amount: 50, when: target.position.z > 0}]
  inputs: [0 b guard true, 0 c guard true, 2 a cast s]
  events: {hit target=b .attack .blocked: [[true, true]], hit target=c .attack .blocked: [[false, false]], heal .target: [c]}

friendly fire of every kind is an attack:
  buffs: {burn: {period: 1s, damage: 1}}
  fighter: {resources: {mana: {max: 10}}}
  skill:
    - {type: hit, targets: allies, shape: *around, damage: 1}
    - {type: hit, targets: allies, shape: *around, hitstun: 1}
    - {type: hit, targets: allies, shape: *around, pushback: {distance: 1}}
    - {type: hit, targets: allies, shape: *around, reaction: {kind: back, distance: 1, duration: 2}}
    - {type: hit, targets: allies, shape: *around, effects: [{type: damage, amount: 1}]}
    - {type: hit, targets: allies, shape: *around, effects: [{type: hit, damage: 1}]}
    - {type: hit, targets: allies, shape: *around, effects: [{type: buff, buff: dazed}]}
    - {type: hit, targets: allies, shape: *around, effects: [{type: buff, buff: burn}]}
    - {type: hit, targets: allies, shape: *around, effects: [{type: resource, resource: mana, amount: -1}]}
    - {type: hit, targets: allies, shape: *around, effects: [{type: grab}]}
  inputs: [0 c cast dodge, 2 a cast s]
  events: {evade: {count: 10}, hit: []}

a healing shot keeps its own triggers:
  fighter: {triggers: [{on: hit, do: [{type: damage, amount: 50}]}]}
  skill:
    - type: projectile
      offset: [0, 1, 0]
      projectile: {speed: 60, hit: {targets: allies}, triggers: [{on: hit, do: [{type: buff, who: target, buff: cheer}]}]}
  inputs: [0 c guard true, 2 a cast s]
  events: {buff_start .actor: [c], damage: []}

a field that renews a slow on enemies is no attack:
  actors: {b: [0, 0, -2]}
  fighter: {triggers: [{on: struck, do: [{type: damage, amount: 10}]}]}
  skill: [{type: area, area: {shape: *around, duration: 1s, hit_on: period, period: 500ms, hit: {effects: [{type: buff, buff: slow}]}}}]
  inputs: [0 b cast dodge, 0 a cast s]
  events: {hit .tick .attack: [[30, false], [60, false]], buff_start .actor: [b], damage: []}

a field lifts its buff from one who dodges out of it:
  actors: {b: {position: [0, 0, -5], yaw: 180}}
  buffs: {slow: {duration: null}}
  skills: {leap: {frames: 40, timeline: [{type: invulnerable, from: 1, to: 40}, {type: move, from: 1, to: 10, distance: 5}]}}
  skill:
    - {type: area, area: {shape: *around, duration: 2s, hit_on: enter, hit: {effects: [{type: buff, buff: slow}]}}}
    - {type: area, area: {shape: *around, duration: 2s, hit_on: exit, hit: {effects: [{type: remove_buff, buff: slow}]}}}
  inputs: [0 a cast s, 10 b cast leap]
  events: {buff_end .reason: [removed], evade: []}

a blast, a trap or a pulse that only stuns is an attack:
  actors: {b: [0, 0, -2]}
  skill:
    - {type: area, area: {shape: *around, hit: &daze {effects: [{type: buff, buff: dazed}]}}}
    - {type: area, area: {shape: *around, duration: 1s, hit_on: enter, hit: *daze}}
    - {type: area, area: {shape: *around, duration: 1s, hit_on: period, period: 1s, hit: *daze}}
  inputs: [0 b cast dodge, 2 a cast s]
  events: {evade: [2, 2, 62], buff_start: []}

a timeline's grab is evaded:
  actors: {b: [0, 0, -1]}
  fighter: {triggers: [{on: evade, do: [{type: damage, amount: 3}]}]}
  inputs: [0 b cast dodge, 5 a cast clutch]
  events: {evade .tick .actor .target: [[5, a, b]], grab_start: [], damage .target: [a]}

a timeline's grab misses one who is getting up:
  actors: {b: [0, 0, -1]}
  skill: [{type: hit, reaction: {kind: down, duration: 1, get_up_time: 60}}]
  inputs: [0 a cast s, 20 a cast clutch]
  events: {evade: [20], grab_start: []}

a grab goes by its skill's tags:
  actors: {b: [0, 0, -1]}
  buffs: {slippery: {immune: [throw]}}
  skills:
    clutch: {tags: [throw]}
    oil: [{type: buff, buff: slippery}]
    duck: {frames: 100, timeline: [{type: invulnerable, from: 1, to: 100, tags: [high]}]}
  inputs: [0 b cast duck, 5 a cast clutch, 40 b cast oil, 60 a cast clutch]
  events: {grab_start: [5], evade: []}

lifesteal takes nothing from what cannot be broken:
  recipe: Lifesteal and thorns
  characters: {pillar: {attributes: {hp: 10}, object: {breakable: false}}}
  actors: {p: {character: pillar, position: [0, 0, -1]}}
  skill: [{type: damage, who: self, amount: 900}, {type: hit, frame: 2, damage: 900, shape: *around}]
  events: {hit .target: [p], heal: []}

a trigger sees no overkill, however many pellets share it:
  # Of three blows of 100, a shield of 30 and 120 hp take 100, 50 and 0.
  actors: {b: {attributes: {hp: 120}}}
  buffs: {ward: {absorb: 30}}
  fighter: {triggers: [{on: hit, do: [{type: heal, amount: event.amount}]}]}
  skills: {ward: [{type: buff, buff: ward}]}
  skill: [{type: hit, damage: 100}, {type: hit, damage: 100}, {type: hit, damage: 100}]
  inputs: [0 b cast ward, 5 a cast s]
  events: {heal .amount: [100, 50]}

a hit's own effects see no overkill either:
  actors: {b: {attributes: {hp: 120}}}
  buffs: {ward: {absorb: 30}}
  skills: {ward: [{type: buff, buff: ward}]}
  skill: [&drain {type: hit, damage: 100, effects: [{type: heal, who: self, amount: event.amount}]}, *drain, *drain]
  inputs: [0 b cast ward, 5 a cast s]
  events: {heal .amount: [100, 50]}

a kill trigger sees what the blow took:
  actors: {b: {attributes: {hp: 120}}, d: [0, 0, 60]}
  fighter: {triggers: [{on: kill, do: [{type: heal, amount: event.amount}]}]}
  skill: [{type: hit, damage: 900}]
  events: {heal .amount: [120]}

a bomb goes off when its bearer dies:
  recipe: A bomb on an enemy
  actors: {b: [0, 0, -5], d: {team: b, position: [0, 0, -6.5]}}
  skill: [{type: hit, damage: 1000}]
  inputs: [0 a cast plant, 10 a cast s]
  events: {buff_end .tick .reason: [[10, death]]}
  end: {d: {hp: 900}}

one bomb's victim sets off the next:
  recipe: A bomb on an enemy
  actors:
    b: [0, 0, -5]
    d: {team: b, position: [0, 0, -7.5], attributes: {hp: 100}}
    e: {team: b, position: [0, 0, -10]}
  skills: {plant_all: [{type: buff, buff: ticking, select: {count: 2}}]}
  skill: [{type: hit, damage: 1000}]
  inputs: [0 a cast plant_all, 10 a cast s]
  events: {death .tick .actor: [[10, b], [10, d]]}
  end: {e: {hp: 900}}

a bomb that takes off its fellows sets each of them off:
  buffs:
    bomb: {duration: 50, stacking: independent, triggers: [{on: end, do: [{type: damage, as_source: true, amount: 100}, {type: remove_buff, buff: bomb}]}]}
  skill: [{type: buff, who: target, buff: bomb}]
  inputs: [0 a cast s, 10 a cast s, 20 a cast s]
  events: {damage: [50, 50, 50]}

a thrown body hits one whose head it clips:
  # The urn leaves 0.8 m ahead of a, and has 1 m to go at 7/30 m a tick.
  characters: {urn: {attributes: {hp: 10}, radius: 0.3, height: 0.7, object: {carryable: true}}}
  actors: {b: [0, 0, 2.5], c: [9, 0, 0], u: {character: urn, position: [0, 0, 1.2]}}
  skill:
    - {type: grab, select: {from: objects, within: 2}, offset: [0, 1.1, 0.8]}
    - {type: throw, frame: 6, reaction: {kind: fly, distance: 7, height: 0.4, duration: 30}, hit: {damage: 35}}
  events: {damage .tick .target: [[10, b]]}
