#pragma once

#include "widgets/compare/comparison_panel.h"
#include "widgets/compare/source_list.h"

namespace pilotage {

/// Sweeps, and the comparison of any runs.
class CompareWorkspace : public QWidget {
  Q_OBJECT

 public:
  /// `designed` gives the document that Design holds.
  explicit CompareWorkspace(std::function<Node()> designed, QWidget* parent = nullptr);

  void openSweep(const QString& folder) { sources_->choose(folder, true); }
  bool sweeping() const { return queue_->busy(); }
  const Report& report() const { return panel_->report(); }
  QList<QAction*> sweepActions() const { return {newSweep_, goOn_, stop_, addFolder_}; }
  QList<QAction*> exportActions() const { return exports_; }

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void addSweepActions();
  void addExport(const QString& text, const QKeySequence& shortcut, const QString& tip, const QStringList& filters);
  void askForSweep();
  void showState();

  std::function<Node()> designed_;
  SweepQueue* queue_ = new SweepQueue(this);
  SourceList* sources_ = new SourceList(*queue_);
  ComparisonPanel* panel_ = new ComparisonPanel;
  QAction* newSweep_ = nullptr;
  QAction* goOn_ = nullptr;
  QAction* stop_ = nullptr;
  QAction* addFolder_ = nullptr;
  QList<QAction*> exports_;
};

}  // namespace pilotage
