# Speed pays at every step, and the goal ends that.
extend: ../untuned/first/car-park.yaml
task: {rewards: {speed: 0.01 * speed}}
