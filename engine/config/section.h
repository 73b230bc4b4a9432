#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "config/node.h"

namespace pilotage {

/// The values that a parameter may take, both ends included.
struct Bounds {
  double min = -1e9;
  double max = 1e9;
};

/// A number drawn uniformly for each episode, written `low..high`.
struct Range {
  double low = 0;
  double high = low;

  bool fixed() const { return low == high; }
  double draw(Random& random) const { return fixed() ? low : random.uniform(low, high); }
  int drawWhole(Random& random) const {
    return static_cast<int>(low) + (fixed() ? 0 : random.below(static_cast<int>(high - low) + 1));
  }
};

using Point = std::array<double, 2>;

/// A parameter as its one reader declares it. The inspector and the reference page are made from these.
struct Declaration {
  std::string path;
  std::string kind;  ///< "number", "range", "choice", ...
  Node fallback;     ///< empty if there is no default
  std::optional<Bounds> bounds;
  std::string unit;
  std::string help;
  std::vector<std::string> choices;
  bool suggested = false;  ///< the default follows from the rest of the document
};

/// A place in a document, kept for reporting a problem that is found later.
struct Location {
  Origin origin;
  std::string path;

  Problem problem(std::string message, Severity severity = Severity::Error) const {
    return Problem::at(origin, path, std::move(message), severity);
  }
};

/// Lets any number be written as a range. One reading of a document gives it one value from that range.
struct Variation {
  static constexpr int kVariants = 32;

  int variant = 0;
  std::vector<std::string> paths;  ///< of the numbers that were ranges
};

/// A map being read. Each call declares a parameter and returns its value, so the code that uses a parameter is
/// also its only declaration. A bad value is reported and the default returned, so one pass finds every problem.
/// Keys that end in `_deg` are declared and written in degrees, and returned in radians.
class Section {
 public:
  using Text = std::string_view;

  static constexpr size_t kMostNames = 1000;

  /// Starts reading a document. `problems` and `declarations` must outlive every section.
  Section(const Node& root, Problems& problems, std::vector<Declaration>* declarations = nullptr);

  /// From here down, `number` accepts ranges. The variation must outlive the reading.
  void vary(Variation* variation);
  /// From here down, the values in this tree stand in for the declared defaults.
  void suggest(Node defaults);

  double number(Text key, double fallback, Bounds bounds, Text unit, Text help);
  int64_t integer(Text key, int64_t fallback, Bounds bounds, Text help);
  int count(Text key, int fallback, Bounds bounds, Text help);
  Range range(Text key, Range fallback, Bounds bounds, Text unit, Text help);
  std::optional<Range> optionalRange(Text key, Bounds bounds, Text unit, Text help);
  std::optional<double> optionalNumber(Text key, Bounds bounds, Text unit, Text help);
  Range countRange(Text key, Range fallback, Bounds bounds, Text help);
  bool flag(Text key, bool fallback, Text help);
  std::string text(Text key, Text fallback, Text help);
  /// Text that must be present.
  std::string requiredText(Text key, Text kind, Text help);
  /// The index of the chosen option; the first is the default.
  int choice(Text key, const std::vector<std::string>& options, Text help);
  Point point(Text key, Point fallback, Bounds bounds, Text help);
  /// A list of [x, y] that must be present, with at least `least` points. Empty if it is faulty.
  std::vector<Point> points(Text key, size_t least, Text help, size_t most = 100'000);
  /// A list of such lists.
  std::vector<std::vector<Point>> pointLists(Text key, size_t least, Text help);
  std::vector<int> counts(Text key, const std::vector<int>& fallback, Bounds bounds, Text help);
  /// Lists that are empty by default.
  std::vector<double> numbers(Text key, Bounds bounds, Text unit, Text help);
  std::vector<std::string> words(Text key, Text help);
  /// A subtree that the caller checks itself.
  Node raw(Text key, Text help);

  /// A missing section reads as an empty one.
  Section section(Text key, Text help);
  std::optional<Section> optionalSection(Text key, Text help);
  /// The keys of a section whose keys are the user's own names, in order, without those set to `none`.
  /// None, with an error, if there are more than `most`.
  std::vector<std::string> names(size_t most = kMostNames);
  /// A section whose keys are the user's own names for formulas.
  Section namedFormulas(Text key, Text help);
  /// The sections under `key`, one for each name.
  std::vector<Section> parts(Text key, Text help, size_t most = kMostNames);

  const Node& node() const;
  const std::string& name() const;
  bool has(Text key) const;
  /// The place of `key`, or of this section if the key is absent or empty.
  Location place(Text key = {}) const;
  void error(Text key, std::string message) const;
  void warn(Text key, std::string message) const;
  Problems& problems() const;
  /// Keeps unknown keys here from being reported, where an earlier error makes the valid ones unknown.
  void ignoreRest();

  /// Reports the keys that nothing declared, here and below, and returns the tree with every default written in.
  Node finish() const;
  /// In place of reading it: what `finish` gave for the same node before, and now gives again.
  void finishAs(Node resolved);
  /// Keeps what is declared here and below out of the list of declarations.
  void stopListing();

 private:
  struct State;

  explicit Section(std::shared_ptr<State> state) : state_(std::move(state)) {}
  const Node* declare(Text key, Declaration declaration);
  Section child(Text key, const Node* node);
  template <class T, class Parse>
  T read(Text key, Declaration declaration, T fallback, Parse parse);

  std::shared_ptr<State> state_;
};

/// One kind of part, chosen by a section's `type`.
template <class Factory>
struct PartType {
  std::string name;
  Factory make;
};

/// The type that `section` names; the first if it names none, and null if it names an unknown one.
template <class Factory>
const PartType<Factory>* chooseType(Section& section, const std::vector<PartType<Factory>>& types,
                                    Section::Text help) {
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const auto& type : types) names.push_back(type.name);
  const size_t before = section.problems().size();
  const int chosen = section.choice("type", names, help);
  if (section.problems().size() == before) return &types[chosen];
  section.ignoreRest();
  return nullptr;
}

}  // namespace pilotage
