#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <string>
#include <vector>

#include "base/json.h"
#include "config/problem.h"

namespace pilotage {

/// Each adds one subcommand, which does its work when the command line is parsed.
void addListCommand(CLI::App& app);
void addCheckCommand(CLI::App& app);
void addTrainCommand(CLI::App& app);
void addResumeCommand(CLI::App& app);
void addDiagnoseCommand(CLI::App& app);
void addEvalCommand(CLI::App& app);
void addScanCommand(CLI::App& app);
void addRecordCommand(CLI::App& app);
void addImportMapCommand(CLI::App& app);
void addExportCommand(CLI::App& app);
void addSweepCommands(CLI::App& app);
void addCompareCommand(CLI::App& app);
void addReproduceCommand(CLI::App& app);
void addBenchCommand(CLI::App& app);
void addReferenceCommand(CLI::App& app);
void addCompletionCommand(CLI::App& app);

constexpr int kExitFailed = 1;
constexpr int kExitBadInput = 2;

/// Adds a subcommand with `--json`.
CLI::App* addCommand(CLI::App& app, const std::string& name, const std::string& help);
CLI::Option* addRepeated(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                         const std::string& help);
void addOverrides(CLI::App& command, std::vector<std::string>& overrides);
void addDevice(CLI::App& command, std::string& device);
/// An option for a whole number, which may be written like 1e6.
CLI::Option* addCount(CLI::App& command, const std::string& name, int64_t& value, double min, double max,
                      const std::string& help);
/// An option for `count` numbers joined by commas.
CLI::Option* addNumbers(CLI::App& command, const std::string& name, std::vector<double>& values, size_t count,
                        const std::string& help);

/// Prints the result: as JSON if the command was given `--json`, else as text.
void printResult(const CLI::App& command, const Json& json, const std::string& text);
Json toJson(const Problems& problems);
/// Options that a shell takes as they are printed: " --set 'PATH=VALUE'" for each.
std::string asOptions(const std::vector<std::string>& overrides);
/// For a shell, in quotes if it needs them.
std::string shellWord(const std::string& text);
/// To standard error.
void printProblems(const Problems& problems);

}  // namespace pilotage
