#pragma once

#include <QWidget>

#include "widgets/world/view_frame.h"

namespace pilotage {

/// For a column on a route: a strip of the whole way with its profile, limits and obstacles, and traces of speed
/// against the limit and of the gap against its band.
class RoutePanel : public QWidget {
  Q_OBJECT

 public:
  static constexpr int kHeight = 214;

  explicit RoutePanel(QWidget* parent = nullptr);

  static void paint(QPainter& painter, const QRectF& area, const ViewFrame& frame);

  /// The frame must stay valid until the next call. The panel hides if it is null or has no route. It redraws
  /// at every third call, unless it is to do so `atOnce`.
  void present(const ViewFrame* frame, bool atOnce = false);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  const ViewFrame* frame_ = nullptr;
  int framesSkipped_ = 0;
};

}  // namespace pilotage
