#include "commands/outputs.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "compare/own_files.h"
#include "config/yaml.h"
#include "train/demonstration.h"

namespace pilotage {
namespace {

bool readsAsScenario(const fs::path& file) {
  try {
    const Node document = parseYaml({file.string(), readFile(file, kMaxYamlBytes)});
    return std::ranges::any_of(std::array{"extend", "world", "vehicles"},
                               [&](const char* key) { return document.find(key) != nullptr; });
  } catch (const InputError&) {
    return false;
  }
}

/// Whether the file is someone's work, rather than a result that a command can make again.
bool isWorthKeeping(const fs::path& file) {
  std::error_code missing;
  if (!fs::is_regular_file(file, missing) || fs::is_empty(file, missing)) return false;
  const fs::path ending = file.extension();
  return ending == ".yaml" || ending == ".yml" || ending == ".safetensors" || namesDemonstrations(file) ||
         readsAsScenario(file);
}

}  // namespace

void Outputs::declare(CLI::App& command) {
  command.add_flag("--force")->description("Replace a scenario, a policy or recorded episodes that are in the way");
}

void Outputs::addInputs(const std::vector<fs::path>& files) {
  std::ranges::for_each(files, ReadLog::note);
}

void Outputs::claim(const fs::path& file) {
  std::error_code missing;
  if (file.empty() || fs::is_other(file, missing)) return;  // a device or a pipe loses nothing
  const fs::path destination = destinationOf(file);
  const fs::path draft = destination.string() + ".partial";  // which writeFile fills, and then renames
  const auto same = [&](const fs::path& other) {
    return other == destination || other == draft || fs::equivalent(other, destination, missing);
  };
  if (std::ranges::any_of(claimed_, same))
    throw InputError(fmt::format("{} would replace another output of this command", file.string()));
  if (inputs_.holds(destination) || inputs_.holds(draft))
    throw InputError(fmt::format("{} would replace an input of this command; choose another name", file.string()));
  refuseOwnFile(file);
  if (!force_ && isWorthKeeping(destination))
    throw InputError(fmt::format("{} exists; choose another name, or replace it with --force", file.string()));
  claimed_.push_back(destination);
}

void holdStandardOutput() {
  if (::fcntl(STDOUT_FILENO, F_GETFD) >= 0) return;
  ::dup2(::open("/dev/null", O_RDONLY), STDOUT_FILENO);  // writing to it fails, as it should
}

void flushStandardOutput() {
  if (std::fflush(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  if (std::ferror(stdout) != 0) throw std::runtime_error("cannot write to standard output");
}

}  // namespace pilotage
