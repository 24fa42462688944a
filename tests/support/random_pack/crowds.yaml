# Mass, the sideways directions and a policy's stick.
any:
  direction: [strafe_left, strafe_right]
  entry:
    - "{cast: s<0..5>, stick: <direction><when>}"
    - "{press: <button>, stick: <direction><when>}"
  agility: [", mass: <0..9>"]
