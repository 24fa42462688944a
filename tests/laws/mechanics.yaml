# The mechanics that meet in pairs, in the words of stage.yaml. Each makes itself happen.
#
#   does    Items for the timeline of a skill of 15 frames.
#   with    More of the pack. `skill` adds to that skill, `fighter` to the character and `fight` to the scenario.
#   shows   Members of an event that proves that the mechanic happened.
#
# A selector has `within`, so that a far bystander is out of its reach. A sound named `spent` marks
# the use of the buff `mark`.

# Hits
sweep:
  does: "{<swing>, damage: <amount>, max_targets: <1..3>, targets: all}"
  shows: {type: damage, cause: hit}
flurry:
  does: "{type: hit, from: 2, to: 11, every: 4, shape: <shape>, damage: 3}"
  shows: {type: damage, base: 3}
stagger:
  does: "{<swing>, damage: <amount>, hitstun: <3..12>}"
  shows: {type: stun_end}
hitstop:
  does: "{<swing>, damage: 4, hitstop: <1..5>}"
  shows: {type: damage, base: 4}
chain:
  does: "{type: hit, <beat>, select: {chain: true, count: 3, within: 5}, damage: 31 - event.order}"
  shows: {type: damage, base: 29}
headshot:
  does: "{type: hit, <window>, shape: {kind: capsule, radius: 0.7, height: 4, axis: z, offset: [0, 1.6, 2]}, damage: 9}"
  with: >-
    {fighter: {hurtboxes: [{shape: {kind: box, size: [0.6, 1.4, 0.5], offset: [0, 0.7, 0]}},
                           {part: head, multiplier: 2, shape: {kind: sphere, radius: 0.3, offset: [0.1, 1.6, 0]}}]}}
  shows: {type: hit, part: head}
crit:
  does: "{<swing>, damage: 'random(5, 9)', crit: {chance: 0.6}}"
  shows: {type: damage, crit: true}
kill:
  does: "{<swing>, damage: <500..1000>, filter: target.strength > self.strength}"
  with: "{fighter: {triggers: [{on: kill, do: [{type: heal, amount: 40}]}, {on: death, do: [{type: damage, amount: 7}]}]}}"
  shows: {type: death}

scaling:
  does: "{<swing>, damage: 34, hitstun: 4}"
  with: >-
    {fight: {rules: {damage: 'raw * max(0.3, 1 - 0.1 * target.combo_hits) * (if event.counter then 1.2 else 1)',
                     hitstun: 'raw * (1 + target.juggle_hits / 4)'}}}
  shows: {type: damage, base: 34}

# Defences
guard:
  does: "{<swing>, damage: <amount>, chip: 2, blockstun: <2..6>, block_pushback: {distance: 0.5, duration: 3}}"
  with: "{fight: {inputs: [{tick: 200ms, actor: e, guard: true}, {tick: 200ms, actor: a, guard: true}, {tick: 200ms, actor: b, guard: true}]}}"
  shows: {type: hit, blocked: true}
dodge:
  does: "{type: invulnerable, from: 1, to: <8..14>}, <blow>"
  shows: {type: evade}
parry:
  does: "{type: invulnerable, from: 1, to: 8}, {type: trigger, from: 1, to: 8, on: evade, do: [{type: hit, hitstun: 9}, {type: sound, name: parry}]}, <blow>"
  shows: {type: sound, name: parry}
armor:
  does: "{type: armor, from: 1, to: 12}, {<swing>, damage: 2, hitstun: 6}"
  shows: {type: hit, stun: 0}
shield:
  does: "{type: buff, frame: 1, buff: ward}, {type: buff, frame: 3, buff: ward}, {type: buff, frame: 9, buff: ward}, <blow>"
  with: "{buffs: {ward: {<lasting>, absorb: <5..20>}}}"
  shows: {type: buff_end, buff: ward, reason: spent}
