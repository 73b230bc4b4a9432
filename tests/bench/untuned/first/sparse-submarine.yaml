# Discrete, and it pays only at the goal.
world:
  size: [400, 300]
  look: water
  obstacles:
    rocks: {type: rock, count: 6, size: 15..35, x: 90..310, spacing: 25}
vehicles:
  submarine:
    look: submarine
    body: {type: box, length: 5, width: 1.2}
    dynamics: {type: constant_speed, speed: 3, max_turn_deg: 20}
    actions: {left: {turn_deg: 20}, ahead: {}, right: {turn_deg: -20}}
    start: {x: 30..50, y: 60..240}
    goal: {x: 350..370, y: 60..240, radius: 8}
    sensors:
      sonar: {type: range, beams: 13, fov_deg: 120, range: 50}
      bearing: {type: formula, value: heading_error}
      distance: {type: formula, value: goal_distance}
task:
  step: 1
  max_steps: 400
  rewards: {goal: success}
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
