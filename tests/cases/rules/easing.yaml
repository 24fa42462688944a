# Reactions that ease and hang. b starts at z 1.5.
an eased knock goes three quarters of its way in half its time:
  skill: [{type: hit, reaction: {kind: back, distance: 4, duration: 20, ease: out}}]
  events: {stun_end: [20], move_update: [], move_start .formula .end: [[points, [0, 0, 5.5]]]}
  ticks: {10: {b: {position: [0, 0, 4.5]}}, 20: {b: {position: [0, 0, 5.5]}}}

an eased knock covers its distance in its time at another tick rate:
  tick_rate: 144
  skill: [{type: hit, reaction: {kind: back, distance: 4, duration: 500ms, ease: out}}]
  events: {stun_end: [72]}
  ticks: {36: {b: {position: [0, 0, 4.5]}}, 72: {b: {position: [0, 0, 5.5]}}}

ease in starts slowly:
  skill: [{type: hit, reaction: {kind: back, distance: 4, duration: 20, ease: in}}]
  ticks: {10: {b: {position: [0, 0, 2.5]}}, 20: {b: {position: [0, 0, 5.5]}}}

ease in_out is slow at both ends:
  skill: [{type: hit, reaction: {kind: back, distance: 6.4, duration: 20, ease: in_out}}]
  ticks: {5: {b: {position: [0, 0, 2.5]}}, 10: {b: {position: [0, 0, 4.7]}}, 15: {b: {position: [0, 0, 6.9]}}}

ease none is even:
  skill: [{type: hit, reaction: {kind: back, distance: 4, duration: 20, ease: none}}]
  ticks: {5: {b: {position: [0, 0, 2.5]}}}

a launch hangs at its top within its duration, and drifts on meanwhile:
  skill: [{type: hit, reaction: {kind: fly, distance: 3, height: 2, duration: 30, hang: 10}}]
  events: {land: [30], stun_end: [30], move_update: []}
  ticks:
    5: {b: {position: [0, 1.5, 2]}}
    10: {b: {position: [0, 2, 2.5]}}
    20: {b: {position: [0, 2, 3.5]}}
    25: {b: {position: [0, 1.5, 4]}}
    30: {b: {position: [0, 0, 4.5]}}

without a duration the hang is added to gravity's time:
  fighter: {attributes: {gravity: 16}}
  skill: [{type: hit, reaction: {kind: fly, height: 2, hang: 12}}]
  events: {land: [72]}
  ticks: {30: {b: {position: [0, 2, 1.5]}}, 42: {b: {position: [0, 2, 1.5]}}}

a lift eases up, hangs, and then drops:
  fighter: {attributes: {gravity: 16}}
  skill: [{type: hit, reaction: {kind: rise, height: 2, duration: 30, hang: 20, ease: out}}]
  events: {land: [60]}
  ticks: {5: {b: {position: [0, 1.5, 1.5]}}, 10: {b: {position: [0, 2, 1.5]}}, 30: {b: {position: [0, 2, 1.5]}}}

an eased knock on one who lies slides it the whole distance:
  skill:
    - {type: hit, reaction: {kind: down, duration: 1, down_time: 60}}
    - {type: hit, frame: 5, reaction: {kind: back, distance: 4, duration: 20, ease: out}}
  end: {b: {position: [0, 0, 5.5]}}
