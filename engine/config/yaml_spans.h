#pragma once

#include <string>
#include <vector>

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
  bool anchored = false;
  std::vector<Span> children;  ///< in the order of the tree's entries or items
};

/// The text must be valid YAML in UTF-8, with no byte-order mark. yaml-cpp says only where values begin, so this
/// finds their ends.
Span locateValues(const std::string& text);

}  // namespace pilotage
