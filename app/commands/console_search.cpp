#include "commands/console_search.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include "coach/settings_search.h"
#include "commands/outputs.h"
#include "compare/own_files.h"
#include "config/document.h"
#include "config/yaml.h"
#include "config/yaml_patch.h"
#include "judge/deployment.h"
#include "widgets/design/text_encoding.h"
#include "window/stop_signals.h"

namespace pilotage {
namespace {

/// It keeps the file's comments, layout and encoding, and any change that was made to it meanwhile.
void writeInto(const std::string& file, const std::vector<std::string>& settings) {
  TextEncoding encoding;
  const Source source{file, encoding.decode(readFile(file, kMaxYamlBytes), file)};
  const Node own = parseYaml(source);
  const std::optional<PatchedYaml> patched = patchYaml(source, own, withOverrides(own, settings));
  if (!patched)
    throw std::runtime_error(
        fmt::format("{} is laid out in a way that cannot be changed; use{}", file, asOptions(settings)));
  writeFile(file, encoding.encode(patched->text));
}

void writeExtension(const fs::path& file, const std::string& scenario, const std::vector<std::string>& overrides) {
  const std::string parent = fs::is_regular_file(scenario)
                                 ? fs::absolute(scenario)
                                       .lexically_normal()
                                       .lexically_proximate(fs::absolute(file).lexically_normal().parent_path())
                                       .string()
                                 : scenario;
  writeFile(file, emitYaml(withOverrides(Node::map({{"extend", Node::scalar(parent)}}), overrides)));
}

SettingsSearch search(const Node& document, double seconds, int jobs) {
  catchStopSignals();
  const bool terminal = isatty(STDERR_FILENO) != 0;
  std::atomic<int> shown = -1;
  const auto goOn = [&](double done) {
    if (const auto percent = static_cast<int>(100 * done); terminal && shown.exchange(percent) != percent)
      fmt::print(stderr, "\rFinding settings: {}%\033[K", percent);
    return !stopRequested();
  };
  SettingsSearch result = SettingsSearch::run(document, {seconds, jobs, goOn});
  if (terminal) std::fputs("\r\033[K", stderr);
  return result;
}

}  // namespace

void findSettingsOnConsole(const CLI::App& command, const std::string& scenario, double seconds,
                           const SweepOptions& options) {
  Outputs outputs(command);
  if (fs::is_directory(scenario)) throw InputError("--find takes a scenario's file or a shipped name, not a run");
  const Node document = withOverrides(findDocument(scenario), options.overrides);
  const bool inPlace = options.out.empty();
  if (inPlace && (!fs::is_regular_file(scenario) || !options.overrides.empty()))
    throw InputError("for a shipped scenario, or with --set, add --out FILE.yaml for the settings to go into");
  const fs::path file = inPlace ? scenario : options.out;
  inPlace ? refuseOwnFile(file) : outputs.claim(file);
  if (fs::is_directory(file) || !fs::is_directory(fs::absolute(file).parent_path()))
    throw InputError(
        fmt::format("with --find, --out names a file in a folder that exists, and {} is none", file.string()));

  const SettingsSearch found = search(document, seconds, static_cast<int>(options.jobs));
  std::vector<std::string> written = options.overrides;
  if (found.confirmed) std::ranges::copy(found.winner, std::back_inserter(written));
  if (!inPlace) writeExtension(file, scenario, written);
  if (inPlace && found.confirmed) writeInto(scenario, written);
  const auto figures = [](const SettingsSearch::Standing& standing) {
    return Json{{"success_rate", standing.successRate}, {"mean_return", standing.meanReturn}};
  };
  printResult(command,
              {{"trials", found.trials},
               {"settings", found.winner},
               {"confirmed", found.confirmed},
               {"winner", figures(found.ofWinner)},
               {"own", figures(found.ofOwn)},
               {"file", file.string()}},
              found.describe() + (found.confirmed ? fmt::format("\nWritten into {}:\n  {}", file.string(),
                                                                fmt::join(found.winner, "\n  "))
                                                  : ""));
}

}  // namespace pilotage
