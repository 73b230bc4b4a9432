#include "train/run_log.h"

#include <chrono>

#include "formats/tensorboard.h"

namespace pilotage {

void RunLog::restart(std::vector<std::string> columns, int64_t lastStep) {
  columns_ = std::move(columns);
  MetricTable old = folder_.readMetrics();
  std::erase_if(old.rows, [&](const MetricRow& row) { return !(row[0] <= static_cast<double>(lastStep)); });
  const double now = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  began_ = now - (old.rows.empty() || old.columns.size() < 2 ? 0 : old.rows.back()[1]);

  std::vector<int> sources(columns_.size());
  std::ranges::transform(columns_, sources.begin(), [&](const std::string& name) { return old.column(name); });
  std::string text = MetricTable::headerLine(columns_);
  const bool firstEvents = folder_.eventFiles().empty();
  std::string events = openingEvents(now, firstEvents ? 0 : lastStep + 1);
  MetricRow row(columns_.size());
  for (const MetricRow& kept : old.rows) {
    std::ranges::transform(sources, row.begin(),
                           [&](int source) { return source < 0 ? std::nan("") : kept[source]; });
    text += MetricTable::rowLine(row);
    if (firstEvents) events += eventOf(row);
  }
  writeFile(folder_.metricsFile(), text);
  // A file of its own, since a kill may have left half a record at the end of the last one.
  eventFile_ = folder_.eventFile(now);
  appendToFile(eventFile_, events);
}

void RunLog::flush() const {
  flushFile(folder_.metricsFile());
  flushFile(eventFile_);
}

void RunLog::append(const MetricRow& row) const {
  appendToFile(folder_.metricsFile(), MetricTable::rowLine(row));
  appendToFile(eventFile_, eventOf(row));
}

std::string RunLog::eventOf(const MetricRow& row) const {
  return scalarEvent(began_ + row[1], static_cast<int64_t>(row[0]), std::span(columns_).subspan(1),
                     std::span(row).subspan(1));
}

}  // namespace pilotage
