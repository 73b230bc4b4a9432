# A truck keeps to the limits of a road. No sensor has a span, and there is no goal disc.
world:
  origin: [-40, -30]
  size: [900, 60]
  walled: false
  look: field
  route:
    points: [[0, 0], [800, 0]]
    speed_limit: 20
    zones:
      village: {from: 300, to: 450, speed_limit: 8}
vehicles:
  truck:
    look: truck
    body: {type: box, length: 8, width: 2.5}
    dynamics: {type: truck}
    sensors:
      speed: {type: formula, value: speed}
      limit: {type: formula, value: limit}
      next: {type: formula, value: next_limit}
      until: {type: formula, value: next_limit_distance}
task:
  step: 0.5
  max_steps: 220
  rewards:
    progress: route_position - prev_route_position
    speeding: -200 * failure
    arrived: 100 * success
  ends:
    speeding: {when: speed > 1.1 * limit, result: failure}
    arrived: {when: at_end, result: success}
