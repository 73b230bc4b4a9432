#include "geometry/shape_index.h"

#include <box2d/b2_dynamic_tree.h>

namespace pilotage {
namespace {

constexpr int kEdgesPerLeaf = 6;
constexpr size_t kLeavesWorthATree = 96;

b2AABB toAabb(const Box& box, Vec2 origin) {
  const Box near = box.shifted(origin * -1);
  return {{static_cast<float>(near.low.x), static_cast<float>(near.low.y)},
          {static_cast<float>(near.high.x), static_cast<float>(near.high.y)}};
}

}  // namespace

Vec2 Piece::nearestOnLine(Vec2 point) const {
  const Vec2 local = point - offset;
  Vec2 gap = points[0] - local;
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec2 other = nearestOnSegment(local, points[i - 1], points[i]) - local;
    if (other.dot(other) < gap.dot(gap)) gap = other;
  }
  return point + gap;
}

Vec2 Piece::nearestTo(Vec2 point) const {
  const Vec2 gap = nearestOnLine(point) - point;
  return gap.length() <= shape->radius ? point : point + gap * (1 - shape->radius / gap.length());
}

ShapeIndex::ShapeIndex() = default;
ShapeIndex::ShapeIndex(ShapeIndex&&) noexcept = default;
ShapeIndex& ShapeIndex::operator=(ShapeIndex&&) noexcept = default;
ShapeIndex::~ShapeIndex() = default;

void ShapeIndex::add(Shape shape) {
  const int points = static_cast<int>(shape.points.size());
  for (int first = 0; first == 0 || first + 1 < points; first += kEdgesPerLeaf) {
    Leaf leaf{{}, static_cast<int>(shapes_.size()), first, std::min(kEdgesPerLeaf + 1, points - first)};
    for (int i = 0; i < leaf.count; ++i) leaf.bounds = leaf.bounds.including(shape.points[first + i]);
    // A vehicle can be over the middle of a low shape, far from all its edges.
    leaf.bounds = shape.heights.bounded() ? shape.bounds() : leaf.bounds.grown(shape.radius);
    leaves_.push_back(leaf);
    if (tree_) plant(leaves_.size() - 1);
  }
  widest_ = std::max(widest_, shape.bounds().size().x);
  right_ = std::max(right_, shape.bounds().high.x);
  shapes_.push_back(std::move(shape));
  if (!tree_ && leaves_.size() > kLeavesWorthATree) {
    tree_ = std::make_unique<b2DynamicTree>();
    for (size_t leaf = 0; leaf < leaves_.size(); ++leaf) plant(leaf);
  }
}

void ShapeIndex::plant(size_t leaf) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D's user data is a pointer, and here it carries an index.
  tree_->CreateProxy(toAabb(leaves_[leaf].bounds, leaves_[0].bounds.low), reinterpret_cast<void*>(leaf));
}

template <class Visit>
void ShapeIndex::forEachNear(const Box& region, Visit visit) const {
  if (!tree_) {
    for (const Leaf& leaf : leaves_) {
      if (leaf.bounds.overlaps(region)) visit(leaf);
    }
    return;
  }
  struct Query {
    const ShapeIndex& index;
    Visit& visit;

    bool QueryCallback(int32 proxy) {  // NOLINT(readability-identifier-naming): Box2D calls it by this name.
      visit(index.leaves_[reinterpret_cast<size_t>(index.tree_->GetUserData(proxy))]);
      return true;
    }
  } query{*this, visit};
  tree_->Query(&query, toAabb(region, leaves_[0].bounds.low));
}

void ShapeIndex::collect(const Box& region, std::vector<Piece>& pieces) const {
  forEachNear(region, [&](const Leaf& leaf) {
    const Shape& shape = shapes_[leaf.shape];
    pieces.push_back({&shape, std::span(shape.points).subspan(leaf.first, leaf.count), {}});
  });
}

bool ShapeIndex::insideOddNumber(Vec2 point) const {
  bool odd = false;
  forEachNear({point, {right_, point.y}}, [&](const Leaf& leaf) {
    odd = odd != crossesOddly(std::span(shapes_[leaf.shape].points).subspan(leaf.first, leaf.count), point);
  });
  return odd;
}

bool ShapeIndex::covers(Vec2 point) const {
  // A shape that covers the point has a leaf no farther to its right than the shape is wide.
  bool covered = false;
  forEachNear({point, point + Vec2{widest_, 0}},
              [&](const Leaf& leaf) { covered = covered || shapes_[leaf.shape].encloses(point); });
  return covered;
}

}  // namespace pilotage
