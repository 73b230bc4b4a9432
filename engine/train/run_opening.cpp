// How a run starts, resumes, or comes back to its checkpoint. Its rounds are in run.cpp.

#include "train/run.h"

#include <fmt/format.h>

#include "base/machine.h"
#include "config/document.h"
#include "config/edits.h"
#include "drive/policy_driver.h"
#include "judge/contract.h"
#include "judge/symmetry.h"
#include "train/checkpoint.h"
#include "train/live_edit.h"

namespace pilotage {
namespace {

Policies startPolicy(const RunFolder& folder) {
  return fs::exists(folder.startPolicy()) ? PolicyFile::read(folder.startPolicy()).policies : Policies();
}

Demonstrations demonstrationsIn(const RunFolder& folder) {
  return fs::exists(folder.demonstrations()) ? readDemonstrations(folder.demonstrations()) : Demonstrations();
}

void refuseToOverwrite(const RunFolder& folder) {
  if (folder.holdsRun()) {
    throw InputError(
        fmt::format("{} already holds a run; resume it, or choose another folder", folder.path().string()));
  }
  for (const fs::path& file : folder.ownFiles()) {
    if (fs::exists(file))
      throw InputError(fmt::format("a run would overwrite {}; choose another folder", file.string()));
  }
}

/// The policies', which stay as they are for the whole run.
std::vector<Spaces> spacesOf(const Archive& checkpoint, const Scenario& scenario) {
  if (checkpoint.texts.contains("spaces")) return parseSpaces(checkpoint.text("spaces"));
  // Format 1 does not hold them. Its runs took the first stage's, and put no bound on a distance.
  Spaces first = scenario.stages[0]->groups[0].spaces;
  for (size_t i = 0; i < first.segments.size(); ++i)
    first.segments[i].reach = scenario.stage()->groups[0].spaces.segments[i].reach;
  return {first};
}

Scales scalesOf(const Policies& start, const Recipe& recipe, Workers& workers) {
  if (!start.empty()) requireFit(start, *recipe.scenario.stage());
  Scales scales = surveyScales(recipe, workers);
  for (size_t group = 0; group < start.size(); ++group) {
    scales.spaces[group] = spacesForTrainingOn(*start[group], scales.spaces[group]);
    if (!recipe.algorithm.settings.rewardUnit)
      scales.rewardUnits[group] = unitForGoingOn(start[group]->rewardUnit, scales.rewardUnits[group]);
  }
  return scales;
}

/// A run of 0.2.0 has only `scenario.yaml`, which may have been changed since. Its last policy has the true one.
void keepStartScenario(const RunFolder& folder) {
  const RunScenario scenario(folder.path());
  if (fs::exists(scenario.startFile())) return;
  const bool edited = std::ranges::any_of(readJournal(folder.journalFile()), &JournalEntry::isEdit);
  makeFolder(folder.milestones());
  writeFile(scenario.startFile(), edited || !fs::exists(folder.lastPolicy())
                                      ? readFile(folder.scenarioFile())
                                      : PolicyFile::read(folder.lastPolicy()).scenario);
  if (edited) scenario.show();
}

/// The document, with the settings that say where `other` ends.
Node withEndOf(const Node& other, Node document) {
  for (const char* path : {"training.steps", "training.stop"})
    document = withValue(document, path, *other.findPath(path));
  return document;
}

}  // namespace

Run::Start Run::Start::repeating(const RunFolder& folder) {
  if (!folder.holdsRun()) return {};
  Start start{0, startPolicy(folder), readJournal(folder.journalFile())};
  std::erase_if(start.script, [](const JournalEntry& entry) { return !entry.byHand; });
  start.demonstrations = demonstrationsIn(folder);
  const int64_t steps = folder.readStatus().steps;
  std::ranges::copy_if(readJournal(folder.scriptFile()), std::back_inserter(start.script),
                       [&](const JournalEntry& entry) { return entry.step >= steps; });
  return start;
}

Run::Run(RunFolder folder, int threads, std::string device)
    : folder_(std::move(folder)),
      lock_(folder_.path()),
      scenario_(folder_.path()),
      log_(folder_),
      device_(std::move(device)),
      workers_(threads) {}

std::unique_ptr<Run> Run::start(Recipe recipe, const RunFolder& folder, const Start& options) {
  checkDevice(options.device);
  const Problems uneven = asymmetries(recipe);
  if (hasErrors(uneven)) throw ScenarioError(uneven);
  const int threads = options.threads > 0 ? options.threads : recipe.algorithm.helpfulThreads(availableCores());
  Demonstrations demonstrations = options.demonstrations;
  if (demonstrations.empty() && !recipe.algorithm.settings.teacher.source.empty()) {
    Workers workers(threads);
    demonstrations = episodesOfTeacher(recipe, workers);
  }
  makeFolder(folder.path());
  std::unique_ptr<Run> run(new Run(folder, threads, options.device));
  refuseToOverwrite(folder);
  for (const Problem& warning : uneven) run->notices_.push_back(warning.describe());
  for (const Problem& warning : Contract::checkFrozenDrivers(recipe.scenario))
    run->notices_.push_back(warning.describe());
  run->firstRecipe_ = std::move(recipe);
  run->makeTrainer(options.policies, nullptr);
  const bool taught = !run->recipe().algorithm.settings.teacher.source.empty();

  if (taught) run->teach(demonstrations, true, !options.policies.empty());
  fs::create_directory(folder.milestones());
  if (taught) writeDemonstrations(folder.demonstrations(), demonstrations);
  if (!options.policies.empty()) PolicyFile{options.policies, run->scenarioText_, 0}.write(folder.startPolicy());
  if (!options.script.empty()) writeJournal(folder.scriptFile(), options.script);
  run->script_ = options.script;
  writeFile(run->scenario_.startFile(), run->scenarioText_);
  writeFile(folder.scenarioFile(), run->scenarioText_);
  folder.writeStatus(run->status());
  run->begin(!options.policies.empty() || taught);
  return run;
}

std::unique_ptr<Run> Run::resume(const RunFolder& folder, const Resume& options) {
  const RunStatus status = folder.readStatus();
  const int threads = options.threads > 0 ? options.threads : std::min(status.threads, availableCores());
  const bool stillThere = status.device != kCpu && std::ranges::count(availableDevices(), status.device) > 0;
  const std::string device = !options.device.empty() ? options.device : stillThere ? status.device : kCpu;
  checkDevice(device);
  std::unique_ptr<Run> run(new Run(folder, threads, device));
  if (status.steps > 0 && !fs::exists(folder.checkpointFile()) && !fs::exists(folder.earlierCheckpoint())) {
    throw InputError(fmt::format("{} is missing, so the run cannot go on; 'pilotage train {}' repeats it",
                                 folder.checkpointFile().string(), folder.path().string()));
  }
  keepStartScenario(folder);
  const std::optional<Node> handEdit = run->scenario_.handEdit();
  const Node start = run->scenario_.start();
  Node ended = start;
  if (handEdit) ended = withEndOf(Recipe::compile(*handEdit).scenario.resolved, start);
  if (options.steps > 0 && options.steps <= status.steps)
    run->notices_.push_back(fmt::format("The run has {} steps already, so it trains no further.", status.steps));
  if (options.steps > (status.finished() ? status.steps : 0))
    ended =
        withOverrides(ended, {fmt::format("training.steps={}", options.steps), "training.stop.by_itself=false"});
  run->firstRecipe_ = Recipe::compile(ended);
  if (run->firstRecipe_.plan.steps < status.steps && ended != start)
    run->firstRecipe_ = Recipe::compile(withOverrides(ended, {fmt::format("training.steps={}", status.steps)}));
  run->restore();
  if (handEdit) run->takeHandEdit(*handEdit);
  if (ended != start) writeFile(run->scenario_.startFile(), run->firstRecipe_.resolvedText());
  if (run->handEdit_.empty() && run->scenario_.handEdit()) run->scenario_.show();
  folder.writeStatus(run->status());
  return run;
}

void Run::makeTrainer(const Policies& start, const Archive* checkpoint) {
  const Scenario& scenario = firstRecipe_.scenario;
  // A checkpoint brings its units of reward when it is loaded.
  const Scales scales = checkpoint != nullptr
                            ? Scales{spacesOf(*checkpoint, scenario), std::vector(scenario.spaces().size(), 1.0)}
                            : scalesOf(start, firstRecipe_, workers_);
  trainer_.reset();  // two replays may not fit the memory
  trainer_ = std::make_unique<Trainer>(firstRecipe_, workers_, device_, scales);
  trainer_->learners().startFrom(start);
  scenarioText_ = firstRecipe_.resolvedText();
}

void Run::teach(Demonstrations demonstrations, bool begins, bool fromPolicy) {
  const auto offered = std::ssize(demonstrations);
  const Lessons lessons = trainer_->keep(std::move(demonstrations));
  if (!begins) return;
  if (lessons.episodes == 0)
    throw InputError("none of the teacher's episodes can be used: " +
                     (offered > 0 ? lessons.fault : "there are none"));
  notices_.push_back(fmt::format("It learns from {} episodes of the teacher's, of which {} succeed.",
                                 lessons.episodes, lessons.successes));
  if (lessons.episodes < offered)
    notices_.back() += fmt::format(" {} more are left out: {}.", offered - lessons.episodes, lessons.fault);
  const bool onlyFails =
      lessons.successes == 0 && std::ranges::any_of(recipe().scenario.stage()->task.outcomes, &Outcome::success);
  if (onlyFails) notices_.back() += " A teacher that never succeeds is not imitated, and will hardly help.";
  if (!fromPolicy && !onlyFails) trainer_->learners().imitate(lessons.byGroup);
}

std::vector<std::string> Run::choices() const {
  std::vector<std::string> all = firstRecipe_.choices();
  std::ranges::copy(measuredSettings(recipe(), trainer_->learners().snapshot()), std::back_inserter(all));
  return all;
}

void Run::begin(bool fromPolicy) {
  writeJournal(folder_.journalFile(), {});
  log_.restart(trainer_->columns(), -1);
  if (fromPolicy) {
    const Policies given = startPolicy(folder_);
    const Policies start = given.empty() ? policies() : given;
    trainer_->contend(start);
    PolicyFile{start, scenarioText_, 0}.write(folder_.bestPolicy());
    log_.append(trainer_->rowOfBest());
  }
  checkpoint();
}

void Run::restore() {
  std::optional<Archive> checkpoint = readCheckpoint(folder_, notices_);
  const Policies start = startPolicy(folder_);
  makeTrainer(start, checkpoint ? &*checkpoint : nullptr);
  script_ = readJournal(folder_.scriptFile());
  const bool taught = fs::exists(folder_.demonstrations());
  if (taught) teach(demonstrationsIn(folder_), !checkpoint, !start.empty());
  if (!checkpoint) return begin(taught || !start.empty());

  journal_ = readJournal(folder_.journalFile());
  const size_t scripted = script_.size();
  try {
    load(*checkpoint);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} does not match the run's other files: {}", folder_.checkpointFile().string(),
                                 error.what()));
  }
  if (script_.size() > scripted) writeJournal(folder_.scriptFile(), script_);
  writeJournal(folder_.journalFile(), journal_);
  log_.restart(trainer_->columns(), trainer_->steps());
}

