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
