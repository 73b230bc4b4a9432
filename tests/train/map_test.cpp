#include "formats/map_import.h"
#include "sim/sensors/range_sensor.h"
#include "support/drawn_map.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class MapTest : public QObject {
  Q_OBJECT

  using Cell = RosMap::Cell;

  static ImportedMap imported(const fs::path& description, std::optional<Vec2> start = {},
                              const char* into = "mine-base") {
    const RosMap map = RosMap::read(description);
    return ImportedMap::make(MapRegions(map), start, loadShipped(into));
  }

  /// Cuts the room in two along a diagonal of single cells, and adds a stub of wall and some specks to the left
  /// part.
  static void furnish(DrawnMap& map) {
    map.line(80, 10, 1, 1, 101);
    map.line(40, 10, 0, 1, 30);
    for (const int column : {25, 50, 75}) map.at(column, 80) = 0;
  }

  /// In metres, to the first cell that is not free.
  static double march(DrawnMap& map, Vec2 from, double angle) {
    for (int step = 0; step < 2000; ++step) {
      const Vec2 point = from + Vec2::polar(angle, step * 0.05);
      if (map.at(static_cast<int>(point.x), static_cast<int>(point.y)) != DrawnMap::kFree) return step * 0.005;
    }
    return 10;
  }

  static bool nearAWall(DrawnMap& map, Vec2 point) {
    for (int i = 0; i < 16; ++i) {
      const Vec2 probe = point + Vec2::polar(i * kPi / 8, 0.8);
      if (map.at(static_cast<int>(probe.x), static_cast<int>(probe.y)) != DrawnMap::kFree) return true;
    }
    return false;
  }

 private Q_SLOTS:
  void aMapGivenAsAScenarioPointsToTheImport() {
    DrawnMap map;
    VERIFY_CONTAINS(errorOf([&] { loadDocument(map.save().string()); }), "pilotage import-map");
  }

  void cellsAreCountedByRossRule() {
    DrawnMap drawn;
    int column = 20;
    for (const int grey : {89, 90, 205, 205, 206, 100, 101}) drawn.at(column++, 50) = grey;
    const auto counts = [&](const char* from, const char* to) {
      const RosMap map = RosMap::read(drawn.save(from, to));
      return std::array{map.count(Cell::Occupied), map.count(Cell::Unknown), map.count(Cell::Free)};
    };
    using Counts = std::array<int64_t, 3>;
    QCOMPARE(counts("#", "mode: Trinary"), (Counts{561, 5, 23434}));
    QCOMPARE(counts("0.196", "0.25"), (Counts{561, 3, 23436}));
    QCOMPARE(counts("negate: 0", "negate: true"), (Counts{23436, 4, 560}));
    QCOMPARE(counts("#", "mode: raw"), (Counts{3, 23437, 560}));
    QCOMPARE(RosMap::read(drawn.save(", 0]", ", -nan]")).origin.yaw, 0.0);
  }

  void scansAgreeWithMarchingOverThePixels() {
    for (const Pose origin : {Pose{}, Pose{{-7, 3}, 1.0}, Pose{{4.5e5, 5.4e6}, -2.5}}) {
      DrawnMap map;
      map.origin = origin;
      furnish(map);
      const auto stage = compileScene(parseDocument({"room", imported(map.save()).text})).stage();
      int agreed = 0;
      for (int seed = 0; seed < 5; ++seed) {
        World world;
        world.reset(stage, seed);
        const Pose pose = world.state().vehicles[0].pose;
        const RangeSensor& lidar = *firstRangeSensor(stage->vehicle(0).sensors);
        const std::span<const float> ranges = lidar.scan(world.state(), 0, pose);
        const Vec2 from = origin.toLocal(pose.position) * 10;
        for (int beam = 0; beam < 1080; ++beam) {
          const double angle = pose.yaw - origin.yaw + lidar.fan().angle(beam);
          const Vec2 end = from + Vec2::polar(angle, ranges[beam] * 10);
          QVERIFY(end.x - end.y < 71.01 && (ranges[beam] == 10 || nearAWall(map, end)));
          agreed += std::abs(ranges[beam] - march(map, from, angle)) < 0.15 ? 1 : 0;
        }
      }
      // The rest meet the diagonal at a shallow angle, where a fraction of a cell across is many along.
      QVERIFY2(agreed > 0.95 * 5 * 1080, qPrintable(QString::number(agreed)));
    }
  }

  void noCarCrossesADiagonalWall() {
    DrawnMap map;
    furnish(map);
    const auto stage =
        compileScene(parseDocument({"room", imported(map.save()).text}),
                     {"task.ends={replace: true}", "vehicles.car.dynamics={type: constant_speed, speed: 90}",
                      "task.max_steps=100"})
            .stage();
    Random random(15);
    World world;
    for (int seed = 0; seed < 40; ++seed) {
      for (world.reset(stage, seed); !world.ended();) {
        stepWith(world, {static_cast<float>(random.uniform(-0.5, 0.5))});
        const Vec2 cell = world.state().vehicles[0].pose.position * 10;
        QVERIFY(cell.x - cell.y < 70 && cell.x > 11 && cell.y > 11 && cell.y < 110);
      }
    }
  }

  void theRegionIsTheEnclosedOneOrTheOneAskedFor() {
    DrawnMap map;
    furnish(map);
    const fs::path file = map.save();
    VERIFY_CONTAINS(QString::fromStdString(imported(file).choice), "largest enclosed");
    const auto stage = compileScene(parseDocument({"room", imported(file, Vec2{17, 3}, "rover").text})).stage();
    for (int seed = 0; seed < 50; ++seed) {
      const auto episode = Episode::draw(stage, seed);
      QVERIFY(episode->scattered.shapes().empty() && episode->terrain->obstacles().empty());
      for (const Vec2 point : {episode->starts[0].position, episode->goals[0]->centre})
        QVERIFY(point.x - point.y > 7.5);
    }
    VERIFY_CONTAINS(errorOf([&] { imported(file, Vec2{1.05, 5}); }), "on a wall");
  }

  void theSaversGreyIsNeverDrivenOn() {
    DrawnMap map;
    for (int row = 11; row < 110; ++row) map.line(100, row, 1, 0, 90, 205);
    const auto stage =
        compileScene(parseDocument({"room", imported(map.save("0.196", "0.25"), {}, "mine").text})).stages[0];
    for (int seed = 0; seed < 50; ++seed) QVERIFY(Episode::draw(stage, seed)->starts[0].position.x < 10);
  }

  void faultsAreNamed() {
    DrawnMap map;
    const auto errorWith = [&](const char* from, const char* to) {
      return errorOf([&] { imported(map.save(from, to)); });
    };
    VERIFY_CONTAINS(errorWith("resolution: 0.1", ""), "the key 'resolution' is missing");
    VERIFY_CONTAINS(errorWith("resolution: 0.1", "resolution: 0"),
                    "room.yaml:2: error: resolution: 0 is out of range");
    VERIFY_CONTAINS(errorWith("resolution: 0.1", "resolution: 0.003"), "no room for the vehicle");
    VERIFY_CONTAINS(errorWith("room.pgm", "/home/someone/map.pgm"), "it is likely 'room.pgm'");
    const fs::path file = map.save();
    fs::resize_file(map.file("room.pgm"), 9000);
    VERIFY_CONTAINS(errorOf([&] { imported(file); }), "truncated");
  }
};

PILOTAGE_SUITE(MapTest)

}  // namespace pilotage

#include "map_test.moc"
