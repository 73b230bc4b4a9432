#include "widgets/canvas/canvas_item.h"

#include "config/edits.h"
#include "config/values.h"
#include "widgets/canvas/item_kinds.h"

namespace pilotage {
namespace {

constexpr std::array kContextKeys{"origin", "size", "route"};  // of `world`

double rounded(double value) {
  return std::round(value * 1e4) / 1e4 + 0.0;
}

Vec2 pairAt(const Node& document, std::string_view path) {
  const Point point = parsePoint(*document.findPath(path), {});
  return {point[0], point[1]};
}

std::shared_ptr<const CanvasItem::Context> contextOf(const Node& document) {
  auto context = std::make_shared<CanvasItem::Context>();
  const Vec2 origin = pairAt(document, "world.origin");
  context->world = {origin, origin + pairAt(document, "world.size")};
  if (const Node* points = document.findPath("world.route.points")) {
    const Polyline line(toVectors(parsePoints(*points, 2)),
                        parseRange(*document.findPath("world.route.bend"), {}, false).low);
    if (line.length() > 0) context->route = line;
  }
  return context;
}

}  // namespace

Node tidy(double value) {
  return toNode(rounded(value));
}

Node tidy(double low, double high) {
  return toNode(Range{rounded(std::min(low, high)), rounded(std::max(low, high))});
}

Node tidy(Vec2 point) {
  return Node::list({tidy(point.x), tidy(point.y)});
}

Node tidy(const std::vector<Vec2>& points) {
  std::vector<Node> items(points.size());
  std::ranges::transform(points, items.begin(), [](Vec2 point) { return tidy(point); });
  return Node::list(std::move(items));
}

std::vector<Vec2> outlineOf(const Box& box) {
  return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
}

Box withCorner(const Box& box, size_t corner, Vec2 to) {
  return Box{to, to}.including(outlineOf(box)[(corner + 2) % 4]);
}

Box CanvasItem::Figure::bounds() const {
  Box box;
  for (const Vec2 point : line) box = box.including(point);
  return box.grown(thickness / 2);
}

std::optional<Range> CanvasItem::rangeAt(std::string_view key) const {
  const Node* value = node_.findPath(key);
  return value == nullptr || value->isNone() ? std::nullopt : std::optional(parseRange(*value, {}, false));
}

double CanvasItem::middleOf(std::string_view key, double fallback) const {
  const Range range = rangeAt(key).value_or(Range{fallback});
  return (range.low + range.high) / 2;
}

std::shared_ptr<const CanvasItem> CanvasItem::make(const std::string& path, const Node& node,
                                                   std::shared_ptr<const Context> context) {
  static const auto kNoContext = std::make_shared<const Context>(Context{{{0, 0}, {1, 1}}, {}});
  if (!context) context = kNoContext;
  const std::string group = parentPath(path);
  const bool endOfTrip = parentPath(group) == "vehicles" && (lastKey(path) == "start" || lastKey(path) == "goal");
  try {
    if (!node.isMap()) return nullptr;
    if (node.find("points") != nullptr || path.find(".#") != std::string::npos)
      return makeLineItem(path, node, context);
    if (path == "world" || group == "world.layout.rooms") return makeRectangleItem(path, node, context);
    if (group == "world.route.zones") return context->route ? makeZoneItem(path, node, context) : nullptr;
    if (group == "world.obstacles" || (endOfTrip && !context->route)) return makePlacedItem(path, node, context);
  } catch (const BadValue&) {
    return nullptr;  // the inspector and the problems list say what is wrong
  }
  return nullptr;
}

std::vector<std::shared_ptr<const CanvasItem>> CanvasItem::allOf(const Node& document, const ById& earlier) {
  std::vector<std::shared_ptr<const CanvasItem>> items;
  std::shared_ptr<const Context> context;
  try {
    if (document.findPath("world.size") == nullptr) return items;
    context = contextOf(document);
  } catch (const BadValue&) {
    return items;
  }
  const auto oldWorld = earlier.find("world");
  const bool contextHolds = oldWorld != earlier.end() && std::ranges::all_of(kContextKeys, [&](const char* key) {
                              const Node* before = oldWorld->second->node_.find(key);
                              const Node* now = document.find("world")->find(key);
                              return before == nullptr || now == nullptr ? before == now : *before == *now;
                            });
  const auto add = [&](const std::string& path, const Node* node) {
    if (node == nullptr) return;
    const auto old = contextHolds ? earlier.find(path) : earlier.end();
    auto item = old != earlier.end() && old->second->node_ == *node ? old->second : make(path, *node, context);
    if (item) items.push_back(std::move(item));
  };

  for (const char* path : {"world", "world.route"}) add(path, document.findPath(path));
  const Node* outlines = document.findPath("world.layout.outlines");
  for (size_t i = 0; outlines != nullptr && i < outlines->items().size(); ++i)
    add("world.layout.#" + std::to_string(i), document.findPath("world.layout"));
  for (const char* group :
       {"world.layout.roadways", "world.layout.rooms", "world.route.zones", "world.obstacles"}) {
    for (const auto& [name, part] : document.entriesAt(group)) add(joinPath(group, name), &part);
  }

  for (const auto& [name, vehicle] : document.entriesAt("vehicles")) {
    for (const char* key : {"start", "goal"}) add("vehicles." + name + "." + key, vehicle.find(key));
  }
  return items;
}

}  // namespace pilotage
