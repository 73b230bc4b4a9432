# An example of a vehicle of your own: its equations of motion are formulas in this file.
format: 1
title: Bicycle from formulas
summary: A kinematic bicycle, written as equations in the scenario file, rides round cones to a goal.

world:
  size: [60, 40]
  look: field
  obstacles:
    cones: {type: circle, count: 10, radius: 0.6..1.5, x: 14..46, spacing: 3, look: metal}

vehicles:
  bicycle:
    body: {type: box, length: 1.8, width: 0.6}
    dynamics:
      type: formulas
      controls:                 # what the policy sets
        handlebar: {span: -0.5..0.5, unit: rad, mirrored: negated}
        pedal: {span: -2..2, unit: m/s², mirrored: same}
      states:                   # each has a derivative, and is kept within its span
        pace: {rate: pedal, span: 0..5, unit: m/s, mirrored: same}
      rates:                    # the derivatives of the pose; the wheelbase is 1.2 m
        x: pace * cos(heading)
        y: pace * sin(heading)
        heading: pace * tan(handlebar) / 1.2
    start: {x: 5..9, y: 10..30, heading_deg: -60..60}
    goal: {x: 52..56, y: 6..34, radius: 2}
    sensors:
      eyes: {type: range, beams: 31, fov_deg: 150, range: 12}
      bearing: {type: formula, value: heading_error, unit: rad, span: -1.5..1.5, mirrored: negated}
      motion: {type: own_state}

task:
  step: 0.2
  max_steps: 250
  rewards:
    progress: 0.05 * (prev_goal_distance - goal_distance)
    goal: success
    collision: -2 * contact
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
