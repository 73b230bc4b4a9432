#pragma once

#include <unordered_map>

#include "widgets/canvas/canvas_item.h"
#include "widgets/canvas/tool.h"
#include "widgets/design/scenario_document.h"
#include "widgets/world/world_view.h"
#include "world/world.h"

namespace pilotage {

/// A sampled episode of the document, with its editable parts over it. The right or middle button pans.
class Canvas : public WorldView {
  Q_OBJECT

 public:
  using Item = std::shared_ptr<const CanvasItem>;

  explicit Canvas(ScenarioDocument& document, QWidget* parent = nullptr);

  void setTool(const ToolType& type);
  void setSnapping(bool snapping) { snapping_ = snapping; }
  /// Shows sixteen episodes, which cannot be edited.
  void showSheet(bool sheet);
  void rollDice();

  ScenarioDocument& document() const { return document_; }
  const std::vector<Item>& items() const { return items_; }
  std::vector<Item> selectedItems() const;
  /// In metres, at the present zoom.
  double snapStep() const;
  /// Writes each item's changes into the document, as one step of undo.
  void commit(const QString& what, const std::vector<std::pair<Item, Node>>& changes);

  /// The episode on show; null while the scenario has no usable vehicle.
  World* world() { return world_ ? &*world_ : nullptr; }
  /// Shows the world's present state, after a tool has changed it.
  void showWorld(bool extendTrail);
  const ViewFrame* shown() const { return frames_.empty() ? nullptr : frames_.data(); }

  static void paintFigure(QPainter& painter, const Camera& camera, const CanvasItem::Figure& figure,
                          const QPen& pen);
  static void paintNote(QPainter& painter, QPointF corner, const QString& text);

 Q_SIGNALS:
  /// A drawing tool has made its thing.
  void toolFinished();

 protected:
  void paintOverlay(QPainter& painter, const Camera& view) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;

 private:
  void follow();
  void sample();
  void paintTracing(QPainter& painter, const Camera& view);
  bool editable() const { return frames_.size() == 1; }
  Pointer pointerOf(const QMouseEvent& event) const;

  ScenarioDocument& document_;
  std::vector<Item> items_;
  CanvasItem::ById itemsById_;
  std::unique_ptr<Tool> tool_;
  QString hint_;
  std::optional<World> world_;
  std::vector<ViewFrame> frames_;
  uint32_t roll_ = 0;
  bool snapping_ = true;
  bool sheet_ = false;
  QString tracingFile_;
  QPixmap tracing_;
};

}  // namespace pilotage
