#include "drive/baselines.h"

#include "drive/baseline.h"
#include "drive/planner.h"

namespace pilotage {
namespace {

class RandomDriver : public Driver {
 public:
  void act(int group, std::span<const Turn> turns) const override {
    for (const Turn& turn : turns) {
      const WorldState& state = turn.world->state();
      const Spaces& spaces = turn.world->stage().groups[group].spaces;
      Random random(state.episode->seed, 1000 + state.steps + (uint64_t(group) << 32));
      for (size_t i = 0; i < turn.actions.size(); ++i) {
        const Control& control = spaces.controls[i % spaces.actionSize()];
        turn.actions[i] =
            static_cast<float>(spaces.discrete() ? random.below(static_cast<int>(spaces.actions.size()))
                                                 : random.uniform(control.low, control.high));
      }
    }
  }
};

class IdleDriver : public Baseline {
  void control(World& /*world*/, int /*agent*/, std::span<double> /*controls*/) const override {}
};

class StraightDriver : public Baseline {
  void control(World& world, int agent, std::span<double> controls) const override {
    const VehicleState& vehicle = world.state().vehicles[agent];
    const std::optional<Goal>& goal = world.state().episode->goals[agent];
    const Vec2 target = goal ? goal->centre : vehicle.pose.toWorld({1e3, 0});
    world.stage().vehicle(agent).dynamics->steer(vehicle, target, 1, world.stage().task.step, controls);
  }
};

}  // namespace

const std::map<std::string, SharedDriver>& baselines() {
  static const std::map<std::string, SharedDriver> table = {
      {"random", std::make_shared<RandomDriver>()},
      {"idle", std::make_shared<IdleDriver>()},
      {"planner", makePlanner()},
      {"straight", std::make_shared<StraightDriver>()},
  };
  return table;
}

const SharedDriver& straightOrRandom(const Stage& stage) {
  const auto steers = [&](int agent) { return stage.vehicle(agent).dynamics->hasSteeringRule(); };
  return baselines().at(std::ranges::all_of(stage.learners, steers) ? "straight" : "random");
}

std::string baselineNames() {
  std::string names;
  for (const auto& entry : baselines()) names += (names.empty() ? "" : ", ") + entry.first;
  return names;
}

}  // namespace pilotage
