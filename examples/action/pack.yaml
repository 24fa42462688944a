# A small action game: the duelist against five ghouls, and against a colossus. The warden's scenarios
# show one mechanism each, which docs/keyframes.md and docs/motion.md explain. Skills run at 30
# frames a second.
format: 1

clips:
  warden_idle: {description: Standing ready., fps: 30, frames: 60}
  warden_run: {description: One cycle of the run., fps: 30, frames: 20}
  warden_cut:
    description: A step and a cut. Its events are the skill's keyframes.
    fps: 30
    frames: 12
    root: [[0, 0, 0], [0, 0, 0], [0, 0, 0.02], [0, 0, 0.08], [0, 0, 0.18], [0, 0, 0.3], [0, 0, 0.37],
           [0, 0, 0.4], [0, 0, 0.4], [0, 0, 0.4], [0, 0, 0.4], [0, 0, 0.4], [0, 0, 0.4]]
    events:
      - {frame: 3, name: commit}
      - {frame: 4, name: swish}
      - {frame: 5, name: hit}
      - {frame: 7, name: hit}
      - {frame: 9, name: free}
  warden_leap:
    description: A jump slash as it is animated, over flat ground. The pose of frame 6 is held.
    fps: 15
    frames: 12
    root: [[0, 0, 0], [0, 0, 0], [0, 0.8, 0.5], [0, 1.4, 1], [0, 1.8, 1.5], [0, 2, 2], [0, 0, 2.2],
           [0, 0, 2.2], [0, 0, 2.2], [0, 0, 2.2], [0, 0, 2.2], [0, 0, 2.2], [0, 0, 2.2]]
    events: [{frame: 6, name: pose}, {frame: 7, name: hit}, {frame: 10, name: free}]
  warden_spiral:
    description: A quarter circle to the right that ends facing left.
    fps: 10
    frames: 4
    root: [[0, 0, 0], [0.8, 0, 0.15], [1.4, 0, 0.6], [1.85, 0, 1.2], [2, 0, 2]]
    root_yaw: [0, -22.5, -45, -67.5, -90]
  maul_lift: {description: The maul goes up., fps: 30, frames: 6}
  maul_tremble: {description: The maul is held overhead., fps: 30, frames: 4}
  maul_swing: {description: The maul comes down., fps: 30, frames: 4}
  maul_impact: {description: The maul meets the ground., fps: 30, frames: 2}
  maul_stuck: {description: The maul is stuck., fps: 30, frames: 8}
  maul_pull: {description: The maul is pulled free., fps: 30, frames: 10}
  warden_fling: {description: The arm alone throws a knife., fps: 30, frames: 12}

