#pragma once

#include <QWidget>

namespace pilotage {

/// Lays its child widgets out from left to right at their natural sizes, on as many lines as they need.
class FlowRow : public QWidget {
  Q_OBJECT

 public:
  explicit FlowRow(int gap, QWidget* parent = nullptr) : QWidget(parent), gap_(gap) {}

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  int gap_;
};

}  // namespace pilotage
