# Nobody goes first. Each case has two groups, 50 m apart, whose ids sort in opposite ways.
common:
  duration: 130
  buffs: {venom: {duration: 1s, period: 1s, damage: 100}}
  skills:
    poison: [{type: buff, who: target, buff: venom}]
    cleanse: {select: {from: allies}, timeline: [{type: remove_buff, who: target, buff: venom}]}
    seize: {frames: 20, timeline: [{type: hit, frame: 2, shape: {kind: sphere, radius: 1, offset: [0, 1, 1]}, effects: [{type: grab, offset: [0, 0, 0.9]}]}]}
    clutch: {frames: 20, timeline: [{type: grab, offset: [0, 0, 0.9]}]}
    blow: [{type: hit, damage: self.attack}]

a cleanse does not take what lands on its own tick:
  actors: &trios
    a: {team: red, position: [0, 0, -2]}
    m: {team: blue, position: [0, 0, 0]}
    z: {team: blue, position: [0, 0, 2]}
    y: {team: red, position: [50, 0, -2]}
    n: {team: blue, position: [50, 0, 0]}
    b: {team: blue, position: [50, 0, 2]}
  inputs: [0 a cast poison, 0 z cast cleanse, 0 y cast poison, 0 b cast cleanse]
  end: {m: {hp: 900}, n: {hp: 900}}

a cleanse takes the old poison, and the new one starts afresh:
  actors: *trios
  inputs: [0 a cast poison, 0 y cast poison, 30 a cast poison, 30 z cast cleanse, 30 y cast poison, 30 b cast cleanse]
  events: {damage .tick: [90, 90]}

a cleanse that first gives a buff of its own is no later for it:
  actors: *trios
  buffs: {calm: {duration: 1s}}
  skills:
    cleanse: {timeline: [{type: buff, who: target, buff: calm}, {type: remove_buff, who: target, buff: venom}]}
  inputs: [0 a cast poison, 0 z cast cleanse, 0 y cast poison, 0 b cast cleanse]
  end: {m: {hp: 900}, n: {hp: 900}}

one list applies and removes in its own order:
  skill: [{type: hit, effects: [{type: buff, buff: venom}, {type: remove_buff, buff: venom}]}]
  events: {buff_start|buff_end .type: [buff_start, buff_end]}
  end: {b: {hp: 1000}}

a gain lands before another's drain:
  # At 10 mana, 50 in and 50 out leave 10. The other order would leave 50.
  actors: *trios
  fighter: {resources: {mana: {max: 100, start: 10}}}
  skills:
    burn: [{type: resource, who: target, resource: mana, amount: -50}]
    give: {select: {from: allies}, timeline: [{type: resource, who: target, resource: mana, amount: 50}]}
  inputs: [0 a cast burn, 0 z cast give, 0 y cast burn, 0 b cast give]
  ticks: {1: {m: {resources: {mana: 10}}, n: {resources: {mana: 10}}}}

one list empties a resource before it adds to it:
  fighter: {resources: {mana: {max: 100, start: 30}}}
  skill: [{type: hit, effects: [{type: resource, resource: mana, amount: -100}, {type: resource, resource: mana, amount: 20}]}]
  ticks: {1: {b: {resources: {mana: 20}}}}

the nearer grabber takes the victim:
  actors: &between
    a: {team: red, position: [0, 0, -1.8]}
    m: {team: blue, position: [0, 0, 0]}
    z: {team: red, position: [0, 0, 0.9], yaw: 180}
    y: {team: red, position: [50, 0, -1.8]}
    n: {team: blue, position: [50, 0, 0]}
    b: {team: red, position: [50, 0, 0.9], yaw: 180}
  inputs: [0 a cast seize, 0 z cast seize, 0 y cast seize, 0 b cast seize]
  events: {grab_start .actor .target: [[z, m], [b, n]]}

one who is grabbed grabs nobody:
  actors:
    a: {position: [0, 0, 0]}
    m: {position: [0, 0, 1.5]}
    z: {position: [0, 0, 3]}
    y: {position: [50, 0, 0]}
    n: {position: [50, 0, 1.5]}
    b: {position: [50, 0, 3]}
  inputs: [0 a cast seize, 0 m cast seize, 0 y cast seize, 0 n cast seize]
  events: {grab_start .actor .target: [[a, m], [y, n]]}

a stun of the same tick stops a grab:
  actors: *trios
  buffs: {dazed: {duration: 1s, control: stun}}
  skills: {daze: [{type: buff, who: target, buff: dazed}]}
  inputs: [0 a cast clutch, 0 z cast daze, 0 y cast clutch, 0 b cast daze]
  events: {grab_start: []}

a grab and a throw in one hit still throw:
  skill: [{type: hit, effects: [{type: grab}, {type: throw, reaction: {kind: back, distance: 2, duration: 10}}]}]
  events: {grab_end .reason: [thrown]}
  end: {b: {position: [0, 0, 3.5]}}

