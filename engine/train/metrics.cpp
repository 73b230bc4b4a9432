#include "train/metrics.h"

#include <charconv>
#include <utility>

#include "formats/csv.h"

namespace pilotage {

MetricTable MetricTable::parse(std::string_view csv) {
  MetricTable table;
  for (size_t end = csv.find('\n'); end != std::string_view::npos;
       csv.remove_prefix(end + 1), end = csv.find('\n')) {
    std::vector<std::string> cells = splitCsvLine(csv.substr(0, end));
    if (table.columns.empty()) {
      table.columns = std::move(cells);
      continue;
    }
    MetricRow& row = table.rows.emplace_back(table.columns.size(), std::nan(""));
    for (size_t i = 0; i < std::min(row.size(), cells.size()); ++i) {
      std::from_chars(cells[i].data(), cells[i].data() + cells[i].size(), row[i]);
    }
  }
  return table;
}

std::string MetricTable::headerLine(const std::vector<std::string>& columns) {
  std::vector<std::string> cells(columns.size());
  std::ranges::transform(columns, cells.begin(), csvText);
  return csvLine(cells);
}

std::string MetricTable::rowLine(const MetricRow& row) {
  std::vector<std::string> cells(row.size());
  std::ranges::transform(row, cells.begin(), csvNumber);
  return csvLine(cells);
}

int MetricTable::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name);
  return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

EpisodeTally::EpisodeTally(const Scenario& scenario) {
  const Stage& stage = *scenario.stages[0];
  for (int agent = 0; stage.spaces.agents > 1 && agent < stage.spaces.agents; ++agent) {
    names_.push_back("vehicle/" + stage.vehicle(agent).name + " " + std::to_string(agent + 1));
  }
  include(scenario);
}

void EpisodeTally::include(const Scenario& scenario) {
  for (const auto& stage : scenario.stages) {
    for (const std::string& term : stage->task.termNames) indexOf("reward/" + term);
  }
  for (const auto& stage : scenario.stages) {
    for (const Outcome& outcome : stage->task.outcomes) indexOf("outcome/" + outcome.name);
  }
  sums_.resize(names_.size());
}

size_t EpisodeTally::indexOf(const std::string& name) {
  const size_t index = std::ranges::find(names_, name) - names_.begin();
  if (index == names_.size()) names_.push_back(name);
  return index;
}

void EpisodeTally::add(const EpisodeResult& result) {
  ++count_;
  sums_[0] += result.outcome().success ? 1 : 0;
  sums_[1] += result.episodeReturn;
  sums_[2] += result.steps;
  for (size_t i = 0; i < result.terms.size(); ++i)
    sums_[indexOf("reward/" + result.stage->task.termNames[i])] += result.terms[i];
  for (size_t i = 0; result.vehicleReturns.size() > 1 && i < result.vehicleReturns.size(); ++i)
    sums_[3 + i] += result.vehicleReturns[i];
  ++sums_[indexOf("outcome/" + result.outcome().name)];
}

std::vector<double> EpisodeTally::take() {
  std::vector<double> means = std::exchange(sums_, std::vector<double>(sums_.size()));
  for (double& mean : means) mean = count_ > 0 ? mean / static_cast<double>(count_) : std::nan("");
  count_ = 0;
  return means;
}

void EpisodeTally::persist(const StateIo& io) {
  io.value("count", count_);
  io.fixed("sums", std::span(sums_));
}

}  // namespace pilotage
