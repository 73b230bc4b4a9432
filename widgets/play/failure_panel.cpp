#include "widgets/play/failure_panel.h"

#include <QBoxLayout>

#include "base/machine.h"
#include "judge/failure_stage.h"
#include "widgets/look/controls.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

constexpr int kEpisodes = 1000;

}  // namespace

FailurePanel::FailurePanel(Player& player, QWidget* parent)
    : QWidget(parent),
      player_(player),
      evaluate_(new QPushButton(tr("Evaluate 1,000 Episodes"))),
      train_(new QPushButton(tr("Train on Failures"))),
      tracks_(new QCheckBox(tr("Show all tracks, and where they fail"))),
      summary_(makeLabel({}, "muted")) {
  train_->setToolTip(tr("Make a stage of the validation episodes that this policy fails, and train on from it"));
  summary_->setWordWrap(true);
  episodes_->setObjectName("bare");
  episodes_->setHeaderHidden(true);
  episodes_->setUniformRowHeights(true);
  tracks_->setChecked(true);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 10, 8, 6);
  for (QWidget* widget : std::initializer_list<QWidget*>{evaluate_, summary_, tracks_, episodes_, train_})
    layout->addWidget(widget);
  connect(&player_, &Player::opened, this, &FailurePanel::reset);
  connect(evaluate_, &QPushButton::clicked, this, [this] { evaluate({}); });
  connect(train_, &QPushButton::clicked, this, &FailurePanel::trainOnFailures);
  connect(tracks_, &QCheckBox::toggled, this,
          [this](bool shown) { Q_EMIT tracksChanged(shown ? evaluation_ : nullptr); });
  connect(episodes_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* row) {
    if (row->parent() == nullptr) return;
    tracks_->setChecked(false);
    player_.showEpisode(row->data(0, Qt::UserRole).toULongLong());
    player_.setPlaying(true);
  });
}

FailurePanel::~FailurePanel() {
  *abandoned_ = true;
  pool_.waitForDone();
}

void FailurePanel::reset() {
  *std::exchange(abandoned_, std::make_shared<std::atomic<bool>>(false)) = true;
  evaluation_.reset();
  episodes_->clear();
  evaluate_->setEnabled(true);
  train_->setEnabled(player_.participants()[0].deployment.contract != nullptr);
  summary_->setText(tr("Find out how often it fails, and where."));
  Q_EMIT tracksChanged(nullptr);
}

void FailurePanel::inBackground(const QString& doing, std::function<std::function<void()>(Workers&)> work) {
  summary_->setText(doing);
  evaluate_->setEnabled(false);
  pool_.start([this, abandoned = abandoned_, work = std::move(work)] {
    std::function<void()> then;
    try {
      Workers workers(std::max(1, availableCores() - 1));
      then = work(workers);
    } catch (const std::exception& error) {
      then = [this, why = heading(error.what())] { summary_->setText(why); };
    }
    QMetaObject::invokeMethod(this, [=, this] {
      if (*abandoned) return;
      evaluate_->setEnabled(true);
      then();
    });
  });
}

void FailurePanel::evaluate(const std::function<void()>& then) {
  const Player::Participant& lead = player_.participants()[0];
  const EpisodeSet episodes{lead.stage, EpisodeUse::Test, 0, kEpisodes, true, abandoned_};
  inBackground(tr("Playing them in the background…"), [=, this, driver = lead.deployment.driver(*lead.stage)](
                                                          Workers& workers) {
    return [=, this, result = std::make_shared<const Evaluation>(Evaluation::run(episodes, driver, workers))] {
      evaluation_ = result;
      list();
      then ? then() : Q_EMIT tracksChanged(tracks_->isChecked() ? evaluation_ : nullptr);
    };
  });
}

void FailurePanel::list() {
  const auto [low, high] = evaluation_->successInterval();
  summary_->setText(tr("%1 succeed (95% interval %2 to %3).")
                        .arg(percent(evaluation_->successRate()), percent(low), percent(high)));
  episodes_->clear();
  std::map<std::string, QTreeWidgetItem*> causes;
  for (const auto& [name, count] : evaluation_->endingCounts())
    causes[name] = new QTreeWidgetItem(episodes_, {QString("%1 · %2").arg(heading(name)).arg(count)});
  for (const EpisodeResult& result : evaluation_->results) {
    QTreeWidgetItem* cause = causes[result.describe()];
    auto* row = new QTreeWidgetItem(cause, {tr("Seed %1, after %2 steps").arg(result.seed).arg(result.steps)});
    row->setData(0, Qt::UserRole, qulonglong{result.seed});
    if (!result.outcome().success && cause->childCount() == 1) cause->setExpanded(true);
  }
}

void FailurePanel::showNext(bool success) {
  if (!evaluation_) return evaluate([=, this] { showNext(success); });
  for (uint64_t ahead = 1; ahead <= kEpisodes; ++ahead) {
    const EpisodeResult& result = evaluation_->results[(player_.seed() + ahead) % kEpisodes];
    if (result.outcome().success == success) return player_.showEpisode(result.seed);
  }
  Q_EMIT player_.failed(success ? tr("None of the thousand episodes succeeds.")
                                : tr("None of the thousand episodes fails."));
}

void FailurePanel::trainOnFailures() {
  const Deployment& deployment = player_.participants()[0].deployment;
  inBackground(
      tr("Looking for failures among validation episodes…"),
      [this, document = deployment.scenario.resolved, contract = deployment.contract](Workers& workers) {
        return [this, contract,
                staged =
                    withFailureStage(Recipe::compile(document), contract->policies(), workers).scenario.resolved] {
          summary_->setText(tr("Training on them."));
          Q_EMIT trainingWanted(staged, *contract);
        };
      });
}

}  // namespace pilotage
