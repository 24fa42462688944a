# spar balance examples/starter --study examples/studies/matrix.yaml
kind: matrix
scenario: duel
runs: 300
characters: [knight, pyromancer, mender]
reaction_times: [100ms, 400ms]
