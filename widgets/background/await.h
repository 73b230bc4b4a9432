#pragma once

#include <QCoreApplication>
#include <future>

namespace pilotage {

/// Returns or throws what `work` does, which runs on another thread. Meanwhile the window goes on drawing, and the
/// user's input waits. For what the user has asked for and must wait for, such as compiling a scenario.
template <class Work>
auto awaitInBackground(Work work) {
  auto result = std::async(std::launch::async, std::move(work));
  while (result.wait_for(std::chrono::milliseconds(16)) != std::future_status::ready)
    QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
  return result.get();
}

}  // namespace pilotage
