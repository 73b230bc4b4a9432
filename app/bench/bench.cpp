#include "bench/bench.h"

#include <malloc.h>

#include <chrono>
#include <fstream>

#include "config/document.h"
#include "config/shipped.h"

namespace pilotage {
namespace {

void forgetPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

double peakMegabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kilobytes = 0;
  status >> kilobytes;
  return kilobytes / 1024;
}

}  // namespace

void Bench::run(const std::string& name, const std::string& unit, const std::function<double()>& measure) const {
  if (name.find(filter_) == std::string::npos) return;
  forgetPeakMemory();
  const double value = measure();
  report_({name, value, unit, peakMegabytes()});
}

double microsecondsOf(const std::function<void()>& work, double seconds) {
  using Clock = std::chrono::steady_clock;
  work();
  const Clock::time_point start = Clock::now();
  double elapsed = 0;
  int64_t calls = 0;
  for (int64_t burst = 1; elapsed < seconds; burst = calls / 8 + 1) {
    for (int64_t i = 0; i < burst; ++i, ++calls) work();
    elapsed = std::chrono::duration<double>(Clock::now() - start).count();
  }
  return elapsed * 1e6 / static_cast<double>(calls);
}

Recipe benchRecipe(const std::string& name, std::vector<std::string> overrides) {
  overrides.emplace_back("training={steps: 1e12, milestone_every: 0, validation: {every: 1e12}}");
  return Recipe::compile(withOverrides(loadShipped(name), overrides));
}

std::vector<std::string> benchScenarios() {
  std::vector<std::string> names;
  for (const auto& entry : shippedScenarios()) {
    if (!entry.first.ends_with("-base")) names.push_back(entry.first);
  }
  return names;
}

std::vector<WorldState> benchStates(const std::shared_ptr<const Stage>& stage, int count) {
  std::vector<WorldState> states;
  World world;
  while (std::ssize(states) < count) {
    world.reset(stage, episodeSeed(EpisodeUse::Display, 1, states.size()));
    states.push_back(world.state());
  }
  return states;
}

}  // namespace pilotage
