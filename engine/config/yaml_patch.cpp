#include "config/yaml_patch.h"

#include <algorithm>
#include <unordered_map>

#include "config/yaml.h"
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

class Patcher {
 public:
  explicit Patcher(const std::string& text) : text_(text) {}

  std::string run(const Node& current, const Node& wanted) {
    const Span root = locateValues(text_);
    // An alias would follow a change to its anchor, so all are written out if any anchor's value changes.
    writeOutAliases_ = changesAnAnchor(root, current, &wanted);
    if (root.block) {
      patchBlockMap(root, current, wanted);
    } else {
      patch(root, current, wanted, true);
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

  static bool changesAnAnchor(const Span& span, const Node& current, const Node* wanted) {
    if (span.alias || (wanted != nullptr && current == *wanted)) return false;
    if (span.anchored) return true;
    for (size_t i = 0; i < span.children.size(); ++i) {
      const Node& child = current.isMap() ? current.entries()[i].value : current.items()[i];
      const bool samePlace = wanted != nullptr && i < wanted->entries().size() && current.isMap() &&
                             wanted->entries()[i].key == current.entries()[i].key;
      if (changesAnAnchor(span.children[i], child, samePlace ? &wanted->entries()[i].value : nullptr)) return true;
    }
    return false;
  }

  size_t lineStart(size_t position) const { return position == 0 ? 0 : text_.rfind('\n', position - 1) + 1; }
  size_t nextLine(size_t position) const { return std::min(text_.find('\n', position), text_.size() - 1) + 1; }
  size_t indentAt(size_t position) const { return position - lineStart(position); }

  static bool sameKeys(const Node& a, const Node& b) {
    return std::ranges::equal(a.entries(), b.entries(), {}, &Node::Entry::key, &Node::Entry::key);
  }

  void patch(const Span& span, const Node& current, const Node& wanted, bool inFlow) {
    if (current == wanted && !(writeOutAliases_ && (span.alias || !span.children.empty()))) return;
    const bool alike = !span.alias && current.kind() == wanted.kind();
    if (alike && current.isMap() && span.block && !wanted.entries().empty())
      return patchBlockMap(span, current, wanted);
    if (alike && current.isMap() && sameKeys(current, wanted)) {
      for (size_t i = 0; i < span.children.size(); ++i)
        patch(span.children[i], current.entries()[i].value, wanted.entries()[i].value, true);
    } else if (alike && current.isList() && current.items().size() == wanted.items().size()) {
      for (size_t i = 0; i < span.children.size(); ++i)
        patch(span.children[i], current.items()[i], wanted.items()[i], true);
    } else {
      replace(span, wanted, inFlow);
    }
  }

  void replace(const Span& span, const Node& wanted, bool inFlow) {
    const std::string text = inFlow ? " " + emitInline(wanted, true) : valueText(wanted, indentAt(span.key));
    const bool keepsItsPlace =
        text[0] == ' ' && span.begin != span.afterColon && (!span.block || span.afterColon == 0);
    if (keepsItsPlace) return splices_.push_back({span.begin, span.end, text.substr(1)});
    // A comment after the old value's key, or after the value itself, stays on the key's line.
    const size_t tail = span.block ? span.afterColon : span.end;
    const std::string rest =
        inFlow ? "" : text_.substr(tail, std::min(text_.find('\n', tail), text_.size()) - tail);
    const std::string comment = rest.find('#') != std::string::npos ? rest : "";
    const size_t end = inFlow ? span.end : std::min(text_.find('\n', span.end), text_.size());
    splices_.push_back({span.afterColon, end, text[0] == ' ' ? text + comment : comment + text});
  }

  void patchBlockMap(const Span& span, const Node& current, const Node& wanted) {
    const auto indexOf = [](const Node& map) {
      std::unordered_map<std::string_view, size_t> index;
      for (const Node::Entry& entry : map.entries()) index.emplace(entry.key, index.size());
      return index;
    };
    const auto old = indexOf(current);
    const auto kept = indexOf(wanted);
    std::vector<bool> written(wanted.entries().size());
    for (size_t i = 0; i < span.children.size(); ++i) {
      const Span& child = span.children[i];
      const auto& [key, value] = current.entries()[i];
      if (const auto found = kept.find(key); found != kept.end()) {
        written[found->second] = true;
        patch(child, value, wanted.entries()[found->second].value, false);
      } else if (written.size() == span.children.size() && !old.contains(wanted.entries()[i].key) &&
                 wanted.entries()[i].value == value) {
        written[i] = true;
        splices_.push_back({child.key, child.keyEnd, emitInline(Node::scalar(wanted.entries()[i].key), false)});
      } else {
        splices_.push_back({lineStart(child.key), nextLine(child.end), ""});
      }
    }
    const size_t indent = indentAt(span.children[0].key);
    std::string added;
    for (size_t i = 0; i < written.size(); ++i) {
      const auto& [key, value] = wanted.entries()[i];
      if (!written[i])
        added +=
            std::string(indent, ' ') + emitInline(Node::scalar(key), false) + ":" + valueText(value, indent) + "\n";
    }
    if (!added.empty()) splices_.push_back({nextLine(span.end), nextLine(span.end), added, true});
  }

  const std::string& text_;
  bool writeOutAliases_ = false;
  std::vector<Splice> splices_;
};

}  // namespace

std::optional<PatchedYaml> patchYaml(const Source& source, const Node& current, const Node& wanted) {
  try {
    PatchedYaml patched{Patcher(source.text).run(current, wanted)};
    patched.tree = parseYaml({source.name, patched.text});
    if (patched.tree == wanted) return patched;
  } catch (const ScenarioError&) {
  } catch (
      const std::out_of_range&) {  // a form, such as "? key", whose values were not found where they were sought
  }
  return std::nullopt;
}

}  // namespace pilotage
