#include "config/document.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.h"
#include "config/shipped.h"
#include "config/yaml.h"

namespace pilotage {
namespace {

constexpr int kMaxExtends = 16;
constexpr int kMaxPathKeys = 32;

[[noreturn]] void refuse(const Origin& origin, std::string path, std::string message) {
  throw ScenarioError({Problem::at(origin, std::move(path), std::move(message))});
}

Source findSource(const std::string& fileOrName, const fs::path& folder, bool preferShipped) {
  const auto shipped = shippedScenarios().find(fileOrName);
  const fs::path file = folder / fileOrName;
  std::error_code ignored;
  if (shipped != shippedScenarios().end() && (preferShipped || !fs::is_regular_file(file, ignored))) {
    return {"scenarios/" + fileOrName + ".yaml", std::string(shipped->second)};
  }
  if (fs::exists(file, ignored) || fs::path(fileOrName).has_extension() || fs::path(fileOrName).has_parent_path()) {
    return {file.string(), readFile(file, kMaxYamlBytes)};
  }
  std::vector<std::string> names;
  for (const auto& entry : shippedScenarios()) names.push_back(entry.first);
  throw InputError(
      fmt::format("'{}' is neither a file nor a shipped scenario; {}", fileOrName, suggestName(fileOrName, names)));
}

void checkFormat(const Node& document) {
  const Node* format = document.find("format");
  if (format != nullptr && format->text() != std::to_string(kScenarioFormat)) {
    refuse(
        format->origin(), "format",
        fmt::format("this release reads format {}, not '{}'; open the file with the newer Pilotage that wrote it",
                    kScenarioFormat, format->text()));
  }
}

Node resolve(Source source, int depth) {
  const std::string name = source.name;
  Node document = parseYaml(std::move(source));
  if (!document.isMap()) {
    throw ScenarioError({{Severity::Error, name, 1, "", "expected keys such as 'extend', 'world' and 'vehicles'"}});
  }
  checkFormat(document);
  document = merge(nestAt("name", Node::scalar(fs::path(name).stem().string())), document);
  const Node* parent = document.find("extend");
  if (parent == nullptr) return document;
  if (!parent->isScalar()) refuse(parent->origin(), "extend", "expected one file, or a shipped scenario's name");
  if (depth == kMaxExtends) {
    refuse(parent->origin(), "extend",
           fmt::format("files extend each other in a circle, or past the limit of {}", kMaxExtends));
  }
  Source parentSource;
  try {
    parentSource = findSource(parent->text(), fs::path(name).parent_path(), true);
  } catch (const InputError& error) {
    refuse(parent->origin(), "extend", error.what());
  }
  return merge(resolve(std::move(parentSource), depth + 1), document.without("extend"));
}

Node withOrigin(const Node& node, const Origin& origin) {
  std::vector<Node> items;
  std::vector<Node::Entry> entries;
  for (const Node& item : node.items()) items.push_back(withOrigin(item, origin));
  for (const auto& [key, value] : node.entries()) entries.push_back({key, withOrigin(value, origin)});
  if (node.isMap()) return Node::map(std::move(entries), origin);
  return node.isList() ? Node::list(std::move(items), origin) : node.placedAt(origin);
}

Node nestChecked(const std::string& path, const Node& value) {
  if (std::ranges::count(path, '.') >= kMaxPathKeys) {
    refuse(value.origin(), "", fmt::format("a path has more keys than the limit of {}", kMaxPathKeys));
  }
  return nestAt(path, value);
}

Node parseOverride(const std::string& assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw InputError(fmt::format("--set {}: write it as PATH=VALUE, such as training.discount=0.98", assignment));
  }
  const Source source{"--set " + assignment, assignment.substr(equals + 1)};
  const Origin origin{std::make_shared<const Source>(source)};
  // Only lists, maps and quoted text need YAML; a formula may hold characters that YAML would take for its own.
  const bool structured = source.text.find_first_of("[{\"'") == 0;
  return nestChecked(assignment.substr(0, equals),
                     withOrigin(structured ? parseYaml(source) : Node::scalar(source.text), origin));
}

}  // namespace

Node loadDocument(const std::string& fileOrName) {
  return resolve(findSource(fileOrName, {}, false), 0);
}

Node loadShipped(const std::string& name) {
  return resolve(findSource(name, {}, true), 0);
}

Node parseDocument(Source source) {
  return resolve(std::move(source), 0);
}

Node withOverrides(Node document, const std::vector<std::string>& overrides) {
  for (const std::string& assignment : overrides) document = merge(document, parseOverride(assignment));
  return document;
}

Node expandPaths(const Node& map) {
  if (!map.isMap()) return map;
  Node expanded = Node::map({}, map.origin());
  for (const auto& [path, value] : map.entries()) expanded = merge(expanded, nestChecked(path, expandPaths(value)));
  return expanded;
}

}  // namespace pilotage
