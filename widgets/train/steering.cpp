#include "widgets/train/steering.h"

#include <QBoxLayout>
#include <QFileDialog>

#include "policy/policy_file.h"
#include "widgets/background/await.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"

namespace pilotage {

using Event = JournalEntry::Event;

Contract contractIn(const QString& file) {
  return awaitInBackground([name = file.toStdString()] { return Contract::of(PolicyFile::read(name), name); });
}

Steering::Steering(RunModel& model, QWidget* parent)
    : QWidget(parent),
      model_(model),
      promote_(makeAction(this, tr("Promote"), icon("later"), Qt::CTRL | Qt::Key_BracketRight,
                          tr("Move on to the next stage now"))),
      hold_(makeAction(this, tr("Hold Stage"), icon("hold"), Qt::CTRL | Qt::Key_H,
                       tr("Stay in this stage, whatever its rules say"))),
      demote_(makeAction(this, tr("Demote"), icon("earlier"), Qt::CTRL | Qt::Key_BracketLeft,
                         tr("Go back to the stage before"))),
      milestones_(new QMenu(tr("Go Back to a &Milestone"), this)) {
  hold_->setCheckable(true);
  addActions({promote_, hold_, demote_});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  for (QAction* action : actions()) layout->addWidget(makeButton(action, Qt::ToolButtonIconOnly, "quiet"));
  addBranchingActions();
  addTeachers();
  connect(promote_, &QAction::triggered, this, [this] { model_.steer(Event::Promote); });
  connect(demote_, &QAction::triggered, this, [this] { model_.steer(Event::Demote); });
  connect(hold_, &QAction::triggered, this,
          [this](bool held) { model_.steer(held ? Event::Hold : Event::Release); });
  connect(&model_, &RunModel::changed, this, &Steering::showState);
  showState();
}

void Steering::addBranchingActions() {
  fork_ = makeAction(this, tr("&Fork Run"), {}, {}, tr("Go on in a copy of this run, and leave it as it is"));
  startFrom_ = makeAction(this, tr("Start from a &Policy…"), {}, {},
                          tr("Set up a new run that begins with another run's weights"));
  addActions({fork_, milestones_->menuAction(), startFrom_});
  connect(fork_, &QAction::triggered, this, [this] { branch([this] { model_.fork(); }); });
  connect(milestones_, &QMenu::aboutToShow, this, &Steering::listMilestones);
  connect(startFrom_, &QAction::triggered, this, [this] {
    const QString file = QFileDialog::getOpenFileName(
        this, tr("Start from a policy"), QString::fromStdString(RunFolder::home()), tr("Policies (*.safetensors)"));
    if (!file.isEmpty()) branch([&] { model_.startFrom(contractIn(file), {}); });
  });
}

void Steering::addTeachers() {
  teachers_ = new QMenu(tr("Learn from a &Teacher"), this);
  addAction(teachers_->menuAction());
  teachers_->addAction(tr("The Planner"), this, [this] { branch([this] { model_.learnFrom("planner"); }); });
  teachers_->addAction(tr("Recorded Episodes or a Policy…"), this, [this] {
    const QString file = QFileDialog::getOpenFileName(this, tr("Learn from a teacher"), {},
                                                      tr("Episodes and policies (*.json *.safetensors)"));
    if (!file.isEmpty()) branch([&] { model_.learnFrom(file.toStdString()); });
  });
}

void Steering::listMilestones() {
  milestones_->clear();
  const RunFolder folder = *model_.folder();
  for (const QFileInfo& file : QDir(QString::fromStdString(folder.milestones()))
                                   .entryInfoList({"step-*.safetensors"}, QDir::Files, QDir::Name)) {
    const qint64 step = file.baseName().section('-', 1, 1).toLongLong();
    const QString cause = file.baseName().section('-', 2).replace('-', ' ');
    milestones_->addAction(
        tr("Step %1").arg(shortNumber(static_cast<double>(step))) + (cause.isEmpty() ? "" : ", " + cause), this,
        [=, this] {
          branch([&] {
            std::string stage;
            for (const JournalEntry& entry : readJournal(folder.journalFile()))
              stage = entry.step <= step ? entry.stage : stage;
            model_.startFrom(contractIn(file.filePath()), stage);
          });
        });
  }
  if (milestones_->isEmpty()) milestones_->addAction(tr("None yet"))->setEnabled(false);
}

void Steering::branch(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    showError(this, tr("A run cannot start from there."), QString::fromUtf8(error.what()));
  }
}

void Steering::showState() {
  const RunStatus* status = model_.status();
  const auto trains = [&](int direction) {
    const std::vector<StageSchedule>& schedules = model_.recipe()->scenario.schedules;
    for (int stage = status->stage + direction; stage >= 0 && stage < std::ssize(schedules); stage += direction) {
      if (schedules[stage].trained) return true;
    }
    return false;
  };
  promote_->setEnabled(model_.steerable() && trains(1));
  demote_->setEnabled(model_.steerable() && trains(-1));
  hold_->setEnabled(model_.steerable());
  hold_->setChecked(status != nullptr && status->held);
  fork_->setEnabled(status != nullptr);
  milestones_->setEnabled(status != nullptr);
  teachers_->setEnabled(model_.recipe() != nullptr && !model_.active());
  startFrom_->setEnabled(model_.recipe() != nullptr);
}

}  // namespace pilotage
