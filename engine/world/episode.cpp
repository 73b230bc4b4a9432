#include "world/episode.h"

#include <numeric>

#include "geometry/floor_parts.h"
#include "geometry/sweep.h"
#include "world/passage.h"

namespace pilotage {
namespace {

constexpr int kTriesPerPart = 2000;
constexpr double kStartGap = 0.02;  // m, more than the gap that counts as contact

/// A part that found no place in this attempt at an episode.
struct NoRoom {
  Location place;
  const char* advice;
};

/// Places things in this order: obstacles, starts, goals, then obstacles that go by the line from start to goal.
class Placer {
 public:
  Placer(const Stage& stage, Random& random, Episode& episode)
      : stage_(stage), random_(random), episode_(episode) {}

  void placeAll() {
    const auto& terrains = stage_.world.terrains;
    episode_.terrain = terrains[random_.below(static_cast<int>(terrains.size()))];
    scatter(false);
    for (const auto& feature : stage_.world.features)
      episode_.features.push_back(feature->draw(stage_, episode_, random_));
    for (const VehicleSpec& kind : stage_.kinds) {
      for (int lane = 0; lane < kind.count; ++lane)
        stage_.world.placesVehicles() ? placeByFeature(kind) : placeStart(kind, lane);
    }
    for (const VehicleSpec& kind : stage_.kinds) {
      std::vector<int> lanes(kind.count);
      std::iota(lanes.begin(), lanes.end(), 0);
      if (kind.goal && kind.goal->shuffled) random_.shuffle(lanes);
      for (const int lane : lanes) placeGoal(kind, lane);
    }
    scatter(true);
  }

 private:
  template <class Attempt>
  void retry(const Location& place, const char* advice, Attempt attempt) {
    for (int i = 0; i < kTriesPerPart; ++i) {
      if (attempt()) return;
    }
    throw NoRoom{place, advice};
  }

  Vec2 drawPoint(const std::optional<Range>& x, const std::optional<Range>& y) {
    const Terrain& terrain = *episode_.terrain;
    if (terrain.map() && !x && !y) {
      const Vec2 size = terrain.sizeInFrame();
      return terrain.frame().toWorld({random_.uniform(0, size.x), random_.uniform(0, size.y)});
    }
    const Box& bounds = terrain.bounds();
    return {x.value_or(Range{bounds.low.x, bounds.high.x}).draw(random_),
            y.value_or(Range{bounds.low.y, bounds.high.y}).draw(random_)};
  }

  /// A point, and which of the region's rooms it is in, from 1.
  std::pair<Vec2, int> drawIn(const Region& region, int lane, int lanes) {
    if (!region.rooms.empty()) {
      const int room = random_.below(static_cast<int>(region.rooms.size()));
      const Box box = std::ranges::find(episode_.terrain->rooms(), region.rooms[room], &Room::name)
                          ->box.grown(-region.clearance);
      return {drawPoint(Range{box.low.x, box.high.x}, Range{box.low.y, box.high.y}), room + 1};
    }
    if (!region.laneJitter) return {drawPoint(region.x, region.y), 0};
    const Range across =
        region.y.value_or(Range{episode_.terrain->bounds().low.y, episode_.terrain->bounds().high.y});
    const double centre = std::lerp(across.low, across.high, lanes == 1 ? 0.5 : lane / (lanes - 1.0));
    return {drawPoint(region.x, Range{centre - *region.laneJitter, centre + *region.laneJitter}), 0};
  }

  Vec2 drawInBlindHeading() {
    const std::vector<Roadway>& roadways = episode_.terrain->roadways();
    const Roadway* roadway = nullptr;
    while (roadway == nullptr || !roadway->blind)
      roadway = &roadways[random_.below(static_cast<int>(roadways.size()))];
    const Pose onCentre = roadway->line.at(random_.uniform(0, roadway->line.length()));
    return onCentre.toWorld({0, random_.uniform(-0.5, 0.5) * roadway->width});
  }

  void scatter(bool alongTheWay) {
    for (const ObstacleSpec& spec : stage_.world.scattered) {
      if (spec.along.has_value() != alongTheWay) continue;
      for (int left = spec.count.drawWhole(random_); left > 0; --left) {
        // The size is drawn once, or crowded worlds would favour small obstacles.
        const Shape shape = spec.drawShape(random_);
        retry(spec.place, "there is no room for these obstacles; use fewer or smaller ones, or widen their region",
              [&] { return tryObstacle(spec, shape); });
      }
    }
  }

