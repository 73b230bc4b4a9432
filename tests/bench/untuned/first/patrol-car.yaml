# Discrete steering and no goal: it succeeds by driving on until time is up.
world:
  size: [25, 25]
  obstacles:
    crates: {type: box, count: 6, length: 1..2.5, width: 1..2.5, rotation_deg: 0..90, spacing: 3}
vehicles:
  car:
    look: car
    body: {type: box, length: 0.58, width: 0.31}
    dynamics: {type: ackermann, max_speed: 2}
    actions:
      left: {steer_deg: 20, target_speed: 1.5}
      straight: {target_speed: 2}
      right: {steer_deg: -20, target_speed: 1.5}
    start: {clearance: 2.5}
    sensors:
      lidar: {type: range, beams: 21, fov_deg: 180, range: 8}
      motion: {type: own_state}
task:
  step: 0.1
  max_steps: 300
  rewards:
    speed: 0.1 * speed
    steering: -0.2 * abs(steer)
    crash: -10 * contact
  ends:
    crash: {when: contact, result: failure}
    survived: {when: travelled > 30, result: success, at: time_limit}
