#include "compare/claims.h"
#include "compare/table_text.h"
#include "support/suite.h"

namespace pilotage {

class StatisticsTest : public QObject {
  Q_OBJECT

  using Values = std::vector<double>;

 private Q_SLOTS:
  void figuresMatchThoseWorkedByHand() {
    QCOMPARE(interquartileMean(Values{100, 2, 1, 4, 3}).value, 3);
    QCOMPARE(interquartileMean(Values{1, 2, 9}).value, 4);
    QCOMPARE(chanceOfHigher(Values{2, 3}, Values{1, 2, 5}).value, 3.5 / 6);
    // Both draws are the lower seed a quarter of the time, which is more than 2.5%.
    const Interval ofTwo = *interquartileMean(Values{0, 1}).interval;
    QVERIFY(ofTwo.low == 0 && ofTwo.high == 1);
    QVERIFY(!interquartileMean(Values{7}).interval && !chanceOfHigher(Values{1, 2}, Values{3}).interval);
  }

  void anIntervalMostlyHoldsTheTrueMean() {
    Random random(1);
    int held = 0;
    for (int trial = 0; trial < 200; ++trial) {
      Values scores(20);
      for (double& score : scores) score = random.normal();
      const Interval interval = *interquartileMean(scores, 400).interval;
      held += interval.low < 0 && interval.high > 0 ? 1 : 0;
    }
    VERIFY_NEAR(held / 200.0, 0.95, 0.04);
  }

  void aClaimIsJudgedByItsWholeInterval() {
    const Measure share{.share = true};
    const Values high{0.9, 0.92, 0.95};
    QCOMPARE(Finding::judge(high, Values{0.5, 0.6, 0.7}, share), Verdict::Holding);
    QCOMPARE(Finding::judge(Values{0.5, 0.6, 0.7}, high, share), Verdict::NotHolding);
    QCOMPARE(Finding::judge(high, Values{0.7, 0.93, 1}, share), Verdict::Undecided);
    QCOMPARE(Finding::judge(Values{1, 1, 1}, Values{1, 1, 1}, share), Verdict::NotHolding);
    QCOMPARE(Finding::judge(Values{1, 1}, Values{0, 0}, share), Verdict::Undecided);
    QCOMPARE(Finding::judge(Values{1, 2, 3}, Values{7, 8, 9}, {.lowerIsBetter = true}), Verdict::Holding);
    QCOMPARE(Finding::judge(high, 0.85), Verdict::Holding);
    QCOMPARE(Finding::judge(high, 0.93), Verdict::Undecided);
    QCOMPARE(Finding::judge(high, 0.99), Verdict::NotHolding);
  }

  void aBandCountsOnlyTheSeedsThatGotSoFar() {
    Group group;
    for (const int rows : {2, 4}) {
      RunRecord run{.metrics = {{"step", "return"}, {}}};
      for (int row = 1; row <= rows; ++row) run.metrics.rows.push_back({100.0 * row, 1.0 * rows});
      group.runs.push_back(std::make_shared<RunRecord>(run));
    }
    const std::vector<Band::Point> points = Band::of(group, "step", "return").points;
    QCOMPARE(points.size(), 4);
    QVERIFY(points[1].seeds == 2 && points[1].estimate.value == 3 && points[1].estimate.interval);
    QVERIFY(points[2].seeds == 1 && points[2].estimate.value == 4 && !points[2].estimate.interval);
  }

  void valuesSplitOnlyOutsideBrackets() {
    const auto settings =
        SweepPlan::combinations({"training.hidden=[8, 8], [16]", "task.rewards.a=min(x, 1),'2,3'"});
    QCOMPARE(settings.size(), 4);
    QCOMPARE(settings[0].name, "hidden=[8, 8], a=min(x, 1)");
    QCOMPARE(settings[3].overrides, (std::vector<std::string>{"training.hidden=[16]", "task.rewards.a='2,3'"}));
    for (const char* bad : {"a", "=1", "a=1,,2", "a=1,1", "training.seed=1,2"})
      VERIFY_CONTAINS(errorOf([&] { SweepPlan::combinations({bad}); }), "cannot vary");
  }
};

PILOTAGE_SUITE(StatisticsTest)

}  // namespace pilotage

#include "statistics_test.moc"
