#include "scenario/settling.h"

#include "base/files.h"
#include "config/edits.h"
#include "config/spelling.h"
#include "drive/baselines.h"
#include "policy/shipped_policies.h"
#include "scenario/groups.h"

namespace pilotage {
namespace {

std::string textAt(const Node& document, std::string_view path) {
  const Node* node = document.findPath(path);
  return node != nullptr ? node->text() : "";
}

std::vector<Node> kindsThatLearn(const Node& document) {
  std::vector<Node> kinds;
  for (const auto& [name, kind] : document.entriesAt("vehicles")) {
    const bool learns = kind.find("driver") == nullptr || textAt(kind, "driver") == kLearner;
    if (learns && !kind.isNone() && name != kReplaceKey) kinds.push_back(kind);
  }
  return kinds;
}

/// A run and its policies keep the document, and may be read from any folder.
Node withAbsoluteDrivers(const Node& node) {
  std::vector<Node::Entry> entries = node.entries();
  for (auto& [key, value] : entries) {
    if (value.isMap() && key != "world") value = withAbsoluteDrivers(value);
    const std::string& name = value.text();
    if ((lastKey(key) != "driver" && key != "source") || name.empty() || name == kLearner ||
        baselines().contains(name) || shippedPolicies().contains(name))
      continue;
    std::error_code missing;
    const fs::path file = value.origin().source ? value.origin().source->name : "";
    const fs::path policy =
        fs::canonical((fs::is_regular_file(file, missing) ? file.parent_path() : "") / name, missing);
    if (!missing) value = Node::scalar(policy.string(), value.origin());
  }
  return node.isMap() ? Node::map(std::move(entries), node.origin()) : node;
}

}  // namespace

bool hasTableOfActions(const Node& document) {
  const auto isAction = [](const Node::Entry& entry) { return !entry.value.isNone() && entry.key != kReplaceKey; };
  const auto hasActions = [&](const Node& kind) {
    return std::ranges::any_of(kind.entriesAt("actions"), isAction);
  };
  return spelledFlag(textAt(document, "task.use_actions")).value_or(true) &&
         std::ranges::all_of(kindsThatLearn(document), hasActions);
}

std::string algorithmOf(const Node& document) {
  const std::string written = textAt(document, "training.algorithm");
  return written.empty() ? Algorithm::defaultName(hasTableOfActions(document)) : written;
}

Node settled(Node document, const Purpose& purpose) {
  document = withAbsoluteDrivers(document);
  if (const Node* task = document.find("task"); task != nullptr && !task->isMap()) return document;
  const auto setFlag = [&](const char* path, bool value) {
    document = merge(document, nestAt(path, Node::scalar(value ? "true" : "false")));
  };
  const bool severalKinds = kindsThatLearn(document).size() > 1;
  if (const Policies& policies = purpose.policies; !policies.empty()) {
    document = merge(document, nestAt("task.frames", Node::scalar(std::to_string(policies[0]->spaces.stack))));
    setFlag("task.use_actions",
            std::ranges::any_of(policies, [](const auto& policy) { return policy->spaces.discrete(); }));
    if (severalKinds) setFlag("task.pool_kinds", policies.size() == 1);
    return document;
  }
  const std::string algorithm = algorithmOf(document);
  // Whoever brings a learner of their own may ask for the controls, although the studio's would need the table.
  const std::optional<bool> discrete = Algorithm::needsDiscrete(algorithm);
  if (discrete == false || (discrete == true && purpose.trains)) setFlag("task.use_actions", *discrete);
  if (severalKinds && (algorithm == "maddpg" || textAt(document, "training.team") == "joint"))
    setFlag("task.pool_kinds", true);
  return document;
}

}  // namespace pilotage
