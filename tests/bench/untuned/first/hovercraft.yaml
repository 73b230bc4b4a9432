# Equations of motion as formulas: a craft that slides, and must arrive slowly.
world:
  size: [40, 40]
vehicles:
  craft:
    body: {type: circle, radius: 0.6}
    dynamics:
      type: formulas
      controls:
        fan: {span: 0..2}
        rudder: {span: -1.5..1.5}
      states:
        u: {rate: fan * cos(heading) - 0.4 * u, span: -5..5}
        v: {rate: fan * sin(heading) - 0.4 * v, span: -5..5}
      rates: {x: u, y: v, heading: rudder}
    start: {x: 6..34, y: 6..34}
    goal: {x: 8..32, y: 8..32, radius: 1.5}
    sensors:
      walls: {type: range, beams: 8, fov_deg: 360, range: 10}
      bearing: {type: formula, value: heading_error}
      distance: {type: formula, value: goal_distance}
      ahead: {type: formula, value: u * cos(heading) + v * sin(heading)}
      left: {type: formula, value: v * cos(heading) - u * sin(heading)}
task:
  step: 0.2
  max_steps: 300
  rewards:
    progress: prev_goal_distance - goal_distance
    docked: 10 * success
    wall: -10 * contact
  ends:
    wall: {when: contact, result: failure}
    docked: {when: arrived and speed < 1, result: success}
