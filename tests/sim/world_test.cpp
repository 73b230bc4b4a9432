#include <fmt/format.h>
#include "drive/baselines.h"
#include "drive/world_batch.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class WorldTest : public QObject {
  Q_OBJECT

  static Vec2 positionIn(const World& world) { return world.state().vehicles[0].pose.position; }

  /// The distance from a hull of 10 by 4 m to a circle, worked in the hull's frame.
  static double hullToCircle(const Pose& hull, Vec2 centre, double radius) {
    const Vec2 local = hull.toLocal(centre);
    return std::hypot(std::max(std::abs(local.x) - 5, 0.0), std::max(std::abs(local.y) - 2, 0.0)) - radius;
  }

  static double nearestToHull(const World& world) {
    const WorldState& state = world.state();
    double nearest = kInfinity;
    for (const Shape& rock : state.episode->scattered.shapes()) {
      nearest = std::min(nearest, hullToCircle(state.vehicles[0].pose, rock.points[0], rock.radius));
    }
    for (size_t i = 0; i < state.moverTravel.size(); ++i) {
      const Mover& mover = state.episode->movers[i];
      nearest = std::min(
          nearest, hullToCircle(state.vehicles[0].pose, mover.shape.points[0] + mover.offset(state.moverTravel[i]),
                                mover.shape.radius));
    }
    for (const Vec2 corner : state.vehicles[0].body.points)
      nearest = std::min({nearest, corner.x, corner.y, 300 - corner.x, 200 - corner.y});
    return nearest;
  }

 private Q_SLOTS:
  void turnsAtOnceThenMoves() {
    World world = squareWith({"vehicles.hull.dynamics.speed=7"});
    stepWith(world, {0.5F});
    VERIFY_NEAR(positionIn(world).x, 20 + 7 * std::cos(0.5), 1e-5);
    VERIFY_NEAR(positionIn(world).y, 50 + 7 * std::sin(0.5), 1e-5);
  }

  void slowMotionIsExactFarFromTheOrigin() {
    World world =
        squareWith({"world.origin=[9000, 0]", "vehicles.hull.start.x=9020", "vehicles.hull.dynamics.speed=0.01"});
    stepWith(world, {0}, 500);
    VERIFY_NEAR(positionIn(world).x, 9025, 1e-5);
  }

  void nothingPassesAThinWallAtAnySpeed() {
    for (const double speed : {0.3, 2.0, 17.0, 950.0, 1e4}) {
      World world = squareWith({fmt::format("vehicles.hull.dynamics.speed={}", speed),
                                "world.obstacles.w={type: wall, points: [[60, 0], [60, 100]]}"});
      stepWith(world, {0}, 200);
      QCOMPARE(signalOf(world, "contact"), 1.0);
      VERIFY_NEAR(positionIn(world).x, 59 - 0.025, 0.025);
    }
  }

  void aFastObstacleCannotJumpOverAVehicle() {
    // It goes there and back, twice, within the step.
    World world = squareWith({"vehicles.hull.dynamics.speed=0",
                              "world.obstacles.dart={radius: 0.1, x: 20, y: 50, motion: {speed: 160, length: 40, "
                              "direction_deg: 90, phase: 0}}"});
    stepWith(world, {0});
    QCOMPARE(signalOf(world, "contact"), 1.0);
  }

  void anObstacleStopsAtTheVehicleThatItHitsUnlessItPassesOver() {
    const std::string dart =
        "world.obstacles.dart={radius: 1, x: 20, y: 50, motion: {speed: 20, length: 40, direction_deg: 90, phase: "
        "0}}";
    World world = squareWith({"vehicles.hull.dynamics.speed=0", dart});
    stepWith(world, {0});
    VERIFY_NEAR(world.state().moverTravel[0], 20 - 1 - 0.5, 0.05);
    World under = squareWith({"vehicles.hull.dynamics.speed=0", dart, "world.obstacles.dart.bottom=2"});
    stepWith(under, {0});
    QCOMPARE(signalOf(under, "contact"), 0.0);
  }

  void aContactTakesAwayTheSpeed() {
    World world = squareWith({"vehicles.hull={dynamics: {type: point_mass}, start: {x: 96}}"});
    stepWith(world, {10, 0});
    QCOMPARE(signalOf(world, "contact"), 1.0);
    QCOMPARE(signalOf(world, "speed_ahead"), 0.0);
  }

  void controlsAreCutToTheirLimits() {
    World world = squareWith({});
    stepWith(world, {2});
    VERIFY_NEAR(signalOf(world, "heading"), kPi / 6, 1e-6);
  }

  void theHeadingErrorTakesTheShortWayRound() {
    const World world = squareWith({"vehicles.hull={start: {heading_deg: 170}, goal: {x: 10, y: 40}}"});
    VERIFY_NEAR(signalOf(world, "heading_error") * 180 / kPi, 55, 1e-9);
  }

  void sensorNoiseIsAShareOfTheSpan() {
    World world =
        squareWith({"vehicles.hull={sensor_noise: 0.1, sensors: {sonar: none, zero: {type: formula, value: 0, "
                    "span: -10..20}}}"});
    double squares = 0;
    for (int step = 0; step < 1000; ++step) {
      stepWith(world, {0.5F});
      squares += std::pow(observed(world)[0], 2);
    }
    VERIFY_NEAR(std::sqrt(squares / 1000), 3, 0.25);
  }

  void aVehicleCanLeaveAWallThatItHit() {
    World world =
        squareWith({"vehicles.hull.body={type: circle, radius: 1}", "vehicles.hull.dynamics.max_turn_deg=180"});
    stepWith(world, {0}, 90);
    QCOMPARE(signalOf(world, "contact"), 1.0);
    stepWith(world, {3.1F});
    QCOMPARE(signalOf(world, "contact"), 0.0);
    QVERIFY(positionIn(world).x < 98.1);
  }

  void contactAndClearanceMatchPlainGeometry() {
    const auto stage =
        compileScene(loadShipped("uuv-paper"), {"task.ends.collision=none", "task.max_steps=300"}).stage();
    Random random(2);
    World world;
    int contacts = 0;
    for (int episode = 0; episode < 60; ++episode) {
      for (world.reset(stage, episode); !world.ended();) {
        const double error = signalOf(world, "heading_error");
        stepWith(world, {static_cast<float>(random.chance(0.4) ? random.below(5) : error > 0 ? 3 : 1)});
        const double nearest = nearestToHull(world);
        QVERIFY(nearest > 0);
        VERIFY_NEAR(signalOf(world, "clearance"), std::min(nearest, 20.0), 1e-3);
        contacts += static_cast<int>(signalOf(world, "contact"));
      }
    }
    QVERIFY(contacts > 100);
  }

  void noEpisodeStartsInContact() {
    const auto stage = compileScene(loadShipped("uuv"),
                                    {"vehicles.submarine.start={x: none, y: none}",
                                     "world.obstacles.field={count: 40, radius: 3..20}",
                                     "world.obstacles.rocks.along=0..0.2", "world.obstacles.traffic.along=0..0.1"})
                           .stage();
    World world;
    for (int episode = 0; episode < 300; ++episode) {
      world.reset(stage, episode);
      QVERIFY(nearestToHull(world) > 0.01);
    }
  }

  void startsAvoidTheInsideOfAConcavePolygon() {
    const std::vector<std::string> overrides{
        "vehicles.hull.start={x: none, y: none}",
        "world.obstacles.ell={type: polygon, points: [[0,0],[0,100],[50,100],[50,50],[100,50],[100,0]]}"};
    for (int seed = 0; seed < 30; ++seed) {
      const Vec2 start = positionIn(squareWith(overrides, seed));
      QVERIFY(start.x > 50 && start.y > 50);
    }
  }

  void theSubmarinesWorldIsAsStated() {
    const auto stage = compileScene(loadShipped("uuv")).stage();
    for (int seed = 0; seed < 300; ++seed) {
      const auto episode = Episode::draw(stage, seed);
      const Vec2 way = episode->goals[0]->centre - episode->starts[0].position;
      const Pose line{episode->starts[0].position, way.angle()};
      QCOMPARE(episode->scattered.shapes().size(), 3);
      QCOMPARE(episode->movers.size(), 2);
      for (const Shape& rock : episode->scattered.shapes()) {
        VERIFY_NEAR(line.toLocal(rock.points[0]).x / way.length(), 0.525, 0.275);
        VERIFY_NEAR(line.toLocal(rock.points[0]).y, 0, &rock == episode->scattered.shapes().data() ? 5 : 35);
      }
      for (const Mover& mover : episode->movers) {
        VERIFY_NEAR(mover.direction.dot(way) / way.length(), 0, 0.5);
        VERIFY_NEAR((mover.offset(120) - mover.offset(0)).length(), 120, 1e-9);
        VERIFY_NEAR((mover.offset(250) - mover.offset(10)).length(), 0, 1e-9);
      }
    }
  }

  void aResetLeavesNothingBehindAndAStateRestoresExactly() {
    const auto stage = compileScene(loadShipped("uuv"), {"vehicles.submarine.sensors.sonar.noise=1",
                                                         "vehicles.submarine.action_delay=2"})
                           .stage();
    World used;
    World fresh;
    used.reset(stage, 1);
    stepWith(used, {4}, 50);
    used.reset(stage, 2);
    fresh.reset(stage, 2);
    for (World* world : {&used, &fresh}) stepWith(*world, {3}, 6);
    QCOMPARE(observed(used), observed(fresh));
    const WorldState saved = used.state();
    stepWith(used, {0}, 9);
    used.restore(saved);
    for (World* world : {&used, &fresh}) stepWith(*world, {1}, 12);
    QCOMPARE(observed(used), observed(fresh));
    QCOMPARE(used.state().vehicles[0].earned, fresh.state().vehicles[0].earned);
  }

  void framesStackOldestFirstAndDelaysDelay() {
    const std::vector<std::string> clock{
        "vehicles.hull.sensors={sonar: none, clock: {type: formula, value: time + 1}}", "task.frames=3"};
    World world = squareWith(clock);
    QCOMPARE(observed(world), (std::vector<float>{1, 1, 1}));
    stepWith(world, {0}, 3);
    QCOMPARE(observed(world), (std::vector<float>{2, 3, 4}));
    World late = squareWith({clock[0], clock[1], "vehicles.hull.sensor_delay=2", "vehicles.hull.action_delay=2"});
    stepWith(late, {0.25F}, 3);
    QCOMPARE(observed(late), (std::vector<float>{1, 1, 2}));
    VERIFY_NEAR(signalOf(late, "heading"), 0.25, 1e-6);
  }

  void rewardsAndEndsFollowTheirFormulas() {
    World world = squareWith({"vehicles.hull.goal={x: 30, y: 50, radius: 2.5}",
                              "task.ends.there={when: arrived, result: success}",
                              "task.rewards={progress: prev_goal_distance - goal_distance, bonus: 10 * success}"});
    stepWith(world, {0}, 50);
    const EpisodeResult result = world.result();
    QCOMPARE(result.steps, 8);
    QVERIFY(result.outcome().success);
    QCOMPARE(world.state().vehicles[0].status, Status::Terminated);
    VERIFY_NEAR(result.terms[0], 8, 1e-5);
    VERIFY_NEAR(result.episodeReturn, 18, 1e-5);

    World slow = squareWith({"task.max_steps=3"});
    stepWith(slow, {0}, 9);
    QCOMPARE(slow.result().outcome().name, "timeout");
    QCOMPARE(slow.state().vehicles[0].status, Status::Truncated);
  }

  void aFormulaThatBlowsUpNamesItsTerm() {
    World world = squareWith({"task.rewards.risky=1 / (time - 2)"});
    VERIFY_CONTAINS(errorOf([&] { stepWith(world, {0}, 5); }), "task.rewards.risky");
  }

  void threadsDoNotChangeABatch() {
    const auto play = [](int threads) {
      Workers workers(threads);
      WorldBatch worlds(compileScene(loadShipped("uuv")).stages, 37, 0,
                        [](double draw) { return static_cast<int>(draw * 4); });
      std::ranges::fill(worlds.actions(0), 2);
      for (int step = 0; step < 200; ++step) worlds.step(workers, [] {});
      return worlds.batch(0).observations;
    };
    QCOMPARE(play(1), play(4));
  }
};

PILOTAGE_SUITE(WorldTest)

}  // namespace pilotage

#include "world_test.moc"
