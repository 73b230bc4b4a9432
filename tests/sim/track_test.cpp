#include <fmt/format.h>
#include "roaming.h"
#include "support/suite.h"

namespace pilotage {

/// What is measured along a vehicle's track must not depend on how often it decides.
class TrackTest : public QObject {
  Q_OBJECT

  /// Holds each action for two seconds. Returns the length of the line through the positions after each step.
  static double drive(World& world, const std::vector<std::vector<float>>& actions) {
    double length = 0;
    for (const std::vector<float>& action : actions) {
      for (int step = 0; step < std::lround(2 / world.stage().task.step); ++step) {
        const Vec2 before = world.state().vehicles[0].pose.position;
        world.step(action);
        length += (world.state().vehicles[0].pose.position - before).length();
      }
    }
    return length;
  }

 private Q_SLOTS:
  void everyModelTravelsAsFarAsAFineTraceOfItsPath() {
    struct Case {
      std::string dynamics;
      std::vector<std::vector<float>> actions;
    };
    const std::vector<Case> cases{{"{type: constant_speed, speed: 3}", {{0}}},
                                  {"{type: ackermann}", {{0.4F, 3}, {-0.4F, 1}, {0.3F, 0}}},
                                  {"{type: differential, max_reverse: 1}", {{2, 0.6F}, {-1, -0.8F}, {2, 0}}},
                                  {"{type: point_mass}", {{10, 0}, {-10, 0}, {0, 10}}},
                                  {"{type: point_mass, drag: 60, thrust: 100}", {{90, 0}, {-90, 20}}},
                                  {"{type: multirotor, max_turn_rate_deg: 360}", {{2, 1, 5, 0}, {-1, 0, -3, 0}}},
                                  {"{type: boat}", {{100, 250}, {100, 250}, {-100, -80}, {-100, -80}}},
                                  {"{type: formulas, tick: 0.25, controls: {spin: {span: -4..4}}, "
                                   "rates: {x: 2 * cos(heading), y: 2 * sin(heading), heading: spin}}",
                                   {{4}, {-2}}}};
    for (const auto& [dynamics, actions] : cases) {
      World fine = roaming(dynamics, 0.002, "world.flow={x: 0.3, y: -0.5}");
      const double traced = drive(fine, actions);
      for (const double step : {0.002, 0.1, 0.5, 2.0}) {
        World world = roaming(dynamics, step, "world.flow={x: 0.3, y: -0.5}");
        drive(world, actions);
        QVERIFY2(
            std::abs(signalOf(world, "travelled") / traced - 1) < 0.004,
            fmt::format("{} at {} s: {}, not {}", dynamics, step, signalOf(world, "travelled"), traced).c_str());
      }
    }
  }

  void aWholeCircleInOneStepIsItsCircumference() {
    World world = roaming("{type: differential, acceleration: 100}", kPi);
    stepWith(world, {2, 0.5F});
    const double before = signalOf(world, "travelled");
    stepWith(world, {2, 0.5F});
    VERIFY_NEAR(signalOf(world, "travelled") - before, 2 * kPi * 0.25, 1e-9);
  }

  void aTruckTravelsRoundABendAndBack() {
    const auto truck = [](double step) {
      return worldIn(loadShipped("convoy-base"),
                     {"vehicles.truck.count=1", "task.ends={replace: true}", fmt::format("task.step={}", step),
                      "world.route={points: [[0, 0], [30, 0], [30, 900]], obstacles: {count: 0}, start: {at: 10}, "
                      "zones: {climb: {from: 45, to: 800, grade: 0.3}}}"});
    };
    const std::vector<std::vector<float>> upAndDown(9, {1});
    World fine = truck(0.01);
    World coarse = truck(2);
    const double traced = drive(fine, upAndDown);
    drive(coarse, upAndDown);
    VERIFY_NEAR(signalOf(coarse, "travelled") / traced, 1, 0.01);
  }

  void aContactEndsTheTrack() {
    World world = squareWith({"vehicles.hull.dynamics.speed=50"});
    stepWith(world, {0}, 4);
    VERIFY_NEAR(signalOf(world, "travelled"), world.state().vehicles[0].pose.position.x - 20, 1e-4);
    VERIFY_NEAR(signalOf(world, "travelled"), 79, 0.05);
  }

  void aGoalIsReachedOnTheArcAndNotOnItsChord() {
    // Half a circle about (20, 51), which ends at (20, 52).
    const auto arrivesAt = [](double x) {
      World world = roaming(
          "{type: formulas, controls: {spin: {}}, rates: {x: cos(heading), y: sin(heading), heading: spin}}", kPi,
          fmt::format("vehicles.hull.goal={{x: {}, y: 51, radius: 0.2}}", x));
      stepWith(world, {1});
      return signalOf(world, "arrived");
    };
    QCOMPARE(arrivesAt(21), 1.0);
    QCOMPARE(arrivesAt(20), 0.0);
  }

  void aHullsRateOfTurnDoesNotDependOnItsTeammates() {
    World world = squareWith({"vehicles.car={dynamics: {type: ackermann}, start: {x: 80, y: 80}}"});
    stepWith(world, {0.25F, 0, 0, 0, 0, 0});
    VERIFY_NEAR(signalOf(world, "yaw_rate"), 0.25, 1e-9);
  }

  void aDronesSpeedIsOverTheGround() {
    World world = roaming("{type: multirotor}", 1, "world.flow={x: 1, y: 4}");
    stepWith(world, {2, 0, 0, 0});
    VERIFY_NEAR(signalOf(world, "speed"), 5, 1e-9);
  }
};

PILOTAGE_SUITE(TrackTest)

}  // namespace pilotage

#include "track_test.moc"
