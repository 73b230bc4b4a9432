#pragma once

#include <string>

#include "config/node.h"

namespace pilotage {

/// Puts a value at a path, making maps on the way. It replaces what was there, and keeps that key's place.
Node withValue(const Node& tree, std::string_view path, const Node& value);
Node withoutValue(const Node& tree, std::string_view path);
/// Without each value that `other` has one for, and without the maps that this leaves empty.
Node withoutPathsOf(const Node& tree, const Node& other);
/// Each value in a tree of maps as "PATH=VALUE", which `withOverrides` takes.
std::vector<std::string> assignmentsOf(const Node& tree, const std::string& under = {});
/// Gives the last key of the path another name, in the same place.
Node withKeyRenamed(const Node& tree, std::string_view path, const std::string& name);

/// The same for a stage's overrides, whose keys may themselves be paths. A new override gets a key of its own.
Node withOverride(const Node& overrides, const std::string& path, const Node& value);
Node withoutOverride(const Node& overrides, const std::string& path);

std::string parentPath(std::string_view path);
std::string lastKey(std::string_view path);
/// Whether `path` is `ancestor`, or lies within it.
bool isWithin(std::string_view path, std::string_view ancestor);

}  // namespace pilotage
