#include "config/node.h"

#include <algorithm>
#include <unordered_map>

#include "config/spelling.h"

namespace pilotage {
namespace {

bool mergesInto(const Node& base, const Node& over) {
  if (!base.isMap() || !over.isMap()) return false;
  if (const Node* replace = over.find(kReplaceKey); replace != nullptr && spelledFlag(replace->text()) == true)
    return false;
  const Node* oldType = base.find("type");
  const Node* newType = over.find("type");
  return oldType == nullptr || newType == nullptr || *oldType == *newType;
}

std::unordered_map<std::string_view, size_t> indexByKey(const Node& map) {
  std::unordered_map<std::string_view, size_t> index;
  for (const Node::Entry& entry : map.entries()) index.emplace(entry.key, index.size());
  return index;
}

}  // namespace

Node Node::empty(Origin origin) {
  return Node().placedAt(std::move(origin));
}

Node Node::scalar(std::string text, Origin origin) {
  Node node = empty(std::move(origin));
  node.kind_ = Kind::Scalar;
  node.text_ = std::move(text);
  return node;
}

Node Node::list(std::vector<Node> items, Origin origin) {
  Node node = empty(std::move(origin));
  node.kind_ = Kind::List;
  node.items_ = std::make_shared<const std::vector<Node>>(std::move(items));
  return node;
}

Node Node::map(std::vector<Entry> entries, Origin origin) {
  Node node = empty(std::move(origin));
  node.kind_ = Kind::Map;
  node.entries_ = std::make_shared<const std::vector<Entry>>(std::move(entries));
  return node;
}

const std::vector<Node>& Node::items() const {
  static const std::vector<Node> none;
  return items_ ? *items_ : none;
}

const std::vector<Node::Entry>& Node::entries() const {
  static const std::vector<Entry> none;
  return entries_ ? *entries_ : none;
}

const Node* Node::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &Entry::key);
  return found == entries().end() ? nullptr : &found->value;
}

const Node* Node::findPath(std::string_view path) const {
  const size_t dot = path.find('.');
  const Node* child = find(path.substr(0, dot));
  return child == nullptr || dot == std::string_view::npos ? child : child->findPath(path.substr(dot + 1));
}

const std::vector<Node::Entry>& Node::entriesAt(std::string_view path) const {
  static const Node none;
  const Node* map = findPath(path);
  return (map != nullptr ? *map : none).entries();
}

Node Node::without(std::string_view key) const {
  std::vector<Entry> kept = entries();
  std::erase_if(kept, [&](const Entry& entry) { return entry.key == key; });
  return map(std::move(kept), origin_);
}

Node Node::placedAt(Origin origin) const {
  Node node = *this;
  node.origin_ = std::move(origin);
  return node;
}

bool Node::operator==(const Node& other) const {
  return kind_ == other.kind_ && text_ == other.text_ && (items_ == other.items_ || items() == other.items()) &&
         (entries_ == other.entries_ || entries() == other.entries());
}

Node merge(const Node& base, const Node& over) {
  if (base.erasesInherited_ && over.isMap()) return base;  // for the reader to report
  if (!mergesInto(base, over)) {
    Node replacement = over;
    if (over.kind_ == Node::Kind::Empty && over.origin_.source && !base.entries().empty())
      replacement.erasesInherited_ = true;
    return replacement;
  }
  std::vector<Node::Entry> entries = base.entries();
  const auto index = indexByKey(base);
  const int newLayer = entries.empty() ? 0 : std::min(entries.back().value.layer() + 1, UINT16_MAX);
  for (const Node::Entry& entry : over.entries()) {
    if (const auto found = index.find(entry.key); found != index.end()) {
      const Node& old = base.entries()[found->second].value;
      Node& merged = entries[found->second].value;
      merged = merge(old, entry.value);
      merged.layer_ = old.layer_;
    } else {
      entries.emplace_back(entry).value.layer_ = newLayer;
    }
  }
  return Node::map(std::move(entries), over.origin().line > 0 ? over.origin() : base.origin());
}

Node difference(const Node& base, const Node& wanted) {
  if (!mergesInto(base, wanted)) return wanted;
  std::vector<Node::Entry> changes;
  const auto inBase = indexByKey(base);
  const auto inWanted = indexByKey(wanted);
  for (const auto& [key, value] : wanted.entries()) {
    const auto found = inBase.find(key);
    if (found == inBase.end()) {
      changes.push_back({key, value});
    } else if (const Node& old = base.entries()[found->second].value; !(old == value)) {
      const Node change = difference(old, value);
      const bool differsOnlyInOrder = mergesInto(old, value) && change.entries().empty();
      if (!differsOnlyInOrder) changes.push_back({key, change});
    }
  }
  for (const Node::Entry& entry : base.entries()) {
    if (!inWanted.contains(entry.key)) changes.push_back({entry.key, Node::scalar("none")});
  }
  return Node::map(std::move(changes));
}

Node nestAt(std::string_view path, const Node& value) {
  Node nested = value;
  for (size_t dot = 0; dot != std::string_view::npos; path = path.substr(0, dot)) {
    dot = path.rfind('.');
    nested = Node::map({{std::string(path.substr(dot + 1)), nested}}, value.origin());
  }
  return nested;
}

std::string joinPath(std::string_view parent, std::string_view key) {
  return std::string(parent).append(parent.empty() || key.empty() ? "" : ".").append(key);
}

}  // namespace pilotage
