#include "config/yaml_patch.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "config/yaml.h"
#include "config/yaml_excerpt.h"
#include "config/yaml_merge.h"
#include "config/yaml_spans.h"

namespace pilotage {
namespace {

constexpr size_t kLineWidth = 120;

/// What follows the colon of a key at `indent`: one line if that reads well, and otherwise a block.
std::string valueText(const Node& value, size_t indent) {
  const bool holdsParts =
      value.entries().size() > 1 &&
      std::ranges::all_of(value.entries(), [](const Node::Entry& entry) { return entry.value.isMap(); });
  const bool holdsLines =
      !value.items().empty() && !value.items()[0].items().empty() && value.items()[0].items()[0].isList();
  if (!holdsParts && !holdsLines) {
    std::string line = " " + emitInline(value, false);
    if (value.entries().empty() || indent + line.size() + 16 < kLineWidth) return line;
  }
  const std::string margin = "\n" + std::string(indent + 2, ' ');
  std::string text;
  for (const Node& item : value.items()) text += margin + "- " + emitInline(item, false);
  for (const auto& [key, inner] : value.entries())
    text += margin + emitInline(Node::scalar(key), false) + ":" + valueText(inner, indent + 2);
  return text;
}

/// The entries that a map has in the text, or is to have: a `<<` is one of them.
using WrittenEntries = std::vector<Node::Entry>;

/// For each child of a map, the wanted entry that it becomes: that of its key or, if it was only renamed, that of
/// its place. Null for a child that goes.
std::vector<const Node::Entry*> successorsOf(const Span& map, const WrittenEntries& wanted) {
  std::unordered_map<std::string_view, const Node::Entry*> byKey;
  for (const Node::Entry& entry : wanted) byKey.emplace(entry.key, &entry);
  std::unordered_set<std::string_view> oldKeys;
  for (const Span& child : map.children) oldKeys.insert(child.name);
  std::vector<const Node::Entry*> successors;
  for (size_t i = 0; i < map.children.size(); ++i) {
    const auto found = byKey.find(map.children[i].name);
    const bool renamed = wanted.size() == map.children.size() && !oldKeys.contains(wanted[i].key) &&
                         wanted[i].value == map.children[i].value;
    successors.push_back(found != byKey.end() ? found->second : renamed ? &wanted[i] : nullptr);
  }
  return successors;
}

std::vector<const Node::Entry*> newEntries(const WrittenEntries& wanted,
                                           const std::vector<const Node::Entry*>& successors) {
  const std::unordered_set<const Node::Entry*> placed(successors.begin(), successors.end());
  std::vector<const Node::Entry*> added;
  for (const Node::Entry& entry : wanted) {
    if (!placed.contains(&entry)) added.push_back(&entry);
  }
  return added;
}

/// A map's entries if its `<<` takes `merged`: the keys that it has stay, and others follow where `merged` does not
/// give their wanted value.
WrittenEntries entriesAround(const Node& merged, const Span& map, const Node& wanted) {
  std::unordered_map<std::string_view, const Node*> missing;
  for (const auto& [key, value] : wanted.entries()) missing.emplace(key, &value);
  WrittenEntries entries;
  for (const Span& child : map.children) {
    if (child.name == kMergeKey) entries.push_back({child.name, merged});
    if (const auto kept = missing.extract(child.name)) entries.push_back({child.name, *kept.mapped()});
  }
  const Node given = mapWithMerges({{std::string(kMergeKey), merged}});
  for (const auto& [key, value] : given.entries()) {
    if (const auto found = missing.find(key); found != missing.end() && *found->second == value)
      missing.erase(found);
  }
  std::ranges::copy_if(wanted.entries(), std::back_inserter(entries),
                       [&](const Node::Entry& entry) { return missing.contains(entry.key); });
  return entries;
}

std::string keyText(const std::string& key, bool inFlow) {
  return emitInline(Node::scalar(key), inFlow);
}

/// Goes through the text from first to last, so it has met each anchor before its aliases.
class Patcher {
 public:
  explicit Patcher(const std::string& text) : text_(text) {}

