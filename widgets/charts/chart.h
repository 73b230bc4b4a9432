#pragma once

#include <QWidget>
#include <optional>
#include <vector>

#include "widgets/charts/curve.h"

namespace pilotage {

struct StepSpan {
  double from = 0;
  double to = 1;
};

/// Something that happened at a step, such as a change of stage.
struct ChartMark {
  double step = 0;
  QString label;
  bool byHand = false;
  bool changesTask = false;  ///< so that no mean may reach across it
};

/// Curves against steps. This is the only widget that knows Qt Charts.
class Chart : public QWidget {
  Q_OBJECT

 public:
  struct Line {
    QString label;
    bool sparse = false;  ///< measured now and then: drawn with dots, and never smoothed
    Curve curve;
  };

  /// `shares` are drawn as percentages, from 0 to 100.
  Chart(const QString& title, std::vector<Line> lines, bool shares, QWidget* parent = nullptr);

  const QString& title() const { return title_; }
  std::vector<Line>& lines() { return lines_; }
  /// Draws the lines as they now are.
  void refresh(StepSpan span, std::vector<ChartMark> marks);
  int pointsDrawn() const;
  /// The step under the mouse and each line's value there; empty if the mouse is elsewhere.
  QStringList readout() const;

 Q_SIGNALS:
  void spanRequested(pilotage::StepSpan span);
  void wholeSpanRequested();

 private:
  class View;

  QString title_;
  std::vector<Line> lines_;
  bool shares_;
  View* view_;
};

}  // namespace pilotage
