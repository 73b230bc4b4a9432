#include <fmt/format.h>
#include "parts/dynamics/single_track.h"
#include "roaming.h"
#include "support/suite.h"

namespace pilotage {

class DynamicsTest : public QObject {
  Q_OBJECT

  static Vec2 moved(const World& world) { return world.state().vehicles[0].pose.position - Vec2{20, 50}; }

  /// One truck that nothing stops, `at` metres along a 10 km route.
  static World truck(double at, double pace, const std::string& more) {
    return worldIn(loadShipped("convoy-base"),
                   {"vehicles.truck.count=1", "task.ends={replace: true}", "world.route.obstacles.count=0",
                    fmt::format("world.route.start={{at: {}, pace: {}}}", at, pace), more});
  }

 private Q_SLOTS:
  void theCarReproducesCommonRoadsTestVector() {
    const SingleTrack car{1093.2952334674046, 1791.5995300122856, 1.1561957064, 1.4227170936, 0.61373004, 1.0489,
                          21.92 / 1.0489,     21.92 / 1.0489};
    const SingleTrack::State rates =
        car.slipping({2.0233348142065677, 0.0041907137716636, 0.0197545248559617, 15.7216236334290116,
                      0.0025857914776859, 0.0529001056654038, 0.0033012170610298},
                     0.15, 5.3536773276413925);
    const SingleTrack::State expected{15.7213512030862397, 0.0925527979719355, 0.15,
                                      5.3536773276413925,  0.0529001056654038, 0.6435589397748606,
                                      0.0313297971641291};
    for (size_t i = 0; i < rates.size(); ++i) VERIFY_NEAR(rates[i], expected[i], 1e-9);
  }

  void theCarFollowsItsSpeedController() {
    World world = roaming("{type: ackermann}", 0.05);
    stepWith(world, {0, 3}, 20);
    VERIFY_NEAR(signalOf(world, "speed"), 3 * (1 - std::exp(-2.146)), 0.015);
    stepWith(world, {0, 3}, 200);
    const double before = moved(world).x;
    stepWith(world, {0, 0}, 20);
    VERIFY_NEAR(moved(world).x - before, 3 * 3 / (2 * 8.26), 0.002);
    VERIFY_NEAR(signalOf(world, "speed"), 0, 1e-12);
  }

  void theCarStaysFiniteUnderAnyHandling() {
    for (const char* model : {"{type: ackermann}", "{type: ackermann, friction: 1.0489, mass: 3.74}"}) {
      World world = roaming(model, 0.05);
      Random random(7);
      for (int spell = 0; spell < 1500; ++spell) {
        stepWith(world,
                 {std::array{-1.0F, 0.0F, 1.0F}[random.below(3)], std::array{0.0F, 0.51F, 3.0F}[random.below(3)]},
                 1 + random.below(25));
        VERIFY_NEAR(signalOf(world, "speed"), 1.5, 1.5);
        VERIFY_NEAR(signalOf(world, "yaw_rate"), 0, 9);
        VERIFY_NEAR(signalOf(world, "slip"), 0, 1);
      }
    }
  }

  void theCarKeepsToItsLimitsOnSteeringAndAcceleration() {
    World world = roaming("{type: ackermann, max_speed: 20}", 0.05);
    stepWith(world, {0.4F, 20});
    VERIFY_NEAR(signalOf(world, "steering"), 3.2 * 0.05, 1e-6);
    VERIFY_NEAR(signalOf(world, "speed"), 7.51 * 0.05, 1e-9);
  }

  void theCarUndersteersAsItsTyresSay() {
    // In a steady turn, the steering is L r / v plus the front tyres' slip angle less the rear ones'.
    World world = roaming("{type: ackermann}", 0.05);
    stepWith(world, {0.125F, 3}, 200);
    const double understeer = (1 / 4.718 - 1 / 5.4562) / (0.523 * 9.81);
    VERIFY_NEAR(signalOf(world, "yaw_rate"), 3 * 0.125 / (0.3302 + understeer * 3 * 3), 1e-4);
  }

