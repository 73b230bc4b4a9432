#pragma once

#include <string>
#include <vector>

#include "config/section.h"

namespace pilotage {

/// Why a node is not the value that was expected, and what to write instead.
struct BadValue {
  Origin origin;
  std::string message;
};

/// Each of these throws BadValue. None depends on the locale.
double parseNumber(const Node& node, Bounds bounds);
double parseWhole(const Node& node, Bounds bounds);
Range parseRange(const Node& node, Bounds bounds, bool whole);
bool parseFlag(const Node& node);
std::string parseText(const Node& node);
Point parsePoint(const Node& node, Bounds bounds);
std::vector<Point> parsePoints(const Node& node, size_t least);
const std::vector<Node>& parseList(const Node& node, std::string_view example);

/// The shortest text that reads back as the same value.
Node toNode(double number);
Node toNode(Range range);
Node toNode(Point point);

}  // namespace pilotage
