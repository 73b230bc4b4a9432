#include "train/curriculum.h"

#include "support/suite.h"

namespace pilotage {

class CurriculumTest : public QObject {
  Q_OBJECT

  static bool play(Curriculum& curriculum, int stage, int episodes, bool success, double episodeReturn = 0) {
    for (int i = 0; i < episodes; ++i) {
      curriculum.beginEpisode(0, stage);
      curriculum.endEpisode(0, success, episodeReturn);
    }
    return curriculum.advance(1);
  }

  /// Worlds whose episodes succeed by chance, and last as long as their outcome says.
  struct Lottery {
    static constexpr int kWorlds = 64;

    void playRound(Curriculum& curriculum) {
      for (int world = 0; world < kWorlds; ++world) {
        if (stepsLeft[world] == 0) {
          curriculum.beginEpisode(world, curriculum.current());
          succeeds[world] = random.chance(truth);
          stepsLeft[world] = (succeeds[world] ? successSteps : failureSteps) * (10 + random.below(3)) / 10;
        }
        if (--stepsLeft[world] == 0) curriculum.endEpisode(world, succeeds[world], 0);
      }
    }

    double truth;
    int successSteps;
    int failureSteps;
    Random random;
    std::array<int, kWorlds> stepsLeft{};
    std::array<bool, kWorlds> succeeds{};
  };

 private Q_SLOTS:
  void promotesOnAFullWindowOfItsOwnEpisodes() {
    const StageSchedule schedule{.promote = StageRule{.successRate = 0.8, .window = 10}};
    Curriculum curriculum({schedule, schedule, {}}, 1);
    QVERIFY(!play(curriculum, 0, 7, true));
    QVERIFY(!play(curriculum, 0, 3, false));
    QVERIFY(!play(curriculum, 0, 7, true));
    VERIFY_NEAR(curriculum.progress()[0].successRate, 0.7, 1e-12);
    QVERIFY(play(curriculum, 0, 1, true));
    VERIFY_NEAR(curriculum.progress()[0].successRate, 0.8, 1e-12);
    QVERIFY(!play(curriculum, 0, 50, true));
    QCOMPARE(curriculum.progress()[1].episodes, 0);
  }

  void theLengthOfEpisodesDoesNotBiasTheFigure() {
    constexpr int kSeeds = 40;
    for (const double truth : {0.3, 0.5, 0.75, 0.95}) {
      for (const auto& [successSteps, failureSteps] : {std::pair{2, 200}, {200, 2}}) {
        double firstFigures = 0;
        for (int seed = 0; seed < kSeeds; ++seed) {
          Curriculum curriculum({{}}, Lottery::kWorlds);
          Lottery lottery{truth, successSteps, failureSteps, Random(seed)};
          std::optional<double> first;
          for (int round = 0; round < 800; ++round) {
            lottery.playRound(curriculum);
            const StageProgress& shown = curriculum.progress()[0];
            if (shown.episodes == 0) continue;
            VERIFY_NEAR(shown.successRate, truth, 4.5 * std::sqrt(truth * (1 - truth) / shown.episodes));
            first = first.value_or(shown.successRate);
          }
          QVERIFY(first.has_value());
          firstFigures += first.value_or(0);
        }
        VERIFY_NEAR(firstFigures / kSeeds, truth, 3 * std::sqrt(truth * (1 - truth) / (kSeeds * Lottery::kWorlds)));
      }
    }
  }

  void quickEpisodesNeitherPromoteNorDemote() {
    const StageSchedule gated{.promote = StageRule{.successRate = 0.95, .window = 100},
                              .demote = StageRule{.successRate = 0.5, .window = 100}};
    for (const auto& [successSteps, failureSteps] : {std::pair{2, 200}, {200, 2}}) {
      Curriculum curriculum({{}, gated, {}}, Lottery::kWorlds);
      curriculum.move(1);
      Lottery lottery{0.75, successSteps, failureSteps, Random(1)};
      for (int round = 0; round < 2000; ++round) {
        lottery.playRound(curriculum);
        QVERIFY(!curriculum.advance(Lottery::kWorlds));
      }
    }
  }

  void aStageDoesNotWaitForEpisodesThatCannotChangeTheVerdict() {
    Curriculum curriculum({{.promote = StageRule{.successRate = 0.8, .window = 10}}, {}}, 10);
    for (int world = 0; world < 10; ++world) curriculum.beginEpisode(world, 0);
    for (int world = 2; world < 9; ++world) curriculum.endEpisode(world, true, 0);
    QVERIFY(!curriculum.advance(1));
    curriculum.endEpisode(9, true, 0);
    QVERIFY(curriculum.advance(1));
    // Its card is filled in once the stragglers have ended.
    QCOMPARE(curriculum.progress()[0].episodes, 0);
    QVERIFY(!curriculum.endEpisode(0, true, 0));
    curriculum.endEpisode(1, false, 0);
    VERIFY_NEAR(curriculum.progress()[0].successRate, 0.9, 1e-12);
  }

  void episodesOfAnEarlierVisitDoNotCount() {
    Curriculum curriculum({{}, {}}, 2);
    curriculum.beginEpisode(1, 0);
    curriculum.move(1);
    curriculum.move(-1);
    QVERIFY(!curriculum.endEpisode(1, false, 0));
    play(curriculum, 0, 16, true);
    QCOMPARE(curriculum.progress()[0].successRate, 1.0);
  }

  void needsEveryConditionOfARule() {
    Curriculum curriculum({{.promote = StageRule{.meanReturn = 5, .steps = 100, .window = 2}},
                           {.promote = StageRule{.steps = 7, .window = 2}},
                           {}},
                          1);
    QVERIFY(!play(curriculum, 0, 2, false, 5));
    QVERIFY(curriculum.advance(99));
    QVERIFY(!curriculum.advance(6));
    QVERIFY(curriculum.advance(1));
  }

  void demotesAndPassesOverStagesThatAreNotTrained() {
    Curriculum curriculum({{.promote = StageRule{.successRate = 1, .window = 1}},
                           {.trained = false},
                           {.demote = StageRule{.successRate = 0.2, .window = 5}}},
                          1);
    QVERIFY(play(curriculum, 0, 1, true));
    QCOMPARE(curriculum.current(), 2);
    QVERIFY(!play(curriculum, 2, 4, false));
    QVERIFY(play(curriculum, 2, 1, false));
    QCOMPARE(curriculum.current(), 0);
    QVERIFY(!curriculum.advance(1));
  }

  void earlierStagesFade() {
    const StageSchedule brief{.promote = StageRule{.steps = 1, .window = 1}};
    Curriculum curriculum({brief, brief, {.mix = 0.4, .fadeSteps = 100}}, 1);
    const auto counts = [&] {
      std::vector<int> chosen(3);
      for (int i = 0; i < 1000; ++i) ++chosen[curriculum.choose((i + 0.5) / 1000)];
      return chosen;
    };
    curriculum.advance(1);
    curriculum.advance(1);
    QCOMPARE(counts(), (std::vector{200, 200, 600}));
    curriculum.advance(50);
    QCOMPARE(counts(), (std::vector{100, 100, 800}));
    curriculum.advance(70);
    QCOMPARE(counts(), (std::vector{0, 0, 1000}));
  }
};

PILOTAGE_SUITE(CurriculumTest)

}  // namespace pilotage

#include "curriculum_test.moc"
