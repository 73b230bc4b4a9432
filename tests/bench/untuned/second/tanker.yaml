# A heavy ship in a 3 km strait, with discrete orders, and costs in money.
world:
  size: [3000, 1200]
  look: water
  obstacles:
    skerries: {type: rock, count: 7, size: 80..200, x: 600..2400, spacing: 150}
vehicles:
  tanker:
    look: boat
    body: {type: box, length: 60, width: 12}
    dynamics:
      type: boat
      surge: {inertia: 2e6, linear_drag: 2e4, quadratic_drag: 8e3}
      sway: {inertia: 3e6, linear_drag: 9e5, quadratic_drag: 2e5}
      yaw: {inertia: 4e8, linear_drag: 8e7, quadratic_drag: 1e8}
      max_thrust: 5e5
      max_torque: 6e6
    actions:
      port: {torque: 6e6, thrust: 4e5}
      steady: {thrust: 5e5}
      starboard: {torque: -6e6, thrust: 4e5}
      astern: {thrust: -1e5}
    start: {x: 200..300, y: 400..800, heading_deg: -30..30}
    goal: {x: 2700..2800, y: 300..900, radius: 80}
    sensors:
      radar: {type: range, beams: 21, fov_deg: 160, range: 500}
      bearing: {type: formula, value: heading_error / deg}
      miles: {type: formula, value: goal_distance / 1852}
      motion: {type: own_state}
task:
  step: 2
  max_steps: 500
  rewards:
    freight: 20 * (prev_goal_distance - goal_distance)
    fuel: -30
    delivered: 5e4 * success
    wreck: -1e5 * contact
  ends:
    wreck: {when: contact, result: failure}
    delivered: {when: arrived, result: success}
