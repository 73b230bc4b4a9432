#pragma once

#include <QTabWidget>

#include "widgets/canvas/canvas_panel.h"
#include "widgets/design/curriculum_strip.h"
#include "widgets/design/file_actions.h"
#include "widgets/design/yaml_pane.h"
#include "widgets/train/run_model.h"

namespace pilotage {

/// Where a scenario is made: outline, canvas, inspector, curriculum and problems, all over one document.
class DesignWorkspace : public QWidget {
  Q_OBJECT

 public:
  explicit DesignWorkspace(RunModel& runs, QWidget* parent = nullptr);
  ~DesignWorkspace() override;

  ScenarioDocument& document() { return document_; }
  ScenarioFile& file() { return file_; }
  FileActions& files() { return *files_; }
  void openBlank();
  /// Commits what is being typed, so that an action sees it.
  void settle();

  const QList<QAction*>& saveActions() const { return saving_; }
  const QList<QAction*>& editActions() const { return editing_; }
  QList<QAction*> toolActions() const { return canvas_->toolActions(); }
  QList<QAction*> previewActions() const { return canvas_->previewActions(); }
  QList<QAction*> stageActions() const { return strip_->actions(); }
  QList<QAction*> runActions() const { return {train_, apply_}; }

 Q_SIGNALS:
  /// For a new run of this document.
  void trainingWanted(const pilotage::Node& document);
  void appliedToRun();

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void addEditActions();
  void addRunActions();
  void layOut();
  void showState();

  void applyToRun();

  RunModel& runs_;
  ScenarioDocument document_;
  ScenarioFile file_{document_};
  Checker checker_{document_};
  FileActions* files_ = new FileActions(document_, file_);
  CanvasPanel* canvas_ = new CanvasPanel(document_);
  CurriculumStrip* strip_ = new CurriculumStrip(document_, checker_);
  YamlPane* yaml_ = new YamlPane(document_);
  QTabWidget* tabs_ = new QTabWidget;
  QLabel* title_;
  QLabel* subtitle_;
  QList<QAction*> saving_;
  QList<QAction*> editing_;
  QAction* train_ = nullptr;
  QAction* apply_ = nullptr;
};

}  // namespace pilotage
