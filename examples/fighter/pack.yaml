# Two fighting-game characters at 60 frames a second, on a stage along x. Directions are written as
# on a keypad, for one who faces right: 236 is down, down-forward, forward.
format: 1

rules:
  versus:
    description: Lows need a crouching guard and overheads a standing one. Combos scale, and counters pay.
    blocks: >-
      target.stamina > 0 and not target.airborne and
      (if target.crouching then not event.has("overhead") else not event.has("low"))
    damage: raw * max(0.4, 1 - 0.1 * target.combo_hits) * (if event.counter then 1.2 else 1)
    hitstun: raw + (if event.counter then 2 else 0) - target.juggle_hits
    input_buffer: 4
    timeout: most_hp

arenas:
  rooftop:
    description: A strip of 10 m with a corner at each end.
    solids:
      - {kind: box, min: [-6, 0, -2], max: [-5, 4, 2]}
      - {kind: box, min: [5, 0, -2], max: [6, 4, 2]}

skills:
  # Wren keeps her distance with a projectile, and punishes with an uppercut.
  wren.5L:
    description: A jab, +4 on hit and -1 on block. It chains into the low kick.
    fps: 60
    startup: 3
    active: 3
    recovery: 7
    buttons: [light]
    tags: [strike]
    timeline:
      - {type: hit, during: active, damage: 30, hitstun: 14, blockstun: 9, hitstop: 8,
         shape: {kind: box, size: [0.4, 0.6, 0.7], offset: [0, 1.15, 0.6]},
         pushback: &nudge {distance: 0.2, duration: 6}, block_pushback: &shove {distance: 0.35, duration: 8}}
      - {type: link, from: 4, to: 9, skill: wren.2M, outcome: [hit, block]}
  wren.2M:
    description: A long low kick that cancels into specials and the super.
    fps: 60
    startup: 7
    active: 3
    recovery: 17
    buttons: [medium]
    tags: [strike, low]
    timeline:
      - {type: hurtbox, from: 6, to: 20, hurtboxes: [
          {shape: {kind: capsule, radius: 0.4, height: 1.1, offset: [0, 0.55, 0]}},
          {part: leg, shape: {kind: box, size: [0.3, 0.3, 0.9], offset: [0, 0.2, 0.8]}}]}
      - {type: hit, during: active, damage: 50, hitstun: 21, blockstun: 15, hitstop: 9,
         shape: {kind: box, size: [0.4, 0.3, 1.1], offset: [0, 0.2, 0.85]}, pushback: *nudge, block_pushback: *shove}
      - {type: link, from: 8, to: 13, skill: wren.236L, outcome: [hit, block]}
      - {type: link, from: 8, to: 13, skill: wren.236236H, outcome: [hit]}
  wren.5H:
    description: A slow axe kick that must be blocked standing.
    fps: 60
    startup: 19
    active: 3
    recovery: 17
    buttons: [heavy]
    tags: [strike, overhead]
    timeline:
      - {type: move, from: 6, to: 19, distance: 0.5}
      - {type: hit, during: active, damage: 80, hitstun: 24, blockstun: 16, hitstop: 11,
         shape: {kind: box, size: [0.4, 1.4, 0.8], offset: [0, 1.1, 0.7]}, pushback: *nudge, block_pushback: *shove}
  wren.236L:
    description: Gale Ring, a projectile.
    fps: 60
    startup: 12
    active: 1
    recovery: 31
    buttons: [light]
    motion: "236"
    tags: [special]
    timeline:
      - {type: sound, frame: 12, name: gale_ring}
      - {type: projectile, during: active, projectile: gale_ring, offset: [0, 0.9, 0.6]}
  wren.623H:
    description: Updraft, an uppercut that no strike stops as it starts, and that is wide open on block.
    fps: 60
    startup: 5
    active: 8
    recovery: 36
    buttons: [heavy]
    motion: "623"
    tags: [strike, special]
    timeline:
      - {type: invulnerable, from: 1, to: 9, tags: [strike, projectile]}
      - {type: move, from: 3, to: 9, distance: 0.4}
      - {type: hit, during: active, damage: 110, chip: 15, blockstun: 18, hitstop: 12,
         shape: {kind: box, size: [0.5, 2.2, 0.8], offset: [0, 1.6, 0.55]}, block_pushback: *nudge,
         reaction: {kind: fly, distance: 1.5, height: 1.6, duration: 38, down_time: 10, get_up_time: 20}}
  wren.236236H:
    description: Eye of the Storm, her super. Five blows, for a full meter.
    fps: 60
    startup: 7
    active: 21
    recovery: 40
    buttons: [heavy]
    motion: "236236"
    input_window: 30
    cost: {meter: 100}
    tags: [strike, super]
    timeline:
      - {type: particle, frame: 1, name: super_flash}
      - {type: invulnerable, from: 1, to: 10}
      - {type: move, from: 3, to: 26, distance: 2.4, push: true}
      - {type: hit, from: 8, to: 23, every: 4, damage: 50, chip: 8, hitstun: 20, blockstun: 14,
         shape: &storm {kind: sphere, radius: 0.7, offset: [0, 1, 0.6]}}
      - {type: hit, from: 27, to: 28, damage: 130, chip: 15, blockstun: 14, hitstop: 16, shape: *storm,
         reaction: {kind: fly, style: shock, distance: 3, height: 1.2, duration: 30, down_time: 15, get_up_time: 20}}
  wren.throw:
    description: A throw. It beats a guard, and the victim breaks it by pressing throw in time.
    fps: 60
    startup: 4
    active: 3
    recovery: 25
    buttons: [throw]
    tags: [throw]
    timeline:
      - {type: hit, during: active, unblockable: true, when: not target.stunned and not target.airborne,
         shape: &clinch {kind: box, size: [0.4, 1, 0.4], offset: [0, 0.7, 0.5]},
         effects: [{type: grab, offset: [0, 0.2, 0.8], break_button: throw, break_window: 16}]}
      - {type: damage, frame: 28, amount: 120, when: self.grabbing}
      - {type: throw, frame: 29, reaction: {kind: fly, distance: 1.6, height: 0.6, duration: 20, down_time: 10, get_up_time: 20}}

  # Moraine walks through pokes, charges in, and grabs.
  moraine.5L:
    description: A chop, +3 on hit and -2 on block. It chains into the backhand.
    fps: 60
    startup: 4
    active: 3
    recovery: 9
    buttons: [light]
    tags: [strike]
    timeline:
      - {type: hit, during: active, damage: 40, hitstun: 15, blockstun: 10, hitstop: 8,
         shape: {kind: box, size: [0.4, 0.7, 0.8], offset: [0, 1.2, 0.7]}, pushback: *nudge, block_pushback: *shove}
      - {type: link, from: 5, to: 10, skill: moraine.5M, outcome: [hit, block]}
  moraine.5M:
    description: A backhand that cancels into the charge and the super.
    fps: 60
    startup: 8
    active: 4
    recovery: 17
    buttons: [medium]
    tags: [strike]
    timeline:
      - {type: hit, during: active, damage: 65, hitstun: 23, blockstun: 17, hitstop: 10,
         shape: {kind: box, size: [0.5, 0.8, 1.1], offset: [0, 1.1, 0.9]}, pushback: *nudge, block_pushback: *shove}
      - {type: link, from: 9, to: 15, skill: moraine.46M, outcome: [hit, block]}
      - {type: link, from: 9, to: 15, skill: moraine.236236H, outcome: [hit]}
  moraine.2H:
    description: A sweep that knocks down, and is -12 on block.
    fps: 60
    startup: 11
    active: 3
    recovery: 25
    buttons: [heavy]
    tags: [strike, low]
    timeline:
      - {type: hit, during: active, damage: 90, blockstun: 16, hitstop: 11,
         shape: {kind: box, size: [0.5, 0.3, 1.3], offset: [0, 0.2, 1]}, block_pushback: *shove,
         reaction: {kind: down, distance: 0.6, duration: 14, down_time: 14, get_up_time: 20}}
  moraine.46M:
    description: Rockslide. Hold back, then forward, for a charge that shrugs off projectiles.
    fps: 60
    startup: 11
    active: 14
    recovery: 19
    buttons: [medium]
    motion: "[4]6"
    charge_time: 40
    tags: [strike, special]
    timeline:
      - {type: armor, from: 4, to: 25, tags: [projectile]}
      - {type: move, from: 8, to: 25, distance: 3}
      - {type: hit, during: active, damage: 95, chip: 15, blockstun: 22, hitstop: 12,
         shape: {kind: box, size: [0.6, 1.4, 0.6], offset: [0, 1, 0.6]}, block_pushback: *shove,
         reaction: {kind: down, distance: 1.6, duration: 18, down_time: 10, get_up_time: 20}}
  moraine.63214L:
    description: Millstone, a command throw that cannot be broken.
    fps: 60
    startup: 7
    active: 3
    recovery: 45
    buttons: [light]
    motion: "63214"
    input_window: 24
    tags: [throw, special]
    timeline:
      - {type: hit, during: active, unblockable: true, when: not target.stunned and not target.airborne,
         shape: {kind: box, size: [0.5, 1, 0.7], offset: [0, 0.7, 0.7]}, effects: [{type: grab, offset: [0, 1, 0.9]}]}
      - {type: damage, frame: 44, amount: 170, when: self.grabbing}
      - {type: throw, frame: 45, reaction: {kind: fall, distance: 1.5, duration: 8, down_time: 20, get_up_time: 20}}
  moraine.236236H:
    description: Avalanche, his super. One armored blow, for a full meter.
    fps: 60
    startup: 10
    active: 6
    recovery: 44
    buttons: [heavy]
    motion: "236236"
    input_window: 30
    cost: {meter: 100}
    tags: [strike, super]
    timeline:
      - {type: particle, frame: 1, name: super_flash}
      - {type: armor, from: 1, to: 16}
      - {type: move, from: 4, to: 14, distance: 1.6}
      - {type: hit, during: active, damage: 280, chip: 50, blockstun: 20, hitstop: 20,
         shape: {kind: sphere, radius: 0.9, offset: [0, 1, 0.8]},
         reaction: {kind: down, style: shock, distance: 4, duration: 30, down_time: 15, get_up_time: 20}}
  moraine.throw:
    description: A throw. It beats a guard, and the victim breaks it by pressing throw in time.
    fps: 60
    startup: 4
    active: 3
    recovery: 25
    buttons: [throw]
    tags: [throw]
    timeline:
      - {type: hit, during: active, unblockable: true, when: not target.stunned and not target.airborne,
         shape: *clinch, effects: [{type: grab, offset: [0, 0.4, 0.9], break_button: throw, break_window: 16}]}
      - {type: damage, frame: 28, amount: 130, when: self.grabbing}
      - {type: throw, frame: 29, reaction: {kind: fly, distance: 1.2, height: 0.5, duration: 20, down_time: 10, get_up_time: 20}}

  parry:
    description: Turns a strike or a projectile aside, gains meter, and recovers at once. A throw beats it.
    fps: 60
    active: 10
    recovery: 24
    buttons: [parry]
    timeline:
      - {type: invulnerable, from: 1, to: 10, tags: [strike, projectile]}
      - type: trigger
        from: 1
        to: 10
        on: evade
        do:
          - {type: hit, hitstun: 24, when: event.has("strike")}
          - {type: resource, resource: meter, amount: 15}
          - {type: cast, skill: parry_success}
  parry_success:
    description: The moment after a parry, still out of reach.
    fps: 60
    frames: 12
    after: [parry]
    timeline:
      - {type: sound, frame: 1, name: parry_chime}
      - {type: invulnerable, from: 1, to: 12}

