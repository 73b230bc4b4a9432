# A fast bar sweeps the whole way.
extend: ../untuned/first/sparse-rover.yaml
world: {obstacles: {bar: {type: box, length: 3, width: 5, x: 7, y: 5, motion: {speed: 12, length: 6, direction_deg: 90}}}}
