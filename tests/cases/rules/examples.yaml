# The scripted scenarios of the example packs do what their descriptions and the manual say.
one slash:
  # Frame 8 at 30 fps is tick 14, and 24 frames with 2 of hitstop are 52 ticks.
  example: starter
  scenario: one_slash
  events: {damage: [14], skill_end: [52]}

the duelist shows both routes, a blink-cancel and a jump slash:
  # A follow-up starts at free, with the hitstop: 24 + 4 ticks after first_cut, 20 + 4 after
  # second_cut and 26 + 6 after lifting_cut.
  example: action
  scenario: duelist_routes
  events:
    skill_start .tick .skill: [[0, first_cut], [28, second_cut], [52, wheel_cut],
                               [140, first_cut], [168, lifting_cut], [200, crushing_cut],
                               [320, first_cut], [338, blink_step], [380, plunging_cut]]
    damage .amount: [14, 16, 24, 14, 20, 45, 14, 30]
    cast_refused: []

the rhythm chooses the follow-up:
  # free is frame 17: 32 ticks after the cast, and 4 of hitstop.
  example: action
  scenario: rhythm_combo
  events:
    skill_start .tick .skill: [[0, opening_cut], [36, quick_cut], [90, opening_cut], [126, rising_cut]]
    damage .amount: [20, 14, 14, 20, 45]

a full charge adds 90 damage:
  example: action
  scenario: charged_attack
  events:
    phase .name: [prepare, charge, attack, strike, stiff, recover, prepare, charge, attack, strike, stiff, recover]
    damage .tick .amount: [[28, 40], [228, 130]]

the whirlwind finishes its pass, at half speed:
  # Passes of 16 ticks start on tick 12. The seventh is under way on tick 120.
  example: action
  scenario: whirlwind_walk
  events: {loop: {count: 6}, skill_end: [144]}
  end: {warden: {position: [0, 0, 6]}}

the jump slash lands from both heights:
  # 4t + 15t² passes 1.7 m after 14 ticks, and 7.7 m after 36. Frame 7 is tick 24.
  example: action
  scenario: cliff_jump_slash
  events: {damage .tick .actor: [[38, from_flat], [60, from_cliff]]}
  ticks: {38: {from_flat: {airborne: null}}, 60: {from_cliff: {airborne: null}}}

blinks clear, overshoot and stop:
  example: action
  scenario: blinks_at_walls
  end: {thin: {position: [-4, 0, 6]}, medium: {position: [0, 0, 6.6]}, thick: {position: [4, 0, 2.59]}}

each skill moves its way:
  example: action
  scenario: skill_motion
  events: {damage .skill: [long_cut, shoulder_charge, knife_on_the_run]}
  ticks:
    30: {warden: {position: [0, 0, 2.4]}}
    70: {warden: {position: [2, 0, 4.4], yaw: -90}}
    130: {warden: {position: [-4, 0, 4.4]}, dummy: {position: [-4.8, 0, 4.4]}}
    170: {warden: {state: run, skill: knife_on_the_run}}

only shocks rebound:
  example: action
  scenario: every_reaction
  events:
    hit tick=8 .reaction: [back, fly, down, rise, back, fly, down, rise]
    hit tick=38 .reaction: [fall, fall]
    rebound surface=wall: {count: 3, each: {actor: {one_of: [shock_back, shock_fly, shock_down]}}}
    rebound surface=ground .actor: [shock_rise_fall, shock_fly]
    stun_end: {count: 8}

the course has every kind of terrain:
  example: action
  scenario: obstacle_course
  events:
    state state=vault: {count: 1}
    state state=crouch_walk: {count: 1}
    state state=climb: {count: 1}
    state state=swim: {count: 1}
    state state=slide: {count: 1}
    state state=dash_jump: {count: 1}
    state state=double_jump: {count: 1}
    state state=fly: {count: 1}
    state state=roll: {count: 1}
  end: {warden: {position: [0, 0, {between: [80, 80.1]}]}}

props break, move and bite:
  # The warden reaches the plate on tick 106. The dart has 2.4 m to gain on him, at 25 m/s: 5.76 ticks.
  example: action
  scenario: props_and_traps
  events:
    damage target=dummy .actor .amount: [[warden, 35], [keg, 80]]
    damage target=warden .tick .actor .amount: [[112, plate, 15]]
  end: {keg: {hp: 0}, drum: {position: [{between: [4.5, 6]}, 0, 0]}}

the trial is one combo, scaled:
  example: fighter
  scenario: combo_trial
  events:
    damage .skill .amount: [[wren.5L, 30], [wren.2M, 45], [wren.236L, 48]]
    stun_end: {count: 1}

the drill shows each defence:
  # Only the low kick hurts: 50 of 1050.
  example: fighter
  scenario: defence_drill
  events:
    hit actor=wren .skill .blocked: [[wren.5L, true], [wren.2M, false], [wren.throw, false]]
    evade .skill: [wren.5H]
    grab_end .reason: [broken]
  end: {moraine: {hp: 1000}}
