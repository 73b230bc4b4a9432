# Every step costs so much that running aground at once is best.
extend: ../untuned/first/glider.yaml
task: {rewards: {fuel: -1e4}}
