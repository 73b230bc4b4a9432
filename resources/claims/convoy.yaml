# Li, Yang, Wang, Cui and Wang: controlling an unmanned detachment by SAC with recent dual replay.
recipe: convoy
preset: convoy-paper
episodes: 200
settings:
  Uniform, random obstacles: {set: [training.replay.kind=uniform]}
  Recent, random obstacles: {set: [training.replay.kind=recent]}
  Recent dual, random obstacles: {set: [training.replay.kind=recent_dual]}
  Uniform, fixed obstacles:
    set: [training.replay.kind=uniform, &fixed "world.route.obstacles={count: 0, at: [1500, 3500, 7000, 8500]}"]
  Recent, fixed obstacles: {set: [training.replay.kind=recent, *fixed]}
  Recent dual, fixed obstacles: {set: [training.replay.kind=recent_dual, *fixed]}
tests:
  every rule: {}
  arrival alone: {stage: arrival_only}     # the paper's own measure
claims:
  - text: With fixed obstacles, recent dual replay arrives about 90% of the time.
    measure: success/arrival alone
    setting: Recent dual, fixed obstacles
    reaches: 0.9
  - text: With fixed obstacles, recent dual replay rises before uniform replay.
    measure: learning
    setting: Recent dual, fixed obstacles
    beats: Uniform, fixed obstacles
  - text: With fixed obstacles, recent dual replay has a higher return than recent replay.
    measure: return/every rule
    setting: Recent dual, fixed obstacles
    beats: Recent, fixed obstacles
  - text: With random obstacles, recent dual replay arrives 85% of the time.
    measure: success/arrival alone
    setting: Recent dual, random obstacles
    reaches: 0.85
  - text: With random obstacles, recent dual replay arrives more often than recent replay (85% against 80%).
    measure: success/arrival alone
    setting: Recent dual, random obstacles
    beats: Recent, random obstacles
  - text: With random obstacles, recent replay arrives more often than uniform replay (80% against 77%).
    measure: success/arrival alone
    setting: Recent, random obstacles
    beats: Uniform, random obstacles