immunity:
  does: "{type: buff, <beat>, <anyone>, buff: pure}"
  with: "{buffs: {pure: {<lasting>, immune: [harm]}}}"
  shows: {type: buff_start, buff: pure}

# Being moved
pushback:
  does: "{<swing>, damage: 1, pushback: {distance: <0.5..4>, duration: <1..8>}}"
  shows: {type: move_start, mode: pushback}
knockback:
  does: "{<swing>, reaction: {kind: back, style: <style>, distance: <-2.0..6>, duration: <2..9>}}"
  shows: {type: state, state: knocked_back}
launch:
  does: "{<swing>, damage: 1, reaction: {kind: fly, style: <style>, distance: <0.0..5>, height: <0.3..2>, <lying>}}"
  shows: {type: state, state: launched}
knockdown:
  does: "{<swing>, reaction: {kind: down, distance: <0.0..1>, duration: <1..4>, <lying>}}"
  shows: {type: state, state: get_up}
slam:
  does: >-
    {<swing>, reaction: {kind: rise, height: <0.5..2>, duration: 6, <lying>}},
    {type: hit, frame: 12, reaction: {kind: fall, style: <style>, distance: <0.0..2>, duration: 3, <lying>}}
  shows: {type: state, state: slammed}
grab:
  does: "{type: grab, <beat>, offset: [0, <0.0..0.5>, 1], duration: <5..20>, break_button: x, break_window: 5}"
  with: "{fight: {inputs: [{tick: 400ms, actor: <actor>, press: x}]}}"
  shows: {type: grab_start}
throw:
  does: >-
    {<swing>, unblockable: true, effects: [{type: grab, offset: [0.2, 0, 1]}]},
    {type: throw, frame: 12, reaction: {kind: fly, distance: <1.0..6>, height: 0.6, <lying>}, hit: {damage: 6}}
  shows: {type: grab_end, reason: thrown}
swap:
  does: "{type: teleport, frame: 4, who: self, at: target}, {type: teleport, frame: 4, who: target, at: self}"
  shows: {type: move_start, mode: instant}
pull:
  does: "{type: teleport, <beat>, <victims>, at: self, offset: [<-1.0..1>, <0..2>, <1.0..2>]}"
  shows: {type: move_start, mode: instant}

# Moving
dash:
  does: "{<run>}"
  shows: {type: move_start, mode: continuous}
charge:
  does: "{<run>, push: true, track: <0..200>}"
  shows: {type: move_start, mode: continuous}
slip:
  does: "{<run>, through_bodies: true}"
  shows: {type: move_start, mode: continuous}
blink:
  does: "{type: move, <beat>, mode: instant, direction: <way>, distance: <1.0..6>, overshoot: <0..1>, through_walls: <flag>}"
  shows: {type: move_start, mode: instant}
leap:
  does: "{type: hold, frame: 11, fall: {speed: <2..9>, forward: <0..3>, acceleration: <0..20>, until_height: 0.1}}"
  with: >-
    {skill: {clip: leap, root_motion: true},
     clips: {leap: {frames: 3, root: [[0, 0, 0], [<-0.5..0.5>, 1, 1], [0, <1.0..2>, 2], [0, 1, <2.0..4>]], root_yaw: [0, 0, <-30..30>, 0]}}}
  shows: {type: hold_end}
walk:
  with: "{fight: {inputs: [<stroll>, {tick: 800ms, actor: e, press: sprint}]}}"
  shows: {type: state, state: run}
tumble:
  with: >-
    {fight: {inputs: [<stroll>, {tick: 300ms, actor: e, press: jump}, {tick: 800ms, actor: b, press: roll},
                      {tick: 800ms, actor: c, press: jump}, {tick: 200ms, actor: d, press: crouch}]}}
  shows: {type: state, state: jump}
