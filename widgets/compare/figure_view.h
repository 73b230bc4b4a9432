#pragma once

#include <QWidget>

#include "widgets/compare/figure.h"

namespace pilotage {

/// Shows a figure, or says why there is none.
class FigureView : public QWidget {
  Q_OBJECT

 public:
  explicit FigureView(QWidget* parent = nullptr);

  /// `notice` stands in for a figure without bands.
  void present(Figure figure, const QString& notice);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  Figure figure_;
  QString notice_;
  std::optional<double> hoverX_;
};

}  // namespace pilotage
