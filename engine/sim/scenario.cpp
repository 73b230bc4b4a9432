#include "sim/scenario.h"

#include <fmt/format.h>

#include <algorithm>

#include "config/document.h"
#include "sim/episode.h"

namespace pilotage {
namespace {

constexpr size_t kMaxStages = 100;
constexpr uint32_t kTrialEpisodes = 4;
// Far fewer than a real episode gets, so a stage that passes the trial does not run out of room hours later.
constexpr int kTrialAttempts = 10;

/// The part of a document that a stage may override.
Node stageParts(const Node& document) {
  std::vector<Node::Entry> parts;
  for (const char* key : {"world", "vehicles", "task"}) {
    if (const Node* part = document.find(key)) parts.push_back({key, *part});
  }
  return Node::map(std::move(parts), document.origin());
}

std::vector<std::string> namesOf(const Scenario& scenario) {
  std::vector<std::string> names;
  for (const auto& stage : scenario.stages) names.push_back(stage->name);
  return names;
}

void addNew(const Problems& found, const std::string& stage, Problems& problems) {
  for (Problem problem : found) {
    const auto repeats = [&](const Problem& old) {
      return old.path == problem.path && old.line == problem.line && old.severity == problem.severity;
    };
    if (std::ranges::any_of(problems, repeats)) continue;
    if (!stage.empty()) problem.message += fmt::format(" (in stage '{}')", stage);
    problems.push_back(std::move(problem));
  }
}

/// The document's unknown keys are found last, after each stage has already met them.
void dropRepeats(Problems& problems) {
  Problems kept;
  addNew({problems.rbegin(), problems.rend()}, {}, kept);
  problems.assign(kept.rbegin(), kept.rend());
}

/// Some faults, such as a start with no room, show only when an episode is drawn.
void tryEpisodes(const Scenario& scenario, Problems& problems) {
  for (const auto& stage : scenario.stages) {
    try {
      for (uint32_t i = 0; i < kTrialEpisodes; ++i)
        Episode::draw(stage, episodeSeed(EpisodeUse::Display, 0, i), kTrialAttempts);
    } catch (const ScenarioError& error) {
      addNew(error.problems(), scenario.stages.size() > 1 ? stage->name : "", problems);
    }
  }
}

/// Calls `visit` with the path of each value in `overrides`.
void forEachOverride(const Node& overrides, const std::string& path,
                     const std::function<void(const std::string&)>& visit) {
  if (!overrides.isMap()) return visit(path);
  for (const auto& [key, value] : overrides.entries()) forEachOverride(value, joinPath(path, key), visit);
}

class CurriculumReader {
 public:
  CurriculumReader(const Node& document, const Stage& base, Scenario& scenario)
      : base_(base), baseParts_(stageParts(document)), scenario_(scenario) {}

  void read(Section section) {
    std::vector<Section> parts =
        section.parts("stages", "The stages, by name, in the order they are taught.", kMaxStages);
    putInOrder(section, parts);
    for (Section& part : parts) readStage(part);
    if (parts.empty()) addStage(base_, "main", {});
    scenario_.testStage = findStage(section, "test", static_cast<int>(scenario_.stages.size()) - 1,
                                    "The stage that `eval` uses; the last if left out.");
    scenario_.validationStage = findStage(section, "validate", scenario_.testStage,
                                          "The stage that picks the best policy; the test stage if left out.");
    checkLessons(section, parts);
    if (!parts.empty()) warnOfHiddenOverrides(parts[scenario_.testStage]);
  }

  /// Rewrites each stage's overrides against the resolved base, so that the stage's own defaults are fixed too.
  Node resolve(const Node& resolvedDocument) const {
    Node document = resolvedDocument;
    for (const auto& [name, resolved] : resolvedStages_) {
      const std::string path = "curriculum.stages." + name + ".set";
      document = merge(merge(document, nestAt(path, {})), nestAt(path, difference(stageParts(document), resolved)));
    }
    return document;
  }

 private:
  static void putInOrder(Section& section, std::vector<Section>& parts) {
    const std::vector<std::string> order =
        section.words("order", "The stages' names in another order than they are written in; others follow.");
    std::vector<std::string> names;  // with those set to `none`, which an inherited order may still hold
    for (const Node::Entry& stage : section.node().entriesAt("stages")) names.push_back(stage.key);
    const auto unknown = std::ranges::find_if(
        order, [&](const std::string& name) { return section.node().findPath("stages." + name) == nullptr; });
    if (!parts.empty() && unknown != order.end())
      section.warn("order", fmt::format("unknown stage '{}'; {}", *unknown, suggestName(*unknown, names)));
    std::ranges::stable_sort(parts, {}, [&](const Section& part) { return std::ranges::find(order, part.name()); });
  }

