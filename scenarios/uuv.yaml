# Our recipe for the submarine. The world, the hull and the four stages are in uuv-base.yaml.
# To make it your own, copy this file anywhere, change it, and run: pilotage train FILE
extend: uuv-base
title: Submarine
summary: Threads rocks and moving traffic with an 11-beam sonar, learning stage by stage with Double DQN.

task:
  frames: 4                     # the last four frames show which way things move
  rewards:                      # the reward of a step is the sum of these; prev_NAME is last step's NAME
    progress: 0.003 * (prev_goal_distance - goal_distance)
    goal: success
    collision: -3 * contact

curriculum:
  stages:                       # on entering a stage, a share of episodes still comes from the earlier ones
    one_rock: {mix: 0.3, fade_steps: 50000}
    five_rocks: {mix: 0.3, fade_steps: 50000}
    traffic: {mix: 0.3, fade_steps: 100000}

training:
  algorithm: dqn
  steps: 2.4e6
  worlds: 64
  hidden: [128, 128]
  batch: 256
  discount: 0.985
  learning_rate: 0.001
  decay_to: 0.02
  decay_steps: 2.4e6
  replay:
    size: 300000
    n_step: 12
    target_rate: 0.05
    steps_per_update: 64
    mirror: true                # left and right are alike, so every step teaches twice
  dqn: {double: true, dueling: true, epsilon_end: 0.02, epsilon_steps: 100000}
  validation: {every: 200000, episodes: 400}
