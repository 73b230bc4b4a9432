#include "config/document.h"
#include "config/yaml.h"
#include "support/runs.h"
#include "support/suite.h"
#include "widgets/help/manual.h"
#include "window_driver.h"

namespace pilotage {

/// Random clicks, drags and keys. PILOTAGE_MONKEY_EVENTS and PILOTAGE_MONKEY_SEED give a longer or another run.
class MonkeyTest : public QObject {
  Q_OBJECT

  template <class T>
  T oneOf(const QList<T>& choices) {
    return choices[random_.below(static_cast<int>(choices.size()))];
  }

  QPoint pointIn(const QWidget& widget) { return {random_.below(widget.width()), random_.below(widget.height())}; }

  /// Half of the time a control, since small ones would seldom be hit.
  QPoint aim(QWidget& top) {
    QList<QWidget*> controls = top.findChildren<QWidget*>();
    controls.removeIf([&](QWidget* widget) {
      return !widget->isVisible() || !widget->isEnabled() || widget->window() != &top ||
             widget->focusPolicy() == Qt::NoFocus;
    });
    QWidget* widget = controls.isEmpty() || random_.chance(0.5) ? &top : oneOf(controls);
    return widget->mapTo(&top, pointIn(*widget));
  }

  void useMouse(QWidget& top) {
    const QPointer<QWindow> window = top.windowHandle();
    const QPoint from = aim(top);
    const QPoint to = from + (pointIn(top) - from) * (random_.chance(0.5) ? 0 : 0.4);
    const Qt::MouseButton button = random_.chance(0.9) ? Qt::LeftButton : Qt::RightButton;
    if (!top.rect().contains(from)) return;
    if (random_.chance(0.07)) return QTest::mouseDClick(window, button, {}, from);
    if (random_.chance(0.07)) {
      QWheelEvent wheel(from, top.mapToGlobal(from), {}, {0, random_.below(2400) - 1200}, {}, {}, Qt::NoScrollPhase,
                        false);
      QApplication::sendEvent(window, &wheel);
      return;
    }
    QTest::mousePress(window, button, {}, from);
    for (const QPoint point : {(from + to) / 2, to}) {
      if (window) QTest::mouseMove(window, point);
    }
    if (window) QTest::mouseRelease(window, button, {}, to);
  }

  void useKeys(QWidget& top) {
    static const QList<Qt::Key> kSpecial{Qt::Key_Return,    Qt::Key_Return, Qt::Key_Escape, Qt::Key_Delete,
                                         Qt::Key_Backspace, Qt::Key_Tab,    Qt::Key_Left,   Qt::Key_Right,
                                         Qt::Key_Up,        Qt::Key_Down,   Qt::Key_Space,  Qt::Key_F5,
                                         Qt::Key_F10,       Qt::Key_F2};
    const std::string typed = "abcdeghlmnoprstuvwxyz0123456789012345.,-[]: ";
    const char letter = typed[random_.below(static_cast<int>(typed.size()))];
    if (random_.chance(0.4)) return QTest::keyClick(top.windowHandle(), oneOf(kSpecial));
    QTest::keyClick(top.windowHandle(), letter, random_.chance(0.25) ? Qt::ControlModifier : Qt::NoModifier);
  }

  /// Every so often it returns to what matters most: a run that trains, and the editor.
  void steer(MainWindow& window) {
    if (events_ % 400 == 0 && !window.model().active()) {
      window.open(oneOf<std::string>({"uuv", "swarm", "rover", "convoy", "search"}), tiny({"training.steps=1e9"}));
      window.model().train({0, 1'000'000'000, 1}, false);
    } else if (events_ % 100 == 50) {
      QTest::keyClick(window.windowHandle(), oneOf<char>({'2', '2', '2', '3', '4', '5'}), Qt::ControlModifier);
    }
  }

  void act(MainWindow& window) {
    window.show();
    QWidget* top = QApplication::activePopupWidget();
    if (top == nullptr) top = QApplication::activeModalWidget();
    // A file dialog would let it loose on the disk, and the manual on the web.
    if (auto* manual = window.findChild<Manual*>()) manual->close();
    if (top != nullptr &&
        (top->inherits("QFileDialog") || top->inherits("pilotage::SweepDialog") || random_.chance(0.2))) {
      top->close();
      return;
    }
    ++events_;
    whileTraining_ += window.model().active() ? 1 : 0;
    if (top == nullptr) {
      window.activateWindow();
      steer(window);
    }
    random_.chance(0.6) ? useMouse(top != nullptr ? *top : window) : useKeys(top != nullptr ? *top : window);
  }

  Random random_{static_cast<uint64_t>(qEnvironmentVariableIntValue("PILOTAGE_MONKEY_SEED"))};
  int events_ = 0;
  int whileTraining_ = 0;

 private Q_SLOTS:
  void theScenarioStillSavesAndLoads() {
    const int wanted = std::max(600, qEnvironmentVariableIntValue("PILOTAGE_MONKEY_EVENTS"));
    const QTemporaryDir folder;
    QDir::setCurrent(folder.path());
    QApplication::setQuitOnLastWindowClosed(false);
    WindowDriver ui;
    QEventLoop loop;
    int busyAt = -1;  // the level of the event loop in which an event is being delivered
    // The next event is on its way before this one acts, since a dialog may hold this one up.
    std::function<void()> next = [&] {
      QWidget* open = QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                                   : QApplication::activeModalWidget();
      if (events_ >= wanted && open == nullptr) return loop.quit();
      QTimer::singleShot(1, &loop, next);
      const int level = QThread::currentThread()->loopLevel();
      if (level <= busyAt) return;
      const QScopedValueRollback busy(busyAt, level);
      if (events_ < wanted) return act(ui.window);
      open->close();
    };
    QTimer::singleShot(0, &loop, next);
    loop.exec();
    ui.window.model().stopAndWait();
    qInfo("%d events, %d of them while training", events_, whileTraining_);
    QVERIFY(whileTraining_ > 0);

    ui.window.design().settle();
    const ScenarioDocument& document = ui.window.design().document();
    const QString file = folder.filePath("after.yaml");
    ui.window.design().file().saveAs(file);
    const std::string text = document.text();
    const Node tree = document.own();
    ui.window.design().file().open(file);
    QCOMPARE(document.text(), text);
    // Typing in the YAML pane can leave text that is no scenario yet.
    if (document.syntaxErrors().empty())
      QVERIFY(parseYaml({"saved", readFile(file.toStdString())}) == tree &&
              loadDocument(file.toStdString()).isMap());
  }
};

PILOTAGE_SUITE(MonkeyTest)

}  // namespace pilotage

#include "monkey_test.moc"
