# The door is narrower than the rover.
extend: ../untuned/first/sparse-rover.yaml
world: {obstacles: {south: {width: 4.85, y: 2.425}, north: {width: 4.85, y: 7.575}}}
