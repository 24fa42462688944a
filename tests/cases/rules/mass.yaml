# Bodies have a radius of 0.4 m, and run 5 m a second. `b` stands 1.5 m from `a`, so they touch
# after 0.7 m. From there on the two share the rest of the way in the inverse ratio of their masses.
common:
  duration: 120

equal bodies share a push:
  inputs: [0 a stick 0 1]
  end: {b: {position: [0, 0, 6.15]}}

a walker hardly moves a body of a hundred times its mass:
  # 9.3 m / 101
  actors: {b: {attributes: {mass: 100}}}
  inputs: [0 a stick 0 1]
  end: {a: {position: [0, 0, 0.792]}, b: {position: [0, 0, 1.592]}}

a heavy walker is hardly slowed:
  # 9.3 m * 9 / 10
  actors: {a: {attributes: {mass: 9}}}
  inputs: [0 a stick 0 1]
  end: {b: {position: [0, 0, 9.87]}}

a body of no mass moves nobody:
  actors: {a: {attributes: {mass: 0}}}
  inputs: [0 a stick 0 1]
  end: {a: {position: [0, 0, 0.7]}, b: {position: [0, 0, 1.5]}}

two bodies of no mass are equals, and a mass below 0 counts as none:
  actors: {a: {attributes: {mass: 0}}, b: {attributes: {mass: -4}}}
  inputs: [0 a stick 0 1]
  end: {b: {position: [0, 0, 6.15]}}

a buff changes the mass:
  buffs: {stone: {modifiers: [{attribute: mass, add: 2}]}}
  skill: [{type: buff, buff: stone}]
  inputs: [0 b cast s, 0 a stick 0 1]
  end: {b: {position: [0, 0, 3.825]}}

a heavy crate is slow to push:
  characters: {crate: {object: {pushable: true}, attributes: {hp: 10, mass: 4}}}
  actors: {b: [20, 0, 0], c: {character: crate, position: [0, 0, 1.5]}}
  inputs: [0 a stick 0 1]
  end: {c: {position: [0, 0, 3.36]}}

a light body does not help a walker to move a heavy one:
  # The three weigh 102, and the row closes up after 0.7 m and twice 0.7 m.
  actors: {c: {team: b, position: [0, 0, 3], attributes: {mass: 100}}}
  inputs: [0 a stick 0 1]
  end: {c: {position: [0, 0, {between: [3.05, 3.1]}]}}

a heavy walker does not crush a row of light bodies against a wall:
  # The row ends with its bodies at 3.59, 2.79 and 1.99, less what they overlap.
  arena: {solids: [{kind: box, min: [-9, 0, 4], max: [9, 3, 5]}]}
  actors: {a: {attributes: {mass: 1000}}, c: {team: b, position: [0, 0, 3]}}
  inputs: [0 a stick 0 1]
  end: {a: {position: [0, 0, {between: [1.98, 2.15]}]}, c: {position: [0, 0, 3.59]}}

a light body between two heavy ones passes the push on:
  # The heavy two share the 8.6 m that are left once the row has closed up.
  actors: {a: {attributes: {mass: 1000}}, c: {team: b, position: [0, 0, 3], attributes: {mass: 1000}}}
  inputs: [0 a stick 0 1]
  end: {c: {position: [0, 0, {between: [5.5, 7.4]}]}}

a push carries a lighter body all the way:
  skill: [{type: move, from: 1, to: 8, distance: 4.7, push: true}]
  actors: {a: {attributes: {mass: 5}}}
  end: {a: {position: [0, 0, 4.7]}, b: {position: [0, 0, 5.5]}}

a push carries a heavier body by the ratio of the masses:
  skill: [{type: move, from: 1, to: 8, distance: 4.7, push: true}]
  actors: {b: {attributes: {mass: 4}}}
  end: {a: {position: [0, 0, 1.7]}, b: {position: [0, 0, 2.5]}}

the heaviest body of a row slows a push, from the moment that the row meets it:
  # 0.7 m alone, 0.7 m with b, and a tenth of the other 3.3 m
  skill: [{type: move, from: 1, to: 8, distance: 4.7, push: true}]
  actors: {c: {team: b, position: [0, 0, 3], attributes: {mass: 10}}}
  end: {a: {position: [0, 0, 1.73]}, c: {position: [0, 0, 3.33]}}

mass does not shorten a reaction:
  skill: [{type: hit, reaction: {kind: back, distance: 3, duration: 10}}]
  actors: {b: {attributes: {mass: 6}}}
  end: {b: {position: [0, 0, 4.5]}}

a reaction can read the mass:
  skill: [{type: hit, reaction: {kind: back, distance: 3 / target.mass, duration: 10}}]
  actors: {b: {attributes: {mass: 6}}}
  end: {b: {position: [0, 0, 2]}}
