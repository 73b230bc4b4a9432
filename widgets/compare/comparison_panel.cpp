#include "widgets/compare/comparison_panel.h"

#include <QBoxLayout>
#include <QHeaderView>

#include "compare/table_text.h"
#include "widgets/look/controls.h"

namespace pilotage {
namespace {

constexpr int kPollMilliseconds = 30;
constexpr int kPollsBetweenReadings = 25;

using Choices = QList<std::pair<QString, QVariant>>;

/// Leaves the box alone if it has these already, so that an open list stays open.
void offer(QComboBox& box, const Choices& choices, const QVariant& current) {
  Choices had;
  for (int i = 0; i < box.count(); ++i) had.append({box.itemText(i), box.itemData(i)});
  if (had != choices) {
    box.clear();
    for (const auto& [text, data] : choices) box.addItem(text, data);
  }
  if (box.currentData() != current) box.setCurrentIndex(box.findData(current));
}

QBoxLayout* choiceRow(std::initializer_list<std::pair<QString, QComboBox*>> boxes) {
  auto* row = new QHBoxLayout;
  for (const auto& [label, box] : boxes) {
    box->setAccessibleName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(330);
    row->addWidget(makeLabel(label, "muted"));
    row->addWidget(box);
  }
  row->addStretch();
  return row;
}

}  // namespace

ComparisonPanel::ComparisonPanel(QWidget* parent) : QWidget(parent) {
  against_->addItem(tr("Steps"), "step");
  against_->addItem(tr("Seconds"), "seconds");
  table_->setObjectName("scores");
  table_->setRootIsDecorated(false);
  table_->setSelectionMode(QAbstractItemView::NoSelection);
  table_->setFocusPolicy(Qt::NoFocus);
  table_->header()->setStretchLastSection(false);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(8);
  layout->addLayout(choiceRow({{tr("Draw"), metric_}, {tr("against"), against_}}));
  layout->addWidget(figure_, 1);
  layout->addLayout(choiceRow({{tr("Score by"), measure_}, {tr("with the baseline"), baseline_}}));
  layout->addWidget(table_);
  for (const auto& [box, choice] :
       {std::pair(metric_, &view_.metric), {against_, &view_.against}, {measure_, &view_.measure}}) {
    connect(box, &QComboBox::activated, this, [this, source = box, target = choice] {
      *target = source->currentData().toString().toStdString();
      refresh();
    });
  }
  connect(baseline_, &QComboBox::activated, this, [this](int index) {
    view_.baseline = index;
    refresh();
  });
  connect(&timer_, &QTimer::timeout, this, &ComparisonPanel::poll);
  timer_.start(kPollMilliseconds);
  report_ = Report::of({}, view_);
  present({});
}

void ComparisonPanel::compare(std::vector<fs::path> folders) {
  folders_ = std::move(folders);
  refresh();
}

void ComparisonPanel::refresh() {
  stale_ = true;
  poll();
}

void ComparisonPanel::poll() {
  if (reading_.valid()) {
    if (reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    try {
      if (std::optional<Report> read = reading_.get()) {
        report_ = std::move(*read);
        present(folders_.empty() ? tr("Tick runs on the left to compare them, or press New Sweep to train several "
                                      "seeds and settings.")
                                 : tr("Waiting for the first run to start…"));
      }
    } catch (const std::exception& error) {
      report_ = Report::of({}, {});
      present(QString::fromUtf8(error.what()));
    }
  }
  if (!stale_ && (!isVisible() || ++idlePolls_ < kPollsBetweenReadings)) return;
  idlePolls_ = 0;
  reading_ = std::async(std::launch::async,
                        [this, folders = folders_, view = view_, before = report_.runs,
                         force = std::exchange(stale_, false)]() mutable -> std::optional<Report> {
                          RunRecords runs = shelf_.read(folders);
                          if (!force && runs == before) return std::nullopt;
                          if (std::ranges::count(Measure::available(runs), view.measure, &Measure::key) == 0)
                            view.measure.clear();
                          return Report::of(std::move(runs), view);
                        });
}

void ComparisonPanel::present(const QString& notice) {
  Choices metrics;
  Choices measures;
  Choices groups;
  for (const std::string& name : metricsOf(report_.runs))
    metrics.append({Figure::titleOf(name), QString::fromStdString(name)});
  for (const Measure& each : Measure::available(report_.runs))
    measures.append({QString::fromStdString(each.label), QString::fromStdString(each.key)});
  for (const Group& group : report_.groups) groups.append({QString::fromStdString(group.name), groups.size()});
  offer(*metric_, metrics, QString::fromStdString(view_.metric));
  offer(*measure_, measures, QString::fromStdString(report_.table.measure.key));
  offer(*baseline_, groups, static_cast<qsizetype>(report_.table.baseline));
  baseline_->setEnabled(groups.size() > 1);
  figure_->present(report_.figure, notice);
  fillTable();
  Q_EMIT shown();
}

void ComparisonPanel::fillTable() {
  const Cells cells = cellsOf(report_.table);
  const int rows = static_cast<int>(report_.groups.size());
  while (table_->topLevelItemCount() > rows) delete table_->topLevelItem(rows);
  while (table_->topLevelItemCount() < rows) table_->addTopLevelItem(new QTreeWidgetItem);
  for (int row = 0; row <= rows; ++row) {
    QTreeWidgetItem* item = row == 0 ? table_->headerItem() : table_->topLevelItem(row - 1);
    for (int column = 0; column < std::ssize(cells[row]); ++column)
      item->setText(column, QString::fromStdString(cells[row][column]));
    if (row > 0) item->setData(0, Qt::DecorationRole, theme().seriesColour(row - 1));
  }
  table_->setIconSize({10, 10});
  table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  table_->setFixedHeight(44 + 30 * std::clamp(rows, 2, 6));
}

}  // namespace pilotage
