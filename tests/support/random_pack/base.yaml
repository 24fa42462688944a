# A grammar of packs, in the notation of grammar.h. A variant replaces some of the names.
# The other files of this folder add names, and choices to the names here.
any:
  pack:
    - >-
      {skills: {s0: <skill>, s1: <skill>, s2: <skill>, s3: <skill>, s4: <skill>, s5: <skill>},
       buffs: {b0: <buff>, b1: <buff>, b2: <buff>, b3: <buff>},
       projectiles: {p0: <projectile>, p1: <projectile>},
       areas: {z0: <area>, z1: <area>},
       clips: {c0: <clip>, c1: <clip>},
       bots: {restless: {sees: [], does: [stand, move toward, move away, guard, 'press:jump',
                                          'cast:s0', 'cast:s1', 'cast:s2', 'cast:s3', 'cast:s4', 'cast:s5']}},
       characters: {f0: <fighter>, f1: <fighter>, pet: <pet>, prop: <prop>},
       scenarios: {fight: {duration: 6s, tick_rate: <tick_rate>, seed: <0..9999>, rules: <rules>, <cast>}}}
  tick_rate: ["60", "60", "30", "50", "144"]
  rules:
    - "{input_buffer: <0..8>}"
    - "{damage: 'raw * 100 / (100 + target.attack)', timeout: most_hp, body_collision: <flag>}"
    - "{hitstun: 'raw - target.combo_hits', cooldown: 'raw * 50 / self.attack', heal: 'raw / 2',
        buff_duration: 'raw * 0.8', blocks: 'not event.has(\"t0\") or target.crouching'}"
  cast:
    - "arena: <arena>, actors: [<actor_a>, <actor_b>], inputs: [<inputs>]"
    - "arena: <arena>, inputs: [<inputs>], actors: [<actor_a>, <actor_b>,
       {id: c, team: a, <player>}, {id: d, team: b, <player>}, {id: e, character: prop, position: <spot>}]"
  actor_a: ["{id: a, <player>}"]
  actor_b: ["{id: b, <player>}"]
  player: ["character: f<0..1>, position: <spot>, yaw: <0..359>"]
  spot: ["[<-2.5..2.5>, 0, <-2.5..2.5>]"]
  inputs: ["", "<input>, <input>, <input>", "<input>, <input>, <input>, <input>, <input>, <inputs>"]
  input: ["{tick: <0..170>, actor: <actor>, <order>}"]
  actor: [a, b]
  order:
    - "cast: s<0..5>"
    - "press: <button>"
    - "release: <button>"
    - "stick: [<-1.0..1>, <-1.0..1>]"
    - "stick: [0, 0]"
    - "guard: <flag>"
    - "camera: <0..359>"
    - "aim: <spot>"
  button: [x, x, y, y, crouch, jump, sprint, walk, roll, fly]
  flag: ["true", "false"]

  # Solids keep clear of the middle, where the actors start.
  arena: ["{}", "{}", "<terrain>"]
  terrain: ["{solids: [<solid>, <solid>, <solid>, <solid>, <solid>, <walls>], water: [<water>]}"]
  walls:
    - "{kind: box, min: [-9, 0, 8], max: [9, 5000, 8.05]}, {kind: box, min: [-9, 0, -8.05], max: [9, 5000, -8]},
       {kind: box, min: [8, 0, -9], max: [8.05, 5000, 9]}, {kind: box, min: [-8.05, 0, -9], max: [-8, 5000, 9]}"
  water: ["", "{min: [-8, 0, -8], max: [<-3.0..3>, <0.5..3>, 0]}"]
  solid:
    - "{kind: box, climbable: <flag>, <bounds>}"
    - "{kind: box, <bounds>}"
    - "{kind: ramp, rises: '<rise>', <bounds>}"
    - "{kind: heightfield, min: [-7, 0, 3.1], max: [<0..7>, 3, 8], heights: [[0, 0, 0], <heights>, <heights>]}"
  heights: ["[<0.0..3>, <0.0..3>, <0.0..3>]"]
  rise: [+x, -x, +z, -z]
  bounds:
    - "min: [<3.1..5>, 0, <-6.0..0>], max: [<5.05..8>, <top>, <0.05..6>]"
    - "min: [<-8.0..-5.05>, 0, <-6.0..0>], max: [<-5.0..-3.1>, <top>, <0.05..6>]"
    - "min: [<-6.0..0>, 0, <3.1..5>], max: [<0.05..6>, <top>, <5.05..8>]"
    - "min: [<-6.0..0>, <0.5..2.5>, <-8.0..-5.05>], max: [<0.05..6>, <2.6..4>, <-5.0..-3.1>]"
  top: ["<0.1..0.5>", "<0.5..4>"]

  fighter:
    - "{attributes: {hp: <200..900>, attack: <20..80><agility>}, skills: [s0, s1, s2, s3, s4, s5],
        resources: {mana: {max: 100, regen: <0.0..30>, start: <0..100>}}, facing: <facing>,
        triggers: [<triggers>], policy: [<policy>]<temper><hurtboxes>}"
  agility: ["", ", through_bodies: 1", ", air_jumps: 1, vault_height: 1.2, fly_speed: 4, air_control: <0.0..1>"]
  facing: [movement, movement, target]
  temper: ["", "", ", think_every: <1..20>", ", reaction_time: <1..20>", ", think_every: <2..9><mistakes>", "<person>"]
  person: [", player_level: <level>", ", bot: restless"]
  level: [beginner, average, expert]
  mistakes: [", mistake_chance: 0.2"]
  hurtboxes: ["", "", ", hurtboxes: [{shape: <body>}, {part: head, multiplier: 2, shape: <body>}]"]
  body: ["{kind: sphere, radius: 0.5, offset: [0, <0.5..1.5>, 0]}", "{kind: box, size: [1, 2, 0.6], offset: [0, 1, <0.0..1>]}"]
  pet: ["{attributes: {hp: 30, attack: 0.2 * source.attack, move_speed: 3 + self.attack / 5}, resources: {mana: {max: 20}}, skills: [s0], policy: [{cast: s0}, {move: toward_target}]}"]
  prop: ["{attributes: {hp: 80, attack: 10}, object: {solid: <flag>, pushable: <flag>, carryable: <flag>, breakable: <flag>},
           triggers: [{on: touch, do: [<effect>]}]}"]
  policy: ["", "<entry>, <entry>", "<entry>, <entry>, <entry>, <entry>, {move: toward_target}", "<entry>, <policy>"]
  entry:
    - "{cast: s<0..5><when>}"
    - "{cast: s<0..5><when>}"
    - "{cast: s<0..5>, select: <selector>}"
    - "{press: <button><when>}"
    - "{release: <button><when>}"
    - "{move: <direction>, when: '<condition>'}"
    - "{guard: true, when: '<condition>'}"

  skill:
    - "{fps: <fps>, startup: <0..8>, active: <1..4>, frames: 20<terms>, timeline: [<items><segment>]}"
    - "{fps: <fps>, frames: 20, speed: <speed><terms>, timeline: [<items><segment>]}"
    - "{fps: <fps>, frames: 20, markers: {commit: <1..6>, branch: <6..12>, free: <12..20>},
        combo: {button: x, early: s<0..5>, late: s<0..5>}<terms>, timeline: [<items><segment>]}"
    - "{fps: <fps>, frames: 20, clip: c<0..1>, root_motion: <flag><terms>,
        timeline: [<items>, {type: move, mode: compensatory, <window>, extra: <0.0..0.2>}<segment>]}"
  fps: ["30", "30", "60", "24", "100"]
  speed: ["<0.3..4>", "<4.0..30>", "'self.attack / 40'"]
  terms: ["<trigger_button><price><limit>"]
  trigger_button: ["", ", buttons: [x]", ", buttons: [y]", ", buttons: [x, y]", ", buttons: [y], motion: '26'"]
  price: ["", ", cooldown: <10..90>", ", cooldown: <10..60>, charges: 2", ", cost: {mana: <5..60>}"]
  limit: ["", ", range: <1.0..6>", "<when>", ", cancelable: true", ", layer: upper", ", after: [s<0..5>]", ", aimed: true, range: 4"]
  segment:
    - ""
    - ""
    - ", {type: loop, <window>, times: <1..3>}"
    - ", {type: loop, <window>, duration: <5..40>, while: '<condition>'}"
    - ", {type: hold, frame: <1..20>, max: <1..30>, while: '<condition>'}"
    - ", {type: hold, frame: <1..20>, fall: {speed: <1..9>, forward: <0..4>, acceleration: <0..20>, until_height: 0.2}}"
    - ", {type: speed, frame: <1..20>, speed: <0.3..3>}"
  items: ["<item>, <item>", "<item>, <item>, <item>", "<item>, <items>"]
  window: ["from: <1..10>, to: <10..20>", "from: <5..7>, to: <7..9>"]
  item:
    - "{type: hit, <window>, shape: <shape>, <hit>}"
    - "{type: hit, <window>, shape: <shape>, every: <1.0..5>, max_targets: <1..3>, <hit>}"
    - "{type: hit, <window>, shape: <shape>, through_walls: true, <hit>}"
    - "{type: hit, frame: <1..20>, <hit><when>}"
    - "{frame: <1..20>, <action>}"
    - "{frame: <1..20>, <action>}"
    - "{frame: <1..20>, <action><when>}"
    - "{type: move, <window>, direction: <direction>, distance: <-3.0..9><manner>}"
    - "<blink>"
    - "{type: link, <window>, button: <button>, skill: s<0..5>}"
    - "{type: <defence>, <window>}"
    - "{type: hurtbox, <window>, shape: <body>}"
    - "{type: modifier, <window>, <modifier>}"
    - "{type: trigger, <window>, on: <on>, do: [<effect>]}"
  blink: ["{type: move, frame: <1..20>, mode: instant, direction: <direction>, distance: <1.0..8>, overshoot: <0..2>}"]
  manner: ["", "", ", push: true", ", through_bodies: true", ", track: <30..400>"]
  direction: [facing, stick, toward_target, away_from_target, camera, aim]
  defence: [invulnerable, armor, "invulnerable, tags: [t0]"]
  clip: ["{fps: 30, frames: 3, root: [[0, 0, 0], <root>, <root>, [<-1.0..1>, 0, <0.0..4>]], root_yaw: [0, 0, <-40..40>, <-90..90>]}"]
  root: ["[<-1.0..1>, 0, <0.0..3>]", "[0, <0.0..2>, <0.0..3>]"]
  shape:
    - "{kind: sphere, radius: <0.5..3>, offset: [0, 1, <0.0..2>]}"
    - "{kind: box, size: [<1.0..4>, 2, <1.0..5>], offset: [0, 1, 1]}"
    - "{kind: capsule, radius: 0.6, height: <2.0..6>, axis: z, offset: [0, 1, 2]}"
    - "{kind: sector, radius: <1.0..5>, angle: <30..300>}"
    - "{kind: ring, inner: 1, radius: <2.0..5>, height: 2}"

  hit: ["damage: <amount><stun><shove><extra>"]
  stun: ["", ", hitstun: <1..20>, blockstun: <1..9>, chip: 1", ", hitstun: <1..20>, hitstop: <1..6>", ", hitstop: <1..4>"]
  shove:
    - ""
    - ""
    - ", pushback: {distance: <0.1..3>, duration: <1..9>}, block_pushback: {distance: 0.5}"
    - ", reaction: <reaction>"
  reaction:
    - "{kind: back, style: <style>, distance: <0.0..9>, duration: <1..15>}"
    - "{kind: fly, style: <style>, distance: <0.0..9>, height: <0.2..3>}"
    - "{kind: fly, distance: <0.0..9>, height: <0.2..3>, duration: <4..20>, down_time: <1..9>}"
    - "{kind: down, style: <style>, distance: <0.0..2>, duration: <1..9>, down_time: <1..9>, get_up_time: <1..9>}"
    - "{kind: fall, style: <style>, distance: <0.0..2>, duration: <1..9>}"
    - "{kind: rise, style: <style>, height: <0.5..3>, duration: <1..15>}"
  style: [knock, shock]
  extra: ["", "<crit>", ", tags: [t0]", ", targets: all", ", filter: '<condition>'", ", effects: [<effect>]", ", effects: [<effect>]"]
  crit: [", crit: {chance: 0.3}"]
  effect: ["{<action>}", "{<action><when>}"]
  action:
    - "type: damage, amount: <amount>"
    - "type: damage, amount: <amount>, select: <selector>"
    - "type: damage, amount: 9 * event.order, select: {from: <side>, order: <ranking>, count: <1..4>, chain: <flag>}"
    - "type: hit, select: {count: 3, chain: true, within: 5}, damage: <amount><stun>"
    - "type: heal, amount: <amount>"
    - "type: buff, buff: b<0..3>"
    - "type: buff, buff: b<0..3>, who: target"
    - "type: buff, buff: b<0..3>, who: target"
    - "type: remove_buff, <removal>"
    - "type: resource, resource: mana, amount: <-30..30>"
    - "type: cooldown, skill: s<0..5>, reduce: <1.0..90>"
    - "type: cast, skill: s<0..5>"
    - "type: projectile, projectile: p<0..1>, offset: [0, 1, 0], direction: toward_target"
    - "type: projectile, projectile: p<0..1>, offset: [0, 1, 0], count: 2, spread: 30"
    - "type: area, area: z<0..1>, at: <place>"
    - "type: turn, direction: <direction>"
    - "<teleport>"
    - "type: dismiss, <spawned>"
    - "type: sound, name: ping"
    - "type: particle, name: puff"
    - "<summon>"
    - "type: grab, select: {from: <side>, within: 3}, offset: [0, <0.0..1>, 1], break_button: x, break_window: 5"
    - "type: grab, offset: [0, 0, 1], duration: <5..30>"
    - "type: throw, reaction: <reaction>, hit: {damage: 5}"
  summon: ["type: summon, character: pet, offset: [0, 0, 1.5], duration: <10..60>"]
  teleport: ["type: teleport, who: <party>, at: <place>, offset: [<-2.0..2>, 0, <-2.0..2>]"]
  spawned: ["area: z<0..1>", "projectile: p<0..1>"]
  removal: ["buff: b<0..3>", "buff: b<0..3>, only_mine: true", "buff: b<0..3>, stacks: 1", "tags: [t0]"]
  place: [self, target, aim]
  side: [enemies, objects]
  selector:
    - "{order: lowest_hp}"
    - "{from: allies, include_self: true}"
    - "{order: farthest, within: 6}"
    - "{order: <ranking>, filter: 'target.hp > <0..600>'}"
  ranking: [nearest, farthest, highest_hp, lowest_hp_share]
  triggers: ["", "", "{on: <on>, cooldown: <0..30>, do: [<effect>]}"]
  on: [cast, hit, struck, block, evade, kill, death, blocked]

  buff: ["{duration: <5..90>, stacking: <stacking>, shared: <flag>, <nature>}"]
  stacking: [refresh, "stack, max_stacks: 3", extend, "independent, max_stacks: 3", ignore]
  nature:
    - "period: <1..20>, damage: <amount>, tags: [t0]"
    - "period: <1..20>, heal: <amount>, triggers: [{on: pulse, do: [<effect>]}]"
    - "modifiers: [{<modifier>}, {<modifier>}]"
    - "modifiers: [{<modifier>}], group: g"
    - "period: <1..20>, damage: 'event.amount / 4'"
    - "absorb: <shield>"
    - "triggers: [{on: end, do: [{<action>, as_source: true}]}]"
    - "control: <control>"
    - "immune: [t0]"
    - "triggers: [{on: <on>, do: [<effect>]}, {on: end, do: [<effect>]}]"
  shield: ["<amount>"]
  control: [stun, root, silence]
  modifier:
    - "attribute: attack, add: <-10..30>"
    - "attribute: attack, set: <10..90>"
    - "attribute: move_speed, percent: <-60..60>"
    - "attribute: hp, multiply: <0.7..1.5>"
    - "attribute: step_height, add: <0.0..1>"
  projectile: ["{speed: <3..90>, range: <3..15>, radius: <0.0..0.6>, <path><flight>, hit: {<hit>}<aftermath>}"]
  path:
    - "path: line"
    - "path: parabola, height: <0.5..3>"
    - "path: polyline, points: [<root>, [<-3..3>, 0, 6]]"
    - "path: homing"
    - "path: homing, homes_while: not target.stunned"
    - "path: homing, turn_rate: <30..400>"
  flight: ["", ", pierce: 2", ", end_radius: <0.0..2>", ", pierce: 2, bounce_range: 5", ", volley: true", ", clash: <1..2>", ", only_target: true, through_walls: true"]
  aftermath: ["", "", ", triggers: [{on: end, do: [{type: area, area: z<0..1>}]}]"]
  area: ["{shape: <shape>, duration: <5..60>, <beat>, follow: <flag>, hit: {<hit>}<aura>}"]
  aura: ["", ", aura: {buff: b<0..3>}", ", aura: {buff: b<0..3>, targets: all, filter: 'target.hp > 200', through_walls: <flag>}"]
  beat: ["hit_on: spawn", "hit_on: [enter, exit]", "hit_on: period, period: <2..15>", "hit_on: expire"]

  amount: ["<1..30>", "'self.attack * <0.1..0.6>'", "'(target.max_hp - target.hp) / 20'", "'1 + time % 7'", "'9 / target.combo_hits'", "<lucky_amount>"]
  lucky_amount: ["'random(1, 30)'"]
  when: ["", ", when: '<condition>'"]
  condition:
    - "distance > <1.0..5>"
    - "<1.0..5> > distance"
    - "time > <0.0..4>s"
    - "time % 1s > 0.5s"
    - "self.mana > <10..90>"
    - "target.mana > <10..90>"
    - "self.hp > target.hp"
    - "<party>.has(\"b<0..3>\")"
    - "<party>.stacks(\"b<0..3>\") > 1"
    - "<party>.my_stacks(\"b<0..3>\") > 0"
    - "<party>.ready(\"s<0..5>\")"
    - "<party>.using(\"s<0..5>\")"
    - "<party>.held(\"x\")"
    - "<party>.phase == \"recovery\""
    - "<party>.state == \"run\""
    - "<party>.<fact>"
    - "<party>.combo_hits > 0"
    - "<party>.position.y > 0.5"
    - "skill.frame > <1..15>"
    - "not (<condition>)"
    - "<lucky_condition>"
  lucky_condition: ["chance(<0.05..0.9>)"]
  party: [self, target]
  fact: [airborne, crouching, guarding, stunned, grabbing]

