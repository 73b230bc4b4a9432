#include <algorithm>

#include "base/random.h"
#include "config/yaml.h"
#include "config/yaml_patch.h"

namespace pilotage {
namespace {

/// Drops, renames, adds and replaces a few entries anywhere in a tree.
Node changed(const Node& node, const Node& spare, Random& random) {
  if (!node.isMap()) return random.chance(0.1) ? spare : random.chance(0.1) ? Node::scalar("a: #b") : node;
  std::vector<Node::Entry> entries;
  for (const auto& [key, value] : node.entries()) {
    const bool renamed = random.chance(0.05) && node.find(key + " again") == nullptr;
    if (!random.chance(0.05)) entries.push_back({renamed ? key + " again" : key, changed(value, spare, random)});
  }
  if (random.chance(0.15) && node.find("added") == nullptr) entries.push_back({"added", spare});
  return Node::map(std::move(entries));
}

}  // namespace
}  // namespace pilotage

/// A patch is declined, or parses to the tree that was wanted.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace pilotage;
  const std::string text(data, size);
  // The window hands the patcher only decoded text, with plain line ends.
  if (std::ranges::any_of(text, [](unsigned char c) { return c > 126 || (c < 32 && c != '\n' && c != '\t'); }))
    return -1;
  Node tree;
  try {
    tree = parseYaml({"fuzz", text});
  } catch (const InputError&) {
    return 0;
  }
  if (!tree.isMap()) return 0;
  Random random(std::hash<std::string>()(text));
  const Node wanted =
      changed(tree, parseYaml({"spare", random.chance(0.5) ? "{a: [1, [2]], b: {}}" : "x, y"}), random);
  const auto patched = patchYaml({"fuzz", text}, tree, wanted);
  if (patched && !(parseYaml({"patched", patched->text}) == wanted)) std::abort();
  return 0;
}
