#pragma once

#include <string>
#include <vector>

#include "config/node.h"

namespace pilotage {

/// Where a value stands in YAML text, in bytes.
struct Span {
  size_t begin = 0;
  size_t end = 0;
  size_t key = 0;  ///< for a value in a map: where its key begins
  size_t keyEnd = 0;
  size_t afterColon = 0;
  bool block = false;  ///< a map or a list that is laid out by indentation
  bool alias = false;
  size_t anchor = 0;    ///< the number of the anchor that it bears or, for an alias, stands for; 0 for none
  bool linked = false;  ///< it or something within it is an alias or bears an anchor
  std::string name;     ///< for a value in a map: its key
  Node value;
  std::vector<Span> children;  ///< as written, so a `<<` is one child
};

/// The text must be valid YAML in UTF-8, with no byte-order mark. yaml-cpp says only where values begin, so this
/// finds their ends.
Span locateValues(const std::string& text);

}  // namespace pilotage
