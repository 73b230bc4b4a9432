# The indoor search task: a sealed station of twelve cabins, the UAV, and what counts as success.
# `search` and `search-paper` extend this file with an observation, a reward and training settings.
format: 1
title: Search task
summary: The station, the UAV and the success rule that the search's recipes share.

world:
  size: [44, 39]
  look: indoor
  ceiling: 3
  layout:
    type: drawn
    rooms:
      dock: {corner: [1, 16.5], size: [5, 5]}
      stores: {corner: [1.5, 26.5], size: [5, 5]}
      radio: {corner: [9.5, 33], size: [5, 5]}
      workshop: {corner: [1.5, 5.5], size: [5, 5]}
      galley: {corner: [19.5, 25.5], size: [5, 5]}
      power: {corner: [19.5, 1], size: [5, 5]}
      clinic: {corner: [25.5, 8], size: [5, 5]}
      bridge: {corner: [38, 16.5], size: [5, 5]}
      laboratory: {corner: [38, 26.5], size: [5, 5]}
      garden: {corner: [23.5, 33], size: [5, 5]}
      quarters: {corner: [38, 7], size: [5, 5]}
      airlock: {corner: [30.5, 1], size: [5, 5]}
    roadways:
      spine: {points: [[4, 19], [40, 19]], width: 2.5, corners: square}
      west_wing: {points: [[4, 8], [12, 8], [12, 35]], width: 2.5, corners: square}
      to_stores: {points: [[4, 29], [12, 29]], width: 2.5, corners: square}
      middle_wing: {points: [[22, 4], [22, 28]], width: 2.5, corners: square}
      to_clinic: {points: [[22, 10.5], [28, 10.5]], width: 2.5, corners: square}
      east_wing: {points: [[33, 4], [33, 35.5], [26, 35.5]], width: 2.5, corners: square}
      to_laboratory: {points: [[33, 29], [40, 29]], width: 2.5, corners: square}
      to_quarters: {points: [[33, 9.5], [40, 9.5]], width: 2.5, corners: square}
  obstacles:
    crate: {type: box, length: 2.5, width: 1, x: 33, y: 24, top: 1.6}       # the only way to laboratory and garden
    duct: {type: box, length: 2.5, width: 1, x: 12, y: 13.5, bottom: 1.4}   # the only way to the workshop

vehicles:
  uav:
    look: drone
    body: {type: circle, radius: 0.25, height: 0.5}
    dynamics: {type: multirotor, max_forward: 2, max_other: 1, max_turn_rate_deg: 90}
    actions:
      forward: {forward: 2}
      back: {forward: -1}
      left: {sideways: 1}
      right: {sideways: -1}
      turn_left: {turn_rate_deg: 90}
      turn_right: {turn_rate_deg: -90}
      up: {climb: 1}
      down: {climb: -1}
      nothing: {}
    start: {x: 2.75..4.25, y: 18.25..19.75, height: 1.2..1.8}
    goal:
      rooms: [stores, radio, workshop, galley, power, clinic, bridge, laboratory, garden, quarters, airlock]
      clearance: 1
      height: 0..3
      radius: 1.2
    sensors:
      rays: {type: range, beams: 16, fov_deg: 360, range: 10}
      headroom: {type: headroom, range: 3}
      target: {type: target, range: 10}
      hexagons: {type: visits, cells: hexagon, side: 1.25, layer_height: 1}
      east: {type: formula, value: x, unit: m, span: 0..44}
      north: {type: formula, value: y, unit: m, span: 0..39}
      altitude: {type: formula, value: height, unit: m, span: 0..3}
      facing_east: {type: formula, value: cos(heading), span: -1..1}
      facing_north: {type: formula, value: sin(heading), span: -1..1}

task:
  step: 0.25
  max_steps: 1500
  ends:
    collision: {when: contact, result: failure}
    found: {when: arrived, result: success}
    lingering: {when: lingering >= 30, result: failure}
  report:
    cabin: goal_room            # its place in the goal's list of rooms, for the rows of eval --out
