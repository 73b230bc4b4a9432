#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "train/run.h"

namespace pilotage {

/// Drives a run on a thread of its own. Only `stopAndWait` and the destructor wait for that thread.
class Session {
 public:
  enum class Phase { Starting, Training, Paused, Stopping, Stopped, Finished, Failed };

  /// What has happened since the last `drain`.
  struct News {
    Phase phase = Phase::Starting;
    std::string error;
    std::vector<std::string> notices;
    std::optional<RunStatus> status;
    Policies policies;
    std::optional<Recipe> editedRecipe;
    std::optional<MetricTable> history;  ///< when the run has opened or was edited; `rows` follow it
    std::vector<MetricRow> rows;
    Journal journal;  ///< from the run's beginning, when `history` is present
  };

  /// `open` starts or resumes the run, on the session's thread. With `oneRound`, it pauses after one. `steering`
  /// goes into the first.
  explicit Session(std::function<std::unique_ptr<Run>()> open, bool oneRound, Journal steering = {});
  ~Session() { stopAndWait(); }

  void pause() { request(Request::Pause); }
  void proceed() { request(Request::Train); }
  /// Trains one round, then pauses.
  void step() { request(Request::Step); }
  void stop() { request(Request::Stop); }
  /// Returns once the checkpoint is written.
  void stopAndWait();

  /// Applied with the next round, which is trained now even during a pause.
  void steer(JournalEntry entry);

  News drain();

 private:
  enum class Request { Train, Pause, Step, Stop };

  void request(Request wanted);
  void work(Run& run);
  /// False once the session should stop.
  bool awaitTurn(Run& run);
  void publish(Run& run, Phase phase);
  void publishHistory(const Run& run);

  std::mutex mutex_;
  std::condition_variable requested_;
  Request request_;
  Journal steering_;
  News news_;
  std::jthread thread_;
};

}  // namespace pilotage