# Two fighters and no luck, so that nothing but their ids could tell two runs apart.
duel:
  cast: ["arena: <arena>, actors: [<actor_a>, <actor_b>], inputs: [<inputs>]"]
  summon: ["type: turn"]
  mistakes: [""]
  person: [""]
  crit: [""]
  lucky_amount: ["7"]
  lucky_condition: ["true"]

# Each side is the other, turned about the middle.
mirror:
  cast:
    - "actors: [{id: a, character: f0, position: [0, 0, -2]}, {id: b, character: f0, position: [0, 0, 2], yaw: 180}]"
    - "actors: [{id: a, character: f0, position: [1, 0, -0.5], yaw: 20}, {id: b, character: f0, position: [-1, 0, 0.5], yaw: 200}],
       arena: {solids: [<walls>]}"
  landmark: ["[0, 0, 0]"]
  direction: [facing, stick, toward_target, away_from_target]
  summon: ["type: turn"]
  mistakes: [""]
  person: [""]
  crit: [""]
  lucky_amount: ["7"]
  lucky_condition: ["true"]

# Few who start far apart and walk a lot, so that much of a fight can be fast-forwarded.
spacious:
  spot: ["[<-7.0..7>, 0, <-7.0..7>]"]
  arena: ["{}", "{solids: [<walls>]}", "{solids: [<solid>, <walls>], water: [<water>]}"]
  agility: [""]
  temper: ["", "", "", ", think_every: <2..20>", ", think_every: <4..20>, reaction_time: <1..20>"]
  policy:
    - "<entry>, <entry>, <entry>, {move: toward_target}"
    - "<entry>, <entry>"
    - "<entry>, {move: toward_target, when: 'distance > <2.0..6>'}, {press: <button>}"
  entry:
    - "{cast: s<0..5>, when: '<1.0..6> > distance'}"
    - "{cast: s<0..5>, when: 'distance > <1.0..9>'}"
    - "{cast: s<0..5><when>}"
    - "{move: away_from_target, when: '<1.0..4> > distance'}"
  price: [", cooldown: <30..200>", ", cooldown: <10..60>, cost: {mana: <5..60>}"]
  path: ["path: line", "path: line", "path: line", "path: homing", "path: parabola, height: 1"]

