#pragma once

#include <QComboBox>
#include <QTimer>
#include <QTreeWidget>
#include <future>

#include "widgets/compare/figure_view.h"
#include "widgets/compare/report.h"

namespace pilotage {

/// The curves and the table of some runs, which it follows as they train. Their files are read on another thread.
class ComparisonPanel : public QWidget {
  Q_OBJECT

 public:
  explicit ComparisonPanel(QWidget* parent = nullptr);

  void compare(std::vector<fs::path> folders);
  const Report& report() const { return report_; }

 Q_SIGNALS:
  void shown();

 private:
  void refresh();
  void poll();
  void present(const QString& notice);
  void fillTable();

  std::vector<fs::path> folders_;
  Report report_;
  Report::View view_;
  bool stale_ = false;
  int idlePolls_ = 0;
  QComboBox* metric_ = new QComboBox;
  QComboBox* against_ = new QComboBox;
  QComboBox* measure_ = new QComboBox;
  QComboBox* baseline_ = new QComboBox;
  FigureView* figure_ = new FigureView;
  QTreeWidget* table_ = new QTreeWidget;
  QTimer timer_;
  RunShelf shelf_;  // only `reading_` touches it
  std::future<std::optional<Report>> reading_;
};

}  // namespace pilotage
