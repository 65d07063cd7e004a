import { isExposed } from '../../protocol/guard-status';
import { currentView, openView, VIEW_NAMES, type ViewName } from '../kit/navigation';
import { waitingCount } from '../kit/state';
import { plural, t } from '../kit/text';
import { statusTitle, tabStatus } from '../tools/guard-line';

function countOn(name: ViewName) {
  const waiting = waitingCount.value;
  const status = tabStatus.value;
  if (name === 'approvals' && waiting) return { count: waiting, tone: 'info', text: plural('shell_waiting', waiting) };
  if (name === 'tools' && isExposed(status)) return { count: '!', tone: 'danger', text: statusTitle(status) };
  return undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  const index = VIEW_NAMES.indexOf(currentView.value);
  const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % VIEW_NAMES.length, Home: 0, End: -1 }[event.key];
  const name = target === undefined ? undefined : VIEW_NAMES.at(target);
  if (!name) return;
  event.preventDefault();
  openView(name);
}

export function Tabs() {
  return (
    <div class="tabs" role="tablist" aria-label={t('shell_views')} onKeyDown={onKeyDown}>
      {VIEW_NAMES.map((name) => {
        const selected = currentView.value === name;
        const count = countOn(name);
        return (
          <button
            key={name}
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-selected={selected}
            aria-controls={`view-${name}`}
            aria-description={count?.text}
            data-count={count?.count}
            data-tone={count?.tone}
            tabIndex={selected ? 0 : -1}
            onClick={() => openView(name)}
          >
            {t(`shell_tab_${name}`)}
          </button>
        );
      })}
    </div>
  );
}
