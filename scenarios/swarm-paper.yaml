# The swarm with the paper's observation and settings. Where the paper gives no number, it is ours.
# For its comparison: pilotage train swarm-paper --set training.algorithm=ddpg
extend: swarm-base
title: UAV swarm, as published
summary: An actor and a critic for each UAV, observing offsets to the goal, the others and the nearest obstacles.

vehicles:
  uav:
    sensors:
      east: {type: formula, value: x, unit: m, span: 0..200}
      north: {type: formula, value: y, unit: m, span: 0..200}
      goal_ahead: {type: formula, value: goal_distance * cos(heading_error), unit: m, span: -100..100}
      goal_left: {type: formula, value: goal_distance * sin(heading_error), unit: m, span: -100..100}
      others: {type: nearest, of: teammates, count: 2, range: 25}
      obstacles: {type: nearest, of: obstacles, count: 5, range: 25}

task:
  rewards:
    distance: -0.001 * goal_distance
    nearness: -0.1 * max(0, 1 - clearance / 5)
    goal: 10 * success
    collision: -10 * contact

training:
  algorithm: maddpg
  team: each
  steps: 1.5e6
  worlds: 16
  hidden: [64, 64]
  batch: 1024
  discount: 0.95
  learning_rate: 0.001
  reward_unit: 1                # none of the studio's own aids
  head_starts: false
  average_steps: 0
  decay_steps: 0
  replay: {size: 1e6, n_step: 1, hold_steps: 1, steps_per_update: 32, target_rate: 0.01}
  validation: {every: 100000, episodes: 200}
