#include "config/document.h"
#include "drive/baselines.h"
#include "judge/evaluation.h"
#include "scenario/recipe.h"
#include "support/suite.h"

namespace pilotage {

class HitTest : public QObject {
  Q_OBJECT

  /// A cart at (2, 5) drives along x.
  static Evaluation driven(const std::vector<std::string>& overrides, const char* driver = "straight") {
    const Node document = parseDocument({"cart", R"(
world: {size: [20, 10]}
vehicles:
  cart: {body: {type: circle, radius: 0.5}, start: {x: 2, y: 5, heading_deg: 0}, sensors: {x: {type: formula, value: x}}}
task: {ends: {crash: {when: contact, ends: team}}}
)"});
    Workers workers(1);
    const Recipe recipe = Recipe::compile(withOverrides(document, overrides), {.trains = false});
    return Evaluation::run({recipe.scenario.stage(), EpisodeUse::Test, 0, 1}, baselines().at(driver), workers);
  }

 private Q_SLOTS:
  void anOutcomeSaysWhatWasHit() {
    const auto hit = [](const std::vector<std::string>& overrides) {
      return driven(overrides).results[0].describe();
    };
    const std::string aside = "world.obstacles.aside={x: 5, y: 9, radius: 0.5}";
    QCOMPARE(hit({aside}), "crash: wall");
    QCOMPARE(hit({aside, "world.obstacles.post={x: 9, y: 5}"}), "crash: post");
    QCOMPARE(hit({aside, "world.obstacles.rocks={count: 3, x: 8..12, y: 4.9..5.1}"}), "crash: rocks");
    QCOMPARE(hit({aside, "world.obstacles.tram={x: 12, y: 5, motion: {length: 2}}"}), "crash: tram");
    QCOMPARE(hit({"vehicles.van={driver: straight, start: {x: 15, y: 5, heading_deg: 180}}"}), "crash: van");
    QCOMPARE(hit({"task.max_steps=5"}), "timeout");
  }

  void theHitHasItsKindAndItsPlace() {
    const Evaluation evaluation = driven({"world.obstacles.post={x: 9, y: 5, radius: 1}"});
    const Hit& hit = evaluation.results[0].hit;
    QCOMPARE(hit.kind, Hit::Kind::Obstacle);
    VERIFY_NEAR((hit.point - Vec2{8, 5}).length(), 0, 1e-6);
    QCOMPARE(evaluation.hitCounts().at("post"), 1);
    QVERIFY(evaluation.toCsv().ends_with(",post\n"));
    QCOMPARE(driven({"world.obstacles.tram={x: 12, y: 5, motion: {length: 2}}"}).results[0].hit.kind,
             Hit::Kind::MovingObstacle);
  }

  void aTeamNamesWhatTheOneWhoCrashedHit() {
    const Evaluation evaluation =
        driven({"vehicles.cart={count: 2, start: {y: 2..8, lane_jitter: 0}}", "world.obstacles.post={x: 9, y: 8}"});
    QCOMPARE(evaluation.results[0].describe(), "crash: post");
    QCOMPARE(evaluation.results[0].decidedBy, 1);
  }

  void aDroneCanHitTheCeiling() {
    const Evaluation evaluation =
        driven({"world.ceiling=2",
                "vehicles.cart={dynamics: {type: multirotor}, start: {height: 1}, actions: {up: {climb: 1}}}"},
               "random");
    QCOMPARE(evaluation.results[0].describe(), "crash: floor or ceiling");
  }

  void aContactThatEndedNothingIsNotBlamed() {
    QCOMPARE(driven({"task.ends.crash=none", "task.max_steps=150"}).results[0].describe(), "timeout");
  }
};

PILOTAGE_SUITE(HitTest)

}  // namespace pilotage

#include "hit_test.moc"
