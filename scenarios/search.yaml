# Our recipe for the indoor search. Each of its aids has a switch:
#   --set training.curiosity.strength=0.02            curiosity on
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
      # Not observed: it only pays for nearing each obstacle at a height that passes it, and takes that back on leaving.
      lined_up:
        type: signal
        value: >-
          (abs(x - 33) < 1.5 && abs(y - 24) < 3.5) * min(height, 2.1) +
          (abs(x - 12) < 1.5 && abs(y - 13.5) < 3.5) * (3 - max(height, 0.9))

task:
  rewards:
    discovery: 0.1 * (columns_visited - prev_columns_visited)
    step: -0.002
    dawdling: -0.02 * (lingering > 3)
    approach: 0.1 * target_seen * prev_target_seen * (prev_goal_distance - goal_distance)
    lining_up: 0.4 * (lined_up - prev_lined_up)
    found: 4 * success
    failure: -2 * failure

curriculum:
  # The first two stages pass at once, and live on in the mix of the others. Taught one after the other, the first
  # would train the UAV out of ever trying what the second needs.
  stages:
    under_the_duct:
      set:
        vehicles.uav.start: {x: 11..13, y: 10..18, height: 0.5..2.5, clearance: 0.5}
        vehicles.uav.goal.rooms: [workshop]
        task.max_steps: 120
      promote: {steps: 1}
    over_the_crate:
      set:
        vehicles.uav.start: {x: 32..34, y: 20..28, height: 0.5..2.5, clearance: 0.5}
        vehicles.uav.goal.rooms: [laboratory, garden]
        task.max_steps: 120
      promote: {steps: 1}
    anywhere:
      set:
        vehicles.uav.start: {x: none, y: none, height: 0.5..2.5, clearance: 0.5}
        task.max_steps: 400
      mix: 0.7
      promote: {steps: 5e6}
    from_the_dock: {mix: 0.5}

training:
  algorithm: ppo
  steps: 20e6
  worlds: 256
  hidden: [96, 96]
  batch: 2048
  discount: 0.995
  learning_rate: 0.002
  decay_to: 0.03
  decay_steps: 20e6
  max_gradient_norm: 1
  ppo: {rollout: 64, epochs: 2, entropy_weight: 0.02, entropy_decay_to: 0.02}
  log_every: 50000
  milestone_every: 5e6
  validation: {every: 2e6, episodes: 300}
