# An example: four trucks on a winding mountain road in the rain. Each runs the same policy, on what it senses itself.
extend: convoy
title: Convoy on a wet road
summary: Four trucks share one policy on a winding road with slow bends, a descent and poor grip.

world:
  origin: [-100, -150]
  size: [1900, 700]
  route:
    points: [[0, 0], [500, 0], [700, 300], [450, 450], [1000, 480], [1150, 50], [1700, 150]]
    bend: 120
    speed_limit: 13.888889      # 50 km/h
    grip: 0.35
    zones:
      climb: {from: 450, to: 1250, grade: 0.05, speed_limit: 8.333333}
      descent: {from: 1650, to: 2050, grade: -0.05, speed_limit: 11.111111, grip: 0.3}
    obstacles: {count: 2, spacing: 100}

vehicles:
  truck:
    count: 4
    sensors:
      leading: {type: formula, value: place == 0, span: 0..1}
      behind: {type: formula, value: rear_gap, unit: m, span: 12..18}
      falling_behind: {type: formula, value: rear_gap_rate, unit: m/s, span: -1.5..1.5}

task:
  max_steps: 2000
  shared_reward: false

curriculum:
  stages:
    stretches:
      set:
        world.route.start.at: 0..2300

training:
  team: shared
  batch: 128
