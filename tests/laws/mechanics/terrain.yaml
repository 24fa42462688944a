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
