#include <fmt/format.h>
#include "parts/features/convoy.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class TeamTest : public QObject {
  Q_OBJECT

  /// The hull, and a disc 30 m ahead that comes towards it.
  static World meeting(double speed, const std::string& more = "title=Test") {
    return squareWith(
        {fmt::format(
             "vehicles.disc={{body: {{type: circle, radius: 1}}, start: {{x: 50, y: 50, heading_deg: 180}}, "
             "dynamics: {{speed: {}}}, sensors: {{clock: {{type: formula, value: nearest_teammate}}}}}}",
             speed),
         more});
  }

  static QString problemWith(const char* scenario, const std::string& change) {
    return errorOf([&] { compileScene(loadShipped(scenario), {change}); });
  }

 private Q_SLOTS:
  void vehiclesOfTwoKindsSenseAndHitEachOther() {
    World world = meeting(500);
    QCOMPARE(world.stage().groups[0].spaces.frameSize(), 3);
    QCOMPARE(world.stage().groups[1].spaces.frameSize(), 1);
    VERIFY_NEAR(observed(world)[1], 29, 1e-4);
    VERIFY_NEAR(observed(world)[3], 30, 1e-4);
    stepWith(world, {0, 0});
    QVERIFY(signalOf(world, "contact", 0) == 1 && signalOf(world, "contact", 1) == 1);
    VERIFY_NEAR(signalOf(world, "nearest_teammate"), 2.03, 0.03);
  }

  void vehiclesAtDifferentHeightsPassEachOther() {
    World world = meeting(40, "vehicles.disc.start.height=3");
    stepWith(world, {0, 0});
    VERIFY_NEAR(signalOf(world, "x", 1), 10, 1e-4);
  }

  void aTeammatesVelocityIsRelativeAndInMetresASecond() {
    World world = squareWith({"vehicles.hull.sensors={sonar: none, near: {type: nearest, of: teammates, count: 1}}",
                              "vehicles.other={start: {x: 30, y: 50, heading_deg: 90}, dynamics: {speed: 3}}",
                              "task.step=0.25"});
    stepWith(world, {0, 0});
    VERIFY_NEAR(observed(world)[3], -1, 1e-5);
    VERIFY_NEAR(observed(world)[4], 3, 1e-5);
  }

  void aFinishedVehicleLeavesAndIsMasked() {
    World world = meeting(1,
                          "task={max_steps: 60, rewards: {alive: 1}, ends: {gone: {when: x > 40 && time < 3 && "
                          "time > 1, result: success}}}");
    stepWith(world, {0, 0}, 2);
    QCOMPARE(world.state().vehicles[1].status, Status::Terminated);
    stepWith(world, {0, 0});
    QCOMPARE(world.state().vehicles[1].status, Status::Absent);
    QCOMPARE(world.state().vehicles[1].reward, 0.0);
    VERIFY_NEAR(observed(world)[1], 77, 1e-4);
    stepWith(world, {0, 0}, 100);
    QCOMPARE(world.result().vehicleReturns, (std::vector<double>{60, 2}));
    QCOMPARE(world.result().outcome().name, "timeout");
  }

  void aFinishedVehiclesStackFillsWithItsLastFrame() {
    World world = squareWith({"vehicles.hull={count: 2, start: {y: 40..60, lane_jitter: 0}}",
                              "vehicles.hull.sensors={sonar: none, clock: {type: formula, value: time}}",
                              "task={frames: 3, ends: {gone: {when: y > 50 && time == 2}}}"});
    stepWith(world, {0, 0}, 3);
    QCOMPARE(observed(world), (std::vector<float>{1, 2, 3, 1, 2, 2}));
  }

  void rewardsCanBeSharedAndARuleCanEndTheTeam() {
    World world =
        meeting(1, "task={shared_reward: true, rewards: {place: x}, ends: {far: {when: x > 48, ends: team}}}");
    stepWith(world, {0, 0});
    VERIFY_NEAR(world.state().vehicles[0].reward, (21 + 49) / 2.0, 1e-5);
    QVERIFY(world.ended());
  }

  void theSwarmsWorldIsAsStated() {
    const auto stage = compileScene(loadShipped("swarm")).stage();
    int crossed = 0;
    for (int seed = 0; seed < 120; ++seed) {
      const auto episode = Episode::draw(stage, seed);
      const std::vector<Shape>& pillars = episode->scattered.shapes();
      QCOMPARE(pillars.size(), 15);
      for (const Shape& a : pillars) {
        for (const Shape& b : pillars)
          QVERIFY(&a == &b || (a.points[0] - b.points[0]).length() - a.radius - b.radius >= 5.999);
      }
      for (int uav = 0; uav < 3; ++uav) VERIFY_NEAR(episode->starts[uav].position.y, 50 + 50 * uav, 15);
      crossed += episode->goals[0]->centre.y > 65 ? 1 : 0;
    }
    VERIFY_NEAR(crossed, 80, 16);
  }

  void theNearestObstaclesComeInOrder() {
    const std::vector<float> frame = observed(squareWith(
        {"vehicles.hull={start: {heading_deg: 90}, sensors: {sonar: none, near: {type: nearest, count: 3}}}",
         "world.obstacles={far: {x: 40, y: 50, radius: 2}, close: {x: 20, y: 56}, out: {x: 90, y: 50}}"}));
    const std::vector<float> expected{5, 18, 25, 5, 0, 0, 0, -18, 0};
    for (size_t i = 0; i < expected.size(); ++i) VERIFY_NEAR(frame[i], expected[i], 1e-4);
  }

  void aRoadblockClearsAfterTheStandAndNotBefore() {
    const auto before = [](double metres) {
      return worldIn(loadShipped("convoy-base"),
                     {fmt::format("world.route.obstacles={{count: 0, at: [{}]}}", metres)});
    };
    World waiting = before(25);
    VERIFY_NEAR(signalOf(waiting, "gap", 1), 15, 1e-9);
    stepWith(waiting, {-1, -1}, 25);
    QCOMPARE(signalOf(waiting, "cleared"), 0.0);
    stepWith(waiting, {-1, -1});
    QCOMPARE(signalOf(waiting, "cleared"), 1.0);
    stepWith(waiting, {1, 1}, 45);
    QVERIFY(!waiting.ended() && signalOf(waiting, "route_position") > 40);

    World tooFar = before(31);
    stepWith(tooFar, {-1, -1}, 100);
    QCOMPARE(signalOf(tooFar, "cleared"), 0.0);
    stepWith(tooFar, {1, 1}, 100);
    QCOMPARE(tooFar.result().outcome().name, "collision");
    VERIFY_NEAR(signalOf(tooFar, "route_position"), 31, 0.1);
  }

  void theLimitIsTheLowestUnderTheTruck() {
    const auto at = [](double nose) {
      return worldIn(loadShipped("convoy-base"), {fmt::format("world.route.start.at={}", nose)});
    };
    VERIFY_NEAR(signalOf(at(4900), "next_limit_distance"), 100, 1e-9);
    VERIFY_NEAR(signalOf(at(4999), "limit") * 3.6, 60, 1e-4);
    VERIFY_NEAR(signalOf(at(5001), "limit") * 3.6, 20, 1e-4);
    VERIFY_NEAR(signalOf(at(6007), "limit") * 3.6, 20, 1e-4);
    VERIFY_NEAR(signalOf(at(6009), "limit") * 3.6, 60, 1e-4);
    VERIFY_NEAR(signalOf(at(6009), "team_limit") * 3.6, 20, 1e-4);
  }

  void roadblocksKeepTheirDistances() {
    const auto stage = compileScene(loadShipped("convoy")).stage();
    for (int seed = 0; seed < 200; ++seed) {
      double previous = 0;
      const auto episode = Episode::draw(stage, seed);
      const auto& blocks = Convoy::stateIn(episode->features).lineup->blocks;
      QCOMPARE(blocks.size(), 4);
      for (const double place : blocks) {
        QVERIFY(place - std::exchange(previous, place) >= 400 && place <= 9600 && (place <= 4600 || place >= 6400));
      }
    }
  }

  void badTeamsAndRoutesAreNamed() {
    VERIFY_CONTAINS(
        problemWith("swarm", "vehicles.uav={count: 40, start: {x: 10..12, y: 50..55, lane_jitter: none}}"),
        "vehicles.uav.start: there is no room");
    VERIFY_CONTAINS(problemWith("convoy", "world.route.points=[[0, 0]]"),
                    "world.route.points: expected a list of at least 2");
    VERIFY_CONTAINS(problemWith("convoy", "world.route.zones.climb.to=12000"),
                    "climb.to: the zone lies outside the route");
    VERIFY_CONTAINS(problemWith("convoy", "world.route.obstacles.count=40"),
                    "world.route.obstacles: there is no room");
  }
};

PILOTAGE_SUITE(TeamTest)

}  // namespace pilotage

#include "team_test.moc"