  void eachWheelKeepsToItsLimits() {
    World world = roaming("{type: differential}", 0.1);
    stepWith(world, {0, 1});
    VERIFY_NEAR(signalOf(world, "speed"), 2 * 0.1, 1e-9);
    stepWith(world, {2, 1}, 20);
    VERIFY_NEAR(signalOf(world, "speed") + signalOf(world, "yaw_rate") * 0.3 / 2, 1, 1e-9);
    VERIFY_NEAR(signalOf(world, "yaw_rate") / signalOf(world, "speed"), 2, 1e-9);
  }

  void aFlowCarriesHullsAndAircraft() {
    const std::string flow = "world.flow={x: 0.3, y: -0.8}";
    World hull = roaming("{speed: 1}", 1, flow);
    stepWith(hull, {0}, 10);
    VERIFY_NEAR((moved(hull) - Vec2{13, -8}).length(), 0, 1e-5);
    World mass = roaming("{type: point_mass}", 1, flow);
    stepWith(mass, {0, 0}, 3);
    VERIFY_NEAR((moved(mass) - Vec2{0.3, -0.8} * (3 - 1 + std::exp(-3))).length(), 0, 1e-5);
    // The wind is read anew for each quarter of a second.
    World drone = roaming("{type: multirotor}", 2, "world.flow={x: time, y: 0}");
    stepWith(drone, {0, 0.5F, 0, 0});
    VERIFY_NEAR(moved(drone).x, 2, 0.26);
    VERIFY_NEAR(moved(drone).y, 1, 1e-5);
  }

  void aBoatInASteadyTurnBalancesItsForces() {
    // Fossen's equations for surge u, sway v and yaw rate r, with no acceleration left.
    World world = roaming("{type: boat}", 0.5);
    stepWith(world, {60, 200}, 100);
    const auto [u, v, r] =
        std::array{signalOf(world, "surge"), signalOf(world, "sway"), signalOf(world, "yaw_rate")};
    VERIFY_NEAR(200 + 160 * v * r, (20 + 25 * u) * u, 1e-3);
    VERIFY_NEAR(-120 * u * r, (400 + 200 * std::abs(v)) * v, 1e-3);
    VERIFY_NEAR(60 + (120 - 160) * u * v, (140 + 60 * r) * r, 1e-3);
  }

  void aStateOfFormulasStaysWithinItsSpan() {
    World world =
        worldIn(loadShipped("bicycle"), {"world={walled: false, obstacles: none}", "task.ends={replace: true}"});
    stepWith(world, {0, 2}, 25);
    QCOMPARE(signalOf(world, "pace"), 5.0);
    VERIFY_NEAR(signalOf(world, "travelled"), 2.5 * 2.5 + 5 * 2.5, 1e-3);
  }

  void aDifferentialDriveRunsOnItsCircle() {
    World world = roaming("{type: differential}", 0.1);
    stepWith(world, {0.5F, 0.6F}, 20);
    const Vec2 centre = world.state().vehicles[0].pose.toWorld({0, 0.6 / 0.5});
    stepWith(world, {0.5F, 0.6F}, 77);
    VERIFY_NEAR((world.state().vehicles[0].pose.position - centre).length(), 1.2, 1e-5);
  }

  void aPointMassApproachesItsTerminalSpeed() {
    World world = roaming("{type: point_mass}", 0.25);
    stepWith(world, {10, 10}, 8);
    VERIFY_NEAR(signalOf(world, "speed"), 10 * (1 - std::exp(-2)), 1e-9);
    VERIFY_NEAR(moved(world).length(), 10 * (2 - 1 + std::exp(-2)), 1e-5);
  }

