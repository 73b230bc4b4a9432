#include "widgets/coach/coach_panel.h"

#include "widgets/coach/advice_card.h"
#include "widgets/look/controls.h"

namespace pilotage {

CoachPanel::CoachPanel(RunModel& model, QWidget* parent)
    : QScrollArea(parent),
      model_(model),
      ask_(makeAction(this, tr("Ask the &Coach"), {}, Qt::Key_F6,
                      tr("Stop at a checkpoint, and find out why this run does not learn"))),
      summary_(makeParagraph({})) {
  setObjectName("coach");
  addAction(ask_);
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(8, 10, 8, 6);
  layout->setSpacing(10);
  layout->addWidget(summary_);
  layout->addLayout(cards_);
  layout->addWidget(makeButton(ask_, Qt::ToolButtonTextOnly));
  layout->addStretch();
  setWidget(page);
  page->setAutoFillBackground(false);
  viewport()->setAutoFillBackground(false);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  connect(ask_, &QAction::triggered, this, [this] {
    asked_ = true;
    model_.stop();
    Q_EMIT attentionWanted();
    follow();
  });
  connect(&model_, &RunModel::opened, this, [this] {
    abandon();
    asked_ = false;
    examinedStep_ = -1;
    present(
        tr("When a run ends, the coach studies its episodes. If it has not learned, the coach says why, and offers "
           "an edit."));
  });
  connect(&model_, &RunModel::changed, this, &CoachPanel::follow);
  ask_->setEnabled(false);
}

void CoachPanel::follow() {
  const RunStatus* status = model_.status();
  const bool resting = status != nullptr && !model_.active() && model_.folder()->holdsRun();
  if (resting && status->steps != examinedStep_ && (asked_ || status->finished())) examine();
  if (resting) asked_ = false;
  ask_->setEnabled(status != nullptr && status->steps != examinedStep_);
}

void CoachPanel::examine() {
  abandon();
  examinedStep_ = model_.status()->steps;
  abandoned_ = std::make_shared<std::atomic<bool>>(false);
  present(tr("Studying the run's episodes…"));
  job_.start(
      [this, folder = *model_.folder(), abandoned = abandoned_]() -> BackgroundJob::Result {
        Workers workers(0);
        return [this, found = diagnoseRun(folder, workers, abandoned.get())] {
          present(QString::fromStdString(found.summary) +
                      (found.advice.empty() ? tr(" The coach finds nothing wrong.") : QString()),
                  found);
          if (!found.advice.empty()) Q_EMIT attentionWanted();
        };
      },
      [this](const QString& why) { present(tr("The coach cannot study this run: %1").arg(why)); });
}

void CoachPanel::abandon() {
  job_.abandon();
  if (abandoned_) *abandoned_ = true;
}

void CoachPanel::present(const QString& summary, std::optional<Diagnosis> diagnosis) {
  summary_->setText(summary);
  diagnosis_ = std::move(diagnosis);
  // Later, since one of them may have asked for this.
  for (AdviceCard* card : findChildren<AdviceCard*>()) {
    card->hide();
    card->deleteLater();
  }
  if (!diagnosis_) return;
  for (const Advice& advice : diagnosis_->advice) {
    auto* card = new AdviceCard(advice, &advice == diagnosis_->advice.data());
    cards_->addWidget(card);
    connect(
        card, &AdviceCard::applyWanted, this, [this, edits = advice.edits] { Q_EMIT editsWanted(edits); },
        Qt::QueuedConnection);
    connect(card, &AdviceCard::watchWanted, this,
            [this, stage = diagnosis_->stage, seed = advice.episode] { Q_EMIT episodeWanted(stage, *seed); });
  }
}

}  // namespace pilotage
