#pragma once

#include "widgets/background/background_job.h"
#include "widgets/world/playback.h"

namespace pilotage {

/// A `Playback` that runs on another thread, and hands its frames to this one.
class BackgroundPlayback : public QObject {
  Q_OBJECT

 public:
  struct Setup {
    std::shared_ptr<const Stage> stage;
    SharedDriver driver;
  };

  /// Starts afresh. `prepare` runs on the other thread, and may throw.
  void start(std::function<Setup()> prepare, int worlds);
  /// The episodes under way go on with it.
  void setDriver(SharedDriver driver) { driver_ = std::move(driver); }
  /// Lets time pass. While the other thread is still at work, it is saved up.
  void advance(double seconds, double stepsPerSecond);

 Q_SIGNALS:
  /// They stay valid until the next time. There are none after a failure.
  void framesChanged(const std::vector<const pilotage::ViewFrame*>& frames);
  void failed(const QString& why);

 private:
  void show(std::vector<ViewFrame> frames);
  void fail(const QString& why);

  std::shared_ptr<Playback> playback_;  // only the job touches it
  SharedDriver driver_;
  std::vector<ViewFrame> frames_;
  double secondsDue_ = 0;
  BackgroundJob job_;
};

}  // namespace pilotage
