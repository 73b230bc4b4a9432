# The submarine with the paper's observation, reward and algorithm. Where the paper gives no number, it is ours.
extend: uuv-base
title: Submarine, as published
summary: One frame of sonar, the paper's reward, and one-step Double DQN over the same four stages.

task:
  frames: 1
  rewards:
    on_course: 0.1 * (abs(heading_error) <= 10 * deg)
    step: -0.01
    near: -0.1 * (clearance < 10)
    goal: 10 * success
    collision: -10 * contact

curriculum:
  stages:                       # "easy samples dominate early, hard ones late"
    one_rock: {mix: 0.5, fade_steps: 100000}
    five_rocks: {mix: 0.5, fade_steps: 100000}
    traffic: {mix: 0.5, fade_steps: 200000}

training:
  algorithm: dqn
  steps: 3e6
  worlds: 16
  hidden: [128, 128]
  batch: 128
  discount: 0.95
  learning_rate: 0.001
  decay_steps: 3e6
  reward_unit: 1                # none of the studio's own aids
  head_starts: false
  average_steps: 0
  replay: {size: 500000, n_step: 1, hold_steps: 1, steps_per_update: 16, target_rate: 0.01}
  dqn: {double: true, dueling: false, epsilon_end: 0.05, epsilon_steps: 100000}
  validation: {every: 200000, episodes: 200}
