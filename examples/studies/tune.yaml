# spar balance examples/starter --study examples/studies/tune.yaml
kind: tune
scenario: duel
goal: {team: knight, win_rate: 0.5}
vary:
  /characters/knight/attributes/hp: {low: 300, high: 1100, step: 1}
