any:
  agility: [", super_armor: 1"]
  defence: ["armor, level: <1..3>"]
  stun: [", hitstun: <1..20>, armor_break: <1..2>"]