chase:
  with: >-
    {fighter: {facing: target, think_every: 100ms, reaction_time: <0..2>00ms, policy: [
      {cast: <skill>, when: 'time > 0.35s and 1.55s > time and 1.5 > distance'},
      {move: toward_target, when: 'time > 0.35s and 1.55s > time'}]}}
  shows: {type: skill_start, cause: policy}

# Terrain
wall:
  does: "{type: projectile, frame: 2, offset: [0, 1, <0.0..2>], projectile: pebble}"
  with: >-
    {projectiles: {pebble: {speed: <speed>, range: 12, hit: {damage: 1}}},
     fight: {arena: {solids: [{kind: box, min: [-0.02, -1, -60], max: [0.02, 30, 60]}]}}}
  shows: {type: projectile_end, reason: wall}
corner:
  does: "{<swing>, reaction: {kind: back, style: shock, distance: 5, duration: 6}}, {type: hit, frame: 13, pushback: {distance: 2, duration: 3}}"
  with: >-
    {fight: {arena: {solids: [{kind: box, min: [-60, -1, 3.7], max: [60, 30, 3.75]}, {kind: box, min: [-60, -1, -2.15], max: [60, 30, -2.1]},
                              {kind: box, min: [-2.15, -1, -60], max: [-2.1, 30, 60]}]}}}
  shows: {type: rebound, surface: wall}
roof:
  with: >-
    {fight: {arena: {solids: [{kind: box, min: [-60, <2.3..2.6>, -60], max: [60, 2.65, 60]}]},
             inputs: [{tick: 200ms, actor: e, press: jump}]}}
  shows: {type: land}
step:
  with: "{fight: {inputs: [<stroll>], arena: {solids: [{kind: box, min: [-3, 0, <2.01..2.05>], max: [3, <0.1..0.28>, 2.08]}]}}}"
  shows: {type: step_up}
ledges:
  with: >-
    {fighter: {attributes: {vault_height: 1.2}},
     fight: {inputs: [{tick: 200ms, actor: e, stick: [1, <-0.2..0.2>]}, {tick: 500ms, actor: b, stick: [-1, <-0.2..0.2>]},
                      {tick: 1400ms, actor: e, stick: [0, 0]}, {tick: 1900ms, actor: b, stick: [0, 0]}],
             arena: {solids: [{kind: box, min: [2.1, 0, -3], max: [3.5, <0.4..1.2>, 5]},
                              {kind: box, min: [-3.5, 0, -3], max: [-2.1, <1.3..2>, 5], climbable: true}]}}}
  shows: {type: state, state: vault}
valley:
  does: "{<swing>, pushback: {distance: <2.0..4>, duration: 4}}"
  with: >-
    {fight: {actors: [{id: f, team: <team>, character: fighter, position: [<-5.15..-4.85>, 0.35, <-1.0..1>]}],
             arena: {solids: [{kind: ramp, rises: -x, min: [-6, 0, -4], max: [-5, <1.2..2>, 4]},
                              {kind: ramp, rises: +x, min: [-5, 0, -4], max: [-4, <1.2..2>, 4]},
                              {kind: ramp, rises: -x, min: [-4, 0, -4], max: [-2.1, 1.2, 4]},
                              {kind: heightfield, min: [2.1, 0, -4], max: [6, 2, 4], heights: [[0, 0.4, 2], [0, <0.0..2>, 1], [0, 1, 0]]}]}}}
  shows: {type: state, state: slide}
water:
  with: "{fight: {arena: {water: [{min: [-60, 0, -60], max: [60, <1.4..2>, <0.0..4>]}]}}}"
  shows: {type: state, state: swim}
crate:
  does: "{type: grab, frame: 9, select: {from: objects, within: 1.8}, offset: [0, 1, 1], duration: 10}, <blow>"
  with: >-
    {characters: {crate: {attributes: {hp: 60}, object: {breakable: <flag>, pushable: <flag>, carryable: <flag>, solid: <flag>},
                          triggers: [{on: touch, do: [{type: damage, amount: 2}]}]}},
     fight: {actors: [{id: g, character: crate, position: [<-1.6..-0.5>, 0, <2.45..2.8>]}]}}
  shows: {type: hit, target: g}

