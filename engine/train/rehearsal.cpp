#include "train/rehearsal.h"

namespace pilotage {
namespace {

constexpr uint32_t kRehearsedEpisodes = 4;
constexpr int kRehearsedSteps = 1000;

void cover(std::vector<Range>& met, const World& world) {
  const Spaces& spaces = world.stage().spaces;
  for (const VehicleState& vehicle : world.state().vehicles) {
    const float* value = vehicle.frames.data();
    for (size_t segment = 0; segment < met.size(); ++segment) {
      for (int i = 0; i < spaces.segments[segment].size; ++i, ++value)
        met[segment] = {std::min<double>(met[segment].low, *value), std::max<double>(met[segment].high, *value)};
    }
  }
}

}  // namespace

std::vector<Range> rehearse(const std::shared_ptr<const Stage>& stage, const DriverFactory& makeDriver) {
  const Spaces& spaces = stage->spaces;
  std::vector<Range> met(spaces.segments.size(), {kInfinity, -kInfinity});
  std::vector<float> actions(size_t(spaces.agents) * spaces.actionSize());
  const std::unique_ptr<Driver> driver = makeDriver();
  World world;
  const World* playing = &world;
  for (uint32_t episode = 0; episode < kRehearsedEpisodes; ++episode) {
    world.reset(stage, episodeSeed(EpisodeUse::Display, 0, episode));
    while (!world.ended() && world.state().steps < kRehearsedSteps) {
      cover(met, world);
      driver->act({&playing, 1}, actions);
      world.step(actions);
    }
    if (world.ended()) world.result();  // for its formulas' sake
  }
  return met;
}

}  // namespace pilotage
