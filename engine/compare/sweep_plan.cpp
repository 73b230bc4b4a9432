#include "compare/sweep_plan.h"

#include <fmt/format.h>

#include <QString>
#include <algorithm>

#include "config/edits.h"

namespace pilotage {
namespace {

std::string trimmed(const std::string& text) {
  return QString::fromStdString(text).trimmed().toStdString();
}

std::vector<std::string> splitValues(std::string_view list) {
  std::vector<std::string> values(1);
  int depth = 0;
  char quote = 0;
  for (const char c : list) {
    if (quote != 0 || c == '"' || c == '\'') {
      quote = quote == 0 ? c : c == quote ? '\0' : quote;
    } else if (c == '[' || c == '{' || c == '(') {
      ++depth;
    } else if (c == ']' || c == '}' || c == ')') {
      --depth;
    } else if (c == ',' && depth == 0) {
      values.emplace_back();
      continue;
    }
    values.back() += c;
  }
  std::ranges::transform(values, values.begin(), trimmed);
  return values;
}

}  // namespace

std::vector<SweepPlan::Setting> SweepPlan::combinations(const std::vector<std::string>& variations) {
  std::vector<std::string> paths;
  paths.reserve(variations.size());
  for (const std::string& variation : variations)
    paths.push_back(trimmed(variation.substr(0, variation.find('='))));
  std::vector<Setting> settings{{}};
  for (size_t i = 0; i < paths.size(); ++i) {
    const auto refuse = [&](const std::string& why) {
      throw InputError(fmt::format("cannot vary '{}': {}", variations[i], why));
    };
    const size_t equals = variations[i].find('=');
    if (equals == std::string::npos || paths[i].empty())
      refuse("write it as PATH=A,B, such as training.discount=0.9,0.99");
    if (paths[i] == "training.seed") refuse("every setting is run with each seed already");
    if (std::ranges::count(paths, paths[i]) > 1) refuse("that path is varied twice; put its values in one list");
    const std::vector<std::string> values = splitValues(variations[i].substr(equals + 1));
    if (settings.size() * values.size() > kMostRuns) refuse(fmt::format("a sweep has at most {} runs", kMostRuns));
    const std::string key =
        std::ranges::count(paths, lastKey(paths[i]), lastKey) > 1 ? paths[i] : lastKey(paths[i]);
    std::vector<Setting> combined;
    for (const Setting& setting : settings) {
      for (const std::string& value : values) {
        if (value.empty() || std::ranges::count(values, value) > 1) refuse("a value is missing, or given twice");
        Setting& next = combined.emplace_back(setting);
        next.name += fmt::format("{}{}={}", next.name.empty() ? "" : ", ", key, value);
        next.overrides.push_back(paths[i] + "=" + value);
      }
    }
    settings = std::move(combined);
  }
  return settings;
}

}  // namespace pilotage
