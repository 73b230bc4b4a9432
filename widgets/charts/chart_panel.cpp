#include "widgets/charts/chart_panel.h"

#include <QScrollArea>

#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/scales.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

constexpr int kRefreshMilliseconds = 300;
constexpr double kNarrowestSpan = 1000;  // steps

std::vector<std::string> columnsUnder(const MetricTable& table, std::string_view prefix) {
  std::vector<std::string> names;
  std::ranges::copy_if(table.columns, std::back_inserter(names),
                       [&](const std::string& name) { return name.starts_with(prefix); });
  return names;
}

QString labelOf(const std::string& column) {
  if (column.starts_with("validation/")) return ChartPanel::tr("Validation");

  const size_t slash = column.find('/');
  return slash == std::string::npos ? ChartPanel::tr("Training") : heading(column.substr(slash + 1));
}

}  // namespace

ChartPanel::ChartPanel(QWidget* parent) : QFrame(parent), menu_(new QMenu(tr("&Charts"), this)) {
  smoothing_->setValue(45);
  smoothing_->setFixedWidth(68);
  smoothing_->setToolTip(tr("How much the bold line is smoothed. The faint one is always raw."));
  auto* more = makeButton(makeAction(this, tr("More"), icon("new"), {}, tr("Choose which charts are shown")),
                          Qt::ToolButtonTextBesideIcon, "quiet");
  connect(more, &QToolButton::clicked, this,
          [=, this] { menu_->popup(more->mapToGlobal(more->rect().bottomLeft())); });

  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(8, 4, 2, 4);
  bar->setSpacing(8);
  QLabel* axis = makeLabel(tr("By step"), "muted");
  axis->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar->addWidget(axis, 1);
  bar->addWidget(makeLabel(tr("Smoothing"), "muted"));
  bar->addWidget(smoothing_);
  bar->addWidget(more);
  auto* charts = new QWidget;
  charts->setLayout(column_);
  column_->setContentsMargins({});
  column_->setSpacing(0);
  auto* scroll = new QScrollArea;
  scroll->setWidget(charts);
  scroll->setWidgetResizable(true);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(bar);
  layout->addWidget(scroll);

  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &ChartPanel::refresh);
  connect(smoothing_, &QSlider::valueChanged, this, &ChartPanel::applySmoothing);
}

void ChartPanel::setTable(const MetricTable& table) {
  for (const Entry& entry : std::exchange(entries_, {})) delete entry.chart;
  menu_->clear();
  marks_.clear();
  zoom_.reset();
  lastStep_ = 0;
  addChart(table, tr("Success"), {"success_rate", "validation/success_rate"}, true, true);
  addChart(table, tr("Outcomes"), columnsUnder(table, "outcome/"), true, true);
  addChart(table, tr("What was hit"), columnsUnder(table, "hit/"), true, true);
  addChart(table, tr("Return"), {"return", "validation/return"}, false, true);
  for (const std::string& loss : columnsUnder(table, "loss/"))
    addChart(table, tr("%1 loss").arg(labelOf(loss)), {loss}, false, true);
  addChart(table, tr("Curiosity reward"), {"curiosity_reward"}, false, true);
  addChart(table, tr("Reward terms"), columnsUnder(table, "reward/"), false, false);
  addChart(table, tr("Return by vehicle"), columnsUnder(table, "vehicle/"), false, false);
  addChart(table, tr("Episode length"), {"length"}, false, false);
  addChart(table, tr("Reach of head starts"), {"head_start_reach"}, true, false);
  addChart(table, tr("Exploration"), {"exploration"}, false, false);
  addChart(table, tr("Entropy weight"), {"entropy_weight"}, false, false);
  for (const MetricRow& row : table.rows) append(row);
  applySmoothing();
}

void ChartPanel::addChart(const MetricTable& table, const QString& title, const std::vector<std::string>& names,
                          bool shares, bool shown) {
  std::vector<Chart::Line> lines;
  std::vector<int> columns;
  for (const std::string& name : names) {
    if (table.column(name) < 0) continue;
    columns.push_back(table.column(name));
    lines.push_back({labelOf(name), name.starts_with("validation/"), {}});
  }
  if (lines.empty()) return;
  auto* chart = new Chart(title, std::move(lines), shares);
  entries_.push_back({chart, std::move(columns)});
  column_->addWidget(chart, 1);
  chart->setVisible(chosen_.value(title, shown));
  connect(chart, &Chart::spanRequested, this, [this](StepSpan span) { zoomTo(span); });
  connect(chart, &Chart::wholeSpanRequested, this, [this] { zoomTo(std::nullopt); });

  QAction* toggle = menu_->addAction(title);
  toggle->setCheckable(true);
  toggle->setChecked(!chart->isHidden());
  connect(toggle, &QAction::toggled, chart, [=, this](bool checked) {
    chart->setVisible(chosen_[title] = checked);
    refresh();
  });
}

void ChartPanel::append(const MetricRow& row) {
  if (std::isnan(row[0]) || row[0] < lastStep_) return;
  lastStep_ = row[0];
  for (const auto& [chart, columns] : entries_) {
    for (size_t line = 0; line < columns.size(); ++line) {
      if (std::isfinite(row[columns[line]])) chart->lines()[line].curve.append(row[0], row[columns[line]]);
    }
  }
  refreshSoon();
}

void ChartPanel::addMark(ChartMark mark) {
  for (const Entry& entry : entries_) {
    for (Chart::Line& line : entry.chart->lines()) {
      if (mark.changesTask) line.curve.breakAfter(mark.step);
    }
  }
  marks_.push_back(std::move(mark));
  refreshSoon();
}

void ChartPanel::setPlannedSteps(double steps) {
  if (std::exchange(plannedSteps_, steps) != steps) refreshSoon();
}

void ChartPanel::applySmoothing() {
  const double weight = 1 - std::pow(0.01, smoothing_->value() / 100.0);
  for (const Entry& entry : entries_) {
    for (Chart::Line& line : entry.chart->lines()) line.curve.setSmoothing(weight);
  }
  refresh();
}

StepSpan ChartPanel::wholeSpan() const {
  // The axis grows in a few jumps, which is calmer to watch than one that creeps.
  const double end = lastStep_ > 0 ? std::min(roundStep(lastStep_), plannedSteps_) : plannedSteps_;
  return {0, std::max({end, lastStep_, 1.0})};
}

void ChartPanel::zoomTo(std::optional<StepSpan> span) {
  const double whole = wholeSpan().to;
  const double width = span ? std::max(span->to - span->from, kNarrowestSpan) : whole;
  zoom_.reset();
  if (width < whole) {
    const double from = std::clamp(span->from, 0.0, whole - width);
    zoom_ = {from, from + width};
  }
  refresh();
}

void ChartPanel::refreshSoon() {
  if (!timer_.isActive()) timer_.start(kRefreshMilliseconds);
}

void ChartPanel::refresh() {
  for (const Entry& entry : entries_) {
    if (!entry.chart->isHidden()) entry.chart->refresh(zoom_.value_or(wholeSpan()), marks_);
  }
}

}  // namespace pilotage
