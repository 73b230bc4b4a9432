#include <fmt/format.h>
#include "drive/baselines.h"
#include "drive/episode_stepper.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class LayoutTest : public QObject {
  Q_OBJECT

  static double clearanceAt(const Episode& episode, Vec2 point, double reach) {
    if (!episode.terrain->open(point) || episode.scattered.covers(point)) return 0;
    std::vector<Piece> pieces;
    episode.collectStill(Box::around(point, reach), pieces);
    for (const Piece& piece : pieces) reach = std::min(reach, piece.distanceTo(point));
    return reach;
  }

  /// Floods a fine grid with a disc from the start, and checks that it crosses every roadway all along its length.
  static bool discTravelsEveryRoadway(const Episode& episode, double radius) {
    constexpr double kPitch = 0.06;
    const auto cellOf = [](Vec2 point) {
      return std::pair<int, int>(std::lround(point.x / kPitch), std::lround(point.y / kPitch));
    };
    std::vector<std::vector<char>> state(1000, std::vector<char>(700));
    for (std::vector open{cellOf(episode.starts[0].position)}; !open.empty();) {
      const auto [x, y] = open.back();
      open.pop_back();
      if (state[x][y] != 0) continue;
      state[x][y] = clearanceAt(episode, Vec2{1.0 * x, 1.0 * y} * kPitch, 1) > radius - kPitch ? 1 : 2;
      if (state[x][y] == 1) open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
    }
    for (const Roadway& roadway : episode.terrain->roadways()) {
      // A rock may fill the very end of a heading.
      for (int metre = 0; metre < roadway.line.length() - 4; ++metre) {
        bool reached = false;
        for (int across = -70; across <= 70 && !reached; ++across) {
          const auto [x, y] = cellOf(roadway.line.at(metre).toWorld({0, across * 0.04}));
          reached = x >= 0 && y >= 0 && state[x][y] == 1;
        }
        if (!reached) return false;
      }
    }
    return true;
  }

  static int successesOf(const char* baseline, const std::shared_ptr<const Stage>& stage, int episodes) {
    int successes = 0;
    const auto count = [&](size_t, const World& world) {
      successes += world.ended() && world.result().outcome().success ? 1 : 0;
    };
    int next = 0;
    const auto source = [&](size_t) {
      return next < episodes ? std::optional(EpisodeChoice{stage, uint64_t(next++)}) : std::nullopt;
    };
    EpisodeStepper(1, source, {.stepped = count}).playAll(*baselines().at(baseline));
    return successes;
  }

 private Q_SLOTS:
  void theFloorIsWhatLiesNearACentreLine() {
    const auto terrain = compileScene(loadShipped("mine-lower-yard")).stage()->world.terrains[0];
    Random random(8);
    for (int trial = 0; trial < 4000; ++trial) {
      const Vec2 point{random.uniform(0, 50), random.uniform(0, 36)};
      double outside = kInfinity;
      for (const Roadway& roadway : terrain->roadways()) {
        const Vec2 foot = roadway.line.at(roadway.line.nearest(point, 0, roadway.line.length())).position;
        outside = std::min(outside, (foot - point).length() - roadway.width / 2);
      }
      if (std::abs(outside) > 0.1) QCOMPARE(terrain->open(point), outside < 0);
    }
  }

  void bothYardsAreAsStated() {
    for (const char* name : {"mine", "mine-lower-yard"}) {
      const auto stage = compileScene(loadShipped(name)).stage();
      const Terrain& terrain = *stage->world.terrains[0];
      const Vec2 size =
          std::ranges::max(terrain.floorOutlines(), {}, [](const Shape& s) { return s.bounds().size().x; })
              .bounds()
              .size();
      QVERIFY(size.x >= 50 && size.y >= 30 && terrain.floorOutlines().size() > 1);
      for (const Roadway& roadway : terrain.roadways()) VERIFY_NEAR(roadway.width, 3.75, 1.25);
      const Roadway& heading = *std::ranges::find(terrain.roadways(), true, &Roadway::blind);
      QVERIFY(heading.width == 2.5 && heading.line.length() > 15);
      for (int seed = 0; seed < 100; ++seed) {
        const auto episode = Episode::draw(stage, seed);
        QCOMPARE(episode->scattered.shapes().size(), 12);
        for (int tenth = 0; tenth <= 20; ++tenth)
          QVERIFY(clearanceAt(*episode, episode->starts[0].toWorld({tenth / 10.0, 0}), 1) >= 0.5);
      }
    }
  }

  void debrisAlwaysLeavesThePassage() {
    const auto crowded = [](const char* passage) {
      return compileScene(loadShipped("mine-lower-yard"),
                          {fmt::format("world.obstacles={{fallen_rock: {{count: 45, passage: {0}}}, mine_cars: "
                                       "{{count: 20, passage: {0}}}}}",
                                       passage),
                           "vehicles.car.start.clearance=0.65"})
          .stage();
    };
    const auto stage = crowded("1.2");
    for (int seed = 0; seed < 8; ++seed) QVERIFY(discTravelsEveryRoadway(*Episode::draw(stage, seed), 0.6));
    QVERIFY(!discTravelsEveryRoadway(*Episode::draw(crowded("0"), 0), 0.6));
  }

  void generatedMinesAreEachOneFloorWithinTheWorld() {
    const Scenario scenario = compileScene(loadShipped("mine"));
    for (const auto& terrain : scenario.stage("unseen_mines")->world.terrains) {
      const auto outer = [](const Shape& outline) { return signedArea(outline.points) < 0; };
      QCOMPARE(std::ranges::count_if(terrain->floorOutlines(), outer), 1);
      for (const Shape& outline : terrain->floorOutlines()) {
        QVERIFY(terrain->bounds().grown(3).contains(outline.bounds().low) &&
                terrain->bounds().grown(3).contains(outline.bounds().high));
      }
    }
  }

  void thePlannerSolvesWhatItServesAndRefusesTheRest() {
    for (const char* name : {"uuv", "rover", "swarm", "boat", "mine"}) {
      QVERIFY2(successesOf("planner", compileScene(loadShipped(name)).stage(), 10) >= 9, name);
    }
    for (const char* name : {"convoy", "search", "bicycle"}) {
      VERIFY_CONTAINS(errorOf([&] { successesOf("planner", compileScene(loadShipped(name)).stage(), 1); }),
                      "steer in the plane");
    }
  }
};

PILOTAGE_SUITE(LayoutTest)

}  // namespace pilotage

#include "layout_test.moc"
