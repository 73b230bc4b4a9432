# The mine car's task: the middle yard after a disaster, the car, and what counts as success.
# `mine` and `mine-paper` extend this file with a reward and training settings.
format: 1
title: Mine task
summary: The middle yard, the car and the success rule that the mine's recipes share.

world:
  size: [56, 36]
  look: mine
  layout:                       # the floor; everything else is rock
    type: drawn
    roadways:                   # centre lines with widths
      main_haulage: {points: [[3, 7], [22, 6], [38, 8], [52, 6]], width: 4.5, bend: 6}
      east_ramp: {points: [[52, 6], [52, 20], [46, 29], [34, 30]], width: 3.5, bend: 4}
      return_airway: {points: [[34, 30], [22, 29], [14, 22], [13, 6.5]], width: 3, bend: 4}
      crosscut: {points: [[32, 7.2], [31, 16], [34, 22], [34, 30]], width: 2.8, bend: 3}
      chute_branch: {points: [[31, 16], [41, 19], [52, 17]], width: 3.2, bend: 3}
      siding: {points: [[16, 6.3], [19, 12], [26, 12.5], [31.3, 13]], width: 2.6, bend: 2}
      shaft_bottom: {points: [[3, 7], [4, 14]], width: 5}
      blind_heading: {points: [[18, 25.5], [12, 31.5], [3, 33]], width: 2.5, bend: 3, blind: true}
  obstacles:                    # twelve in all, anywhere that leaves a 1.2 m passage
    fallen_rock: {type: rock, count: 8, size: 0.4..2, rotation_deg: -180..180, passage: 1.2}
    mine_cars: {type: box, count: 4, length: 1.2..2, width: 0.8..1, rotation_deg: -180..180, passage: 1.2, look: metal}

vehicles:
  car:
    look: car
    body: {type: box, length: 0.58, width: 0.31}
    dynamics: {type: ackermann, max_speed: 3}   # the other defaults are the F1TENTH car's
    start: {clearance: 0.5, clear_ahead: 2}     # at rest, anywhere, facing any way
    sensors:
      lidar: {type: range, beams: 1080, group: 30, fov_deg: 270, range: 10, noise: 0.01, offset: 0.10355}
      squares: {type: visits, cells: square, side: 2, drawn: false}   # observes nothing; gives cells_visited

task:
  step: 0.05
  max_steps: 1200
  ends:
    collision: {when: contact, result: failure}
    too_slow: {when: travelled < 2.4 * time, result: failure, at: time_limit}
    circling: {when: cells_visited < 25, result: failure, at: time_limit}
    explored: {when: 1, result: success, at: time_limit}

on_import:                      # users' maps may be small
  task.ends.circling.when: cells_visited < 15
