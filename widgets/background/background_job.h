#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>

namespace pilotage {

/// Runs one piece of work at a time on another thread, and then its result on this one.
class BackgroundJob : public QObject {
 public:
  using Result = std::function<void()>;

  BackgroundJob() { pool_.setMaxThreadCount(1); }
  ~BackgroundJob() override { pool_.waitForDone(); }

  /// Until the result has been run or abandoned.
  bool busy() const { return busy_; }
  /// `work` must share nothing that changes with this thread. If it throws, `failed` gets the message.
  void start(std::function<Result()> work, std::function<void(const QString&)> failed);
  /// The result of the work under way is dropped.
  void abandon() {
    ++edition_;
    busy_ = false;
  }

 private:
  QThreadPool pool_;
  int edition_ = 0;
  bool busy_ = false;
};

}  // namespace pilotage
