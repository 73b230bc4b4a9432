#pragma once

#include <QAbstractButton>

#include "widgets/world/moment.h"

namespace pilotage {

/// A shipped scenario, with a picture of one of its episodes.
class StudyCard : public QAbstractButton {
  Q_OBJECT

 public:
  explicit StudyCard(const std::string& name, QWidget* parent = nullptr);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void paintPicture(QPainter& painter, const QRectF& frame) const;

  QString summary_;
  Moment moment_;
};

}  // namespace pilotage
