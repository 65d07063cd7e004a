import { useState } from 'preact/hooks';
import { withPreset } from '../../policy/edits';
import { fileErrorSentence } from '../../policy/parse-file';
import type { Policy } from '../../policy/policy';
import { PRESET_IDS, type PresetId } from '../../policy/presets';
import type { Ruleset } from '../../policy/ruleset';
import { rulesetJudge } from '../../review/ruleset-judge';
import { SelectField } from '../kit/fields';
import { Notice } from '../kit/notice';
import { SiteText } from '../kit/site-text';
import { t } from '../kit/text';
import { presetName } from '../rules/preset-words';
import { type RuleFile, RuleFileButton } from '../rules/rule-file-button';
import { Sentence } from '../rules/sentence';
import { ReplayView } from './replay-view';

type Choice = 'own' | PresetId | 'file';

/** Replays the rules in force, a preset or a file, and puts none of them in force. */
export function RulesetReplay({ policy }: { policy: Policy }) {
  const [choice, setChoice] = useState<Choice>('own');
  const [file, setFile] = useState<RuleFile>();
  const options: { value: Choice; label: string }[] = [
    { value: 'own', label: t('learning_try_own') },
    ...PRESET_IDS.map((id) => ({ value: id, label: t('learning_try_preset', presetName(id)) })),
    { value: 'file', label: t('learning_try_file') },
  ];

  function chosen(): Ruleset | undefined {
    if (choice === 'file') return file?.ok ? file.ruleset : undefined;
    return choice === 'own' ? policy.own.ruleset : withPreset(policy.own.ruleset, choice);
  }

  const ruleset = chosen();
  return (
    <>
      <SelectField
        label={t('learning_try_label')}
        hint={t('learning_try_hint')}
        value={choice}
        options={options}
        onChange={setChoice}
      />
      {choice === 'file' && (
        <div class="row">
          <RuleFileButton label={t('learning_choose_file')} onRead={setFile} />
          {file && <SiteText text={file.name} fixed />}
        </div>
      )}
      {choice === 'file' && file?.ok === false && (
        <Notice tone="danger" alert>
          <Sentence text={fileErrorSentence(file.error)} />
        </Notice>
      )}
      {ruleset && (
        <ReplayView makeJudge={() => rulesetJudge(ruleset, () => policy.managed)} inputs={[policy, choice, file]} />
      )}
    </>
  );
}
