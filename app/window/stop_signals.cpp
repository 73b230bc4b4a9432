#include "window/stop_signals.h"

#include <atomic>
#include <csignal>

namespace pilotage {
namespace {

std::atomic<bool> requested{false};

}  // namespace

void catchStopSignals() {
  std::signal(SIGINT, [](int) { requested = true; });
  std::signal(SIGTERM, [](int) { requested = true; });
  // Under nohup a hang-up is ignored, and must stay so.
  if (std::signal(SIGHUP, [](int) { requested = true; }) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

bool stopRequested() {
  return requested;
}

}  // namespace pilotage
