#include "world/input_ranges.h"

namespace pilotage {
namespace {

Range spanning(Range a, Range b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace

InputRanges noInputs(const Stage& stage) {
  InputRanges met;
  for (const AgentGroup& group : stage.learningGroups())
    met.emplace_back(group.spaces.segments.size(), Range{kInfinity, -kInfinity});
  return met;
}

void coverInputs(InputRanges& met, const World& world) {
  for (const int agent : world.stage().learners) {
    const VehicleState& vehicle = world.state().vehicles[agent];
    const std::vector<Segment>& segments = world.stage().groupOf(agent).spaces.segments;
    const float* value = vehicle.frames.data();
    for (size_t segment = 0; vehicle.running() && segment < segments.size(); ++segment) {
      Range& range = met[world.stage().vehicle(agent).group][segment];
      for (int i = 0; i < segments[segment].size; ++i) range = spanning(range, {*value++});
    }
  }
}

void widenRanges(InputRanges& met, const InputRanges& more) {
  for (size_t group = 0; group < met.size(); ++group)
    std::ranges::transform(met[group], more[group], met[group].begin(), spanning);
}

}  // namespace pilotage
