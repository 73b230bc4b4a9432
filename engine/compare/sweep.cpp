#include "compare/sweep.h"

#include "base/json.h"
#include "base/machine.h"
#include "compare/own_files.h"
#include "compare/run_record.h"
#include "config/document.h"
#include "config/edits.h"
#include "judge/deployment.h"
#include "judge/evaluation.h"
#include "train/run.h"

namespace pilotage {
namespace {

constexpr int kSweepFormat = 1;
constexpr std::string_view kSweepFile = "sweep.json";
/// From the message of `Diverged`, as stored notes of failure have it.
constexpr std::string_view kDivergedPhrase = "is no longer a finite number";

/// Only letters, digits and dashes, so that it is safe in any shell.
std::string folderName(size_t index, const std::string& setting) {
  std::string name = std::to_string(index + 1);
  for (const unsigned char c : "-" + setting.substr(0, 60)) {
    if (c < 128 && std::isalnum(c) != 0) {
      name += static_cast<char>(c);
    } else if (name.back() != '-') {
      name += '-';
    }
  }
  return name.substr(0, name.find_last_not_of('-') + 1);
}

Recipe recipeOf(const SweepPlan& plan, const SweepPlan::Setting& setting, const std::string& title) {
  Node document = withOverrides(plan.document, setting.overrides);
  // Curves and their means can be compared only between runs of one length.
  if (document.findPath("training.steps") == nullptr && document.findPath("training.stop.by_itself") == nullptr)
    document = withOverrides(document, {"training.stop.by_itself=false"});
  return Recipe::compile(
      setting.name.empty() ? document : withValue(document, "title", Node::scalar(title + ": " + setting.name)));
}

std::string titleOf(const Node& document) {
  const Node* title = document.find("title");
  if (title == nullptr || title->text().empty()) title = document.find("name");
  return title != nullptr ? title->text() : "Sweep";
}

/// Named parts, such as sensors and stages, count in their order. Other keys do not: where a default is written in
/// depends on the release that resolved the document.
bool meansTheSame(const Node& first, const Node& second) {
  if (!first.isMap() || !second.isMap()) return first == second;
  const auto isPart = [](const Node::Entry& entry) { return entry.value.isMap() || entry.value.isNone(); };
  if (std::ranges::all_of(first.entries(), isPart)) {
    return std::ranges::equal(first.entries(), second.entries(), [](const Node::Entry& a, const Node::Entry& b) {
      return a.key == b.key && meansTheSame(a.value, b.value);
    });
  }
  const auto isMatched = [&](const Node::Entry& entry) {
    const Node* other = second.find(entry.key);
    return other != nullptr && meansTheSame(entry.value, *other);
  };
  return first.entries().size() == second.entries().size() && std::ranges::all_of(first.entries(), isMatched);
}

Node storedDocument(const fs::path& file) {
  return upgradeResolved(loadDocument(file));
}

/// What the plan leaves open stays as the release that began the sweep chose it.
bool isStoredAs(const Recipe& recipe, const fs::path& file) {
  const Node stored = Recipe::compile(storedDocument(file)).scenario.resolved;
  Node wanted = recipe.scenario.resolved;
  const auto takeStored = [&](const std::string& path) {
    if (const Node* value = stored.findPath(path)) wanted = withValue(wanted, path, *value);
  };
  for (const std::string& choice : assignmentsOf(recipe.chosen, "training"))
    takeStored(choice.substr(0, choice.find('=')));
  if (loadDocument(file).findPath("training.stop") != nullptr) return meansTheSame(stored, wanted);

  // 0.2.0 pooled the kinds of vehicle, and measured nothing.
  takeStored("task.pool_kinds");
  if (!recipe.algorithm.settings.rewardUnit) takeStored("training.reward_unit");
  for (const auto& [kind, vehicle] : recipe.scenario.resolved.entriesAt("vehicles")) {
    for (const auto& [name, sensor] : vehicle.entriesAt("sensors")) {
      if (sensor.find("span") == nullptr) takeStored(fmt::format("vehicles.{}.sensors.{}.span", kind, name));
    }
  }
  return meansTheSame(stored, wanted);
}

/// A kill in a sweep's first instant leaves files, and no sweep.
bool isFree(const fs::path& folder) {
  const auto leftOver = [&](const fs::path& file) {
    return file == RunLock::fileIn(folder) || file == (folder / kSweepFile).concat(".partial");
  };
  return !fs::exists(folder) ||
         (fs::is_directory(folder) && std::ranges::all_of(fs::directory_iterator(folder), leftOver));
}

}  // namespace

bool Sweep::isIn(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / kSweepFile, ignored);
}

