# The crossing takes about 100 steps.
extend: ../untuned/first/ferry.yaml
task: {max_steps: 60}
