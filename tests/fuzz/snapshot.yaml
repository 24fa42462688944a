# The fight whose snapshots the fuzzer changes. It puts every part of the state to use.
skills:
  toss:
    frames: 12
    cooldown: 40
    charges: 2
    clip: stride
    blend_out: 6
    timeline:
      - {type: grab, frame: 1, break_button: punch, break_window: 2}
      - {type: throw, frame: 6, hit: {damage: 2}, reaction: {kind: fly, style: shock, distance: 5, height: 1, down_time: 5, get_up_time: 4}}
  lunge:
    frames: 14
    clip: stride
    root_motion: true
    cooldown: 30
    cost: {mana: 2}
    markers: {branch: 5}
    combo: {button: punch, early: spin, late: spin}
    timeline:
      - {type: move, from: 2, to: 8, mode: continuous, distance: 2, track: 90}
      - {type: modifier, from: 1, to: 9, attribute: reach, add: 0.5}
      - {type: hit, from: 3, to: 10, damage: 3, hitstun: 5, hitstop: 3, pushback: {distance: 1, duration: 6}, crit: {chance: 0.3},
         shape: {kind: sphere, radius: self.reach, offset: [0, 1, 1]}, effects: [{type: buff, buff: burn}]}
  spin:
    frames: 10
    cooldown: 25
    buttons: [punch]
    motion: "6"
    timeline:
      - {type: loop, from: 2, to: 4, times: 3}
      - {type: hit, from: 2, to: 4, damage: 1, every: 2, shape: {kind: sphere, radius: 1.5}}
      - {type: hold, frame: 7, max: 5}
      - {type: hurtbox, from: 1, to: 9, shape: {kind: sphere, radius: 1}}
  volley:
    frames: 8
    cooldown: 45
    timeline:
      - {type: projectile, frame: 2, offset: [0, 1, 0], count: 2, spread: 20,
         projectile: {path: homing, speed: 4, range: 6, turn_rate: 90, volley: true, clash: 1, pierce: 1, hit: {damage: 1}}}
      - {type: projectile, frame: 2, offset: [0, 1, 0], projectile: {path: parabola, speed: 5, range: 4, height: 2, end_radius: 1}}
      - {type: projectile, frame: 3, offset: [0, 1, 0], projectile: {path: polyline, speed: 5, points: [[1, 0, 1], [0, 0, 4]]}}
      - {type: area, frame: 4, area: {duration: 20, period: 6, follow: true, hit_on: [enter, period], hit: {damage: 1},
                                      shape: {kind: sphere, radius: self.reach + 1}}}
      - {type: summon, frame: 5, character: imp, duration: 20, offset: [2, 0, 0]}
  dive:
    frames: 6
    cooldown: 50
    timeline:
      - {type: move, frame: 1, mode: instant, distance: 1}
      - {type: hold, frame: 3, fall: {speed: 2, forward: 1}}
clips:
  stride: {frames: 2, root: [[0, 0, 0], [0, 0, 0.3], [0, 0, 0.5]], root_yaw: [0, 5, 10]}
buffs:
  burn:
    duration: 30
    period: 7
    damage: 1
    absorb: 4
    stacking: stack
    modifiers: [{attribute: move_speed, percent: -10}]
    triggers: [{on: struck, cooldown: 9, do: [{type: area, area: {duration: 9, shape: {kind: sphere, radius: 1}}}]}]
characters:
  brawler:
    attributes: {hp: 200, reach: 1}
    resources: {mana: {max: 9, regen: 1}}
    skills: [toss, lunge, spin, volley, dive]
    clips: {run: stride}
    policy:
      - {cast: toss, when: distance < 2.5 and target.hp > 0}
      - {cast: volley}
      - {cast: lunge}
      - {cast: spin}
      - {move: toward_target}
  imp: {attributes: {hp: 5}, policy: [{move: toward_target}]}
  crate: {attributes: {hp: 50}, object: {pushable: true}}
scenarios:
  brawl:
    duration: 600
    arena: {solids: [{kind: box, min: [3, 0, -4], max: [4, 1, 4]}]}
    actors:
      - {id: a, character: brawler}
      - {id: b, character: brawler, position: [0, 0, 3], yaw: 180, reaction_time: 2, mistake_chance: 0.1}
      - {id: c, character: brawler, position: [-2, 0, 1], policy: []}
      - {id: d, character: crate, position: [0, 0, 5]}
    inputs:
      - {tick: 1, actor: c, stick: [0, 1]}
      - {tick: 5, actor: c, press: punch}
      - {tick: 6, actor: c, cast: lunge}
      - {tick: 60, actor: c, press: roll}
      - {tick: 110, actor: c, press: jump}
      - {tick: 120, actor: c, cast: dive}
      - {tick: 160, actor: c, cast: toss}
      - {tick: 200, actor: c, guard: true}
