#include "widgets/design/formula_edit.h"

#include "config/document.h"
#include "support/suite.h"
#include "window_driver.h"

namespace pilotage {

class FormulaEditTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void completesAFunctionAndJudgesItsCall() {
    const SignalTable known;
    FormulaEdit line([&]() -> const SignalTable& { return known; });
    line.show();
    QTest::keyClicks(&line, "hyp");
    QVERIFY(QApplication::activePopupWidget() != nullptr);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    QCOMPARE(line.text(), "hypot(");
    line.setText("0 < hypot(x, y) < floor (speed)");
    QCOMPARE(line.fault(), "");
    line.setText("hypto(x, y)");
    VERIFY_CONTAINS(line.fault(), "did you mean 'hypot'?");
  }

  void aFieldKnowsASignalThatWasAddedAfterItWasMade() {
    WindowDriver ui;
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.window.design().file().openText("extend: rover\n", "own");
    ui.settle();
    ui.selectInOutline("task.rewards");
    auto& line = ui.at<FormulaEdit>("task.rewards.goal");
    ui.fill("task.rewards.goal", "1");
    line.setText("cells_visited");
    VERIFY_CONTAINS(line.fault(), "cells_visited");
    ui.window.design().document().apply("Add",
                                        {{"vehicles.rover.sensors.spare", parseTyped({"", "{type: visits}"})}});
    ui.settle();
    line.setText("cells_visited");
    QCOMPARE(line.fault(), "");
  }
};

PILOTAGE_SUITE(FormulaEditTest)

}  // namespace pilotage

#include "formula_edit_test.moc"
