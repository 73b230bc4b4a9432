#pragma once

#include <optional>
#include <string>

#include "config/node.h"

namespace pilotage {

struct PatchedYaml {
  std::string text;
  Node tree;  ///< as read back from the text
};

/// Rewrites YAML text, whose tree is `current`, so that its tree is `wanted`. Only what differs is touched:
/// comments, blank lines, order and style stay as they were. New keys go at the end of their map, and a key that
/// has only been renamed keeps its place. An alias or a `<<` stays while it can still give the wanted value, and is
/// otherwise written out. The text must be UTF-8 with no byte-order mark, and both trees must be
/// maps. Gives nothing where the result would not read back as exactly `wanted`.
std::optional<PatchedYaml> patchYaml(const Source& source, const Node& current, const Node& wanted);

}  // namespace pilotage