of two equal blows the nearer gets the kill, and the other the overkill:
  actors: *between
  fighter: {attributes: {attack: 600}}
  inputs: [0 a cast blow, 0 z cast blow, 0 y cast blow, 0 b cast blow]
  events: {death .actor .killer: [[m, z], [n, b]]}
  end: {z: {damage_dealt: 600}, b: {damage_dealt: 600}, a: {damage_dealt: 400}, y: {damage_dealt: 400}}

a trigger with a cooldown answers the nearer attacker:
  actors: *between
  fighter: {triggers: [{on: struck, cooldown: 1s, do: [{type: damage, amount: 7}]}]}
  inputs: [0 a cast blow, 0 z cast blow, 0 y cast blow, 0 b cast blow]
  end: {z: {hp: 993}, b: {hp: 993}, a: {hp: 1000}, y: {hp: 1000}}

of two shared stuns on one tick the longer counts:
  actors: *between
  buffs: {dazed: {shared: true, control: stun, duration: 'if source.position.z > 0 then 100 else 20'}}
  skills: {daze: [{type: buff, who: target, buff: dazed}]}
  inputs: [0 a cast daze, 0 z cast daze, 0 y cast daze, 0 b cast daze]
  events: {buff_end: [100, 100]}

a hit without a stun counts in the combo that starts on its tick:
  actors: *between
  skills:
    jolt: [{type: hit, hitstun: 30}]
    count: [{type: damage, who: target, amount: target.combo_hits}]
  inputs: [0 a cast jolt, 0 z cast blow, 0 y cast jolt, 0 b cast blow, 10 a cast count, 10 y cast count]
  events: {damage tick=10 .amount: [2, 2]}

the seed says which way one turns to a target straight behind:
  actors: {b: [0, 0, -2]}
  skill: [{type: turn, direction: toward_target, max_angle: 40}]
  end: {a: {yaw: {one_of: [-40, 40]}}}

the nearer of two teleports takes the victim:
  actors: *between
  skills: {pull: [{type: teleport, who: target, at: self, offset: [3, 0, 0]}]}
  inputs: [0 a cast pull, 0 z cast pull, 0 y cast pull, 0 b cast pull]
  events: {move_start .actor .end: [[m, [-3, 0, 0.9]], [n, [47, 0, 0.9]]]}

a grab ends where a teleport that follows it has put both:
  actors: {a: {team: red, position: [0, 0, 0]}, z: {team: blue, position: [0, 0, 2]},
           y: {team: red, position: [50, 0, 0]}, b: {team: blue, position: [50, 0, 2]}}
  skills:
    swap: [{type: grab}, {type: teleport, who: target, at: self}]
    snatch: [{type: hit, hitstun: 6}, {type: grab}, {type: teleport, who: target, at: self}]
  inputs: [0 a cast swap, 0 z cast snatch, 0 y cast swap, 0 b cast snatch]
  events: {state actor=a state=idle .position: [[0, 0, 2]], state actor=y state=idle .position: [[50, 0, 2]]}

the nearer of two sources gives a shared buff its figures:
  actors: *between
  buffs: {venom: {shared: true, modifiers: [{attribute: attack, add: 10 * source.position.z}]}}
  inputs: [0 a cast poison, 0 z cast poison, 0 y cast poison, 0 b cast poison, 10 m cast blow, 10 n cast blow]
  events: {damage tick=10 .amount: [109, 109], damage tick=60 .actor: [z, b]}

a slow player's skill selects by what it has seen:
  buffs: {dazed: {duration: 1s, control: stun}}
  skills: {punish: {frames: 100, select: {filter: target.stunned}}, faint: [{type: buff, buff: dazed}]}
  actors: {a: {reaction_time: 18, policy: [{cast: punish}]}}
  inputs: [30 b cast faint]
  events: {skill_start actor=a: [49]}

a victim whose holder is stunned takes the pushback of that tick:
  actors:
    a: {team: red, position: [0, 0, 0]}
    m: {team: red, position: [0, 0, 0.9]}
    c: {team: blue, position: [-3, 0, 0], yaw: 90}
    y: {team: red, position: [50, 0, 0]}
    n: {team: red, position: [50, 0, 0.9]}
    b: {team: blue, position: [47, 0, 0], yaw: 90}
  skills:
    clutch: {select: {from: allies}}
    blast: [{type: hit, shape: {kind: sphere, radius: 5}, hitstun: 20, pushback: {distance: 1, duration: 5}}]
  inputs: [0 a cast clutch, 0 y cast clutch, 5 c cast blast, 5 b cast blast]
  end: {m: {position: [1, 0, 0.9]}, n: {position: [51, 0, 0.9]}}
