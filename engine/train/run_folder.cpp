#include "train/run_folder.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "base/json.h"
#include "config/edits.h"
#include "config/run_scenario.h"
#include "train/run_lock.h"

namespace pilotage {
namespace {

constexpr int kRunFormat = RunScenario::kRunFormat;

constexpr std::string_view kEventPrefix = "events.out.tfevents.";
constexpr std::string_view kEventSuffix = ".pilotage";

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string readIfPresent(const fs::path& file) {
  return fs::exists(file) ? readFile(file) : "";
}

constexpr std::array<std::string_view, 4> kEndingNames{"", "steps", "ceiling", "flat"};

/// A status of 0.2.0 does not say.
Ending endingIn(const Json& json, const RunStatus& status) {
  for (const Ending early : {Ending::Ceiling, Ending::Flat}) {
    if (json.value("ending", "") == nameOf(early)) return early;
  }
  return status.plannedSteps > 0 && status.steps >= status.plannedSteps ? Ending::Steps : Ending::None;
}

}  // namespace

std::string_view nameOf(Ending ending) {
  return kEndingNames[static_cast<size_t>(ending)];
}

std::string RunStatus::whyItEnded() const {
  if (finished() && !hasLearned)
    return "It learned nothing, since it ended within its warm-up; give it more steps.";
  if (ending == Ending::Ceiling) return "It stopped by itself, since validation stays at its ceiling.";
  return ending == Ending::Flat
             ? "It stopped by itself, since validation has long been flat: it no longer improves."
             : "";
}

fs::path RunFolder::home() {
  if (const std::string chosen = environment("PILOTAGE_RUNS"); !chosen.empty()) return chosen;
  const std::string data = environment("XDG_DATA_HOME");
  return (data.empty() ? fs::path(environment("HOME")) / ".local/share" : fs::path(data)) / "pilotage/runs";
}

RunFolder RunFolder::fresh(const std::string& scenarioName) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::string stem = fmt::format("{}-{:%Y%m%d-%H%M%S}", scenarioName, *localtime_r(&now, &local));
  std::ranges::replace(stem, '/', '-');
  makeFolder(home());
  // Making the folder claims it, against another process that starts in the same second.
  fs::path path = home() / stem;
  for (int copy = 2; !fs::create_directory(path); ++copy) path = home() / fmt::format("{}-{}", stem, copy);
  return RunFolder(path);
}

bool RunFolder::holdsRun() const {
  return RunScenario(path_).exists();
}

RunStatus RunFolder::readStatus() const {
  if (!holdsRun())
    throw InputError(fmt::format("{} holds no run: it lacks scenario.yaml or status.json", path_.string()));
  return readVersioned(statusFile(), kRunFormat, [](const Json& json) {
    RunStatus status{json.at("scenario"),
                     json.at("seed"),
                     json.at("threads"),
                     json.at("steps"),
                     json.at("planned_steps"),
                     json.at("seconds"),
                     json.at("stage"),
                     json.at("stage_name"),
                     json.at("best_success_rate"),
                     {},
                     json.at("held"),
                     json.value("device", "cpu"),
                     json.at("precision"),
                     json.value("diverged", false)};
    status.ending = endingIn(json, status);
    status.stopsByItself = json.value("stops_by_itself", false);
    status.hasLearned = json.value("has_learned", true);
    for (const Json& stage : json.at("stages")) {
      status.stages.push_back(
          {stage.at("steps"), stage.at("episodes"), stage.at("success_rate"), stage.at("return")});
    }
    return status;
  });
}

void RunFolder::writeStatus(const RunStatus& status) const {
  Json stages = Json::array();
  for (const StageProgress& stage : status.stages) {
    stages.push_back({{"steps", stage.steps},
                      {"episodes", stage.episodes},
                      {"success_rate", stage.successRate},
                      {"return", stage.meanReturn}});
  }
  writeVersioned(statusFile(), kRunFormat,
                 {{"scenario", status.scenario},
                  {"seed", status.seed},
                  {"threads", status.threads},
                  {"device", status.device},
                  {"precision", status.precision},
                  {"steps", status.steps},
                  {"planned_steps", status.plannedSteps},
                  {"seconds", status.seconds},
                  {"stage", status.stage},
                  {"stage_name", status.stageName},
                  {"best_success_rate", status.bestSuccessRate},
                  {"held", status.held},
                  {"diverged", status.diverged},
                  {"ending", nameOf(status.ending)},
                  {"stops_by_itself", status.stopsByItself},
                  {"has_learned", status.hasLearned},
                  {"stages", stages}});
}

RunLabel RunFolder::readLabel() const {
  const Json json = Json::parse(readIfPresent(labelFile()), nullptr, false);
  const auto text = [&](const char* key) {
    return json.contains(key) && json[key].is_string() ? json[key].get<std::string>() : "";
  };
  return {text("name").empty() ? fs::weakly_canonical(path_).filename().string() : text("name"), text("notes")};
}

void RunFolder::writeLabel(const RunLabel& label) const {
  writeVersioned(labelFile(), kRunFormat, {{"name", label.name}, {"notes", label.notes}});
}

MetricTable RunFolder::readMetrics() const {
  return MetricTable::parse(readIfPresent(metricsFile()));
}

Node RunFolder::currentDocument() const {
  return RunScenario(path_).current();
}

fs::path RunFolder::eventFile(double time) const {
  return path_ / fmt::format("{}{:.6f}{}", kEventPrefix, time, kEventSuffix);
}

std::vector<fs::path> RunFolder::eventFiles() const {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(path_, missing)) {
    const std::string name = file.filename();
    if (name.starts_with(kEventPrefix) && name.ends_with(kEventSuffix)) files.push_back(file);
  }
  return files;
}

std::vector<fs::path> RunFolder::ownFiles() const {
  std::vector<fs::path> files = eventFiles();
  files.insert(files.end(),
               {checkpointFile(), earlierCheckpoint(), milestones(), bestPolicy(), lastPolicy(), metricsFile(),
                journalFile(), scriptFile(), testFile(), labelFile(), scenarioFile(), statusFile()});
  return files;
}

RunFolder RunFolder::fork() const {
  const RunLock lock(path_);
  RunFolder copy = fresh(readStatus().scenario);
  for (const fs::path& own : ownFiles()) {
    if (fs::exists(own)) fs::copy(own, copy.path() / own.filename(), fs::copy_options::recursive);
  }
  return copy;
}

void RunFolder::remove() const {
  for (const RunLock lock(path_); const fs::path& own : ownFiles()) {
    fs::remove_all(own);
    fs::remove(own.string() + ".partial");
  }
  if (fs::is_empty(path_)) fs::remove(path_);
}

}  // namespace pilotage
