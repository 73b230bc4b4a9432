#pragma once

#include <string>

#include "config/node.h"

namespace pilotage {

constexpr uintmax_t kMaxYamlBytes = 8 << 20;

/// Aliases and `<<` are resolved. Throws ScenarioError on bad syntax, a repeated key, or a tree past the limits on
/// depth and size.
Node parseYaml(Source source);

std::string emitYaml(const Node& node);
/// On one line. `inBrackets` quotes text as it must be inside [] or {}.
std::string emitInline(const Node& node, bool inBrackets);

}  // namespace pilotage
