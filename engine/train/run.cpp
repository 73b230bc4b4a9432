#include "train/run.h"

#include <fmt/format.h>

#include "base/machine.h"
#include "policy/policy_file.h"
#include "train/checkpoint.h"
#include "train/live_edit.h"

namespace pilotage {
namespace {

constexpr double kSecondsBetweenCheckpoints = 30;

std::string refusal(const std::runtime_error& error) {
  return fmt::format("The edit was refused, and the run goes on without it: {}.", causeOf(error));
}

}  // namespace

RoundReport Run::advance(Journal steering) {
  steering.insert(steering.begin(), handEdit_.begin(), handEdit_.end());
  handEdit_.clear();
  std::ranges::copy_if(script_, std::inserter(steering, steering.begin()), [&](const JournalEntry& entry) {
    return entry.step <= trainer_->steps() && entry.step > trainer_->steps() - recipe().algorithm.settings.worlds;
  });
  try {
    admitEdits(steering);
    return playRound(steering);
  } catch (const Diverged& error) {
    RunStatus kept = folder_.readStatus();
    kept.diverged = true;
    folder_.writeStatus(kept);
    throw std::runtime_error(fmt::format("training stopped at step {}: {}. The checkpoint of step {} is kept.",
                                         trainer_->steps(), error.what(), stepsAtCheckpoint_));
  }
}

void Run::admitEdits(Journal& steering) {
  std::erase_if(steering, [this](const JournalEntry& entry) {
    if (!entry.isEdit() || entry.isUndo()) return false;
    try {
      for (const Problem& warning : tryEdit(*trainer_, entry.scenario))
        notices_.push_back(fmt::format("{}: {}.", warning.path, warning.message));
      return false;
    } catch (const std::runtime_error& error) {
      notices_.push_back(refusal(error));
      return true;
    }
  });
  if (std::ranges::any_of(steering, &JournalEntry::isEdit)) checkpoint();  // to come back to
}

RoundReport Run::playRound(const Journal& steering) {
  const Clock::time_point start = Clock::now();
  RoundReport report;
  try {
    report = trainer_->advance(seconds_, steering);
    // The best policy is chosen afresh under the new scenario, between the one so far and the present one.
    if (report.edited)
      report.newBest =
          !trainer_->contend(PolicyFile::read(folder_.bestPolicy()).policies) || trainer_->contend(policies());
  } catch (const std::runtime_error& failure) {
    const std::optional<Journal> instead = remedy(steering, failure);
    if (!instead) throw;
    restore();
    report = playRound(*instead);
    report.edited = true;
    return report;
  }
  keep(report);
  seconds_ += std::chrono::duration<double>(Clock::now() - start).count();
  if (finished() || !steering.empty() || seconds_ - secondsAtCheckpoint_ > kSecondsBetweenCheckpoints) checkpoint();
  return report;
}

std::optional<Journal> Run::remedy(Journal steering, const std::runtime_error& failure) {
  if (std::ranges::any_of(steering, &JournalEntry::isUndo)) return std::nullopt;
  if (std::erase_if(steering, std::mem_fn(&JournalEntry::isEdit)) > 0) {
    notices_.push_back(refusal(failure));
    return steering;
  }
  const Journal edits = standingEdits(journal_);
  if (edits.empty()) return std::nullopt;
  // Learning can diverge of itself, so an edit is blamed for that only while it is fresh.
  const bool fresh = stepsAtCheckpoint_ <= edits.back().step + recipe().algorithm.settings.worlds;
  if (dynamic_cast<const Diverged*>(&failure) != nullptr && !fresh) return std::nullopt;
  steering.insert(steering.begin(),
                  {.event = JournalEntry::Event::Edit,
                   .scenario = edits.size() > 1 ? edits.end()[-2].scenario : firstRecipe_.resolvedText(),
                   .fault = causeOf(failure)});
  notices_.push_back(fmt::format("The edit of step {} was taken back, and the run goes on from step {}: {}.",
                                 edits.back().step, stepsAtCheckpoint_, causeOf(failure)));
  return steering;
}

fs::path Run::milestoneFile(const std::string& cause) const {
  fs::create_directory(folder_.milestones());
  return folder_.milestones() / fmt::format("step-{:010}{}.safetensors", trainer_->steps(), cause);
}

void Run::keep(const RoundReport& report) {
  if (report.edited) {
    scenarioText_ = recipe().resolvedText();
    log_.restart(trainer_->columns(), trainer_->steps());
    const PolicyFile former = PolicyFile::read(folder_.bestPolicy());
    former.write(milestoneFile("-best-before-edit"));
    if (!report.newBest) PolicyFile{former.policies, scenarioText_, former.steps}.write(folder_.bestPolicy());
  }
  if (report.row) log_.append(*report.row);
  if (!report.journal.empty()) {
    journal_.insert(journal_.end(), report.journal.begin(), report.journal.end());
    writeJournal(folder_.journalFile(), journal_);
  }
  if (report.edited) scenario_.show();
  if (report.newBest) writePolicy(folder_.bestPolicy());
  if (report.leftStage) writePolicy(milestoneFile(fmt::format("-end-of-stage-{}", *report.leftStage + 1)));
  if (report.milestone) writePolicy(milestoneFile(""));
}

void Run::writePolicy(const fs::path& file) {
  PolicyFile{policies(), scenarioText_, trainer_->steps()}.write(file);
}

void Run::checkpoint() {
  if (stepsAtCheckpoint_ == trainer_->steps()) return;
  writePolicy(folder_.lastPolicy());  // first, since it refuses weights that are not finite
  if (trainer_->best().successRate < 0) writePolicy(folder_.bestPolicy());
  log_.flush();
  Archive archive;
  archive.texts["spaces"] = spacesText(trainer_->learners().spaces());
  const StateIo io(archive, StateIo::Direction::Save);
  uint64_t entries = journal_.size();
  io.value("journal_entries", entries);
  io.value("seconds", seconds_);
  trainer_->persist(io);
  writeCheckpoint(folder_, archive, finished());
  folder_.writeStatus(status());
  secondsAtCheckpoint_ = seconds_;
  stepsAtCheckpoint_ = trainer_->steps();
}

RunStatus Run::status() const {
  const Curriculum& curriculum = trainer_->curriculum();
  const Scenario& scenario = recipe().scenario;
  const bool rounds =
      recipe().algorithm.settings.precision == Precision::Bfloat16 && device_ == kCpu && hasBfloat16();
  return {scenario.name,
          recipe().plan.seed,
          workers_.threads(),
          trainer_->steps(),
          recipe().plan.steps,
          seconds_,
          curriculum.current(),
          scenario.stages[curriculum.current()]->name,
          trainer_->best().successRate,
          curriculum.progress(),
          curriculum.held(),
          device_,
          rounds ? "bfloat16" : "float32",
          false,
          trainer_->ending(),
          recipe().plan.stopsByItself,
          trainer_->learners().haveLearned()};
}

}  // namespace pilotage