# Projectiles
shot:
  does: "{<fire>, projectile: bolt}"
  with: "{projectiles: {bolt: {speed: <speed>, range: 12, radius: <0.0..0.3>, hit: {damage: <amount>, hitstun: <0..4>}}}}"
  shows: {type: projectile_end, projectile: bolt, reason: hit}
pellets:
  does: "{<fire>, projectile: pellet, count: 3, spread: <5..40>, yaw: <1.0..5>}"
  with: "{projectiles: {pellet: {speed: <speed>, range: 8, radius: 0.1, volley: <flag>, pierce: <0..1>, hit: {damage: 8}}}}"
  shows: {type: damage, cause: projectile, base: 8}
seeker:
  does: "{<fire>, projectile: seeker}"
  with: "{projectiles: {seeker: {path: homing, turn_rate: <200..900>, speed: <speed>, range: 14, pierce: 2, bounce_range: 5, hit: {damage: 11}}}}"
  shows: {type: damage, cause: projectile, base: 11}
clash:
  does: "{type: projectile, <beat>, offset: [0, 1, 0], direction: <aim>, projectile: orb, count: 2, spread: 40}"
  with: "{projectiles: {orb: {speed: <4..20>, range: 8, radius: 0.3, end_radius: <0.3..1>, clash: 1, only_target: true, hit: {damage: 12}}}}"
  shows: {type: projectile_end, reason: clash}
bomb:
  does: "{<fire>, projectile: bomb}"
  with: >-
    {projectiles: {bomb: {path: parabola, height: <0.3..2>, speed: <8..30>, range: <2.0..4>, hit: {},
                          triggers: [{on: end, do: [{type: area, area: blast}]}]}},
     areas: {blast: {shape: {kind: sphere, radius: <1.5..3>}, hit: {damage: 13, pushback: {distance: 1, duration: 3}}}}}
  shows: {type: damage, cause: area, base: 13}

# Areas
field:
  does: "{type: area, <beat>, area: field, at: target}"
  with: "{areas: {field: {shape: {kind: sphere, radius: <1.0..3>}, duration: 22, period: 6, hit_on: period, follow: <flag>, hit: {damage: 2}}}}"
  shows: {type: damage, cause: area, base: 2}
tripwire:
  does: "{type: area, frame: 1, area: wire, offset: [0, 0, <0.8..2.5>]}"
  with: >-
    {fight: {inputs: [<stroll>]},
     areas: {wire: {shape: {kind: box, size: [5, 4, <0.05..0.3>]}, duration: 40, hit_on: [enter, exit], hit: {damage: 5}}}}
  shows: {type: damage, cause: area, base: 5}
mine:
  does: "{type: dismiss, frame: 2, area: mine}, {type: area, <beat>, area: mine, at: target}"
  with: "{areas: {mine: {shape: {kind: ring, inner: <0.0..1>, radius: 3, height: 3}, duration: <5..50>, hit_on: expire, hit: {damage: 14}}}}"
  shows: {type: damage, cause: area, base: 14}
banner:
  does: "{type: area, <beat>, area: banner}"
  with: >-
    {areas: {banner: {shape: {kind: sphere, radius: <2.0..4>}, duration: 28, follow: true, period: 8, hit_on: [spawn, period],
                      hit: {targets: allies, effects: [{type: buff, buff: inspired}]}}},
     buffs: {inspired: {duration: 11, shared: true, modifiers: [{attribute: attack, percent: 20}]}}}
  shows: {type: buff_start, buff: inspired}
