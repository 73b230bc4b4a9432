#include "judge/rehearsal.h"

#include "drive/episode_stepper.h"

namespace pilotage {
namespace {

constexpr uint32_t kRehearsedEpisodes = 4;
constexpr int kRehearsedSteps = 1000;

}  // namespace

InputRanges rehearse(const std::shared_ptr<const Stage>& stage, const SharedDriver& driver) {
  InputRanges met = noInputs(*stage);
  const auto tryReport = [](size_t /*lane*/, const World& world) {
    if (world.ended()) world.result();
  };
  EpisodeStepper stepper(
      kRehearsedEpisodes, episodeSeries(stage, EpisodeUse::Display, 0, kRehearsedEpisodes),
      {.decided = [&](size_t /*lane*/, const World& world) { coverInputs(met, world); }, .stepped = tryReport});
  stepper.limitSteps(kRehearsedSteps);
  stepper.playAll(*driver);
  return met;
}

}  // namespace pilotage
