#pragma once

#include <QListWidget>
#include <QTextBrowser>

namespace pilotage {

/// The manual that is built into the program, in a window of its own.
class Manual : public QWidget {
  Q_OBJECT

 public:
  /// There is one for each owner. `page` is a path such as "docs/tutorial.md".
  static void open(QWidget* owner, const QString& page);

 private:
  explicit Manual(QWidget* owner);

  void follow(const QUrl& link);
  void display(const QString& page, const QString& section);
  void typeset(const QString& section);

  QListWidget* pages_ = new QListWidget;
  QTextBrowser* text_ = new QTextBrowser;
  QUrl base_;
};

}  // namespace pilotage
