import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { requestedRule } from '../kit/navigation';
import { readyValue } from '../kit/query';
import { ErrorState, Loading } from '../kit/states';
import { LearningSection } from '../learning/learning-section';
import { Signpost } from '../settings/signposts';
import { TeamSection } from '../settings/team-section';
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
      <TeamSection />
      <PresetSection policy={policy} onEdit={onEdit} />
      <OwnRulesSection policy={policy} onEdit={onEdit} onNew={() => onEdit({ verdict: 'deny' })} />
      <LearningSection policy={policy} />
      <TesterSection policy={policy} />
      <HistorySection policy={policy} />
      <FileSection policy={policy} />
      <Signpost />
    </>
  );
}

type Draft = { editing: Editing; key: string; isWritten?: true };

/**
 * The rules in the editor, of which the last shows. One that is half written waits beneath a rule that another view
 * asks for. Closing the last gives the keyboard back to the control that opened it.
 */
function useDrafts() {
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const opener = useRef<Element | null>(null);
  const open = (editing: Editing) => {
    opener.current = document.activeElement;
    setDrafts((old) => [...old.filter(({ isWritten }) => isWritten), { editing, key: crypto.randomUUID() }]);
  };

  useEffect(() => {
    if (drafts.length === 0 && opener.current instanceof HTMLElement) opener.current.focus();
  }, [drafts]);

  const requested = requestedRule.value;
  useEffect(() => {
    if (!requested) return;
    requestedRule.value = undefined;
    open({ verdict: requested.verdict ?? 'deny', scope: { origins: [requested.origin], tools: [requested.tool] } });
  }, [requested]);

  return {
    drafts,
    open,
    write: () => setDrafts((old) => old.map((draft) => (draft === old.at(-1) ? { ...draft, isWritten: true } : draft))),
    close: () => setDrafts((old) => old.slice(0, -1)),
  };
}

export function RulesView() {
  const query = usePolicy();
  const { drafts, open, write, close } = useDrafts();
  const policy = readyValue(query);
  // This view is drawn again whenever the log grows, and a thousand rules need not be.
  const overview = useMemo(() => policy && <Overview policy={policy} onEdit={open} />, [policy]);
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  if (!policy) return <Loading />;
  return (
    <>
      {drafts.map(({ key, editing }, index) => (
        <div key={key} hidden={index < drafts.length - 1}>
          <RuleEditor policy={policy} editing={editing} onWrite={write} onClose={close} />
        </div>
      ))}
      {/* Hidden and not removed, so that a search and the open parts are still there afterwards. */}
      <div class="stack rules-overview" hidden={drafts.length > 0}>
        {overview}
      </div>
    </>
  );
}
