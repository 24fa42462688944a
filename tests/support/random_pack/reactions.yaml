# Eased reactions, hops, jumps, paired moves, and the clips of one who is hit.
any:
  ease: [none, out, in, in_out]
  reaction:
    - "{kind: back, style: <style>, distance: <0.1..9>, duration: <1..15>, ease: <ease>}"
    - "{kind: fly, style: <style>, distance: <0.1..9>, height: <0.2..3>, ease: <ease>, hang: <0..9>, down_time: <0..20>}"
    - "{kind: rise, height: <0.5..3>, duration: <8..15>, ease: <ease>, hang: <1..7>}"
  manner: [", height: <0.1..2>"]
  action:
    - "type: jump, height: <0.1..2>, distance: <-3.0..4>, direction: <direction>"
    - "type: grab, select: {from: <side>, within: 3}, offset: [0, 0, 1], pair: {clip: c<0..1>, yaw: <0..180>, armor: <flag>}"
  hurtboxes:
    - ", lying_hurtboxes: [{shape: <body>}], clips: {flinch: c0, down: c1},
       hit_clips: [{side: back, clip: c1}, {for: launched, force: 3, clip: c0}]"
