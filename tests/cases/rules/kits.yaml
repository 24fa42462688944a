two teleports of one hit swap places:
  actors: {b: [3, 0, 4]}
  skill: [{type: hit, effects: [{type: teleport, who: self, at: target}, {type: teleport, at: self}]}]
  events: {move_start .tick .actor .end: [[0, b, [0, 0, 0]], [0, a, [3, 0, 4]]]}
  end: {a: {position: [3, 0, 4], yaw: 0}, b: {position: [0, 0, 0]}}

two teleports of one frame swap places, rooted or not:
  buffs: {x: {control: root}}
  skill:
    - {type: buff, who: target, buff: x}
    - {type: teleport, frame: 3, at: target}
    - {type: teleport, frame: 3, who: target, at: self}
  end: {a: {position: [0, 0, 1.5]}, b: {position: [0, 0, 0]}}

a teleport's offset turns with the caster:
  actors: {a: {yaw: 90}}
  skill: [{type: teleport, at: target, offset: [0, 0, 2]}]
  end: {a: {position: [2, 0, 1.5]}}

a teleport into a wall ends just short of it:
  arena: {solids: [{kind: box, min: [4, 0, -5], max: [8, 9, 5]}]}
  skill: [{type: teleport, at: aim}]
  inputs: [0 a aim 6 0 0, 0 a cast s]
  end: {a: {position: [3.59, 0, 0]}}

a teleport high above the ground is followed by a fall:
  # 4.905 m take one second.
  skill: [{type: teleport, at: self, offset: [0, 4.9, 0]}]
  events: {land: [60]}

a teleport follows a projectile to the ground below its end:
  skill:
    - type: projectile
      yaw: 90
      offset: [0, 1, 0]
      projectile: {speed: 60, range: 6, triggers: [{on: end, do: [{type: teleport, at: self}]}]}
  events: {move_end .tick .position: [[6, [6, 0, 0]]]}

a teleport ends a grab:
  skill: [{type: grab, duration: 100}, {type: teleport, frame: 5, at: self, offset: [5, 0, 0]}]
  events: {grab_end .tick .reason: [[4, released]]}
  end: {b: {position: [0, 0, 1.5]}}

a teleport leaves a fixed object where it is:
  characters: {post: {attributes: {hp: 10}, object: {}}}
  actors: {c: {character: post, position: [3, 0, 0]}}
  skill: [{type: teleport, select: {from: objects}, at: self}]
  events: {move_failed .actor: [c]}
  end: {c: {position: [3, 0, 0]}}

a dismissed area ends as if it had run out, and only its owner's:
  areas: {z: {shape: {kind: sphere, radius: 3}, duration: 100, hit_on: expire, hit: {damage: 10}}}
  skills: {lay: [{type: area, area: z}], pop: [{type: dismiss, area: z}]}
  inputs: [0 a cast lay, 0 b cast lay, 20 a cast pop]
  events: {damage .tick .actor: [[20, a], [100, b]]}

a dismissal leaves the owner's other areas and projectiles:
  areas: {y: &zone {shape: {kind: sphere, radius: 1}, duration: 100}, z: *zone}
  projectiles: {p: &bolt {speed: 60, range: 50}, q: *bolt}
  skill:
    - {type: area, area: y}
    - {type: area, area: z}
    - {type: projectile, projectile: p, yaw: 90}
    - {type: projectile, projectile: q, yaw: 90}
    - {type: dismiss, frame: 6, area: z}
    - {type: dismiss, frame: 6, projectile: q}
  events:
    area_end .tick .area: [[5, z], [100, y]]
    projectile_end .tick .projectile: [[5, q], [50, p]]

an area that a hit dismisses ends on the next tick:
  areas: {z: {shape: {kind: sphere, radius: 3}, duration: 100}}
  skill: [{type: area, area: z}, {type: hit, frame: 5, effects: [{type: dismiss, area: z}]}]
  events: {area_end: [5]}

a dismissed projectile ends where it is:
  projectiles:
    p: {speed: 60, triggers: [{on: end, do: [{type: heal, amount: travelled}]}]}
  skill: [{type: projectile, projectile: p, yaw: 90}, {type: dismiss, frame: 6, projectile: p}]
  events:
    projectile_end .tick .reason .position: [[5, dismissed, [4, 0, 0]]]
    heal .amount: [4]

a buff's effect can be its source's, from where the bearer stands:
  actors: {b: [0, 0, 9], c: [0, 0, 11], a: {attributes: {attack: 70}}}
  buffs:
    x:
      duration: 10
      triggers:
        - on: end
          do:
            - {type: area, as_source: true, area: {shape: {kind: sphere, radius: 3}, hit: {damage: self.attack}}}
            - {type: heal, as_source: true, amount: target.attack}
  skill: [{type: buff, who: target, buff: x}]
  events:
    damage .tick .actor .target .amount: [[10, a, b, 70], [10, a, c, 70]]
    heal .target .amount: [[a, 100]]

