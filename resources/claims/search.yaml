# Lai and Rao: deep reinforcement learning for an indoor UAV's search. `preset` replaces `set` with --paper.
recipe: search
preset: search-paper
settings:
  PPO alone:
    set: [vehicles.uav.sensors.hexagons.observe=nothing, task.rewards.discovery=none]
    preset: [task.rewards.first_entry=none, task.rewards.revisit=none, training.curiosity.strength=0]
  Curiosity:
    set: [vehicles.uav.sensors.hexagons.observe=nothing, task.rewards.discovery=none,
          &curious "training.curiosity={strength: 0.0001, width: 64, batch: 2048}"]
    preset: [task.rewards.first_entry=none, task.rewards.revisit=none]
  Hexagon counts:
    preset: [training.curiosity.strength=0]
  Both:
    set: [*curious]
    preset: []
claims:
  - {text: Visit counts find more targets than curiosity alone., measure: success, setting: Both, beats: Curiosity}
  - {text: Visit counts shorten training., measure: learning, setting: Both, beats: Curiosity}
  - {text: Visit counts find more targets than PPO alone., measure: success, setting: Hexagon counts, beats: PPO alone}
  - {text: Curiosity finds more targets than PPO alone., measure: success, setting: Curiosity, beats: PPO alone}
