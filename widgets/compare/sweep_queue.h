#pragma once

#include <QObject>
#include <QTimer>

#include "compare/sweep_runner.h"

namespace pilotage {

/// Runs sweeps one after another, and writes each one's report.
class SweepQueue : public QObject {
  Q_OBJECT

 public:
  explicit SweepQueue(QObject* parent = nullptr);

  void add(const fs::path& sweep, const std::string& device);
  /// Takes a sweep out of the queue. A running one ends at its runs' checkpoints.
  void stop(const fs::path& sweep);
  bool holds(const fs::path& sweep) const;
  bool busy() const { return !queue_.empty(); }
  /// Null unless that sweep is the one running.
  const SweepRunner* runnerOf(const fs::path& sweep) const;

 Q_SIGNALS:
  void changed();
  void failed(const QString& cause);

 private:
  struct Entry {
    fs::path sweep;
    std::string device;
  };

  void advance();

  std::deque<Entry> queue_;  // the first is running
  std::unique_ptr<SweepRunner> runner_;
  QTimer timer_;
};

}  // namespace pilotage