# Enough actors for the grid.
crowded:
  spot: ["[<-7.0..7>, 0, <-7.0..7>]"]
  cast:
    - "arena: <arena>, inputs: [<inputs>], actors: [<actor_a>, <actor_b>,
       {id: c, character: prop, position: <spot>}, {id: d, <member>}, {id: e, <member>}, {id: f, <member>},
       {id: g, <member>}, {id: h, <member>}, {id: i, <member>}, {id: j, <member>}, {id: k, <member>},
       {id: l, <member>}, {id: m, <member>}, {id: n, <member>}, {id: o, <member>}, {id: p, <member>},
       {id: q, <member>}, {id: r, <member>}, {id: s, <member>}, {id: t, <member>}, {id: u, <member>}]"
  member: ["team: <actor>, <player>"]

# A bearer draws the luck of all the shields that it gets on one tick, in no set order.
sure_shields:
  shield: ["<1..30>", "'source.attack * <0.1..0.6>'"]

shooting:
  flight: [", clash: <1..2>", ", clash: <1..2>, pierce: 2, bounce_range: <2..20>", ", clash: 1, volley: true"]
  items: ["<item>, {type: projectile, frame: <1..9>, offset: [0, 1, 0.5], count: <1..3>, spread: 30, direction: toward_target, projectile: p<0..1>}"]

