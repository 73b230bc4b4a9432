# It pays only at the goal, which lies behind a wall with a door.
world:
  size: [14, 10]
  look: indoor
  obstacles:
    south: {type: box, length: 0.3, width: 4, x: 7, y: 2}
    north: {type: box, length: 0.3, width: 4, x: 7, y: 8}
vehicles:
  rover:
    look: rover
    body: {type: circle, radius: 0.2}
    dynamics: {type: differential}
    start: {x: 1..3, y: 1..9}
    goal: {x: 11..13, y: 1..9, radius: 0.5}
    sensors:
      lidar: {type: range, beams: 17, fov_deg: 240, range: 6}
      bearing: {type: formula, value: heading_error}
      distance: {type: formula, value: goal_distance}
      motion: {type: own_state}
task:
  step: 0.2
  max_steps: 300
  rewards: {goal: success}
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
