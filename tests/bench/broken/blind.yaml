# The car has no range sensor.
extend: ../untuned/first/car-park.yaml
world: {obstacles: {bollards: {count: 16, radius: 0.6..1}}}
vehicles: {car: {sensors: {lidar: none}}}
