#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "config/problem.h"

namespace pilotage {

/// An immutable tree of YAML values, each knowing where it was written. Copies share their children.
class Node {
 public:
  enum class Kind { Empty, Scalar, List, Map };
  struct Entry;

  Node() = default;
  static Node empty(Origin origin);
  static Node scalar(std::string text, Origin origin = {});
  static Node list(std::vector<Node> items, Origin origin = {});
  static Node map(std::vector<Entry> entries, Origin origin = {});

  Kind kind() const { return kind_; }
  bool isMap() const { return kind_ == Kind::Map; }
  bool isList() const { return kind_ == Kind::List; }
  bool isScalar() const { return kind_ == Kind::Scalar; }
  /// The word `none`, which takes away a named part or an optional section.
  bool isNone() const { return isScalar() && (text_ == "none" || text_ == "None" || text_ == "NONE"); }

  const Origin& origin() const { return origin_; }
  /// For a value in a map: 0 if the map began with its key, and higher for each `merge` that brought new keys.
  int layer() const { return layer_; }
  /// Whether it was left empty in a text, and `merge` laid it on a map that had entries.
  bool erasesInherited() const { return erasesInherited_; }
  const std::string& text() const { return text_; }
  const std::vector<Node>& items() const;
  /// In the order written.
  const std::vector<Entry>& entries() const;
  const Node* find(std::string_view key) const;
  /// Follows keys joined by dots.
  const Node* findPath(std::string_view path) const;

  /// Those of the map at a path; none if there is no such map.
  const std::vector<Entry>& entriesAt(std::string_view path) const;

  Node without(std::string_view key) const;
  Node placedAt(Origin origin) const;
  /// Compares values, not origins.
  bool operator==(const Node& other) const;

 private:
  friend Node merge(const Node& base, const Node& over);

  Kind kind_ = Kind::Empty;
  uint16_t layer_ = 0;
  bool erasesInherited_ = false;
  std::string text_;
  std::shared_ptr<const std::vector<Node>> items_;
  std::shared_ptr<const std::vector<Entry>> entries_;
  Origin origin_;
};

struct Node::Entry {
  std::string key;
  Node value;

  bool operator==(const Entry&) const = default;
};

/// `replace: true` in a map makes it stand in for the map that it is laid on, instead of adding to it.
constexpr std::string_view kReplaceKey = "replace";

/// Lays `over` on `base`. Maps merge by key: old keys keep their place and new ones follow. A map whose `type`
/// changes, and any other value, is replaced whole.
Node merge(const Node& base, const Node& over);

/// The least tree that `merge` lays on `base` to give `wanted`. Keys that `wanted` lacks become `none`.
Node difference(const Node& base, const Node& wanted);

/// `value` inside maps, one for each of the keys that `path` joins by dots.
Node nestAt(std::string_view path, const Node& value);

std::string joinPath(std::string_view parent, std::string_view key);

}  // namespace pilotage
