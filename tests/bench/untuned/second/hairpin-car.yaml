# A car on a winding road that leads away from the goal at first. Time costs, and only the goal pays.
world:
  size: [50, 30]
  look: mine
  layout:
    roadways:
      road: {points: [[5, 5], [44, 5], [44, 15], [14, 15], [14, 25], [30, 25]], width: 4, bend: 4}
vehicles:
  car:
    look: car
    body: {type: box, length: 0.58, width: 0.31}
    dynamics: {type: ackermann}
    start: {x: 6..9, y: 4.3..5.7, heading_deg: -20..20}
    goal: {x: 28, y: 25, radius: 1.5}
    sensors:
      lidar: {type: range, beams: 19, fov_deg: 180, range: 12}
      motion: {type: own_state}
task:
  step: 0.2
  max_steps: 400
  rewards:
    time: -0.01
    goal: 20 * success
    crash: -5 * contact
  ends:
    crash: {when: contact, result: failure}
    goal: {when: arrived, result: success}
