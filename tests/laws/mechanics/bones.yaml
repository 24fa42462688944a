# The clip has the id of the one with root motion in moving.yaml, so that the two can be one.
blade:
  does: >-
    {type: hit, from: 2, to: <6..10>, damage: 13, targets: all, max_targets: <1..3>,
     shape: {kind: capsule, bone: arm, axis: z, radius: 0.1, height: 3.5, offset: [0, 0, 2]}}
  with: >-
    {skill: {clip: leap}, clips: {leap: {frames: 3, bones: {arm: [
      {time: 0.2, position: [0.2, 1.2, 0], rotation: [0, 80, 0]}, {time: 1.2, position: [0, 1, 0.1], rotation: [10, -80, 30]}]}}}}
  shows: {type: damage, base: 13}
# The hurtbox stays within its body, so that it is never on the other side of a wall.
lean:
  does: >-
    {type: hurtbox, from: 1, to: 13, part: chest, shape: {kind: box, bone: chest, size: [0.3, 1, 0.3], offset: [0.02, 0, 0]}},
    {<swing>, damage: 6}
  with: >-
    {skill: {clip: leap}, clips: {leap: {frames: 3, bones: {chest: [
      {time: 0, position: [0, 1.3, 0], rotation: [10, 0, 0]}, {time: 3, position: [0, 0.6, 0], rotation: [0, 120, 10]}]}}}}
  shows: {type: hit, part: chest}
