#include "formulas/formulas.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <unordered_map>

#include "formulas/formula_functions.h"
#include "formulas/formula_syntax.h"

namespace pilotage {
namespace {

constexpr double kLargest = 1e30;  // still finite as a float

/// muParser has limits of its own, such as on the length of a name. Throws BadFormula.
void tryInParser(const TranslatedFormula& formula) {
  try {
    mu::Parser parser;
    defineFormulaLanguage(parser);
    double anything = 1;
    for (const std::string& name : formula.signals) parser.DefineVar(name, &anything);
    parser.SetExpr(formula.expression);
    parser.Eval();
  } catch (const mu::ParserError& error) {
    throw BadFormula{error.GetMsg()};
  }
}

}  // namespace

/// A parser holds its own stack and the addresses of its variables, so each thread needs one.
class Formulas::Runner {
 public:
  explicit Runner(const std::shared_ptr<Program>& program) : owner_(program), inputs_(program->variables.size()) {
    defineFormulaLanguage(parser_);
    for (const auto& [name, slot] : program->variables) {
      parser_.DefineVar(name, &inputs_[slots_.size()]);
      slots_.push_back(slot);
    }
    parser_.SetExpr(program->expression);
  }

  bool orphaned() const { return owner_.expired(); }

  std::span<const double> run(const std::vector<double>& signals) {
    for (size_t i = 0; i < slots_.size(); ++i) inputs_[i] = signals[slots_[i]];
    int count = 0;
    const double* results = parser_.Eval(count);
    return {results, static_cast<size_t>(count)};
  }

 private:
  std::weak_ptr<Program> owner_;  // also keeps the program's address from being reused
  std::vector<double> inputs_;
  std::vector<int> slots_;
  mu::Parser parser_;
};

Formulas::Formulas() : program_(std::make_shared<Program>()) {}

void Formulas::read(Section& section, const std::string& key, std::string_view help, SignalTable& signals) {
  const std::string text = section.requiredText(key, "formula", help);
  std::string expression = "0";
  try {
    const TranslatedFormula formula = translateFormula(text.empty() ? "0" : text);
    // One more for the comma before it, and one for the blank that muParser puts at the end.
    const size_t length = program_->expression.size() + formula.expression.size() + (size() == 0 ? 1 : 2);
    if (length >= kFormulaCharacterLimit) throw BadFormula{describeFormulaLimit()};
    tryInParser(formula);
    for (const std::string& name : formula.signals) {
      const std::pair variable(name, signals.want(name, section.place(key)));
      if (std::ranges::count(program_->variables, variable) == 0) program_->variables.push_back(variable);
    }
    expression = formula.expression;
  } catch (const BadFormula& bad) {
    section.error(key, "cannot read this formula: " + bad.message);
  }
  program_->expression += (size() == 0 ? "" : ",") + expression;
  program_->places.push_back(section.place(key));
}

std::vector<int> Formulas::slots() const {
  std::vector<int> slots(program_->variables.size());
  std::ranges::transform(program_->variables, slots.begin(), [](const auto& variable) { return variable.second; });
  return slots;
}

std::span<const double> Formulas::evaluate(const std::vector<double>& signals) const {
  if (size() == 0) return {};
  thread_local std::unordered_map<const Program*, std::unique_ptr<Runner>> runners;
  auto found = runners.find(program_.get());
  if (found == runners.end()) {
    std::erase_if(runners, [](const auto& entry) { return entry.second->orphaned(); });
    found = runners.emplace(program_.get(), std::make_unique<Runner>(program_)).first;
  }
  const std::span<const double> results = found->second->run(signals);
  for (size_t i = 0; i < results.size(); ++i) {
    if (std::abs(results[i]) < kLargest) continue;
    const std::string message = fmt::format(
        "the formula gave {} at time {:g} s; guard it against division by zero and overflow, for instance with "
        "max(..., 0.001)",
        results[i], signals[kTime]);
    throw FormulaError(program_->places[i].problem(message));
  }
  return results;
}

}  // namespace pilotage
