# Our recipe for the convoy. It practises on short stretches, and is tested on whole routes.
# Try --set training.replay.kind=uniform, recent or prioritised.
extend: convoy-base
title: Convoy
summary: Two trucks keep their gap over 10 km of climbs and roadblocks. Learns with SAC and recent dual replay.

vehicles:
  truck:
    sensors:
      # The speed from which gentle braking meets every limit and obstacle in sight.
      allowed:
        type: signal
        value: >-
          min(team_limit, sqrt(next_limit^2 + 3 * max(0, next_limit_distance - 8)),
          leader_obstacle_distance < 150 ? sqrt(3 * max(0, leader_obstacle_distance - 22)) : 99)
      excess: {type: formula, value: "clamp(speed - allowed, -3, 3)", unit: m/s, span: -1.5..1.5}
      allowed_speed: {type: formula, value: allowed, unit: m/s, span: 0..17}
      spacing: {type: formula, value: gap, unit: m, span: 12..18}
      opening: {type: formula, value: gap_rate, unit: m/s, span: -1.5..1.5}
      slope: {type: formula, value: grade, span: -0.1..0.1}
      obstacle: {type: formula, value: "min(obstacle_distance, 60)", unit: m, span: 0..60}

task:
  rewards:
    pace: 0.1 * (1 - min(1, abs(speed - allowed) / 12))
    precision: 0.05 * max(0, 1 - abs(speed - allowed))
    overspeed: -0.1 * clamp((speed - allowed) / (0.3 + 0.05 * allowed), 0, 3)
    # At rest on the climb, half throttle does as little as the brakes. Without this, some runs never find out.
    effort: 0.02 * throttle * (speed < allowed - 3)
    gap: -0.02 * abs(gap - 15)
    standing: 0.03 * (stood > 0)
    cleared: 3 * (cleared - prev_cleared)
    failure: -3 * failure
  emergency:
    when: obstacle_distance < 100 || next_limit < limit

curriculum:
  stages:
    whole_route: {train: false}
    stretches:                  # forty seconds each, mostly just before something happens
      set:
        world.route.start: {at: 0..9000, gap: 12..18, pace: 0..1, near_events: 0.85, lead: 10..220}
        task.max_steps: 200
        task.ends.survived: {when: 1, result: success, at: time_limit}

training:
  algorithm: sac
  team: joint                   # one policy drives both trucks
  steps: 500000
  worlds: 32
  hidden: [64, 64]
  batch: 256
  precision: bfloat16
  discount: 0.96
  learning_rate: 0.002
  decay_to: 0.03
  decay_steps: 500000
  replay: {kind: recent_dual, size: 300000, n_step: 3, hold_steps: 1, steps_per_update: 32, target_rate: 0.02, recent: {decay: 0.998}}
  sac: {entropy_weight: 0.003, learn_entropy_weight: false, critic_norm: false, actor_every: 1}
  validation: {every: 100000, episodes: 16}
