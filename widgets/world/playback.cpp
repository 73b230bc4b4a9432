#include "widgets/world/playback.h"

namespace pilotage {
namespace {

constexpr double kRestSeconds = 0.9;

}  // namespace

Playback::Playback(std::shared_ptr<const Stage> stage, int worlds)
    : series_(episodeSeries(std::move(stage), EpisodeUse::Display, 0, UINT32_MAX)),
      lanes_(worlds),
      frames_(worlds),
      stepper_(worlds, std::bind_front(&Playback::nextEpisode, this),
               {.began = std::bind_front(&Playback::noteStart, this),
                .decided = std::bind_front(&Playback::noteStep, this)}) {
  stepper_.beginAll();
}

std::optional<EpisodeChoice> Playback::nextEpisode(size_t lane) {
  return lanes_[lane].rested > kRestSeconds ? series_(lane) : std::nullopt;
}

void Playback::noteStart(size_t lane, const World& world) {
  lanes_[lane] = {world.state(), 0};
  frames_[lane] = ViewFrame::startOf(world.state());
}

void Playback::noteStep(size_t lane, const World& world) {
  lanes_[lane].before = world.state();
  frames_[lane].remember(world.state());
}

void Playback::advance(const Driver& driver, double seconds, double stepsPerSecond) {
  phase_ += seconds * stepsPerSecond;
  while (phase_ >= 1) {
    stepper_.decide(driver);
    stepper_.step();
    --phase_;
  }
  for (size_t lane = 0; lane < lanes_.size(); ++lane) {
    if (!stepper_.running(lane)) {
      lanes_[lane].rested += seconds;
      stepper_.begin(lane);
    }
    frames_[lane].blend(lanes_[lane].before, stepper_.world(lane).state(), stepper_.running(lane) ? phase_ : 1);
  }
}

}  // namespace pilotage
