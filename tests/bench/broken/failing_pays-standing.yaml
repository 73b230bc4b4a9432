# Moving costs more than the goal pays.
extend: ../untuned/first/sparse-rover.yaml
task: {rewards: {energy: -0.5 * speed, bump: -10 * contact}}