projectiles:
  gale_ring:
    description: Wren's projectile. Two of them cancel out.
    fps: 60
    speed: 7
    range: 10
    radius: 0.25
    clash: 1
    hit: {damage: 60, chip: 10, hitstun: 28, blockstun: 24, hitstop: 8, tags: [projectile],
          pushback: *shove, block_pushback: *shove}

characters:
  wren:
    description: Quick and light, with a projectile and an uppercut.
    display: {color: "#4fb3e8"}
    facing: target
    height: 1.7
    attributes: {hp: 1000, move_speed: 2.6, jump_height: 1.5, gravity: 28, air_control: 0, crouch_factor: 0, roll_distance: 0}
    resources: &gauges
      meter: {max: 100, start: 0}
      stamina: {max: 100, regen: 6}
    triggers: &gauge_rules
      - {on: hit, when: not event.has("super"), do: [{type: resource, resource: meter, amount: 9}]}
      - {on: blocked, do: [{type: resource, resource: meter, amount: 4}]}
      - {on: struck, do: [{type: resource, resource: meter, amount: 4}]}
      - {on: block, do: [{type: resource, resource: stamina, amount: -14}]}
    skills: [wren.236236H, wren.623H, wren.236L, wren.5L, wren.2M, wren.5H, wren.throw, parry, parry_success]
    reaction_time: 12
    think_every: 3
    mistake_chance: 0.02
    policy:
      - {release: throw}
      - {press: throw, when: self.state == "grabbed" and chance(0.1)}
      - {cast: wren.236236H, when: self.using("wren.2M")}
      - {cast: wren.236L, when: self.using("wren.2M")}
      - {cast: wren.2M, when: self.using("wren.5L")}
      - {cast: wren.2M, when: distance < 1.7 and target.phase == "recovery" and not target.using("strike")}
      - {cast: parry, when: target.using("moraine.46M") and distance > 1.5 and chance(0.2)}
      - {guard: true, when: target.using("strike") and chance(0.8)}
      - {cast: wren.623H, when: distance < 1.2 and chance(0.04)}
      - {cast: wren.throw, when: distance < 1.1 and chance(0.15)}
      - {cast: wren.5L, when: distance < 1.35 and chance(0.3)}
      - {cast: wren.5H, when: distance < 1.8 and target.crouching and chance(0.2)}
      - {cast: wren.2M, when: distance < 1.8 and chance(0.15)}
      - {cast: wren.236L, when: distance > 2.6 and chance(0.15)}
      - {press: crouch, when: distance < 2 and chance(0.1)}
      - {release: crouch, when: distance > 2 or chance(0.1)}
      - {guard: true, when: distance < 2 and chance(0.7)}
      - {move: toward_target, when: time % 3s < 1.2s}
      - {move: away_from_target, when: distance < 3}
  moraine:
    description: Slow and heavy, with a charge and a command throw.
    display: {color: "#b0764a"}
    facing: target
    radius: 0.45
    height: 2
    attributes: {hp: 1050, move_speed: 2, jump_height: 1.3, gravity: 28, air_control: 0, crouch_factor: 0, roll_distance: 0}
    resources: *gauges
    triggers: *gauge_rules
    skills: [moraine.236236H, moraine.63214L, moraine.46M, moraine.5L, moraine.5M, moraine.2H, moraine.throw,
             parry, parry_success]
    reaction_time: 12
    think_every: 3
    mistake_chance: 0.02
    policy:
      - {release: throw}
      - {press: throw, when: self.state == "grabbed" and chance(0.1)}
      - {cast: moraine.236236H, when: self.using("moraine.5M")}
      - {cast: moraine.46M, when: self.using("moraine.5M") and chance(0.5)}
      - {cast: moraine.5M, when: self.using("moraine.5L")}
      - {cast: moraine.5M, when: distance < 1.8 and target.using("wren.623H") and target.phase == "recovery"}
      - {cast: moraine.46M, when: target.using("wren.236L") and distance < 3.8 and chance(0.1)}
      - {cast: parry, when: target.using("wren.5H") and chance(0.3)}
      - {guard: true, when: target.using("strike") or target.using("wren.236L")}
      - {cast: moraine.63214L, when: distance < 1.4 and target.guarding and chance(0.08)}
      - {cast: moraine.throw, when: distance < 1.05 and chance(0.1)}
      - {cast: moraine.5L, when: distance < 1.5 and chance(0.25)}
      - {cast: moraine.5M, when: distance < 1.85 and chance(0.1)}
      - {cast: moraine.2H, when: distance < 2 and chance(0.05)}
      - {press: crouch, when: distance < 1.9 and chance(0.1)}
      - {release: crouch, when: distance > 1.9 or chance(0.1)}
      - {guard: true, when: distance < 1.9 and chance(0.6)}
      - {move: toward_target}

