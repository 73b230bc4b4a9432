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

/// For a document that a release resolved and stored with a run or a policy: writes in what that release did where
/// it had no key for it yet, and today's default is another.
Node upgradeResolved(const Node& document);

/// What a file's own tree is laid on: the document that it extends, or an empty map. `file` is where it is kept.
Node inheritedBy(const Node& own, const std::string& file);
/// A file's own tree, laid on that.
Node layOn(const Node& inherited, const Node& own, const std::string& file);

/// A value as a user types it: YAML if it starts with a bracket or a quote, and otherwise plain text, so that a
/// formula needs no quotes. Throws ScenarioError.
Node parseTyped(const Source& source);

/// Applies each "PATH=VALUE" in turn, with VALUE read as YAML. Throws InputError.
Node withOverrides(Node document, const std::vector<std::string>& overrides);

/// Turns a map whose keys may be paths, such as `world.size: [9, 9]`, into nested maps.
Node expandPaths(const Node& map);

}  // namespace pilotage