rough:
  arena: ["<terrain>"]
  inputs: ["<run>, <run>, <run>, <run>, <input>, <input>, <input>, <input>, <input>, <input>"]
  run: ["{tick: <0..170>, actor: <actor>, stick: [<-1.0..1>, <-1.0..1>]}"]

# One actor casts one skill as often as it can.
relentless:
  pack:
    - >-
      {skills: {s0: {fps: <fps>, frames: <10..30>, speed: <0.8..2>, timeline: [<pace>]}},
       characters: {f0: {attributes: {hp: 1}, policy: [{cast: s0}]}},
       scenarios: {fight: {actors: [{id: a, character: f0}]}}}
  pace: ["", "{type: loop, from: 2, to: <2..9>, times: <2..3>}"]

# The actor a dashes down a lane, at up to 150 m/s, and surely meets what b has put in its way. Every
# frame begins on a tick at any multiple of 10 ticks a second.
crossing:
  pack:
    - >-
      {skills: {dash: {fps: 10, frames: 8, timeline: [{type: move, from: 3, to: <3..6>, distance: <12.0..15><manner>}]},
                answer: {fps: 10, frames: 8, timeline: [<answer>]}},
       characters: {f0: {attributes: {hp: 99}}},
       scenarios: {fight: {arena: {solids: [<barrier>]},
         inputs: [{tick: 0, actor: a, cast: dash}, {tick: 0, actor: b, cast: answer}],
         actors: [{id: a, character: f0}, {id: b, character: f0, position: [0, 0, <9.0..11>], yaw: 180}]}}}
  manner: ["", "", ", through_bodies: true"]
  barrier: ["", "", "", "{kind: box, min: [-9, 0, 4], max: [9, 9, <4.01..4.2>]}"]
  answer:
    - "{type: move, from: 3, to: <3..6>, distance: <3.0..15>}"
    - "{type: projectile, frame: 1, offset: [<-0.2..0.2>, 1, 0], projectile: {speed: <10..200>, range: 30, hit: {damage: 1}}}"
    - "{type: area, frame: 1, offset: [0, 1, <1.5..3>],
        area: {shape: <speck>, duration: 20, hit_on: [enter, exit], hit: {damage: 1}}}"
    - "{type: hit, from: 1, to: 8, shape: {kind: sphere, radius: <0.05..0.3>, offset: [0, 1, <2.0..3>]}, damage: 1}"
  speck: ["{kind: sphere, radius: <0.05..0.2>}", "{kind: box, size: [3, 1, <0.01..0.2>]}"]

