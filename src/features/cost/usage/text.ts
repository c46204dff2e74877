import { periodWords } from '../../../text/dates.ts';
import { field, warningLines } from '../../../text/layout.ts';
import { oneLine } from '../../../text/safe.ts';
import { shortIdsOf } from '../../../text/short-ids.ts';
import { fit, widthOf } from '../../../text/width.ts';
import { plural } from '../../../text/words.ts';
import { quotaLine } from '../quota-text.ts';
import { fullCommand } from '../spend/store-calls.ts';
import { dollars, tokens } from '../words.ts';
import { isByTime } from './groupings.ts';
import { SHOWN_ROWS, type UsageOptions, type UsageReport, type UsageRow } from './usage.ts';

const BAR_COLUMNS = 24;
const LEAST_BAR_COLUMNS = 6;
const LABEL_COLUMNS = 64;
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const HEADINGS = {
  day: 'Day',
  week: 'Week from',
  month: 'Month',
  project: 'Project',
  session: 'Session',
  model: 'Model',
  runtime: 'Agent',
  home: 'Home',
};

/** `columns` is the terminal's width. Without one there are no bars. */
export function usageLines(report: UsageReport, options: UsageOptions, columns?: number): string[] {
  const { by, total, rows, isLowerBound } = report;
  const period = periodWords(report.since, report.until);
  const ending = [
    ...report.notes,
    ...field(
      'Plan',
      report.quota.map((each) => quotaLine(each)),
    ),
    ...warningLines(report.warnings),
  ];
  if (rows.length === 0) return [`No usage is on record${period === 'in all' ? '' : ` ${period}`}.`, ...ending];

  const limit = options.full ? Infinity : SHOWN_ROWS;
  const shown = isByTime(by) ? rows.slice(-limit) : rows.slice(0, limit);
  const more = rows.length - shown.length;
  const atLeast = isLowerBound ? 'At least ' : '';
  return [
    `${atLeast}${dollars(total.spendUsd)} ${period}, at API prices.`,
    '',
    ...table(report, shown, columns),
    ...(more > 0
      ? [
          `The total includes ${plural(more, `${isByTime(by) ? 'earlier' : 'cheaper'} row`)}. To print all: ${fullCommand('usage', options, '--by', by)}`,
        ]
      : []),
    ...(ending.length > 0 ? ['', ...ending] : []),
  ];
}

function table({ by, total, unpricedModels }: UsageReport, rows: UsageRow[], columns: number | undefined): string[] {
  // A session's label needs the room.
  const hasCounts = by !== 'session';
  const cells = [...rows, { ...total, unpricedModels }].map(({ usage, spendUsd, unpricedModels: { length } }) => [
    length === 0 ? dollars(spendUsd) : spendUsd > 0 ? `${dollars(spendUsd)}+` : 'no price',
    String(usage.calls),
    ...(hasCounts ? [usage.input, usage.output, usage.cacheRead, usage.cacheWrite].map(tokens) : []),
  ]);
  const figures = [['Cost', 'Calls', ...(hasCounts ? ['Input', 'Output', 'Cache read', 'Cache write'] : [])], ...cells];
  const widths = figures[0]?.map((_, at) => Math.max(...figures.map((row) => row[at]?.length ?? 0))) ?? [];
  const figureColumns = widths.reduce((sum, width) => sum + width + 2, 0);
  const room = Math.max(
    12,
    Math.min(
      hasCounts ? LABEL_COLUMNS : 100,
      (columns ?? Infinity) - figureColumns - (hasCounts ? 0 : LEAST_BAR_COLUMNS + 2),
    ),
  );
  const labels = [HEADINGS[by], ...labelsOf(rows), 'Total'].map(oneLine);
  const labelColumns = Math.min(
    room,
    labels.reduce((widest, label) => Math.max(widest, widthOf(label)), 0),
  );
  const barColumns = Math.min(BAR_COLUMNS, (columns ?? 0) - labelColumns - figureColumns - 2);
  const highestUsd = rows.reduce((most, { spendUsd }) => Math.max(most, spendUsd), 0);
  return figures.map((row, at) => {
    const share = (rows[at - 1]?.spendUsd ?? 0) / (highestUsd || 1);
    const bar = barColumns >= LEAST_BAR_COLUMNS ? barOf(share * barColumns) : '';
    return [fit(labels[at] ?? '', labelColumns), ...row.map((cell, column) => cell.padStart(widths[column] ?? 0)), bar]
      .join('  ')
      .trimEnd();
  });
}

function labelsOf(rows: UsageRow[]): string[] {
  const sessionIdOf = ({ key }: UsageRow) => key.slice(key.indexOf(':') + 1);
  const shortIds = shortIdsOf(rows.map(sessionIdOf));
  return rows.map((row) =>
    row.project === undefined
      ? row.key
      : `${shortIds.get(sessionIdOf(row))?.padEnd(13)} ${row.project}: ${row.title ?? (row.isGone ? '(transcript gone)' : '(untitled)')}`,
  );
}

function barOf(length: number): string {
  const eighths = Math.round(length * 8);
  return '█'.repeat(eighths >> 3) + EIGHTHS[eighths % 8];
}
