# Our recipe for the mine car. It trains on generated mines, and so drives yards and maps that it never saw.
extend: mine-base
title: Mine car
summary: Races through a wrecked coal mine on lidar alone, and then through maps that it never saw. Learns with SAC.

vehicles:
  car:
    sensors:
      lidar:
        scaling: log            # near walls matter far more than distant ones
        minima: true            # a mean of 30 beams hides a chair leg
      motion: {type: own_state} # speed, steering angle and yaw rate

task:
  rewards:
    speed: 0.1 * speed / 3
    steering: -0.03 * abs(steering) / 0.42
    nearness: -0.1 * max(0, 1 - lidar_min / 0.6)
    failure: -5 * (failure && !timeout)

curriculum:
  validate: unseen_mines
  stages:
    wide_turns:                 # the car has no reverse, so it first learns to turn round where that is easy
      set:
        world.layout: {type: generated, count: 64, seed: 1, width: 2.5..5, blind_width: 2.6..4, loops: 0.1}
        vehicles.car.start.in_blind_headings: 0.5
        task.max_steps: 200     # ten-second runs
        task.ends:
          replace: true
          collision: {when: contact, result: failure}
          stall: {when: (time > 1 && speed < 0.3) || lingering > 3, result: failure}
          survived: {when: 1, result: success, at: time_limit}
      promote: {success_rate: 0.8, window: 500}
    crowded_mines:
      set:
        world.layout: {type: generated, count: 64, seed: 2, width: 1.5..5, blind_width: 2.2..3, chambers: 0.08}
        world.obstacles.fallen_rock.count: 8..24
        world.obstacles.mine_cars.count: 4..12
        world.obstacles.props: {type: circle, count: 0..12, radius: 0.03..0.12, passage: 1}
        vehicles.car.start.in_blind_headings: 0.3
        task.max_steps: 200
        task.ends:
          replace: true
          collision: {when: contact, result: failure}
          stall: {when: (time > 1 && speed < 0.3) || lingering > 3, result: failure}
          survived: {when: 1, result: success, at: time_limit}
    unseen_mines:               # picks the best policy
      train: false
      set:
        world.layout: {type: generated, count: 32, seed: 3, width: 2.5..5, blind_width: 2.5, loops: 0.5}
    middle_yard:
      train: false

training:
  algorithm: sac
  steps: 3.2e6
  worlds: 64
  hidden: [128, 128]
  batch: 256
  precision: bfloat16
  discount: 0.985
  learning_rate: 0.002
  decay_to: 0.01
  decay_steps: 3.2e6
  replay: {size: 500000, n_step: 6, hold_steps: 1, steps_per_update: 64, target_rate: 0.02, mirror: true}
  sac: {entropy_weight: 0.01, learn_entropy_weight: false, critic_norm: true, actor_every: 2}
  log_every: 10000
  validation: {every: 800000, episodes: 256}
