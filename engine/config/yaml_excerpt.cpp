#include "config/yaml_excerpt.h"

#include <algorithm>
#include <span>

#include "config/yaml.h"
#include "config/yaml_merge.h"

namespace pilotage {
namespace {

constexpr size_t kShortText = 16'000;   // bytes that parse within a frame
constexpr size_t kShortExcerpt = 2000;  // bytes
constexpr size_t kLeastSaving = 4;      // times by which an excerpt is shorter than its text
// It follows the excerpt, to show that no open quote or wrong indent would swallow what comes next.
constexpr std::string_view kEndKey = "end of the excerpt";

int lineOf(const Node::Entry& entry) {
  return entry.value.origin().line;
}

int countLines(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n'));
}

/// Where each line begins, by its number. Two entries at the end stand for the end of the text.
std::vector<size_t> lineStarts(const std::string& text) {
  std::vector<size_t> starts{0, 0};
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) starts.push_back(at + 1);
  starts.push_back(text.size());
  return starts;
}

/// Whether a line can mean something beyond its place, or lines end in more than one way.
bool mayHaveLinks(const std::string& text) {
  for (size_t at = text.find('&'); at != std::string::npos; at = text.find('&', at + 1)) {
    if (text[at + 1] != '&' && text[at + 1] != ' ') return true;
  }
  return text.find(kMergeKey) != std::string::npos || text.find('\r') != std::string::npos;
}

const Node& nodeAt(const Node& tree, std::span<const std::string> keys) {
  return keys.empty() ? tree : nodeAt(*tree.find(keys[0]), keys.subspan(1));
}

Node withEntries(const Node& tree, std::span<const std::string> keys, std::vector<Node::Entry> inner) {
  if (keys.empty()) return Node::map(std::move(inner), tree.origin());
  std::vector<Node::Entry> entries = tree.entries();
  Node& holder = std::ranges::find(entries, keys[0], &Node::Entry::key)->value;
  holder = withEntries(holder, keys.subspan(1), std::move(inner));
  return Node::map(std::move(entries), tree.origin());
}

/// With all that was written on or after a line moved down.
Node shifted(const Node& node, int fromLine, int lines) {
  Origin origin = node.origin();
  if (origin.line >= fromLine) origin.line += lines;
  if (node.isMap()) {
    std::vector<Node::Entry> entries;
    entries.reserve(node.entries().size());
    for (const auto& [key, value] : node.entries()) entries.push_back({key, shifted(value, fromLine, lines)});
    return Node::map(std::move(entries), std::move(origin));
  }
  if (!node.isList()) return node.placedAt(std::move(origin));
  std::vector<Node> items;
  items.reserve(node.items().size());
  for (const Node& item : node.items()) items.push_back(shifted(item, fromLine, lines));
  return Node::list(std::move(items), std::move(origin));
}

}  // namespace

std::optional<YamlExcerpt> YamlExcerpt::narrowest(const std::string& text, const Node& tree,
                                                  const Narrowing& narrow) {
  if (text.size() < kShortText || text.size() > kMaxYamlBytes / 2 || mayHaveLinks(text)) return std::nullopt;
  const std::vector<size_t> starts = lineStarts(text);
  std::optional<YamlExcerpt> found;
  YamlExcerpt inner;
  inner.text_ = &text;
  inner.tree_ = tree;
  inner.firstLine_ = 1;
  inner.endLine_ = static_cast<int>(starts.size()) - 1;
  for (const Node* map = &tree; const std::optional<Run> run = narrow(*map, inner.keys_);) {
    const std::vector<Node::Entry>& entries = map->entries();
    const int topLine = lineOf(entries[0]);
    const int endLine = run->last < entries.size() ? lineOf(entries[run->last]) : inner.endLine_;
    const int firstLine = lineOf(entries[run->first]);
    const bool isOnLinesOfItsOwn = topLine >= inner.firstLine_ + (inner.keys_.empty() ? 0 : 1);
    if (!isOnLinesOfItsOwn || firstLine < topLine || endLine <= firstLine || endLine > inner.endLine_) break;
    inner.head_ += text.substr(inner.begin_, starts[topLine] - inner.begin_);
    inner.run_ = *run;
    inner.firstLine_ = firstLine;
    inner.endLine_ = endLine;
    inner.begin_ = starts[firstLine];
    inner.end_ = starts[endLine];
    found = inner;
    map = &entries[run->first].value;
    // A change breaks out of a narrower excerpt more easily, so a short one is left as it is.
    if (run->last > run->first + 1 || map->entries().empty() || inner.end_ - inner.begin_ < kShortExcerpt) break;
    inner.keys_.push_back(entries[run->first].key);
  }
  if (!found || found->document().size() * kLeastSaving > text.size()) return std::nullopt;
  // Lines tell where entries begin only in the usual layout, which this confirms.
  const auto alone = found->entriesIn(text.substr(found->begin_, found->end_ - found->begin_), {});
  const auto inPlace = std::span(nodeAt(tree, found->keys_).entries());
  if (!alone || !std::ranges::equal(*alone, inPlace.first(found->run_.last).subspan(found->run_.first)))
    return std::nullopt;
  return found;
}

