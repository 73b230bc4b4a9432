# Only the end of the road pays, and random throttle never gets there.
extend: ../untuned/first/delivery-truck.yaml
task: {rewards: {progress: none}}
