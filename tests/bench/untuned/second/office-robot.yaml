# Three rooms off a corridor, and it pays only at the goal.
world:
  size: [16, 10]
  look: indoor
  layout:
    rooms:
      corridor: {corner: [1, 1], size: [14, 2]}
      west: {corner: [1, 4], size: [4, 5]}
      middle: {corner: [6, 4], size: [4, 5]}
      east: {corner: [11, 4], size: [4, 5]}
      west_door: {corner: [2.3, 2.5], size: [1.4, 2]}
      middle_door: {corner: [7.3, 2.5], size: [1.4, 2]}
      east_door: {corner: [12.3, 2.5], size: [1.4, 2]}
vehicles:
  robot:
    look: rover
    body: {type: circle, radius: 0.18}
    dynamics: {type: differential, max_speed: 0.7}
    start: {rooms: [west], clearance: 0.6}
    goal: {rooms: [middle, east], clearance: 0.8, radius: 0.5}
    sensors:
      lidar: {type: range, beams: 24, fov_deg: 270, range: 5}
      bearing: {type: formula, value: heading_error}
      distance: {type: formula, value: goal_distance}
      east: {type: formula, value: x}
      north: {type: formula, value: y}
task:
  step: 0.25
  max_steps: 400
  rewards: {goal: 10 * success}
  ends:
    bump: {when: contact, result: failure}
    goal: {when: arrived, result: success}
