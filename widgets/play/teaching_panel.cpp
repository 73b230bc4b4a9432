#include "widgets/play/teaching_panel.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QFileDialog>

#include "compare/own_files.h"
#include "train/run_folder.h"
#include "widgets/look/controls.h"

namespace pilotage {

TeachingPanel::TeachingPanel(Player& player, QWidget* parent)
    : QWidget(parent), player_(player), count_(makeLabel({})) {
  layOut();
  connect(drive_, &QPushButton::clicked, this, &TeachingPanel::setDriving);
  connect(automatic_, &QPushButton::clicked, this, &TeachingPanel::addDriven);
  connect(train_, &QPushButton::clicked, this, [this] { Q_EMIT trainingWanted(scenario_, file_.string()); });
  connect(save_, &QPushButton::clicked, this, &TeachingPanel::askToSave);
  connect(drop_, &QPushButton::clicked, this, [this] {
    episodes_.pop_back();
    keep();
  });
  connect(clear_, &QPushButton::clicked, this, &TeachingPanel::startAfresh);
  connect(&player_, &Player::moved, this, &TeachingPanel::keepIfEnded);
  connect(&player_, &Player::changed, this,
          [this] { drive_->setChecked(drive_->isChecked() && player_.manual()); });
  showState();
}

void TeachingPanel::layOut() {
  QLabel* help = makeLabel(tr("A run can start from episodes that show it the task. Drive some with the arrow "
                              "keys, or let the present driver record them. Yours wait for your first key."),
                           "muted");
  help->setWordWrap(true);
  count_->setWordWrap(true);
  drive_->setText(tr("Drive and Record"));
  connect(drive_, &QPushButton::toggled, this, [this](bool on) {
    drive_->setText(on ? tr("Stop Driving") : tr("Drive and Record"));
    player_.waitForKeys(on);
  });
  drive_->setCheckable(true);
  automatic_->setText(tr("Record %1 by the Driver").arg(kUsualDemonstrations));
  train_->setText(tr("Train from These"));
  save_->setText(tr("Save As…"));
  drop_->setText(tr("Drop Last"));
  clear_->setText(tr("New Set"));
  auto* keeping = new QHBoxLayout;
  keeping->addWidget(save_);
  keeping->addWidget(drop_);
  keeping->addWidget(clear_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 10, 8, 6);
  for (QWidget* widget : std::initializer_list<QWidget*>{help, drive_, automatic_, count_, train_})
    layout->addWidget(widget);
  layout->addLayout(keeping);
  layout->addStretch();
  for (QPushButton* button : findChildren<QPushButton*>())
    button->setFocusPolicy(Qt::TabFocus);  // the arrow keys drive
}

void TeachingPanel::setDriving(bool driving) {
  if (player_.participants().empty()) return;
  player_.setManual(driving);
  player_.showEpisode(driving ? Demonstration::seedOf(0, next_) : 0);
  player_.setPlaying(true);
  if (driving) Q_EMIT keysWanted();
}

void TeachingPanel::keepIfEnded() {
  if (!drive_->isChecked() || !player_.lead().complete() ||
      std::exchange(lastEnded_, player_.seed()) == player_.seed())
    return;
  ++next_;
  try {
    add({Demonstration::of(player_.lead())});
  } catch (const InputError& error) {
    showState(tr("The last one is not kept: %1.").arg(QString::fromUtf8(error.what())));
  }
}

void TeachingPanel::addDriven() {
  if (player_.participants().empty()) return;
  const Player::Participant& lead = player_.participants()[0];
  job_.start(
      [this, stage = lead.stage, driver = lead.deployment.driver(*lead.stage),
       series = ++series_]() -> BackgroundJob::Result {
        Workers workers(0);
        return [this, stage, recorded = demonstrate(stage, driver, series, kUsualDemonstrations, workers)] {
          add(player_.participants()[0].stage == stage ? recorded : Demonstrations());
        };
      },
      std::bind_front(&TeachingPanel::showState, this));
  showState(tr("Recording…"));
}

void TeachingPanel::add(Demonstrations more) {
  const Node& scenario = player_.participants()[0].deployment.scenario.resolved;
  if (more.empty()) return showState();
  if (scenario != scenario_) startAfresh();
  scenario_ = scenario;
  std::ranges::move(more, std::back_inserter(episodes_));
  keep();
}

void TeachingPanel::startAfresh() {
  episodes_.clear();
  file_ = RunFolder::home() / "episodes" /
          QDateTime::currentDateTime().toString("yyyyMMdd-hhmmss-zzz'.json'").toStdString();
  showState();
}

void TeachingPanel::keep() {
  try {
    makeFolder(file_.parent_path());
    writeDemonstrations(file_, episodes_);
    showState(tr("They are kept in episodes/%1, beside your runs.").arg(QString::fromStdString(file_.filename())));
  } catch (const std::exception& error) {
    showState(tr("They could not be saved: %1.").arg(QString::fromUtf8(error.what())));
  }
}

void TeachingPanel::save(const fs::path& file) const {
  checkDemonstrationsName(file);
  refuseOwnFile(file);
  writeDemonstrations(file, episodes_);
}

void TeachingPanel::askToSave() {
  auto* dialog = new QFileDialog(this, tr("Save the episodes"), "episodes.json", tr("Episodes (*.json)"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("json");
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
    try {
      save(file.toStdString());
      showState(tr("Saved."));
    } catch (const std::exception& error) {
      showError(this, tr("These could not be saved."), QString::fromUtf8(error.what()));
    }
  });
  dialog->open();
}

void TeachingPanel::showState(const QString& remark) {
  const auto successes = std::ranges::count_if(episodes_, &Demonstration::success);
  const QString count = episodes_.empty() ? tr("No episodes yet.")
                                          : tr("Episodes: %1. Successes: %2.").arg(episodes_.size()).arg(successes);
  count_->setText(remark.isEmpty() ? count : count + " " + remark);
  automatic_->setEnabled(!job_.busy());
  for (QPushButton* button : {train_, save_, drop_, clear_}) button->setEnabled(!episodes_.empty());
}

}  // namespace pilotage
