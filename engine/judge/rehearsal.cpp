#include "judge/rehearsal.h"

#include "drive/episode_stepper.h"

namespace pilotage {
namespace {

constexpr uint32_t kRehearsedEpisodes = 4;
constexpr int kRehearsedSteps = 1000;

void cover(InputRanges& met, const World& world) {
  for (const int agent : world.stage().learners) {
    const std::vector<Segment>& segments = world.stage().groupOf(agent).spaces.segments;
    const float* value = world.state().vehicles[agent].frames.data();
    for (size_t segment = 0; segment < segments.size(); ++segment) {
      Range& range = met[world.stage().vehicle(agent).group][segment];
      for (int i = 0; i < segments[segment].size; ++i, ++value)
        range = {std::min<double>(range.low, *value), std::max<double>(range.high, *value)};
    }
  }
}

}  // namespace

InputRanges rehearse(const std::shared_ptr<const Stage>& stage, const SharedDriver& driver) {
  InputRanges met;
  for (const AgentGroup& group : stage->learningGroups())
    met.emplace_back(group.spaces.segments.size(), Range{kInfinity, -kInfinity});
  const auto tryReport = [](size_t /*lane*/, const World& world) {
    if (world.ended()) world.result();
  };
  EpisodeStepper stepper(
      kRehearsedEpisodes, episodeSeries(stage, EpisodeUse::Display, 0, kRehearsedEpisodes),
      {.decided = [&](size_t /*lane*/, const World& world) { cover(met, world); }, .stepped = tryReport});
  stepper.limitSteps(kRehearsedSteps);
  stepper.playAll(*driver);
  return met;
}

}  // namespace pilotage
