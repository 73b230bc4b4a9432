#pragma once

#include <QFrame>
#include <QLabel>

namespace pilotage {

/// Tells the user something that does not stop the work. It is hidden while it has nothing to say, and once closed
/// until it has something else.
class NoticeBar : public QFrame {
  Q_OBJECT

 public:
  explicit NoticeBar(QWidget* parent = nullptr);

  void setNotices(const QStringList& notices);
  const QStringList& notices() const { return notices_; }

 private:
  QStringList notices_;
  QLabel* text_;
};

}  // namespace pilotage
