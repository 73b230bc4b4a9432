#include "commands/command.h"

#include <fmt/format.h>

#include "config/values.h"

namespace pilotage {
namespace {

template <class Parse>
double parseArgument(const std::string& option, const std::string& text, Bounds bounds, Parse parse) {
  try {
    return parse(Node::scalar(text), bounds);
  } catch (const BadValue& bad) {
    throw InputError(option + ": " + bad.message);
  }
}

}  // namespace

CLI::App* addCommand(CLI::App& app, const std::string& name, const std::string& help) {
  CLI::App* command = app.add_subcommand(name, help);
  command->add_flag("--json")->description("Print one JSON object and nothing else");
  return command;
}

CLI::Option* addRepeated(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                         const std::string& help) {
  // As a function, since CLI11 would split a vector option's "[1, 2]" itself.
  return command
      .add_option_function<std::string>(
          name, [&values](const std::string& text) { values.push_back(text); }, help)
      ->trigger_on_parse();
}

void addOverrides(CLI::App& command, std::vector<std::string>& overrides) {
  addRepeated(command, "--set", overrides, "Override a value of the scenario; may be repeated")
      ->type_name("PATH=VALUE");
}

void addDevice(CLI::App& command, std::string& device) {
  command.add_option("--device", device, "Where the networks learn: cpu, cuda or cuda:N")->type_name("NAME");
}

CLI::Option* addCount(CLI::App& command, const std::string& name, int64_t& value, double min, double max,
                      const std::string& help) {
  const auto parse = [=, &value](const std::string& text) {
    value = static_cast<int64_t>(parseArgument(name, text, {min, max}, parseWhole));
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

CLI::Option* addNumbers(CLI::App& command, const std::string& name, std::vector<double>& values, size_t count,
                        const std::string& help) {
  const auto parse = [=, &values](const std::string& text) {
    for (const std::string& part : CLI::detail::split(text, ','))
      values.push_back(parseArgument(name, part, {}, parseNumber));
    if (values.size() != count)
      throw InputError(fmt::format("{}: expected {} numbers joined by commas", name, count));
  };
  return command.add_option_function<std::string>(name, parse, help);
}

void printResult(const CLI::App& command, const Json& json, const std::string& text) {
  const bool asJson = command.count("--json") > 0;
  fmt::print("{}\n", asJson ? jsonText(json) : text);
}

Json toJson(const Problems& problems) {
  Json list = Json::array();
  for (const Problem& problem : problems) {
    list.push_back({{"severity", problem.severity == Severity::Error ? "error" : "warning"},
                    {"file", problem.file},
                    {"line", problem.line},
                    {"path", problem.path},
                    {"message", problem.message}});
  }
  return list;
}

std::string shellWord(const std::string& text) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./=").find(static_cast<char>(c)) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, isPlain)) return text;
  return "'" + CLI::detail::find_and_replace(text, "'", R"('\'')") + "'";
}

std::string asOptions(const std::vector<std::string>& overrides) {
  std::string options;
  for (const std::string& assignment : overrides) options += " --set " + shellWord(assignment);
  return options;
}

void printProblems(const Problems& problems) {
  for (const Problem& problem : problems) fmt::print(stderr, "{}\n", problem.describe());
}

}  // namespace pilotage