std::vector<fs::path> Sweep::ownFilesIn(const fs::path& folder) {
  std::vector<fs::path> files{folder / kSweepFile, folder / "slurm", RunLock::fileIn(folder)};
  for (const char* name : kReportFiles) files.push_back(folder / name);
  return files;
}

Sweep Sweep::open(const fs::path& folder) {
  return readVersioned(folder / kSweepFile, kSweepFormat, [&](const Json& json) {
    Sweep sweep;
    sweep.folder_ = folder;
    sweep.title_ = json.at("title");
    sweep.firstSeed_ = json.at("first_seed");
    sweep.seeds_ = json.at("seeds");
    sweep.episodes_ = json.at("episodes");
    for (const Json& name : json.at("settings"))
      sweep.settings_.push_back({name, folderName(sweep.settings_.size(), name)});
    for (const Json& test : json.at("tests"))
      sweep.tests_.push_back({test.at("name"), test.at("stage"), test.at("set")});
    if (sweep.seeds_ < 1 || sweep.seeds_ * std::ssize(sweep.settings_) > SweepPlan::kMostRuns)
      throw InputError(fmt::format("{} is damaged: a sweep has from 1 to {} runs", (folder / kSweepFile).string(),
                                   SweepPlan::kMostRuns));
    return sweep;
  });
}

void Sweep::write() const {
  Json settings = Json::array();
  Json tests = Json::array();
  for (const Setting& setting : settings_) settings.push_back(setting.name);
  for (const SweepTest& each : tests_)
    tests.push_back({{"name", each.name}, {"stage", each.stage}, {"set", each.overrides}});
  writeVersioned(folder_ / kSweepFile, kSweepFormat,
                 {{"title", title_},
                  {"first_seed", firstSeed_},
                  {"seeds", seeds_},
                  {"episodes", episodes_},
                  {"settings", settings},
                  {"tests", tests}});
}

Sweep Sweep::propose(const fs::path& folder, const SweepPlan& plan) {
  refuseOwnFile(folder);
  const bool exists = isIn(folder);
  if (!exists && !isFree(folder))
    throw InputError(
        fmt::format("{} is in use, and holds no sweep; choose a new or empty folder", folder.string()));
  const auto refuseOther = [&](const std::string& how) {
    throw InputError(fmt::format("{} holds another sweep ({}); choose another folder", folder.string(), how));
  };
  Sweep sweep = exists ? open(folder) : Sweep();
  if (exists && sweep.tests_ != plan.tests) refuseOther("its tests differ");
  if (exists) sweep.earlierText_ = readFile(folder / kSweepFile);
  sweep.folder_ = folder;
  sweep.title_ = titleOf(plan.document);
  sweep.seeds_ = std::max(sweep.seeds_, plan.seeds);
  sweep.episodes_ = plan.episodes;
  sweep.tests_ = plan.tests;
  const size_t before = sweep.settings_.size();
  for (const SweepPlan::Setting& setting : plan.settings) {
    if (std::ranges::count(sweep.settings_, setting.name, &Setting::name) == 0)
      sweep.settings_.push_back({setting.name, folderName(sweep.settings_.size(), setting.name)});
  }
  if (before > 0 && sweep.settings_.size() == before + plan.settings.size())
    refuseOther("none of its settings is among these");
  if (sweep.seeds_ * std::ssize(sweep.settings_) > SweepPlan::kMostRuns)
    throw InputError(fmt::format("a sweep has at most {} runs", SweepPlan::kMostRuns));

  for (const SweepPlan::Setting& setting : plan.settings) {
    const Recipe recipe = recipeOf(plan, setting, sweep.title_);
    const fs::path file = sweep.scenarioOf(*std::ranges::find(sweep.settings_, setting.name, &Setting::name));
    sweep.firstSeed_ = recipe.plan.seed;
    if (!fs::exists(file)) {
      sweep.newScenarios_[file] = recipe.resolvedText();
    } else if (!isStoredAs(recipe, file)) {
      refuseOther("its scenario or its overrides differ");
    }
  }
  return sweep;
}

Sweep Sweep::prepare(const fs::path& folder, const SweepPlan& plan) {
  Sweep sweep = propose(folder, plan);
  sweep.store(sweep.lock());
  return sweep;
}

RunLock Sweep::lock() const {
  makeFolder(folder_);
  return RunLock(folder_);
}

