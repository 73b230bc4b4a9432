# The convoy with the paper's reward and settings, on whole routes. Where the paper gives no number, it is ours.
# For its comparison, add --set training.replay.kind=uniform or recent.
extend: convoy-base
title: Convoy, as published
summary: The paper's reward, SAC with a value network, and recent dual replay, trained on whole routes.

vehicles:
  truck:
    sensors:
      position: {type: formula, value: route_position, unit: m, span: 0..10000}
      spacing: {type: formula, value: gap, unit: m, span: 10..20}
      speed_limit: {type: formula, value: limit, unit: m/s, span: 0..17}
      obstacle: {type: formula, value: obstacle_distance, unit: m, span: 0..150}
      climb: {type: formula, value: next_limit_distance, unit: m, span: 0..150}
      warned: {type: signal, value: obstacle_distance < 150 || next_limit < limit}

task:
  rewards:
    arrival: 100 * success
    gap: "gap < 10 || gap > 20 ? -100 : 1 - ((gap - 15) / 5)^2"
    energy: -(energy - prev_energy) / 1e5
    speed: -abs(speed - limit) / limit
    braking: warned * max(0, prev_speed - speed)
    stopped: 100 * (cleared - prev_cleared)
    slowed: 100 * (limit < prev_limit && speed <= limit)
  emergency:
    when: warned

training:
  algorithm: sac
  team: joint
  steps: 2e6
  worlds: 8
  hidden: [64, 64]
  batch: 512
  discount: 0.99
  learning_rate: 0.001
  reward_unit: 1                # none of the studio's own aids
  head_starts: false
  average_steps: 0
  decay_steps: 0
  replay:
    kind: recent_dual
    size: 1e6
    n_step: 1
    hold_steps: 1
    steps_per_update: 8
    target_rate: 0.001
    recent: {decay: 0.99, pool_size: 10000, admits: both}
  sac: {value_network: true, entropy_weight: 0.2, learn_entropy_weight: false, critic_norm: false, actor_every: 1}
  log_every: 10000
  validation: {every: 100000, episodes: 16}
