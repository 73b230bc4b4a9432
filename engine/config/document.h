#pragma once

#include <string>
#include <vector>

#include "config/node.h"

namespace pilotage {

constexpr int kScenarioFormat = 1;

/// Reads a file, or the shipped scenario of that name, and lays it on what it extends. Throws InputError.
Node loadDocument(const std::string& fileOrName);

/// A shipped scenario, even if a file of that name exists.
Node loadShipped(const std::string& name);

/// A document from text. `extend` may name a shipped scenario, or a path relative to the working folder.
Node parseDocument(Source source);

/// Applies each "PATH=VALUE" in turn, with VALUE read as YAML. Throws InputError.
Node withOverrides(Node document, const std::vector<std::string>& overrides);

/// Turns a map whose keys may be paths, such as `world.size: [9, 9]`, into nested maps.
Node expandPaths(const Node& map);

}  // namespace pilotage
