#pragma once

#include "judge/evaluation.h"
#include "widgets/play/player.h"
#include "widgets/world/world_view.h"

namespace pilotage {

/// The player's episode. Dragging a vehicle, a goal or an obstacle moves it, a double click drops an obstacle, and
/// dragging anywhere else pans.
class PlayView : public WorldView {
  Q_OBJECT

 public:
  explicit PlayView(Player& player, QWidget* parent = nullptr);

  void setSideBySide(bool apart);
  /// Large type over the picture; empty for none.
  void setCaption(const QString& caption) { caption_ = caption; }
  /// Draws every track, and where the failures ended. Null for none.
  void showTracks(std::shared_ptr<const Evaluation> evaluation);
  /// Null until something is opened.
  const ViewFrame* lead() const { return frames_.empty() ? nullptr : frames_.data(); }

 protected:
  void paintOverlay(QPainter& painter, const Camera& view) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;

 private:
  void showTime();
  void paintGhosts(QPainter& painter, const Camera& view) const;
  void paintTracks(QPainter& painter, const Camera& view);

  Player& player_;
  std::vector<ViewFrame> frames_;
  bool apart_ = false;
  QString caption_;
  std::optional<DragHandle> grip_;
  Vec2 gripped_;
  std::shared_ptr<const Evaluation> tracks_;
  Camera tracksCamera_;
  QPixmap tracksPicture_;
};

}  // namespace pilotage