scenarios:
  round_one:
    description: A round between two players who react in a fifth of a second, and guess the rest.
    rules: versus
    arena: rooftop
    duration: 99s
    actors:
      - {id: wren, character: wren, position: [-1.5, 0, 0], yaw: 90}
      - {id: moraine, character: moraine, position: [1.5, 0, 0], yaw: 270}
  combo_trial:
    description: By stick and buttons alone, a jab, a low kick and a quarter circle into Gale Ring.
    rules: versus
    arena: rooftop
    duration: 2500ms
    actors:
      - {id: wren, character: wren, position: [-0.5, 0, 0], yaw: 90, policy: []}
      - {id: moraine, character: moraine, position: [0.5, 0, 0], yaw: 270, policy: []}
    inputs:
      - {tick: 0, actor: wren, press: light}
      - {tick: 2, actor: wren, release: light}
      - {tick: 8, actor: wren, press: medium}
      - {tick: 10, actor: wren, release: medium}
      - {tick: 18, actor: wren, press: crouch}
      - {tick: 21, actor: wren, stick: [1, 0]}
      - {tick: 24, actor: wren, release: crouch}
      - {tick: 26, actor: wren, press: light}
      - {tick: 28, actor: wren, stick: [0, 0]}
  defence_drill:
    description: Moraine blocks a jab, is hit by a low, parries an overhead and breaks a throw.
    rules: versus
    arena: rooftop
    duration: 5s
    actors:
      - {id: wren, character: wren, position: [-0.5, 0, 0], yaw: 90, policy: []}
      - {id: moraine, character: moraine, position: [0.5, 0, 0], yaw: 270, policy: []}
    inputs:
      - {tick: 0, actor: moraine, guard: true}
      - {tick: 5, actor: wren, cast: wren.5L}
      - {tick: 45, actor: wren, cast: wren.2M}
      - {tick: 100, actor: wren, cast: wren.5H}
      - {tick: 115, actor: moraine, press: parry}
      - {tick: 160, actor: wren, stick: [1, 0]}
      - {tick: 170, actor: wren, stick: [0, 0]}
      - {tick: 200, actor: wren, cast: wren.throw}
      - {tick: 212, actor: moraine, press: throw}
