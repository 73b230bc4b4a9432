# It pays only at the goal, and a crash costs as much.
world:
  size: [60, 40]
  obstacles:
    barn: {type: box, length: 6, width: 12, x: 28, y: 20}
    trees: {type: circle, count: 4, radius: 1..2, x: 14..46, spacing: 4}
vehicles:
  car:
    look: car
    body: {type: box, length: 0.58, width: 0.31}
    dynamics: {type: ackermann}
    start: {x: 4..8, y: 8..32}
    goal: {x: 52..56, y: 8..32, radius: 1.5}
    sensors:
      lidar: {type: range, beams: 15, fov_deg: 180, range: 10}
      bearing: {type: formula, value: heading_error}
      motion: {type: own_state}
task:
  step: 0.25
  max_steps: 300
  rewards: {goal: 100 * success, crash: -100 * failure}
  ends:
    crash: {when: contact, result: failure}
    goal: {when: arrived, result: success}
