#pragma once

#include <QAbstractButton>
#include <QBoxLayout>
#include <QScrollArea>
#include <vector>

#include "widgets/train/stage_report.h"

namespace pilotage {

class StageCard : public QAbstractButton {
  Q_OBJECT

 public:
  explicit StageCard(int number);

  const StageReport& report() const { return report_; }
  void setReport(const StageReport& report);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void paintBar(QPainter& painter, const QRectF& bar, const QColor& colour) const;

  int number_;
  StageReport report_;
};

/// A card for each stage. Clicking one asks to watch that stage; clicking it again goes back to the current one.
class StageStrip : public QScrollArea {
  Q_OBJECT

 public:
  explicit StageStrip(QWidget* parent = nullptr);

  void setScenario(const Scenario& scenario);
  /// `status` is null before the run starts.
  void setStatus(const Scenario& scenario, const RunStatus* status);
  std::optional<int> watched() const;

 Q_SIGNALS:
  void watchedChanged();

 private:
  QHBoxLayout* row_ = new QHBoxLayout;
  std::vector<StageCard*> cards_;
};

}  // namespace pilotage
