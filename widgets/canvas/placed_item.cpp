#include "config/edits.h"
#include "config/values.h"
#include "widgets/canvas/item_kinds.h"

namespace pilotage {
namespace {

constexpr double kDegrees = 180 / kPi;
constexpr double kSmallest = 0.05;  // m

class PlacedItem : public CanvasItem {
 public:
  PlacedItem(const std::string& id, const Node& values, const std::shared_ptr<const Context>& shared)
      : CanvasItem(id, values, shared) {
    const Range x = rangeAt("x").value_or(Range{shared->world.low.x, shared->world.high.x});
    const Range y = rangeAt("y").value_or(Range{shared->world.low.y, shared->world.high.y});
    region_ = {{x.low, y.low}, {x.high, y.high}};
    pose_ = {region_.centre(), middleOf(angleKey(), 0) / kDegrees};
    Figure figure =
        x.fixed() && y.fixed() ? shapeFigure() : Figure{outlineOf(region_), regionIsSmall(), 0, lastKey(id)};
    std::vector<Vec2> points;
    const auto addGrip = [&](DragHandle grip, Vec2 point) {
      grips_.push_back(grip);
      points.push_back(point);
    };
    for (size_t corner = 0; corner < 4 && !(x.fixed() && y.fixed()); ++corner)
      addGrip(DragHandle::Corner, figure.line[corner]);
    if (x.fixed() && y.fixed())
      addGrip(isStart() ? DragHandle::Heading : DragHandle::Size, pose_.toWorld(halfSize()));
    if (rangeAt("motion.length")) {
      const Vec2 half =
          Vec2::polar(middleOf("motion.direction_deg", 0) / kDegrees, middleOf("motion.length", 0) / 2);
      figure.track = {pose_.position - half, pose_.position + half};
      addGrip(DragHandle::Track, figure.track[1]);
    }
    setAppearance(std::move(figure), std::move(points));
  }

  Node moved(Vec2 shift) const override {
    Node changes = Node::map({});
    if (rangeAt("x")) changes = withValue(changes, "x", tidy(region_.low.x + shift.x, region_.high.x + shift.x));
    if (rangeAt("y")) changes = withValue(changes, "y", tidy(region_.low.y + shift.y, region_.high.y + shift.y));
    return changes;
  }

  Node rotated(Vec2 centre, double angle) const override {
    Node changes = moved(Pose{centre, angle}.toWorld(pose_.position - centre) - pose_.position);
    for (const char* key : {angleKey(), "motion.direction_deg"}) {
      const std::optional<Range> now = rangeAt(key);
      if (!now || now->high - now->low >= 360 || (key == angleKey() && rangeAt("radius"))) continue;
      const double turn = wrapAngle(middleOf(key, 0) / kDegrees + angle) * kDegrees - middleOf(key, 0);
      changes = withValue(changes, key, tidy(now->low + turn, now->high + turn));
    }
    return changes;
  }

  Node dragged(size_t handle, Vec2 to) const override {
    const Vec2 arm = to - pose_.position;
    switch (grips_[handle]) {
      case DragHandle::Corner: {
        const Box box = withCorner(region_, handle, to);
        return Node::map({{"x", tidy(box.low.x, box.high.x)}, {"y", tidy(box.low.y, box.high.y)}});
      }
      case DragHandle::Heading:
        return nestAt("heading_deg", tidy(std::round(arm.angle() * kDegrees)));
      case DragHandle::Track:
        return nestAt("motion", Node::map({{"length", scaled("motion.length", 2 * arm.length())},
                                           {"direction_deg", tidy(std::round(arm.angle() * kDegrees * 10) / 10)}}));
      case DragHandle::Size:
        break;
    }
    if (rangeAt("radius")) return nestAt("radius", scaled("radius", arm.length()));
    if (rangeAt("size")) return nestAt("size", scaled("size", 2 * arm.length()));
    const Vec2 corner = pose_.toLocal(to);
    return Node::map(
        {{"length", scaled("length", 2 * std::abs(corner.x))}, {"width", scaled("width", 2 * std::abs(corner.y))}});
  }

