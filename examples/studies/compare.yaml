# spar balance examples/starter --study examples/studies/compare.yaml
kind: compare
scenario: duel
runs: 2000
variant:
  /skills/slash/recovery: 12