aura:
  does: "{type: area, <beat>, area: gloom}"
  with: >-
    {areas: {gloom: {shape: {kind: sphere, radius: <1.5..4>}, duration: <10..40>, follow: <flag>, aura: {buff: gloomy, targets: <side>}}},
     buffs: {gloomy: {<lingering>shared: <flag>, tags: [harm], modifiers: [{attribute: strength, multiply: 0.75}]}}}
  shows: {type: buff_start, buff: gloomy}

# Buffs
poison:
  does: "{type: buff, <beat>, <victims>, buff: poison}"
  with: "{buffs: {poison: {<lasting>, period: <3..9>, damage: source.attack / 5, tags: [harm]}}}"
  shows: {type: damage, buff: poison}
mend:
  does: "{type: heal, <beat>, select: {from: allies, include_self: true, order: lowest_hp, within: 6}, amount: <amount>}, <blow>"
  shows: {type: heal}
stun:
  does: "{type: buff, <beat>, <victims>, buff: dazed}"
  with: "{buffs: {dazed: {duration: <4..15>, control: stun, tags: [harm]}}}"
  shows: {type: buff_start, buff: dazed}
root:
  does: "{type: buff, <beat>, <anyone>, buff: rooted}"
  with: "{buffs: {rooted: {<lasting>, control: root, tags: [harm]}}}"
  shows: {type: buff_start, buff: rooted}
silence:
  does: "{<swing>, effects: [{type: buff, buff: hushed}]}"
  with: "{buffs: {hushed: {duration: <4..20>, control: silence, tags: [harm]}}}"
  shows: {type: buff_start, buff: hushed}
cleanse:
  does: "{type: buff, frame: 2, <victims>, buff: hexed}, {type: remove_buff, <beat>, <anyone>, tags: [harm], stacks: <1..3>}"
  with: "{buffs: {hexed: {<lasting>, tags: [harm], modifiers: [{attribute: strength, add: -1}]}}}"
  shows: {type: buff_end, reason: removed}
might:
  does: "{type: buff, <beat>, <anyone>, buff: mighty, stacks: <1..2>}, {type: modifier, <window>, attribute: attack, add: 3}, <blow>"
  with: "{buffs: {mighty: {<lasting>, modifiers: [{attribute: strength, percent: <10..50>}, {attribute: hp, multiply: <0.8..1.2>}]}}}"
  shows: {type: buff_start, buff: mighty}
frenzy:
  does: "{type: buff, <beat>, buff: frenzied}, {type: buff, frame: 10, buff: frenzied}"
  with: "{buffs: {frenzied: {duration: <10..45>, stacking: refresh, modifiers: [{attribute: fury, add: self.fury * 0.5}]}}}"
  shows: {type: buff_refresh, buff: frenzied}
slows:
  does: "{type: buff, <beat>, <anyone>, buff: frozen}, {type: buff, <beat>, <anyone>, buff: chilled}"
  with: >-
    {buffs: {frozen: {<lasting>, group: cold, tags: [harm], modifiers: [{attribute: move_speed, set: 1}, {attribute: attack, percent: -20}]},
             chilled: {<lasting>, group: cold, tags: [harm], modifiers: [{attribute: move_speed, set: 4}, {attribute: attack, percent: -6}]}}}
  shows: {type: buff_start, buff: chilled}
ghost:
  does: "{type: buff, frame: 1, buff: ghostly}"
  with: "{buffs: {ghostly: {duration: <4..20>, modifiers: [{attribute: through_bodies, add: 1}]}}}"
  shows: {type: buff_start, buff: ghostly}
time_bomb:
  does: "{type: buff, <beat>, <victims>, buff: ticking}"
  with: >-
    {buffs: {ticking: {<lasting>, tags: [harm],
                       triggers: [{on: end, do: [{type: hit, as_source: true, shape: {kind: sphere, radius: 3}, damage: 26}]}]}}}
  shows: {type: damage, base: 26}

