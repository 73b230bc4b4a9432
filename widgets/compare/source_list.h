#pragma once

#include <QListWidget>

#include "widgets/compare/sweep_queue.h"

namespace pilotage {

/// The user's sweeps and runs, with a tick on those to compare.
class SourceList : public QListWidget {
  Q_OBJECT

 public:
  explicit SourceList(const SweepQueue& queue, QWidget* parent = nullptr);

  /// Keeps the ticks. With none, it ticks the newest sweep, or else the runs of the newest run's scenario.
  void reload();
  /// Lists the folder from now on, and ticks it; with `alone`, nothing else.
  void choose(const QString& folder, bool alone);
  std::vector<fs::path> chosen() const;
  /// Empty unless the current row is a sweep.
  fs::path currentSweep() const;
  bool currentIsUnfinished() const;

 Q_SIGNALS:
  void choiceChanged();

 private:
  void describe(QListWidgetItem& row) const;
  void tickByDefault();

  const SweepQueue& queue_;
  QStringList ticked_;
};

}  // namespace pilotage