  std::string run(const Node& wanted) {
    const Span root = locateValues(text_);
    if (root.block) {
      patchBlockMap(root, entriesToWrite(root, wanted));
    } else {
      patch(root, wanted, true);
    }
    std::ranges::stable_sort(splices_, {}, &Splice::begin);
    std::string result;
    size_t copied = 0;
    for (const Splice& splice : splices_) {
      result.append(text_, copied, splice.begin - std::min(copied, splice.begin));
      if (splice.wholeLines && !result.empty() && result.back() != '\n') result += '\n';
      result += splice.text;
      copied = std::max(copied, splice.end);
    }
    return result.append(text_, copied);
  }

 private:
  struct Splice {
    size_t begin;
    size_t end;
    std::string text;
    bool wholeLines = false;
  };

  size_t lineStart(size_t position) const { return position == 0 ? 0 : text_.rfind('\n', position - 1) + 1; }
  size_t nextLine(size_t position) const { return std::min(text_.find('\n', position), text_.size() - 1) + 1; }
  size_t indentAt(size_t position) const { return position - lineStart(position); }

  /// What the text of a `<<`'s value will stand for if it is left alone. An alias follows its anchor, and
  /// stands for nothing once that is gone.
  Node leftAlone(const Span& span) const {
    if (span.alias) return anchors_.contains(span.anchor) ? anchors_.at(span.anchor) : Node();
    if (!span.value.isList()) return span.value;
    std::vector<Node> items;
    items.reserve(span.children.size());
    for (const Span& child : span.children) items.push_back(leftAlone(child));
    return Node::list(std::move(items));
  }

  /// A `<<` stays as it is where keys beside it can make up the difference. They cannot take a key away or move it,
  /// so then its value is written out.
  WrittenEntries entriesToWrite(const Span& map, const Node& wanted) const {
    const auto merge = std::ranges::find(map.children, kMergeKey, &Span::name);
    if (merge == map.children.end()) return wanted.entries();
    std::unordered_set<std::string_view> ownKeys;
    for (const Span& child : map.children) ownKeys.insert(child.name);
    WrittenEntries others = wanted.entries();
    std::erase_if(others, [&](const Node::Entry& entry) { return ownKeys.contains(entry.key); });
    for (const Node& merged : {leftAlone(*merge), Node::map(others), wanted}) {
      WrittenEntries entries = entriesAround(merged, map, wanted);
      if (canBeMerged(merged) && mapWithMerges(entries) == wanted) return entries;
    }
    return wanted.entries();
  }

  void patch(const Span& span, const Node& wanted, bool inFlow) {
    if (span.alias) {
      const auto anchor = anchors_.find(span.anchor);
      if (anchor == anchors_.end() || !(anchor->second == wanted)) replace(span, wanted, inFlow);
      return;
    }
    const bool unchanged = span.value == wanted && (!span.linked || span.children.empty());
    const bool keepsItsAnchor = unchanged || patchWithin(span, wanted) || replace(span, wanted, inFlow);
    if (keepsItsAnchor && span.anchor != 0) anchors_[span.anchor] = wanted;
  }

  /// False, with nothing done, where the value is better written anew.
  bool patchWithin(const Span& span, const Node& wanted) {
    if (span.value.isList() && wanted.isList() && span.children.size() == wanted.items().size()) {
      for (size_t i = 0; i < span.children.size(); ++i) patch(span.children[i], wanted.items()[i], true);
      return true;
    }
    if (!span.value.isMap() || wanted.entries().empty()) return false;
    const WrittenEntries entries = entriesToWrite(span, wanted);
    if (span.block) {
      patchBlockMap(span, entries);
      return true;
    }
    const bool sameKeys = std::ranges::equal(span.children, entries, {}, &Span::name, &Node::Entry::key);
    return (sameKeys || span.linked) && patchFlowMap(span, entries);
  }

