#include "config/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/files.h"
#include "config/shipped.h"
#include "config/yaml.h"

namespace pilotage {
namespace {

constexpr size_t kMaxExtends = 16;  // files in a chain, counting the first and the last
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
  // Any other fault in it is found when the document is compiled.
  if (format != nullptr && std::strtol(format->text().c_str(), nullptr, 10) > kScenarioFormat) {
    refuse(
        format->origin(), "format",
        fmt::format("this release reads format {}, not '{}'; open the file with the newer Pilotage that wrote it",
                    kScenarioFormat, format->text()));
  }
}

/// The files that extend the one being read.
struct Chain {
  std::vector<fs::path> files;
  uintmax_t bytes = 0;
};

Node resolve(Source source, Chain chain);

Node resolveParent(const Node& own, const std::string& file, Chain chain) {
  if (!own.isMap())
    throw ScenarioError({{Severity::Error, file, 1, "", "expected keys such as 'extend', 'world' and 'vehicles'"}});
  checkFormat(own);
  const Node* parent = own.find("extend");
  if (parent == nullptr) return Node::map({});
  if (!parent->isScalar()) refuse(parent->origin(), "extend", "expected one file, or a shipped scenario's name");
  Source source;
  try {
    source = findSource(parent->text(), fs::path(file).parent_path(), true);
  } catch (const InputError& error) {
    refuse(parent->origin(), "extend", error.what());
  }
  std::error_code ignored;
  chain.files.emplace_back(file);
  const auto same = [&](const fs::path& earlier) { return fs::equivalent(earlier, source.name, ignored); };
  if (!shippedScenarios().contains(parent->text()) && std::ranges::any_of(chain.files, same))
    refuse(parent->origin(), "extend", "files extend each other in a circle");
  if (chain.files.size() >= kMaxExtends || chain.bytes + source.text.size() > 2 * kMaxYamlBytes) {
    refuse(parent->origin(), "extend",
           fmt::format("files extend each other past the limit of {} files, or of {} MB in all", kMaxExtends,
                       2 * kMaxYamlBytes >> 20));
  }
  return resolve(std::move(source), std::move(chain));
}

Node resolve(Source source, Chain chain) {
  chain.bytes += source.text.size();
  const std::string file = source.name;
  const Node own = parseYaml(std::move(source));
  return layOn(resolveParent(own, file, std::move(chain)), own, file);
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
  return nestChecked(assignment.substr(0, equals), withOrigin(parseTyped(source), origin));
}

}  // namespace

Node loadDocument(const std::string& fileOrName) {
  Node document = resolve(findSource(fileOrName, {}, false), {});
  if (document.find("image") != nullptr && document.find("resolution") != nullptr)
    throw InputError(fileOrName + " is a ROS map, not a scenario; make one of it with 'pilotage import-map'");
  return document;
}

Node loadShipped(const std::string& name) {
  return resolve(findSource(name, {}, true), {});
}

Node parseDocument(Source source) {
  return resolve(std::move(source), {});
}

Node upgradeResolved(const Node& document) {
  Node upgraded = document;
  if (document.entriesAt("vehicles").size() > 1 && document.findPath("task.pool_kinds") == nullptr)
    upgraded = withOverrides(upgraded, {"task.pool_kinds=true"});
  if (document.findPath("training.stop") != nullptr) return upgraded;
  return withOverrides(upgraded,
                       {"training.reward_unit=1", "training.head_starts=false", "training.average_steps=0",
                        "training.replay.hold_steps=1", "training.stop={by_itself: false, patience: 1000000}",
                        "training.teacher={source: '', episodes: 20, share: 0.25}"});
}

Node inheritedBy(const Node& own, const std::string& file) {
  return resolveParent(own, file, {});
}

Node layOn(const Node& inherited, const Node& own, const std::string& file) {
  return merge(merge(inherited, nestAt("name", Node::scalar(fs::path(file).stem().string()))),
               own.without("extend"));
}

Node parseTyped(const Source& source) {
  return source.text.find_first_of("[{\"'") == 0 ? parseYaml(source) : Node::scalar(source.text);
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