std::optional<YamlExcerpt> YamlExcerpt::aroundChange(const std::string& text, const Node& tree,
                                                     const std::string& changed) {
  if (mayHaveLinks(changed)) return std::nullopt;
  const std::string_view common(text.begin(), std::ranges::mismatch(text, changed).in1);
  const auto same = static_cast<ptrdiff_t>(common.rfind('\n') + 1);  // whole lines
  const size_t end =
      text.rend() - std::mismatch(text.rbegin(), text.rend() - same, changed.rbegin(), changed.rend() - same).first;
  // The line before is taken in, so that an entry can be put after it or taken away.
  const int firstLine = countLines(std::string_view(text).substr(0, same));
  const int lastLine = countLines(std::string_view(text).substr(0, std::max<size_t>(end, 1) - 1)) + 1;
  return narrowest(text, tree, [&](const Node& map, const auto& keys) -> std::optional<Run> {
    const auto upTo = [&](int line) {
      return static_cast<size_t>(std::ranges::upper_bound(map.entries(), line, {}, lineOf) - map.entries().begin());
    };
    const size_t first = upTo(firstLine);
    if (first > 0) return Run{first - 1, upTo(lastLine)};
    const bool startsAtFirstEntry = !keys.empty() && upTo(firstLine + 1) > 0;
    return startsAtFirstEntry ? std::optional(Run{0, std::min(upTo(lastLine) + 1, map.entries().size())})
                              : std::nullopt;
  });
}

std::optional<YamlExcerpt> YamlExcerpt::aroundChange(const std::string& text, const Node& tree,
                                                     const Node& wanted) {
  return narrowest(text, tree, [&](const Node& map, const auto& keys) -> std::optional<Run> {
    const std::vector<Node::Entry>& old = map.entries();
    const Node* holder =
        keys.empty() ? &wanted : nodeAt(wanted, std::span(keys).first(keys.size() - 1)).find(keys.back());
    if (holder == nullptr || holder->entries().empty() || old.empty()) return std::nullopt;
    const std::vector<Node::Entry>& now = holder->entries();
    const ptrdiff_t same = std::ranges::mismatch(old, now).in1 - old.begin();
    Run run{
        static_cast<size_t>(same),
        static_cast<size_t>(old.rend() -
                            std::mismatch(old.rbegin(), old.rend() - same, now.rbegin(), now.rend() - same).first)};
    if (old.size() == now.size()) return run.first < run.last ? std::optional(run) : std::nullopt;
    // A neighbour to either side keeps the excerpt a map, and shows its indent.
    run = {std::max<size_t>(run.first, 1) - 1, std::min(run.last + 1, old.size())};
    return run.last > run.first + 1 || run.first == 0 ? run : Run{run.first - 1, run.last};
  });
}

Node YamlExcerpt::partOf(const Node& wanted) const {
  const std::vector<Node::Entry>& entries = nodeAt(wanted, keys_).entries();
  const auto after = static_cast<ptrdiff_t>(nodeAt(tree_, keys_).entries().size() - run_.last);
  Node part = Node::map({entries.begin() + static_cast<ptrdiff_t>(run_.first), entries.end() - after});
  for (auto key = keys_.rbegin(); key != keys_.rend(); ++key) part = Node::map({{*key, part}});
  return part;
}

std::optional<std::string> YamlExcerpt::wholeWith(const std::string& changedDocument) const {
  if (!changedDocument.starts_with(head_)) return std::nullopt;
  return std::string(*text_).replace(begin_, end_ - begin_, changedDocument, head_.size());
}

std::optional<std::vector<Node::Entry>> YamlExcerpt::entriesIn(const std::string& lines,
                                                               const std::string& name) const {
  if (!lines.ends_with('\n')) return std::nullopt;
  const std::string indent(text_->find_first_not_of(' ', begin_) - begin_, ' ');
  try {
    Node map = parseYaml({name, (head_ + lines + indent).append(kEndKey).append(":\n")});
    for (const std::string& key : keys_) {
      if (map.entries().size() != 1 || map.entries()[0].key != key) return std::nullopt;
      map = Node(map.entries()[0].value);
    }
    if (map.entries().size() < 2 || map.entries().back().key != kEndKey) return std::nullopt;
    return shifted(map.without(kEndKey), 0, firstLine_ - 1 - countLines(head_)).entries();
  } catch (const ScenarioError&) {
    return std::nullopt;
  }
}

std::optional<Node> YamlExcerpt::treeOf(const Source& changed) const {
  const std::string_view before(text_->data(), begin_);
  const std::string_view after = std::string_view(*text_).substr(end_);
  if (changed.text.size() < before.size() + after.size() || !changed.text.starts_with(before) ||
      !changed.text.ends_with(after))
    return std::nullopt;
  const std::string lines = changed.text.substr(begin_, changed.text.size() - after.size() - begin_);
  if (lines.size() * kLeastSaving > text_->size()) return std::nullopt;
  const auto replacements = entriesIn(lines, changed.name);
  if (!replacements) return std::nullopt;

  const int addedLines = countLines(lines) - countLines(std::string_view(*text_).substr(begin_, end_ - begin_));
  const Node tree = addedLines == 0 || after.empty() ? tree_ : shifted(tree_, endLine_, addedLines);
  std::vector<Node::Entry> entries = nodeAt(tree, keys_).entries();
  const auto place = entries.erase(entries.begin() + static_cast<ptrdiff_t>(run_.first),
                                   entries.begin() + static_cast<ptrdiff_t>(run_.last));
  const auto isRepeated = [&](const Node::Entry& entry) {
    return std::ranges::count(entries, entry.key, &Node::Entry::key) > 0;
  };
  if (std::ranges::any_of(*replacements, isRepeated)) return std::nullopt;
  entries.insert(place, replacements->begin(), replacements->end());
  return withEntries(tree, keys_, std::move(entries));
}

Node reparseYaml(const std::string& before, const Node& tree, Source changed) {
  const auto excerpt = YamlExcerpt::aroundChange(before, tree, changed.text);
  const std::optional<Node> quick = excerpt ? excerpt->treeOf(changed) : std::nullopt;
  return quick ? *quick : parseYaml(std::move(changed));
}

}  // namespace pilotage
