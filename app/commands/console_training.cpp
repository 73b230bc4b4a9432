#include "commands/console_training.h"

#include <fmt/format.h>
#include <unistd.h>

#include "coach/coach.h"
#include "window/stop_signals.h"

namespace pilotage {
namespace {

class ProgressBar {
 public:
  ~ProgressBar() {
    if (shown_) std::fputs("\r\033[K", stderr);
  }

  void update(const Run& run) {
    const auto now = std::chrono::steady_clock::now();
    if (!shown_ || now - drawn_ < std::chrono::milliseconds(100)) return;
    drawn_ = now;
    const RunStatus status = run.status();
    if (status.stopsByItself) return showOpenEnded(status);
    const double done = std::min(1.0, static_cast<double>(status.steps) / static_cast<double>(status.plannedSteps));
    const StageProgress& stage = status.stages[status.stage];
    const int filled = static_cast<int>(done * kWidth);
    // Line wrapping is off meanwhile, or a narrow terminal would scroll.
    fmt::print(stderr, "\r\033[?7l{:█<{}}{:░<{}} {:3.0f}%  {:.0f} steps/s  {:.0f} s left  {}{}\033[K\033[?7h", "",
               filled, "", kWidth - filled, 100 * done, static_cast<double>(status.steps) / status.seconds,
               status.seconds * (1 - done) / done, status.stageName,
               stage.episodes > 0 ? fmt::format(": {:.0f}%", 100 * stage.successRate) : "");
  }

 private:
  static void showOpenEnded(const RunStatus& status) {
    fmt::print(
        stderr, "\r\033[?7l{} steps  {:.0f} steps/s  {}{}\033[K\033[?7h", status.steps,
        static_cast<double>(status.steps) / status.seconds, status.stageName,
        status.bestSuccessRate < 0 ? "" : fmt::format("  best validation {:.0f}%", 100 * status.bestSuccessRate));
  }

  static constexpr int kWidth = 20;

  bool shown_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point drawn_;
};

void printNotices(Run& run) {
  for (const std::string& notice : run.takeNotices())
    fmt::print(stderr, "{}{}\n", isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "", notice);
}

std::string summarise(const RunStatus& status, const std::string& folder) {
  std::string text =
      fmt::format("{} {} steps in {:.1f} s, in stage {}.\n", status.finished() ? "Trained" : "Stopped after",
                  status.steps, status.seconds, status.stageName);
  if (const std::string why = status.whyItEnded(); !why.empty()) text += why + "\n";
  if (status.bestSuccessRate >= 0)
    text += fmt::format("Best success in validation: {:.1f}%.\n", 100 * status.bestSuccessRate);
  if (status.finished() && status.bestSuccessRate < kLearned)
    text += fmt::format("Find out why: pilotage diagnose {}\n", shellWord(folder));
  return text + fmt::format("{}: pilotage {} {}", status.finished() ? "Test it" : "Go on",
                            status.finished() ? "eval" : "resume", shellWord(folder));
}

}  // namespace

void trainOnConsole(const CLI::App& command, Run& run) {
  printNotices(run);
  for (ProgressBar bar; !run.finished() && !stopRequested(); bar.update(run)) {
    run.advance();
    printNotices(run);
  }
  run.checkpoint();
  const RunStatus status = run.status();
  const std::string folder = run.folder().path().string();
  printResult(command,
              {{"run", folder},
               {"steps", status.steps},
               {"seconds", status.seconds},
               {"stage", status.stageName},
               {"finished", status.finished()},
               {"ending", nameOf(status.ending)},
               {"has_learned", status.hasLearned},
               {"best_success_rate", status.bestSuccessRate},
               {"message", status.whyItEnded()},
               {"chosen", run.choices()}},
              summarise(status, folder));
}

}  // namespace pilotage
