# What the Design workspace offers in its Add menus, by the key of the group that a part goes into.
vehicles:
  boat:
    look: boat
    body: {type: box, length: 4, width: 1.6}
    dynamics: {type: constant_speed, speed: 2, max_turn_deg: 20}
    actions: {right: {turn_deg: -20}, ahead: {turn_deg: 0}, left: {turn_deg: 20}}
    goal: {radius: 3}
    sensors: &bearing
      bearing: {type: formula, value: heading_error, unit: rad, mirrored: negated}
  submarine:
    look: submarine
    body: {type: box, length: 10, width: 4}
    dynamics: {type: constant_speed, speed: 2}
    goal: {radius: 8}
    sensors: *bearing
  ship:
    look: boat
    body: {type: box, length: 4, width: 1.6}
    dynamics: {type: boat}
    goal: {radius: 3}
    sensors: &bearing_and_motion
      bearing: {type: formula, value: heading_error, unit: rad, mirrored: negated}
      motion: {type: own_state}
  car:
    look: car
    body: {type: box, length: 0.58, width: 0.31}
    dynamics: {type: ackermann}
    goal: {radius: 1}
    sensors: *bearing_and_motion
  rover:
    look: rover
    body: {type: circle, radius: 0.2}
    dynamics: {type: differential}
    goal: {radius: 0.5}
    sensors: *bearing_and_motion
  uav:
    look: drone
    body: {type: circle, radius: 1}
    dynamics: {type: point_mass}
    goal: {radius: 3}
    sensors: *bearing_and_motion
  indoor_drone:
    look: drone
    body: {type: circle, radius: 0.25, height: 0.5}
    dynamics: {type: multirotor}
    start: {height: 1.5}
    goal: {radius: 1.2}
    sensors: *bearing_and_motion
  truck:
    look: truck
    body: {type: box, length: 8, width: 2.5}
    dynamics: {type: truck}
    sensors: {motion: {type: own_state}}
sensors:
  sonar: {type: range, beams: 11, fov_deg: 140, range: 25}
  lidar: {type: range, beams: 1080, group: 30, fov_deg: 270, range: 10, scaling: log}
  radar: {type: range, beams: 24, fov_deg: 360, range: 25}
  own_state: {type: own_state}
  nearest: {type: nearest}
  target: {type: target}
  headroom: {type: headroom}
  visits: {type: visits, observe: around}
  formula: {type: formula, value: speed, span: 0..5}
  signal: {type: signal, value: speed}
rewards:
  progress: 0.03 * (prev_goal_distance - goal_distance)
  success: success
  failure: -2 * failure
  time: -0.002
  nearness: -0.05 * max(0, 1 - clearance / 2)
  speed: 0.01 * speed
  term: 0
ends:
  goal: {when: arrived, result: success}
  collision: {when: contact, result: failure}
  survived: {when: 1, result: success, at: time_limit}
  rule: {when: 0}
report:
  figure: time
obstacles:
  obstacle: {type: circle, radius: 2}
  on_the_way: {type: circle, radius: 2, along: 0.3..0.7, across: -5..5}
  debris: {type: rock, count: 8, size: 0.5..2, rotation_deg: -180..180, passage: 1.2}
roadways:
  roadway: {points: [[10, 10], [30, 10]]}
rooms:
  room: {}
zones:
  zone: {from: 0, to: 10}
actions:
  action: {}
controls:
  control: {span: -1..1}
states:
  state: {rate: 0, span: -1..1}
# What a section starts with when it is switched on.
sections:
  flow: {x: 0, y: 0}
  route: {points: [[10, 10], [90, 10]]}
  layout: {type: generated}
  emergency: {when: 0}
  promote: {success_rate: 0.8}
  demote: {success_rate: 0.2}
# What a part gets when a change of type needs a key that has no default.
required:
  points: [[0, 0], [4, 0], [2, 3]]
  outlines: [[[5, 5], [45, 5], [45, 25], [5, 25]]]
  value: speed
  x: 0
  y: 0
  heading: 0
