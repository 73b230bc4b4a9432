# The mine car with the paper's observation, reward and algorithm, trained in the middle yard alone.
# For its comparison with a single scan: pilotage train mine-paper --set task.frames=1
extend: mine-base
title: Mine car, as published
summary: Three stacked scans, a reward for speed, and SAC with a block of updates after each episode.

vehicles:
  car:
    sensors:
      lidar: {scaling: linear}

task:
  frames: 3
  rewards:
    speed: 0.06 * speed         # 0.18 a step at full speed
    collision: -10 * contact

training:
  algorithm: sac
  steps: 200000
  worlds: 1
  hidden: [128, 128]
  batch: 128
  discount: 0.99
  learning_rate: 0.0003
  reward_unit: 1                # none of the studio's own aids
  head_starts: false
  average_steps: 0
  decay_steps: 0
  replay:
    size: 200000
    n_step: 1
    hold_steps: 1
    warmup_steps: 2000
    steps_per_update: 1
    updates: after_episode
    target_rate: 0.005
  sac: {entropy_weight: 0.05, learn_entropy_weight: false, action_layer: 1, critic_norm: false, actor_every: 1}
  log_every: 1200
  validation: {every: 20000, episodes: 32}
