#include "widgets/compare/report.h"

#include <fmt/format.h>

#include <QFile>

#include "compare/own_files.h"
#include "compare/sweep.h"
#include "compare/table_text.h"

namespace pilotage {
namespace {

std::string section(const std::string& heading, const Cells& cells) {
  return cells.size() < 2 ? "" : fmt::format("<h2>{}</h2>\n{}", heading, asHtml(cells));
}

/// As an image, so that nothing in it is part of the page.
std::string picture(const Figure& figure) {
  return fmt::format("<img alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">\n",
                     htmlText(Figure::titleOf(figure.metric).toStdString()), figure.svg().toBase64().toStdString());
}

Cells runCells(const RunRecords& runs, const Measure& measure) {
  Cells cells{{"Run", "Seed", "Steps", "Seconds", measure.label}};
  for (const auto& run : runs) {
    const std::optional<double> score = measure.of(*run);
    cells.push_back({run->name, std::to_string(run->status.seed),
                     fmt::format("{}{}", run->status.steps,
                                 run->diverged       ? " (diverged)"
                                 : run->unfinished() ? " (unfinished)"
                                                     : ""),
                     fmt::format("{:.1f}", run->status.seconds), score ? measure.format(*score) : ""});
  }
  return cells;
}

}  // namespace

Report Report::of(RunRecords runs, const View& view) {
  Report report{std::move(runs)};
  report.groups = Group::of(report.runs);
  report.figure = Figure::of(report.groups, view.against, view.metric);
  report.table = ScoreTable::of(report.groups, Measure::find(report.runs, view.measure), view.baseline);
  return report;
}

Report Report::writeFor(const fs::path& sweep, const std::vector<Claim>& claims) {
  const Sweep opened = Sweep::open(sweep);
  Report report = of(RunShelf().read({sweep}), {});
  report.title = opened.title();
  for (const Claim& claim : claims) report.findings.push_back(Finding::of(claim, report.runs));
  for (const int task : opened.missing()) {
    if (const std::string cause = opened.failure(task); !cause.empty())
      report.failures.emplace_back(opened.nameOf(task), cause);
  }
  for (const char* name : Sweep::kReportFiles) writeFile(sweep / name, report.contentFor(name));
  return report;
}

std::string Report::html() const {
  Cells claims{{"Claim", "Here", "Verdict"}};
  for (const Finding& finding : findings) claims.push_back({finding.claim, finding.ours, finding.verdictText()});
  Cells failed{{"Run", "Cause"}};
  for (const auto& [name, cause] : failures) failed.push_back({name, cause});
  std::string body =
      section("The paper's claims", claims) + section("Failed runs", failed) + section("Result", cellsOf(table));
  body += "<h2>Curves</h2>\n" + picture(figure) +
          picture(Figure::of(groups, figure.against == "step" ? "seconds" : "step", figure.metric));
  if (figure.metric != "return") body += picture(Figure::of(groups, figure.against, "return"));
  body += "<h2>Other measures</h2>\n";
  for (const Measure& measure : Measure::available(runs)) {
    if (measure.key != table.measure.key && !groups.empty())
      body += asHtml(cellsOf(ScoreTable::of(groups, measure, table.baseline)));
  }
  body += section("Runs", runCells(runs, table.measure));
  QFile page(":/report.html");
  if (!page.open(QIODevice::ReadOnly)) throw std::logic_error("the report template is not built in");
  return QString::fromUtf8(page.readAll())
      .arg(QString::fromStdString(htmlText(title)), QString::fromStdString(body), PILOTAGE_VERSION)
      .toStdString();
}

void Report::write(const fs::path& file) const {
  refuseOwnFile(file);
  writeFile(file, contentFor(file));
}

std::string Report::contentFor(const fs::path& file) const {
  const std::map<QString, std::function<std::string()>> formats{{".png", [this] { return figure.png().toStdString(); }},
                                                                {".svg", [this] { return figure.svg().toStdString(); }},
                                                                {".pdf", [this] { return figure.pdf().toStdString(); }},
                                                                {".csv", [this] { return asCsv(table, groups); }},
                                                                {".tex", [this] { return asLatex(cellsOf(table)); }},
                                                                {".html", [this] { return html(); }}};
  const auto format = formats.find(QString::fromStdString(file.extension()).toLower());
  if (format == formats.end())
    throw InputError(file.string() + ": the name must end in .png, .svg, .pdf, .csv, .tex or .html");
  return format->second();
}

}  // namespace pilotage