# Triggers and resources
thorns:
  does: "<blow>"
  with: "{fighter: {triggers: [{on: struck, cooldown: <0..2>00ms, do: [{type: damage, amount: 0.3 * event.amount}, {type: sound, name: thorns}]}]}}"
  shows: {type: sound, name: thorns}
lifesteal:
  does: "<blow>"
  with: "{fighter: {triggers: [{on: hit, do: [{type: heal, amount: 0.5 * event.amount}]}]}}"
  shows: {type: heal}
mark:
  does: "{type: buff, frame: 2, <victims>, buff: mark}, <blow>"
  with: >-
    {buffs: {mark: {duration: 40, shared: true}},
     fighter: {triggers: [{on: hit, when: 'target.has("mark")',
                           do: [{type: damage, amount: 27}, {type: remove_buff, who: target, buff: mark}, {type: sound, name: spent}]}]}}
  shows: {type: sound, name: spent}
third_hit:
  does: "{type: hit, from: 2, to: 11, every: 4, shape: <shape>, damage: 1}"
  with: >-
    {buffs: {rhythm: {duration: 60, stacking: stack}},
     fighter: {triggers: [{on: hit, do: [{type: buff, buff: rhythm, when: '2 > self.stacks("rhythm")'},
                                         {type: damage, amount: 32, when: 'self.stacks("rhythm") == 2'},
                                         {type: remove_buff, buff: rhythm, when: 'self.stacks("rhythm") == 2'}]}]}}
  shows: {type: damage, base: 32}
riposte:
  does: "<blow>"
  with: >-
    {skills: {riposte: {frames: 8, cooldown: 9s, timeline: [{type: hit, frame: 3, shape: <shape>, damage: 33}]}},
     fighter: {triggers: [{on: struck, do: [{type: cast, skill: riposte}]}]}}
  shows: {type: skill_start, skill: riposte}
drain:
  does: "{type: resource, <beat>, <victims>, resource: mana, amount: <-40..-10>}, {type: resource, <beat>, <anyone>, resource: mana, amount: <10..40>}"
  with: "{skill: {cost: {mana: <5..20>}}}"
  shows: {type: resource}
recharge:
  does: "{type: cooldown, <beat>, <anyone>, tags: [slow], reduce: <3..20>}"
  with: >-
    {skill: {cooldown: <60..120>, charges: <1..2>, tags: [slow]},
     fight: {inputs: [{tick: 800ms, actor: a, cast: one}, {tick: 1400ms, actor: a, cast: one},
                      {tick: 800ms, actor: c, cast: two}, {tick: 1400ms, actor: c, cast: two}]}}
  shows: {type: cast_refused, reason: cooldown}
cancel:
  does: "{type: link, from: 5, to: 12, button: y, skill: follow_up}"
  with: >-
    {skills: {follow_up: {frames: 10, timeline: [{type: hit, frame: 3, shape: <shape>, damage: 35}]}},
     fight: {rules: {input_buffer: 100ms}, inputs: [{tick: 400ms, actor: a, press: y}, {tick: 400ms, actor: c, press: y},
                                                    {tick: 1200ms, actor: b, press: y}, {tick: 1200ms, actor: d, press: y}]}}
  shows: {type: skill_end, reason: cancelled}
channel:
  does: "{type: loop, from: 7, to: 9, times: <2..3>}, {type: hold, frame: 13, max: <2..8>}, {type: speed, frame: 14, speed: 2}, {type: damage, frame: 8, amount: 2}"
  shows: {type: loop}
summon:
  does: "{type: summon, <beat>, character: imp, offset: [<-1.0..1>, <0..2>, <0.9..2>], duration: <10..30>}"
  with: >-
    {skills: {bite: {frames: 8, range: 2, timeline: [{type: hit, frame: 3, damage: self.attack}]}},
     characters: {imp: {radius: 0.3, attributes: {hp: 20, attack: source.attack / 4}, skills: [bite], policy: [{cast: bite}, {move: toward_target}]}}}
  shows: {type: summon}
