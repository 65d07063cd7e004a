import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { requestedRule } from '../kit/navigation';
import { readyValue } from '../kit/query';
import { ErrorState, Loading } from '../kit/states';
import { LearningSection } from '../learning/learning-section';
import { GrantsSection } from '../settings/grants-section';
import { PasskeySection } from '../settings/passkey-section';
import { FileSection } from './file-section';
import { HistorySection } from './history-section';
import { ManagedSection } from './managed-section';
import { OwnRulesSection } from './own-rules-section';
import { PresetSection } from './preset-section';
import { type Editing, RuleEditor } from './rule-editor';
import { TesterSection } from './tester-section';
import { usePolicy } from './use-policy';
import './rules.css';

function Overview({ policy, onEdit }: { policy: Policy; onEdit: (editing: Editing) => void }) {
  return (
    <>
      <ManagedSection policy={policy} />
      <PresetSection policy={policy} onEdit={onEdit} />
      <OwnRulesSection policy={policy} onEdit={onEdit} onNew={() => onEdit({ verdict: 'deny' })} />
      <GrantsSection />
      <LearningSection policy={policy} />
      <TesterSection policy={policy} />
      <PasskeySection />
      <HistorySection policy={policy} />
      <FileSection policy={policy} />
    </>
  );
}

/** Which rule is in the editor. Closing it gives the keyboard back to the control that opened it. */
function useEditing() {
  const [opened, setOpened] = useState<{ editing: Editing; turn: number }>();
  const opener = useRef<Element | null>(null);
  const open = (editing: Editing) => {
    opener.current = document.activeElement;
    setOpened((old) => ({ editing, turn: (old?.turn ?? 0) + 1 }));
  };

  useEffect(() => {
    if (!opened && opener.current instanceof HTMLElement) opener.current.focus();
  }, [opened]);

  const requested = requestedRule.value;
  useEffect(() => {
    if (!requested) return;
    requestedRule.value = undefined;
    open({ verdict: requested.verdict ?? 'deny', scope: { origins: [requested.origin], tools: [requested.tool] } });
  }, [requested]);

  return { opened, open, close: () => setOpened(undefined) };
}

export function RulesView() {
  const query = usePolicy();
  const { opened, open, close } = useEditing();
  const policy = readyValue(query);
  // This view is drawn again whenever the log grows, and a thousand rules need not be.
  const overview = useMemo(() => policy && <Overview policy={policy} onEdit={open} />, [policy]);
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  if (!policy) return <Loading />;
  return (
    <>
      {opened && <RuleEditor key={opened.turn} policy={policy} editing={opened.editing} onClose={close} />}
      {/* Hidden and not removed, so that a search and the open parts are still there afterwards. */}
      <div class="stack rules-overview" hidden={!!opened}>
        {overview}
      </div>
    </>
  );
}
