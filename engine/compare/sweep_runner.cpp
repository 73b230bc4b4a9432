#include "compare/sweep_runner.h"

#include <fmt/format.h>
#include <sys/prctl.h>

#include <QProcess>
#include <csignal>

#include "base/machine.h"
#include "base/workers.h"

namespace pilotage {

std::vector<std::string> taskArguments(const fs::path& sweep, const std::string& device) {
  std::vector<std::string> arguments{"sweep-task", fs::absolute(sweep)};
  if (!device.empty()) arguments.insert(arguments.end(), {"--device", device});
  return arguments;
}

SweepRunner::SweepRunner(Sweep sweep, fs::path program, std::string device, int jobs)
    : sweep_(std::move(sweep)),
      lock_(sweep_.folder()),
      program_(std::move(program)),
      device_(std::move(device)),
      jobs_(jobs > 0 ? jobs : availableCores()) {
  for (const int task : sweep_.missing()) waiting_.push_back(task);
  done_ = sweep_.tasks() - static_cast<int>(waiting_.size());
}

SweepRunner::~SweepRunner() {
  stop();
  for (const auto& entry : running_) entry.second->waitForFinished(-1);
}

void SweepRunner::start(int task) {
  // The last task shares with no other for long, and a thread that finds no free core costs little.
  const size_t sharing = waiting_.empty() ? 1 : std::min(jobs_, waiting_.size() + running_.size() + 1);
  QStringList arguments;
  for (const std::string& argument : taskArguments(sweep_.folder(), device_))
    arguments << QString::fromStdString(argument);
  arguments << QString::number(task) << "--threads"
            << QString::number(std::max<size_t>(1, availableCores() / sharing));
  QProcess& process = *(running_[task] = std::make_unique<QProcess>());
  process.setStandardOutputFile(QProcess::nullDevice());
  process.setChildProcessModifier([] { ::prctl(PR_SET_PDEATHSIG, SIGTERM); });
  process.start(QString::fromStdString(program_), arguments);
  process.waitForStarted(-1);
}

void SweepRunner::collect(int task, QProcess& process) {
  if (sweep_.done(task)) {
    ++done_;
  } else if (!stopped_) {
    ++failed_;
    const QString said = QString::fromUtf8(process.readAllStandardError()).trimmed();
    const bool crashed = process.exitStatus() == QProcess::CrashExit;
    if (sweep_.failure(task).empty()) {
      sweep_.noteFailure(task, crashed ? fmt::format("its process was ended by signal {}", process.exitCode())
                                       : (said.isEmpty() ? process.errorString() : said).toStdString());
    }
  }
}

bool SweepRunner::poll() {
  for (auto entry = running_.begin(); entry != running_.end();) {
    QProcess& process = *entry->second;
    if (process.state() != QProcess::NotRunning && !process.waitForFinished(0)) {
      ++entry;
      continue;
    }
    collect(entry->first, process);
    entry = running_.erase(entry);
  }
  while (!waiting_.empty() && running_.size() < jobs_) {
    const int task = waiting_.front();
    waiting_.pop_front();
    start(task);
  }
  return !running_.empty();
}

void SweepRunner::stop() {
  stopped_ = true;
  waiting_.clear();
  for (const auto& entry : running_) entry.second->terminate();
}

}  // namespace pilotage
