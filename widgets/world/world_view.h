#pragma once

#include <QPixmap>
#include <QWidget>
#include <vector>

#include "widgets/world/camera.h"
#include "widgets/world/view_frame.h"

namespace pilotage {

/// One world, or a grid of them. Dragging pans, the wheel zooms, and a double click fits the world again.
class WorldView : public QWidget {
  Q_OBJECT

 public:
  explicit WorldView(QWidget* parent = nullptr);

  /// The frames must stay valid until the next call.
  void present(std::vector<const ViewFrame*> frames);
  void fit();
  /// Keeps the first vehicle in the middle.
  void follow(bool following);
  /// Shades the visited cells of one layer, or of all.
  void showLayer(std::optional<int> layer) { layer_ = layer; }
  /// Leaves out the margin and the scale bar.
  void makeThumbnail() {
    thumbnail_ = true;
    margin_ = 0;
  }
  void zoomBy(double factor) { zoomAt(viewport(0).center(), factor); }

  Camera camera(size_t world) const;
  int framesPainted() const { return framesPainted_; }

 Q_SIGNALS:
  void followingChanged(bool following);

 protected:
  /// In pixels, around a world that is shown alone.
  void setMargin(int margin) { margin_ = margin; }
  /// Last of all, with the first world's camera.
  virtual void paintOverlay(QPainter& /*painter*/, const Camera& /*camera*/) {}

  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  /// A world's scenery, painted once for as long as the episode, the camera and the theme stay the same.
  struct Backdrop {
    std::shared_ptr<const Episode> episode;
    Camera camera;
    bool dark = false;
    QPixmap pixmap;
  };

  QRect viewport(size_t world) const;
  void zoomAt(QPointF pixel, double factor);
  void paintBackdrop(QPainter& painter, size_t world, const Camera& view);

  std::vector<const ViewFrame*> frames_;
  std::vector<Backdrop> backdrops_;
  int margin_ = 8;
  bool thumbnail_ = false;
  double zoom_ = 1;
  Vec2 pan_;
  bool following_ = false;
  std::optional<int> layer_;
  QPointF lastDrag_;
  int framesPainted_ = 0;
};

}  // namespace pilotage
