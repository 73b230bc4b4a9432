#include "scenario/curriculum_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "config/document.h"
#include "scenario/read_stage.h"

namespace pilotage {
namespace {

constexpr size_t kMaxStages = 100;

/// The part of a document that a stage may override.
Node stageParts(const Node& document) {
  std::vector<Node::Entry> parts;
  for (const char* key : {"world", "vehicles", "task"}) {
    if (const Node* part = document.find(key)) parts.push_back({key, *part});
  }
  return Node::map(std::move(parts), document.origin());
}

/// Calls `visit` with the path of each value in `overrides`.
void forEachOverride(const Node& overrides, const std::string& path,
                     const std::function<void(const std::string&)>& visit) {
  if (!overrides.isMap()) return visit(path);
  for (const auto& [key, value] : overrides.entries()) forEachOverride(value, joinPath(path, key), visit);
}

void putInOrder(Section& section, std::vector<Section>& parts) {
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

bool learnAlike(const Stage& a, const Stage& b) {
  return std::ranges::equal(
      a.learningGroups(), b.learningGroups(), [](const AgentGroup& one, const AgentGroup& other) {
        return one.spaces.agents == other.spaces.agents && describeMismatch(one.spaces, other.spaces).empty();
      });
}

}  // namespace

void addNewProblems(const Problems& found, const std::string& stage, Problems& problems) {
  for (Problem problem : found) {
    const auto repeats = [&](const Problem& old) {
      return old.path == problem.path && old.line == problem.line && old.severity == problem.severity;
    };
    if (std::ranges::any_of(problems, repeats)) continue;
    if (!stage.empty()) problem.message += fmt::format(" (in stage '{}')", stage);
    problems.push_back(std::move(problem));
  }
}

CurriculumReader::CurriculumReader(const Node& document, const Stage& base, Scenario& scenario)
    : base_(base), baseParts_(stageParts(document)), scenario_(scenario) {}

void CurriculumReader::read(Section section) {
  std::vector<Section> parts =
      section.parts("stages", "The stages, by name, in the order they are taught.", kMaxStages);
  putInOrder(section, parts);
  for (Section& part : parts) readOneStage(part);
  if (parts.empty()) addStage(base_, "main", {});
  scenario_.testStage = findStage(section, "test", static_cast<int>(scenario_.stages.size()) - 1,
                                  "The stage that `eval` uses; the last if left out.");
  scenario_.validationStage = findStage(section, "validate", scenario_.testStage,
                                        "The stage that picks the best policy; the test stage if left out.");
  checkSchedules(section, parts);
  if (!parts.empty()) warnOfHiddenOverrides(parts[scenario_.testStage]);
}

Node CurriculumReader::resolve(const Node& resolvedDocument) const {
  Node document = resolvedDocument;
  for (const auto& [name, resolved] : resolvedStages_) {
    const std::string path = "curriculum.stages." + name + ".set";
    document = merge(merge(document, nestAt(path, {})), nestAt(path, difference(stageParts(document), resolved)));
  }
  return document;
}

void CurriculumReader::addStage(Stage stage, const std::string& name, const StageSchedule& schedule) {
  stage.name = name;
  stage.pinnedSeeds = schedule.seeds;
  for (auto& variant : stage.variants) {
    Stage renamed = *variant;
    renamed.name = name;
    variant = std::make_shared<const Stage>(std::move(renamed));
  }
  scenario_.stages.push_back(std::make_shared<const Stage>(std::move(stage)));
  scenario_.schedules.push_back(schedule);
}

void CurriculumReader::readOneStage(Section& section) {
  const Node overrides = expandPaths(section.raw("set", "Changes to `world`, `vehicles` and `task`, by path."));
  overrides_.push_back(overrides);
  const StageSchedule schedule = StageSchedule::read(section);
  if (overrides.entries().empty()) {
    if (section.has("set") && !overrides.isMap())
      section.error("set", "expected lines such as 'task.max_steps: 200'");
    return addStage(base_, section.name(), schedule);
  }
  Problems found;
  Section root(merge(baseParts_, overrides), found);
  Stage stage = readStage(root);
  resolvedStages_.push_back({section.name(), root.finish()});
  addNewProblems(found, section.name(), section.problems());
  if (!hasErrors(section.problems()) && !learnAlike(stage, base_)) {
    section.error("set",
                  "a stage cannot change what is observed, the actions or the size of the team, since one "
                  "policy serves all stages; make the change outside the curriculum");
  }
  addStage(std::move(stage), section.name(), schedule);
}

int CurriculumReader::findStage(Section& section, std::string_view key, int fallback, std::string_view help) const {
  const std::string name = section.text(key, "", help);
  const std::vector<std::string> names = scenario_.stageNames();
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  if (!name.empty()) section.error(key, fmt::format("unknown stage '{}'; {}", name, suggestName(name, names)));
  return fallback;
}

void CurriculumReader::checkSchedules(const Section& section, const std::vector<Section>& parts) const {
  const std::vector<StageSchedule>& schedules = scenario_.schedules;
  if (std::ranges::none_of(schedules, &StageSchedule::trained))
    section.error("stages", "no stage is trained; set 'train: true' on one");
  for (size_t i = 0; i < parts.size(); ++i) {
    const bool hasNext = std::ranges::any_of(std::span(schedules).subspan(i + 1), &StageSchedule::trained);
    if (schedules[i].trained && hasNext && !schedules[i].promote) {
      parts[i].warn({}, "training never leaves this stage; add a rule such as 'promote: {success_rate: 0.8}'");
    }
  }
}

void CurriculumReader::warnOfHiddenOverrides(const Section& testStage) const {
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

}  // namespace pilotage
