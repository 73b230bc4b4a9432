#include "compare/slurm.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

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

bool isInstalled(const QString& program) {
  return !QStandardPaths::findExecutable(program).isEmpty();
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

/// Indices of an array must lie below this.
int arraySizeLimit() {
  constexpr int kSlurmsDefault = 1001;
  const std::string configuration = isInstalled("scontrol") ? ask("scontrol", {"show", "config"}).text : "";
  const auto valueOf = [&](const QString& key, int fallback) {
    const QRegularExpression pattern(key + R"(\s*=\s*(\d+))");
    const int value = pattern.match(QString::fromStdString(configuration)).captured(1).toInt();
    return value > 0 ? value : fallback;
  };
  return std::min(valueOf("MaxArraySize", kSlurmsDefault), valueOf("max_array_tasks", INT_MAX));
}

/// The indices of each array, by the task that its index 0 stands for.
std::map<int, std::vector<int>> arraysOf(const std::vector<int>& tasks, int sizeLimit) {
  std::map<int, std::vector<int>> arrays;
  for (const int task : tasks) arrays[task - task % sizeLimit].push_back(task % sizeLimit);
  return arrays;
}

fs::path slurmFolder(const Sweep& sweep) {
  return fs::absolute(sweep.folder()) / "slurm";
}

/// The numbers of the arrays that were submitted last, joined by commas.
fs::path jobFile(const Sweep& sweep) {
  return slurmFolder(sweep) / "job";
}

// Slurm would expand a % in the path of its own log, so each script opens one itself.
constexpr std::string_view kScriptStart = "#!/bin/sh\n#SBATCH --job-name=pilotage\n#SBATCH --output=/dev/null\n";

// Slurm ends a job at its time limit for good, whatever --requeue says, so the job must queue itself before that.
constexpr std::string_view kTaskScript = R"(#SBATCH --requeue
#SBATCH --signal=B:USR1@60
{gpu}task=$((SLURM_ARRAY_TASK_ID + {first}))
exec >>{folder}/"$task.log" 2>&1
# SIGTERM makes the program write a checkpoint and stop. USR1 says that the time limit is near.
timeUp= worker=
trap 'kill $worker' TERM
trap 'timeUp=yes; kill $worker' USR1
{command} "$task" --threads "${{SLURM_CPUS_PER_TASK:-1}}" &
worker=$!
# A signal cuts the wait short.
while wait $worker; status=$?; kill -0 $worker 2>/dev/null; do :; done
if [ -n "$timeUp" ] && [ $status -ne 0 ]; then
  trap - TERM
  scontrol requeue "${{SLURM_ARRAY_JOB_ID}}_$SLURM_ARRAY_TASK_ID"
fi
exit $status
)";

std::string submitArray(const Sweep& sweep, const SlurmRequest& request, int firstTask,
                        const std::vector<int>& indices) {
  const fs::path script =
      slurmFolder(sweep) / (firstTask == 0 ? "tasks.sh" : fmt::format("tasks-{}.sh", firstTask));
  makeFolder(script.parent_path());
  writeFile(script, slurmScript(sweep, request, firstTask));
  return submit({"--array=" + taskRanges(indices)}, script, request);
}

void submitReport(const Sweep& sweep, const SlurmRequest& request, const std::vector<std::string>& after) {
  const fs::path script = slurmFolder(sweep) / "report.sh";
  writeFile(script, fmt::format("{}exec {} >>{} 2>&1\n", kScriptStart,
                                shellCommand(request.program, request.reportArguments),
                                shellWord(slurmFolder(sweep) / "report.log")));
  submit({fmt::format("--dependency=afterany:{}", fmt::join(after, ":"))}, script, request);
}

}  // namespace

std::string slurmScript(const Sweep& sweep, const SlurmRequest& request, int firstTask) {
  return std::string(kScriptStart) +
         fmt::format(
             kTaskScript, fmt::arg("gpu", request.device.starts_with("cuda") ? "#SBATCH --gres=gpu:1\n" : ""),
             fmt::arg("first", firstTask), fmt::arg("folder", shellWord(slurmFolder(sweep))),
             fmt::arg("command", shellCommand(request.program, taskArguments(sweep.folder(), request.device))));
}

void refuseWhileQueued(const Sweep& sweep) {
  if (!fs::exists(jobFile(sweep)) || !(isInstalled("squeue") || isInstalled("sbatch"))) return;
  const std::string jobs = readFile(jobFile(sweep));
  const Answer queue = ask("squeue", {"--noheader", "--jobs=" + jobs});
  if (queue.good && !queue.text.empty())
    throw InputError(
        fmt::format("this sweep is still in Slurm's queue as job {0}; wait for it, or 'scancel {0}'", jobs));
  // That is how squeue speaks of a job that ended some minutes ago.
  if (!queue.good && queue.text.find("Invalid job id") == std::string::npos)
    throw InputError(fmt::format("squeue cannot say whether job {} of this sweep has ended; try again later: {}",
                                 jobs, queue.text));
}

std::string submitToSlurm(const Sweep& sweep, const SlurmRequest& request) {
  const RunLock lock = sweep.lock();
  refuseWhileQueued(sweep);
  const auto arrays = arraysOf(sweep.missing(), arraySizeLimit());
  std::vector<std::string> jobs;
  const auto jobList = [&] { return fmt::format("{}", fmt::join(jobs, ",")); };
  sweep.store(lock);  // first, since a task may start at once
  try {
    for (const auto& [firstTask, indices] : arrays) {
      jobs.push_back(submitArray(sweep, request, firstTask, indices));
      writeFile(jobFile(sweep), jobList());
    }
    submitReport(sweep, request, jobs);
  } catch (const std::exception& error) {
    if (jobs.empty()) {
      sweep.takeBack(lock);
      throw;
    }
    throw InputError(fmt::format("{}\nJob {} was accepted. Once it has ended, the same command does the rest.",
                                 error.what(), jobList()));
  }
  return jobList();
}

}  // namespace pilotage
