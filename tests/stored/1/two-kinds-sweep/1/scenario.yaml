# Resolved by Pilotage 0.2.0, with every default written in.
name: two-kinds
world:
  size: [12, 8]
  origin: [0, 0]
  walled: true
  look: plain
  obstacles: {}
vehicles:
  robot:
    body:
      type: circle
      radius: 0.2
      height: 0
    dynamics:
      type: differential
      max_speed: 1
      track: 0.3
      acceleration: 2
      max_turn_rate_deg: 120
      max_reverse: 0
    start:
      x: 1..2
      y: 2..3
      heading_deg: -40..40
      clearance: 0
      height: 0
      rooms: []
      clear_ahead: 0
      in_blind_headings: 0
    goal:
      x: 6..7
      y: 2..3
      radius: 0.5
      clearance: 0
      height: 0
      rooms: []
      shuffled: false
    sensors:
      lidar:
        type: range
        beams: 3
        range: 4
        fov_deg: 100
        group: 1
        offset: 0
        noise: 0
        dropout: 0
        turns: true
        scaling: nearness
        minima: false
      bearing:
        type: formula
        value: heading_error
        span: -3..3
        unit: ""
        mirrored: unknown
    count: 1
    look: plain
    clearance_reach: 20
    action_delay: 0
    sensor_delay: 0
    sensor_noise: 0
    actions: {}
  cart:
    body:
      type: circle
      radius: 0.2
      height: 0
    dynamics:
      type: differential
      max_speed: 2
      track: 0.3
      acceleration: 2
      max_turn_rate_deg: 120
      max_reverse: 0
    start:
      x: 1..2
      y: 5..6
      heading_deg: -40..40
      clearance: 0
      height: 0
      rooms: []
      clear_ahead: 0
      in_blind_headings: 0
    goal:
      x: 6..7
      y: 5..6
      radius: 0.5
      clearance: 0
      height: 0
      rooms: []
      shuffled: false
    sensors:
      way:
        type: formula
        value: heading_error
        span: -2..2
        unit: ""
        mirrored: unknown
    count: 1
    look: plain
    clearance_reach: 20
    action_delay: 0
    sensor_delay: 0
    sensor_noise: 0
    actions: {}
task:
  max_steps: 200
  rewards:
    progress: prev_goal_distance - goal_distance
    goal: success
  ends:
    hit:
      when: contact
      result: failure
      at: any_step
      ends: vehicle
    goal:
      when: arrived
      result: success
      at: any_step
      ends: vehicle
  step: 0.1
  frames: 1
  use_actions: true
  shared_reward: false
  report: {}
training:
  steps: 60000
  hidden: [16, 16]
  worlds: 8
  log_every: 20000
  replay:
    size: 1000
    warmup_steps: 500
    kind: uniform
    n_step: 3
    steps_per_update: 32
    updates: every_step
    target_rate: 0.01
    mirror: false
    recent:
      decay: 0.99
      age: episodes
      exponent: 0.4
      limit: 10
      pool_size: 10000
      pool_share: 0.25
      tolerance: 0.2
      admits: agreeing
    prioritised:
      exponent: 0.6
      correction: 0.4
  seed: 0
  milestone_every: 500000
  validation:
    every: 100000
    episodes: 100
  algorithm: sac
  batch: 256
  discount: 0.99
  learning_rate: 0.001
  decay_to: 0.1
  decay_steps: 0
  max_gradient_norm: 0
  activation: relu
  team: shared
  precision: float32
  curiosity:
    strength: 0
    width: 128
    features: 32
    batch: 512
    learning_rate: 0.0003
  dqn:
    double: true
    dueling: true
    epsilon_start: 1
    epsilon_end: 0.02
    epsilon_steps: 100000
  sac:
    entropy_weight: 0.05
    learn_entropy_weight: true
    target_entropy: -1
    value_network: false
    actor_every: 1
    action_layer: 0
    critic_norm: false
  ppo:
    rollout: 64
    epochs: 4
    clip: 0.2
    lambda: 0.95
    entropy_weight: 0.01
    entropy_decay_to: 0.1
    deviation: 0.5
    scale_rewards: true
    memory: 0
    sequence: 16
  ddpg:
    noise_start: 0.3
    noise_end: 0.1
    noise_steps: 200000
    twin_critics: false
    actor_every: 1
    target_noise: 0
    action_layer: 0
    critic_norm: true
format: 1
title: two-kinds
summary: ""
curriculum:
  stages: {}
  order: []
  test: ""
  validate: ""