  /// The yaw is the direction that the obstacle's own angles count from.
  Pose drawAnchor(const ObstacleSpec& spec) {
    if (!spec.along) return {drawPoint(spec.x, spec.y), spec.x || spec.y ? 0 : episode_.terrain->frame().yaw};
    const Vec2 start = episode_.starts[0].position;
    const Vec2 way = episode_.goals[0]->centre - start;
    const Pose onTheLine{start + way * spec.along->draw(random_), way.angle()};
    return {onTheLine.toWorld({0, spec.across.draw(random_)}), onTheLine.yaw};
  }

  bool tryObstacle(const ObstacleSpec& spec, const Shape& unplaced) {
    const Pose anchor = drawAnchor(spec);
    if (!spec.along && !(spec.x && spec.y) && !episode_.terrain->open(anchor.position)) return false;
    Shape shape = unplaced.placed({anchor.position, anchor.yaw + spec.rotation.draw(random_)});
    shape.obstacle = spec.index;
    if (spec.motion) return tryMover(*spec.motion, std::move(shape), anchor.yaw);
    if (touchesAStart(shape, {}) || (spec.spacing && crowded(shape, spec.spacing->draw(random_)))) return false;
    if (spec.passage > 0 && !leavesPassage(episode_, shape, spec.passage)) return false;
    episode_.scattered.add(std::move(shape));
    return true;
  }

  bool tryMover(const ObstacleSpec::Patrol& motion, Shape shape, double baseAngle) {
    Mover mover{.bounds = shape.bounds()};
    mover.shape = std::move(shape);
    mover.direction = Vec2::polar(baseAngle + motion.direction.draw(random_));
    mover.length = motion.length.draw(random_);
    mover.speed = motion.speed.draw(random_);
    mover.phase = 2 * mover.length * motion.phase.draw(random_);
    if (touchesAStart(mover.shape, mover.offset(mover.phase))) return false;
    episode_.movers.push_back(std::move(mover));
    return true;
  }

  bool touchesAStart(const Shape& shape, Vec2 offset) const {
    return std::ranges::any_of(bodies_, [&](const Shape& body) {
      return shape.encloses(body.points[0] - offset) || gapBetween(body, Piece::whole(shape, offset)) < kStartGap;
    });
  }

  bool crowded(const Shape& shape, double spacing) {
    pieces_.clear();
    episode_.scattered.collect(shape.bounds().grown(spacing), pieces_);
    return episode_.scattered.covers(shape.points[0]) || std::ranges::any_of(pieces_, [&](const Piece& piece) {
             return shape.encloses(piece.points[0]) || gapBetweenOutlines(shape, piece) <= spacing;
           });
  }

  /// Whether `probe`, which is convex, lies in open space with a margin all round.
  bool fits(const Shape& probe, double margin, bool mindMovers) {
    const Vec2 point = probe.points[0];
    if (!episode_.terrain->open(point) || episode_.scattered.covers(point)) return false;
    pieces_.clear();
    episode_.collectStill(probe.bounds().grown(margin), pieces_);
    if (mindMovers) {
      for (const Shape& body : bodies_) pieces_.push_back(Piece::whole(body));
      for (const Mover& mover : episode_.movers) {
        pieces_.push_back(Piece::whole(mover.shape, mover.offset(mover.phase)));
        if (mover.shape.encloses(point - pieces_.back().offset)) return false;
      }
    }
    return std::ranges::none_of(pieces_, [&](const Piece& piece) { return gapBetween(probe, piece) <= margin; });
  }

  /// Whether the floor is given by outlines alone, as a map's is. Nobody has then seen to it that its parts join
  /// up.
  bool floorMayBeDivided() const {
    const Terrain& terrain = *episode_.terrain;
    return !terrain.floorOutlines().empty() && terrain.roadways().empty() && terrain.rooms().empty();
  }

  /// Null if the vehicle is wedged in there. A region that its author placed may lie beyond the tightest gap.
  const FloorPart* partAt(Vec2 point, const VehicleSpec& vehicle, bool placedByAuthor) const {
    const double bodyWidth = vehicle.body.bounds().size().y;
    const auto& parts = episode_.terrain->partsFor(placedByAuthor ? bodyWidth : passableWidth(bodyWidth));
    const auto found = std::ranges::find_if(parts, [&](const FloorPart& part) { return part.reaches(point); });
    return found == parts.end() ? nullptr : &*found;
  }

