format: 1
title: Untitled

world:
  size: [100, 60]
  look: water

task:
  step: 0.5
  max_steps: 300
  ends:
    collision: {when: contact, result: failure}

training:
  steps: 600000
  hidden: [64, 64]
  discount: 0.98
  decay_steps: 600000
  replay: {n_step: 5, target_rate: 0.03}