 private:
  enum class DragHandle { Corner, Size, Heading, Track };

  bool isStart() const { return !id().starts_with("world.") && lastKey(id()) == "start"; }
  const char* angleKey() const { return isStart() ? "heading_deg" : "rotation_deg"; }
  bool regionIsSmall() const {
    return region_.size().x * region_.size().y < context().world.size().x * context().world.size().y / 6;
  }

  /// From the centre to the handle, in its own frame.
  Vec2 halfSize() const {
    if (rangeAt("length")) return Vec2{middleOf("length", 0), middleOf("width", 1)} * 0.5;
    return {middleOf("radius", middleOf("size", context().world.size().length() / 20) / 2), 0};
  }

  Figure shapeFigure() const {
    constexpr int kSides = 24;
    const Vec2 half = halfSize();
    Figure figure{half.y > 0 ? outlineOf({half * -1, half}) : std::vector<Vec2>(), true, 0,
                  id().starts_with("world.") ? "" : lastKey(id())};
    for (int side = 0; half.y == 0 && side <= kSides; ++side)
      figure.line.push_back(Vec2::polar(2 * kPi * side / kSides, half.x));
    const Vec2 axis = Vec2::polar(pose_.yaw);
    for (Vec2& point : figure.line) point = pose_.position + point.turnedBy(axis);
    return figure;
  }

  /// The key's value, or its range, scaled to have this middle.
  Node scaled(const char* key, double middle) const {
    const Range now = rangeAt(key).value_or(Range{1});
    const double factor = std::max(std::round(middle * 100) / 100, 2 * kSmallest) / ((now.low + now.high) / 2);
    return tidy(now.low * factor, now.high * factor);
  }

  Box region_;
  Pose pose_;
  std::vector<DragHandle> grips_;
};

class RectangleItem : public CanvasItem {
 public:
  RectangleItem(const std::string& id, const Node& values, const std::shared_ptr<const Context>& shared)
      : CanvasItem(id, values, shared), cornerKey_(id == "world" ? "origin" : "corner") {
    const auto pairAt = [&](const char* key, Point fallback) {
      const Point point = values.find(key) != nullptr ? parsePoint(*values.find(key), {}) : fallback;
      return Vec2{point[0], point[1]};
    };
    box_.low = pairAt(cornerKey_, {0, 0});
    box_.high = box_.low + pairAt("size", {4, 4});
    const std::vector<Vec2> outline = outlineOf(box_);
    setAppearance({outline, id != "world"}, {outline.begin(), outline.end() - 1});
  }

  Node moved(Vec2 shift) const override {
    return id() == "world" ? Node::map({}) : nestAt(cornerKey_, tidy(box_.low + shift));
  }

  Node dragged(size_t handle, Vec2 to) const override {
    const Box box = withCorner(box_, handle, to);
    return Node::map(
        {{cornerKey_, tidy(box.low)},
         {"size", tidy(Vec2{std::max(box.size().x, 2 * kSmallest), std::max(box.size().y, 2 * kSmallest)})}});
  }

 private:
  const char* cornerKey_;
  Box box_;
};

}  // namespace

std::shared_ptr<const CanvasItem> makePlacedItem(const std::string& id, const Node& node,
                                                 const std::shared_ptr<const CanvasItem::Context>& context) {
  const auto has = [&](const char* key) { return node.find(key) != nullptr && !node.find(key)->isNone(); };
  return has("x") || has("y") ? std::make_shared<PlacedItem>(id, node, context) : nullptr;
}

std::shared_ptr<const CanvasItem> makeRectangleItem(const std::string& id, const Node& node,
                                                    const std::shared_ptr<const CanvasItem::Context>& context) {
  return std::make_shared<RectangleItem>(id, node, context);
}

}  // namespace pilotage
