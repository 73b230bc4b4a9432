# Ding and Zhai: autonomous decisions for several UAVs. Both train among 15 obstacles.
recipe: swarm
preset: swarm-paper
settings:
  DDPG: {set: [training.algorithm=ddpg]}
  MADDPG: {set: [training.algorithm=maddpg]}
tests:
  15 obstacles: {}
  8 obstacles: {set: [world.obstacles.pillars.count=8]}
  no obstacles: {set: [world.obstacles.pillars.count=0]}
claims:
  - {text: MADDPG converges sooner than DDPG., measure: learning, setting: MADDPG, beats: DDPG}
  - {text: MADDPG converges to a higher return., measure: return/15 obstacles, setting: MADDPG, beats: DDPG}
  - {text: MADDPG succeeds more often among no obstacles., measure: success/no obstacles, setting: MADDPG, beats: DDPG}
  - {text: MADDPG succeeds more often among 8., measure: success/8 obstacles, setting: MADDPG, beats: DDPG}
  - {text: MADDPG succeeds more often among 15., measure: success/15 obstacles, setting: MADDPG, beats: DDPG}
