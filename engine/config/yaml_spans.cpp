#include "config/yaml_spans.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "config/yaml_merge.h"

namespace pilotage {
namespace {

constexpr const char* kBlank = " \t\r\n";

class Locator : public YAML::EventHandler {
 public:
  explicit Locator(const std::string& text) : text_(text) {}

  Span root;

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    // The mark of a value that is left out is that of whatever follows it.
    const size_t here = open_.empty() || !open_.back().key ? mark.pos : open_.back().key->afterColon;
    const size_t next = std::min(text_.find_first_not_of(' ', here), text_.size());
    const size_t length = text_.compare(next, 4, "null") == 0 ? 4 : text_.compare(next, 1, "~") == 0 ? 1 : 0;
    add({here, length > 0 ? next + length : here});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.begin = size_t(mark.pos),
         .end = wordEnd(mark.pos),
         .alias = true,
         .anchor = anchor,
         .value = anchors_[anchor]});
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    const size_t begin = pastAnchor(mark.pos, anchor);
    add({.begin = begin, .end = scalarEnd(begin, value), .anchor = anchor, .value = Node::scalar(value)});
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(mark, anchor, style, false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(mark, anchor, style, true);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Span span;
    bool isMap = false;
    std::optional<Span> key;
  };

  size_t wordEnd(size_t from) const { return std::min(text_.find_first_of(" \t\r\n,]}", from), text_.size()); }

  /// Past blanks, comments and any of `also`.
  size_t skip(size_t from, std::string_view also = {}) const {
    while (from < text_.size()) {
      if (text_[from] == '#') from = std::min(text_.find('\n', from), text_.size() - 1);
      if (std::string_view(kBlank).find(text_[from]) == std::string_view::npos &&
          also.find(text_[from]) == std::string_view::npos)
        break;
      ++from;
    }
    return from;
  }

  size_t pastAnchor(size_t from, YAML::anchor_t anchor) const {
    return anchor == YAML::NullAnchor ? from : skip(wordEnd(from));
  }

  size_t scalarEnd(size_t begin, const std::string& value) const {
    const char first = text_[begin];
    size_t end = begin;
    if (first == '"' || first == '\'') {
      for (++end; end < text_.size(); ++end) {
        const bool escape = first == '"' ? text_[end] == '\\' : text_.compare(end, 2, "''") == 0;
        if (!escape && text_[end] == first) break;
        end += escape ? 1 : 0;
      }
      return end + 1;
    }
    if (first == '|' || first == '>') end = std::min(text_.find('\n', begin), text_.size());
    // Folding changes only the blanks, so the value's other characters follow each other in the text.
    for (const char letter : value) {
      if (std::string_view(kBlank).find(letter) == std::string_view::npos) end = text_.find(letter, end) + 1;
    }
    return end;
  }

  void open(const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style, bool isMap) {
    const Span span{
        .begin = pastAnchor(mark.pos, anchor), .block = style != YAML::EmitterStyle::Flow, .anchor = anchor};
    open_.push_back({span, isMap, {}});
  }

  static Node valueOf(const std::vector<Span>& children, bool isMap) {
    std::vector<Node> items;
    std::vector<Node::Entry> entries;
    for (const Span& child : children) {
      if (isMap) {
        entries.push_back({child.name, child.value});
      } else {
        items.push_back(child.value);
      }
    }
    return isMap ? mapWithMerges(std::move(entries)) : Node::list(std::move(items));
  }

  void close() {
    Span span = std::move(open_.back().span);
    span.value = valueOf(span.children, open_.back().isMap);
    open_.pop_back();
    span.end = span.children.empty() ? span.begin + 1 : span.children.back().end;
    if (!span.block) span.end = skip(span.end, ",") + 1;
    add(std::move(span));
  }

  void add(Span span) {
    if (span.anchor != YAML::NullAnchor) anchors_[span.anchor] = span.value;
    span.linked = span.anchor != YAML::NullAnchor || std::ranges::any_of(span.children, &Span::linked);
    if (open_.empty()) {
      root = std::move(span);
    } else if (Open& parent = open_.back(); parent.isMap && !parent.key) {
      const size_t colon = skip(span.end);
      span.afterColon = colon < text_.size() && text_[colon] == ':' ? colon + 1 : span.end;
      parent.key = std::move(span);
    } else {
      if (const auto key = std::exchange(parent.key, std::nullopt))
        std::tie(span.key, span.keyEnd, span.afterColon, span.name) =
            std::tuple(key->begin, key->end, key->afterColon, key->value.text());
      parent.span.children.push_back(std::move(span));
    }
  }

  const std::string& text_;
  std::vector<Open> open_;
  std::unordered_map<YAML::anchor_t, Node> anchors_;
};

}  // namespace

Span locateValues(const std::string& text) {
  Locator locator(text);
  std::istringstream stream(text);
  YAML::Parser(stream).HandleNextDocument(locator);
  return std::move(locator.root);
}

}  // namespace pilotage
