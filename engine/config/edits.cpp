#include "config/edits.h"

#include "config/yaml.h"

#include <algorithm>

namespace pilotage {

Node withValue(const Node& tree, std::string_view path, const Node& value) {
  if (path.empty()) return value;
  const size_t dot = path.find('.');
  std::vector<Node::Entry> entries = tree.entries();
  auto found = std::ranges::find(entries, path.substr(0, dot), &Node::Entry::key);
  if (found == entries.end()) found = entries.insert(found, {std::string(path.substr(0, dot)), {}});
  found->value = withValue(found->value, dot == std::string_view::npos ? "" : path.substr(dot + 1), value);
  return Node::map(std::move(entries), tree.origin());
}

Node withoutValue(const Node& tree, std::string_view path) {
  if (tree.findPath(path) == nullptr) return tree;
  const std::string parent = parentPath(path);
  return withValue(tree, parent, (parent.empty() ? tree : *tree.findPath(parent)).without(lastKey(path)));
}

Node withoutPathsOf(const Node& tree, const Node& other) {
  std::vector<Node::Entry> kept;
  for (const auto& [key, value] : tree.entries()) {
    const Node* theirs = other.find(key);
    if (theirs == nullptr) {
      kept.push_back({key, value});
    } else if (Node rest = withoutPathsOf(value, *theirs); !rest.entries().empty()) {
      kept.push_back({key, std::move(rest)});
    }
  }
  return Node::map(std::move(kept), tree.origin());
}

std::vector<std::string> assignmentsOf(const Node& tree, const std::string& under) {
  if (!tree.isMap()) return {under + "=" + (tree.isScalar() ? tree.text() : emitInline(tree, false))};
  std::vector<std::string> all;
  for (const auto& [key, value] : tree.entries())
    std::ranges::move(assignmentsOf(value, joinPath(under, key)), std::back_inserter(all));
  return all;
}

Node withKeyRenamed(const Node& tree, std::string_view path, const std::string& name) {
  if (tree.findPath(path) == nullptr) return tree;
  const std::string parent = parentPath(path);
  std::vector<Node::Entry> entries = (parent.empty() ? tree : *tree.findPath(parent)).entries();
  std::ranges::find(entries, lastKey(path), &Node::Entry::key)->key = name;
  return withValue(tree, parent, Node::map(std::move(entries)));
}

Node withOverride(const Node& overrides, const std::string& path, const Node& value) {
  std::vector<Node::Entry> entries = overrides.entries();
  std::erase_if(entries, [&](const Node::Entry& entry) { return entry.key != path && isWithin(entry.key, path); });
  // The last one that holds the path is the one that counts.
  const auto holder = std::find_if(entries.rbegin(), entries.rend(),
                                   [&](const Node::Entry& entry) { return isWithin(path, entry.key); });
  if (holder == entries.rend()) {
    entries.push_back({path, value});
  } else {
    holder->value =
        holder->key == path ? value : withValue(holder->value, path.substr(holder->key.size() + 1), value);
  }
  return Node::map(std::move(entries));
}

Node withoutOverride(const Node& overrides, const std::string& path) {
  std::vector<Node::Entry> kept;
  for (auto [key, value] : overrides.entries()) {
    if (isWithin(key, path)) continue;
    if (isWithin(path, key) && value.isMap()) {
      value = withoutOverride(value, path.substr(key.size() + 1));
      if (value.entries().empty()) continue;
    }
    kept.push_back({key, value});
  }
  return Node::map(std::move(kept));
}

std::string parentPath(std::string_view path) {
  const size_t dot = path.rfind('.');
  return std::string(path.substr(0, dot == std::string_view::npos ? 0 : dot));
}

std::string lastKey(std::string_view path) {
  return std::string(path.substr(path.rfind('.') + 1));
}

bool isWithin(std::string_view path, std::string_view ancestor) {
  return ancestor.empty() ||
         (path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '.'));
}

}  // namespace pilotage
