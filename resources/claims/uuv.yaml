# Wang, Zhou, Gao and Guan: path planning for an unmanned underwater vehicle by curriculum Double DQN.
recipe: uuv
preset: uuv-paper
settings:
  Double DQN with the curriculum: {}
  No curriculum:                # the last stage from the start
    set: ["curriculum.stages={open_water: none, one_rock: none, five_rocks: none, traffic: {train: false}}"]
    preset: [curriculum=none]
  Plain DQN: {set: [training.dqn.double=false]}
claims:
  - text: A curriculum speeds learning.
    measure: learning
    setting: Double DQN with the curriculum
    beats: No curriculum
  - text: A curriculum ends with a better policy.
    measure: success
    setting: Double DQN with the curriculum
    beats: No curriculum
  - text: Double DQN does better than plain DQN.
    measure: success
    setting: Double DQN with the curriculum
    beats: Plain DQN
