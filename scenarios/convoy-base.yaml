# The convoy's task: 10 km of road, two trucks, and what counts as success.
# `convoy` and `convoy-paper` extend this file with an observation, a reward and training settings.
format: 1
title: Convoy task
summary: The route, the trucks and the success rule that the convoy's recipes share.

world:
  origin: [-60, -40]
  size: [10120, 80]
  walled: false
  look: field
  route:
    points: [[0, 0], [10000, 0]]
    speed_limit: 16.666667      # 60 km/h
    sight: 150
    gap_band: 10..20
    zones:
      climb: {from: 5000, to: 6000, grade: 0.08, speed_limit: 5.555556}   # 20 km/h
    obstacles: {count: 4, spacing: 400, stand: 5, within: 30}
    start: {at: 0, gap: 15}

vehicles:
  truck:
    count: 2
    look: truck
    body: {type: box, length: 8, width: 2.5}
    dynamics: {type: truck, mass: 10000, drive: 1.5, brakes: 4, lag: 0.3, rolling_resistance: 0.01, drag_area: 6}
    sensors:
      motion: {type: own_state}

task:
  step: 0.2
  max_steps: 5000
  shared_reward: true
  ends:
    collision: {when: contact, result: failure, ends: team}
    gap: {when: gap < gap_low || gap > gap_high, result: failure, ends: team}
    overspeed: {when: speed >= 1.1 * limit, result: failure, ends: team}
    arrived: {when: at_end, result: success, ends: team}
  report:
    trip_seconds: time
    kwh_per_truck: energy / 3.6e6

curriculum:
  test: whole_route
  stages:
    stretches: none             # keeps the first place for a recipe's own stage
    whole_route: {}
    arrival_only:               # the paper's own measure: pilotage eval RUN --stage arrival_only
      train: false
      set: {task.ends.gap: none, task.ends.overspeed: none}
