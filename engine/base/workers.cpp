#include "base/workers.h"

#include <chrono>
#include <utility>

#include "base/machine.h"

namespace pilotage {
namespace {

// Jobs follow each other within microseconds while training, far sooner than a sleeping thread wakes.
constexpr std::chrono::microseconds kSpinTime{400};

/// Looks for a few microseconds, and then gives way to any other thread that needs the core.
template <class Condition>
bool soon(Condition holds) {
  for (int look = 0; look < 100; ++look) {
    if (holds()) return true;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
  std::this_thread::yield();
  return false;
}

}  // namespace

Workers::Workers(int threads) {
  for (int i = 1; i < (threads > 0 ? threads : availableCores()); ++i) helpers_.emplace_back([this] { serve(); });
}

Workers::~Workers() {
  closing_ = true;
  ++epoch_;
  epoch_.notify_all();
}

void Workers::run(int count, const Task& task) {
  if (count == 1 || alone_ || helpers_.empty()) {
    for (int index = 0; index < count; ++index) task(index);
    return;
  }
  post(urgent_, count, task);
  if (const auto error = complete(urgent_)) std::rethrow_exception(error);
}

void Workers::runBeside(int count, const Task& task, const std::function<void()>& meanwhile) {
  post(background_, count, task);
  try {
    meanwhile();
  } catch (...) {
    complete(background_);
    throw;
  }
  if (const auto error = complete(background_)) std::rethrow_exception(error);
}

void Workers::post(Job& job, int count, const Task& task) {
  job.task = &task;
  job.unfinished = count;
  job.unclaimed = count;
  ++epoch_;
  epoch_.notify_all();
}

bool Workers::takeOne(Job& job) {
  int left = job.unclaimed;
  while (left > 0 && !job.unclaimed.compare_exchange_weak(left, left - 1)) {
  }
  if (left == 0) return false;
  const int index = left - 1;
  try {
    (*job.task)(index);
  } catch (...) {
    const std::scoped_lock lock(job.errorMutex);
    if (!job.error || index < job.errorIndex) {
      job.error = std::current_exception();
      job.errorIndex = index;
    }
  }
  --job.unfinished;
  return true;
}

std::exception_ptr Workers::complete(Job& job) {
  while (takeOne(job)) {
  }
  while (!soon([&] { return job.unfinished == 0; })) {
  }
  return std::exchange(job.error, nullptr);
}

void Workers::serve() {
  for (int seen = epoch_; !closing_; seen = epoch_) {
    while (takeOne(urgent_) || takeOne(background_)) {
    }
    const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
    while (!soon([&] { return epoch_ != seen; }) && std::chrono::steady_clock::now() < deadline) {
    }
    epoch_.wait(seen);
  }
}

}  // namespace pilotage
