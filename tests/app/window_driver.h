#pragma once

#include <QtTest>
#include <QtWidgets>

#include "main_window.h"

namespace pilotage {

/// The real window, worked by mouse and keyboard.
class WindowDriver {
 public:
  WindowDriver() {
    window.show();
    shown = QTest::qWaitForWindowActive(&window);
  }

  /// The first visible widget of a type that passes the test. Throws if there is none.
  template <class Widget>
  Widget& find(const std::function<bool(Widget&)>& test = [](Widget&) { return true; }) {
    for (Widget* widget : window.findChildren<Widget*>()) {
      if (widget->isVisible() && test(*widget)) return *widget;
    }
    throw std::runtime_error(std::string("no such ") + Widget::staticMetaObject.className());
  }

  /// Clicks the enabled button with this text; a dialog's, if one is open.
  void click(const QString& text) {
    QTest::mouseClick(&find<QAbstractButton>([&](QAbstractButton& button) {
      const QWidget* dialog = QApplication::activeModalWidget();
      return button.text() == text && button.isEnabled() && button.parent()->objectName() != "rail" &&
             (dialog == nullptr || dialog->isAncestorOf(&button));
    }),
                      Qt::LeftButton);
  }

  void type(const QString& field, const QString& text) {
    auto& box =
        find<QAbstractSpinBox>([&](QAbstractSpinBox& candidate) { return candidate.accessibleName() == field; });
    box.selectAll();
    QTest::keyClicks(&box, text + "\r");
  }

  Chart& chart(const QString& title) {
    return find<Chart>([&](Chart& candidate) { return candidate.title() == title; });
  }

  bool reaches(Session::Phase phase) {
    return QTest::qWaitFor([&] { return window.model().phase() == phase; }, 60'000);
  }

  MainWindow window;
  bool shown = false;
};

}  // namespace pilotage
