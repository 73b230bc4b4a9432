#include "widgets/compare/sweep_queue.h"

#include <QCoreApplication>

#include "widgets/compare/report.h"

namespace pilotage {

SweepQueue::SweepQueue(QObject* parent) : QObject(parent) {
  timer_.setInterval(100);
  connect(&timer_, &QTimer::timeout, this, &SweepQueue::advance);
}

void SweepQueue::add(const fs::path& sweep, const std::string& device) {
  if (holds(sweep)) return;
  queue_.push_back({sweep, device});
  timer_.start();
  Q_EMIT changed();
}

bool SweepQueue::holds(const fs::path& sweep) const {
  return std::ranges::count(queue_, sweep, &Entry::sweep) > 0;
}

const SweepRunner* SweepQueue::runnerOf(const fs::path& sweep) const {
  return runner_ && queue_.front().sweep == sweep ? runner_.get() : nullptr;
}

void SweepQueue::stop(const fs::path& sweep) {
  if (runnerOf(sweep) != nullptr) return runner_->stop();
  std::erase_if(queue_, [&](const Entry& entry) { return entry.sweep == sweep; });
  Q_EMIT changed();
}

void SweepQueue::advance() {
  if (queue_.empty()) return timer_.stop();
  const Entry entry = queue_.front();
  try {
    const int ended = runner_ ? runner_->done() + runner_->failed() : -1;
    const fs::path program = QCoreApplication::applicationDirPath().toStdString() + "/pilotage";
    if (!runner_) runner_ = std::make_unique<SweepRunner>(Sweep::open(entry.sweep), program, entry.device, 0);
    if (runner_->poll()) {
      if (ended != runner_->done() + runner_->failed()) Q_EMIT changed();
      return;
    }
    const auto failures = Report::writeFor(entry.sweep, {}).failures;
    if (!failures.empty()) Q_EMIT failed(QString::fromStdString(failures[0].first + ": " + failures[0].second));
  } catch (const std::exception& error) {
    Q_EMIT failed(QString::fromUtf8(error.what()));
  }
  runner_.reset();
  queue_.pop_front();
  Q_EMIT changed();
}

}  // namespace pilotage
