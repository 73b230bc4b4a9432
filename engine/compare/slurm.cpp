#include "compare/slurm.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QProcess>

#include "compare/sweep_runner.h"

namespace pilotage {
namespace {

std::string shellWord(const std::string& text) {
  return "'" + QString::fromStdString(text).replace("'", R"('\'')").toStdString() + "'";
}

std::string shellCommand(const fs::path& program, const std::vector<std::string>& arguments) {
  std::string line = shellWord(program);
  for (const std::string& argument : arguments) line += " " + shellWord(argument);
  return line;
}

struct Answer {
  bool good;
  std::string text;  // its output, or else its complaint
};

Answer ask(const QString& program, const std::vector<std::string>& arguments) {
  QStringList words;
  for (const std::string& argument : arguments) words << QString::fromStdString(argument);
  QProcess process;
  process.start(program, words);
  if (!process.waitForStarted(-1))
    throw InputError(fmt::format("--slurm needs {}, which is not on the PATH; run this on the cluster's login node",
                                 program.toStdString()));
  process.waitForFinished(-1);
  const bool good = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
  return {good, (good ? process.readAllStandardOutput() : process.readAllStandardError()).trimmed().toStdString()};
}

std::string submit(std::vector<std::string> arguments, const fs::path& script, const SlurmRequest& request) {
  arguments.insert(arguments.begin(), request.options.begin(), request.options.end());
  arguments.insert(arguments.end(), {"--parsable", fs::absolute(script)});
  const Answer answer = ask("sbatch", arguments);
  if (!answer.good) throw InputError("Slurm refused the sweep: " + answer.text);
  return answer.text.substr(0, answer.text.find(';'));
}

/// Such as "0-3,7".
std::string taskRanges(const std::vector<int>& tasks) {
  std::vector<std::string> ranges;
  for (size_t first = 0, last = 0; first < tasks.size(); first = ++last) {
    while (last + 1 < tasks.size() && tasks[last + 1] == tasks[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(tasks[first])
                                   : fmt::format("{}-{}", tasks[first], tasks[last]));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

/// Slurm would expand a % in the path of its own log, so the script opens one itself.
std::string scriptStart(const Sweep& sweep, const std::string& directives) {
  return fmt::format(
      "#!/bin/sh\n#SBATCH --job-name=pilotage\n#SBATCH --output=/dev/null\n{}exec "
      ">>{}/\"${{SLURM_ARRAY_TASK_ID:-report}}.log\" 2>&1\n",
      directives, shellWord(fs::absolute(sweep.folder()) / "slurm"));
}

}  // namespace

std::string slurmScript(const Sweep& sweep, const SlurmRequest& request) {
  return scriptStart(sweep, request.device.starts_with("cuda") ? "#SBATCH --requeue\n#SBATCH --gres=gpu:1\n"
                                                               : "#SBATCH --requeue\n") +
         "# The program takes the shell's place, so that it gets Slurm's SIGTERM and writes a checkpoint.\n" +
         fmt::format("exec {} \"$SLURM_ARRAY_TASK_ID\" --threads \"${{SLURM_CPUS_PER_TASK:-1}}\"\n",
                     shellCommand(request.program, taskArguments(sweep.folder(), request.device)));
}

std::string submitToSlurm(const Sweep& sweep, const SlurmRequest& request) {
  const fs::path folder = sweep.folder() / "slurm";
  if (fs::exists(folder / "job")) {
    const std::string earlier = readFile(folder / "job");
    if (const Answer queue = ask("squeue", {"--noheader", "--jobs=" + earlier}); queue.good && !queue.text.empty())
      throw InputError(
          fmt::format("this sweep is still in Slurm's queue as job {0}; wait for it, or 'scancel {0}'", earlier));
  }
  makeFolder(folder);
  writeFile(folder / "tasks.sh", slurmScript(sweep, request));
  writeFile(folder / "report.sh",
            scriptStart(sweep, {}) + "exec " + shellCommand(request.program, request.reportArguments) + "\n");
  std::string job = submit({"--array=" + taskRanges(sweep.missing())}, folder / "tasks.sh", request);
  writeFile(folder / "job", job);
  submit({"--dependency=afterany:" + job}, folder / "report.sh", request);
  return job;
}

}  // namespace pilotage