skills:
  first_cut:
    description: Opens the combo. Press again at once for the quick route, or after a beat for the heavy one.
    startup: 5
    active: 2
    recovery: 15
    buttons: [attack]
    tags: [sword]
    armor: 0
    markers: {commit: 4, branch: 10, free: 13}
    combo: {button: attack, early: second_cut, late: lifting_cut, open_for: 200ms}
    timeline:
      - {type: turn, frame: 1, when: distance < 4}
      - {type: move, during: startup, distance: 0.5}
      - {type: sound, during: active, name: blade_swish}
      - {type: hit, during: active, damage: 14, hitstun: 19, hitstop: 2,
         shape: &sword_arc {kind: sector, radius: 2, angle: 130, height: 1.2, offset: [0, 1.2, 0]}}
  second_cut:
    description: The quick route's second blow.
    startup: 4
    active: 2
    recovery: 14
    tags: [sword]
    armor: 0
    markers: {commit: 3, branch: 9, free: 11}
    combo: {button: attack, early: wheel_cut, late: wheel_cut, open_for: 200ms}
    timeline:
      - {type: turn, frame: 1, when: distance < 4}
      - {type: move, during: startup, distance: 0.4}
      - {type: sound, during: active, name: blade_swish}
      - {type: hit, during: active, damage: 16, hitstun: 16, hitstop: 2, shape: *sword_arc}
  wheel_cut:
    description: Ends the quick route, and throws back everyone around.
    startup: 6
    active: 3
    recovery: 17
    tags: [sword]
    markers: {commit: 3, free: 21}
    timeline:
      - {type: particle, during: active, name: blade_wheel, offset: [0, 1, 0], duration: 6}
      - {type: hit, during: active, damage: 24, hitstop: 3,
         shape: {kind: ring, inner: 0, radius: 2.3, height: 1.8, offset: [0, 1, 0]},
         reaction: {kind: back, style: shock, distance: 2.5, duration: 10, ease: out}}
  lifting_cut:
    description: The heavy route's second blow. It launches once in a combo, so that no juggle is endless.
    startup: 7
    active: 2
    recovery: 15
    tags: [sword]
    markers: {commit: 5, branch: 12, free: 14}
    combo: {button: attack, early: crushing_cut, late: crushing_cut, open_for: 200ms}
    timeline:
      - {type: turn, frame: 1, when: distance < 4}
      - {type: move, during: startup, distance: 0.4}
      - {type: particle, during: active, name: rising_arc, offset: [0, 1, 1], duration: 6}
      - {type: hit, during: active, damage: 20, hitstop: 3, shape: *sword_arc, filter: target.juggle_hits == 0,
         reaction: {kind: fly, distance: 0.4, height: 1.5, duration: 28, hang: 10, down_time: 8, get_up_time: 10}}
  crushing_cut:
    description: Ends the heavy route. It slams a launched enemy down, and breaks a colossus's armor.
    startup: 10
    active: 2
    recovery: 20
    tags: [sword, crushing]
    markers: {commit: 5, free: 26}
    timeline:
      - {type: move, during: startup, distance: 0.4}
      - {type: sound, during: active, name: blade_crash}
      - {type: hit, during: active, damage: 45, hitstop: 5, armor_break: 1,
         shape: {kind: box, size: [1.4, 3.4, 2.4], offset: [0, 1.7, 1.2]},
         reaction: {kind: fall, duration: 4, down_time: 24, get_up_time: 14}}
  plunging_cut:
    description: A jump slash. It holds its pose until the ground is near, from any height.
    startup: 14
    active: 2
    recovery: 16
    buttons: [leap]
    cooldown: 5s
    tags: [sword]
    markers: {commit: 3, pose: 13, free: 26}
    timeline:
      - {type: turn, frame: 1, when: distance < 8}
      - {type: jump, frame: 2, height: 1.6, distance: 6}
      - {type: hold, frame: pose, fall: {speed: 6, forward: 5, acceleration: 40, until_height: 0.2}}
      - {type: particle, during: active, name: dust_ring, duration: 8}
      - {type: hit, during: active, damage: 30, hitstop: 3, shape: {kind: sphere, radius: 2.2, offset: [0, 0, 0.5]},
         reaction: {kind: fly, style: shock, distance: 2.5, height: 0.9, down_time: 10, get_up_time: 10}}
  blink_step:
    description: A blink the way of the stick. It cancels any sword skill that has passed its wind-up.
    frames: 9
    buttons: [blink]
    cooldown: 3s
    charges: 2
    cancels: [{tags: [sword], from: commit}]
    timeline:
      - {type: particle, frame: 1, name: afterimage, duration: 8}
      - {type: invulnerable, from: 1, to: 6}
      - {type: move, frame: 2, mode: instant, direction: stick, distance: 4, overshoot: 1}

  ghoul_swipe:
    description: A slow swipe, which any blow interrupts.
    startup: 14
    active: 3
    recovery: 19
    cooldown: 2s
    tags: [ghoul_attack]
    timeline:
      - {type: turn, frame: 1}
      - {type: move, from: 10, to: 15, distance: 1.2, track: 120}
      - {type: hit, during: active, damage: 28, hitstun: 10, hitstop: 2,
         shape: {kind: sector, radius: 1.4, angle: 100, height: 1.4, offset: [0, 0.9, 0]}}
  ghoul_pounce:
    description: A crouch, and a hop that knocks down.
    startup: 18
    active: 8
    recovery: 24
    cooldown: 7s
    tags: [ghoul_attack]
    timeline:
      - {type: turn, frame: 1}
      - {type: sound, frame: 1, name: shriek}
      - {type: turn, frame: 12}
      - {type: move, from: 15, to: 26, distance: 4.5, height: 0.7}
      - {type: hit, during: active, damage: 40, hitstop: 3, shape: {kind: sphere, radius: 0.7, offset: [0, 0.7, 0.4]},
         reaction: {kind: down, distance: 1.5, duration: 8, ease: out, down_time: 8, get_up_time: 12}}

  colossus_sweep:
    description: A wide backhand. Blink through it, or back out of it.
    startup: 20
    active: 4
    recovery: 30
    cooldown: 2500ms
    tags: [colossus_attack]
    timeline:
      - {type: turn, frame: 1}
      - {type: hit, during: active, damage: 55, hitstop: 3, armor_break: 1,
         shape: {kind: sector, radius: 3.6, angle: 200, height: 2.4, offset: [0, 1.2, 0]},
         reaction: {kind: fly, style: shock, distance: 4, height: 1, down_time: 8, get_up_time: 12}}
  colossus_slam:
    description: Both fists come down on a narrow strip. Step aside. Nothing breaks its armor.
    startup: 28
    active: 3
    recovery: 40
    cooldown: 5s
    tags: [colossus_attack]
    timeline:
      - {type: turn, frame: 1}
      - {type: turn, frame: 14, max_angle: 45}
      - {type: armor, from: start, to: 31, level: 2}
      - {type: particle, during: active, name: dust_ring, offset: [0, 0, 3], duration: 12}
      - {type: hit, during: active, damage: 100, hitstop: 5, armor_break: 1,
         shape: {kind: box, size: [2, 3, 4], offset: [0, 1.5, 2.8]},
         reaction: {kind: down, distance: 1, duration: 6, down_time: 20, get_up_time: 14}}
  colossus_boulder:
    description: Hurls a rock at one who keeps away. A pillar stops it.
    startup: 22
    active: 1
    recovery: 22
    cooldown: 4s
    tags: [colossus_attack]
    timeline:
      - {type: turn, frame: 1}
      - {type: turn, frame: 20}
      - type: projectile
        during: active
        offset: [0, 1.2, 1.2]
        direction: toward_target
        projectile:
          speed: 14
          range: 30
          radius: 0.5
          hit: {damage: 45, armor_break: 1, reaction: {kind: down, distance: 2, duration: 8, down_time: 8, get_up_time: 12}}

  opening_cut:
    description: Press again early for a quick cut, or after the branch for a rising one.
    startup: 6
    active: 2
    recovery: 16
    buttons: [attack]
    markers: {commit: 4, branch: 11, free: 17}
    combo: {button: attack, early: quick_cut, late: rising_cut}
    timeline:
      - {type: sound, frame: 6, name: blade_swish}
      - {type: move, from: 3, to: 7, distance: 0.3, track: 180}
      - {type: hit, during: active, damage: 20, hitstun: 20, hitstop: 2,
         shape: &arc {kind: sector, radius: 2.2, angle: 120, height: 2, offset: [0, 1, 0]}}
  quick_cut:
    description: Two light blows. Its clip gives its length, its step and its keyframes.
    drive: action
    clip: warden_cut
    root_motion: true
    blend_in: 2
    blend_out: 4
    timeline:
      - {type: sound, frame: swish, name: blade_swish}
      - {type: hit, frame: hit, damage: 14, hitstun: 10, shape: *arc}
  rising_cut:
    description: A slower blow that launches.
    startup: 8
    active: 3
    recovery: 14
    timeline:
      - {type: particle, frame: 9, name: rising_arc}
      - {type: hit, during: active, damage: 45, hitstop: 4, shape: *arc,
         reaction: {kind: fly, distance: 2, height: 1.8, down_time: 8, get_up_time: 10}}

  charged_maul:
    description: Hold heavy to charge it, for at most a second and a half.
    buttons: [heavy]
    phases:
      - {name: prepare, frames: 6, clip: maul_lift}
      - {name: charge, frames: 4, clip: maul_tremble}
      - {name: attack, frames: 4, clip: maul_swing}
      - {name: strike, frames: 2, clip: maul_impact}
      - {name: stiff, frames: 8, clip: maul_stuck}
      - {name: recover, frames: 10, clip: maul_pull}
    markers: {commit: 11, free: 27}
    blend_in: 3
    blend_out: 5
    timeline:
      - {type: particle, frame: 7, name: gathering_light}
      - {type: hold, frame: 9, while: self.held("heavy"), max: 1500ms}
      - {type: sound, frame: 15, name: maul_crash}
      - type: hit
        from: 15
        to: 16
        shape: {kind: sphere, radius: 1.2 + skill.held / 45, offset: [0, 0.5, 1.5]}
        damage: 40 + 2 * skill.held
        hitstop: 4
        reaction: {kind: down, distance: 1 + skill.held / 15, duration: 10, down_time: 12, get_up_time: 12}

  whirlwind:
    description: Spins while special is held, for at most three seconds, and walks at half speed.
    startup: 6
    active: 8
    recovery: 10
    buttons: [special]
    layer: upper
    timeline:
      - {type: modifier, from: start, to: end, attribute: move_speed, percent: -50}
      - {type: loop, from: 7, to: 14, while: self.held("special"), duration: 3s}
      - {type: sound, frame: 7, name: blade_swish}
      - {type: hit, from: 9, to: 12, damage: 12, hitstun: 6,
         shape: {kind: ring, inner: 0.3, radius: 2.2, height: 1.5, offset: [0, 1, 0]}}

  jump_slash:
    description: Leaps by its clip, falls in one pose for as long as it takes, and strikes the ground.
    drive: action
    clip: warden_leap
    root_motion: true
    buttons: [leap]
    timeline:
      - {type: hold, frame: pose, fall: {speed: 4, forward: 2, acceleration: 30, until_height: 0.3}}
      - {type: particle, frame: hit, name: dust_ring}
      - {type: hit, frame: hit, damage: 50, shape: {kind: sphere, radius: 2.5},
         reaction: {kind: back, style: shock, distance: 2, duration: 5}}

  phase_step:
    description: A blink of 6 m, which goes up to a metre farther to clear a wall.
    frames: 10
    buttons: [utility]
    timeline:
      - {type: particle, frame: 3, name: afterimage}
      - {type: move, frame: 3, mode: instant, direction: stick, distance: 6, overshoot: 1}
  shoulder_charge:
    description: A charge that carries whoever it meets.
    startup: 4
    active: 12
    recovery: 8
    timeline:
      - {type: move, from: 5, to: 16, distance: 6, push: true}
      - {type: hit, during: active, damage: 15, hitstun: 16, shape: {kind: sphere, radius: 0.6, offset: [0, 1, 0.4]}}
  long_cut:
    description: The quick cut's step, lengthened by 0.4 m a frame without touching the clip.
    startup: 5
    active: 2
    recovery: 5
    drive: skill
    clip: warden_cut
    root_motion: true
    timeline:
      - {type: move, mode: compensatory, from: 3, to: 7, extra: 0.4}
      - {type: hit, during: active, damage: 20, hitstun: 10, shape: *arc}
  spiral_step:
    description: Circles to the flank by root motion, which also turns the warden.
    drive: action
    clip: warden_spiral
    root_motion: true
  knife_on_the_run:
    description: The arm throws while the legs go on running.
    frames: 12
    layer: upper
    clip: warden_fling
    blend_in: 2
    blend_out: 3
    timeline:
      - {type: projectile, frame: 6, offset: [0.3, 1.3, 0], direction: toward_target,
         projectile: {speed: 25, range: 20, radius: 0.1, hit: {damage: 8}}}

  knock_back:
    description: Pushes back.
    startup: 4
    active: 1
    recovery: 7
    timeline: [{type: hit, during: active, damage: 5, shape: *arc, reaction: {kind: back, distance: 3, duration: 10}}]
  knock_fly:
    description: Launches in an arc.
    startup: 4
    active: 1
    recovery: 7
    timeline: [{type: hit, during: active, damage: 5, shape: *arc,
                reaction: {kind: fly, distance: 3, height: 2, down_time: 10, get_up_time: 10}}]
  knock_down:
    description: Knocks off the feet.
    startup: 4
    active: 1
    recovery: 7
    timeline: [{type: hit, during: active, damage: 5, shape: *arc,
                reaction: {kind: down, distance: 1, duration: 8, down_time: 20, get_up_time: 15}}]
  knock_rise_and_fall:
    description: Lifts, then slams to the ground.
    frames: 30
    timeline:
      - {type: hit, frame: 5, damage: 5, shape: *arc, reaction: {kind: rise, height: 2.5, duration: 15}}
      - {type: hit, frame: 20, damage: 5, shape: &overhead {kind: sphere, radius: 1.5, offset: [0, 3, 1]},
         reaction: {kind: fall, duration: 4, down_time: 15, get_up_time: 10}}
  shock_back:
    description: Pushes away from the blast, and off a wall.
    startup: 4
    active: 1
    recovery: 7
    timeline: [{type: hit, during: active, damage: 5, shape: *arc,
                reaction: {kind: back, style: shock, distance: 7, duration: 20}}]
  shock_fly:
    description: Launches, and the victim bounces off a wall and the ground.
    startup: 4
    active: 1
    recovery: 7
    timeline: [{type: hit, during: active, damage: 5, shape: *arc,
                reaction: {kind: fly, style: shock, distance: 6, height: 2, down_time: 10, get_up_time: 10}}]
  shock_down:
    description: Knocks off the feet, away from the blast.
    startup: 4
    active: 1
    recovery: 7
    timeline: [{type: hit, during: active, damage: 5, shape: *arc,
                reaction: {kind: down, style: shock, distance: 5, duration: 14, down_time: 20, get_up_time: 15}}]
  shock_rise_and_fall:
    description: Lifts, then slams so hard that the victim bounces.
    frames: 30
    timeline:
      - {type: hit, frame: 5, damage: 5, shape: *arc, reaction: {kind: rise, style: shock, height: 2.5, duration: 15}}
      - {type: hit, frame: 20, damage: 5, shape: *overhead,
         reaction: {kind: fall, style: shock, duration: 6, rebound: 0.4, down_time: 15, get_up_time: 10}}

  pick_up:
    description: Lifts the nearest thing that can be carried.
    frames: 12
    buttons: [lift]
    when: not self.grabbing
    timeline: [{type: grab, frame: 8, select: {from: objects, within: 1.6}, offset: [0, 1.1, 0.8]}]
  hurl:
    description: Throws what the warden carries.
    frames: 14
    buttons: [lift]
    when: self.grabbing
    timeline:
      - {type: throw, frame: 6, reaction: {kind: fly, distance: 7, height: 0.4, duration: 15},
         hit: {damage: 35, hitstun: 15}}

