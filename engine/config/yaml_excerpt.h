#pragma once

#include <functional>
#include <optional>

#include "config/node.h"

namespace pilotage {

/// A few neighbouring entries of one block map in a long YAML text, with the lines of the keys that lead to them.
/// That is a small document which reads as those entries do in their place, so a change to them costs no more in a
/// long text than in a short one.
class YamlExcerpt {
 public:
  /// Around the lines where `changed` differs from `text`, whose tree is `tree`. Nothing if the text is short, the
  /// change is wide, or an alias could carry it elsewhere. `text` must outlive the excerpt.
  static std::optional<YamlExcerpt> aroundChange(const std::string& text, const Node& tree,
                                                 const std::string& changed);
  /// The same, around the entries where `wanted` differs from `tree`.
  static std::optional<YamlExcerpt> aroundChange(const std::string& text, const Node& tree, const Node& wanted);

  /// The small document.
  std::string document() const { return head_ + text_->substr(begin_, end_ - begin_); }
  /// What the small document must become for the whole to be `wanted`.
  Node partOf(const Node& wanted) const;
  /// The whole text with a changed small document in its place; nothing if the leading keys' lines have changed.
  std::optional<std::string> wholeWith(const std::string& changedDocument) const;
  /// The tree of a whole text that differs only within the excerpt; nothing if the change has broken out of it.
  std::optional<Node> treeOf(const Source& changed) const;

 private:
  /// Entries `first` up to `last` of a map.
  struct Run {
    size_t first = 0;
    size_t last = 0;
  };
  /// Picks the entries of a map that hold the change. `keys` lead to that map.
  using Narrowing = std::function<std::optional<Run>(const Node& map, const std::vector<std::string>& keys)>;

  static std::optional<YamlExcerpt> narrowest(const std::string& text, const Node& tree, const Narrowing& narrow);
  /// Of the excerpt's map in a text that has `lines` in the excerpt's place.
  std::optional<std::vector<Node::Entry>> entriesIn(const std::string& lines, const std::string& name) const;

  const std::string* text_ = nullptr;
  Node tree_;
  std::vector<std::string> keys_;
  Run run_;
  std::string head_;
  size_t begin_ = 0;  // bytes
  size_t end_ = 0;
  int firstLine_ = 0;
  int endLine_ = 0;
};

/// As `parseYaml`, for a text that was `before` when it gave `tree`.
Node reparseYaml(const std::string& before, const Node& tree, Source changed);

}  // namespace pilotage
