#include "config/section.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "config/near_names.h"
#include "config/spelling.h"
#include "config/values.h"
#include "config/yaml_merge.h"

namespace pilotage {

struct Section::State {
  Node node;
  std::string name;
  std::string path;
  Problems* problems = nullptr;
  std::vector<Declaration>* declarations = nullptr;
  Variation* variation = nullptr;
  Node suggestions;
  std::vector<Node::Entry> declared;  // with each key's default
  std::unordered_map<std::string, Section> children;
  bool keysAreNames = false;
  std::optional<Node> resolved;
};

namespace {

constexpr size_t kMaxProblems = 100;

double toSi(std::string_view key, double value) {
  return key.ends_with("_deg") ? value * (std::numbers::pi / 180) : value;
}

Declaration described(std::string_view kind, Node fallback, std::string_view help,
                      std::optional<Bounds> bounds = std::nullopt, std::string_view unit = {}) {
  return {{}, std::string(kind), std::move(fallback), bounds, std::string(unit), std::string(help), {}};
}

void checkInheritance(const Section& section, const std::string& key, const Node& value) {
  if (key == kReplaceKey && !value.isNone() && !spelledFlag(value.text()))
    section.error(key, "expected true or false, for whether this map drops what it inherits");
  if (value.erasesInherited()) {
    section.error(
        key, "this is empty, and would drop all that it inherits; write '{}' to keep that, or 'none' to remove it");
  }
}

/// A key that is set to `none` may be one that only another `type` has.
void reportUnknownKey(const Section& section, const std::string& key, const Node& value,
                      const std::vector<std::string>& known) {
  if (!value.isNone()) return section.error(key, fmt::format("unknown key '{}'; {}", key, suggestName(key, known)));
  const auto near =
      std::ranges::find_if(known, [&](const std::string& name) { return areNearlyTheSameName(key, name); });
  if (near != known.end())
    section.warn(key, fmt::format("there is no such key to remove; did you mean '{}'?", *near));
}

}  // namespace

Section::Section(const Node& root, Problems& problems, std::vector<Declaration>* declarations)
    : state_(std::make_shared<State>(State{.node = root, .problems = &problems, .declarations = declarations})) {}

const Node* Section::declare(Text key, Declaration declaration) {
  state_->declared.push_back({std::string(key), declaration.fallback});
  if (state_->declarations != nullptr) {
    declaration.path = joinPath(state_->path, key);
    state_->declarations->push_back(std::move(declaration));
  }
  return state_->node.find(key);
}

template <class T, class Parse>
T Section::read(Text key, Declaration declaration, T fallback, Parse parse) {
  const bool required = declaration.fallback.kind() == Node::Kind::Empty;
  const std::string help = required ? declaration.help : "";
  const Node* suggestion = state_->suggestions.find(key);
  declaration.suggested = suggestion != nullptr;
  if (suggestion != nullptr) declaration.fallback = *suggestion;
  const Node* node = declare(key, std::move(declaration));
  if (node == nullptr) node = suggestion;
  if (node == nullptr && required) error(key, fmt::format("this key is missing; add it. {}", help));
  try {
    if (node != nullptr) return parse(*node);
  } catch (const BadValue& bad) {
    problems().push_back(Problem::at(bad.origin, joinPath(state_->path, key), bad.message));
  }
  return fallback;
}

void Section::vary(Variation* variation) {
  state_->variation = variation;
}

void Section::suggest(Node defaults) {
  state_->suggestions = std::move(defaults);
}

double Section::number(Text key, double fallback, Bounds bounds, Text unit, Text help) {
  Variation* variation = state_->variation;
  return toSi(
      key, read(key, described(variation != nullptr ? "range" : "number", toNode(fallback), help, bounds, unit),
                fallback, [&](const Node& node) {
                  if (variation == nullptr) return parseNumber(node, bounds);
                  const Range range = parseRange(node, bounds, false);
                  if (range.fixed()) return range.low;
                  // The variants cover each range evenly, and each range in an order of its own.
                  std::vector<int> order(Variation::kVariants);
                  std::iota(order.begin(), order.end(), 0);
                  Random(variation->paths.size()).shuffle(order);
                  variation->paths.push_back(joinPath(state_->path, key));
                  return std::lerp(range.low, range.high, order[variation->variant] / (Variation::kVariants - 1.0));
                }));
}

int64_t Section::integer(Text key, int64_t fallback, Bounds bounds, Text help) {
  return read(key, described("whole number", Node::scalar(std::to_string(fallback)), help, bounds), fallback,
              [&](const Node& node) { return static_cast<int64_t>(parseWhole(node, bounds)); });
}

int Section::count(Text key, int fallback, Bounds bounds, Text help) {
  return static_cast<int>(integer(key, fallback, bounds, help));
}

Range Section::range(Text key, Range fallback, Bounds bounds, Text unit, Text help) {
  const Range value = read(key, described("range", toNode(fallback), help, bounds, unit), fallback,
                           [&](const Node& node) { return parseRange(node, bounds, false); });
  return {toSi(key, value.low), toSi(key, value.high)};
}

std::optional<Range> Section::optionalRange(Text key, Bounds bounds, Text unit, Text help) {
  return read(key, described("range", Node::scalar("none"), help, bounds, unit), std::optional<Range>(),
              [&](const Node& node) -> std::optional<Range> {
                if (node.isNone()) return std::nullopt;
                const Range value = parseRange(node, bounds, false);
                return Range{toSi(key, value.low), toSi(key, value.high)};
              });
}

std::optional<double> Section::optionalNumber(Text key, Bounds bounds, Text unit, Text help) {
  return read(key, described("number", Node::scalar("none"), help, bounds, unit), std::optional<double>(),
              [&](const Node& node) {
                return node.isNone() ? std::nullopt : std::optional(toSi(key, parseNumber(node, bounds)));
              });
}

Range Section::countRange(Text key, Range fallback, Bounds bounds, Text help) {
  return read(key, described("whole range", toNode(fallback), help, bounds), fallback,
              [&](const Node& node) { return parseRange(node, bounds, true); });
}

bool Section::flag(Text key, bool fallback, Text help) {
  return read(key, described("flag", Node::scalar(fallback ? "true" : "false"), help), fallback, parseFlag);
}

std::string Section::text(Text key, Text fallback, Text help) {
  return read(key, described("text", Node::scalar(std::string(fallback)), help), std::string(fallback), parseText);
}

std::string Section::requiredText(Text key, Text kind, Text help) {
  return read(key, described(kind, {}, help), std::string(), [](const Node& node) {
    if (parseText(node).empty()) throw BadValue{node.origin(), "this is empty; give it a value"};
    return node.text();
  });
}

int Section::choice(Text key, const std::vector<std::string>& options, Text help) {
  Declaration declaration = described("choice", Node::scalar(options.front()), help);
  declaration.choices = options;
  return read(key, std::move(declaration), 0, [&](const Node& node) {
    const auto found = std::ranges::find(options, parseText(node));
    if (found != options.end()) return static_cast<int>(found - options.begin());
    throw BadValue{node.origin(),
                   fmt::format("unknown choice '{}'; {}", node.text(), suggestName(node.text(), options))};
  });
}

Point Section::point(Text key, Point fallback, Bounds bounds, Text help) {
  return read(key, described("pair", toNode(fallback), help, bounds, "m"), fallback,
              [&](const Node& node) { return parsePoint(node, bounds); });
}

std::vector<Point> Section::points(Text key, size_t least, Text help, size_t most) {
  return read(key, described("points", {}, help, std::nullopt, "m"), std::vector<Point>(), [&](const Node& node) {
    if (node.items().size() > most)
      throw BadValue{node.origin(), fmt::format("more points than the limit of {}", most)};
    return parsePoints(node, least);
  });
}

std::vector<std::vector<Point>> Section::pointLists(Text key, size_t least, Text help) {
  using Lists = std::vector<std::vector<Point>>;
  return read(key, described("lists of points", {}, help, std::nullopt, "m"), Lists(), [&](const Node& node) {
    Lists lists;
    for (const Node& item : parseList(node, "[[[0, 0], [9, 0], [9, 9]]]"))
      lists.push_back(parsePoints(item, least));
    return lists;
  });
}

std::vector<int> Section::counts(Text key, const std::vector<int>& fallback, Bounds bounds, Text help) {
  std::vector<Node> items;
  items.reserve(fallback.size());
  for (const int value : fallback) items.push_back(toNode(value));
  return read(key, described("whole numbers", Node::list(items), help, bounds), fallback, [&](const Node& node) {
    std::vector<int> values;
    for (const Node& item : parseList(node, "[64, 64]"))
      values.push_back(static_cast<int>(parseWhole(item, bounds)));
    return values;
  });
}

std::vector<double> Section::numbers(Text key, Bounds bounds, Text unit, Text help) {
  return read(key, described("numbers", Node::list({}), help, bounds, unit), std::vector<double>(),
              [&](const Node& node) {
                std::vector<double> values;
                for (const Node& item : parseList(node, "[10, 20]")) values.push_back(parseNumber(item, bounds));
                return values;
              });
}

std::vector<std::string> Section::words(Text key, Text help) {
  return read(key, described("names", Node::list({}), help), std::vector<std::string>(), [&](const Node& node) {
    std::vector<std::string> values;
    for (const Node& item : parseList(node, "[first, second]")) values.push_back(parseText(item));
    return values;
  });
}

Node Section::raw(Text key, Text help) {
  const Node* node = declare(key, described("map", {}, help));
  return node != nullptr ? *node : Node();
}

Section Section::child(Text key, const Node* node) {
  Section inner(std::make_shared<State>(State{.node = node != nullptr ? *node : Node::empty(state_->node.origin()),
                                              .name = std::string(key),
                                              .path = joinPath(state_->path, key),
                                              .problems = state_->problems,
                                              .declarations = state_->declarations,
                                              .variation = state_->variation}));
  if (const Node* suggestions = state_->suggestions.find(key)) inner.suggest(*suggestions);
  if (node != nullptr && (node->isList() || (node->isScalar() && !node->isNone()))) {
    inner.error({}, "expected keys and values here, written as 'key: value' on indented lines below");
  }
  state_->children.emplace(key, inner);
  return inner;
}

Section Section::section(Text key, Text help) {
  return child(key, declare(key, described("section", {}, help)));
}

Section Section::namedFormulas(Text key, Text help) {
  return child(key, declare(key, described("named formulas", {}, help)));
}

std::optional<Section> Section::optionalSection(Text key, Text help) {
  const Node* node = declare(key, described("optional section", {}, help));
  if (node == nullptr || node->isNone()) return std::nullopt;
  return child(key, node);
}

std::vector<std::string> Section::names(size_t most) {
  state_->keysAreNames = true;
  const auto isPart = [](const Node::Entry& entry) { return !entry.value.isNone() && entry.key != kReplaceKey; };
  if (std::cmp_greater(std::ranges::count_if(state_->node.entries(), isPart), most)) {
    error({}, fmt::format("more entries than the limit of {}", most));
    return {};
  }
  std::vector<std::string> names;
  for (const auto& [key, value] : state_->node.entries()) {
    if (key.empty() || key.find_first_of(".\r\n") != std::string::npos) {
      error(key, "a name must be one line without dots, since dots join the keys of a path; rename it");
    } else if (key == kMergeKey) {
      error(key, "'<<' merges only as a key of its own in YAML, and not in a path");
    } else if (!value.isNone() && key != kReplaceKey) {
      names.push_back(key);
    }
  }
  return names;
}

std::vector<Section> Section::parts(Text key, Text help, size_t most) {
  Section group = child(key, declare(key, described("named parts", {}, help)));
  if (group.names(most).empty()) return {};
  std::vector<Section> parts;
  for (const auto& [name, value] : group.state_->node.entries()) {
    if (!value.isNone() && name != kReplaceKey) parts.push_back(group.child(name, &value));
  }
  return parts;
}

const Node& Section::node() const {
  return state_->node;
}

const std::string& Section::name() const {
  return state_->name;
}

bool Section::has(Text key) const {
  const Node* node = state_->node.find(key);
  return node != nullptr && !node->isNone();
}

Location Section::place(Text key) const {
  const Node* node = state_->node.find(key);
  if (node == nullptr) node = state_->node.findPath(key);
  return {(node != nullptr ? *node : state_->node).origin(), joinPath(state_->path, key)};
}

void Section::error(Text key, std::string message) const {
  problems().push_back(place(key).problem(std::move(message)));
}

void Section::warn(Text key, std::string message) const {
  problems().push_back(place(key).problem(std::move(message), Severity::Warning));
}

Problems& Section::problems() const {
  return *state_->problems;
}

void Section::ignoreRest() {
  state_->keysAreNames = true;
}

void Section::finishAs(Node resolved) {
  state_->resolved = std::move(resolved);
}

void Section::stopListing() {
  state_->declarations = nullptr;
}

Node Section::finish() const {
  if (state_->resolved) return *state_->resolved;
  std::vector<std::string> known;
  for (const Node::Entry& entry : state_->declared) known.push_back(entry.key);
  const auto finished = [&](const std::string& key, const Node& value) {
    const auto inner = state_->children.find(key);
    return inner == state_->children.end() ? value : inner->second.finish();
  };

  std::vector<Node::Entry> entries;
  for (const auto& [key, value] : state_->node.entries()) {
    entries.push_back({key, finished(key, value)});
    if (problems().size() >= kMaxProblems && hasErrors(problems())) continue;
    checkInheritance(*this, key, value);
    const bool declared = key == kReplaceKey || std::ranges::find(known, key) != known.end();
    if (!state_->keysAreNames && !declared) reportUnknownKey(*this, key, value, known);
  }
  if (state_->keysAreNames) warnOfNearNames(*this);
  for (const auto& [key, fallback] : state_->declared) {
    if (state_->keysAreNames || state_->node.find(key) != nullptr) continue;
    const Node value = finished(key, fallback);
    if (value.kind() != Node::Kind::Empty && !value.isNone()) entries.push_back({key, value});
  }
  return Node::map(std::move(entries), state_->node.origin());
}

}  // namespace pilotage
