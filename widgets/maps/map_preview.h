#pragma once

#include <QImage>
#include <QWidget>

#include "formats/map_floor.h"
#include "widgets/world/camera.h"

namespace pilotage {

/// A map's cells, with the floor picked out, or else the places that might be it.
class MapPreview : public QWidget {
  Q_OBJECT

 public:
  /// The map must outlive it.
  explicit MapPreview(const RosMap& map, QWidget* parent = nullptr);

  /// The options are numbered from 1.
  void present(const Outlines& floor, std::vector<FloorOption> options);
  QPointF pixelOf(Vec2 point) const { return camera().map(map_.origin.toLocal(point)); }

 Q_SIGNALS:
  /// In the map's metres.
  void clicked(pilotage::Vec2 point);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  Box knownBox() const;
  Camera camera() const { return Camera::fitting(knownBox(), rect(), 0); }
  void paintOptions(QPainter& painter) const;

  const RosMap& map_;
  QRect known_;  // the cells worth showing, with y up
  std::vector<FloorOption> options_;
  QImage picture_;
};

}  // namespace pilotage
