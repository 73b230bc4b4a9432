#include <fmt/format.h>

#include "formulas/formula_functions.h"
#include "formulas/formula_syntax.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class FormulaTest : public QObject {
  Q_OBJECT

  /// With x = 2.5, y = -7 and speed = 48, unless others are given.
  static double valueOf(const std::string& text, double x = 2.5, double y = -7) {
    Problems problems;
    SignalTable signals;
    Section section(nestAt("formula", Node::scalar(text)), problems);
    Formulas formulas;
    formulas.read(section, "formula", {}, signals);
    signals.check(problems);
    if (hasErrors(problems)) throw ScenarioError(problems);
    std::vector<double> values(signals.all().size());
    values[kX] = x;
    values[kY] = y;
    values[kSpeed] = 48;
    return formulas.evaluate(values)[0];
  }

 private Q_SLOTS:
  void meansWhatItSays_data() {
    QTest::addColumn<double>("expected");
    const std::vector<std::pair<const char*, double>> cases{{"100 < x < 101", 0},
                                                            {"2 < x < 3", 1},
                                                            {"3 > x > 2", 1},
                                                            {"-1 < y < 1", 0},
                                                            {"y < 0 <= x <= 2.5 != 3", 1},
                                                            {"x == x == 2.5", 1},
                                                            {"(100 < x) < 101", 1},
                                                            {"10 * (0 < x < 1) + 1", 1},
                                                            {"max(0 < x < 1, -1)", 0},
                                                            {"0 < x < 1 ? 5 : 2 < x + 1 < 4 ? 6 : 7", 6},
                                                            {"x > 0 ? y > 0 ? 1 : 2 : 3", 2},
                                                            {"0 < x < 1 || -8 < y < -6", 1},
                                                            {"!(0 < x < 1)", 1},
                                                            {"0 < (2 < x < 3) < 2", 1},
                                                            {"-9<-x<-1", 1},
                                                            {"floor(-x)", -3},
                                                            {"ceil(-x)", -2},
                                                            {"round(x)", 3},
                                                            {"round(-x)", -3},
                                                            {"pow(x, 2)", 6.25},
                                                            {"hypot(3, 4)", 5},
                                                            {"hypot(y + 5, 3, 6)", 7},
                                                            {"mod(y, 3)", 2},
                                                            {"mod(7, -3)", -2},
                                                            {"mod(y, 7)", 0},
                                                            {"1 + y % 3 * 2", 5},
                                                            {"y%-3", -1},
                                                            {"abs (y)", 7},
                                                            {"max\t( x ,\n3 )", 3},
                                                            {"floor((speed + 1) / 49)", 1},
                                                            {"floor(x/-abs(y))", -1},
                                                            {"-x^2", -6.25},
                                                            {"-2^2", -4},
                                                            {"-2**2", -4},
                                                            {"2**3**2", 512},
                                                            {"2^-1 * 4", 2},
                                                            {"3 * x ** 2", 18.75},
                                                            {"1 / 2", 0.5},
                                                            {"12 / -2 * 3", -18},
                                                            {"--x", 2.5},
                                                            {"!!x", 1},
                                                            {"-!0", -1},
                                                            {"1 - -x", 3.5},
                                                            {"x > 0 and y > 0", 0},
                                                            {"x > 0 or y > 0 and 0", 1},
                                                            {"not x > 3", 1},
                                                            {"not x > 3 and y > 0", 0},
                                                            {"not(x) or not not y", 1},
                                                            {"0.5 && 0.5", 1},
                                                            {"0 || 0.5", 1},
                                                            {"true + False", 1},
                                                            {"log(exp(2))", 2},
                                                            {"log10(1000)", 3},
                                                            {"log2(2^29)", 29},
                                                            {"_pi", kPi},
                                                            {"180 * deg", kPi},
                                                            {".5 + 1. + 1e1", 11.5}};
    for (const auto& [text, expected] : cases) QTest::newRow(text) << expected;
  }

  void meansWhatItSays() {
    QFETCH(double, expected);
    double value = 0;
    QCOMPARE(errorOf([&] { value = valueOf(QTest::currentDataTag()); }), "");
    VERIFY_NEAR(value, expected, 0);
  }

  void aFaultIsNamed_data() {
    QTest::addColumn<QString>("advice");
    const std::vector<std::pair<const char*, const char*>> cases{
        {"flor(x)", "unknown function 'flor'; did you mean 'floor'?"},
        {"SQRT (x)", "did you mean 'sqrt'?"},
        {"rnd()", "no formula is random"},
        {"x + 1..3", "no formula is random"},
        {"if(x, 1, 2)", "condition ? a : b"},
        {"1 if x else 2", "condition ? a : b"},
        {"x ? 1", "no ':'"},
        {"x = 1", "'=='"},
        {"x += 1", "'=='"},
        {"x =< 1", "'<='"},
        {"x & y", "'&&'"},
        {"x ~ y", "'not'"},
        {"x // 2", "floor(a / b)"},
        {"0,5 * x", "decimal mark"},
        {"(0,5) * x", "decimal mark"},
        {"log(x, 10)", "write log(x)"},
        {"max()", "wrong number of arguments"},
        {"2x", "between '2' and 'x'"},
        {"2 (x)", "between '2' and '('"},
        {"abs", "is a function"},
        {"x +", "it ends"},
        {"* x", "before '*'"},
        {"min(x", "in quotes"},
        {"x)", "never opened"},
        {"np.abs(x)", "'np.'"},
        {"−x", "write '-'"},
        {"速度", "'速'"},
        {"\"a\"", "'\"'"},
        {"1e999", "out of range"},
        {"e^x", "exp(x)"},
        {"PI", "did you mean 'pi'?"},
        {"Speed", "did you mean 'speed'?"},
        {"2 * not x", "parentheses"}};
    for (const auto& [text, advice] : cases) QTest::newRow(text) << advice;
  }

  void aFaultIsNamed() {
    QFETCH(QString, advice);
    VERIFY_CONTAINS(errorOf([] { valueOf(QTest::currentDataTag()); }), advice);
  }

  void aChainHoldsWhereEachOfItsLinksDoes() {
    const std::vector<std::pair<const char*, std::function<bool(int, int)>>> comparisons{
        {"<", std::less()},           {"<=", std::less_equal()}, {">", std::greater()},
        {">=", std::greater_equal()}, {"==", std::equal_to()},   {"!=", std::not_equal_to()}};
    Random random(3);
    for (int trial = 0; trial < 500; ++trial) {
      const int x = random.below(3);
      const int y = random.below(3);
      const std::vector<std::pair<const char*, int>> operands{
          {"x", x}, {"y", y}, {"1", 1}, {"2 - x", 2 - x}, {"abs(x - y)", std::abs(x - y)}, {"(0 < y < 2)", y == 1}};
      auto left = operands[random.below(6)];
      std::string text = left.first;
      bool holds = true;
      for (int links = 1 + random.below(4); links > 0; --links) {
        const auto& [symbol, compare] = comparisons[random.below(6)];
        const auto right = operands[random.below(6)];
        text += fmt::format(" {} {}", symbol, right.first);
        holds = compare(left.second, right.second) && holds;
        left = right;
      }
      QVERIFY2(valueOf("3 * (" + text + ")", x, y) == (holds ? 3 : 0), text.c_str());
    }
  }

  void everyListedFunctionCanBeCalled() {
    for (const FormulaFunction& function : formulaFunctions()) {
      const QString call =
          QString("%1(%2x)").arg(function.name.c_str(), QString("1, ").repeated(function.arguments - 1));
      QCOMPARE(errorOf([&] { valueOf(call.toStdString(), function.name == "atanh" ? 0.5 : 1); }), "");
    }
  }

  void whatMuParserReadsRightlyReachesItUnchanged() {
    for (const char* text : {"0.1 * (1 - min(1, abs(speed - allowed) / 12))", "gap < gap_low || gap > gap_high ",
                             "x < 17 ? max(0, height - 0.9) : -next_limit^2", "!contact && energy / 3.6e6"})
      QCOMPARE(translateFormula(text).expression, text);
  }

  void aSignalMayShareAFunctionsNameButNotAConstants() {
    World world =
        squareWith({"vehicles.hull.sensors={floor: {type: signal, value: 2.5}, round: {type: signal, "
                    "value: floor (floor) + floor}}"});
    QCOMPARE(signalOf(world, "round"), 4.5);
    VERIFY_CONTAINS(errorOf([] { squareWith({"vehicles.hull.sensors.deg={type: signal, value: 2}"}); }),
                    "'deg' has a meaning of its own");
  }

  void nestedChainsCannotGrowWithoutEnd() {
    const QString text = QString("0 < (").repeated(60) + "x" + QString(") < 2").repeated(60);
    VERIFY_CONTAINS(errorOf([&] { valueOf(text.toStdString()); }), "limit of 20000 characters");
  }
};

PILOTAGE_SUITE(FormulaTest)

}  // namespace pilotage

#include "formula_test.moc"
