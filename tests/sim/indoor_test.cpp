#include <fmt/format.h>
#include "geometry/tiling.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class IndoorTest : public QObject {
  Q_OBJECT

  enum Action { kForward, kBack, kLeft, kRight, kTurnLeft, kTurnRight, kUp, kDown, kNothing };

  /// Facing north, with one ray straight ahead. The frame is the ray, the headroom, the target, and then the pose.
  static World uavAt(double x, double y, double height, const std::string& more = "title=Test") {
    return worldIn(loadShipped("search-base"), {fmt::format("vehicles.uav={{start: {{x: {}, y: {}, height: {}, "
                                                            "heading_deg: 90}}, sensors: {{rays: {{beams: 1}}}}}}",
                                                            x, y, height),
                                                more});
  }

  static void fly(World& world, Action action, int steps) { stepWith(world, {static_cast<float>(action)}, steps); }

 private Q_SLOTS:
  void aPointsHexagonHasTheNearestCentre() {
    const Tiling tiling{true, 1.25};
    Random random(9);
    for (int trial = 0; trial < 2000; ++trial) {
      const Vec2 point{random.uniform(-12, 12), random.uniform(-12, 12)};
      double nearest = kInfinity;
      for (int row = -8; row <= 8; ++row) {
        for (int column = -8; column <= 8; ++column) {
          const Vec2 centre{(column + (row % 2 == 0 ? 0 : 0.5)) * 1.25 * std::sqrt(3), row * 1.5 * 1.25};
          nearest = std::min(nearest, (centre - point).length());
        }
      }
      VERIFY_NEAR((tiling.centreOf(tiling.cellAt(point)) - point).length(), nearest, 1e-9);
    }
  }

  void raysAndContactRespectHeight_data() {
    QTest::addColumn<double>("x");
    QTest::addColumn<double>("face");
    QTest::addColumn<double>("height");
    QTest::addColumn<bool>("seen");
    QTest::addColumn<bool>("hit");
    QTest::newRow("into the crate") << 33.0 << 23.5 << 1.5 << true << true;
    QTest::newRow("grazing the crate") << 33.0 << 23.5 << 1.8 << false << true;
    QTest::newRow("over the crate") << 33.0 << 23.5 << 1.9 << false << false;
    QTest::newRow("into the duct") << 12.0 << 13.0 << 1.5 << true << true;
    QTest::newRow("grazing the duct") << 12.0 << 13.0 << 1.2 << false << true;
    QTest::newRow("under the duct") << 12.0 << 13.0 << 1.1 << false << false;
  }

  void raysAndContactRespectHeight() {
    QFETCH(double, x);
    QFETCH(double, face);
    QFETCH(double, height);
    QFETCH(bool, seen);
    QFETCH(bool, hit);
    World world = uavAt(x, face - 2, height);
    VERIFY_NEAR(observed(world)[0], seen ? 2 : 10, 1e-4);
    fly(world, kForward, 8);
    QCOMPARE(world.ended(), hit);
  }

  void floorCeilingAndTopsAreContacts() {
    for (const auto& [action, height] : {std::pair{kUp, 2.75}, std::pair{kDown, 0.25}}) {
      World world = uavAt(22, 19, 1.4);
      fly(world, action, 20);
      QCOMPARE(world.result().outcome().name, "collision");
      VERIFY_NEAR(signalOf(world, "height"), height, 0.01);
    }
    World world = uavAt(33, 22, 2.4);
    fly(world, kForward, 4);
    VERIFY_NEAR(observed(world)[1], 0.8, 1e-5);
    fly(world, kDown, 20);
    VERIFY_NEAR(signalOf(world, "height"), 1.85, 0.01);
  }

  void theTargetIsSensedOnlyInLineOfSight() {
    const auto seen = [](double y, double height, const char* goal) {
      return observed(uavAt(33, y, height, fmt::format("vehicles.uav.goal={{replace: true, {}}}", goal)))[3] == 1;
    };
    QVERIFY(seen(21, 2.5, "x: 33, y: 28, height: 1.5"));
    QVERIFY(!seen(21, 2.5, "x: 33, y: 28, height: 0.2"));
    QVERIFY(!seen(21, 1, "x: 33, y: 28, height: 1"));
    QVERIFY(!seen(21, 2.5, "x: 33, y: 31.5, height: 2.5"));
    QVERIFY(!seen(26, 2.5, "x: 39, y: 27, height: 2.5"));
  }

  void visitsAreCountedByLayerAndLingeringEnds() {
    World world = uavAt(22, 19, 0.6, "vehicles.uav.sensors.hexagons.observe=around");
    fly(world, kNothing, 3);
    QCOMPARE(signalOf(world, "cell_visits"), 3.0);
    fly(world, kUp, 2);
    QCOMPARE(signalOf(world, "cell_visits"), 0.0);
    QCOMPARE(signalOf(world, "cells_visited"), 2.0);
    QCOMPARE(signalOf(world, "columns_visited"), 1.0);
    fly(world, kNothing, 1000);
    QCOMPARE(world.result().outcome().name, "lingering");
    QCOMPARE(world.result().steps, 120);

    World east =
        uavAt(21.65, 18.75, 1.5, "vehicles.uav={start: {heading_deg: 0}, sensors: {hexagons: {observe: around}}}");
    fly(east, kForward, 3);
    const std::vector<float> frame = observed(east);
    QCOMPARE(std::vector(&frame[6], &frame[13]), (std::vector<float>{1, 0, 0, 0, 3, 0, 0}));
  }

  void theTargetLiesInAnyOtherCabin() {
    const auto stage = compileScene(loadShipped("search")).stage();
    const std::vector<Room>& rooms = stage->world.terrains[0]->rooms();
    QCOMPARE(rooms.size(), 12);
    std::vector<int> counts(12);
    for (int seed = 0; seed < 1100; ++seed) {
      const Vec2 target = Episode::draw(stage, seed)->goals[0]->centre;
      ++counts.at(
          std::ranges::find_if(rooms, [&](const Room& room) { return room.box.grown(-1).contains(target); }) -
          rooms.begin());
    }
    QCOMPARE(counts[0], 0);
    for (int room = 1; room < 12; ++room) VERIFY_NEAR(counts[room], 100, 35);
  }
};

PILOTAGE_SUITE(IndoorTest)

}  // namespace pilotage

#include "indoor_test.moc"
