#include "compare/claims.h"
#include "compare/table_text.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {
namespace {

using Values = std::vector<double>;

/// How the seeds of a setting score.
struct Population {
  Values sample(int seeds, Random& random) const {
    Values scores(seeds);
    for (double& score : scores) score = draw(random);
    return scores;
  }

  std::string name;
  Measure measure;
  std::function<double(Random&)> draw;
  double mean;
  double interquartileMean;
};

std::vector<Population> populations() {
  const auto exponential = [](Random& random) { return -std::log(1 - random.uniform()); };
  const double middleOfExponential = 1 - 1.5 * std::log(0.75) + 0.5 * std::log(0.25);
  const Measure share{.share = true};
  std::vector<Population> all{
      {"normal", {}, [](Random& random) { return random.normal(); }, 0, 0},
      {"normal share", share, [](Random& random) { return 0.6 + 0.08 * random.normal(); }, 0.6, 0.6},
      {"near the ceiling", share, [=](Random& random) { return 1 - 0.03 * exponential(random); }, 0.97,
       1 - 0.03 * middleOfExponential},
      {"nearly all or nothing", share,
       [](Random& random) { return (random.chance(0.7) ? 0.94 : 0) + random.uniform(0, 0.06); }, 0.688, 0.8689}};
  for (const double p : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    all.push_back({fmt::format("all or nothing at {}", p), share,
                   [p](Random& random) { return random.chance(p) ? 1.0 : 0.0; }, p,
                   std::clamp(2 * p - 0.5, 0.0, 1.0)});
  }
  return all;
}

/// The share of some trials in which `happens`.
double rateOf(int trials, const std::function<bool()>& happens) {
  int count = 0;
  for (int trial = 0; trial < trials; ++trial) count += happens() ? 1 : 0;
  return 1.0 * count / trials;
}

bool holds(const Estimate& estimate, double truth) {
  return estimate.interval->low <= truth && truth <= estimate.interval->high;
}

std::shared_ptr<const RunRecord> runWith(uint32_t seed, std::optional<TestResult> test, bool diverged = false) {
  RunRecord run{.status = {.seed = seed,
                           .steps = test ? 200 : 100,
                           .plannedSteps = 200,
                           .ending = test ? Ending::Steps : Ending::None},
                .metrics = {{"step", "return", "validation/success_rate"}, {{100, -7, 0.9}}},
                .diverged = diverged};
  if (test) {
    run.tests = {*test};
    run.metrics.rows.push_back({200, 5, 0.9});
  }
  return std::make_shared<RunRecord>(run);
}

}  // namespace

class StatisticsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void figuresMatchThoseWorkedByHand() {
    QCOMPARE(interquartileMean(Values{100, 2, 1, 4, 3}), 3);
    QCOMPARE(interquartileMean(Values{1, 2, 9}), 4);
    QCOMPARE(chanceOfHigher(Values{2, 3}, Values{1, 2, 5}).value, 3.5 / 6);
    // The tables give 4.849 for Student's t with 2 degrees of freedom at 0.98.
    VERIFY_NEAR(typicalScore(Values{1, 2, 3}, Scale::Unbounded).interval->high, 2 + 4.849 / std::sqrt(3), 1e-3);
    // Ten seeds all succeed 2.5% of the time if each does with this chance.
    VERIFY_NEAR(typicalScore(Values(10, 1), Scale::Share).interval->low, std::pow(0.025, 0.1), 1e-9);
    const Interval median = *medianInterval(Values{10, 9, 8, 7, 6, 5, 4, 3, 2, 1}, 0.025);
    QVERIFY(median.low == 2 && median.high == 9 && !medianInterval(Values{1, 2, 3, 4, 5}, 0.025));
    QVERIFY(!typicalScore(Values{0.7}, Scale::Share).interval && !chanceOfHigher(Values{1, 2}, Values{3}).interval);
    QVERIFY(!typicalScore(Values{7, 7, 7}, Scale::Unbounded).interval);
    QVERIFY(chanceOfHigher(Values{4, 5, 6}, Values{1, 2, 3}).interval->low < 0.5);
  }

  void identicalSettingsSeldomHold() {
    Random random(1);
    for (const Population& each : populations()) {
      for (const auto& sizes : {std::pair(3, 3), {5, 5}, {10, 10}, {3, 10}, {10, 3}}) {
        const double rate = rateOf(2000, [&] {
          const Values own = each.sample(sizes.first, random);
          return Finding::judge(own, each.sample(sizes.second, random), each.measure) == Verdict::Holding;
        });
        QVERIFY2(rate <= 0.035, fmt::format("{}, {} seeds: {}", each.name, sizes.first, rate).c_str());
      }
    }
  }

  void intervalsHoldTheTruth() {
    Random random(2);
    for (const Population& each : populations()) {
      for (const int seeds : {3, 5, 10}) {
        const double typical = rateOf(1000, [&] {
          const Estimate estimate = typicalScore(each.sample(seeds, random), each.measure.scale());
          return holds(estimate, each.mean) && holds(estimate, each.interquartileMean);
        });
        const double chance = rateOf(1000, [&] {
          const Values own = each.sample(seeds, random);
          return holds(chanceOfHigher(own, each.sample(seeds, random)), 0.5);
        });
        QVERIFY2(std::min(typical, chance) >= 0.93,
                 fmt::format("{}, {} seeds: {} and {}", each.name, seeds, typical, chance).c_str());
      }
    }
  }

  void aClearLeadMostlyHolds() {
    Random random(3);
    const Population normal = populations()[0];
    for (const auto& test : {std::pair(3, 4.0), {5, 2.5}, {10, 2.0}}) {
      const auto found = [&] {
        Values own = normal.sample(test.first, random);
        for (double& score : own) score += test.second;
        return Finding::judge(own, normal.sample(test.first, random), {}) == Verdict::Holding;
      };
      QVERIFY(rateOf(200, found) > 0.8);
    }
  }

  void verdictsOnALead() {
    const Measure share{.share = true};
    const Values high{0.9, 0.92, 0.95};
    QCOMPARE(Finding::judge(high, Values{0.5, 0.6, 0.7}, share), Verdict::Holding);
    QCOMPARE(Finding::judge(Values{0.5, 0.6, 0.7}, high, share), Verdict::NotHolding);
    QCOMPARE(Finding::judge(high, Values{0.7, 0.93, 1}, share), Verdict::Undecided);
    QCOMPARE(Finding::judge(Values{1, 1, 1}, Values{0, 0, 0}, share), Verdict::Holding);
    QCOMPARE(Finding::judge(Values{1, 1}, Values{0, 0}, share), Verdict::Undecided);
    QCOMPARE(Finding::judge(Values{1, 2, 3}, Values{7, 8, 9}, {.lowerIsBetter = true}), Verdict::Holding);
    for (const double both : {0.0, 0.99, 1.0})
      QCOMPARE(Finding::judge(Values(5, both), Values(5, both), share), Verdict::Undecided);
    QCOMPARE(Finding::judge(Values(5, 1), Values(5, 0.999), share), Verdict::Undecided);
  }

  void verdictsOnAFigure() {
    const Measure share{.share = true};
    const Values middling{0.6, 0.62, 0.65};
    QCOMPARE(Finding::judge(middling, 0.5, share), Verdict::Holding);
    QCOMPARE(Finding::judge(middling, 0.6, share), Verdict::Undecided);
    QCOMPARE(Finding::judge(middling, 0.75, share), Verdict::NotHolding);
    QCOMPARE(Finding::judge(Values(3, 1), 0.9, share), Verdict::Undecided);
    QCOMPARE(Finding::judge(Values(5, 1), 0.9, share), Verdict::Holding);
    QCOMPARE(Finding::judge(Values{1, 1, 1, 1, 0.8}, 0.9, share), Verdict::Undecided);
  }

  void aDivergedSeedFailsAndAStoppedOneIsMarked() {
    const RunRecords runs{runWith(0, {{"", 10, 0.9, 5}}), runWith(1, {}, true), runWith(2, {})};
    const std::vector<Group> groups = Group::of(runs);
    QCOMPARE(groups.at(0).scores(Measure::find(runs, "success")), (Values{0.9, 0}));
    QCOMPARE(groups.at(0).scores(Measure::find(runs, "return")), (Values{5, -7}));
    const ScoreTable table = ScoreTable::of(groups, Measure::find(runs, "validation"));
    QCOMPARE(table.rows[0].scores, (Values{0.9, 0, 0.9}));
    QCOMPARE(cellsOf(table)[1][1], "3 (1 diverged, 1 unfinished)");
    QVERIFY(asCsv(table, groups).find("1 diverged, 1 unfinished") != std::string::npos);
    QCOMPARE(Band::of(groups[0], "step", "validation/success_rate").points.back().value, 0.45);
  }

  void seedsAreOneGroupOnAnyProcessor() {
    ScratchRuns scratch;
    const RunFolder first = scratch.trained("rover", tiny({"training.steps=16"}));
    const RunFolder second = scratch.trained("rover", tiny({"training.steps=16", "training.seed=1"}));
    RunStatus status = second.readStatus();
    status.precision = status.precision == "float32" ? "bfloat16" : "float32";
    second.writeStatus(status);
    QCOMPARE(Group::of(RunShelf().read({first.path(), second.path()})).size(), 1);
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
    QVERIFY(points[1].seeds == 2 && points[1].value == 3 && points[1].spread.low == 2 &&
            points[1].spread.high == 4);
    QVERIFY(points[2].seeds == 1 && points[2].value == 4 && points[2].spread.low == 4);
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
