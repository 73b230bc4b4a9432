#include "widgets/design/formula_edit.h"

#include "support/suite.h"

namespace pilotage {

class FormulaEditTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void completesAFunctionAndJudgesItsCall() {
    const SignalTable known;
    FormulaEdit line(known);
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
};

PILOTAGE_SUITE(FormulaEditTest)

}  // namespace pilotage

#include "formula_edit_test.moc"
