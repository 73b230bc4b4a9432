#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "config/node.h"
#include "parts/features/route.h"

namespace pilotage {

/// A part of a scenario that has a place on the canvas. An item is immutable: what a gesture does to it comes back
/// as changes to its keys, which a tool previews with `with` and then applies to the document.
class CanvasItem {
 public:
  using ById = std::unordered_map<std::string, std::shared_ptr<const CanvasItem>>;

  struct Context {
    Box world;
    std::optional<Polyline> route;
  };

  struct Figure {
    Box bounds() const;

    std::vector<Vec2> line;
    bool filled = false;   ///< a click inside it counts
    double thickness = 0;  ///< m
    std::string label;     ///< of a region, which the scenery does not show
    std::vector<Vec2> track;
  };

  /// Null if that path is nothing with a place, or its values are faulty.
  static std::shared_ptr<const CanvasItem> make(const std::string& path, const Node& node,
                                                std::shared_ptr<const Context> context);
  /// Of a resolved document, in the order that they are drawn. Those of `earlier` that still hold are used again.
  static std::vector<std::shared_ptr<const CanvasItem>> allOf(const Node& document, const ById& earlier);

  virtual ~CanvasItem() = default;

  /// What the document's selection calls it: its path, and ".#N" for one line of a list.
  const std::string& id() const { return id_; }
  std::string path() const { return id_.substr(0, id_.find(".#")); }
  const Figure& figure() const { return figure_; }
  const Box& bounds() const { return bounds_; }
  const std::vector<Vec2>& handles() const { return handles_; }
  std::shared_ptr<const CanvasItem> with(const Node& changes) const {
    return make(id_, merge(node_, changes), context_);
  }

  virtual Node moved(Vec2 /*shift*/) const { return Node::map({}); }
  virtual Node rotated(Vec2 /*centre*/, double /*angle*/) const { return Node::map({}); }
  virtual Node dragged(size_t handle, Vec2 to) const = 0;
  /// Adds a vertex at the point, or takes away the one within `reach` of it.
  virtual Node vertexToggled(Vec2 /*point*/, double /*reach*/) const { return Node::map({}); }

 protected:
  CanvasItem(std::string id, Node node, std::shared_ptr<const Context> context)
      : id_(std::move(id)), node_(std::move(node)), context_(std::move(context)) {}

  const Node& node() const { return node_; }
  const Context& context() const { return *context_; }
  /// Nothing if the key is absent or `none`. Throws BadValue.
  std::optional<Range> rangeAt(std::string_view key) const;
  double middleOf(std::string_view key, double fallback) const;
  void setAppearance(Figure figure, std::vector<Vec2> handles) {
    bounds_ = figure.bounds();
    figure_ = std::move(figure);
    handles_ = std::move(handles);
  }

 private:
  std::string id_;
  Node node_;
  std::shared_ptr<const Context> context_;
  Figure figure_;
  Box bounds_;
  std::vector<Vec2> handles_;
};

/// Values as gestures write them: to a tenth of a millimetre, so that no rounding noise reaches the file.
Node tidy(double value);
Node tidy(double low, double high);
Node tidy(Vec2 point);
Node tidy(const std::vector<Vec2>& points);

/// The corners counter-clockwise from the lower left, and the first again.
std::vector<Vec2> outlineOf(const Box& box);
/// With one corner moved and the opposite one kept.
Box withCorner(const Box& box, size_t corner, Vec2 to);

}  // namespace pilotage
