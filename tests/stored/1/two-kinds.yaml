world: {size: [12, 8]}
vehicles:
  robot:
    body: {type: circle, radius: 0.2}
    dynamics: {type: differential, max_speed: 1}
    start: {x: 1..2, y: 2..3, heading_deg: -40..40}
    goal: {x: 6..7, y: 2..3, radius: 0.5}
    sensors:
      lidar: {type: range, beams: 3, range: 4}
      bearing: {type: formula, value: heading_error, span: -3..3}
  cart:
    body: {type: circle, radius: 0.2}
    dynamics: {type: differential, max_speed: 2}
    start: {x: 1..2, y: 5..6, heading_deg: -40..40}
    goal: {x: 6..7, y: 5..6, radius: 0.5}
    sensors:
      way: {type: formula, value: heading_error, span: -2..2}
task:
  max_steps: 200
  rewards: {progress: prev_goal_distance - goal_distance, goal: success}
  ends: {hit: {when: contact}, goal: {when: arrived, result: success}}
training: {steps: 60000, hidden: [16, 16], worlds: 8, log_every: 20000, replay: {size: 1000, warmup_steps: 500}}
