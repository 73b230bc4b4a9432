# A point mass in gusts, with quick steps, among carts that move.
world:
  size: [24, 16]
  look: field
  flow: {x: 0, y: 1.5 * sin(time)}
  obstacles:
    poles: {type: circle, count: 4, radius: 0.4..0.8, x: 7..17, y: 2..14, spacing: 2.5}
    cart: {type: box, length: 1, width: 2, x: 12, y: 8, motion: {speed: 0.8, length: 10, direction_deg: 90}}
vehicles:
  drone:
    look: drone
    body: {type: circle, radius: 0.3}
    dynamics: {type: point_mass, thrust: 6, drag: 1.5}
    start: {x: 2..4, y: 4..12, heading_deg: 0}
    goal: {x: 20..22, y: 4..12, radius: 0.8}
    sensors:
      rays: {type: range, beams: 32, fov_deg: 360, range: 5}
      dx: {type: formula, value: goal_distance * cos(heading_error)}
      dy: {type: formula, value: goal_distance * sin(heading_error)}
      wind: {type: formula, value: flow_y}
      motion: {type: own_state}
task:
  step: 0.04
  max_steps: 500
  rewards:
    progress: 300 * (prev_goal_distance - goal_distance)
    goal: 3000 * success
    crash: -6000 * contact
  ends:
    crash: {when: contact, result: failure}
    goal: {when: arrived, result: success}