no_blinks:
  teleport: ["type: turn"]
  blink: ["{type: move, frame: <1..20>, direction: <direction>, distance: <10..90>}"]

# One motion of the actor a, which only the terrain gets in the way of.
undisturbed:
  pack:
    - >-
      {skills: {s0: {fps: <fps>, frames: 20, speed: <1.0..4>, <motion>},
                s1: {frames: 1, timeline: [{type: hit, frame: 1, hitstop: <0..5>, <blow>}]}},
       clips: {c0: <clip>}, characters: {f0: {attributes: {hp: 1, max_slope: 90}, skills: [s0, s1]}},
       scenarios: {fight: {duration: 2s, tick_rate: <tick_rate>, arena: <terrain>, inputs: [<input>],
         actors: [{id: a, character: f0, position: <spot>, yaw: <0..359>},
                  {id: b, character: f0, position: [20, 0, 0], yaw: <0..359>}]}}}
  tick_rate: ["60", "30", "50"]
  water: [""]
  input: ["{tick: 0, actor: a, cast: s0}", "{tick: 0, actor: b, cast: s1}"]
  motion:
    - "timeline: [{type: move, <window>, distance: <-3.0..12><manner>}]"
    - "clip: c0, root_motion: true"
    - "clip: c0, timeline: [{type: move, mode: compensatory, <window>, extra: <0.0..0.5>}]"
  blow: ["reaction: <reaction>", "pushback: {distance: <0.1..9>, duration: <1..9>}"]
