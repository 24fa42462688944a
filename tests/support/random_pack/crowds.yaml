# Mass, the sideways directions, a policy's stick, paths and sight.
any:
  direction: [strafe_left, strafe_right]
  entry:
    - "{cast: s<0..5>, stick: <direction><when>}"
    - "{press: <button>, stick: <direction><when>}"
    - "{move: <errand>, find_path: <flag><when>}"
    - "{move: aim, aim: <landmark>}"
    - "{cast: s<0..5>, when: in_sight}"
  landmark: ["[<-7.0..7>, <0.0..3>, <-7.0..7>]"]
  errand: [toward_target, away_from_target]
  agility: [", mass: <0..9>"]
