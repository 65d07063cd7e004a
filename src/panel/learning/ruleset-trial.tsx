import { useRef, useState } from 'preact/hooks';
import { withPreset } from '../../policy/edits';
import { fileErrorSentence, type ParsedFile, parseRulesetFile } from '../../policy/parse-file';
import type { Policy } from '../../policy/policy';
import { PRESET_IDS, type PresetId, preset } from '../../policy/presets';
import type { Ruleset } from '../../policy/ruleset';
import { LIMITS } from '../../protocol/limits';
import { rulesetJudge } from '../../review/ruleset-judge';
import { Button } from '../kit/buttons';
import { SelectField } from '../kit/fields';
import { Notice } from '../kit/notice';
import { SiteText } from '../kit/site-text';
import { t } from '../kit/text';
import { messageOf } from '../kit/toast';
import { Sentence } from '../rules/sentence';
import { ReplayView } from './replay-view';

type Choice = 'own' | PresetId | 'file';

async function parsed(file: File): Promise<ParsedFile> {
  try {
    return parseRulesetFile(new Uint8Array(await file.slice(0, LIMITS.ruleFileBytes + 1).arrayBuffer()));
  } catch (error) {
    return { ok: false, error: { cause: messageOf(error) } };
  }
}

/** Replays the rules in force, a preset or a file, and puts none of them in force. */
export function RulesetTrial({ policy }: { policy: Policy }) {
  const picker = useRef<HTMLInputElement>(null);
  const [choice, setChoice] = useState<Choice>('own');
  const [file, setFile] = useState<ParsedFile & { name: string }>();
  const options: { value: Choice; label: string }[] = [
    { value: 'own', label: t('learning_try_own') },
    ...PRESET_IDS.map((id) => ({ value: id, label: t('learning_try_preset', preset(id).name) })),
    { value: 'file', label: t('learning_try_file') },
  ];

  function chosen(): Ruleset | undefined {
    if (choice === 'file') return file?.ok ? file.ruleset : undefined;
    return choice === 'own' ? policy.own.ruleset : withPreset(policy.own.ruleset, choice);
  }

  async function open({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> {
    const [picked] = input.files ?? [];
    if (picked) setFile({ ...(await parsed(picked)), name: picked.name });
    // Or the same file, once mended, would fire no event.
    input.value = '';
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
          <Button onPress={() => picker.current?.click()}>{t('learning_choose_file')}</Button>
          {file && <SiteText text={file.name} fixed />}
          <input
            hidden
            type="file"
            accept=".json,.jsonc,.txt"
            aria-label={t('learning_choose_file')}
            ref={picker}
            onChange={open}
          />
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
