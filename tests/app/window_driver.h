#pragma once

#include <QtTest>
#include <QtWidgets>

#include "support/suite.h"
#include "widgets/design/outline.h"
#include "window/main_window.h"

namespace pilotage {

/// The real window, worked by mouse and keyboard.
class WindowDriver {
 public:
  WindowDriver() {
    window.resize(1366, 768);
    window.show();
    shown = QTest::qWaitForWindowActive(&window);
  }

  ~WindowDriver() { window.design().file().abandon(); }

  /// The first visible widget of a type that passes the test. Throws if none appears, since some come from other
  /// threads.
  template <class Widget>
  Widget& find(const std::function<bool(Widget&)>& test = [](Widget&) { return true; }) {
    for (const QDeadlineTimer patience(10'000); !patience.hasExpired(); QTest::qWait(15)) {
      for (Widget* widget : window.findChildren<Widget*>()) {
        if (widget->isVisible() && test(*widget)) return *widget;
      }
    }
    throw std::runtime_error(std::string("no such ") + Widget::staticMetaObject.className());
  }

  /// Clicks the enabled button with this text; a dialog's, if one is open.
  void click(const QString& text) {
    QTest::mouseClick(&find<QAbstractButton>([&](QAbstractButton& button) {
      const QWidget* dialog = QApplication::activeModalWidget();
      // Newer releases of Qt leave the ellipsis out of a tool button's text.
      return button.text().remove('&').remove(u'…') == QString(text).remove(u'…') && button.isEnabled() &&
             button.parent()->objectName() != "rail" && (dialog == nullptr || dialog->isAncestorOf(&button));
    }),
                      Qt::LeftButton);
    settle();
  }

  void type(const QString& field, const QString& text) {
    auto& box =
        find<QAbstractSpinBox>([&](QAbstractSpinBox& candidate) { return candidate.accessibleName() == field; });
    box.selectAll();
    QTest::keyClicks(&box, text + "\r");
  }

  /// Drags on the canvas between two points of the world.
  void drag(Vec2 from, Vec2 to) {
    auto& canvas = find<Canvas>();
    QTest::mousePress(&canvas, Qt::LeftButton, {}, pixelOf(from));
    for (const double share : {0.5, 1.0}) QTest::mouseMove(&canvas, pixelOf(from + (to - from) * share));
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, pixelOf(to));
    settle();
  }

  /// Clicks each point, and double-clicks the last.
  void trace(const std::vector<Vec2>& points) {
    for (const Vec2 point : points) QTest::mouseClick(&find<Canvas>(), Qt::LeftButton, {}, pixelOf(point));
    QTest::mouseDClick(&find<Canvas>(), Qt::LeftButton, {}, pixelOf(points.back()));
    settle();
  }

  /// Picks from the menu that is open.
  void choose(const QString& text) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (QAction* action : menu != nullptr ? menu->actions() : QList<QAction*>()) {
      if (action->text() != text) continue;
      // By key, since Qt 6.8 ignores a click that the mouse has not travelled to.
      menu->setActiveAction(action);
      QTest::keyClick(menu, Qt::Key_Return);
      return settle();
    }
    throw std::runtime_error("no menu offers " + text.toStdString());
  }

  /// The inspector's editor or button for a path.
  template <class Widget>
  Widget& at(const QString& path) {
    return find<Widget>([&](Widget& candidate) { return candidate.accessibleName() == path; });
  }

  void add(const QString& group, const QString& choice) {
    QTest::mouseClick(&at<QToolButton>(group), Qt::LeftButton);
    choose(choice);
  }

  void fill(const QString& path, const QString& text) {
    auto& line = at<QLineEdit>(path);
    line.setFocus();
    QTest::keySequence(&line, QKeySequence::SelectAll);
    QTest::keyClicks(&line, text + "\r");
    settle();
  }

  void selectInOutline(const std::string& path) {
    auto& outline = find<Outline>();
    outline.scrollTo(outline.rowOf(path));
    QTest::mouseClick(outline.viewport(), Qt::LeftButton, {}, outline.visualRect(outline.rowOf(path)).center());
    settle();
  }

  void press(const QKeySequence& keys) {
    window.activateWindow();
    shown = QTest::qWaitForWindowActive(&window);
    QTest::keySequence(&window, keys);
    settle();
  }

  void answerFileDialog(const fs::path& file) {
    auto& name = find<QLineEdit>([](QLineEdit& edit) { return edit.objectName() == "fileNameEdit"; });
    name.setText(QString::fromStdString(file));
    QTest::keyClick(&name, Qt::Key_Return);
    settle();
  }

  /// With PILOTAGE_PICTURES naming a folder, saves the window there. The manual's pictures are made so.
  void picture(const QString& name, int waitMilliseconds = 600) {
    if (qEnvironmentVariableIsEmpty("PILOTAGE_PICTURES")) return;
    QTest::qWait(waitMilliseconds);
    window.grab().save(qEnvironmentVariable("PILOTAGE_PICTURES") + "/" + name + ".png");
  }

  void settle() {
    QTest::qWait(15);
    while (window.design().document().compiling()) QTest::qWait(15);
    QCoreApplication::processEvents();
  }
  QPoint pixelOf(Vec2 point) { return find<Canvas>().camera(0).map(point).toPoint(); }

  Chart& chart(const QString& title) {
    return find<Chart>([&](Chart& candidate) { return candidate.title() == title; });
  }

  bool reaches(Session::Phase phase) {
    return QTest::qWaitFor([&] { return window.model().phase() == phase; }, kSanitized ? 600'000 : 60'000);
  }

  MainWindow window;
  bool shown = false;
};

}  // namespace pilotage
