format: 1
title: Stored dinghy

world:
  size: [60, 30]
  obstacles:
    buoys: {type: circle, count: 2, radius: 1..2, x: 20..40}
    ferry: {type: box, length: 3, width: 1, x: 30, y: 26, motion: {speed: 0.2..0.5, length: 20}}
    pier: {type: polygon, points: [[25, 0], [35, 0], [30, 4]]}

vehicles:
  dinghy:
    body: {type: box, length: 2, width: 1}
    dynamics: {type: constant_speed, speed: 2, max_turn_deg: 30}
    actions: {right: {turn_deg: -20}, ahead: {turn_deg: 0}, left: {turn_deg: 20}}
    start: {x: 5..8, y: 10..20, heading_deg: -30..30}
    goal: {x: 50..54, y: 10..20, radius: 3}
    sensors:
      sonar: {type: range, beams: 7, fov_deg: 90, range: 15}
      bearing: {type: formula, value: heading_error, unit: rad}

task:
  step: 1
  max_steps: 60
  rewards: {progress: 0.02 * (prev_goal_distance - goal_distance), goal: success, collision: -contact}
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}

curriculum:
  stages:
    clear: {set: {world.obstacles.buoys.count: 0}, promote: {success_rate: 0.7, window: 50}}
    cluttered: {}

training:
  algorithm: dqn
  steps: 60000
  worlds: 4
  hidden: [12]
  batch: 64
  discount: 0.95
  learning_rate: 0.003
  replay: {size: 1000, warmup_steps: 500, steps_per_update: 4}
  dqn: {epsilon_steps: 5000}
  validation: {every: 10000, episodes: 50}
