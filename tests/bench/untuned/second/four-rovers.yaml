# A team with discrete actions, whose members go to places of their own in one yard.
world: {size: [14, 14]}
vehicles:
  rover:
    count: 4
    look: rover
    body: {type: circle, radius: 0.25}
    dynamics: {type: differential}
    actions:
      forward: {target_speed: 1}
      left: {target_speed: 0.4, turn_rate_deg: 90}
      right: {target_speed: 0.4, turn_rate_deg: -90}
      wait: {}
    start: {x: 1.5..12.5, y: 1.5..12.5, clearance: 1.2}
    goal: {x: 1.5..12.5, y: 1.5..12.5, radius: 0.5}
    sensors:
      lidar: {type: range, beams: 24, fov_deg: 300, range: 3}
      bearing: {type: formula, value: heading_error}
      distance: {type: formula, value: goal_distance}
task:
  step: 0.2
  max_steps: 250
  rewards:
    progress: 0.01 * (prev_goal_distance - goal_distance)
    goal: 0.05 * success
    collision: -0.1 * contact
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
