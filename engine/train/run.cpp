#include "train/run.h"

#include <fmt/format.h>

#include "formats/policy_file.h"
#include "formats/safetensors.h"

namespace pilotage {
namespace {

constexpr FileKind kCheckpoint{"checkpoint", 1};
constexpr double kSecondsBetweenCheckpoints = 30;

std::shared_ptr<const Policy> startPolicy(const RunFolder& folder) {
  return fs::exists(folder.startPolicy()) ? PolicyFile::read(folder.startPolicy()).policy : nullptr;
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

}  // namespace

Run::Start Run::Start::repeating(const RunFolder& folder) {
  if (!folder.holdsRun()) return {};
  Start start{0, startPolicy(folder), readJournal(folder.journalFile())};
  std::erase_if(start.script, [](const JournalEntry& entry) { return !entry.byHand; });
  const int64_t steps = folder.readStatus().steps;
  std::ranges::copy_if(readJournal(folder.scriptFile()), std::back_inserter(start.script),
                       [&](const JournalEntry& entry) { return entry.step >= steps; });
  return start;
}

Run::Run(Recipe recipe, RunFolder folder, int threads, std::string device)
    : folder_(std::move(folder)),
      lock_(folder_.path()),
      log_(folder_),
      device_(std::move(device)),
      workers_(threads),
      trainer_(std::move(recipe), workers_, device_),
      scenarioText_(trainer_.recipe().resolvedText()) {}

std::unique_ptr<Run> Run::start(Recipe recipe, const RunFolder& folder, const Start& options) {
  checkDevice(options.device);
  makeFolder(folder.path());
  std::unique_ptr<Run> run(new Run(std::move(recipe), folder, options.threads, options.device));
  refuseToOverwrite(folder);
  if (options.policy) run->trainer_.learner().startFrom(*options.policy);
  fs::create_directory(folder.milestones());
  if (options.policy) run->writePolicy(folder.startPolicy());
  if (!options.script.empty()) writeJournal(folder.scriptFile(), options.script);
  writeFile(folder.scenarioFile(), run->scenarioText_);
  folder.writeStatus(run->status());
  run->restore();
  return run;
}

std::unique_ptr<Run> Run::resume(const RunFolder& folder, const Resume& options) {
  const RunStatus status = folder.readStatus();
  std::vector<std::string> overrides;
  if (options.steps > 0)
    overrides.push_back(fmt::format("training.steps={}", std::max(options.steps, status.steps)));
  const int threads = options.threads > 0 ? options.threads : std::min(status.threads, Workers::availableCores());
  const bool stillThere = status.device != kCpu && std::ranges::count(availableDevices(), status.device) > 0;
  const std::string device = !options.device.empty() ? options.device : stillThere ? status.device : kCpu;
  checkDevice(device);
  std::unique_ptr<Run> run(new Run(Recipe::load(folder.scenarioFile(), overrides), folder, threads, device));
  if (status.steps > 0 && !fs::exists(folder.checkpointFile()) && !fs::exists(folder.earlierCheckpoint())) {
    throw InputError(fmt::format("{} is missing, so the run cannot go on; 'pilotage train {}' repeats it",
                                 folder.checkpointFile().string(), folder.path().string()));
  }
  if (const auto policy = startPolicy(folder)) run->trainer_.learner().startFrom(*policy);
  const std::string original = run->scenarioText_;
  run->restore();
  if (options.steps > 0) writeFile(folder.scenarioFile(), original);
  folder.writeStatus(run->status());
  return run;
}

std::optional<Archive> Run::readCheckpoint() {
  const auto read = [](const fs::path& file) {
    return parseSafetensors(readFile(file), file.string(), kCheckpoint);
  };
  const bool hasEarlier = fs::exists(folder_.earlierCheckpoint());
  try {
    if (fs::exists(folder_.checkpointFile())) return read(folder_.checkpointFile());
  } catch (const DamagedFile& error) {
    if (!hasEarlier)
      throw InputError(
          fmt::format("{}; 'pilotage train {}' repeats the run", error.what(), folder_.path().string()));
    notice_ = fmt::format("{}. The run goes on from the checkpoint before it.", error.what());
    Archive earlier = read(folder_.earlierCheckpoint());
    fs::remove(folder_.checkpointFile());
    return earlier;
  }
  return hasEarlier ? std::optional(read(folder_.earlierCheckpoint())) : std::nullopt;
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
    if (entry.event == JournalEntry::Event::Edit) trainer_.recallEdit(entry.scenario);
  }
  trainer_.persist(io);
  scenarioText_ = recipe().resolvedText();
  secondsAtCheckpoint_ = seconds_;
  stepsAtCheckpoint_ = trainer_.steps();
}

void Run::restore() {
  script_ = readJournal(folder_.scriptFile());
  if (std::optional<Archive> checkpoint = readCheckpoint()) {
    journal_ = readJournal(folder_.journalFile());
    const size_t scripted = script_.size();
    try {
      load(*checkpoint);
    } catch (const std::exception& error) {
      throw InputError(fmt::format("{} does not match the run's other files: {}", folder_.checkpointFile().string(),
                                   error.what()));
    }
    if (script_.size() > scripted) writeJournal(folder_.scriptFile(), script_);
  }
  writeJournal(folder_.journalFile(), journal_);
  log_.restart(trainer_.columns(), trainer_.steps());
  checkpoint();
}

RoundReport Run::advance(Journal steering) {
  const Clock::time_point start = Clock::now();
  std::ranges::copy_if(script_, std::inserter(steering, steering.begin()), [&](const JournalEntry& entry) {
    return entry.step <= trainer_.steps() && entry.step > trainer_.steps() - recipe().algorithm.settings.worlds;
  });
  RoundReport report;
  try {
    report = trainer_.advance(seconds_, steering);
    keep(report);
    seconds_ += std::chrono::duration<double>(Clock::now() - start).count();
    if (finished() || !steering.empty() || seconds_ - secondsAtCheckpoint_ > kSecondsBetweenCheckpoints)
      checkpoint();
  } catch (const Diverged& error) {
    throw std::runtime_error(fmt::format("training stopped at step {}: {}. The checkpoint of step {} is kept.",
                                         trainer_.steps(), error.what(), stepsAtCheckpoint_));
  }
  return report;
}

fs::path Run::milestoneFile(const std::string& cause) const {
  fs::create_directory(folder_.milestones());
  return folder_.milestones() / fmt::format("step-{:010}{}.safetensors", trainer_.steps(), cause);
}

void Run::keep(const RoundReport& report) {
  if (report.edited) {
    // The best policy is chosen afresh under the new scenario, so the old one is kept apart.
    if (fs::exists(folder_.bestPolicy()))
      writeFile(milestoneFile("-best-before-edit"), readFile(folder_.bestPolicy()));
    scenarioText_ = recipe().resolvedText();
    log_.restart(trainer_.columns(), trainer_.steps());
  }
  if (report.row) log_.append(*report.row);
  if (!report.journal.empty()) {
    journal_.insert(journal_.end(), report.journal.begin(), report.journal.end());
    writeJournal(folder_.journalFile(), journal_);
  }
  if (report.newBest) writePolicy(folder_.bestPolicy());
  if (report.leftStage) writePolicy(milestoneFile(fmt::format("-end-of-stage-{}", *report.leftStage + 1)));
  if (report.milestone) writePolicy(milestoneFile(""));
}

void Run::writePolicy(const fs::path& file) {
  PolicyFile{policy(), scenarioText_, trainer_.steps()}.write(file);
}

void Run::checkpoint() {
  if (stepsAtCheckpoint_ == trainer_.steps()) return;
  writePolicy(folder_.lastPolicy());  // first, since it refuses weights that are not finite
  if (trainer_.best().successRate < 0) writePolicy(folder_.bestPolicy());
  log_.flush();
  Archive archive;
  const StateIo io(archive, StateIo::Direction::Save);
  uint64_t entries = journal_.size();
  io.value("journal_entries", entries);
  io.value("seconds", seconds_);
  trainer_.persist(io);
  if (fs::exists(folder_.checkpointFile())) fs::rename(folder_.checkpointFile(), folder_.earlierCheckpoint());
  writeSafetensors(folder_.checkpointFile(), archive, kCheckpoint);
  if (finished()) fs::remove(folder_.earlierCheckpoint());
  folder_.writeStatus(status());
  secondsAtCheckpoint_ = seconds_;
  stepsAtCheckpoint_ = trainer_.steps();
}

RunStatus Run::status() const {
  const Curriculum& curriculum = trainer_.curriculum();
  const Scenario& scenario = recipe().scenario;
  const bool rounds =
      recipe().algorithm.settings.precision == Precision::Bfloat16 && device_ == kCpu && hasBfloat16();
  return {scenario.name,
          recipe().plan.seed,
          workers_.threads(),
          trainer_.steps(),
          recipe().plan.steps,
          seconds_,
          curriculum.current(),
          scenario.stages[curriculum.current()]->name,
          trainer_.best().successRate,
          curriculum.progress(),
          curriculum.held(),
          device_,
          rounds ? "bfloat16" : "float32"};
}

}  // namespace pilotage