buffs:
  colossus_steeled:
    description: Once its armor has been broken, the colossus has a level more for a while.
    duration: 8s
    modifiers: [{attribute: super_armor, add: 1}]

characters:
  duelist:
    description: A hero with a rhythm combo of three blows, a jump slash and a blink.
    display: {color: "#4f9dff"}
    attributes: {hp: 300, move_speed: 5.5, gravity: 20}
    skills: [first_cut, plunging_cut, blink_step]
    reaction_time: 200ms
    think_every: 100ms
    mistake_chance: 0.05
    policy:
      - {cast: blink_step, stick: strafe_left, when: target.using("colossus_slam") and target.phase == "startup"
                                                     and distance < 5 and chance(0.2)}
      - {cast: blink_step, stick: away_from_target, when: target.using("colossus_sweep") and target.phase == "startup"
                                                          and distance < 4 and chance(0.4)}
      - {cast: blink_step, stick: strafe_right, when: self.using("sword") and not target.stunned
           and count(enemies within 3 where target.using("ghoul_attack") and target.phase == "startup") >= 2}
      # The quick route clears a crowd. The heavy one is for a lone enemy.
      - {press: attack, when: self.using("first_cut") and (count(enemies within 3) >= 2 or skill.frame >= 10)}
      - {press: attack, when: self.using("second_cut") or self.using("lifting_cut")}
      - {cast: plunging_cut, when: distance > 4.5 and distance < 6 and chance(0.3)}
      - {move: strafe_left, when: target.using("colossus_attack") and target.phase == "startup"}
      - {cast: first_cut, when: distance < 2.2 + target.has("giant") and not self.using("sword") and target.state != "down"}
      - {move: toward_target, when: distance > 1.8 + target.has("giant") and not self.using("sword")}
  ghoul:
    description: It circles the hero, and waits while two others attack.
    display: {color: "#8fae4a"}
    height: 1.5
    attributes: {hp: 130, move_speed: 3.2, gravity: 20}
    skills: [ghoul_swipe, ghoul_pounce]
    reaction_time: 200ms
    think_every: 100ms
    mistake_chance: 0.05
    policy:
      - {cast: ghoul_swipe, when: distance < 2.4 and count(allies where target.using("ghoul_attack")) < 2}
      - {cast: ghoul_pounce, when: distance > 3 and distance < 4.8 and chance(0.1)
                                   and count(allies where target.using("ghoul_attack")) < 2}
      - {move: toward_target, when: distance > 4.5 or self.ready("ghoul_swipe")
                                    and count(allies where target.using("ghoul_attack")) < 2}
      - {move: away_from_target, when: distance < 3}
      - {move: strafe_left}
  colossus:
    description: A boss with super armor. Only the end of the heavy route floors it.
    display: {color: "#b0705a"}
    tags: [giant]
    radius: 1.1
    height: 3.6
    attributes: {hp: 900, move_speed: 2.6, super_armor: 1, mass: 30, gravity: 20}
    skills: [colossus_sweep, colossus_slam, colossus_boulder]
    triggers:
      - {on: struck, when: event.has("crushing") and not self.has("colossus_steeled"), do: [{type: buff, buff: colossus_steeled}]}
    reaction_time: 300ms
    think_every: 200ms
    policy:
      - {cast: colossus_slam, when: distance < 4.5 and chance(0.3)}
      - {cast: colossus_sweep, when: distance < 3.5 and chance(0.4)}
      - {cast: colossus_boulder, when: distance > 6.5}
      - {move: toward_target, when: distance > 2.8}
  warden:
    description: An action hero with every move in this pack.
    display: {color: "#3fb6c9"}
    attributes: {hp: 500, air_jumps: 1, vault_height: 1.2, fly_speed: 4}
    clips: {idle: warden_idle, run: warden_run}
    skills: [opening_cut, quick_cut, rising_cut, charged_maul, whirlwind, jump_slash, phase_step,
             shoulder_charge, long_cut, spiral_step, knife_on_the_run, pick_up, hurl]
  drillmaster:
    description: Shows each reaction.
    attributes: {hp: 500}
    skills: [knock_back, knock_fly, knock_down, knock_rise_and_fall,
             shock_back, shock_fly, shock_down, shock_rise_and_fall]
  straw_man:
    description: Stands there and takes it.
    display: {color: "#c9a94f"}
    attributes: {hp: 600}
  clay_urn:
    description: Breaks at a blow, and can be carried.
    attributes: {hp: 10}
    radius: 0.3
    height: 0.7
    object: {carryable: true}
  stone_drum:
    description: Cannot be broken, and slides when it is pushed.
    attributes: {hp: 1}
    radius: 0.5
    height: 1
    object: {breakable: false, pushable: true}
  dart_plate:
    description: Whoever steps on it gets a dart from the side.
    attributes: {hp: 1}
    radius: 0.2
    height: 0.4
    object: {breakable: false, solid: false}
    triggers:
      - on: touch
        cooldown: 2s
        do:
          - {type: sound, name: click}
          - {type: projectile, at: target, offset: [-3, 1, 0], yaw: 90,
             projectile: {speed: 30, range: 8, radius: 0.2, hit: {damage: 15}}}
  powder_keg:
    description: Blows up when it is broken.
    attributes: {hp: 5}
    height: 1.4
    object: {}
    triggers:
      - on: death
        do:
          - type: area
            area:
              shape: {kind: sphere, radius: 3}
              hit: {damage: 80, reaction: {kind: fly, style: shock, distance: 3, height: 1.5, down_time: 20}}

