#include "train/run.h"

#include <fmt/format.h>

#include "formats/policy_file.h"
#include "formats/safetensors.h"

namespace pilotage {
namespace {

constexpr FileKind kCheckpoint{"checkpoint", 1};
constexpr double kSecondsBetweenCheckpoints = 30;

fs::path startPolicyFile(const RunFolder& folder) {
  return folder.milestones() / "start.safetensors";
}

void refuseToOverwrite(const RunFolder& folder) {
  if (folder.holdsRun()) {
    throw InputError(
        fmt::format("{} already holds a run; resume it, or choose another folder", folder.path().string()));
  }
  for (const fs::path& file :
       {folder.scenarioFile(), folder.metricsFile(), folder.journalFile(), folder.statusFile(),
        folder.checkpointFile(), folder.bestPolicy(), folder.lastPolicy(), folder.milestones()}) {
    if (fs::exists(file))
      throw InputError(fmt::format("a run would overwrite {}; choose another folder", file.string()));
  }
}

void append(const fs::path& file, const std::string& line, uint64_t& bytes) {
  appendToFile(file, line);
  bytes += line.size();
}

/// Returns the size that the file is left with.
uint64_t cutBack(const fs::path& file, uint64_t bytes) {
  appendToFile(file, "");
  fs::resize_file(file, std::min<uint64_t>(bytes, fs::file_size(file)));
  return fs::file_size(file);
}

}  // namespace

Run::Run(Recipe recipe, RunFolder folder, int threads)
    : folder_(std::move(folder)),
      lock_(folder_.path()),
      recipe_(std::move(recipe)),
      scenarioText_(recipe_.resolvedText()),
      workers_(threads),
      trainer_(recipe_, workers_) {}

std::unique_ptr<Run> Run::start(Recipe recipe, const RunFolder& folder, const Start& options) {
  std::error_code error;
  fs::create_directories(folder.path(), error);
  if (error)
    throw InputError(fmt::format("cannot make the folder {}: {}", folder.path().string(), error.message()));
  std::unique_ptr<Run> run(new Run(std::move(recipe), folder, options.threads));
  refuseToOverwrite(folder);
  if (options.policy) run->trainer_.learner().startFrom(*options.policy);
  fs::create_directory(folder.milestones());
  if (options.policy) run->writePolicy(startPolicyFile(folder));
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
  std::unique_ptr<Run> run(new Run(Recipe::load(folder.scenarioFile(), overrides), folder, threads));
  if (status.steps > 0 && !fs::exists(folder.checkpointFile())) {
    throw InputError(fmt::format("{} is missing, so the run cannot go on; 'pilotage train {}' repeats it",
                                 folder.checkpointFile().string(), folder.path().string()));
  }
  if (const auto policy = startPolicy(folder)) run->trainer_.learner().startFrom(*policy);
  run->restore();
  if (options.steps > 0) writeFile(folder.scenarioFile(), run->scenarioText_);
  folder.writeStatus(run->status());
  return run;
}

std::shared_ptr<const Policy> Run::startPolicy(const RunFolder& folder) {
  return fs::exists(startPolicyFile(folder)) ? PolicyFile::read(startPolicyFile(folder)).policy : nullptr;
}

void Run::persist(const StateIo& io) {
  io.value("seconds", seconds_);
  io.value("metrics_bytes", metricsBytes_);
  io.value("journal_bytes", journalBytes_);
  trainer_.persist(io);
}

void Run::restore() {
  if (const fs::path file = folder_.checkpointFile(); fs::exists(file)) {
    Archive archive = parseSafetensors(readFile(file), file.string(), kCheckpoint);
    try {
      persist(StateIo(archive, StateIo::Direction::Load));
    } catch (const std::exception& error) {
      throw InputError(fmt::format("{} does not match the run's scenario.yaml: {}", file.string(), error.what()));
    }
    secondsAtCheckpoint_ = seconds_;
    stepsAtCheckpoint_ = trainer_.steps();
  }
  metricsBytes_ = cutBack(folder_.metricsFile(), metricsBytes_);
  journalBytes_ = cutBack(folder_.journalFile(), journalBytes_);
  if (metricsBytes_ == 0) append(folder_.metricsFile(), MetricTable::headerLine(columns()), metricsBytes_);
  checkpoint();
}

RoundReport Run::advance() {
  const Clock::time_point start = Clock::now();
  RoundReport report;
  try {
    report = trainer_.advance(seconds_);
    keep(report);
    seconds_ += std::chrono::duration<double>(Clock::now() - start).count();
    if (finished() || seconds_ - secondsAtCheckpoint_ > kSecondsBetweenCheckpoints) checkpoint();
  } catch (const Diverged& error) {
    throw std::runtime_error(fmt::format("training stopped at step {}: {}. The checkpoint of step {} is kept.",
                                         trainer_.steps(), error.what(), stepsAtCheckpoint_));
  }
  return report;
}

std::optional<JournalEntry> Run::journalEntry(const RoundReport& report) const {
  if (!report.leftStage) return std::nullopt;
  const int stage = trainer_.curriculum().current();
  return {
      {trainer_.steps(), stage > *report.leftStage ? "promote" : "demote", recipe_.scenario.stages[stage]->name}};
}

void Run::keep(const RoundReport& report) {
  if (report.row) append(folder_.metricsFile(), MetricTable::rowLine(*report.row), metricsBytes_);
  if (const auto entry = journalEntry(report)) append(folder_.journalFile(), entry->toLine(), journalBytes_);
  if (report.newBest) writePolicy(folder_.bestPolicy());
  if (!report.milestone && !report.leftStage) return;
  const std::string cause = report.leftStage ? fmt::format("-end-of-stage-{}", *report.leftStage + 1) : "";
  fs::create_directory(folder_.milestones());
  writePolicy(folder_.milestones() / fmt::format("step-{:010}{}.safetensors", trainer_.steps(), cause));
}

void Run::writePolicy(const fs::path& file) {
  PolicyFile{policy(), scenarioText_, trainer_.steps()}.write(file);
}

void Run::checkpoint() {
  if (stepsAtCheckpoint_ == trainer_.steps()) return;
  writePolicy(folder_.lastPolicy());  // first, since it refuses weights that are not finite
  if (trainer_.best().successRate < 0) writePolicy(folder_.bestPolicy());
  Archive archive;
  persist(StateIo(archive, StateIo::Direction::Save));
  writeSafetensors(folder_.checkpointFile(), archive, kCheckpoint);
  folder_.writeStatus(status());
  secondsAtCheckpoint_ = seconds_;
  stepsAtCheckpoint_ = trainer_.steps();
}

RunStatus Run::status() const {
  const Curriculum& curriculum = trainer_.curriculum();
  return {recipe_.scenario.name,       recipe_.plan.seed,
          workers_.threads(),          trainer_.steps(),
          recipe_.plan.steps,          seconds_,
          curriculum.current(),        recipe_.scenario.stages[curriculum.current()]->name,
          trainer_.best().successRate, curriculum.progress()};
}

}  // namespace pilotage
