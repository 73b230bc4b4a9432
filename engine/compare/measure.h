#pragma once

#include <functional>
#include <optional>

#include "compare/run_record.h"
#include "compare/statistics.h"

namespace pilotage {

/// One number for each run, by which groups are compared.
struct Measure {
  /// Those that any of the runs has, the most telling first.
  static std::vector<Measure> available(const RunRecords& runs);
  /// The first that is available if `key` is empty. Throws InputError, naming the others, if there is none such.
  static Measure find(const RunRecords& runs, const std::string& key);

  Scale scale() const { return share ? Scale::Share : Scale::Unbounded; }
  /// For people: a share as a percentage.
  std::string format(double value) const;

  std::string key;
  std::string label;
  bool share = false;
  bool lowerIsBetter = false;
  /// Nothing for a run that has not got so far, and a failure's score for one that diverged.
  std::function<std::optional<double>(const RunRecord&)> of;
};

}  // namespace pilotage
