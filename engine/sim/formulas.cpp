#include "sim/formulas.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <unordered_map>

#include "sim/geometry.h"

namespace pilotage {
namespace {

constexpr double kLargest = 1e30;  // still finite as a float

void defineLanguage(mu::Parser& parser) {
  parser.DefineConst("pi", kPi);
  parser.DefineConst("deg", kPi / 180);
  parser.DefineFun(
      "clamp", +[](double value, double low, double high) { return std::min(std::max(value, low), high); });
  parser.DefineInfixOprt(
      "!", +[](double value) { return value == 0 ? 1.0 : 0.0; });
}

/// muParser would write to the signal.
bool assigns(std::string_view text) {
  for (size_t i = text.find('='); i != std::string_view::npos; i = text.find('=', i + 2)) {
    const bool endsComparison = i > 0 && std::string_view("<>!").find(text[i - 1]) != std::string_view::npos;
    if (!endsComparison && !text.substr(i).starts_with("==")) return true;
  }
  return false;
}

/// The names in a formula. Throws mu::ParserError.
std::vector<std::string> parseNames(const std::string& text) {
  if (assigns(text)) throw mu::ParserError("'=' would assign; compare with '=='");
  mu::Parser parser;
  defineLanguage(parser);
  parser.SetExpr(text);
  std::vector<std::string> names;
  for (const auto& variable : parser.GetUsedVar()) names.push_back(variable.first);
  double anything = 1;
  for (const std::string& name : names) parser.DefineVar(name, &anything);
  int results = 0;
  parser.Eval(results);
  if (results != 1) throw mu::ParserError("a comma splits it in two; the decimal mark is a point");
  return names;
}

}  // namespace

/// A parser holds its own stack and the addresses of its variables, so each thread needs one.
class Formulas::Runner {
 public:
  explicit Runner(const std::shared_ptr<Program>& program) : owner_(program), inputs_(program->variables.size()) {
    defineLanguage(parser_);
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
  std::string text = section.requiredText(key, "formula", help);
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  try {
    for (const std::string& name : parseNames(text.empty() ? "0" : text)) {
      const std::pair variable(name, signals.want(name, section.place(key)));
      if (std::ranges::count(program_->variables, variable) == 0) program_->variables.push_back(variable);
    }
  } catch (const mu::ParserError& error) {
    section.error(key, fmt::format("cannot read this formula: {} (formulas use + - * / ^, comparisons, && || !, "
                                   "a ? b : c, and functions such as abs, min, max, clamp and exp)",
                                   error.GetMsg()));
  }
  program_->expression += (size() == 0 ? "" : ",") + text;
  program_->places.push_back(section.place(key));
  if (program_->expression.size() >= static_cast<size_t>(mu::MaxLenExpression) - 1) {
    section.error(key, fmt::format("these formulas pass the limit of {} characters", mu::MaxLenExpression));
  }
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
