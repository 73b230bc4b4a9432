#include "config/yaml.h"

#include <fmt/format.h>
#include <iconv.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <unordered_map>

#include "config/yaml_merge.h"

namespace pilotage {
namespace {

constexpr size_t kMaxDepth = 32;
constexpr int kMaxLines = 1'000'000;
constexpr size_t kMaxValues = 1'000'000;  // with aliases expanded
constexpr size_t kBytesAsOneValue = 64;   // of a long text, which each alias copies

std::string tooDeep() {
  return fmt::format("nested deeper than the limit of {} levels", kMaxDepth);
}

std::string tooManyValues() {
  return fmt::format("more values than the limit of {}", kMaxValues);
}

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  const Node& root() const { return root_; }

  [[noreturn]] void fail(const YAML::Mark& mark, std::string message) const {
    std::string path;
    for (const Open& open : open_) path = joinPath(path, open.key ? open.key->text() : "");
    throw ScenarioError({Problem::at(originOf(mark), path, std::move(message))});
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(Node::empty(originOf(mark)), mark, anchor, {});
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail(mark, "an alias cannot stand inside its own anchor");
    const auto& [node, extent] = found->second;
    if (open_.size() + extent.levels > kMaxDepth) fail(mark, tooDeep());
    add(node, mark, YAML::NullAnchor, extent);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    // YAML reads the `!contact` of a formula as a tag, and would drop it from the value.
    if (tag != "?" && tag != "!") fail(mark, "a value that starts with '!' must be in quotes");
    add(Node::scalar(value, originOf(mark)), mark, anchor, {.values = 1 + value.size() / kBytesAsOneValue});
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor, false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(mark, anchor, true);
    open_.back().isFlow = style == YAML::EmitterStyle::Flow;
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  /// What a node counts for against the limits.
  struct Extent {
    size_t values = 1;
    size_t levels = 0;
  };

  struct Open {
    YAML::Mark mark;
    YAML::anchor_t anchor = YAML::NullAnchor;
    bool isMap = false;
    bool isFlow = false;
    size_t valuesBefore = 0;
    size_t levelsWithin = 0;
    std::vector<Node> items;
    std::vector<Node::Entry> entries;
    std::unordered_map<std::string, int> keyLines;
    std::optional<Node> key;
  };

  Origin originOf(const YAML::Mark& mark) const { return {source_, mark.line + 1, mark.column + 1}; }

  void open(const YAML::Mark& mark, YAML::anchor_t anchor, bool isMap) {
    if (open_.size() == kMaxDepth) fail(mark, tooDeep());
    open_.push_back({.mark = mark, .anchor = anchor, .isMap = isMap, .valuesBefore = values_});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    const size_t size = std::exchange(values_, closed.valuesBefore) - closed.valuesBefore + 1;
    const Origin origin = originOf(closed.mark);
    add(closed.isMap ? mapWithMerges(std::move(closed.entries), origin)
                     : Node::list(std::move(closed.items), origin),
        closed.mark, closed.anchor, {size, closed.levelsWithin + 1});
  }

  void add(const Node& node, const YAML::Mark& mark, YAML::anchor_t anchor, Extent extent) {
    values_ += extent.values;
    if (values_ > kMaxValues) fail(mark, tooManyValues());
    if (anchor != YAML::NullAnchor) anchors_[anchor] = {node, extent};
    if (!open_.empty()) open_.back().levelsWithin = std::max(open_.back().levelsWithin, extent.levels);
    if (open_.empty()) {
      if (root_.kind() != Node::Kind::Empty && node.kind() != Node::Kind::Empty) {
        fail(mark, "a second YAML document starts here; keep one to a file");
      }
      if (root_.kind() == Node::Kind::Empty) root_ = node;
    } else if (Open& parent = open_.back(); !parent.isMap) {
      parent.items.push_back(node);
    } else if (parent.key) {
      checkEntry(parent, node, mark);
      // A problem with a block is reported on the line of its key.
      parent.entries.push_back({parent.key->text(), node.isScalar() ? node : node.placedAt(parent.key->origin())});
      parent.key.reset();
    } else {
      setKey(parent, node, mark);
    }
  }

  void checkEntry(const Open& parent, const Node& value, const YAML::Mark& mark) const {
    const std::string& key = parent.key->text();
    if (key == kMergeKey && !canBeMerged(value))
      fail(mark, "'<<' takes a map or a list of maps, as in '<<: *name' or '<<: [*first, *second]'");
    // To YAML, {radius: 0,5} is a radius of 0, and then a key '5' with no value.
    if (parent.isFlow && !parent.entries.empty() && value.kind() == Node::Kind::Empty && key[0] >= '0' &&
        key[0] <= '9') {
      fail(mark,
           "a comma splits a value here; the decimal mark is a point, and between { and } a formula that has "
           "commas needs quotes");
    }
  }

  void setKey(Open& parent, const Node& key, const YAML::Mark& mark) const {
    if (!key.isScalar()) fail(mark, "a key must be a plain name");
    parent.key = key;
    if (const auto [first, isNew] = parent.keyLines.emplace(key.text(), mark.line + 1); !isNew) {
      fail(mark, fmt::format("duplicate key '{}', first written on line {}; {}", key.text(), first->second,
                             key.text() == kMergeKey ? "write one list, '<<: [*first, *second]'" : "keep one"));
    }
  }

  std::shared_ptr<const Source> source_;
  std::vector<Open> open_;
  std::unordered_map<YAML::anchor_t, std::pair<Node, Extent>> anchors_;
  size_t values_ = 0;
  Node root_;
};

/// yaml-cpp reads some lines that are indented with tabs as text, with no error.
void refuseTabIndents(const std::shared_ptr<const Source>& source) {
  std::string narrow = source->text;
  std::erase(narrow, '\0');  // the other half of each ASCII character in UTF-16
  std::istringstream lines(narrow);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    const size_t content = line.find_first_not_of(" \t\r");
    if (content != std::string::npos && line[content] != '#' && line.find('\t') < content) {
      throw ScenarioError({Problem::at({source, number, 1}, "", "this line is indented with a tab; use spaces")});
    }
  }
}

/// yaml-cpp holds all that lies within brackets in memory before it hands on any, so the builder would see it late.
void refuseHugeBrackets(const std::shared_ptr<const Source>& source) {
  constexpr int64_t kSurelyTooDeep = 10'000;  // some brackets are in quotes
  int64_t depth = 0;
  size_t values = 0;
  std::istringstream lines(source->text);
  int number = 1;
  const auto refuse = [&](std::string message) {
    throw ScenarioError({Problem::at({source, number, 1}, "", std::move(message))});
  };
  for (std::string line; std::getline(lines, line); ++number) {
    if (number > kMaxLines) refuse(fmt::format("more lines than the limit of {}", kMaxLines));
    // A '#' that has a quote after it may lie within quotes.
    const size_t comment = line.starts_with('#') ? 0 : line.find(" #");
    if (comment != std::string::npos && line.find_first_of("\"'", comment) == std::string::npos)
      line.resize(comment);
    for (const char c : line) {
      depth = std::max<int64_t>(0, depth + (c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0));
      values += c == ',' || c == '[' || c == '{' ? 1 : 0;
      if (depth > kSurelyTooDeep) refuse(tooDeep());
      if (values > kMaxValues) refuse(tooManyValues());
    }
  }
}

/// Text with a byte-order mark of UTF-16, in UTF-8. Any other text, and UTF-16 that is damaged, comes back as it
/// is.
std::string fromUtf16(std::string text) {
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return text;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<intptr_t>(converter) == -1) return text;
  std::string narrow(2 * text.size(), '\0');
  char* in = text.data();
  char* out = narrow.data();
  size_t unread = text.size();
  size_t room = narrow.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  narrow.resize(narrow.size() - room);
  const bool wasUtf32 = narrow.find('\0') != std::string::npos;
  return unread > 0 || wasUtf32 ? text : narrow;
}