  void aTruckStopsInTheSameDistanceAnywhere() {
    // With no lag, v' = -(a + k v²) gives ln(1 + k v² / a) / 2k.
    const double speed = 16.666667;
    const double drag = 0.5 * 1.2 * 6 / 1e4;
    const double expected = std::log(1 + drag * speed * speed / (4 + 0.01 * 9.81)) / (2 * drag);
    for (const double at : {0.0, 9000.0}) {
      World world = truck(at, 1, "vehicles.truck.dynamics.lag=0.001");
      stepWith(world, {-1}, 50);
      VERIFY_NEAR(world.state().vehicles[0].pose.position.x + 4 - at, expected + speed * 0.001, 0.01);
      QCOMPARE(signalOf(world, "speed"), 0.0);
      QCOMPARE(signalOf(world, "energy"), 0.0);
    }
    // A lag T adds v T - a T² / 2.
    World lagging = truck(0, 1, "vehicles.truck.dynamics={drag_area: 0, rolling_resistance: 0}");
    stepWith(lagging, {-1}, 50);
    VERIFY_NEAR(signalOf(lagging, "route_position"), speed * speed / 8 + speed * 0.3 - 4 * 0.3 * 0.3 / 2, 0.02);
    World wet = truck(0, 1, "world.route.grip=0.2");
    stepWith(wet, {-1}, 100);
    QVERIFY(signalOf(wet, "route_position") > speed * speed / (2 * (0.21 * 9.81 + 0.1)));
  }

  void aTruckClimbsAsTheForcesSay() {
    // From rest, v' = a - k v² gives sqrt(a / k) tanh(sqrt(a k) t).
    const double net = 1.5 - 9.81 * (0.08 + 0.01) / std::hypot(1, 0.08);
    const double drag = 0.5 * 1.2 * 6 / 1e4;
    for (const double at : {100.0, 9000.0}) {
      const std::string steep = "world.route.zones.climb={from: 0, to: 10000}";
      World world = worldIn(loadShipped("convoy-base"),
                            {"vehicles.truck={count: 1, dynamics: {lag: 0.001}}", "task.ends={replace: true}",
                             fmt::format("world.route={{obstacles: {{count: 0}}, start: {{at: {}}}}}", at), steep});
      stepWith(world, {1}, 100);
      VERIFY_NEAR(signalOf(world, "speed"), std::sqrt(net / drag) * std::tanh(std::sqrt(net * drag) * 20), 0.01);
      VERIFY_NEAR(signalOf(world, "energy") / (1.5e4 * (signalOf(world, "route_position") - at)), 1, 1e-3);
      stepWith(world, {0}, 150);
      QVERIFY(signalOf(world, "speed") < -1);
    }
  }

  void aBicycleOfFormulasFollowsTheClosedFormCircle() {
    World world = worldIn(
        loadShipped("bicycle"),
        {"world={walled: false, obstacles: none}", "task.ends={replace: true}",
         "vehicles.bicycle={start: {x: 20, y: 50, heading_deg: 0}, dynamics: {states: {pace: {start: 4}}}}"});
    const double radius = 1.2 / std::tan(0.25);
    for (int step = 1; step <= 50; ++step) {
      stepWith(world, {0.25F, 0});
      const double angle = 4 * 0.2 * step / radius;
      VERIFY_NEAR((moved(world) - Vec2{radius * std::sin(angle), radius * (1 - std::cos(angle))}).length(), 0,
                  1e-4);
    }
  }

  void aBoatDriftsWithTheCurrent() {
    World adrift = roaming("{type: boat}", 0.5, "world.flow={x: 0.3, y: -0.8}");
    stepWith(adrift, {0, 0}, 40);
    VERIFY_NEAR((moved(adrift) - Vec2{6, -16}).length(), 0, 1e-4);
    // Under way, the track is that in still water, plus the drift.
    World still = roaming("{type: boat}", 0.5);
    World carried = roaming("{type: boat}", 0.5, "world.flow={x: 0.3, y: -0.8}");
    for (World* world : {&still, &carried}) stepWith(*world, {20, 250}, 40);
    VERIFY_NEAR((moved(carried) - moved(still) - Vec2{6, -16}).length(), 0, 1e-3);
    stepWith(still, {0, 250}, 200);
    VERIFY_NEAR(20 * signalOf(still, "surge") + 25 * std::pow(signalOf(still, "surge"), 2), 250, 0.5);
  }

  void aFormulaThatOverflowsNamesItsState() {
    World world = worldIn(loadShipped("bicycle"), {"vehicles.bicycle.dynamics.states.pace.rate=exp(1000 * time)"});
    VERIFY_CONTAINS(errorOf([&] { stepWith(world, {0, 0}, 10); }), "vehicles.bicycle.dynamics.states.pace.rate");
  }
};

PILOTAGE_SUITE(DynamicsTest)

}  // namespace pilotage

#include "dynamics_test.moc"
