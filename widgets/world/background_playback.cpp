#include "widgets/world/background_playback.h"

namespace pilotage {

void BackgroundPlayback::start(std::function<Setup()> prepare, int worlds) {
  playback_.reset();
  driver_.reset();
  secondsDue_ = 0;
  job_.start(
      [this, prepare = std::move(prepare), worlds]() -> BackgroundJob::Result {
        const Setup setup = prepare();
        return [this, driver = setup.driver, playback = std::make_shared<Playback>(setup.stage, worlds)] {
          playback_ = playback;
          if (!driver_) driver_ = driver;
          show(playback->frames());
        };
      },
      std::bind_front(&BackgroundPlayback::fail, this));
}

void BackgroundPlayback::advance(double seconds, double stepsPerSecond) {
  constexpr double kMostSecondsDue = 0.1;  // so a driver that cannot keep up plays more slowly
  secondsDue_ = std::min(kMostSecondsDue, secondsDue_ + seconds);
  if (job_.busy() || !playback_) return;
  job_.start(
      [this, playback = playback_, driver = driver_, due = std::exchange(secondsDue_, 0),
       stepsPerSecond]() -> BackgroundJob::Result {
        playback->advance(*driver, due, stepsPerSecond);
        return [this, frames = playback->frames()]() mutable { show(std::move(frames)); };
      },
      std::bind_front(&BackgroundPlayback::fail, this));
}

void BackgroundPlayback::show(std::vector<ViewFrame> frames) {
  frames_ = std::move(frames);
  std::vector<const ViewFrame*> shown(frames_.size());
  std::ranges::transform(frames_, shown.begin(), [](const ViewFrame& frame) { return &frame; });
  Q_EMIT framesChanged(shown);
}

void BackgroundPlayback::fail(const QString& why) {
  playback_.reset();
  show({});
  Q_EMIT failed(why);
}

}  // namespace pilotage
