#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QMenu>
#include <QSlider>
#include <QTimer>

#include "train/metrics.h"
#include "widgets/charts/chart.h"

namespace pilotage {

/// The charts of one run. They share their span of steps and their smoothing.
class ChartPanel : public QFrame {
  Q_OBJECT

 public:
  explicit ChartPanel(QWidget* parent = nullptr);

  /// Starts again with a chart for each group of the table's columns.
  void setTable(const MetricTable& table);
  void append(const MetricRow& row);
  void addMark(ChartMark mark);
  /// How far the steps run while there is nothing to show.
  void setPlannedSteps(double steps);
  /// Has a checkable action for each chart.
  QMenu* menu() const { return menu_; }

 private:
  struct Entry {
    Chart* chart;
    std::vector<int> columns;  // one for each line
  };

  void addChart(const MetricTable& table, const QString& title, const std::vector<std::string>& names, bool shares,
                bool shown);
  void applySmoothing();
  void zoomTo(std::optional<StepSpan> span);
  StepSpan wholeSpan() const;
  void refreshSoon();
  void refresh();

  std::vector<Entry> entries_;
  std::vector<ChartMark> marks_;
  std::optional<StepSpan> zoom_;
  double lastStep_ = 0;
  double plannedSteps_ = 1;
  QHash<QString, bool> chosen_;  // charts that the user has shown or hidden, by title
  QTimer timer_;
  QVBoxLayout* column_ = new QVBoxLayout;
  QSlider* smoothing_ = new QSlider(Qt::Horizontal);
  QMenu* menu_;
};

}  // namespace pilotage
