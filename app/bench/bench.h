#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scenario/recipe.h"
#include "world/world.h"

namespace pilotage {

struct BenchCase {
  std::string name;
  double value = 0;
  std::string unit;
  double peakMegabytes = 0;  ///< of the whole process, while the case ran
};

/// Runs the cases whose names contain `filter`.
class Bench {
 public:
  Bench(std::string filter, std::function<void(const BenchCase&)> report)
      : filter_(std::move(filter)), report_(std::move(report)) {}

  void run(const std::string& name, const std::string& unit, const std::function<double()>& measure) const;

 private:
  std::string filter_;
  std::function<void(const BenchCase&)> report_;
};

void benchSimulator(const Bench& bench);
void benchLearners(const Bench& bench);
/// Needs a QGuiApplication.
void benchProgram(const Bench& bench);

/// For each call: the mean over as many as fit in the time, after one to warm up.
double microsecondsOf(const std::function<void()>& work, double seconds = 0.15);

/// A shipped scenario whose training has no end and no validation.
Recipe benchRecipe(const std::string& name, std::vector<std::string> overrides = {});
/// The shipped scenarios that can be trained.
std::vector<std::string> benchScenarios();
/// The starts of as many different episodes.
std::vector<WorldState> benchStates(const std::shared_ptr<const Stage>& stage, int count);

}  // namespace pilotage
