# Our recipe for the swarm. Try --set training.algorithm=ddpg, or --set vehicles.uav.count=6.
extend: swarm-base
title: UAV swarm
summary: Three drones cross a field of pillars, and each other's paths, to goals of their own. Learns with MADDPG.

vehicles:
  uav:
    sensors:
      radar: {type: range, beams: 24, fov_deg: 360, range: 25}
      neighbour: {type: nearest, of: teammates, count: 1, range: 25}
      goal_ahead: {type: formula, value: cos(heading_error), span: -1..1, mirrored: same}
      goal_left: {type: formula, value: sin(heading_error), span: -1..1, mirrored: negated}
      goal_near: {type: formula, value: "min(goal_distance, 60)", unit: m, span: 0..60, mirrored: same}

task:
  rewards:
    progress: 0.02 * (prev_goal_distance - goal_distance)
    nearness: -0.1 * max(0, 1 - clearance / 3)
    goal: success
    collision: -3 * contact

training:
  algorithm: maddpg
  team: shared                  # every UAV runs the same actor, so it suits a team of any size
  steps: 1e6
  worlds: 32
  hidden: [96, 96]
  batch: 128
  precision: bfloat16
  discount: 0.97
  learning_rate: 0.001
  decay_to: 0.03
  decay_steps: 1e6
  head_starts: false
  replay: {size: 200000, n_step: 3, hold_steps: 1, steps_per_update: 32, target_rate: 0.02, mirror: true}
  ddpg: {critic_norm: true, actor_every: 2}
  validation: {every: 100000, episodes: 300}