arenas:
  ruined_court:
    description: A walled court with four pillars, and a ramp up to a terrace.
    solids:
      - {kind: box, min: [-12, 0, -12], max: [12, 1.5, -11]}
      - {kind: box, min: [-12, 0, 13], max: [12, 3.5, 14]}
      - {kind: box, min: [-12, 0, -11], max: [-11, 1.5, 13]}
      - {kind: box, min: [11, 0, -11], max: [12, 1.5, 13]}
      - {kind: box, min: [-5.6, 0, -5.6], max: [-4.4, 3, -4.4]}
      - {kind: box, min: [4.4, 0, -5.6], max: [5.6, 3, -4.4]}
      - {kind: box, min: [-5.6, 0, 1.4], max: [-4.4, 3, 2.6]}
      - {kind: box, min: [4.4, 0, 1.4], max: [5.6, 3, 2.6]}
      - {kind: ramp, min: [-2, 0, 4], max: [2, 1.5, 8], rises: +z}
      - {kind: box, min: [-7, 0, 8], max: [7, 1.5, 13]}
  obstacle_run:
    description: Along +z, a step, a ramp and a drop, a hurdle, a low roof, a wall to climb, a pool and a hill.
    solids:
      - {kind: box, min: [-3, 0, 3], max: [3, 0.25, 6]}
      - {kind: ramp, min: [-3, 0, 8], max: [3, 1.5, 12], rises: +z}
      - {kind: box, min: [-3, 0, 17], max: [3, 1, 18]}
      - {kind: box, min: [-3, 1.3, 23], max: [3, 2, 25]}
      - {kind: box, min: [-3, 0, 29], max: [3, 3, 31], climbable: true}
      - {kind: ramp, min: [-3, 0, 36], max: [3, 3, 42], rises: +z}
      - {kind: ramp, min: [-3, 0, 42], max: [3, 3, 44], rises: -z}
      - {kind: heightfield, min: [-4, 0, 46], max: [4, 1, 54], heights: [[0, 0, 0], [0, 1, 0], [0, 0, 0]]}
    water:
      - {min: [-3, 0, 31], max: [3, 2.5, 42]}

