hang:
  does: "{<swing>, damage: 1, reaction: {kind: fly, style: <style>, distance: <0.5..5>, height: <0.3..2>, ease: out, hang: <1..8>, <lying>}}"
  shows: {type: state, state: launched}
hop:
  does: "{<run>, height: <0.3..0.8>}"
  shows: {type: state, state: jump}
skill_jump:
  does: "{type: jump, <beat>, height: <0.3..1.5>, distance: <-2.0..3>, direction: <way>}"
  shows: {type: state, state: jump}
paired_move:
  does: "{type: grab, <beat>, offset: [0.1, 0, 1], pair: {clip: hoisted, yaw: <150..210>, armor: <flag>}}"
  with: "{clips: {hoisted: {frames: 2, root: [[0, 0, 0], [<-0.3..0.3>, <0.0..1>, 0], [0, 0, <-1.0..0>]], root_yaw: [0, <-30..30>, 0]}}}"
  shows: {type: grab_start}
killing_launch:
  does: "{<swing>, max_targets: 1, damage: 2000, reaction: {kind: fly, style: <style>, distance: <1.0..5>, height: <0.3..2>}}"
  shows: {type: state, state: dead}
