#include <box2d/box2d.h>

#include "geometry/beam_fan.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class RangeSensorTest : public QObject {
  Q_OBJECT

  struct NearestHit : b2RayCastCallback {
    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float fraction) override {
      return nearest = fraction;
    }
    float nearest = 1;
  };

  static b2Vec2 narrow(Vec2 point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

  /// Adds the same random shape to Box2D's world and, shifted by `origin`, to ours.
  static void addShape(Random& random, Vec2 origin, b2Body& body, ShapeIndex& index) {
    const Pose pose{Vec2::polar(random.uniform(-kPi, kPi), random.uniform(5, 40)), random.uniform(-kPi, kPi)};
    const int kind = random.below(3);
    const double size = random.uniform(0.05, 4);
    const Shape shape = (kind == 0   ? Shape::circle({}, size)
                         : kind == 1 ? Shape::box(size, 1)
                                     : Shape::wall({{-size, 0}, {size, 0}}))
                            .placed(pose);
    b2CircleShape circle;
    b2PolygonShape box;
    b2EdgeShape wall;
    circle.m_p = narrow(pose.position);
    circle.m_radius = static_cast<float>(size);
    box.SetAsBox(static_cast<float>(size / 2), 0.5F, narrow(pose.position), static_cast<float>(pose.yaw));
    wall.SetTwoSided(narrow(shape.points.front()), narrow(shape.points.back()));
    body.CreateFixture(std::array<const b2Shape*, 3>{&circle, &box, &wall}[kind], 0);
    index.add(shape.placed({origin, 0}));
  }

  static double cast(const b2World& world, double angle, double reach) {
    NearestHit hit;
    world.RayCast(&hit, {0, 0}, narrow(Vec2::polar(angle, reach)));
    return hit.nearest * reach;
  }

 private Q_SLOTS:
  void agreesWithBox2dOnRandomScenes() {
    Random random(1);
    int hits = 0;
    for (int scene = 0; scene < 150; ++scene) {
      b2World world({0, 0});
      const b2BodyDef fixed;
      b2Body* body = world.CreateBody(&fixed);
      ShapeIndex index;
      const Vec2 origin = scene % 2 == 0 ? Vec2{} : Vec2{5e5, -4e6};
      for (int left = 1 + random.below(200); left > 0; --left) addShape(random, origin, *body, index);
      const BeamFan fan(std::array{1, 11, 24, 100, 1080}[scene % 5],
                        scene % 3 == 0 ? 2 * kPi : random.uniform(0.2, 6.2), 30);
      const double yaw = random.uniform(-kPi, kPi);
      std::vector<Piece> pieces;
      std::vector<float> ranges;
      index.collect(Box::around(origin, 30), pieces);
      fan.scan({origin, yaw}, pieces, ranges);
      for (int beam = 0; beam < fan.beams(); ++beam) {
        // A beam that grazes a corner may fall either side of it.
        const double angle = yaw + fan.angle(beam);
        const auto [low, high] =
            std::minmax({cast(world, angle - 1e-5, 30), cast(world, angle, 30), cast(world, angle + 1e-5, 30)});
        QVERIFY2(ranges[beam] > low - 2e-3 && ranges[beam] < high + 2e-3,
                 qPrintable(QString("scene %1, beam %2").arg(scene).arg(beam)));
        hits += ranges[beam] < 30 ? 1 : 0;
      }
    }
    QVERIFY(hits > 10000);
  }

  void noBeamSlipsThroughACorner() {
    const BeamFan fan(720, 2 * kPi, 100);
    std::vector<Vec2> corners;
    for (int beam = 0; beam <= 720; ++beam) corners.push_back(Vec2::polar(fan.angle(beam % 720), 7 + beam % 2));
    const Shape ring = Shape::wall(corners);
    const Piece piece = Piece::whole(ring);
    std::vector<float> ranges;
    fan.scan({}, {&piece, 1}, ranges);
    for (int beam = 0; beam < 720; ++beam) VERIFY_NEAR(ranges[beam], 7 + beam % 2, 1e-3);
  }

  void beamsRunFromRightToLeft() {
    const std::vector<float> frame =
        observed(squareWith({"vehicles.hull.start.y=30", "vehicles.hull.sensors.sonar.range=75"}));
    VERIFY_NEAR(frame[0], 30, 1e-4);
    QCOMPARE(frame[1], 75.0F);
    VERIFY_NEAR(frame[2], 70, 1e-4);
  }

  void groupsNoiseAndDropoutHaveTheirStatistics() {
    const auto meanAndDeviation = [](const std::string& setting) {
      World world =
          squareWith({"vehicles.hull.dynamics.speed=0", "task.max_steps=1e5",
                      "vehicles.hull.sensors.sonar={beams: 25, group: 25, fov_deg: 0.1, " + setting + "}"});
      double sum = 0;
      double squares = 0;
      for (int i = 0; i < 4000; ++i) {
        stepWith(world, {0});
        const double value = observed(world).back();
        sum += value / 4000;
        squares += value * value / 4000;
      }
      return std::pair(sum, std::sqrt(squares - sum * sum));
    };
    const auto [mean, deviation] = meanAndDeviation("noise: 0.5");
    VERIFY_NEAR(mean, 80, 0.01);
    VERIFY_NEAR(deviation, 0.5 / 5, 0.005);
    VERIFY_NEAR(meanAndDeviation("dropout: 0.25").first, 0.75 * 80 + 0.25 * 200, 0.7);
    // The least of 25 standard normal draws is -1.9653 on average (Harter, 1961).
    VERIFY_NEAR(meanAndDeviation("noise: 0.5, minima: true").first, 80 - 0.5 * 1.9653, 0.03);
  }

  void aSensorThatSticksOutDoesNotSeeThroughWhatItTouches() {
    // The hull's nose is at x = 21, and the sensor would be at 22.
    for (const char* obstacle :
         {"{type: wall, points: [[21.5, 0], [21.5, 100]]}", "{type: circle, x: 24.5, y: 50, radius: 3}",
          "{type: box, x: 24.5, y: 50, length: 6, width: 6}",
          "{type: box, x: 21.6, y: 50, length: 0.2, width: 6}"}) {
      const World world = squareWith({std::string("world.obstacles.near=") + obstacle,
                                      "vehicles.hull.sensors.sonar={fov_deg: 20, offset: 2}"});
      for (const float range : observed(world)) QVERIFY2(range < 0.01, obstacle);
    }
    VERIFY_NEAR(observed(squareWith({"vehicles.hull.sensors.sonar.offset=2"}))[1], 78, 1e-4);
  }
};

PILOTAGE_SUITE(RangeSensorTest)

}  // namespace pilotage

#include "range_sensor_test.moc"