rules:
  action_rules:
    description: A press that comes a little early still counts, and long combos lose their hitstun.
    input_buffer: 100ms
    hitstun: if target.combo_hits < 4 then raw else 0

scenarios:
  five_ghouls:
    description: The duelist against five ghouls, of which at most two attack at a time. Play it live.
    duration: 90s
    arena: ruined_court
    rules: action_rules
    actors:
      - {id: duelist, character: duelist, position: [0, 0, -6]}
      - {id: ghoul_1, team: ghouls, character: ghoul, position: [-7, 0, 4], yaw: 180}
      - {id: ghoul_2, team: ghouls, character: ghoul, position: [7, 0, 4], yaw: 180}
      - {id: ghoul_3, team: ghouls, character: ghoul, position: [0, 0, 2], yaw: 180}
      - {id: ghoul_4, team: ghouls, character: ghoul, position: [-3, 1.5, 10], yaw: 180}
      - {id: ghoul_5, team: ghouls, character: ghoul, position: [3, 1.5, 10], yaw: 180}
  the_colossus:
    description: The duelist against a boss that does not flinch. Play it live.
    duration: 120s
    arena: ruined_court
    rules: action_rules
    actors:
      - {id: duelist, character: duelist, position: [-2, 0, -8]}
      - {id: colossus, team: giants, character: colossus, position: [0, 0, 2], yaw: 180}
  duelist_routes:
    description: The quick route, the heavy route, a cut that a blink cancels, and a jump slash.
    duration: 8500ms
    rules: action_rules
    actors:
      - {id: duelist, character: duelist, policy: []}
      - {id: dummy, character: straw_man, position: [0, 0, 1.8], yaw: 180}
    inputs:
      - {tick: 0, actor: duelist, press: attack}
      - {tick: 12, actor: duelist, press: attack}
      - {tick: 40, actor: duelist, press: attack}
      - {tick: 110, actor: duelist, stick: [0, 1]}
      - {tick: 128, actor: duelist, stick: [0, 0]}
      - {tick: 140, actor: duelist, press: attack}
      - {tick: 166, actor: duelist, press: attack}
      - {tick: 190, actor: duelist, press: attack}
      - {tick: 320, actor: duelist, press: attack}
      - {tick: 338, actor: duelist, stick: [0, -1]}
      - {tick: 338, actor: duelist, press: blink}
      - {tick: 346, actor: duelist, stick: [0, 0]}
      - {tick: 380, actor: duelist, press: leap}
  rhythm_combo:
    description: The same two presses twice. The quick rhythm gives a quick cut, and the slow one a launcher.
    duration: 5s
    actors:
      - {id: warden, character: warden}
      - {id: dummy, character: straw_man, position: [0, 0, 2], yaw: 180}
    inputs:
      - {tick: 0, actor: warden, press: attack}
      - {tick: 4, actor: warden, release: attack}
      - {tick: 12, actor: warden, press: attack}
      - {tick: 16, actor: warden, release: attack}
      - {tick: 90, actor: warden, press: attack}
      - {tick: 94, actor: warden, release: attack}
      - {tick: 118, actor: warden, press: attack}
      - {tick: 122, actor: warden, release: attack}
  charged_attack:
    description: A tap of the maul, then a full charge, through six phases with a clip each.
    duration: 6s
    actors:
      - {id: warden, character: warden}
      - {id: dummy, character: straw_man, position: [0, 0, 1.8], yaw: 180}
    inputs:
      - {tick: 0, actor: warden, press: heavy}
      - {tick: 4, actor: warden, release: heavy}
      - {tick: 110, actor: warden, press: heavy}
      - {tick: 240, actor: warden, release: heavy}
  whirlwind_walk:
    description: The warden spins between three dummies until the button is let go.
    duration: 3500ms
    actors:
      - {id: warden, character: warden}
      - {id: dummy_1, team: dummies, character: straw_man, position: [1.3, 0, 1.5], yaw: 180}
      - {id: dummy_2, team: dummies, character: straw_man, position: [-1.3, 0, 3], yaw: 180}
      - {id: dummy_3, team: dummies, character: straw_man, position: [1.3, 0, 4.5], yaw: 180}
    inputs:
      - {tick: 0, actor: warden, press: special}
      - {tick: 0, actor: warden, stick: [0, 1]}
      - {tick: 120, actor: warden, release: special}
      - {tick: 144, actor: warden, stick: [0, 0]}
  cliff_jump_slash:
    description: One skill from flat ground and from a cliff of 6 m. Only the held pose differs.
    duration: 3s
    arena:
      solids: [{kind: box, min: [2, 0, -4], max: [8, 6, 0.5]}]
    actors:
      - {id: from_cliff, team: wardens, character: warden, position: [5, 6, 0]}
      - {id: from_flat, team: wardens, character: warden, position: [-3, 0, 0]}
      - {id: dummy_1, team: dummies, character: straw_man, position: [5, 0, 5], yaw: 180}
      - {id: dummy_2, team: dummies, character: straw_man, position: [-3, 0, 4.5], yaw: 180}
    inputs:
      - {tick: 0, actor: from_cliff, press: leap}
      - {tick: 0, actor: from_flat, press: leap}
  blinks_at_walls:
    description: One blink clears a thin wall, one overshoots a thicker one, and one stops at a thick one.
    duration: 1s
    arena:
      solids:
        - {kind: box, min: [-6, 0, 3], max: [-2.5, 3, 3.5]}
        - {kind: box, min: [-1.5, 0, 3], max: [1.5, 3, 6.2]}
        - {kind: box, min: [2.5, 0, 3], max: [6, 3, 9]}
    actors:
      - {id: thin, team: wardens, character: warden, position: [-4, 0, 0]}
      - {id: medium, team: wardens, character: warden, position: [0, 0, 0]}
      - {id: thick, team: wardens, character: warden, position: [4, 0, 0]}
    inputs:
      - {tick: 10, actor: thin, cast: phase_step}
      - {tick: 10, actor: medium, cast: phase_step}
      - {tick: 10, actor: thick, cast: phase_step}
  skill_motion:
    description: A lengthened step, a circling step, a charge that pushes, and a throw on the run.
    duration: 4s
    actors:
      - {id: warden, character: warden}
      - {id: dummy, character: straw_man, position: [0, 0, 4.4], yaw: 180}
    inputs:
      - {tick: 0, actor: warden, cast: long_cut}
      - {tick: 40, actor: warden, cast: spiral_step}
      - {tick: 80, actor: warden, cast: shoulder_charge}
      - {tick: 140, actor: warden, stick: [0, -1]}
      - {tick: 160, actor: warden, cast: knife_on_the_run}
      - {tick: 200, actor: warden, stick: [0, 0]}
  every_reaction:
    description: Back, fly, down, rise and fall, as a knock on the left and as a shock on the right.
    duration: 4s
    arena:
      solids: [{kind: box, min: [0, 0, 6], max: [16, 5, 7]}]
    actors:
      - {id: master_1, team: masters, character: drillmaster, position: [-14, 0, 0]}
      - {id: master_2, team: masters, character: drillmaster, position: [-10, 0, 0]}
      - {id: master_3, team: masters, character: drillmaster, position: [-6, 0, 0]}
      - {id: master_4, team: masters, character: drillmaster, position: [-2, 0, 0]}
      - {id: master_5, team: masters, character: drillmaster, position: [2, 0, 0]}
      - {id: master_6, team: masters, character: drillmaster, position: [6, 0, 0]}
      - {id: master_7, team: masters, character: drillmaster, position: [10, 0, 0]}
      - {id: master_8, team: masters, character: drillmaster, position: [14, 0, 0]}
      - {id: knock_back, team: dummies, character: straw_man, position: [-14, 0, 1.5], yaw: 180}
      - {id: knock_fly, team: dummies, character: straw_man, position: [-10, 0, 1.5], yaw: 180}
      - {id: knock_down, team: dummies, character: straw_man, position: [-6, 0, 1.5], yaw: 180}
      - {id: knock_rise_fall, team: dummies, character: straw_man, position: [-2, 0, 1.5], yaw: 180}
      - {id: shock_back, team: dummies, character: straw_man, position: [2, 0, 1.5], yaw: 180}
      - {id: shock_fly, team: dummies, character: straw_man, position: [6, 0, 1.5], yaw: 180}
      - {id: shock_down, team: dummies, character: straw_man, position: [10, 0, 1.5], yaw: 180}
      - {id: shock_rise_fall, team: dummies, character: straw_man, position: [14, 0, 1.5], yaw: 180}
    inputs:
      - {tick: 0, actor: master_1, cast: knock_back}
      - {tick: 0, actor: master_2, cast: knock_fly}
      - {tick: 0, actor: master_3, cast: knock_down}
      - {tick: 0, actor: master_4, cast: knock_rise_and_fall}
      - {tick: 0, actor: master_5, cast: shock_back}
      - {tick: 0, actor: master_6, cast: shock_fly}
      - {tick: 0, actor: master_7, cast: shock_down}
      - {tick: 0, actor: master_8, cast: shock_rise_and_fall}
  obstacle_course:
    description: A policy runs the course, and ends with a dash jump, a double jump, a glide and a roll.
    duration: 20s
    arena: obstacle_run
    actors:
      - id: warden
        character: warden
        policy:
          - {press: crouch, when: self.position.z > 21.5 and self.position.z < 25}
          - {release: crouch, when: self.position.z > 25.5}
          - {press: sprint, when: self.position.z > 54 and self.position.z < 56}
          - {press: jump, when: self.position.z > 58 and self.position.z < 59}
          - {release: jump, when: self.position.z > 60 and self.position.z < 61 or self.position.z > 65}
          - {press: jump, when: self.position.z > 63 and self.position.z < 64}
          - {release: sprint, when: self.position.z > 65}
          - {press: fly, when: self.position.z > 67 and self.position.z < 68}
          - {release: fly, when: self.position.z > 71}
          - {press: roll, when: self.position.z > 77 and self.position.z < 78}
          - {move: facing, when: self.position.z < 78}
  props_and_traps:
    description: The warden hurls an urn, treads on a plate, shoves a drum and sets off a keg with a knife.
    duration: 6s
    actors:
      - {id: warden, character: warden}
      - {id: dummy, character: straw_man, position: [0, 0, 7], yaw: 180}
      - {id: urn, character: clay_urn, position: [0, 0, 1.2]}
      - {id: plate, character: dart_plate, position: [2, 0, 0]}
      - {id: drum, character: stone_drum, position: [4, 0, 0]}
      - {id: keg, character: powder_keg, position: [1.5, 0, 8]}
    inputs:
      - {tick: 0, actor: warden, cast: pick_up}
      - {tick: 40, actor: warden, cast: hurl}
      - {tick: 90, actor: warden, stick: [1, 0]}
      - {tick: 150, actor: warden, stick: [0, 0]}
      - {tick: 170, actor: warden, target: keg}
      - {tick: 170, actor: warden, cast: knife_on_the_run}
