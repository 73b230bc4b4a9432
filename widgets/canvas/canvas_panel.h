#pragma once

#include <QActionGroup>
#include <QFrame>

#include "widgets/canvas/canvas.h"

namespace pilotage {

/// The canvas with its bar of tools and preview buttons.
class CanvasPanel : public QFrame {
  Q_OBJECT

 public:
  explicit CanvasPanel(ScenarioDocument& document, QWidget* parent = nullptr);

  Canvas& canvas() const { return *canvas_; }
  QList<QAction*> toolActions() const { return tools_->actions(); }
  const QList<QAction*>& previewActions() const { return preview_; }

 private:
  void addPreviewActions();
  void chooseTracing();

  Canvas* canvas_;
  QActionGroup* tools_ = new QActionGroup(this);
  QList<QAction*> preview_;
};

}  // namespace pilotage
