# Resolved by Pilotage 0.1.0, with every default written in.
name: scenario
format: 1
title: Stored dinghy
world:
  size: [60, 30]
  obstacles:
    buoys:
      type: circle
      count: 2
      radius: 1..2
      x: 20..40
      across: 0
      rotation_deg: 0
      passage: 0
      look: rock
    ferry:
      type: box
      length: 3
      width: 1
      x: 30
      y: 26
      motion:
        speed: 0.2..0.5
        length: 20
        direction_deg: 0
        phase: 0..1
      count: 1
      across: 0
      rotation_deg: 0
      passage: 0
      look: rock
    pier:
      type: polygon
      points: [[25, 0], [35, 0], [30, 4]]
      count: 1
      across: 0
      rotation_deg: 0
      passage: 0
      look: rock
  origin: [0, 0]
  walled: true
  look: plain
vehicles:
  dinghy:
    body:
      type: box
      length: 2
      width: 1
      height: 0
    dynamics:
      type: constant_speed
      speed: 2
      max_turn_deg: 30
    actions:
      right:
        turn_deg: -20
      ahead:
        turn_deg: 0
      left:
        turn_deg: 20
    start:
      x: 5..8
      y: 10..20
      heading_deg: -30..30
      clearance: 0
      height: 0
      rooms: []
      clear_ahead: 0
      in_blind_headings: 0
    goal:
      x: 50..54
      y: 10..20
      radius: 3
      clearance: 0
      height: 0
      rooms: []
      shuffled: false
    sensors:
      sonar:
        type: range
        beams: 7
        fov_deg: 90
        range: 15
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
        unit: rad
        span: -1..1
        mirrored: unknown
    count: 1
    look: plain
    clearance_reach: 20
    action_delay: 0
    sensor_delay: 0
    sensor_noise: 0
task:
  step: 1
  max_steps: 60
  rewards:
    progress: 0.02 * (prev_goal_distance - goal_distance)
    goal: success
    collision: -contact
  ends:
    collision:
      when: contact
      result: failure
      at: any_step
      ends: vehicle
    goal:
      when: arrived
      result: success
      at: any_step
      ends: vehicle
  use_actions: true
  frames: 1
  shared_reward: false
  report: {}
curriculum:
  stages:
    clear:
      set:
        world:
          obstacles:
            buoys:
              count: 0
      promote:
        success_rate: 0.7
        window: 50
        steps: 0
      train: true
      mix: 0
      fade_steps: 0
    cluttered:
      train: true
      mix: 0
      fade_steps: 0
  order: []
  test: ""
  validate: ""
training:
  algorithm: dqn
  steps: 60000
  worlds: 4
  hidden: [12]
  batch: 64
  discount: 0.95
  learning_rate: 0.003
  replay:
    size: 1000
    warmup_steps: 500
    steps_per_update: 4
    kind: uniform
    n_step: 3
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
  dqn:
    epsilon_steps: 5000
    double: true
    dueling: true
    epsilon_start: 1
    epsilon_end: 0.02
  validation:
    every: 10000
    episodes: 50
  seed: 0
  log_every: 5000
  milestone_every: 500000
  decay_to: 0.1
  decay_steps: 0
  max_gradient_norm: 0
  activation: relu
  team: shared
  curiosity:
    strength: 0
    width: 128
    features: 32
    batch: 512
    learning_rate: 0.0003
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
summary: ""
