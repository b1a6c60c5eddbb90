import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { t, type Translate } from '../base/message.ts';
import type { ScanProgress } from '../project/site/pages/site-index.ts';

/** A shorter scan ends before a progress bar could be seen. */
const MIN_PAGE_COUNT = 200;

export function createScanProgress(connection: Connection, translate: Translate): ScanProgress {
  let reporter: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
  let lastPercentage = 0;
  return (done, total) => {
    if (total < MIN_PAGE_COUNT) return;
    reporter ??= connection.window.createWorkDoneProgress().then(
      (created) => {
        created.begin(translate(t('Robots.txt: checking pages')), 0);
        return created;
      },
      // The client declined to show progress.
      () => undefined,
    );
    const percentage = Math.floor((100 * done) / total);
    if (percentage !== lastPercentage)
      void reporter.then((current) => current?.report(percentage, translate(t('{0} of {1}', done, total))));
    lastPercentage = percentage;
    if (done < total) return;
    void reporter.then((current) => current?.done());
    reporter = undefined;
  };
}