my_stacks and only_mine leave out other sources:
  actors: {c: {team: a, position: [1, 0, 0]}}
  buffs: {x: {stacking: stack}}
  skills:
    mark: [{type: buff, who: target, buff: x}]
    pop:
      - {type: damage, amount: '10 * target.my_stacks("x") + target.stacks("x")'}
      - {type: remove_buff, who: target, buff: x, only_mine: true}
  inputs: [0 c cast mark, 10 a cast mark, 20 a cast mark, 30 a cast pop, 40 a cast pop, 50 c cast pop]
  events: {damage .amount: [23, 1, 11]}

a projectile passes through those whom its filter leaves out:
  actors: {c: {position: [0, 0, 4], attributes: {attack: 5}}}
  skill:
    - {type: projectile, offset: [0, 1, 0], projectile: {speed: 30, hit: {damage: 10, filter: target.attack < 50}}}
  events: {hit .target: [c]}

a bounce does not go to those whom the filter leaves out:
  actors: {c: {position: [1, 0, 2], attributes: {attack: 5}}, d: [-3, 0, 2]}
  skill:
    - type: projectile
      offset: [0, 1, 0]
      projectile: {speed: 30, pierce: 1, bounce_range: 5, hit: {damage: 10, filter: target.attack > 50}}
  events: {hit .target: [b, d]}

a window reads its filter once for each victim:
  skill: [{type: hit, from: 1, to: 9, damage: 10, filter: time > 3, shape: {kind: sphere, radius: 3}}]
  inputs: [0 a cast s, 20 a cast s]
  events: {hit: [20]}

an area reads its filter at each pulse:
  skill:
    - type: area
      area: {shape: {kind: sphere, radius: 3}, duration: 30, period: 10, hit_on: period, hit: {filter: time > 15}}
  events: {hit: [20, 30]}

a hit knows its intended victim:
  actors: {c: [0, 0, 2.5]}
  skill: [{type: hit, damage: if event.intended then 30 else 10, shape: {kind: sphere, radius: 3}}]
  events: {damage .target .amount: [[b, 30], [c, 10]]}

event.raw is the damage before the rules:
  rules: {damage: raw / 4}
  skill: [{type: hit, damage: 40, crit: {chance: 1}, effects: [{type: heal, amount: event.raw + event.amount}]}]
  events: {heal .amount: [100]}

a projectile's radius changes evenly over its range:
  # At 1 m a tick it is z / 2 wide: too thin for b, and first within 0.4 m of c at z = 7.57.
  actors: {b: [3, 0, 2], c: [0, 0, 11.76]}
  skill:
    - type: projectile
      offset: [0, 1, 0]
      projectile: {speed: 60, range: 10, end_radius: 5, pierce: 9, through_walls: true, hit: {damage: 10}}
  events: {hit .tick .target: [[8, c]]}

a homing shot loses its target for good once homes_while fails:
  actors: {b: [0, 0, 10]}
  skills:
    shoot:
      - type: projectile
        offset: [0, 1, 0]
        projectile:
          {path: homing, speed: 60, range: 12, only_target: true, homes_while: 'not target.using("fade")', hit: {damage: 10}}
    fade: {fps: 60, frames: 1}
  inputs: [0 a cast shoot, 3 b cast fade, 100 a cast shoot]
  events:
    projectile_end .tick .reason: [[12, range], [110, hit]]

through_bodies lets a walker through, and bodies part when it ends:
  actors: {b: [0, 0, 2.3]}
  buffs: {ghost: {duration: 1s, modifiers: [{attribute: through_bodies, add: 1}]}}
  skills: {fade: {fps: 60, frames: 1, timeline: [{type: buff, frame: 1, buff: ghost}]}}
  inputs: [0 a cast fade, 1 a stick 0 1, 31 a stick 0 0]
  result: {actors: {a: {position: [0, 0, 2.8]}, b: {position: [0, 0, 2]}}}

a hit with a condition interrupts channels alone:
  skills:
    jolt: [{type: hit, when: 'target.using("channel")', hitstun: 1}]
    drain: {fps: 60, frames: 30, tags: [channel]}
    swing: {fps: 60, frames: 30}
  inputs: [0 b cast swing, 5 a cast jolt, 100 b cast drain, 105 a cast jolt]
  events:
    skill_end actor=b .tick .reason: [[30, finished], [105, interrupted]]

a dash goes through one who passes bodies:
  actors: {b: {attributes: {through_bodies: 1}}}
  skill: [{type: move, from: 1, to: 5, distance: 4}]
  end: {a: {position: [0, 0, 4]}, b: {position: [0, 0, 1.5]}}

pushbacks of one tick add up:
  actors: {b: [0, 0, 2], c: {position: [-2, 0, 2], yaw: 90, team: a}}
  skill: [{type: hit, pushback: {distance: 1, duration: 5}}]
  inputs: [0 a cast s, 0 c cast s]
  end: {b: {position: [1, 0, 3]}}
