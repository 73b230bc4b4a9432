#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pilotage {

/// Threads that share numbered tasks with their owner. Whoever is free takes the next task, so a busy or missing
/// core delays nothing. Tasks must be independent; results then never depend on the number of threads.
class Workers {
 public:
  using Task = std::function<void(int index)>;

  /// While it lives, and if `wanted`, the owner does the tasks of `run` itself.
  class Alone {
   public:
    Alone(Workers& workers, bool wanted) : workers_(workers) { workers_.alone_ = wanted; }
    Alone(const Alone&) = delete;
    ~Alone() { workers_.alone_ = false; }

   private:
    Workers& workers_;
  };

  /// `threads` counts the owner. 0 means every core that this process may use.
  explicit Workers(int threads);
  ~Workers();

  int threads() const { return static_cast<int>(helpers_.size()) + 1; }

  /// Runs task(0) to task(count - 1) and waits. Rethrows the error of the lowest index that failed.
  void run(int count, const Task& task);
  /// The same, while the owner does `meanwhile`, which may call `run`.
  void runBeside(int count, const Task& task, const std::function<void()>& meanwhile);

 private:
  struct alignas(64) Job {
    std::atomic<int> unclaimed{0};
    std::atomic<int> unfinished{0};
    const Task* task = nullptr;
    std::mutex errorMutex;
    std::exception_ptr error;
    int errorIndex = 0;
  };

  void post(Job& job, int count, const Task& task);
  static bool takeOne(Job& job);
  static std::exception_ptr complete(Job& job);
  void serve();

  Job urgent_;
  Job background_;
  std::atomic<int> epoch_{0};
  std::atomic<bool> closing_{false};
  alignas(64) bool alone_ = false;
  std::vector<std::jthread> helpers_;
};

}  // namespace pilotage
