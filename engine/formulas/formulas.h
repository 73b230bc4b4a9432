#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formulas/signals.h"

namespace pilotage {

/// A formula gave no finite value while an episode ran.
class FormulaError : public std::runtime_error {
 public:
  explicit FormulaError(Problem found) : std::runtime_error(found.describe()), problem(std::move(found)) {}

  Problem problem;
};

/// Formulas over signals that are evaluated together.
class Formulas {
 public:
  Formulas();

  /// Declares `key` as a formula and adds it. Reports bad syntax now; the table reports unknown signals later.
  void read(Section& section, const std::string& key, std::string_view help, SignalTable& signals);

  /// Of the signals that they use.
  std::vector<int> slots() const;
  size_t size() const { return program_->places.size(); }
  /// One value for each formula, valid until this thread's next call. Throws, naming the formula, if one is not
  /// finite. Any thread may call it.
  std::span<const double> evaluate(const std::vector<double>& signals) const;

 private:
  struct Program {
    std::string expression;  // all the formulas, joined by commas
    std::vector<std::pair<std::string, int>> variables;
    std::vector<Location> places;
  };
  class Runner;

  std::shared_ptr<Program> program_;
};

}  // namespace pilotage
