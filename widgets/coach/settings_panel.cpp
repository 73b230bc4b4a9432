#include "widgets/coach/settings_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScrollBar>

#include "coach/settings_search.h"
#include "config/edits.h"
#include "judge/survey.h"
#include "widgets/coach/advice_card.h"
#include "widgets/look/controls.h"

namespace pilotage {
namespace {

enum SettingColumn { kSettingName, kSettingValue, kSettingOrigin };

/// Without the keys that all of its kind begin with.
QString shortPath(const std::string& path) {
  const QString whole = QString::fromStdString(path);
  return whole.startsWith("training.") ? whole.section('.', 1) : whole.section('.', -2);
}

}  // namespace

SettingsPanel::SettingsPanel(RunModel& model, QWidget* parent)
    : QWidget(parent),
      model_(model),
      find_(makeAction(this, {}, {}, Qt::Key_F7,
                       tr("Try many settings for the given time, and write the best into the scenario"))),
      result_(makeParagraph({})) {
  addAction(find_);
  layOut();
  connect(find_, &QAction::triggered, this,
          [this] { progress_ ? report(tr("The search was stopped, and nothing is changed.")) : startSearch(); });
  connect(&timer_, &QTimer::timeout, this, [this] { bar_->setValue(static_cast<int>(100 * progress_->done)); });
  connect(rows_, &QTreeWidget::itemDoubleClicked, this,
          [this](QTreeWidgetItem* row) { rows_->editItem(row, kSettingValue); });
  connect(rows_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* row) {
    const std::string setting =
        (row->toolTip(kSettingName) + "=" + row->text(kSettingValue).trimmed()).toStdString();
    // Queued, since pinning lists the rows afresh.
    QMetaObject::invokeMethod(
        this,
        [=, this] {
          Q_EMIT pinWanted({setting});
          listed_.clear();
          list();
        },
        Qt::QueuedConnection);
  });
  connect(&model_, &RunModel::opened, this, [this] {
    stopSearch();
    result_->hide();
  });
  connect(&model_, &RunModel::changed, this, &SettingsPanel::showState);
  showState();
}

void SettingsPanel::layOut() {
  rows_->setColumnCount(3);
  rows_->setHeaderHidden(true);
  rows_->setRootIsDecorated(false);
  rows_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  rows_->setAccessibleName(tr("Settings"));
  rows_->header()->setStretchLastSection(false);
  rows_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  rows_->header()->setSectionResizeMode(kSettingValue, QHeaderView::Stretch);
  seconds_->setRange(static_cast<int>(SettingsSearch::kLeastSeconds), 86'400);
  seconds_->setValue(60);
  seconds_->setSuffix(tr(" s"));
  seconds_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  seconds_->setAlignment(Qt::AlignRight);
  seconds_->setAccessibleName(tr("Time to search"));
  bar_->setTextVisible(false);
  result_->hide();
  auto* search = new QHBoxLayout;
  search->addWidget(makeButton(find_, Qt::ToolButtonTextOnly));
  search->addWidget(makeLabel(tr("within"), "muted"));
  search->addWidget(seconds_);
  search->addWidget(bar_, 1);
  search->addStretch();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 10, 8, 6);
  layout->addWidget(makeParagraph(tr("What the scenario leaves open follows from its task. Double-click a value to "
                                     "pin another for a new run. Design's inspector takes a pin away."),
                                  "muted"));
  layout->addWidget(rows_, 1);
  layout->addWidget(result_);
  layout->addLayout(search);
}

void SettingsPanel::list() {
  const Recipe& recipe = *model_.recipe();
  const Node* written = model_.document().find("training");
  // Each with where it comes from.
  std::vector<std::pair<std::string, QString>> settings;
  const auto add = [&](const std::vector<std::string>& some, const QString& origin) {
    for (const std::string& setting : some) settings.emplace_back(setting, origin);
  };
  if (written != nullptr && written->isMap()) add(assignmentsOf(*written, "training"), tr("pinned"));
  add(recipe.choices(), tr("chosen"));
  // A run's end is set beside the Train button, and may have moved.
  const auto isOfTheEnd = [](const auto& one) {
    return one.first.starts_with("training.steps=") || one.first.starts_with("training.stop.");
  };
  if (model_.status() != nullptr && !model_.status()->stopsByItself) std::erase_if(settings, isOfTheEnd);
  std::ranges::sort(settings);
  if (!model_.policies().empty()) add(measuredSettings(recipe, model_.policies()), tr("measured"));
  std::vector<std::string> texts(settings.size());
  std::ranges::transform(settings, texts.begin(),
                         [](const auto& one) { return one.first + one.second.toStdString(); });
  if (std::exchange(listed_, texts) == texts) return;

  const QSignalBlocker quiet(rows_);
  const int scrolled = rows_->verticalScrollBar()->value();
  rows_->clear();
  for (const auto& [setting, origin] : settings) {
    const std::string path = setting.substr(0, setting.find('='));
    auto* row = new QTreeWidgetItem(
        rows_, {shortPath(path), QString::fromStdString(setting.substr(path.size() + 1)), origin});
    row->setToolTip(kSettingName, QString::fromStdString(path));
    row->setFlags(row->flags() | Qt::ItemIsEditable);
    row->setForeground(kSettingOrigin, palette().placeholderText());
  }
  rows_->doItemsLayout();
  rows_->verticalScrollBar()->setValue(scrolled);
}

void SettingsPanel::startSearch() {
  progress_ = std::make_shared<Progress>();
  result_->hide();
  timer_.start(200);
  Q_EMIT attentionWanted();

  job_.start(
      [this, document = model_.document(), seconds = seconds_->value(),
       progress = progress_]() -> BackgroundJob::Result {
        const auto goOn = [&](double done) {
          progress->done = done;
          return !progress->stopped;
        };
        return [this, found = SettingsSearch::run(document, {static_cast<double>(seconds), 0, goOn})] {
          if (found.confirmed) Q_EMIT pinWanted(found.winner);
          report(QString::fromStdString(found.describe()) +
                 (found.confirmed ? tr(" The best settings are now pinned in the scenario.") : QString()));
        };
      },
      std::bind_front(&SettingsPanel::report, this));
  showState();
}

void SettingsPanel::report(const QString& text) {
  stopSearch();
  result_->setText(text);
  result_->show();
}

void SettingsPanel::stopSearch() {
  if (!progress_) return;
  std::exchange(progress_, nullptr)->stopped = true;
  job_.abandon();
  timer_.stop();
  bar_->reset();
  showState();
}

void SettingsPanel::showState() {
  find_->setText(progress_ ? tr("Stop Searching") : tr("Find Settings"));
  find_->setEnabled(progress_ || (model_.recipe() != nullptr && !model_.active()));
  seconds_->setEnabled(!progress_);
  bar_->setVisible(progress_ != nullptr);
  if (model_.recipe() != nullptr) list();
}

}  // namespace pilotage
