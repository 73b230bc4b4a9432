# A multirotor with all four controls, between the floor and the ceiling of a hall.
world:
  size: [20, 14]
  look: indoor
  ceiling: 4
  obstacles:
    columns: {type: circle, count: 5, radius: 0.4..0.7, x: 5..15, y: 2..12, spacing: 2}
vehicles:
  drone:
    look: drone
    body: {type: circle, radius: 0.25, height: 0.2}
    dynamics: {type: multirotor}
    start: {x: 1.5..3, y: 2..12, height: 1..3}
    goal: {x: 17..18.5, y: 2..12, radius: 0.8, height: 2}
    sensors:
      rays: {type: range, beams: 24, fov_deg: 360, range: 5}
      bearing: {type: formula, value: heading_error}
      distance: {type: formula, value: goal_distance}
      altitude: {type: formula, value: height}
task:
  step: 0.1
  max_steps: 400
  rewards:
    progress: 10 * (prev_goal_distance - goal_distance)
    time: -0.1
    goal: 100 * success
    crash: -100 * contact
  ends:
    crash: {when: contact, result: failure}
    goal: {when: arrived, result: success}