  /// Whether the new value stands where the old one did, after any anchor.
  bool replace(const Span& span, const Node& wanted, bool inFlow) {
    const std::string text = inFlow ? " " + emitInline(wanted, true) : valueText(wanted, indentAt(span.key));
    const bool keepsItsPlace =
        text[0] == ' ' && span.begin != span.afterColon && (!span.block || span.afterColon == 0);
    if (keepsItsPlace) {
      splices_.push_back({span.begin, span.end, text.substr(1)});
      return true;
    }
    // A comment after the old value's key, or after the value itself, stays on the key's line.
    const size_t tail = span.block ? span.afterColon : span.end;
    const std::string rest =
        inFlow ? "" : text_.substr(tail, std::min(text_.find('\n', tail), text_.size()) - tail);
    const std::string comment = rest.find('#') != std::string::npos ? rest : "";
    const size_t end = inFlow ? span.end : std::min(text_.find('\n', span.end), text_.size());
    splices_.push_back({span.afterColon, end, text[0] == ' ' ? text + comment : comment + text});
    return false;
  }

  void patchEntry(const Span& child, const Node::Entry& wanted, bool inFlow) {
    if (child.name != wanted.key) splices_.push_back({child.key, child.keyEnd, keyText(wanted.key, inFlow)});
    patch(child, wanted.value, inFlow);
  }

  void patchBlockMap(const Span& span, const WrittenEntries& wanted) {
    const auto successors = successorsOf(span, wanted);
    for (size_t i = 0; i < span.children.size(); ++i) {
      const Span& child = span.children[i];
      if (successors[i] != nullptr) {
        patchEntry(child, *successors[i], false);
      } else {
        splices_.push_back({lineStart(child.key), nextLine(child.end), ""});
      }
    }
    const size_t indent = indentAt(span.children[0].key);
    std::string added;
    for (const Node::Entry* entry : newEntries(wanted, successors))
      added += std::string(indent, ' ') + keyText(entry->key, false) + ":" + valueText(entry->value, indent) + "\n";
    if (!added.empty()) splices_.push_back({nextLine(span.end), nextLine(span.end), added, true});
  }

  /// False, with nothing done, if no entry stays or one would have to move.
  bool patchFlowMap(const Span& span, const WrittenEntries& wanted) {
    const auto successors = successorsOf(span, wanted);
    std::vector<const Node::Entry*> order = successors;
    if (std::erase(order, nullptr) == successors.size()) return false;
    const auto added = newEntries(wanted, successors);
    order.insert(order.end(), added.begin(), added.end());
    if (!std::ranges::is_sorted(order)) return false;
    bool oneStays = false;
    for (size_t i = 0; i < span.children.size(); ++i) {
      const Span& child = span.children[i];
      if (successors[i] != nullptr) {
        patchEntry(child, *successors[i], true);
        oneStays = true;
      } else if (oneStays) {
        splices_.push_back({span.children[i - 1].end, child.end, ""});
      } else {
        splices_.push_back({child.key, span.children[i + 1].key, ""});
      }
    }
    const size_t end = span.children.back().end;
    for (const Node::Entry* entry : added)
      splices_.push_back({end, end, ", " + keyText(entry->key, true) + ": " + emitInline(entry->value, true)});
    return true;
  }

  const std::string& text_;
  std::unordered_map<size_t, Node> anchors_;  // those that stay in the text, with their values after the edit
  std::vector<Splice> splices_;
};

std::optional<PatchedYaml> patchExcerpt(const Source& source, const Node& current, const Node& wanted) {
  const auto excerpt = YamlExcerpt::aroundChange(source.text, current, wanted);
  if (!excerpt) return std::nullopt;
  const std::string document = excerpt->document();
  std::optional<std::string> text = excerpt->wholeWith(Patcher(document).run(excerpt->partOf(wanted)));
  const std::optional<Node> tree = text ? excerpt->treeOf({source.name, *text}) : std::nullopt;
  if (tree != wanted) return std::nullopt;
  return PatchedYaml{std::move(*text), *tree};
}

}  // namespace

std::optional<PatchedYaml> patchYaml(const Source& source, const Node& current, const Node& wanted) {
  if (current == wanted) return PatchedYaml{source.text, current};
  try {
    if (auto patched = patchExcerpt(source, current, wanted)) return patched;
    PatchedYaml patched{Patcher(source.text).run(wanted)};
    patched.tree = parseYaml({source.name, patched.text});
    if (patched.tree == wanted) return patched;
  } catch (const std::runtime_error&) {  // the text, or the patched one, is not YAML as the locator reads it
  } catch (
      const std::out_of_range&) {  // a form, such as "? key", whose values were not found where they were sought
  }
  return std::nullopt;
}

}  // namespace pilotage
