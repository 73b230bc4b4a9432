# Our recipe for the submarine. The world, the hull and the four stages are in uuv-base.yaml.
# To make it your own, copy this file anywhere, change it, and run: pilotage train FILE
extend: uuv-base
title: Submarine
summary: Threads rocks and moving traffic with an 11-beam sonar, learning stage by stage with Double DQN.

task:
  frames: 4                     # the last four frames show which way things move
  rewards:                      # the reward of a step is the sum of these; prev_NAME is last step's NAME
    progress: 0.003 * (prev_goal_distance - goal_distance)
    nearness: -0.05 * max(0, 1 - clearance / 10)
    goal: success
    collision: -3 * contact

curriculum:
  test: traffic                 # the whole task; the stage after it is harder still
  validate: traffic
  stages:                       # on entering a stage, a share of episodes still comes from the earlier ones
    one_rock: {mix: 0.3, fade_steps: 50000}
    five_rocks: {mix: 0.3, fade_steps: 50000}
    traffic:
      mix: 0.3
      fade_steps: 50000
      promote: {success_rate: 0.7, window: 200}
    heavy_traffic:              # near misses, which are rare with two movers, come often with five
      set: {world.obstacles.traffic.count: 5}

training:
  algorithm: dqn
  steps: 1.6e6
  worlds: 64
  hidden: [128, 128]
  batch: 256
  precision: bfloat16           # where the processor has it
  discount: 0.993
  learning_rate: 0.001
  decay_to: 0.02
  decay_steps: 1.6e6
  head_starts: false            # its stages do that work
  replay:
    size: 300000
    n_step: 12
    hold_steps: 1
    target_rate: 0.05
    steps_per_update: 64
    mirror: true                # left and right are alike, so every step teaches twice
  dqn: {double: true, dueling: true, epsilon_end: 0.02, epsilon_steps: 100000}
  validation: {every: 200000, episodes: 300}
