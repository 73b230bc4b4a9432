#include "config/edits.h"
#include "config/values.h"
#include "widgets/canvas/item_kinds.h"

namespace pilotage {
namespace {

/// Its handles are its vertices, then one for the width of a road.
class LineItem : public CanvasItem {
 public:
  LineItem(const std::string& id, const Node& values, const std::shared_ptr<const Context>& shared)
      : CanvasItem(id, values, shared) {
    if (const size_t mark = id.find(".#"); mark != std::string::npos) outline_ = std::stoul(id.substr(mark + 2));
    closed_ = outline_ || (values.find("type") != nullptr && values.find("type")->text() == "polygon");
    frame_ = {{middleOf("x", 0), middleOf("y", 0)}, middleOf("rotation_deg", 0) * kPi / 180};
    for (const Vec2 point : toVectors(
             parsePoints(outline_ ? values.find("outlines")->items()[*outline_] : *values.find("points"), 2))) {
      points_.push_back(frame_.toWorld(point));
    }
    Figure figure{points_, closed_ && !outline_, middleOf("width", 0)};
    if (closed_) figure.line.push_back(points_[0]);
    if (middleOf("bend", 0) > 0) figure.line = Polyline(points_, middleOf("bend", 0)).points();
    std::vector<Vec2> grips = points_;
    if (figure.thickness > 0)
      grips.push_back(Pose{(points_[0] + points_[1]) * 0.5, (points_[1] - points_[0]).angle()}.toWorld(
          {0, figure.thickness / 2}));
    setAppearance(std::move(figure), std::move(grips));
  }

  Node moved(Vec2 shift) const override {
    return mapped([&](Vec2 point) { return point + shift; });
  }

  Node rotated(Vec2 centre, double angle) const override {
    return mapped([&](Vec2 point) { return Pose{centre, angle}.toWorld(point - centre); });
  }

  Node dragged(size_t handle, Vec2 to) const override {
    if (handle == points_.size())
      return nestAt("width", tidy(std::max(0.1, 2 * distanceToSegment(to, points_[0], points_[1]))));
    std::vector<Vec2> points = points_;
    points[handle] = to;
    return written(points);
  }

  Node vertexToggled(Vec2 point, double reach) const override {
    std::vector<Vec2> points = points_;
    const auto nearest =
        std::ranges::min_element(points, {}, [&](Vec2 vertex) { return (vertex - point).length(); });
    if ((*nearest - point).length() <= reach) {
      if (points.size() > (closed_ ? 3U : 2U)) points.erase(nearest);
      return written(points);
    }
    const auto gapOf = [&](size_t edge) {
      return distanceToSegment(point, points[edge], points[(edge + 1) % points.size()]);
    };
    size_t best = 0;
    for (size_t edge = 1; edge + (closed_ ? 0 : 1) < points.size(); ++edge)
      best = gapOf(edge) < gapOf(best) ? edge : best;
    points.insert(points.begin() + static_cast<ptrdiff_t>(best) + 1, point);
    return written(points);
  }

 private:
  /// A map's outlines belong together, so none moves as a whole.
  template <class Map>
  Node mapped(Map map) const {
    std::vector<Vec2> points = points_;
    std::ranges::transform(points, points.begin(), map);
    return outline_ ? Node::map({}) : written(points);
  }

  Node written(std::vector<Vec2> points) const {
    for (Vec2& point : points) point = frame_.toLocal(point);
    if (!outline_) return nestAt("points", tidy(points));
    std::vector<Node> outlines = node().find("outlines")->items();
    outlines[*outline_] = tidy(points);
    return nestAt("outlines", Node::list(std::move(outlines)));
  }

  std::optional<size_t> outline_;
  bool closed_ = false;
  Pose frame_;
  std::vector<Vec2> points_;
};

/// Its handles are its two ends, which slide along the route.
class ZoneItem : public CanvasItem {
 public:
  ZoneItem(const std::string& id, const Node& values, const std::shared_ptr<const Context>& shared)
      : CanvasItem(id, values, shared), from_(middleOf("from", 0)), to_(middleOf("to", 0)) {
    constexpr int kPieces = 60;
    Figure figure{.label = lastKey(id)};
    for (int i = 0; i <= kPieces; ++i)
      figure.line.push_back(shared->route->at(std::lerp(from_, to_, 1.0 * i / kPieces)).position);
    const std::vector ends{figure.line.front(), figure.line.back()};
    setAppearance(std::move(figure), ends);
  }

  Node moved(Vec2 shift) const override {
    const double slide = std::min(placeOf(handles()[0] + shift), context().route->length() - (to_ - from_)) - from_;
    return Node::map({{"from", tidy(from_ + slide)}, {"to", tidy(to_ + slide)}});
  }

  Node dragged(size_t handle, Vec2 to) const override {
    const auto [from, end] = std::minmax({placeOf(to), handle == 0 ? to_ : from_});
    return Node::map({{"from", tidy(from)}, {"to", tidy(end)}});
  }

 private:
  double placeOf(Vec2 point) const {
    return std::floor(context().route->nearest(point, 0, context().route->length()) * 10 + 1e-6) / 10;
  }

  double from_;
  double to_;
};

}  // namespace

std::shared_ptr<const CanvasItem> makeLineItem(const std::string& id, const Node& node,
                                               const std::shared_ptr<const CanvasItem::Context>& context) {
  return std::make_shared<LineItem>(id, node, context);
}

std::shared_ptr<const CanvasItem> makeZoneItem(const std::string& id, const Node& node,
                                               const std::shared_ptr<const CanvasItem::Context>& context) {
  return std::make_shared<ZoneItem>(id, node, context);
}

}  // namespace pilotage
