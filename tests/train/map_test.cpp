#include <fmt/ranges.h>

#include "drive/baselines.h"
#include "formats/map_import.h"
#include "judge/evaluation.h"
#include "parts/sensors/range_sensor.h"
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

  static std::shared_ptr<const Stage> stageOf(const ImportedMap& map,
                                              const std::vector<std::string>& overrides = {}) {
    return compileScene(parseDocument({"room", map.text}), overrides).stage();
  }

  /// Makes the room a lane, 2 m wide, round an infield that is larger than it.
  static void addInfield(DrawnMap& map) { map.walls(30, 30, 170, 90); }

  /// Whether that lane is floor, and every start lies on it.
  static bool startsOnTheLane(const ImportedMap& map, const Pose& origin = {}) {
    const auto stage = stageOf(map);
    for (int seed = 0; seed < 30; ++seed) {
      const Vec2 start = origin.toLocal(Episode::draw(stage, seed)->starts[0].position);
      if (!Box{{1, 1}, {19, 11}}.contains(start) || Box{{3, 3}, {17, 9}}.contains(start)) return false;
    }
    return stage->world.terrains[0]->open(origin.toWorld({2, 6}));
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
      const auto stage = stageOf(imported(map.save()));
      int agreed = 0;
      for (int seed = 0; seed < 5; ++seed) {
        World world;
        world.reset(stage, seed);
        const Pose pose = world.state().vehicles[0].pose;
        const RangeSensor& lidar = *firstRangeSensor(stage->vehicle(0).sensors);
        std::vector<float> ranges;
        lidar.scan(world.state(), 0, pose, ranges);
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

  void theRegionIsTheMainOneOrTheOneAskedFor() {
    DrawnMap map;
    furnish(map);
    const fs::path file = map.save();
    QVERIFY(stageOf(imported(file))->world.terrains[0]->open({3, 9}));
    const auto stage = stageOf(imported(file, Vec2{17, 3}, "rover"));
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

  void aTrackImportsAsItsLaneWhereverItLies() {
    Random random(3);
    for (int trial = 0; trial < 8; ++trial) {
      DrawnMap map;
      addInfield(map);
      // The first has its (0, 0) in the infield.
      map.origin = trial == 0 ? Pose{{-10, -6}}
                              : Pose{{random.uniform(-30, 30), random.uniform(-30, 30)}, random.uniform(-4, 4)};
      const bool negate = trial % 2 == 1;
      if (negate) map.invert();
      QVERIFY(startsOnTheLane(imported(map.save("negate: 0", negate ? "negate: 1" : "negate: 0")), map.origin));
    }
  }

  void flawsInATrackDoNotHideItsLane() {
    const std::map<std::string, std::function<void(DrawnMap&)>> flaws = {
        {"gaps", [](DrawnMap& map) { map.at(100, 30) = map.at(100, 10) = map.at(101, 10) = DrawnMap::kFree; }},
        {"start line", [](DrawnMap& map) { map.line(100, 10, 0, 1, 20); }},
        {"grey start line", [](DrawnMap& map) { map.fill(100, 11, 101, 29, 220); }},
        {"divided infield", [](DrawnMap& map) { map.line(100, 30, 0, 1, 60); }},
        {"black outside",
         [](DrawnMap& map) {
           for (int i = 0; i < 10; ++i) map.walls(i, i, 199 - i, 119 - i);
         }},
    };
    for (const auto& [name, flaw] : flaws) {
      DrawnMap map;
      addInfield(map);
      flaw(map);
      bool onTheLane = false;
      const QString error = errorOf([&] { onTheLane = startsOnTheLane(imported(map.save())); });
      QVERIFY2(onTheLane, qPrintable(QString::fromStdString(name) + ": " + error));
    }
  }

  void aFramedTrackIsItsLaneUnlessTheMarginLooksLikeOneToo() {
    DrawnMap wideMargin;
    wideMargin.walls(50, 35, 150, 85);
    wideMargin.walls(62, 47, 138, 73);
    QVERIFY(stageOf(imported(wideMargin.save()))->world.terrains[0]->open({5.6, 6}));
    DrawnMap twoLanes;
    addInfield(twoLanes);
    twoLanes.walls(0, 0, 199, 119);
    VERIFY_CONTAINS(errorOf([&] { imported(twoLanes.save()); }), "not clear");
  }

  void thePlannerReachesGoalsBeyondTightDoors() {
    DrawnMap map;
    map.line(100, 10, 0, 1, 101);
    map.line(100, 60, 0, 1, 6, DrawnMap::kFree);
    Workers workers(1);
    const auto stage = stageOf(imported(map.save(), {}, "rover"));
    for (const EpisodeResult& result :
         Evaluation::run({stage, EpisodeUse::Test, 0, 20}, baselines().at("planner"), workers).results)
      QVERIFY(result.outcome().success);
  }

  void aLaneTooNarrowIsRefusedAndNotSwappedForTheInfield() {
    DrawnMap map;
    map.walls(16, 16, 184, 104);
    VERIFY_CONTAINS(errorOf([&] { imported(map.save()); }), "no room for the vehicle");
  }

  void greyPaintIsSolidUnlessItIsChosen() {
    DrawnMap map;
    map.fill(0, 0, 199, 119, 216);
    map.fill(11, 11, 189, 109, 255);
    map.fill(30, 30, 170, 90, 216);
    map.walls(10, 10, 190, 110);
    addInfield(map);
    map.fill(10, 50, 10, 70, 255);  // the corridor ends in the grey, with no wall
    const ImportedMap corridor = imported(map.save());
    QVERIFY(startsOnTheLane(corridor));
    QVERIFY(!stageOf(corridor)->world.terrains[0]->open({0.5, 6}));
    QCOMPARE(RosMap::read(map.save()).count(Cell::Unknown), 0);
    QVERIFY(stageOf(imported(map.save(), Vec2{10, 6}))->world.terrains[0]->open({10, 6}));
  }

  void mottledGreysAreFloor() {
    DrawnMap map;
    Random random(5);
    for (int row = 11; row < 110; ++row) {
      for (int column = 100; column < 190; ++column) map.at(column, row) = 215 + random.below(40);
    }
    QCOMPARE(imported(map.save()).vertices, 4U);
    QCOMPARE(RosMap::read(map.save()).count(Cell::Painted), 0);
  }

  void likeRoomsAreNamedForTheUserToChoose() {
    DrawnMap map;
    map.line(90, 10, 0, 1, 101);
    std::vector<FloorOption> options;
    try {
      imported(map.save());
    } catch (const UnclearFloor& unclear) {
      options = unclear.options();
      VERIFY_CONTAINS(QString(unclear.what()), "--start");
    }
    QVERIFY(options.size() >= 2);
    QVERIFY(stageOf(imported(map.save(), options[0].start))->world.terrains[0]->open({15, 6}));
    QVERIFY(stageOf(imported(map.save(), options[1].start))->world.terrains[0]->open({4, 6}));
    map.origin.position = {-4, -6};  // where the robot that made the map set out
    QVERIFY(stageOf(imported(map.save()))->world.terrains[0]->open({0, 0}));
  }

  void goalsLieBeyondADoorOnlyIfTheVehicleFitsThrough() {
    for (const int doorCells : {1, 3, 4, 5, 7, 9}) {
      DrawnMap map;
      map.line(100, 10, 0, 1, 101);
      map.line(100, 60, 0, 1, doorCells, DrawnMap::kFree);
      const ImportedMap rooms = imported(map.save(), {}, "rover");
      for (const double radius : {0.2, 0.35}) {
        const auto stage = stageOf(rooms, {fmt::format("vehicles.rover.body.radius={}", radius)});
        int crossings = 0;
        for (int seed = 0; seed < 60; ++seed) {
          const auto episode = Episode::draw(stage, seed);
          crossings += (episode->starts[0].position.x < 10) != (episode->goals[0]->centre.x < 10) ? 1 : 0;
        }
        QCOMPARE(crossings > 0, doorCells * 0.1 > 2 * radius + 0.05);
      }
    }
  }

  void episodesDoNotDependOnTheOrigin() {
    const auto driveAt = [](const Pose& origin) {
      DrawnMap map;
      map.origin = origin;
      furnish(map);
      const auto stage = stageOf(imported(map.save()), {"task.ends={replace: true}", "task.max_steps=60",
                                                        "vehicles.car.dynamics={type: constant_speed, speed: 1}"});
      std::vector<double> seen;
      World world;
      for (int seed = 0; seed < 10; ++seed) {
        world.reset(stage, seed);
        const Vec2 start = origin.toLocal(world.state().vehicles[0].pose.position);
        stepWith(world, {0}, 60);
        seen.insert(seen.end(), {start.x, start.y, signalOf(world, "cells_visited")});
      }
      return seen;
    };
    const std::vector<double> expected = driveAt({});
    for (const Pose origin : {Pose{{0.9, 0.9}}, Pose{{2.15, 2.4}}, Pose{{-731.3, 55}, 2.1}}) {
      const std::vector<double> seen = driveAt(origin);
      for (size_t i = 0; i < seen.size(); ++i) VERIFY_NEAR(seen[i], expected[i], 1e-4);
    }
  }

  void intoKeepsMoversAndStagesAndNamesWhatItDrops() {
    const Node into = parseDocument({"store.yaml", R"(
extend: rover
world:
  obstacles:
    carts: {type: circle, radius: 0.3, count: 2, x: 3..9, motion: {speed: 0.3, length: 3}}
    gate: {type: wall, points: [[1, 1], [1, 2]], motion: {length: 1}}
    boxes: {type: box, length: 0.3, width: 0.3, count: 3}
on_import: {world.obstacles.boxes.passage: 1}
task: {rewards: {eastward: x - prev_x}}
curriculum:
  stages:
    quiet: {set: {world.obstacles.carts.count: 0, world.obstacles.crates.count: 1}, promote: {success_rate: 0.8}}
    busy: {set: {world.obstacles.carts.count: 5}}
)"});
    DrawnMap drawn;
    drawn.origin.position = {100, 200};
    const RosMap map = RosMap::read(drawn.save());
    const ImportedMap store = ImportedMap::make(MapRegions(map), {}, into);
    const Scenario scenario = compileScene(parseDocument({"store", store.text}));
    QCOMPARE(Episode::draw(scenario.stage("quiet"), 0)->movers.size(), 1U);
    const auto busy = Episode::draw(scenario.stage("busy"), 0);
    QCOMPARE(busy->movers.size(), 6U);
    QCOMPARE(busy->scattered.shapes().size(), 3U);
    for (const Mover& mover : busy->movers) QVERIFY(busy->terrain->open(mover.shape.points[0]));
    const std::vector<std::string> dropped = {"world.obstacles.shelf", "world.obstacles.crates",
                                              "world.obstacles.carts.x", "vehicles.rover.start.x",
                                              "vehicles.rover.goal.x"};
    QCOMPARE(store.dropped, dropped);
    VERIFY_CONTAINS(QString::fromStdString(fmt::to_string(fmt::join(store.notes, " "))), "task.rewards.eastward");
  }

  void unexploredCellsAreToldOf() {
    DrawnMap map;
    map.line(20, 20, 1, 0, 52, 205);
    VERIFY_CONTAINS(QString::fromStdString(RosMap::read(map.save("0.196", "0.25")).describeCells()),
                    "0 unknown; 52 of the free ones are unexplored");
  }

  void anImageAtTheLimitLoads() {
    const DrawnMap map;
    const fs::path description = map.save("room.pgm", "large.pbm");
    writeFile(map.file("large.pbm"), "P4\n8000 6250\n" + std::string(1000 * 6250, '\xFF'));
    QCOMPARE(RosMap::read(description).count(Cell::Occupied), 50'000'000);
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
