# The submarine's task: its world, its vehicle, and what counts as success.
# `uuv` and `uuv-paper` extend this file with a reward and training settings.
#
# Lengths are in metres and times in seconds; x runs right and y up. Keys that end in _deg take degrees.
# A value written low..high is drawn afresh for every episode.
format: 1
title: Submarine task
summary: The world, the hull and the success rule that the submarine's recipes share.

world:
  size: [300, 200]              # the border is a wall
  look: water
  obstacles:                    # names are yours; a stage or --set reaches a part by its name
    reef:                       # the first one always lies on the route
      type: circle
      radius: 8..16
      along: 0.25..0.8          # share of the way from the start to the goal
      across: -5..5             # to the left of that line
    rocks:
      count: 2
      type: circle
      radius: 8..16
      along: 0.25..0.8
      across: -35..35
    traffic:
      count: 2
      type: circle
      radius: 6
      look: metal
      along: 0.3..0.75
      motion:                   # back and forth, roughly square to the route
        speed: 0.4..1.0
        length: 120
        direction_deg: 60..120

vehicles:
  submarine:
    look: submarine
    body: {type: box, length: 10, width: 4}
    dynamics: {type: constant_speed, speed: 2, max_turn_deg: 30}
    actions:                    # each step turns at once, then moves 2 m
      hard_right: {turn_deg: -30}
      right: {turn_deg: -15}
      ahead: {turn_deg: 0}
      left: {turn_deg: 15}
      hard_left: {turn_deg: 30}
    start: {x: 15..35, y: 40..160, heading_deg: -60..60}
    goal: {x: 260..285, y: 40..160, radius: 8}
    sensors:                    # one frame of observation: 11 ranges, then the heading error
      sonar: {type: range, beams: 11, fov_deg: 100, range: 60}
      bearing: {type: formula, value: heading_error, unit: rad, span: -1..1, mirrored: negated}

task:
  step: 1
  max_steps: 999
  ends:                         # formulas over signals; the first that holds ends the episode
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}

# A stage is this document with a few values changed. The last one changes nothing, and is the test.
curriculum:
  stages:
    open_water:
      set:
        world.obstacles.reef.count: 0
        world.obstacles.rocks.count: 0
        world.obstacles.traffic.count: 0
      promote: {success_rate: 0.9, window: 200}
    one_rock:
      set:
        world.obstacles.rocks.count: 0
        world.obstacles.traffic.count: 0
      promote: {success_rate: 0.8, window: 200}
    five_rocks:
      set:
        world.obstacles.rocks.count: 4
        world.obstacles.traffic.count: 0
      promote: {success_rate: 0.7, window: 200}
    traffic: {}
