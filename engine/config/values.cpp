#include "config/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "config/spelling.h"

namespace pilotage {
namespace {

[[noreturn]] void expected(const Node& node, std::string_view what) {
  std::string found = "nothing";
  if (node.isScalar()) found = "'" + node.text().substr(0, 60) + "'";
  if (node.isList()) found = fmt::format("a list of {}", node.items().size());
  if (node.isMap()) found = "a map";
  throw BadValue{node.origin(), fmt::format("expected {}, found {}", what, found)};
}

std::optional<double> toNumber(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

double checked(const Node& node, std::string_view text, Bounds bounds, bool whole, std::string_view what) {
  const std::optional<double> value = toNumber(text);
  if (!value) {
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    expected(node, toNumber(pointed) ? "a number with no comma (the decimal mark is a point)" : what);
  }
  if (whole && *value != std::floor(*value)) expected(node, "a whole number");
  if (*value < bounds.min || *value > bounds.max) {
    throw BadValue{node.origin(),
                   fmt::format("{} is out of range; use a value from {} to {}", *value, bounds.min, bounds.max)};
  }
  return *value;
}

}  // namespace

double parseNumber(const Node& node, Bounds bounds) {
  return checked(node, node.text(), bounds, false, "one number");
}

double parseWhole(const Node& node, Bounds bounds) {
  return checked(node, node.text(), bounds, true, "one whole number");
}

Range parseRange(const Node& node, Bounds bounds, bool whole) {
  constexpr std::string_view kWhat = "a number, or a range such as 2..5";
  const std::string_view text = node.text();
  const size_t dots = text.find("..");
  if (text.find("...") != std::string_view::npos) expected(node, kWhat);
  const double low = checked(node, text.substr(0, dots), bounds, whole, kWhat);
  if (dots == std::string_view::npos) return {low};
  const double high = checked(node, text.substr(dots + 2), bounds, whole, kWhat);
  if (high < low) throw BadValue{node.origin(), fmt::format("the range runs backwards; write {}..{}", high, low)};
  return {low, high};
}

bool parseFlag(const Node& node) {
  if (const std::optional<bool> flag = spelledFlag(node.text())) return *flag;
  expected(node, "true or false");
}

std::string parseText(const Node& node) {
  if (!node.isScalar()) expected(node, "text");
  return node.text();
}

Point parsePoint(const Node& node, Bounds bounds) {
  if (node.items().size() > 2) expected(node, "a pair such as [3, 4.5] (the decimal mark is a point)");
  if (node.items().size() != 2) expected(node, "a pair such as [3, 4.5]");
  return {parseNumber(node.items()[0], bounds), parseNumber(node.items()[1], bounds)};
}

std::vector<Point> parsePoints(const Node& node, size_t least) {
  if (node.items().size() < least) expected(node, fmt::format("a list of at least {} [x, y] points", least));
  std::vector<Point> points;
  for (const Node& item : node.items()) points.push_back(parsePoint(item, {}));
  return points;
}

const std::vector<Node>& parseList(const Node& node, std::string_view example) {
  if (!node.isList()) expected(node, fmt::format("a list such as {}", example));
  return node.items();
}

Node toNode(double number) {
  return Node::scalar(fmt::format("{}", number));
}

Node toNode(Range range) {
  return range.fixed() ? toNode(range.low) : Node::scalar(fmt::format("{}..{}", range.low, range.high));
}

Node toNode(Point point) {
  return Node::list({toNode(point[0]), toNode(point[1])});
}

}  // namespace pilotage