  void addStage(Stage stage, const std::string& name, const Lesson& lesson) {
    stage.name = name;
    stage.pinnedSeeds = lesson.seeds;
    for (auto& variant : stage.variants) {
      Stage renamed = *variant;
      renamed.name = name;
      variant = std::make_shared<const Stage>(std::move(renamed));
    }
    scenario_.stages.push_back(std::make_shared<const Stage>(std::move(stage)));
    scenario_.lessons.push_back(lesson);
  }

  void readStage(Section& section) {
    const Node overrides = expandPaths(section.raw("set", "Changes to `world`, `vehicles` and `task`, by path."));
    overrides_.push_back(overrides);
    const Lesson lesson = Lesson::read(section);
    if (overrides.entries().empty()) {
      if (section.has("set") && !overrides.isMap())
        section.error("set", "expected lines such as 'task.max_steps: 200'");
      return addStage(base_, section.name(), lesson);
    }
    Problems found;
    Section root(merge(baseParts_, overrides), found);
    Stage stage = Stage::read(root);
    resolvedStages_.push_back({section.name(), root.finish()});
    addNew(found, section.name(), section.problems());
    if (!hasErrors(section.problems()) && !sameSpaces(stage.spaces, base_.spaces)) {
      section.error("set",
                    "a stage cannot change what is observed, the actions or the size of the team, since one "
                    "policy serves all stages; make the change outside the curriculum");
    }
    addStage(std::move(stage), section.name(), lesson);
  }

  static bool sameSpaces(const Spaces& a, const Spaces& b) {
    return a.agents == b.agents && describeMismatch(a, b).empty();
  }

  int findStage(Section& section, std::string_view key, int fallback, std::string_view help) const {
    const std::string name = section.text(key, "", help);
    const std::vector<std::string> names = namesOf(scenario_);
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    if (!name.empty()) section.error(key, fmt::format("unknown stage '{}'; {}", name, suggestName(name, names)));
    return fallback;
  }

  void checkLessons(const Section& section, const std::vector<Section>& parts) const {
    const std::vector<Lesson>& lessons = scenario_.lessons;
    if (std::ranges::none_of(lessons, &Lesson::trained))
      section.error("stages", "no stage is trained; set 'train: true' on one");
    for (size_t i = 0; i < parts.size(); ++i) {
      const bool hasNext = std::ranges::any_of(std::span(lessons).subspan(i + 1), &Lesson::trained);
      if (lessons[i].trained && hasNext && !lessons[i].promote) {
        parts[i].warn({}, "training never leaves this stage; add a rule such as 'promote: {success_rate: 0.8}'");
      }
    }
  }

  void warnOfHiddenOverrides(const Section& testStage) const {
    forEachOverride(overrides_[scenario_.testStage], "", [&](const std::string& path) {
      const Node* hidden = baseParts_.findPath(path);
      if (hidden == nullptr || !hidden->origin().source || !hidden->origin().source->name.starts_with("--set"))
        return;
      testStage.problems().push_back(Problem::at(
          hidden->origin(), path,
          fmt::format("the test stage has its own value here; to change that, set curriculum.stages.{}.set.{}",
                      testStage.name(), path),
          Severity::Warning));
    });
  }

  const Stage& base_;
  Node baseParts_;
  Scenario& scenario_;
  std::vector<Node> overrides_;
  std::vector<Node::Entry> resolvedStages_;
};

}  // namespace

Scenario Scenario::compile(const Node& document, Problems& problems, const TrainingReader& readTraining,
                           std::vector<Declaration>* declarations) {
  Scenario scenario;
  Section root(document, problems, declarations);
  root.count("format", kScenarioFormat, {kScenarioFormat, kScenarioFormat}, "The version of this file format.");
  scenario.name =
      root.text("name", "scenario", "A short name for runs. It is the file's name unless the file gives one.");
  scenario.title = root.text("title", scenario.name, "The heading in the gallery.");
  scenario.summary = root.text("summary", "", "A sentence on what is learned.");
  root.raw("on_import", "Changes, by path, that `import-map` makes along with the walls.");
  const Stage base = Stage::read(root);
  CurriculumReader curriculum(document, base, scenario);
  curriculum.read(root.section("curriculum", "Stages that lead from an easy task to the whole one."));
  if (readTraining) {
    Section training = root.section("training", "The algorithm and its settings.");
    readTraining(training, hasErrors(problems) ? nullptr : &base.spaces);
  } else {
    root.raw("training", "The algorithm and its settings.");
  }
  scenario.resolved = curriculum.resolve(root.finish());
  dropRepeats(problems);
  if (!hasErrors(problems) && declarations == nullptr) tryEpisodes(scenario, problems);
  return scenario;
}

const std::shared_ptr<const Stage>& Scenario::stage(const std::string& wanted) const {
  if (wanted.empty()) return stages[testStage];
  for (const auto& candidate : stages) {
    if (candidate->name == wanted) return candidate;
  }
  throw InputError(fmt::format("unknown stage '{}'; {}", wanted, suggestName(wanted, namesOf(*this))));
}

}  // namespace pilotage
