# The swarm's task: its world, its three UAVs, and what counts as success.
# `swarm` and `swarm-paper` extend this file with an observation, a reward and training settings.
format: 1
title: Swarm task
summary: The world, the UAVs and the success rule that the swarm's recipes share.

world:
  size: [200, 200]
  look: field
  obstacles:
    pillars: {type: circle, count: 15, radius: 5..10, x: 45..155, y: 15..185, spacing: 6}

vehicles:
  uav:
    count: 3
    look: drone
    body: {type: circle, radius: 1}
    dynamics: {type: point_mass, thrust: 10, drag: 1}
    start: {x: 10..25, y: 50..150, lane_jitter: 15, heading_deg: 0}     # three lanes: y = 50, 100 and 150
    goal: {x: 175..190, y: 50..150, lane_jitter: 15, shuffled: true, radius: 5}
    sensors:
      motion: {type: own_state}

task:
  step: 0.25
  max_steps: 400
  ends:                         # each UAV ends on its own and leaves; the episode succeeds if all of them do
    collision: {when: contact, result: failure}
    goal: {when: arrived, result: success}