  bool mayStartAt(Vec2 point, const VehicleSpec& vehicle) const {
    const std::optional<MapPlacement>& map = episode_.terrain->map();
    if (!map || vehicle.start.region.x || vehicle.start.region.y) return true;
    const FloorPart* part = partAt(point, vehicle, false);
    return part != nullptr && std::ranges::any_of(map->reachFrom, [&](Vec2 from) { return part->reaches(from); });
  }

  bool connected(Vec2 start, Vec2 goal, const VehicleSpec& vehicle) const {
    if (!floorMayBeDivided()) return true;
    const FloorPart* part = partAt(start, vehicle, vehicle.goal->region.x || vehicle.goal->region.y);
    return part != nullptr && part->reaches(goal);
  }

  void placeStart(const VehicleSpec& vehicle, int lane) {
    const StartSpec& start = vehicle.start;
    const bool inBlindHeading = start.blindShare > 0 && random_.chance(start.blindShare) &&
                                std::ranges::any_of(episode_.terrain->roadways(), &Roadway::blind);
    const bool anyHeading = start.heading.high - start.heading.low > 2 * kPi - 1e-9;
    const double headingZero = anyHeading ? episode_.terrain->frame().yaw : 0;
    retry(
        start.region.place,
        "there is no room to start here without contact; widen the region, move it off the obstacles, or use fewer "
        "vehicles",
        [&] {
          const Vec2 point =
              inBlindHeading ? drawInBlindHeading() : drawIn(start.region, lane, vehicle.count).first;
          const Pose pose{point, wrapAngle(headingZero + start.heading.draw(random_))};
          const Shape runway = Shape::wall({pose.position, pose.toWorld({start.clearAhead, 0})});
          if (start.region.clearance > 0 && !fits(runway, start.region.clearance, true)) return false;
          return mayStartAt(point, vehicle) && tryStart(vehicle, pose);
        });
  }

  void placeByFeature(const VehicleSpec& vehicle) {
    const auto& features = stage_.world.features;
    const size_t index = std::ranges::find_if(features, &Feature::placesVehicles) - features.begin();
    const int agent = static_cast<int>(episode_.starts.size());
    if (tryStart(vehicle, features[index]->startOf(stage_, episode_.features[index], agent))) return;
    throw NoRoom{
        vehicle.start.region.place,
        "the vehicles do not fit where their route starts; enlarge the world, set 'world.walled: false', or "
        "move the route off the obstacles"};
  }

  bool tryStart(const VehicleSpec& vehicle, const Pose& pose) {
    Shape body = vehicle.body.placed(pose);
    if (!fits(body, kStartGap, true)) return false;
    bodies_.push_back(std::move(body));
    episode_.starts.push_back(pose);
    episode_.startHeights.push_back(vehicle.start.region.height.draw(random_));
    return true;
  }

  void placeGoal(const VehicleSpec& vehicle, int lane) {
    std::optional<Goal>& goal = episode_.goals.emplace_back();
    if (!vehicle.goal) return;
    const Region& region = vehicle.goal->region;
    const Vec2 start = episode_.starts[episode_.goals.size() - 1].position;
    retry(region.place,
          floorMayBeDivided() ? "there is no open place for the goal here that the vehicle could drive to; widen "
                                "the region, or move it"
                              : "there is no open place for the goal here; widen the region, or move it off the "
                                "obstacles and the start",
          [&] {
            const auto [centre, room] = drawIn(region, lane, vehicle.count);
            goal = {centre, vehicle.goal->radius.draw(random_), region.height.draw(random_), room};
            return (centre - start).length() > goal->radius &&
                   fits(Shape::circle(centre, 0), region.clearance, false) && connected(start, centre, vehicle);
          });
  }

  const Stage& stage_;
  Random& random_;
  Episode& episode_;
  std::vector<Shape> bodies_;  // of the vehicles placed so far
  std::vector<Piece> pieces_;
};

}  // namespace

std::shared_ptr<const Episode> Episode::draw(std::shared_ptr<const Stage> stage, uint64_t seed, int attempts) {
  if (!stage->variants.empty()) stage = stage->variants[Random(seed, 4).below(Variation::kVariants)];
  Random random(seed);
  for (int attempt = 1;; ++attempt) {
    auto episode = std::make_shared<Episode>();
    try {
      Placer(*stage, random, *episode).placeAll();
    } catch (const NoRoom& noRoom) {
      if (attempt < attempts) continue;
      throw ScenarioError({noRoom.place.problem(noRoom.advice)});
    }
    episode->stage = std::move(stage);
    episode->seed = seed;
    return episode;
  }
}

}  // namespace pilotage
