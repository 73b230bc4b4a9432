#pragma once

#include <string_view>
#include <vector>

#include "config/node.h"

namespace pilotage {

/// YAML's merge key, which brings the entries of other maps into the one that holds it.
constexpr std::string_view kMergeKey = "<<";

/// Whether it is a map, or a list of maps.
bool canBeMerged(const Node& value);

/// The map of these entries, with those that a `<<` brings in its place. The map's own values win, and then those
/// of the earlier maps in a list; values are taken whole. Each key stands where it first appears.
Node mapWithMerges(std::vector<Node::Entry> written, Origin origin = {});

}  // namespace pilotage
