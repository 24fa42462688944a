# Motion inputs, counter-hits and scaling. a faces +z and b faces -z, and down is the button crouch.
common:
  fighter: {facing: target}
  actors: {b: [0, 0, 9]}
  skills:
    punch: {buttons: [p]}
    wave: {buttons: [p], motion: "236"}
    rise: {buttons: [p], motion: "623"}
    boom: {buttons: [k], motion: "[4]6", charge_time: 30, input_window: 10}

a quarter circle is read the way each actor faces:
  inputs: [0 a press crouch, 2 a stick 0 1, 4 a release crouch, 5 a press p,
           0 b press crouch, 2 b stick 0 -1, 4 b release crouch, 5 b press p]
  events: {skill_start .tick .actor .skill: [[5, a, wave], [5, b, wave]]}

a quarter circle backward is only the button:
  inputs: [0 a press crouch, 2 a stick 0 -1, 4 a release crouch, 5 a press p]
  events: {skill_start .skill: [punch]}

a motion must fit its window:
  inputs: [0 a press crouch, 2 a stick 0 1, 4 a release crouch, 25 a press p]
  events: {skill_start .skill: [punch]}

forward, down, down-forward:
  inputs: [0 a stick 0 1, 2 a stick 0 0, 2 a press crouch, 4 a stick 0 1, 5 a press p]
  events: {skill_start .skill: [rise]}

a charge must be held for its time:
  inputs: [0 a stick 0 -1, 30 a stick 0 1, 32 a press k, 0 b stick 0 1, 28 b stick 0 -1, 32 b press k]
  events: {skill_start .actor .skill: [[a, boom]]}

a motion is used up:
  skills: {wave: {frames: 2}}
  inputs: [0 a press crouch, 1 a stick 0 1, 2 a release crouch, 3 a press p, 4 a release p, 6 a press p]
  events: {skill_start .skill: [wave, punch]}

a motion made during a normal cancels it:
  rules: {input_buffer: 4}
  skills: {punch: {frames: 30, timeline: [{type: link, from: 10, to: 14, skill: wave}]}}
  inputs: [0 a press p, 1 a release p, 2 a press crouch, 4 a stick 0 1, 6 a release crouch, 7 a press p]
  events: {skill_start .tick .skill: [[0, punch], [9, wave]]}

a hit in startup or active frames is a counter:
  skills:
    swing: {startup: 15, active: 15, recovery: 15}
    s: [{type: hit, damage: 'if event.counter then 12 else 10'}]
  inputs: [0 b cast swing, 5 a cast s, 20 a cast s, 35 a cast s, 50 a cast s]
  events: {hit .counter: [true, true, false, false], damage .amount: [12, 12, 10, 10]}

the rules scale a combo's damage and hitstun:
  rules: {damage: raw * (1 - 0.1 * target.combo_hits), hitstun: raw - 2 * target.combo_hits}
  skill: [{type: hit, from: 1, to: 7, every: 3, damage: 100, hitstun: 20}]
  events: {damage .amount: [100, 90, 80], hit .stun: [20, 18, 16], stun_end: [22]}
