#include "parts/obstacles.h"

namespace pilotage {
namespace {

constexpr Bounds kObstacleSize{0.01, 1e5};

void readCircle(Section& section, ObstacleSpec& spec) {
  const Range radius = section.range("radius", {1}, kObstacleSize, "m", "Radius.");
  spec.shapeVaries = !radius.fixed();
  spec.drawShape = [=](Random& random) { return Shape::circle({}, radius.draw(random)); };
}

void readBox(Section& section, ObstacleSpec& spec) {
  const Range length = section.range("length", {2}, kObstacleSize, "m", "Size along its own x axis.");
  const Range width = section.range("width", {1}, kObstacleSize, "m", "Size across.");
  spec.shapeVaries = !length.fixed() || !width.fixed();
  spec.drawShape = [=](Random& random) {
    const double drawnLength = length.draw(random);
    return Shape::box(drawnLength, width.draw(random));
  };
}

void readRock(Section& section, ObstacleSpec& spec) {
  const Range size = section.range("size", {1}, kObstacleSize, "m", "Its greatest width.");
  spec.shapeVaries = true;
  spec.drawShape = [=](Random& random) {
    // Corners on an ellipse are always convex. Two lie at the ends of its long axis.
    constexpr int kCornersInHalf = 4;
    const double radius = size.draw(random) / 2;
    const double flatness = random.uniform(0.65, 1);
    std::vector<Vec2> corners;
    for (int i = 0; i < 2 * kCornersInHalf; ++i) {
      const Vec2 corner = Vec2::polar(
          (i + (i % kCornersInHalf == 0 ? 0 : random.uniform(-0.4, 0.4))) * kPi / kCornersInHalf, radius);
      corners.push_back({corner.x, corner.y * flatness});
    }
    return Shape::polygon(std::move(corners));
  };
}

void useDrawnShape(ObstacleSpec& spec, Shape shape) {
  spec.drawShape = [shape = std::move(shape)](Random&) { return shape; };
}

void readPolygon(Section& section, ObstacleSpec& spec) {
  const auto corners =
      toVectors(section.points("points", 3, "Corners in order around the outline; it may be concave."));
  if (corners.empty()) return;
  if (const std::string fault = polygonFault(corners); !fault.empty()) return section.error("points", fault);
  useDrawnShape(spec, Shape::polygon(corners));
}

void readWall(Section& section, ObstacleSpec& spec) {
  auto points = toVectors(section.points("points", 2, "The line of a wall with no thickness.", 20'000));
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() == 1) return section.error("points", "the wall is degenerate: give it two different points");
  useDrawnShape(spec, Shape::wall(points));
}

const std::vector<PartType<void (*)(Section&, ObstacleSpec&)>> kShapeTypes = {
    {"circle", readCircle}, {"box", readBox}, {"rock", readRock}, {"polygon", readPolygon}, {"wall", readWall},
};

ObstacleSpec::Patrol readMotion(Section& section) {
  return {
      section.range("speed", {1}, {0, 1e4}, "m/s", "Speed along the track."),
      section.range("length", {10}, {0.1, 1e5}, "m",
                    "Length of the track, which is centred on the obstacle's place."),
      section.range("direction_deg", {0}, {-360, 360}, "°",
                    "Direction of the track: from x, or from the line to the goal if placed by `along`."),
      section.range("phase", {0, 1}, {0, 1}, "", "Share of a round trip already made when the episode starts.")};
}

}  // namespace

ObstacleSpec readObstacle(Section& section) {
  ObstacleSpec spec;
  spec.place = section.place();
  const auto* type = chooseType(section, kShapeTypes, "The obstacle's shape.");
  if (type != nullptr) type->make(section, spec);
  const bool drawn = type != nullptr && (type->make == readPolygon || type->make == readWall);
  spec.count = section.countRange("count", {1}, {0, 20000}, "How many; each draws its own size and place.");
  spec.x = section.optionalRange("x", {}, "m", "Where its centre goes; anywhere if left out. Shifts drawn points.");
  spec.y = section.optionalRange("y", {}, "m", "Where its centre goes; anywhere if left out. Shifts drawn points.");
  spec.along = section.optionalRange("along", {-10, 10}, "",
                                     "In place of x and y: the share of the way from the first start to its goal.");
  spec.across = section.range("across", {0}, {}, "m", "With `along`: the distance to the left of that line.");
  if (spec.along && (spec.x || spec.y)) section.error("along", "place it by 'along' or by 'x' and 'y', not both");
  if (!spec.along && (spec.across.low != 0 || spec.across.high != 0)) section.error("across", "add 'along' too");
  // Drawn points already say where the shape is, so `x` and `y` only shift it.
  if (drawn) std::tie(spec.x, spec.y) = std::pair(spec.x.value_or(Range{}), spec.y.value_or(Range{}));
  spec.rotation = section.range("rotation_deg", {0}, {-360, 360}, "°", "Turn about its own origin.");
  spec.spacing = section.optionalRange(
      "spacing", {0, 1e5}, "m", "Least gap to the obstacles scattered before it. Left out, they may overlap.");
  spec.passage = section.number("passage", 0, {0, 1e4}, "m",
                                "It never cuts off a way that a disc of this width could travel.");
  if (spec.passage > 0 && drawn) {
    section.error("passage", "this works for circles, boxes and rocks; use one of those, or remove it");
  }
  if (auto motion = section.optionalSection("motion", "Makes it go back and forth on a straight track.")) {
    spec.motion = readMotion(*motion);
  }
  const auto material =
      static_cast<Material>(section.choice("look", {"rock", "metal", "wall"}, "How it is drawn."));
  const Heights heights{
      section.optionalNumber("bottom", {0, 1e5}, "m", "Height of its underside, if it hangs.").value_or(-kInfinity),
      section.optionalNumber("top", {0, 1e5}, "m", "Height of its top, if vehicles can pass over it.")
          .value_or(kInfinity)};
  if (heights.high <= heights.low) section.error("top", "the top must be above the bottom");

  spec.drawShape = [material, heights, draw = spec.drawShape](Random& random) {
    Shape shape = draw(random);
    if (material != Material::Rock) shape.material = material;
    shape.heights = heights;
    return shape;
  };
  return spec;
}

}  // namespace pilotage
