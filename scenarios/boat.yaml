# An example: a boat crosses a river whose current is strongest in the middle.
format: 1
title: Boat in a current
summary: A boat with surge, sway and yaw crosses a river between bridge piers.

world:
  size: [120, 80]
  look: water
  flow:                         # m/s, as formulas over x, y and time
    x: 0
    y: -1.2 * sin(pi * x / 120)
  obstacles:
    piers: {type: circle, count: 5, radius: 2..4, x: 30..90, y: 10..70, spacing: 8}

vehicles:
  boat:
    look: boat
    body: {type: box, length: 4, width: 1.6}
    dynamics: {type: boat}
    start: {x: 6..12, y: 25..55, heading_deg: -45..45}
    goal: {x: 106..112, y: 20..60, radius: 4}
    sensors:
      radar: {type: range, beams: 15, fov_deg: 240, range: 25}
      bearing: {type: formula, value: heading_error, unit: rad, span: -1.5..1.5, mirrored: negated}
      motion: {type: own_state}
      drift_ahead: {type: formula, value: flow_x * cos(heading) + flow_y * sin(heading), unit: m/s, mirrored: same}
      drift_left: {type: formula, value: flow_y * cos(heading) - flow_x * sin(heading), unit: m/s, mirrored: negated}

task:
  step: 0.5
  max_steps: 300
  rewards:
    progress: 0.03 * (prev_goal_distance - goal_distance)
    goal: success
    collision: -2 * contact
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