void Run::load(Archive& checkpoint) {
  const StateIo io(checkpoint, StateIo::Direction::Load);
  uint64_t entries = 0;
  io.value("journal_entries", entries);
  io.value("seconds", seconds_);
  if (journal_.size() < entries) throw InputError("entries are missing from the journal");
  // What the user did after the checkpoint is done again at the same steps.
  const Journal scripted = script_;
  for (const JournalEntry& later : std::span(journal_).subspan(entries)) {
    if (later.byHand && std::ranges::count(scripted, later.step, &JournalEntry::step) == 0)
      script_.push_back(later);
  }
  journal_.resize(entries);
  for (const JournalEntry& entry : journal_) {
    if (entry.isEdit()) trainer_->recallEdit(entry.scenario);
  }
  trainer_->persist(io);
  scenarioText_ = recipe().resolvedText();
  secondsAtCheckpoint_ = seconds_;
  stepsAtCheckpoint_ = trainer_->steps();
}

void Run::takeHandEdit(const Node& edited) {
  const Recipe wanted = Recipe::compile(withEndOf(recipe().scenario.resolved, edited));
  if (wanted.scenario.resolved == recipe().scenario.resolved) return;
  try {
    if (const std::string reason = recipe().whyNotLive(wanted); !reason.empty()) throw InputError(reason);
    if (wanted.plan.seed != recipe().plan.seed) throw InputError("the seed differs");
    if (finished()) throw InputError("it has no steps left, unless --steps gives it more");
    tryEdit(*trainer_, wanted.resolvedText());
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format(
        "{}, and the run cannot go on with that: {}. Take the change back, or start a new run from the file.",
        scenario_.describe(edited), causeOf(error)));
  }
  handEdit_ = {{.event = JournalEntry::Event::Edit, .scenario = wanted.resolvedText()}};
  notices_.push_back(scenario_.describe(edited) + ". The run goes on with that, and picks its best policy afresh.");
}

}  // namespace pilotage
