#pragma once

#include <QImage>
#include <QWidget>

#include "formats/map_regions.h"
#include "widgets/world/camera.h"

namespace pilotage {

/// A map's cells, with one region picked out.
class MapPreview : public QWidget {
  Q_OBJECT

 public:
  /// The regions must outlive it.
  explicit MapPreview(const MapRegions& regions, QWidget* parent = nullptr);

  /// -1 for none.
  void highlight(int region);
  QPointF pixelOf(Vec2 point) const { return camera().map(regions_.map().origin.toLocal(point)); }

 Q_SIGNALS:
  /// In the map's metres.
  void clicked(pilotage::Vec2 point);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  Camera camera() const;

  const MapRegions& regions_;
  QRect known_;  // the cells worth showing, with y up
  QImage picture_;
};

}  // namespace pilotage
