#include "train/curriculum.h"

#include "support/suite.h"

namespace pilotage {

class CurriculumTest : public QObject {
  Q_OBJECT

  static bool play(Curriculum& curriculum, int stage, int episodes, bool success, double episodeReturn = 0) {
    for (int i = 0; i < episodes; ++i) curriculum.addEpisode(stage, success, episodeReturn);
    return curriculum.advance(1);
  }

 private Q_SLOTS:
  void promotesOnAFullWindowOfItsOwnEpisodes() {
    const Lesson lesson{.promote = StageRule{.successRate = 0.8, .window = 10}};
    Curriculum curriculum({lesson, lesson, {}});
    QVERIFY(!play(curriculum, 0, 9, true));
    QVERIFY(!play(curriculum, 0, 3, false));
    QVERIFY(!play(curriculum, 0, 7, true));
    VERIFY_NEAR(curriculum.progress()[0].successRate, 0.7, 1e-12);
    QVERIFY(play(curriculum, 0, 1, true));
    QVERIFY(!play(curriculum, 0, 50, true));
    QCOMPARE(curriculum.progress()[1].episodes, 0);
  }

  void needsEveryConditionOfARule() {
    Curriculum curriculum({{.promote = StageRule{.meanReturn = 5, .steps = 100, .window = 2}},
                           {.promote = StageRule{.steps = 7, .window = 2}},
                           {}});
    QVERIFY(!play(curriculum, 0, 2, false, 5));
    QVERIFY(curriculum.advance(99));
    QVERIFY(!curriculum.advance(6));
    QVERIFY(curriculum.advance(1));
  }

  void demotesAndPassesOverStagesThatAreNotTrained() {
    Curriculum curriculum({{.promote = StageRule{.successRate = 1, .window = 1}},
                           {.trained = false},
                           {.demote = StageRule{.successRate = 0.2, .window = 5}}});
    QVERIFY(play(curriculum, 0, 1, true));
    QCOMPARE(curriculum.current(), 2);
    QVERIFY(!play(curriculum, 2, 4, false));
    QVERIFY(play(curriculum, 2, 1, false));
    QCOMPARE(curriculum.current(), 0);
    QVERIFY(!curriculum.advance(1));
  }

  void earlierStagesFade() {
    const Lesson brief{.promote = StageRule{.steps = 1, .window = 1}};
    Curriculum curriculum({brief, brief, {.mix = 0.4, .fadeSteps = 100}});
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
