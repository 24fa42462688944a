shot:
  does: "{<fire>, projectile: bolt}"
  with: "{projectiles: {bolt: {speed: <speed>, range: 12, radius: <0.0..0.3>, hit: {damage: <amount>, hitstun: <0..4>}}}}"
  shows: {type: projectile_end, projectile: bolt, reason: hit}
pellets:
  does: "{<fire>, projectile: pellet, count: 3, spread: <5..40>, yaw: <1.0..5>}"
  with: "{projectiles: {pellet: {speed: <speed>, range: 8, radius: 0.1, volley: <flag>, pierce: <0..1>, hit: {damage: 8}}}}"
  shows: {type: damage, cause: projectile, base: 8}
seeker:
  does: "{<fire>, projectile: seeker}"
  with: "{projectiles: {seeker: {path: homing, turn_rate: <200..900>, speed: <speed>, range: 14, pierce: 2, bounce_range: 5, hit: {damage: 11}}}}"
  shows: {type: damage, cause: projectile, base: 11}
clash:
  does: "{type: projectile, <beat>, offset: [0, 1, 0], direction: <aim>, projectile: orb, count: 2, spread: 40}"
  with: "{projectiles: {orb: {speed: <4..20>, range: 8, radius: 0.3, end_radius: <0.3..1>, clash: 1, only_target: true, hit: {damage: 12}}}}"
  shows: {type: projectile_end, reason: clash}
bomb:
  does: "{<fire>, projectile: bomb}"
  with: >-
    {projectiles: {bomb: {path: parabola, height: <0.3..2>, speed: <8..30>, range: <2.0..4>, hit: {},
                          triggers: [{on: end, do: [{type: area, area: blast}]}]}},
     areas: {blast: {shape: {kind: sphere, radius: <1.5..3>}, hit: {damage: 13, pushback: {distance: 1, duration: 3}}}}}
  shows: {type: damage, cause: area, base: 13}