/// To YAML a lone carriage return ends a line, but not to yaml-cpp.
void mendLineEnds(std::string& text) {
  if (text.find('\0') != std::string::npos) return;  // its characters are wider than a byte
  for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
}

/// What is likely to blame in text that is not YAML.
std::string likelyCause(const std::string& text) {
  if (const size_t at = text.find("\u00a0"); at != std::string::npos) {
    return fmt::format("line {} has a no-break space, which YAML does not take for a space",
                       1 + std::count(text.data(), text.data() + at, '\n'));
  }
  if (text.find("```") != std::string::npos) return "remove the lines with ```, which are Markdown's";
  return "check the indentation and brackets, and put a value that holds ': ' or ' #' in quotes";
}

void emit(YAML::Emitter& out, const Node& node) {
  if (node.isMap()) {
    out << (node.entries().empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const auto& [key, value] : node.entries()) {
      out << YAML::Key << key << YAML::Value;
      emit(out, value);
    }
    out << YAML::EndMap;
  } else if (node.isList()) {
    const bool holdsOnlyPoints = std::ranges::none_of(
        node.items(), [](const Node& item) { return !item.items().empty() && item.items()[0].isList(); });
    out << (holdsOnlyPoints ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
    for (const Node& item : node.items()) emit(out, item);
    out << YAML::EndSeq;
  } else if (node.isScalar()) {
    out << node.text();
  } else {
    out << YAML::Null;
  }
}

}  // namespace

Node parseYaml(Source source) {
  source.text = fromUtf16(std::move(source.text));
  mendLineEnds(source.text);
  const auto shared = std::make_shared<const Source>(std::move(source));
  refuseHugeBrackets(shared);
  refuseTabIndents(shared);
  TreeBuilder builder(shared);
  std::istringstream stream(shared->text);
  try {
    YAML::Parser parser(stream);
    // The bound matters: yaml-cpp finds empty documents without end after a stray comma.
    for (int document = 0; document < 4 && parser.HandleNextDocument(builder); ++document) {
    }
  } catch (const YAML::Exception& error) {
    builder.fail(error.mark, fmt::format("not valid YAML ({}); {}", error.msg, likelyCause(shared->text)));
  }
  return builder.root();
}

std::string emitInline(const Node& node, bool inBrackets) {
  YAML::Emitter out;
  if (node.isScalar() && !inBrackets) return (out << node.text()).c_str();
  // All that lies within a flow list is written in flow style.
  out << YAML::Flow << YAML::BeginSeq;
  emit(out, node);
  out << YAML::EndSeq;
  const std::string list = out.c_str();
  const size_t first = list.find_first_not_of(' ', 1);
  return list.substr(first, list.size() - 1 - first);
}

std::string emitYaml(const Node& node) {
  YAML::Emitter out;
  emit(out, node);
  return std::string(out.c_str()) + "\n";
}

}  // namespace pilotage
