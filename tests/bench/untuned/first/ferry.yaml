# A boat in a current, which knows its position in metres, far from the origin.
world:
  origin: [2000, 7000]
  size: [300, 200]
  look: water
  flow: {x: 0, y: 0.8 * sin(pi * (x - 2000) / 300)}
  obstacles:
    shoal: {type: circle, radius: 18, x: 2150, y: 7100}
    buoys: {type: circle, count: 4, radius: 3..5, x: 2070..2230, spacing: 20}
vehicles:
  ferry:
    look: boat
    body: {type: box, length: 4, width: 1.6}
    dynamics: {type: boat}
    start: {x: 2015..2030, y: 7060..7140}
    goal: {x: 2270..2285, y: 7060..7140, radius: 6}
    sensors:
      radar: {type: range, beams: 19, fov_deg: 180, range: 40}
      easting: {type: formula, value: x}
      northing: {type: formula, value: y}
      bearing: {type: formula, value: heading_error / deg}
      motion: {type: own_state}
task:
  step: 1
  max_steps: 300
  rewards:
    progress: 5 * (prev_goal_distance - goal_distance)
    goal: 1000 * success
    collision: -1000 * contact
  ends:
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
