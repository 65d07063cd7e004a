import { useMemo, useState } from 'preact/hooks';
import { describeClass, describeRule } from '../../policy/describe';
import { merged } from '../../policy/merge';
import { fileErrorSentence, rulesetFileText } from '../../policy/parse-file';
import type { Policy } from '../../policy/policy';
import { isEnforced } from '../../policy/queries';
import type { Ruleset } from '../../policy/ruleset';
import { Button, TrustedButton } from '../kit/buttons';
import { download } from '../kit/download';
import { Checkbox } from '../kit/fields';
import { Notice } from '../kit/notice';
import { Section } from '../kit/section';
import { send } from '../kit/send';
import { SiteText } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { ChangePreview } from './preview/change-preview';
import { type RuleFile, RuleFileButton } from './rule-file-button';
import { Sentence } from './sentence';
import { SentenceList } from './sentence-list';

type PreviewProps = { policy: Policy; name: string; ruleset: Ruleset; onClose: () => void };

function ImportPreview({ policy, name, ruleset: file, onClose }: PreviewProps) {
  const { own } = policy;
  const [keepsMine, setKeepsMine] = useState(false);
  const { ruleset, setAside, resting } = useMemo(
    () => (keepsMine ? merged(own.ruleset, file) : { ruleset: file, setAside: [], resting: [] }),
    [own, file, keepsMine],
  );
  const isAllInForce = resting.length === 0 && file.rules.every(isEnforced);
  async function publish(): Promise<void> {
    const command = { type: 'publish_ruleset', ruleset, basedOn: own.version, cause: 'import' } as const;
    if ((await send(command, t(isAllInForce ? 'rules_imported' : 'rules_imported_staged'))).ok) onClose();
  }
  return (
    <>
      <Checkbox label={t('rules_import_keep')} value={keepsMine} onChange={setKeepsMine} />
      <p role="status">{rich('rules_import_preview', <SiteText text={name} fixed />)}</p>
      <ChangePreview policy={policy} next={ruleset} cause="import" />
      {setAside.length > 0 && <p class="muted small">{t('rules_import_set_aside')}</p>}
      <SentenceList items={setAside} describe={describeClass} />
      {resting.length > 0 && <p class="small">{t('rules_import_resting')}</p>}
      <SentenceList items={resting} describe={describeRule} />
      <div class="row">
        <TrustedButton kind="primary" onPress={publish}>
          {t(keepsMine ? 'rules_import_add' : 'rules_import_replace')}
        </TrustedButton>
        <Button onPress={onClose}>{t('rules_cancel')}</Button>
      </div>
    </>
  );
}

export function FileSection({ policy }: { policy: Policy }) {
  const [chosen, setChosen] = useState<RuleFile>();

  function exportRules(): void {
    download(new Blob([rulesetFileText(policy.own.ruleset)], { type: 'application/json' }), 'hatchway-rules.json');
  }

  return (
    <Section title={t('rules_file')}>
      <div class="row">
        <RuleFileButton label={t('rules_import')} onRead={setChosen} />
        <Button onPress={exportRules}>{t('rules_export')}</Button>
      </div>
      {chosen?.ok === false && (
        <Notice tone="danger" alert>
          <strong>{rich('rules_import_failed', <SiteText text={chosen.name} fixed />)}</strong>
          <p>
            <Sentence text={fileErrorSentence(chosen.error)} />
          </p>
        </Notice>
      )}
      {chosen?.ok && <ImportPreview policy={policy} {...chosen} onClose={() => setChosen(undefined)} />}
    </Section>
  );
}
