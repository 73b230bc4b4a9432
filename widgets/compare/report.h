#pragma once

#include "compare/claims.h"
#include "widgets/compare/figure.h"

namespace pilotage {

/// Runs compared in one way, and the files that can be made of that. Painting needs a QGuiApplication.
struct Report {
  struct View {
    std::string metric = "validation/success_rate";
    std::string against = "step";
    std::string measure;  ///< empty: the most telling
    size_t baseline = 0;
  };

  /// Throws InputError if the view names a measure that the runs lack.
  static Report of(RunRecords runs, const View& view);
  /// Writes report.html, table.csv and table.tex into a sweep's folder.
  static Report writeFor(const fs::path& sweep, const std::vector<Claim>& claims);

  /// The ending chooses: .png, .svg or .pdf for the figure, .csv or .tex for the table, and .html for everything.
  std::string contentFor(const fs::path& file) const;
  /// Throws InputError for a run's or a sweep's own file.
  void write(const fs::path& file) const;
  std::string html() const;

  RunRecords runs;
  std::vector<Group> groups;
  Figure figure;
  ScoreTable table;
  std::string title = "Comparison";
  std::vector<Finding> findings;
  std::vector<std::pair<std::string, std::string>> failures;  ///< a run's name, and the cause
};

}  // namespace pilotage
