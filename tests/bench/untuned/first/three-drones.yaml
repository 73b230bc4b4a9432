# A team of point masses whose routes cross.
world:
  size: [80, 60]
  look: field
  obstacles:
    masts: {type: circle, count: 4, radius: 2..4, x: 25..55, y: 10..50, spacing: 8}
vehicles:
  drone:
    count: 3
    look: drone
    body: {type: circle, radius: 0.6}
    dynamics: {type: point_mass, thrust: 6, drag: 1}
    start: {x: 5..10, y: 12..48, lane_jitter: 4, heading_deg: 0}
    goal: {x: 70..75, y: 12..48, lane_jitter: 4, shuffled: true, radius: 3}
    sensors:
      east: {type: formula, value: goal_distance * cos(heading_error)}
      north: {type: formula, value: goal_distance * sin(heading_error)}
      masts: {type: nearest, of: obstacles, count: 2, range: 15}
      mates: {type: nearest, of: teammates, count: 2, range: 15}
      motion: {type: own_state}
task:
  step: 0.2
  max_steps: 250
  rewards:
    progress: prev_goal_distance - goal_distance
    goal: 20 * success
    collision: -50 * contact
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
