# spar balance examples/starter --study examples/studies/sweep.yaml
kind: sweep
scenario: duel
runs: 500
vary:
  /characters/knight/attributes/attack: [42, 46, 50]
  /skills/slash/recovery: [12, 14]
