# Our recipe for the indoor search. Each of its aids has a switch:
#   --set training.curiosity.strength=0.0001          curiosity on
#   --set training.ppo.memory=64                      recurrent memory on
#   --set vehicles.uav.sensors.hexagons.observe=nothing --set task.rewards.discovery=none     hexagon counts off
extend: search-base
title: Indoor search
summary: A drone combs twelve cabins for a hidden target, over and under obstacles. Learns with PPO and visit counts.

vehicles:
  uav:
    sensors:
      rays: {beams: 17, scaling: log}
      hexagons: {observe: around}
      stay: {type: formula, value: "min(lingering, 10)", unit: s, span: 0..10}
      # Not observed: how far the UAV is from a height that passes this half's obstacle, the duct or the crate.
      off_level: {type: signal, value: "x < 17 ? max(0, height - 0.9) : max(0, 2.1 - height)"}
task:
  rewards:
    discovery: 0.1 * (columns_visited - prev_columns_visited)
    step: -0.002
    dawdling: -0.02 * (lingering > 3)
    approach: 0.1 * target_seen * prev_target_seen * (prev_goal_distance - goal_distance)
    level: -0.03 * off_level + 0.5 * (prev_off_level - off_level)
    found: 4 * success
    failure: -2 * failure

curriculum:
  stages:
    anywhere:
      set:
        vehicles.uav.start: {x: none, y: none, height: 0.5..2.5, clearance: 0.5}
        task.max_steps: 400
      promote: {steps: 5e6}
    from_the_dock: {mix: 0.5}

training:
  algorithm: ppo
  steps: 20e6
  worlds: 256
  hidden: [96, 96]
  batch: 2048
  precision: bfloat16
  discount: 0.995
  learning_rate: 0.002
  decay_to: 0.03
  decay_steps: 20e6
  max_gradient_norm: 1
  head_starts: false            # finding the target is the task
  ppo: {rollout: 64, epochs: 2, entropy_weight: 0.02, entropy_decay_to: 0.02}
  log_every: 50000
  milestone_every: 5e6
  validation: {every: 2e6, episodes: 300}
