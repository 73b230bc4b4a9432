# A small example: a robot on two wheels crosses a cluttered store room to a goal.
format: 1
title: Rover
summary: A differential-drive robot finds its way across a cluttered store room.

world:
  size: [12, 8]
  look: indoor
  obstacles:
    shelf: {type: box, length: 0.5, width: 3, x: 6, y: 4, look: wall}
    crates: {type: box, count: 6, length: 0.4..0.9, width: 0.4..0.9, x: 2.5..9.5, rotation_deg: 0..90, passage: 0.8}

vehicles:
  rover:
    look: rover
    body: {type: circle, radius: 0.2}
    dynamics: {type: differential, max_speed: 1}
    start: {x: 0.6..1.6, clearance: 0.5}
    goal: {x: 10.4..11.4, radius: 0.4, clearance: 0.5}
    sensors:
      lidar: {type: range, beams: 240, group: 10, fov_deg: 240, range: 4, scaling: log}
      bearing: {type: formula, value: heading_error, unit: rad, span: -2..2, mirrored: negated}
      distance: {type: formula, value: goal_distance, unit: m, span: 0..12, mirrored: same}
      motion: {type: own_state}

task:
  step: 0.1
  max_steps: 400
  rewards:
    progress: 0.2 * (prev_goal_distance - goal_distance)
    goal: success
    collision: -2 * contact
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
