# Constant speed, discrete, a 5 km sea, 2 s steps, and rewards of 1e5.
world:
  size: [5000, 3000]
  look: water
  obstacles:
    islands: {type: circle, count: 8, radius: 80..220, x: 900..4100, spacing: 250}
vehicles:
  glider:
    look: submarine
    body: {type: box, length: 30, width: 8}
    dynamics: {type: constant_speed, speed: 12, max_turn_deg: 15}
    actions: {port: {turn_deg: 15}, ahead: {}, starboard: {turn_deg: -15}}
    start: {x: 300..500, y: 800..2200, heading_deg: -60..60}
    goal: {x: 4500..4700, y: 600..2400, radius: 100}
    sensors:
      sonar: {type: range, beams: 13, fov_deg: 150, range: 600}
      bearing: {type: formula, value: heading_error}
      distance: {type: formula, value: goal_distance}
task:
  step: 2
  max_steps: 400
  rewards:
    progress: 30 * (prev_goal_distance - goal_distance)
    goal: 1e5 * success
    aground: -1e5 * contact
  ends:
    aground: {when: contact, result: failure}
    goal: {when: arrived, result: success}
