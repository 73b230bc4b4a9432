# Differential drive, a 5 m room, 0.02 s steps, and rewards of 1e-5.
world:
  size: [5, 4]
  look: indoor
  obstacles:
    boxes: {type: box, count: 3, length: 0.3..0.5, width: 0.3..0.5, x: 1.5..3.5, y: 0.7..3.3, rotation_deg: 0..90, spacing: 0.5}
vehicles:
  robot:
    look: rover
    body: {type: circle, radius: 0.1}
    dynamics: {type: differential, track: 0.16, max_speed: 0.5}
    start: {x: 0.4..0.8, y: 0.5..3.5}
    goal: {x: 4.2..4.6, y: 0.5..3.5, radius: 0.2}
    sensors:
      lidar: {type: range, beams: 20, fov_deg: 200, range: 2}
      bearing: {type: formula, value: heading_error, span: -3.14..3.14}
      distance: {type: formula, value: goal_distance}
      motion: {type: own_state}
task:
  step: 0.02
  max_steps: 1500
  rewards:
    progress: 1e-5 * (prev_goal_distance - goal_distance)
    goal: 2e-5 * success
    bump: -2e-5 * contact
  ends:
    bump: {when: contact, result: failure}
    goal: {when: arrived, result: success}
