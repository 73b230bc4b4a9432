# The distance is in millimetres, and its span is not.
extend: ../untuned/first/sparse-submarine.yaml
vehicles: {submarine: {sensors: {distance: {value: 1000 * goal_distance, span: 0..1}}}}
