import { useMemo, useState } from 'preact/hooks';
import { withMerged } from '../../policy/edits';
import { loosens } from '../../policy/loosens';
import { fileErrorSentence, rulesetFileText } from '../../policy/parse-file';
import type { Policy } from '../../policy/policy';
import type { Ruleset } from '../../policy/ruleset';
import { Button, TrustedButton } from '../kit/buttons';
import { download } from '../kit/download';
import { Checkbox } from '../kit/fields';
import { Notice } from '../kit/notice';
import { Section } from '../kit/section';
import { send } from '../kit/send';
import { SiteText } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { Cautions } from './cautions';
import { type RuleFile, RuleFileButton } from './rule-file-button';
import { RulesetDiff } from './ruleset-diff';
import { Sentence } from './sentence';

type PreviewProps = { policy: Policy; name: string; ruleset: Ruleset; onClose: () => void };

function ImportPreview({ policy: { own }, name, ruleset: file, onClose }: PreviewProps) {
  const [keepsMine, setKeepsMine] = useState(false);
  const ruleset = useMemo(() => (keepsMine ? withMerged(own.ruleset, file) : file), [own, file, keepsMine]);
  const isLooser = useMemo(() => loosens(own.ruleset, ruleset), [own, ruleset]);
  async function publish(): Promise<void> {
    const command = { type: 'publish_ruleset', ruleset, basedOn: own.version, cause: 'import' } as const;
    if ((await send(command, t('rules_imported'))).ok) onClose();
  }
  return (
    <>
      <Checkbox label={t('rules_import_keep')} value={keepsMine} onChange={setKeepsMine} />
      <p role="status">{rich('rules_import_preview', <SiteText text={name} fixed />)}</p>
      <RulesetDiff before={own.ruleset} after={ruleset} />
      <Cautions ruleset={ruleset} />
      <p class="muted small">{t(isLooser ? 'rules_import_looser' : 'rules_import_no_looser')}</p>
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
