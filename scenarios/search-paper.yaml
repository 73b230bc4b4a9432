# The indoor search with the paper's observation, reward and settings. Where the paper gives no number, it is ours.
extend: search-base
title: Indoor search, as published
summary: The paper's hexagon rewards and curiosity, with PPO on two layers of 512.

vehicles:
  uav:
    sensors:
      motion: {type: own_state}

task:
  rewards:
    first_entry: 0.0001 * (cell_visits == 0)
    revisit: -0.01 * (cell_visits > 0)
    step: -0.0005
    found: 4 * success
    failure: -1 * failure

training:
  algorithm: ppo
  steps: 1e6
  worlds: 16
  hidden: [512, 512]
  batch: 128
  discount: 0.99
  learning_rate: 0.0003
  decay_to: 0
  decay_steps: 1e6
  reward_unit: 1                # none of the studio's own aids
  head_starts: false
  average_steps: 0
  ppo: {rollout: 128, epochs: 3, clip: 0.2, entropy_weight: 0.005, scale_rewards: false, memory: 0}
  curiosity: {strength: 0.02, width: 256, features: 256, batch: 128}
  validation: {every: 100000, episodes: 100}
