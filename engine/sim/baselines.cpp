#include "sim/baselines.h"

#include "sim/baseline.h"
#include "sim/planner.h"

namespace pilotage {
namespace {

class RandomDriver : public Driver {
 public:
  void act(std::span<const World* const> worlds, std::span<float> actions) override {
    for (size_t place = 0; place < worlds.size(); ++place) {
      if (worlds[place] == nullptr) continue;
      const WorldState& state = worlds[place]->state();
      const Spaces& spaces = worlds[place]->stage().spaces;
      Random random(state.episode->seed, 1000 + state.steps);
      const size_t size = state.vehicles.size() * spaces.actionSize();
      for (size_t i = 0; i < size; ++i) {
        const Control& control = spaces.controls[i % spaces.actionSize()];
        actions[place * size + i] =
            static_cast<float>(spaces.discrete() ? random.below(static_cast<int>(spaces.actions.size()))
                                                 : random.uniform(control.low, control.high));
      }
    }
  }
};

class IdleDriver : public Baseline {
  void control(size_t /*place*/, const World& /*world*/, int /*agent*/, std::span<double> /*controls*/) override {}
};

class StraightDriver : public Baseline {
  void control(size_t /*place*/, const World& world, int agent, std::span<double> controls) override {
    const VehicleState& vehicle = world.state().vehicles[agent];
    const std::optional<Goal>& goal = world.state().episode->goals[agent];
    const Vec2 target = goal ? goal->centre : vehicle.pose.toWorld({1e3, 0});
    world.stage().vehicle(agent).dynamics->steer(vehicle, target, 1, world.stage().task.step, controls);
  }
};

}  // namespace

const std::map<std::string, DriverFactory>& baselines() {
  static const std::map<std::string, DriverFactory> table = {
      {"random", [] { return std::make_unique<RandomDriver>(); }},
      {"idle", [] { return std::make_unique<IdleDriver>(); }},
      {"planner", makePlanner},
      {"straight", [] { return std::make_unique<StraightDriver>(); }},
  };
  return table;
}

}  // namespace pilotage