bool Sweep::needsStoring() const {
  if (!newScenarios_.empty()) return true;
  const Sweep stored = open(folder_);
  return stored.tasks() != tasks() || stored.episodes_ != episodes_;
}

void Sweep::store(const RunLock& /*held*/) const {
  if (!needsStoring()) return;
  if (isIn(folder_) && readFile(folder_ / kSweepFile) != earlierText_)
    throw InputError(fmt::format("another command has just changed {}; try again", folder_.string()));
  write();
  for (const auto& [file, text] : newScenarios_) {
    makeFolder(file.parent_path());
    writeFile(file, text);
  }
}

void Sweep::takeBack(const RunLock& /*held*/) const {
  if (earlierText_.empty()) return;
  if (readFile(folder_ / kSweepFile) != earlierText_) writeFile(folder_ / kSweepFile, earlierText_);
  std::error_code notEmpty;
  for (const auto& entry : newScenarios_) {
    fs::remove(entry.first);
    fs::remove(entry.first.parent_path(), notEmpty);
  }
}

fs::path Sweep::failureFileOf(const RunFolder& run) {
  return destinationOf(run.path()).concat(".failed.txt");
}

bool Sweep::hasDiverged(const RunFolder& run) {
  const fs::path note = failureFileOf(run);
  return fs::exists(note) && readFile(note).find(kDivergedPhrase) != std::string::npos;
}

RunFolder Sweep::run(int task) const {
  return RunFolder(folder_ / settings_[task % settings_.size()].folder / fmt::format("seed-{}", seedOf(task)));
}

std::string Sweep::nameOf(int task) const {
  return fmt::format("{}, seed {}", settingOf(task).empty() ? title_ : settingOf(task), seedOf(task));
}

bool Sweep::done(int task) const {
  try {
    const RunStatus status = run(task).readStatus();
    const std::vector<TestResult> results = readTests(run(task), status.steps);
    return status.finished() && !results.empty() && results[0].episodes == episodes_;
  } catch (const InputError&) {
    return false;  // working on it says why
  }
}

std::vector<int> Sweep::missing() const {
  std::vector<int> open;
  for (int task = 0; task < tasks(); ++task) {
    if (!done(task)) open.push_back(task);
  }
  return open;
}

std::string Sweep::failure(int task) const {
  return fs::exists(failureFile(task)) ? readFile(failureFile(task)) : "";
}

void Sweep::noteFailure(int task, const std::string& cause) const {
  if (cause.empty()) {
    fs::remove(failureFile(task));
  } else {
    writeFile(failureFile(task), cause);
  }
}

bool Sweep::work(int task, const Means& means, const std::function<bool()>& stopWanted) const {
  if (task >= tasks()) throw InputError(fmt::format("the sweep has only {} tasks", tasks()));
  const RunFolder place = run(task);
  noteFailure(task, {});
  // A kill in a run's first instant leaves files, and no run.
  if (fs::exists(place.path()) && !place.holdsRun() && !fs::exists(place.checkpointFile())) place.remove();
  const bool fresh = !place.holdsRun();
  const Recipe recipe = Recipe::compile(
      withOverrides(storedDocument(scenarioFile(task)), {fmt::format("training.seed={}", seedOf(task))}));
  // A few runs on a large machine each get more cores than they have tasks for.
  const int threads = recipe.algorithm.helpfulThreads(means.threads > 0 ? means.threads : availableCores());
  const std::unique_ptr<Run> training =
      fresh ? Run::start(recipe, place, {.threads = threads, .device = means.device.empty() ? kCpu : means.device})
            : Run::resume(place, {threads, 0, means.device});
  if (fresh) place.writeLabel({nameOf(task), {}});
  // At least one round, so that a job that is told to stop as soon as it starts still gets somewhere.
  for (bool first = true; !training->finished() && (first || !stopWanted()); first = false) training->advance();
  training->checkpoint();
  if (!training->finished()) return false;
  test(place, threads);
  return true;
}

void Sweep::test(const RunFolder& finished, int threads) const {
  Workers workers(threads);
  std::vector<TestResult> results;
  for (const SweepTest& each : tests_) {
    const Deployment deployment = Deployment::find(finished.bestPolicy(), {}, each.overrides);
    const auto& stage = deployment.scenario.stage(each.stage);
    const Evaluation evaluation =
        Evaluation::run({stage, EpisodeUse::Test, 0, episodes_}, deployment.driver(*stage), workers);
    results.push_back({each.name, episodes_, evaluation.successRate(), evaluation.meanReturn()});
  }
  writeTests(finished, finished.readStatus().steps, results);
}

}  // namespace pilotage
