# Ackermann steering, continuous, with rewards in thousandths.
world:
  size: [30, 20]
  obstacles:
    bollards: {type: circle, count: 10, radius: 0.3..0.8, x: 7..24, spacing: 1.5}
vehicles:
  car:
    look: car
    body: {type: box, length: 0.58, width: 0.31}
    dynamics: {type: ackermann}
    start: {x: 2..4, y: 4..16, heading_deg: -90..90}
    goal: {x: 26..28, y: 3..17, radius: 0.8}
    sensors:
      lidar: {type: range, beams: 31, fov_deg: 180, range: 6}
      bearing: {type: formula, value: heading_error}
      motion: {type: own_state}
task:
  step: 0.05
  max_steps: 600
  rewards:
    progress: 0.001 * (prev_goal_distance - goal_distance)
    goal: 0.01 * success
    crash: -0.01 * contact
  ends:
    crash: {when: contact, result: failure}
    goal: {when: arrived, result: success}
