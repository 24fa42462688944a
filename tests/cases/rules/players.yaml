# Levels of play, and bots without weights, which choose at random. tests/unit/bots_test.c has more.
common:
  skills: {s: {frames: 1, cooldown: 60s}, tell: {frames: 99}}

# `b` begins its skill on tick 60, and shows it from tick 61. The answer comes with the first thought
# that sees that, and up to the level's spread later. `a` has its character's level, and `c` its own.
an expert answers within 16 ticks:
  duration: 120
  characters: {monk: {attributes: {hp: 1}, skills: [s], player_level: expert, mistake_chance: 0,
                      policy: &answer [{cast: s, when: target.using("tell")}]}}
  actors: {a: {character: monk}, c: {team: a, position: [0, 0, -1], player_level: expert, mistake_chance: 0, policy: *answer}}
  inputs: [60 b cast tell]
  events: {skill_start skill=s .tick: [{between: [75, 76]}, {between: [75, 76]}]}

an average player answers within 21 ticks:
  duration: 120
  characters: {monk: {attributes: {hp: 1}, skills: [s], player_level: average, mistake_chance: 0,
                      policy: *answer}}
  actors: {a: {character: monk}, c: {team: a, position: [0, 0, -1], player_level: average, mistake_chance: 0, policy: *answer}}
  inputs: [60 b cast tell]
  events: {skill_start skill=s .tick: [{between: [78, 81]}, {between: [78, 81]}]}

a beginner answers within 36 ticks:
  duration: 120
  characters: {monk: {attributes: {hp: 1}, skills: [s], player_level: beginner, mistake_chance: 0,
                      policy: *answer}}
  actors: {a: {character: monk}, c: {team: a, position: [0, 0, -1], player_level: beginner, mistake_chance: 0, policy: *answer}}
  inputs: [60 b cast tell]
  events: {skill_start skill=s .tick: [{between: [90, 96]}, {between: [90, 96]}]}

a field of its own replaces that part of a level:
  duration: 120
  fighter: {player_level: beginner, think_every: 1, mistake_chance: 0}
  actors: {a: {policy: *answer}}
  inputs: [60 b cast tell]
  events: {skill_start actor=a: [82]}

an actor's level replaces all of its character's timing:
  duration: 120
  fighter: {reaction_time: 50, think_every: 40}
  actors: {a: {player_level: expert, mistake_chance: 0, policy: *answer}}
  inputs: [60 b cast tell]
  events: {skill_start actor=a .tick: [{between: [75, 76]}]}

an actor's bot plays in place of the policy beside it:
  duration: 300
  bots: &restless {restless: {sees: [], does: [stand, "cast:s"]}}
  characters: {monk: {attributes: {hp: 1}, skills: [s]}}
  actors: {a: {character: monk, bot: restless, policy: [{cast: s}]}}
  inputs: []
  events: {skill_start .cause: [bot]}

a character's bot plays unless its actor has a policy:
  duration: 300
  bots: *restless
  characters: {monk: {attributes: {hp: 1}, skills: [s], bot: restless}}
  actors: {a: {character: monk}, b: {character: monk, policy: [{cast: s}]}}
  inputs: []
  events: {skill_start actor=a .cause: [bot], skill_start actor=b .cause: [policy]}

scripted input comes before a bot:
  duration: 300
  bots: *restless
  characters: {monk: {attributes: {hp: 1}, skills: [s], bot: restless, reaction_time: 0}}
  actors: {a: {character: monk}}
  inputs: [0 a cast s]
  events: {skill_start .tick .cause: [[0, input]]}
