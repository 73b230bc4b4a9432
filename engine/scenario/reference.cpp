#include "scenario/reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "config/document.h"
#include "config/edits.h"
#include "config/yaml.h"
#include "formulas/formula_functions.h"
#include "scenario/recipe.h"

namespace pilotage {
namespace {

// Has one of every named part and optional section, so that reading it declares their parameters.
constexpr const char* kEverything = R"(
world:
  flow: {}
  tracing: {}
  route: {zones: {NAME: {}}}
  layout: {roadways: {NAME: {}}, rooms: {NAME: {}}, map: {}}
  obstacles: {NAME: {motion: {}}}
vehicles:
  NAME: {goal: {}, dynamics: {controls: {NAME: {}}, states: {NAME: {}}}, sensors: {NAME: {of: teammates}}}
task: {rewards: {NAME: 0}, ends: {NAME: {}}, report: {NAME: 0}, emergency: {}}
curriculum: {stages: {NAME: {promote: {}, demote: {}, episodes: {}}}}
)";

struct Declared {
  std::vector<Declaration> parameters;
  std::vector<SignalTable::Signal> signals;
};

Declared declare(const std::vector<std::string>& overrides) {
  Declared declared;

  const Node document = withOverrides(parseDocument({"reference", kEverything}), overrides);
  const Scenario scenario =
      Recipe::read(document, {.trains = false, .declarations = &declared.parameters}).scenario;
  declared.signals = scenario.stages[0]->signals.all();
  return declared;
}

std::string describeValues(const Declaration& parameter) {
  if (!parameter.choices.empty()) return fmt::format("`{}`", fmt::join(parameter.choices, "`, `"));
  const bool limited = parameter.bounds && parameter.bounds->min > -1e9;
  return parameter.kind + (parameter.unit.empty() ? "" : " in " + parameter.unit) +
         (limited ? fmt::format(", {:g} to {:g}", parameter.bounds->min, parameter.bounds->max) : "");
}

std::string tableOf(const std::vector<Declaration>& parameters, const std::string& under) {
  std::string table = "| Key | Default | Values | Meaning |\n|---|---|---|---|\n";
  for (const Declaration& parameter : parameters) {
    std::string fallback = parameter.fallback.kind() == Node::Kind::Empty ? "" : emitYaml(parameter.fallback);
    if (!fallback.empty()) fallback = "`" + fallback.substr(0, fallback.size() - 1) + "`";
    if (parameter.suggested) fallback = "[chosen](learning.md#what-is-chosen)";
    table += fmt::format("| `{}` | {} | {} | {} |\n", parameter.path.substr(under.empty() ? 0 : under.size() + 1),
                         fallback, describeValues(parameter), parameter.help);
  }
  return table;
}

std::string tableOf(const std::vector<SignalTable::Signal>& signals) {
  std::string table = "| Signal | Unit | Meaning |\n|---|---|---|\n";
  for (const SignalTable::Signal& signal : signals)
    table += fmt::format("| `{}` | {} | {} |\n", signal.name, signal.unit, signal.help);
  return table;
}

std::string describeFunctions() {
  std::vector<std::string> plain;
  std::string table = "| Function | Meaning |\n|---|---|\n";
  for (const FormulaFunction& function : formulaFunctions()) {
    if (function.help.empty()) {
      plain.push_back(function.name);
    } else {
      table += fmt::format("| `{}` | {} |\n", function.usage, function.help);
    }
  }
  return fmt::format("\n## Functions\n\nFormulas may call `{}` and these. Angles are in radians.\n\n{}",
                     fmt::join(plain, "`, `"), table);
}

/// What one choice of `type` declares and some other choice does not.
Declared ownPart(const Declared& mine, const std::vector<Declared>& all, const std::string& under) {
  Declared own = mine;
  std::erase_if(own.parameters, [&](const Declaration& parameter) {
    const auto has = [&](const Declared& other) {
      return std::ranges::count(other.parameters, parameter.path, &Declaration::path) > 0;
    };
    return !parameter.path.starts_with(under + ".") || std::ranges::all_of(all, has);
  });
  std::erase_if(own.signals, [&](const SignalTable::Signal& signal) {
    const auto has = [&](const Declared& other) {
      return std::ranges::count(other.signals, signal.name, &SignalTable::Signal::name) > 0;
    };
    return !signal.provided || signal.own || std::ranges::all_of(all, has);
  });
  return own;
}

/// Also takes the first type's own parameters and signals out of `common`.
std::string describeTypes(const Declaration& type, Declared& common) {
  const std::string under = parentPath(type.path);
  std::vector<Declared> all;
  all.reserve(type.choices.size());
  for (const std::string& choice : type.choices) all.push_back(declare({type.path + "=" + choice}));
  std::string text = fmt::format("\n## Types of `{}`\n", under);
  for (size_t i = 0; i < all.size(); ++i) {
    const Declared own = ownPart(all[i], all, under);
    text += fmt::format("\n### `{}`\n\n{}", type.choices[i],
                        own.parameters.empty() ? "It has no keys of its own.\n" : tableOf(own.parameters, under));
    if (!own.signals.empty()) text += "\n" + tableOf(own.signals);
    std::erase_if(common.parameters, [&](const Declaration& p) {
      return std::ranges::count(own.parameters, p.path, &Declaration::path) > 0;
    });
    std::erase_if(common.signals, [&](const auto& s) {
      return std::ranges::count(own.signals, s.name, &SignalTable::Signal::name) > 0;
    });
  }
  return text;
}

}  // namespace

std::string scenarioReference() {
  Declared common = declare({});
  std::string types;
  for (const Declaration& parameter : std::vector(common.parameters)) {
    if (parameter.path.ends_with(".type")) types += describeTypes(parameter, common);
  }
  std::string text =
      "# Scenario reference\n\n`pilotage reference` prints this page from the parameters' own declarations. "
      "[Scenarios](scenarios.md) explains the notation. `NAME` stands for a name of your own.\n";
  for (const std::string top : {"", "world", "vehicles.NAME", "task", "curriculum", "training"}) {
    std::vector<Declaration> rows;
    std::ranges::copy_if(common.parameters, std::back_inserter(rows), [&](const Declaration& parameter) {
      return top.empty() ? parentPath(parameter.path).empty() : parameter.path.starts_with(top + ".");
    });
    text += fmt::format("\n## {}\n\n{}", top.empty() ? "The top level" : "`" + top + "`", tableOf(rows, top));
  }
  std::erase_if(common.signals, [](const SignalTable::Signal& signal) { return !signal.provided; });
  return text + types +
         "\n## Signals\n\nThose from `goal_distance` to `arrived` need a goal, and those from `route_position` on "
         "need a route.\n\n" +
         tableOf(common.signals) + describeFunctions();
}

}  // namespace pilotage
