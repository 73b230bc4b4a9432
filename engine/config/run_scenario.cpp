#include "config/run_scenario.h"

#include <fmt/format.h>

#include <sstream>

#include "config/document.h"
#include "config/edits.h"
#include "config/yaml.h"

namespace pilotage {
namespace {

/// The scenario of the journal's last edit. A line of JSON is YAML too.
std::optional<Node> lastEdit(const fs::path& journal) {
  std::istringstream lines(fs::exists(journal) ? readFile(journal) : "");
  std::string last;
  for (std::string line; std::getline(lines, line);) {
    if (line.find(R"("scenario":)") != std::string::npos) last = std::move(line);
  }
  if (last.empty()) return std::nullopt;
  const Node entry = parseYaml({journal.string(), std::move(last)});
  const Node* scenario = entry.find("scenario");
  if (scenario == nullptr) throw InputError(journal.string() + " is damaged");
  return upgradeResolved(parseDocument({journal.string(), scenario->text()}));
}

}  // namespace

bool RunScenario::exists() const {
  std::error_code ignored;
  return fs::exists(statusFile(), ignored) && fs::exists(shownFile(), ignored);
}

Node RunScenario::loadAny(const std::string& name) {
  const RunScenario run(name);
  if (!run.exists()) return loadDocument(name);
  run.refuseHandEdit();
  return run.current();
}

Node RunScenario::start() const {
  return upgradeResolved(loadDocument(fs::exists(startFile()) ? startFile() : shownFile()));
}

Node RunScenario::current() const {
  Node first = start();
  const std::optional<Node> edited = lastEdit(folder_ / "journal.jsonl");
  const Node* training = first.find("training");
  if (!edited || training == nullptr) return first;
  return withValue(*edited, "training", *training);
}

std::optional<Node> RunScenario::handEdit() const {
  if (!fs::exists(startFile())) return std::nullopt;
  Node shown = upgradeResolved(loadDocument(shownFile()));
  return shown == current() ? std::nullopt : std::optional(std::move(shown));
}

std::string RunScenario::describe(const Node& edited) const {
  std::string path;
  Node was = difference(edited, current());
  while (!was.entries().empty()) {
    path = joinPath(path, was.entries()[0].key);
    was = Node(was.entries()[0].value);
  }
  return fmt::format("{} was changed{}", shownFile().string(),
                     path.empty() ? "" : fmt::format(" ({} was {:.60})", path, emitInline(was, false)));
}

void RunScenario::refuseHandEdit() const {
  const std::optional<Node> edited = handEdit();
  if (!edited) return;
  throw InputError(fmt::format(
      "{}, and the run has not trained with that; take the change back, or go on with it: pilotage resume {}",
      describe(*edited), folder_.string()));
}

void RunScenario::show() const {
  writeFile(shownFile(),
            "# The run's current scenario. `pilotage resume` takes in a change to it.\n" + emitYaml(current()));
}

}  // namespace pilotage
